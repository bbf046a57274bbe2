//! What is to be said of a set-up. Each manager, and OBSE, has a file and a line in `ADVISERS`.

mod lists;
mod mod_organizer;
mod obse;
mod other_plugins;
mod vortex;
mod wrye_bash;

use anyhow::Result;

pub(super) use self::lists::why_inactive;
pub(super) use self::mod_organizer::why_hidden;
pub(super) use self::vortex::ensure_not_deployed;
pub(super) use self::wrye_bash::GHOST;
use super::finding::Finding;
use super::load_order::LoadOrder;
use super::setup::Setup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Install,
    Uninstall,
    Check,
}

pub struct AdviceContext<'a> {
    pub setup: &'a Setup,
    pub(super) order: &'a LoadOrder,
    pub command: Command,
    /// Ours: the one with scripts, or one of settings alone.
    pub plugin: &'a str,
}

type Adviser = fn(&AdviceContext) -> Result<Vec<Finding>>;

const ADVISERS: [Adviser; 6] = [
    obse::advise,
    lists::advise,
    mod_organizer::advise,
    vortex::advise,
    wrye_bash::advise,
    other_plugins::advise,
];

impl AdviceContext<'_> {
    pub fn findings(&self) -> Result<Vec<Finding>> {
        let each: Vec<_> = ADVISERS.iter().map(|advise| advise(self)).collect::<Result<_>>()?;
        Ok(each.concat())
    }

    fn is_scripted(&self) -> bool {
        self.plugin == crate::generate::PLUGIN_FILE
    }
}
