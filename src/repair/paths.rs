//! Turns the files, folders and patterns that the user typed into a list of saves.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{backup, saves};
use crate::base::files::{self, shown};
use crate::base::{Failure, Flag};

/// A save to work on, or a path that the user gave and that leads to no save.
#[derive(Debug)]
pub struct Candidate {
    pub path: PathBuf,
    /// Why the path cannot be worked on, if that is already known.
    pub failure: Option<Failure>,
}

impl Candidate {
    pub(super) fn usable(path: PathBuf) -> Self {
        Self { path, failure: None }
    }

    pub(super) fn failed(path: PathBuf, failure: Failure) -> Self {
        Self { path, failure: Some(failure) }
    }
}

/// Returns the saves that `paths` name, each once, in the order given.
pub(super) fn expand(paths: &[PathBuf]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for path in paths {
        match expand_one(path) {
            Ok(found) => candidates.extend(found),
            Err(error) => candidates.push(Candidate::failed(path.clone(), Failure::of(&error))),
        }
    }
    if candidates.len() > 1 {
        let mut seen = HashSet::new();
        candidates.retain(|candidate| seen.insert(files::identity(&candidate.path)));
    }
    candidates
}

fn expand_one(path: &Path) -> Result<Vec<Candidate>> {
    let metadata = files::metadata(path)?;
    if metadata.as_ref().is_some_and(|found| found.is_dir()) {
        return Ok(saves::by_name(path)?.into_iter().map(Candidate::usable).collect());
    }
    if files::has_extension(path, backup::EXTENSION) {
        let message = format!("{} is a backup, and was left alone", shown(path));
        bail!(Failure::new(message, Flag::UndoOnTheSave));
    }
    if metadata.is_none() && is_pattern(path) {
        return saves_matching(path);
    }
    Ok(vec![Candidate::usable(path.to_owned())])
}

fn saves_matching(pattern: &Path) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for matched in matches_of(pattern) {
        match matched {
            Ok(path) if saves::is_save(&path) => candidates.push(Candidate::usable(path)),
            Ok(_) => {}
            Err(error) => {
                let message = format!("cannot list {}: {}", shown(error.path()), error.error());
                let failure = Failure::new(message, "check that it is not protected");
                candidates.push(Candidate::failed(error.path().to_owned(), failure));
            }
        }
    }
    if candidates.is_empty() {
        bail!(Failure::new(format!("no save (.ess) matches {}", shown(pattern)), "check the path"));
    }
    Ok(candidates)
}

/// Returns `folder`, and whatever it matches if it is a pattern.
pub(super) fn folders_like(folder: &Path) -> Vec<PathBuf> {
    let mut folders = vec![folder.to_owned()];
    if is_pattern(folder) {
        folders.extend(matches_of(folder).into_iter().filter_map(Result::ok));
    }
    folders
}

/// Tells whether `path` has wildcards. Windows shells do not expand wildcards, so rf-gen must.
fn is_pattern(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(['*', '?']))
}

fn matches_of(pattern: &Path) -> Vec<glob::GlobResult> {
    // Brackets are common in names, so they are escaped and stand for themselves.
    let pattern = pattern.to_string_lossy().replace('[', "[[]");
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    match glob::glob_with(&pattern, options) {
        Ok(matches) => matches.collect(),
        // A pattern that is malformed matches nothing.
        Err(_) => Vec::new(),
    }
}
