//! Recognises the folder of Oblivion.exe, and gathers the copies of the game on this computer.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::error::LocateError;
use super::shops;
use crate::base::files;
use crate::plugin::vanilla;

/// Checks the folder that the user specified, and returns the game's folder. The game's `Data`
/// folder is accepted too.
pub fn named(folder: &Path) -> Result<PathBuf, LocateError> {
    if is_remastered(folder)? {
        return Err(LocateError::Remastered(folder.to_owned()));
    }
    if is_game(folder)? {
        return Ok(folder.to_owned());
    }
    let parent = files::folder_of(folder);
    if files::lower_case_name(folder) == "data" && is_game(parent)? {
        return Ok(parent.to_owned());
    }
    Err(LocateError::NotAGame(folder.to_owned()))
}

/// Returns the copies of the game that shops and launchers know of, without duplicates.
pub fn candidates() -> Vec<PathBuf> {
    let mut candidates = Vec::new();
    let mut seen = HashSet::new();
    for folder in shops::game_folders() {
        // A shop may list a drive that is gone, so a folder that cannot be read is just skipped.
        let has_game = is_game(&folder).unwrap_or(false);
        if has_game && seen.insert(files::identity(&folder)) {
            candidates.push(folder);
        }
    }
    candidates
}

pub fn is_game(folder: &Path) -> Result<bool> {
    let data = files::join_ignoring_case(folder, "Data")?;
    if !files::is_folder(&data)? {
        return Ok(false);
    }
    Ok(files::contains(folder, "Oblivion.exe")? || files::contains(&data, vanilla::MASTER)?)
}

/// Oblivion Remastered could be mistaken for the game, because it has an Oblivion.esm in
/// `OblivionRemastered/Content/Dev/ObvData/Data`. This recognises the folders along that path.
fn is_remastered(folder: &Path) -> Result<bool> {
    Ok(folder.ancestors().any(|above| files::lower_case_name(above) == "obvdata")
        || files::contains(folder, "OblivionRemastered")?
        || files::contains(folder, "OblivionRemastered.exe")?
        || files::contains(folder, "Content/Dev/ObvData")?)
}
