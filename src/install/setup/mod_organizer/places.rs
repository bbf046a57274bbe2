//! Lists the folders in which an instance of Mod Organizer 2 may be.
//!
//! A global instance is in the user's AppData. A portable one is in the manager's own folder, which
//! can be anywhere, so the files that name that folder are read too.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use super::qt::QtSettings;
use super::windows_path;
use crate::base::{files, text};
use crate::install::setup::user_folders::UserFolders;

/// A portable instance is looked for in the game's folder and the three above it.
const PORTABLE_LEVELS: usize = 4;
/// Before its version 7, the installer for Linux wrote the path of ModOrganizer.exe into this file
/// below the game's folder. It also put its own program in the place of the game's launcher.
pub const INSTANCE_PATH_FILE: &str = "modorganizer2/instance_path.txt";

/// Most of these folders hold no instance. A file or folder that cannot be read names none.
pub fn places(user: Option<&UserFolders>, game: Option<&Path>) -> Vec<PathBuf> {
    let mut places = Vec::new();
    if let Some(app_data) = user.and_then(|user| user.local_app_data.as_deref().ok()) {
        places.extend(global_instances(app_data).unwrap_or_default());
        places.extend(link_handlers(app_data).unwrap_or_default());
    }
    if let Some(game) = game {
        places.extend(around_game(game).unwrap_or_default());
        places.extend(named_beside_game(game).unwrap_or_default());
    }
    if cfg!(windows) {
        // The installer proposes this folder.
        places.push(PathBuf::from(r"C:\Modding\MO2"));
    } else {
        places.extend(in_linux_home());
        places.extend(listed_by_linux_installer().unwrap_or_default());
    }
    places
}

fn global_instances(app_data: &Path) -> Result<Vec<PathBuf>> {
    files::list_if_present(&files::join_ignoring_case(app_data, "ModOrganizer")?)
}

/// Returns the folder of each ModOrganizer.exe that takes the download links of Nexus Mods.
fn link_handlers(app_data: &Path) -> Result<Vec<PathBuf>> {
    let ini =
        QtSettings::read(&files::join_ignoring_case(app_data, "ModOrganizer/nxmhandler.ini")?)?;
    let mut folders = Vec::new();
    for number in 1.. {
        let Some(program) = ini.text("handlers", &format!("{number}\\executable")) else { break };
        if let Ok(program) = windows_path::resolve(&program, app_data) {
            folders.push(files::folder_of(&program).to_owned());
        }
    }
    Ok(folders)
}

fn around_game(game: &Path) -> Result<Vec<PathBuf>> {
    let game = std::path::absolute(game)?;
    let mut folders: Vec<PathBuf> =
        game.ancestors().take(PORTABLE_LEVELS).map(Path::to_owned).collect();
    for entry in files::list(&game)? {
        // Data can be large, and is no place for a program.
        if files::lower_case_name(&entry) != "data" && files::is_folder(&entry)? {
            folders.push(entry);
        }
    }
    Ok(folders)
}

fn named_beside_game(game: &Path) -> Result<Option<PathBuf>> {
    let Some(file) = files::find_existing(game, INSTANCE_PATH_FILE)? else { return Ok(None) };
    let text = text::from_user(&files::read(&file, files::TEXT_LIMIT_MB)?);
    let program = windows_path::resolve(text.trim(), game)?;
    Ok(Some(files::folder_of(&program).to_owned()))
}

/// Returns the usual folders of the installer for Linux, and those of Fluorine, a port of the manager.
fn in_linux_home() -> Vec<PathBuf> {
    let Some(home) = std::env::home_dir() else { return Vec::new() };
    let mut folders = vec![home.join("Games/mod-organizer-2-oblivion/modorganizer2")];
    for parent in ["Games/mo2-lint", ".local/share/fluorine"] {
        folders.extend(files::list_if_present(&home.join(parent)).unwrap_or_default());
    }
    folders
}

fn listed_by_linux_installer() -> Result<Vec<PathBuf>> {
    #[derive(Deserialize)]
    struct State {
        instances: Vec<Listed>,
    }
    #[derive(Deserialize)]
    struct Listed {
        instance_path: Option<PathBuf>,
    }

    let Some(home) = std::env::home_dir() else { return Ok(Vec::new()) };
    let bytes = files::read(&home.join(".config/mo2-lint/state.json"), files::LIST_LIMIT_MB)?;
    let state: State = serde_json::from_slice(&bytes)?;
    Ok(state.instances.into_iter().filter_map(|listed| listed.instance_path).collect())
}
