//! `Work` is the journal's description of one transaction. After a failure or a kill, it is enough
//! to roll the transaction back, or to clean up if it was already committed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::copies::Kept;
use super::disk;
use super::step::{FileStep, SourceFile};

/// How far the transaction has come: writing its new files under hidden names, swapping them in, or
/// done. A table in `mod.rs` gives the recovery for each phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Staging,
    Swapping,
    Committed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work {
    #[serde(default)]
    pub phase: Phase,
    pub steps: Vec<FileStep>,
    /// The work makes these folders, so undoing it removes them.
    pub new_folders: Vec<OsString>,
    /// These folders are removed after the commit, if they are then empty.
    #[serde(default)]
    pub old_folders: Vec<OsString>,
}

impl Work {
    /// Finds each step that makes a backup, and sets its source. A backup is a new file with the same
    /// contents as one that a later step replaces or removes.
    pub fn find_copies(&mut self) {
        let mut rest = self.steps.as_mut_slice();
        while let Some((step, later)) = rest.split_first_mut() {
            if let Some(contents) = step.new
                && let Some(original) = later.iter().find(|other| other.old == step.new)
            {
                step.source = Some(SourceFile { path: original.path.clone(), contents });
            }
            rest = later;
        }
    }

    /// Rolls back an uncommitted transaction, or cleans up after a committed one. Returns the files
    /// that were kept under a new name.
    pub fn recover(&self) -> Result<Vec<Kept>> {
        let mut kept = Vec::new();
        // The step that makes a backup comes before the step that replaces the original. In reverse
        // order, the original is restored before its backup is removed.
        for step in self.steps.iter().rev() {
            match self.phase {
                Phase::Staging => step.unstage(&mut kept)?,
                Phase::Swapping => step.undo(&mut kept)?,
                Phase::Committed => step.clean_up(&mut kept)?,
            }
        }
        self.remove_unused_folders();
        Ok(kept)
    }

    pub fn remove_unused_folders(&self) {
        let folders = match self.phase {
            Phase::Staging | Phase::Swapping => &self.new_folders,
            Phase::Committed => &self.old_folders,
        };
        disk::remove_if_empty(folders.iter().map(Path::new));
    }

    /// Returns the same work with `change` applied to each path. A step whose path becomes `None`
    /// is left out.
    pub fn with_paths(&self, change: impl Fn(&Path) -> Result<Option<PathBuf>>) -> Result<Self> {
        let changed = |path: &OsString| -> Result<Option<OsString>> {
            Ok(change(Path::new(path))?.map(PathBuf::into_os_string))
        };
        let all_changed = |paths: &[OsString]| -> Result<Vec<OsString>> {
            let mut remaining = Vec::new();
            for path in paths {
                if let Some(path) = changed(path)? {
                    remaining.push(path);
                }
            }
            Ok(remaining)
        };
        let mut steps = Vec::new();
        for mut step in self.steps.iter().cloned() {
            let Some(path) = changed(&step.path)? else { continue };
            step.path = path;
            if let Some(source) = &mut step.source
                && let Some(path) = changed(&source.path)?
            {
                source.path = path;
            }
            steps.push(step);
        }
        Ok(Self {
            phase: self.phase,
            steps,
            new_folders: all_changed(&self.new_folders)?,
            old_folders: all_changed(&self.old_folders)?,
        })
    }
}
