//! Recognises our plugins by name: the whole mod's, and those that have only its game settings.

use std::path::Path;

use super::assemble::is_settings_only;
use super::mod_file::PLUGIN_FILE;

/// Wrye Bash adds this to the name of an inactive plugin, so that the game does not open it.
pub const GHOST: &str = ".ghost";

pub fn is_our_plugin(name: &str) -> bool {
    // rf-gen gives no name outside ASCII, and a list could not be searched for such a name.
    let is_settings_plugin = name.is_ascii() && is_settings_only(Path::new(name));
    name.eq_ignore_ascii_case(PLUGIN_FILE) || is_settings_plugin
}
