//! What each adviser is told: the player's game, and the command that asks for advice.

use crate::generate::PLUGIN_FILE;
use crate::install::load_order::LoadOrder;
use crate::install::setup::Setup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Install,
    Uninstall,
    Check,
}

pub struct AdviceContext<'a> {
    pub setup: &'a Setup,
    pub(in crate::install) order: &'a LoadOrder,
    pub command: Command,
    /// The file name of our plugin. It is either the full one, or one that has only game settings.
    pub plugin: &'a str,
}

impl AdviceContext<'_> {
    /// Whether our plugin is the full one, which has scripts and needs OBSE.
    pub fn has_scripts(&self) -> bool {
        self.plugin == PLUGIN_FILE
    }
}
