//! Settles the work of a killed run before any save is read. That run may have left a save
//! without its name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::find::{self, Found};
use crate::base::files;
use crate::base::write::{Kept, Lock};

pub struct Recovered {
    pub saves: Vec<Found>,
    pub kept: Vec<Kept>,
}

/// Finds the saves that `paths` name, once their folders are settled. A folder that stays locked
/// is waited for once, and all its saves then fail.
pub fn saves_to_change(paths: &[PathBuf]) -> Recovered {
    let mut saves = find::saves(paths);
    let mut kept = Vec::new();
    let mut failures = Vec::new();
    let folders = unsettled_folders(paths, &saves);
    for folder in &folders {
        match Lock::recover(folder) {
            Ok(copies) => kept.extend(copies),
            Err(error) => failures.push((folder, error)),
        }
    }
    if !folders.is_empty() {
        saves = find::saves(paths);
    }
    for (folder, error) in failures {
        fail_all_in(folder, error, &mut saves);
    }
    Recovered { saves, kept }
}

/// Returns each folder of `paths` or of `saves` in which an rf-gen works, or was killed.
pub fn unsettled_folders(paths: &[PathBuf], saves: &[Found]) -> Vec<PathBuf> {
    let mut folders = BTreeSet::new();
    for path in paths {
        folders.insert(path.clone());
        folders.extend(find::folders_like(files::folder_of(path)));
    }
    for (save, _) in saves {
        folders.insert(home_of(save));
    }
    // A folder that cannot be looked into fails later, when its saves are read.
    folders.retain(|folder| Lock::is_present(folder).unwrap_or(false));
    let mut seen = BTreeSet::new();
    folders.into_iter().filter(|folder| seen.insert(files::identity(folder))).collect()
}

/// Returns the folder whose lock guards `save`, which may be a link.
fn home_of(save: &Path) -> PathBuf {
    let file = files::behind_link(save).unwrap_or_else(|_| save.to_owned());
    files::folder_of(&file).to_owned()
}

fn fail_all_in(folder: &Path, error: anyhow::Error, saves: &mut Vec<Found>) {
    let identity = files::identity(folder);
    let mut is_reported = false;
    for (path, found) in saves.iter_mut() {
        if files::identity(&home_of(path)) == identity || files::identity(path) == identity {
            *found = Err(anyhow::anyhow!("{error:#}"));
            is_reported = true;
        }
    }
    if !is_reported {
        saves.push((folder.to_owned(), Err(error)));
    }
}
