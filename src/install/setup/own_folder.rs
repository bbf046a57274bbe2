//! The folder in which an install keeps its record, and its copies of the files that it replaced.
//!
//! It lies outside `Data` and the folder of mods, so that the game and mod managers do not see it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use super::candidate::Candidate;
use crate::base::files;
use crate::base::write::Lock;
use crate::generate::Language;

/// The limit is high, because a record can hold a copy of the user's templates.
pub const RECORD_LIMIT_MB: u64 = 64;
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

/// Whether rf-gen has installed the mod in this set-up, or was killed while it did so.
pub fn has_install(candidate: &Candidate) -> bool {
    let own_folder = match &candidate.instance {
        Some(instance) => in_instance(instance),
        None => in_game(&candidate.game),
    };
    let has_record = files::exists(&record_in(&own_folder)).unwrap_or(false);
    has_record || Lock::is_present(files::folder_of(&own_folder)).unwrap_or(false)
}

/// The parts of a record that say how to read the rest of the game.
#[derive(Deserialize)]
pub struct RecordSummary {
    /// The files that the install wrote, by their paths below `Data`.
    pub files: BTreeMap<String, FileSummary>,
    #[serde(default)]
    pub choices: ChoicesSummary,
}

#[derive(Deserialize)]
pub struct FileSummary {
    pub crc32: u32,
}

#[derive(Default, Deserialize)]
pub struct ChoicesSummary {
    #[serde(default)]
    pub language: Language,
}

impl RecordSummary {
    /// Returns `None` if the record is missing or damaged. The commands that need the whole record
    /// report the damage.
    pub fn read(own_folder: &Path) -> Result<Option<Self>> {
        let bytes = files::read_if_present(&record_in(own_folder), RECORD_LIMIT_MB)?;
        Ok(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()))
    }
}
