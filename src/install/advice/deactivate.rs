//! Says how to keep the game from loading another plugin.

use super::context::AdviceContext;
use crate::install::load_order::ActivePlugin;

/// At most this many of the plugins that need another are named.
const MOST_DEPENDANTS_NAMED: usize = 5;

impl AdviceContext<'_> {
    /// Returns a sentence without its full stop. The game loads the masters of an active plugin,
    /// and the test files of Oblivion.ini, even if their own boxes are not ticked.
    pub fn how_to_deactivate(&self, plugin: &ActivePlugin) -> String {
        let mut advice = format!("Deactivate {}", plugin.shown());
        if self.setup.user_files.test_files().any(|name| plugin.is_named(name)) {
            advice += ", and delete its STestFile line in Oblivion.ini";
        }
        let dependants = self.order.dependants_of(plugin);
        if dependants.is_empty() {
            return advice;
        }
        let named = dependants.iter().take(MOST_DEPENDANTS_NAMED);
        let mut names: Vec<String> = named.map(|other| other.shown()).collect();
        if dependants.len() > MOST_DEPENDANTS_NAMED {
            names.push(format!("{} more", dependants.len() - MOST_DEPENDANTS_NAMED));
        }
        format!("{advice}, and each plugin that needs it ({})", names.join(", "))
    }
}
