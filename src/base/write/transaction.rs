//! Collects changes to several files, and makes them all together or not at all.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::contents::{Contents, Fingerprint};
use super::copies::CopyName;
use super::disk;
use super::lock::Lock;
use super::step::{FileStep, SourceFile};
use super::work::{Phase, Work};
use crate::base::files::{self, shown};
use crate::base::{Failure, Remedy};

/// The largest file that can be backed up by copying, when a hard link is not possible.
const COPY_LIMIT_MB: u64 = 1024;

#[derive(Debug)]
struct PlannedChange {
    path: PathBuf,
    old: Option<Fingerprint>,
    new: NewState,
    source: Option<SourceFile>,
}

#[derive(Debug)]
enum NewState {
    Removed,
    Contents(Contents),
    Copy { original: PathBuf, as_read: Fingerprint },
}

/// A list of changes, which take effect in the order in which they were added.
#[derive(Debug, Default)]
pub struct Transaction {
    changes: Vec<PlannedChange>,
    folders_to_remove: Vec<PathBuf>,
}

impl Transaction {
    /// Gives `path` the contents `new`, or removes it if that is `None`. `old` is what the caller
    /// read there. The transaction fails if the file holds anything else by then.
    pub fn set(&mut self, path: PathBuf, old: Option<Fingerprint>, new: Option<Contents>) {
        if old == new.as_ref().map(Contents::fingerprint) {
            return;
        }
        let new = match new {
            Some(contents) => NewState::Contents(contents),
            None => NewState::Removed,
        };
        self.changes.push(PlannedChange { path, old, new, source: None });
    }

    /// Adds a file that was made from `source`, whose fingerprint was then `as_read`. If `source`
    /// has changed by the time that a killed run is recovered, the new file may be all that is left
    /// of it, and recovery keeps it.
    pub fn add_from(&mut self, source: &Path, as_read: Fingerprint, path: PathBuf, new: Contents) {
        let source = Some(SourceFile { path: source.into(), contents: as_read });
        self.changes.push(PlannedChange { path, old: None, new: NewState::Contents(new), source });
    }

    /// Keeps `original` as `copy`. A later change must replace or remove `original`.
    pub fn keep(&mut self, original: &Path, as_read: Fingerprint, copy: PathBuf) {
        let new = NewState::Copy { original: original.to_owned(), as_read };
        self.changes.push(PlannedChange { path: copy, old: None, new, source: None });
    }

    /// Returns a name beside `path` that is not on disk, and that no change in this transaction
    /// uses.
    pub fn name_for_copy(&self, path: &Path, style: CopyName) -> Result<PathBuf> {
        // Windows treats names that differ only in letter case as the same name.
        let is_planned = |name: &Path| {
            self.changes.iter().any(|change| change.path.as_os_str().eq_ignore_ascii_case(name))
        };
        style.first_free(path, is_planned)
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Removes each of these folders after the commit, if it is then empty.
    pub fn remove_if_empty(&mut self, folders: impl IntoIterator<Item = PathBuf>) {
        self.folders_to_remove.extend(folders);
    }

    /// Makes the changes. After an error every file is as it was, unless the error says otherwise.
    pub fn run(&self, lock: &Lock) -> Result<()> {
        let mut work = self.work()?;
        for step in &work.steps {
            step.keep_strays()?;
        }
        // The journal needs absolute paths, because the next run may start in another folder.
        // `work` keeps the paths as the user gave them, for error messages.
        let entry = work.with_paths(|path| files::with_folder_resolved(path).map(Some))?;
        let number = lock.begin(&entry)?;

        let displaced = match self.commit(&mut work, |phase| lock.mark(number, &entry, phase)) {
            Ok(displaced) => displaced,
            Err(error) => {
                // The true phase is recorded again, because the journal may say "committed" even
                // though writing that line returned an error.
                lock.mark(number, &entry, work.phase).ok();
                if let Err(undo_error) = work.recover() {
                    bail!(rollback_failure(&error, &undo_error));
                }
                lock.end(number);
                return Err(error);
            }
        };

        // If an old file cannot be removed now, the journal stays, and the next run removes it.
        let mut are_old_files_removed = true;
        for old_file in displaced {
            if disk::remove(&old_file).is_err() {
                are_old_files_removed = false;
            }
        }
        work.remove_unused_folders();
        if are_old_files_removed {
            lock.end(number);
        }
        Ok(())
    }

    /// Describes the changes as the journal holds them.
    fn work(&self) -> Result<Work> {
        let steps: Vec<FileStep> =
            self.changes.iter().map(PlannedChange::step).collect::<Result<_>>()?;
        let folders: BTreeSet<&Path> =
            steps.iter().map(|step| files::folder_of(step.target())).collect();
        let mut new_folders = BTreeSet::new();
        for folder in folders {
            new_folders.extend(files::missing_folders(folder)?);
        }
        let mut work = Work {
            phase: Phase::Staging,
            steps,
            new_folders: new_folders.into_iter().map(Into::into).collect(),
            old_folders: self.folders_to_remove.iter().map(Into::into).collect(),
        };
        work.find_copies();
        Ok(work)
    }

    /// Takes `work` through its phases, and returns the hidden paths of the old files. Every new
    /// file is written before any target is replaced, so that a full disk changes nothing.
    fn commit(&self, work: &mut Work, mark: impl Fn(Phase) -> Result<()>) -> Result<Vec<PathBuf>> {
        for folder in &work.new_folders {
            disk::make_folders(Path::new(folder))?;
        }
        for (change, step) in self.changes.iter().zip(&work.steps) {
            change.stage(step)?;
        }

        mark(Phase::Swapping)?;
        work.phase = Phase::Swapping;
        let mut displaced = Vec::new();
        for step in &work.steps {
            if let Some(old_file) = step.apply()? {
                displaced.push(old_file);
            }
        }

        mark(Phase::Committed)?;
        work.phase = Phase::Committed;
        Ok(displaced)
    }
}

/// Describes a transaction that failed with `error`, and whose undoing then failed too.
fn rollback_failure(error: &anyhow::Error, undo_error: &anyhow::Error) -> Failure {
    let message = format!("{error:#}. Not every file could be put back: {undo_error:#}");
    let remedy = Failure::of(undo_error).remedy.or(Failure::of(error).remedy);
    let advice = match remedy.as_ref().and_then(Remedy::in_words) {
        Some(first_step) => format!("{first_step}. The next run puts the files back"),
        None => "run the command again, and it will put the files back".to_owned(),
    };
    Failure::new(message, advice)
}

impl PlannedChange {
    fn step(&self) -> Result<FileStep> {
        let new = match &self.new {
            NewState::Removed => None,
            NewState::Contents(contents) => Some(contents.fingerprint()),
            NewState::Copy { as_read, .. } => Some(*as_read),
        };
        // New contents go to the file behind a link. A removal removes the link itself.
        let path = if new.is_some() { files::behind_link(&self.path)? } else { self.path.clone() };
        Ok(FileStep { path: path.into(), old: self.old, new, source: self.source.clone() })
    }

    /// Writes the new file under its hidden name.
    fn stage(&self, step: &FileStep) -> Result<()> {
        match &self.new {
            NewState::Removed => Ok(()),
            NewState::Contents(contents) => stage_contents(contents, step),
            NewState::Copy { original, .. } => stage_copy(&files::behind_link(original)?, step),
        }
    }
}

fn stage_contents(contents: &Contents, step: &FileStep) -> Result<()> {
    let target = step.target();
    let permissions = files::metadata(target)?.map(|old| old.permissions());
    if permissions.as_ref().is_some_and(|old| old.readonly()) {
        let message = format!("{} is marked read-only", shown(target));
        bail!(Failure::new(message, "clear that mark to let it change"));
    }
    disk::create(&step.temp_path(), target, contents, permissions)
}

/// Backs up with a hard link, which costs no write. Copies instead on FAT, which has no links, or
/// if the file has other links through which it could change.
fn stage_copy(original: &Path, step: &FileStep) -> Result<()> {
    let temp = step.temp_path();
    let may_link = files::metadata(original)?.is_some_and(has_one_hard_link);
    if may_link && disk::hard_link(original, &temp).is_ok() {
        return Ok(());
    }
    let contents = Contents::read(original, COPY_LIMIT_MB)?;
    disk::create(&temp, step.target(), &contents, None)
}

#[cfg(unix)]
fn has_one_hard_link(metadata: Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(&metadata) == 1
}

/// Returns false, so that backups on Windows are always copies. The number of a file's hard links
/// is not available there, and a second link could not be removed while the game holds the file
/// open.
#[cfg(not(unix))]
fn has_one_hard_link(_: Metadata) -> bool {
    false
}
