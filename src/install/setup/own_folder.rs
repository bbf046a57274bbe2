//! The folder in which an install keeps its record, and its copies of the files that it replaced.
//!
//! It lies outside `Data` and the folder of mods, so that the game and mod managers do not see it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::base::files;

const NAME: &str = "rf-gen-install";
const RECORD: &str = "record.json";

pub fn in_game(game: &Path) -> PathBuf {
    game.join(NAME)
}

/// Returns the folder for an install into an instance of Mod Organizer 2. Its name differs from the
/// one in `in_game`, because the instance's folder may be the game's folder.
pub fn in_instance(instance: &Path) -> PathBuf {
    instance.join(format!("{NAME}-mo2"))
}

pub fn record_in(own_folder: &Path) -> PathBuf {
    own_folder.join(RECORD)
}

/// Whether rf-gen has installed the mod straight into this game, with no mod manager.
pub fn game_has_install(game: &Path) -> Result<bool> {
    files::contains(game, &format!("{NAME}/{RECORD}"))
}
