//! Changes to several files that happen together or not at all.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::contents::{Contents, Fingerprint};
use super::copies::CopyName;
use super::disk;
use super::lock::Lock;
use super::step::{Source, Step};
use super::work::{Phase, Work};
use crate::base::files::{self, shown};

/// The most that a file may hold if its copy must be written out.
const COPY_LIMIT_MB: u64 = 1024;

#[derive(Debug)]
struct Change {
    path: PathBuf,
    old: Option<Fingerprint>,
    new: New,
    source: Option<Source>,
}

#[derive(Debug)]
enum New {
    Nothing,
    Contents(Contents),
    Copy { original: PathBuf, as_read: Fingerprint },
}

/// The changes take effect in their order.
#[derive(Debug, Default)]
pub struct Transaction {
    changes: Vec<Change>,
    folders_to_remove: Vec<PathBuf>,
}

impl Transaction {
    /// `old` is what was read there, and must still be. Without `new`, the file is removed.
    pub fn set(&mut self, path: PathBuf, old: Option<Fingerprint>, new: Option<Contents>) {
        if old != new.as_ref().map(Contents::fingerprint) {
            let new = new.map_or(New::Nothing, New::Contents);
            self.changes.push(Change { path, old, new, source: None });
        }
    }

    /// Adds a file that was made from `source`. Once `source` no longer holds `as_read`, the new
    /// file is the last of its kind, and recovery keeps it.
    pub fn add_from(&mut self, source: &Path, as_read: Fingerprint, path: PathBuf, new: Contents) {
        let source = Some(Source { path: source.into(), contents: as_read });
        self.changes.push(Change { path, old: None, new: New::Contents(new), source });
    }

    /// Keeps `original` as `copy`. A later change must replace or remove `original`.
    pub fn keep(&mut self, original: &Path, as_read: Fingerprint, copy: PathBuf) {
        let new = New::Copy { original: original.to_owned(), as_read };
        self.changes.push(Change { path: copy, old: None, new, source: None });
    }

    /// Returns a name beside `path` that is not on disk, and that no change here takes.
    pub fn name_for_copy(&self, path: &Path, style: CopyName) -> Result<PathBuf> {
        // Windows takes two names that differ only in case for one.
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

    /// On an error every file is as it was, or else the error says that it is not.
    pub fn run(&self, lock: &Lock) -> Result<()> {
        let mut work = self.work()?;
        for step in &work.steps {
            step.keep_strays()?;
        }
        // Errors name paths as the user gave them, but the next run may start in another folder.
        let entry = work.with_paths(|path| files::with_folder_resolved(path).map(Some))?;
        let number = lock.begin(&entry)?;

        let displaced = match self.commit(&mut work, |phase| lock.mark(number, &entry, phase)) {
            Ok(displaced) => displaced,
            Err(error) => {
                let remedy = "run the command again, and it will finish that";
                let stuck = || format!("{error:#}. Not every file could be put back; {remedy}");
                // The mark of the commit may have reached the journal although it failed.
                lock.mark(number, &entry, work.phase).ok();
                work.settle().with_context(stuck)?;
                lock.end(number);
                return Err(error);
            }
        };

        // If an old file cannot be removed now, the journal stays, and the next run removes it.
        let mut is_tidy = true;
        for old_file in displaced {
            is_tidy &= disk::remove(&old_file).is_ok();
        }
        work.remove_unused_folders();
        if is_tidy {
            lock.end(number);
        }
        Ok(())
    }

    fn work(&self) -> Result<Work> {
        let steps: Vec<Step> = self.changes.iter().map(Change::step).collect::<Result<_>>()?;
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

    /// Takes `work` through its phases, and returns where the old files lie. Every new file is on
    /// disk before the first takes its place, so that a full disk changes nothing.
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
            displaced.extend(step.apply()?);
        }

        mark(Phase::Committed)?;
        work.phase = Phase::Committed;
        Ok(displaced)
    }
}

impl Change {
    fn step(&self) -> Result<Step> {
        let new = match &self.new {
            New::Nothing => None,
            New::Contents(contents) => Some(contents.fingerprint()),
            New::Copy { as_read, .. } => Some(*as_read),
        };
        // A link is followed and never replaced, but it is the link that is removed.
        let path = if new.is_some() { files::behind_link(&self.path)? } else { self.path.clone() };
        Ok(Step { path: path.into(), old: self.old, new, source: self.source.clone() })
    }

    fn stage(&self, step: &Step) -> Result<()> {
        match &self.new {
            New::Nothing => Ok(()),
            New::Contents(contents) => stage_contents(contents, step),
            New::Copy { original, .. } => stage_copy(&files::behind_link(original)?, step),
        }
    }
}

fn stage_contents(contents: &Contents, step: &Step) -> Result<()> {
    let target = step.target();
    let permissions = files::metadata(target)?.map(|old| old.permissions());
    let is_read_only = permissions.as_ref().is_some_and(|old| old.readonly());
    ensure!(
        !is_read_only,
        "{} is marked read-only; clear that mark to let it change",
        shown(target)
    );
    disk::create(&step.temp_path(), target, contents, permissions)
}

/// Backs up with a hard link, which costs no write. Copies instead on FAT, which has no links, or
/// if the file has other links through which it could change.
fn stage_copy(original: &Path, step: &Step) -> Result<()> {
    let temp = step.temp_path();
    let may_link = files::metadata(original)?.is_some_and(has_one_name);
    if may_link && disk::link(original, &temp).is_ok() {
        return Ok(());
    }
    let contents = Contents::read(original, COPY_LIMIT_MB)?;
    disk::create(&temp, step.target(), &contents, None)
}

#[cfg(unix)]
fn has_one_name(metadata: Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(&metadata) == 1
}

/// Windows does not say. Nor could a second name be removed while the game holds the file open.
#[cfg(not(unix))]
fn has_one_name(_: Metadata) -> bool {
    false
}
