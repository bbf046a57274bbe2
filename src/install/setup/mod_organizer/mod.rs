//! Finds and reads the instances of Mod Organizer 2.
//!
//! That manager keeps each mod in a folder of its own. It lays those folders over `Data`, but only
//! for the programs that it starts. An instance is a folder with one configuration of the manager,
//! for one game.

mod candidates;
mod instance;
mod qt;
mod windows_path;

pub use self::candidates::{Candidate, candidates, last_open_name};
pub use self::instance::{Instance, MOD_NAME};
