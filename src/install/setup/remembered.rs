//! The folders that the player last gave to the menu, kept in the user's folder for settings.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::options::GameOptions;
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::write::{Contents, Fingerprint, Lock, Transaction};

/// Later releases must go on reading every earlier format.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct StoredFolders {
    format: u32,
    game: Option<PathBuf>,
    user: Option<PathBuf>,
    mod_organizer: Option<PathBuf>,
}

pub(super) struct Remembered {
    pub options: GameOptions,
    pub chosen_at: SystemTime,
}

/// Returns `None` on a system that has no folder for settings.
fn file_path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("rf-gen").join("folders.json"))
}

/// Returns `None` if the menu was never given a folder.
pub(super) fn read() -> Result<Option<Remembered>> {
    let Some(path) = file_path() else { return Ok(None) };
    let Some(bytes) = files::read_if_present(&path, files::TEXT_LIMIT_MB)? else { return Ok(None) };
    let remedy = "choose the game's folder in the menu again";
    let stored: StoredFolders = serde_json::from_slice(&bytes)
        .with_context(|| Failure::new(format!("{} is damaged", shown(&path)), remedy))?;
    ensure!(
        stored.format <= FORMAT,
        Failure::new(format!("{} is from a later rf-gen", shown(&path)), remedy)
    );
    let StoredFolders { game, user, mod_organizer, .. } = stored;
    let options = GameOptions { game, user, mod_organizer, profile: None };
    Ok(Some(Remembered { options, chosen_at: files::modified(&path)? }))
}

/// Replaces the remembered folders. A profile is not stored, so the selected one is always used.
pub fn write(options: &GameOptions) -> Result<()> {
    let path = file_path().context("this system has no folder for settings")?;
    // The next command may be started in another folder.
    let whole = |folder: &Option<PathBuf>| folder.as_ref().map(std::path::absolute).transpose();
    let stored = StoredFolders {
        format: FORMAT,
        game: whole(&options.game)?,
        user: whole(&options.user)?,
        mod_organizer: whole(&options.mod_organizer)?,
    };
    let contents = Contents::new(serde_json::to_vec_pretty(&stored)?);
    let lock = Lock::take(files::folder_of(&path))?;
    let as_read = Fingerprint::of_file(&path)?;
    let mut transaction = Transaction::default();
    transaction.set(path, as_read, Some(contents));
    transaction.run(&lock)
}
