//! Finds and reads the instances of Mod Organizer 2.
//!
//! That manager keeps each mod in a folder of its own. It lays those folders over `Data`, but only
//! for the programs that it starts. An instance is a folder with one configuration of the manager,
//! for one game.

mod instance;
mod our_mod;
mod places;
mod qt;
mod windows_path;

pub use self::instance::{Instance, base_folder_of, game_folder_of, last_opened};
pub use self::our_mod::our_mod;
pub use self::places::{INSTANCE_PATH_FILE, places};
