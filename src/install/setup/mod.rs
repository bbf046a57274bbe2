//! Finds the player's game, and says where each of its files really is.
//!
//! `Game::locate` searches for the folders, once. `Game::setup` then reads the files in them that
//! say where plugins, lists and saves are, and returns a `Setup`.

mod code_page;
mod edition;
mod error;
mod game;
mod game_folder;
mod ini_file;
mod layout;
mod list;
mod mod_organizer;
mod own_folder;
pub mod remembered;
mod search;
mod shops;
mod user_folders;
mod user_game_files;

pub use self::code_page::CodePageChoice;
pub use self::edition::Edition;
pub use self::error::LocateError;
pub use self::game::Game;
pub use self::layout::Setup;
pub use self::list::{InsertAt, List};
pub use self::mod_organizer::{Instance, MOD_NAME};
pub use self::search::GameOptions;
