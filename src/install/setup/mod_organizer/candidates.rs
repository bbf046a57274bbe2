//! Gathers the instances of Mod Organizer 2 that manage Oblivion, from the places where they
//! usually are.
//!
//! An instance is a folder with one configuration of that mod manager. Global instances are in the
//! user's AppData, and a portable one is in the manager's own folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::instance::game_folder_of;
use crate::base::files;
use crate::install::setup::user_folders::UserFolders;

/// A portable instance is looked for in the game's folder and the three above it.
const PORTABLE_LEVELS: usize = 4;

/// An instance that was found, but is not opened yet.
pub struct Candidate {
    pub folder: PathBuf,
    /// The folder of the Oblivion.exe that it manages.
    pub game: PathBuf,
}

/// Returns the instances for Oblivion, without duplicates.
pub fn candidates(user: Option<&UserFolders>, game: Option<&Path>) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    let mut seen = HashSet::new();
    for folder in usual_places(user, game)? {
        // Most places hold no instance, or one for another game, so an error just skips the place.
        let Ok(game) = game_folder_of(&folder) else { continue };
        if seen.insert(files::identity(&folder)) {
            candidates.push(Candidate { folder, game });
        }
    }
    Ok(candidates)
}

fn usual_places(user: Option<&UserFolders>, game: Option<&Path>) -> Result<Vec<PathBuf>> {
    let mut places = Vec::new();
    if let Some(user) = user {
        let global_instances = files::join_ignoring_case(&user.local_app_data, "ModOrganizer")?;
        places.extend(files::list_if_present(&global_instances)?);
    }
    if let Some(game) = game {
        let game = std::path::absolute(game)?;
        places.extend(game.ancestors().take(PORTABLE_LEVELS).map(Path::to_owned));
    }
    // The installers of Mod Organizer 2 propose these folders.
    if cfg!(windows) {
        places.push(PathBuf::from(r"C:\Modding\MO2"));
    } else if let Some(home) = std::env::home_dir() {
        places.push(home.join("Games/mod-organizer-2-oblivion/modorganizer2"));
    }
    Ok(places)
}

/// Returns the name of the global instance that was last open, in lower case.
#[cfg(windows)]
pub fn last_open_name() -> Option<String> {
    let user = winreg::RegKey::predef(winreg::enums::HKEY_CURRENT_USER);
    let key = user.open_subkey(r"Software\Mod Organizer Team\Mod Organizer").ok()?;
    let name: String = key.get_value("CurrentInstance").ok()?;
    Some(name.to_lowercase())
}

/// Returns `None`, because the name is in the registry of Windows.
#[cfg(not(windows))]
pub fn last_open_name() -> Option<String> {
    None
}
