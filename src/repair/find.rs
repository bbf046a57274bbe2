//! Chooses the saves that one run of `repair` works on.

use std::path::{Path, PathBuf};

use super::paths::{self, Candidate};
use super::saves::SaveFile;
use super::{recovery, subfolders};
use crate::base::Failure;
use crate::base::files;
use crate::base::write::Kept;

/// The saves that the user asked for.
#[derive(Default)]
pub struct Search {
    /// Each is a save, a folder of saves, or a pattern.
    pub paths: Vec<PathBuf>,
    pub enters_subfolders: bool,
    pub wants_only_newest: bool,
    /// Whether nothing may be written, not even to recover from a killed run.
    pub is_read_only: bool,
}

#[derive(Default)]
pub struct Selection {
    pub saves: Vec<Candidate>,
    /// The subfolders that hold saves, and that were not entered.
    pub skipped_folders: Vec<PathBuf>,
    /// The folders in which a read-only search found an unfinished transaction, because another
    /// rf-gen is running there or was killed there.
    pub unsettled_folders: Vec<PathBuf>,
    /// The files that were kept under a new name while recovering from a killed run.
    pub kept: Vec<Kept>,
}

/// Finds the saves. A path that leads to no save is returned too, with the reason in its `failure`.
pub fn select(search: &Search) -> Selection {
    let mut selection = Selection::default();
    let mut paths = search.paths.clone();
    let below = subfolders::search(&paths);
    if search.enters_subfolders {
        paths.retain(|path| !has_saves_only_below(path, &below.with_saves));
        paths.extend(below.with_saves);
    } else {
        selection.skipped_folders = below.with_saves;
    }

    if search.is_read_only {
        selection.saves = paths::expand(&paths);
        selection.unsettled_folders = recovery::unsettled_folders(&paths, &selection.saves);
    } else {
        let recovered = recovery::saves_to_change(&paths);
        selection.saves = recovered.saves;
        selection.kept = recovered.kept;
    }

    if search.enters_subfolders {
        selection.saves.extend(below.unsearched);
    }
    if search.wants_only_newest {
        keep_newest(&mut selection.saves);
    }
    selection
}

/// Tells whether `folder` has no saves of its own, but contains one of `subfolders`. Such a folder
/// is not reported as empty.
fn has_saves_only_below(folder: &Path, subfolders: &[PathBuf]) -> bool {
    let Ok(entries) = files::list(folder) else { return false };
    let is_above_saves = subfolders.iter().any(|subfolder| subfolder.starts_with(folder));
    is_above_saves && !subfolders::holds_saves(folder, &entries)
}

/// Keeps the newest save, and every failure. A save whose time cannot be read becomes a failure,
/// because it may be the newest.
fn keep_newest(candidates: &mut Vec<Candidate>) {
    let mut dated_saves = Vec::new();
    for candidate in candidates.iter_mut().filter(|candidate| candidate.failure.is_none()) {
        match SaveFile::at(&candidate.path) {
            Ok(save) => dated_saves.push(save),
            Err(error) => candidate.failure = Some(Failure::of(&error)),
        }
    }
    let Some(newest) = dated_saves.into_iter().max() else { return };
    candidates.retain(|candidate| candidate.failure.is_some() || candidate.path == newest.path);
}
