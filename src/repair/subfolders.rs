//! Searches below folders for others that hold saves, such as Wrye Bash's profiles.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::paths::Candidate;
use super::saves;
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::write::Lock;

const DEEPEST_LEVEL: usize = 8;

#[derive(Default)]
pub struct Subfolders {
    pub with_saves: Vec<PathBuf>,
    /// The folders that could not be listed, or that lie too deep.
    pub unsearched: Vec<Candidate>,
}

/// Searches below each folder among `paths`, one level after another.
pub fn search(paths: &[PathBuf]) -> Subfolders {
    let mut found = Subfolders::default();
    let mut visited = HashSet::new();
    let mut level: Vec<PathBuf> = paths.iter().filter(|path| is_folder(path)).cloned().collect();
    for depth in 0..=DEEPEST_LEVEL {
        // The folders in `paths` are not reported here. The caller handles their saves and their
        // errors.
        let is_subfolder = depth > 0;
        let mut next_level = Vec::new();
        for folder in level {
            match list_if_unvisited(&folder, &mut visited) {
                Ok(Some(entries)) => {
                    if is_subfolder && holds_saves(&folder, &entries) {
                        found.with_saves.push(folder);
                    }
                    next_level.extend(entries.into_iter().filter(|entry| is_folder(entry)));
                }
                Err(error) if is_subfolder => {
                    found.unsearched.push(Candidate::failed(folder, Failure::of(&error)));
                }
                Ok(None) | Err(_) => {}
            }
        }
        level = next_level;
    }
    for folder in level {
        let message =
            format!("{} is past the limit of {DEEPEST_LEVEL} folders deep", shown(&folder));
        let failure = Failure::new(message, "name it by itself");
        found.unsearched.push(Candidate::failed(folder, failure));
    }
    found
}

/// Tells whether `folder`, which has `entries`, holds a save. The journal of an unfinished
/// transaction counts too, because a killed run may have left the only save under a temporary name.
pub fn holds_saves(folder: &Path, entries: &[PathBuf]) -> bool {
    entries.iter().any(|entry| saves::is_save(entry)) || Lock::is_present(folder).unwrap_or(false)
}

/// Returns `None` for a folder that was already reached under another name, as through a link.
fn list_if_unvisited(
    folder: &Path,
    visited: &mut HashSet<PathBuf>,
) -> Result<Option<Vec<PathBuf>>> {
    if !visited.insert(files::resolved(folder)?) {
        return Ok(None);
    }
    Ok(Some(files::list(folder)?))
}

/// Returns false for an entry that cannot be read, so that the search skips it.
fn is_folder(path: &Path) -> bool {
    files::is_folder(path).unwrap_or(false)
}
