//! Settles the work of a killed run in each folder of saves, before any save is read. That run may
//! have left a save under a temporary name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::paths::{self, Candidate};
use crate::base::Failure;
use crate::base::files;
use crate::base::write::{Kept, Lock};

pub struct Recovered {
    pub saves: Vec<Candidate>,
    /// The files that had to take another name when the work was settled.
    pub kept: Vec<Kept>,
}

/// Finds the saves that `paths` name, once their folders are settled. A folder that stays locked
/// is waited for once, and all its saves then fail.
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
    // Settling may have given a save its name back.
    if !folders.is_empty() {
        saves = paths::expand(paths);
    }
    for (folder, failure) in failures {
        fail_all_in(folder, failure, &mut saves);
    }
    Recovered { saves, kept }
}

/// Returns each folder of `paths` or of `saves` in which an rf-gen works, or was killed.
pub fn unsettled_folders(paths: &[PathBuf], saves: &[Candidate]) -> Vec<PathBuf> {
    let mut folders = BTreeSet::new();
    for path in paths {
        folders.insert(path.clone());
        folders.extend(paths::folders_like(files::folder_of(path)));
    }
    for save in saves {
        folders.insert(guarding_folder(&save.path));
    }
    // A folder that cannot be looked into fails later, when its saves are read.
    folders.retain(|folder| Lock::is_present(folder).unwrap_or(false));
    let mut seen = BTreeSet::new();
    folders.into_iter().filter(|folder| seen.insert(files::identity(folder))).collect()
}

/// Returns the folder whose lock guards `save`, which may be a link.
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
