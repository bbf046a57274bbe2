//! Recognises the folder of Oblivion.exe.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::error::LocateError;
use crate::base::files;
use crate::plugin::vanilla;

/// Checks the folder that the user specified, and returns the game's folder. The game's `Data`
/// folder is accepted too, and so are a file such as Oblivion.exe and the folder above `Oblivion`.
pub fn named(path: &Path) -> Result<PathBuf, LocateError> {
    let folder = files::folder_for(path)?;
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
    if let Some(below) = files::find_existing(folder, "Oblivion")?
        && is_game(&below)?
    {
        return Ok(below);
    }
    Err(LocateError::NotAGame(path.to_owned()))
}

/// Whether `folder` can be read, and holds the game of 2006.
pub fn is_usable(folder: &Path) -> bool {
    is_game(folder).unwrap_or(false) && !is_remastered(folder).unwrap_or(true)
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
