//! Warns of whatever in the player's game gets in the way of the mod: OBSE, the lists of plugins,
//! mod managers and other plugins. Each of these has a file here, and a line in `ADVISERS`.

mod context;
mod deactivate;
mod lists;
mod mod_organizer;
mod obse;
mod other_plugins;
mod other_profiles;
mod reinstall;
mod virtual_store;
mod vortex;
mod wrye_bash;

use anyhow::Result;

pub use self::context::{AdviceContext, Command};
pub(super) use self::lists::why_inactive;
pub(super) use self::mod_organizer::why_hidden;
pub(super) use self::other_plugins::letters_of;
pub(super) use self::vortex::ensure_not_deployed;
use super::finding::Finding;

type Adviser = fn(&AdviceContext) -> Result<Vec<Finding>>;

const ADVISERS: [Adviser; 8] = [
    obse::advise,
    lists::advise,
    mod_organizer::advise,
    other_profiles::advise,
    virtual_store::advise,
    vortex::advise,
    wrye_bash::advise,
    other_plugins::advise,
];

impl AdviceContext<'_> {
    /// Asks every adviser, and returns all that they have found.
    pub fn findings(&self) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for advise in ADVISERS {
            findings.extend(advise(self)?);
        }
        Ok(findings)
    }
}
