//! One step of a transaction, which adds, replaces or removes one file: its target.
//!
//! Undoing a step depends only on what is on disk, so it works after a kill at any point.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::contents::Fingerprint;
use super::copies::{CopyName, Kept};
use super::disk;
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::protection;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileStep {
    /// The target. It is not a `PathBuf`, because a `PathBuf` that is not valid Unicode cannot be
    /// written as JSON.
    pub path: OsString,
    /// What the target held before, or `None` if the step adds it.
    pub old: Option<Fingerprint>,
    /// What the target is to hold, or `None` if the step removes it.
    pub new: Option<Fingerprint>,
    #[serde(default)]
    pub source: Option<SourceFile>,
}

/// The file that a step's new file was made from, as a backup is made from a save.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: OsString,
    /// What the source held at that time.
    pub contents: Fingerprint,
}

/// The state of a target when its step must be undone. A table in `mod.rs` explains each state. The
/// path in a variant is where the old file is now.
enum State {
    Untouched,
    Added,
    Vacant(PathBuf),
    Replaced(PathBuf),
    Overwritten(PathBuf),
}

impl FileStep {
    pub fn target(&self) -> &Path {
        Path::new(&self.path)
    }

    /// Returns the path at which the new file waits until the step is applied.
    pub fn temp_path(&self) -> PathBuf {
        self.hidden_path("tmp")
    }

    /// Returns the path for the old file, on systems where two files cannot be swapped atomically.
    fn swap_path(&self) -> PathBuf {
        self.hidden_path("swap")
    }

    /// The name is a hash, because the target's own name may already be as long as a name can be.
    fn hidden_path(&self, extension: &str) -> PathBuf {
        let name = self.target().file_name().unwrap_or_default();
        let hash = crc32fast::hash(name.as_encoded_bytes());
        self.target().with_file_name(format!(".rf-gen-{hash:08x}.{extension}"))
    }

    fn hidden_files(&self) -> Result<Vec<PathBuf>> {
        let mut present = Vec::new();
        for path in [self.swap_path(), self.temp_path()] {
            if files::entry_exists(&path)? {
                present.push(path);
            }
        }
        Ok(present)
    }

    /// Puts the new file in place, and returns the hidden path of the old file, if there was one.
    pub fn apply(&self) -> Result<Option<PathBuf>> {
        let target = self.target();
        let temp = self.temp_path();
        let changed = || {
            let message = format!("{} changed meanwhile, and was left alone", shown(target));
            Failure::new(message, protection::CLOSE_THE_GAME)
        };
        ensure!(files::entry_exists(target)? == self.old.is_some(), changed());
        if self.old.is_none() {
            disk::rename(&temp, target, target)?;
            return Ok(None);
        }
        let displaced = if self.new.is_some() {
            self.swap_in(&temp)?
        } else {
            disk::rename(target, &temp, target)?;
            temp
        };
        // The old file is checked after it is renamed, so that no other program can open and change
        // it between the check and the swap.
        ensure!(holds(&displaced, self.old)?, changed());
        Ok(Some(displaced))
    }

    /// Renames the file at `hidden` to the target, and returns the new path of the file that was
    /// there.
    fn swap_in(&self, hidden: &Path) -> Result<PathBuf> {
        let target = self.target();
        if disk::exchange(target, hidden)? {
            return Ok(hidden.to_owned());
        }
        let free = if hidden == self.temp_path() { self.swap_path() } else { self.temp_path() };
        disk::rename(target, &free, target)?;
        disk::rename(hidden, target, target)?;
        Ok(free)
    }

    /// Tells whether the step is unfinished: its new file is not yet in place, or the file that it
    /// should remove still exists.
    pub fn is_pending(&self) -> Result<bool> {
        if self.new.is_none() {
            return holds(self.target(), self.old);
        }
        Ok(holds(&self.temp_path(), self.new)? || files::entry_exists(&self.swap_path())?)
    }

    fn state(&self) -> Result<State> {
        let target = self.target();
        if self.old.is_none() {
            let is_added = holds(target, self.new)? || self.is_expendable(target)?;
            return Ok(if is_added { State::Added } else { State::Untouched });
        }
        let Some(displaced) = self.displaced_file()? else { return Ok(State::Untouched) };
        if !files::entry_exists(target)? {
            Ok(State::Vacant(displaced))
        } else if holds(target, self.new)? {
            Ok(State::Replaced(displaced))
        } else {
            Ok(State::Overwritten(displaced))
        }
    }

    /// Finds the file that was moved away from the target. That is any hidden file other than the
    /// new one.
    fn displaced_file(&self) -> Result<Option<PathBuf>> {
        for path in self.hidden_files()? {
            if !holds(&path, self.new)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// Puts the target back as it was, unless another program has written it since.
    pub fn undo(&self, kept: &mut Vec<Kept>) -> Result<()> {
        let target = self.target();
        match self.state()? {
            State::Untouched => {}
            State::Added => {
                if self.is_expendable(target)? {
                    disk::remove(target)?;
                }
            }
            State::Vacant(displaced) => disk::rename(&displaced, target, target)?,
            State::Replaced(displaced) => {
                self.swap_in(&displaced)?;
            }
            State::Overwritten(displaced) => kept.push(self.keep_as_copy(&displaced)?),
        }
        self.clear_hidden_files(kept, |path| self.is_expendable(path))
    }

    /// Removes a new file that never reached the target, and that may be only half written.
    pub fn unstage(&self, kept: &mut Vec<Kept>) -> Result<()> {
        self.clear_hidden_files(kept, |path| {
            let is_whole = holds(path, self.new)?;
            Ok(!is_whole || self.is_expendable(path)?)
        })
    }

    /// Removes the old file once the work is committed.
    pub fn clean_up(&self, kept: &mut Vec<Kept>) -> Result<()> {
        self.clear_hidden_files(kept, |path| holds(path, self.old))
    }

    /// Renames any file that already has one of this step's hidden names, so that the step does not
    /// overwrite it. Such a file was left by a run whose journal was lost.
    pub fn keep_strays(&self) -> Result<()> {
        self.clear_hidden_files(&mut Vec::new(), |_| Ok(false))
    }

    /// Removes each hidden file that `may_remove` allows, and gives the others a visible name.
    fn clear_hidden_files(
        &self,
        kept: &mut Vec<Kept>,
        may_remove: impl Fn(&Path) -> Result<bool>,
    ) -> Result<()> {
        for path in self.hidden_files()? {
            if may_remove(&path)? {
                disk::remove(&path)?;
            } else {
                kept.push(self.keep_as_copy(&path)?);
            }
        }
        Ok(())
    }

    /// Tells whether the file at `path` is this step's new one, and removing it would lose nothing.
    fn is_expendable(&self, path: &Path) -> Result<bool> {
        let Some(contents) = plain_file_fingerprint(path)? else { return Ok(false) };
        let is_new = Some(contents) == self.new;
        let Some(source) = &self.source else { return Ok(is_new) };
        let in_source = plain_file_fingerprint(Path::new(&source.path))?;
        let is_source_unchanged = in_source == Some(source.contents);
        // A backup that is a hard link changes with its source, so it may no longer match
        // `self.new`. It is still safe to remove while it equals the source.
        let equals_source = in_source == Some(contents);
        Ok(equals_source || (is_new && is_source_unchanged))
    }

    /// Renames a hidden file to `NAME.kept-N`, so that it is not lost.
    fn keep_as_copy(&self, hidden: &Path) -> Result<Kept> {
        let target = self.target();
        let copy = CopyName::Kept.first_free(target, |_| false)?;
        disk::rename(hidden, &copy, target)?;
        Ok(Kept { original: target.to_owned(), copy })
    }
}

/// Tells whether there is a file at `path`, and it has these contents.
fn holds(path: &Path, contents: Option<Fingerprint>) -> Result<bool> {
    Ok(contents.is_some() && plain_file_fingerprint(path)? == contents)
}

/// Returns the fingerprint of the plain file at `path`, or `None` if no plain file is there.
fn plain_file_fingerprint(path: &Path) -> Result<Option<Fingerprint>> {
    match files::metadata(path)? {
        Some(found) if found.is_file() => Fingerprint::of_file(path),
        _ => Ok(None),
    }
}
