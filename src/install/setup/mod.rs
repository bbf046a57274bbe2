//! Finds the player's game, and says where each of its files really is.
//!
//! `locate` searches for the folders, once. `Game::setup` then reads the files in them that say
//! where plugins, lists and saves are, and returns a `Setup`.

mod candidate;
mod code_page;
mod documents;
mod edition;
mod error;
mod game;
mod game_folder;
mod gather;
mod ini_file;
mod layout;
mod list;
mod mod_organizer;
mod obse_logs;
mod options;
mod own_folder;
pub mod remembered;
mod search;
mod shops;
mod traces;
mod user_folders;
mod user_game_files;
mod wine;

pub use self::candidate::{Candidate, Reason, Selection};
pub use self::code_page::CodePageChoice;
pub use self::edition::Edition;
pub use self::error::LocateError;
pub use self::game::Game;
pub use self::game_folder::named as game_folder_at;
pub use self::layout::Setup;
pub use self::list::{InsertAt, List};
pub use self::mod_organizer::Instance;
pub use self::obse_logs::{LOADER_LOG, Log, ObseLogs};
pub use self::options::GameOptions;
pub use self::own_folder::{RECORD_LIMIT_MB, has_install};
pub use self::search::{Located, all_setups, locate};
pub use self::user_folders::{DocumentsOrigin, UserFolders};
