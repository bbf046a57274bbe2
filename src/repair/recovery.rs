//! Recovers from any killed run of rf-gen in each folder of saves, before any save is read. Such a
//! run may have left a save under a temporary name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::paths::{self, Candidate};
use crate::base::Failure;
use crate::base::files;
use crate::base::write::{Kept, Lock};

pub struct Recovered {
    pub saves: Vec<Candidate>,
    /// The files that were kept under a new name during recovery.
    pub kept: Vec<Kept>,
}

/// Finds the saves that `paths` name, after recovering their folders. If a folder is still locked
/// after one wait, all its saves are marked as failed.
pub fn saves_to_change(paths: &[PathBuf]) -> Recovered {
    let mut saves = paths::expand(paths);
    let mut kept = Vec::new();
    let mut failures = Vec::new();
    let folders = unsettled_folders(paths, &saves);
    for folder in &folders {
        match Lock::recover(folder) {
            Ok(copies) => kept.extend(copies),
            Err(error) => failures.push((folder, Failure::of(&error))),
        }
    }
    // Recovery may have renamed a save back to its own name, so the saves are listed again.
    if !folders.is_empty() {
        saves = paths::expand(paths);
    }
    for (folder, failure) in failures {
        fail_all_in(folder, failure, &mut saves);
    }
    Recovered { saves, kept }
}

/// Returns each folder of `paths` or of `saves` that has a lock file, because another rf-gen is
/// running there or was killed there.
pub fn unsettled_folders(paths: &[PathBuf], saves: &[Candidate]) -> Vec<PathBuf> {
    let mut folders = BTreeSet::new();
    for path in paths {
        folders.insert(path.clone());
        folders.extend(paths::folders_like(files::folder_of(path)));
    }
    for save in saves {
        folders.insert(guarding_folder(&save.path));
    }
    // A folder that cannot be read fails later, when its saves are read.
    folders.retain(|folder| Lock::is_present(folder).unwrap_or(false));
    let mut seen = BTreeSet::new();
    folders.into_iter().filter(|folder| seen.insert(files::identity(folder))).collect()
}

/// Returns the folder whose lock guards `save`. If `save` is a link, that is the folder of its
/// target.
fn guarding_folder(save: &Path) -> PathBuf {
    let file = files::behind_link(save).unwrap_or_else(|_| save.to_owned());
    files::folder_of(&file).to_owned()
}

/// Marks each save in `folder` as failed. If it has none, the folder itself is listed as failed.
fn fail_all_in(folder: &Path, failure: Failure, saves: &mut Vec<Candidate>) {
    let identity = files::identity(folder);
    let mut is_reported = false;
    for save in saves.iter_mut() {
        let is_in_folder = files::identity(&guarding_folder(&save.path)) == identity;
        if is_in_folder || files::identity(&save.path) == identity {
            save.failure = Some(failure.clone());
            is_reported = true;
        }
    }
    if !is_reported {
        saves.push(Candidate::failed(folder.to_owned(), failure));
    }
}
