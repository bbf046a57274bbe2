//! Turns settings and templates into the mod's files, in memory.
//!
//! [`Templates`] is the mod as text, built in or read from a user's folder. [`Mod`] is one build of
//! it: the plugin with its compiled scripts, the INI and the sounds.

mod assemble;
mod checks;
mod copies;
mod declared;
mod feature;
mod feature_limits;
mod file;
mod folder;
mod format_1;
mod identities;
pub mod ini;
mod known_forms;
mod labels;
mod language;
mod link;
mod mod_file;
pub mod names;
mod no_effect;
mod our_plugins;
mod overflow;
mod own_files;
mod phrases;
mod private_variables;
mod records;
mod render;
mod scenes;
mod scripts;
mod sound_sets;
mod sounds;
mod templates;
mod trace;
mod version;
mod voices;

pub use self::assemble::{AUTHOR, Mod, bulk_folder, is_settings_only, sound_files};
pub use self::declared::SelfTestCheck;
#[cfg(feature = "internals")]
pub use self::file::{File, Files, built_in_files};
pub use self::folder::starting_files;
pub use self::language::Language;
pub use self::mod_file::{INI_FILE, ModFile, PLUGIN_FILE};
pub use self::our_plugins::{GHOST, is_our_plugin};
pub use self::own_files::{handling, write_into};
pub use self::render::{isolate_user_templates, template_environment};
pub use self::scenes::{SceneText, built_in_scenes};
pub use self::templates::Templates;
pub use self::trace::trace;
pub use self::version::{VERSION, Version};
pub use self::voices::VOICE_FOLDER;
