//! The folder of Oblivion.exe.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::shops;
use crate::base::files::{self, shown};
use crate::plugin::vanilla;

pub const REMASTERED: &str = "is Oblivion Remastered, and was left alone. Its script extender cannot run this mod, and its \
                          fatigue works differently: rf-gen works only with the original game of 2006";

pub fn find(named: Option<&Path>) -> Result<PathBuf> {
    if let Some(named) = named {
        ensure!(!is_remastered(named)?, "{} {REMASTERED}", shown(named));
        let is_data = files::lower_case_name(named) == "data" && !is_game(named)?;
        let folder = if is_data { files::folder_of(named) } else { named };
        ensure!(
            is_game(folder)?,
            "{} is not the game's folder; --game takes the one that holds Oblivion.exe and Data",
            shown(named)
        );
        return Ok(folder.to_owned());
    }
    let (mut found, mut seen) = (shops::game_folders(), HashSet::new());
    // These are only guesses, and one may be on a drive that is gone.
    found.retain(|folder| {
        is_game(folder).unwrap_or(false) && seen.insert(files::resolved(folder).ok())
    });
    match found.as_slice() {
        [only] => Ok(only.clone()),
        [] if shops::has_remastered() => {
            bail!("the only Oblivion that Steam has {REMASTERED}")
        }
        [] => bail!("cannot find Oblivion; give --game the folder that holds Oblivion.exe"),
        several => {
            let folders: Vec<String> = several.iter().map(|folder| shown(folder)).collect();
            bail!(
                "Oblivion is installed more than once; give --game one of these:\n  {}",
                folders.join("\n  ")
            )
        }
    }
}

pub fn is_game(folder: &Path) -> Result<bool> {
    let data = files::join_ignoring_case(folder, "Data")?;
    Ok(files::is_folder(&data)?
        && (files::contains(folder, "Oblivion.exe")? || files::contains(&data, vanilla::MASTER)?))
}

/// Its Data folder is `OblivionRemastered/Content/Dev/ObvData/Data`, and holds an Oblivion.esm too.
fn is_remastered(folder: &Path) -> Result<bool> {
    Ok(folder.ancestors().any(|above| files::lower_case_name(above) == "obvdata")
        || files::contains(folder, "OblivionRemastered")?
        || files::contains(folder, "OblivionRemastered.exe")?
        || files::contains(folder, "Content/Dev/ObvData")?)
}
