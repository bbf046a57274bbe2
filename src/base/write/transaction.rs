//! Changes to several files that happen together or not at all.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::contents::{Contents, Fingerprint};
use super::disk;
use super::lock::{Lock, Work, missing_folders};
use super::step::Step;
use crate::base::files::{self, shown};

#[derive(Debug)]
struct Change {
    path: PathBuf,
    old: Option<Fingerprint>,
    new: New,
}

#[derive(Debug)]
enum New {
    Nothing,
    Contents(Contents),
    /// Of a file, which has this fingerprint.
    Copy(PathBuf, Fingerprint),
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
            self.changes.push(Change { path, old, new: new.map_or(New::Nothing, New::Contents) });
        }
    }

    /// Keeps `original` as `copy`. A later change must replace or remove `original`.
    pub fn keep(&mut self, original: &Path, as_read: Fingerprint, copy: PathBuf) {
        self.changes.push(Change {
            path: copy,
            old: None,
            new: New::Copy(original.to_owned(), as_read),
        });
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// At the end.
    pub fn remove_if_empty(&mut self, folders: impl IntoIterator<Item = PathBuf>) {
        self.folders_to_remove.extend(folders);
    }

    /// On an error every file is as it was, or else the error says that it is not.
    pub fn run(&self, lock: &Lock) -> Result<()> {
        let steps: Vec<Step> = self.changes.iter().map(Change::step).collect::<Result<_>>()?;
        let mut new_folders = BTreeSet::new();
        for folder in BTreeSet::from_iter(steps.iter().map(|it| files::folder_of(it.target()))) {
            new_folders.extend(missing_folders(folder)?);
        }
        let new_folders = new_folders.into_iter().map(PathBuf::into_os_string).collect();
        // Whatever has a spare's name and no journal is from a folder that was moved after a kill.
        steps.iter().try_for_each(|step| step.rescue(&step.spare()))?;

        // The next run may start in another folder, so the journal needs whole paths.
        let mut work =
            Work { home: lock.home.clone().into(), steps, new_folders, is_staged: false };
        let number = lock.begin(&absolute(&work)?)?;
        if let Err(error) = self.apply(&mut work, lock, number) {
            work.undo().with_context(|| {
                format!("{error:#}. Not every file could be put back; run the command again, and it will finish that")
            })?;
            lock.end(number);
            return Err(error);
        }
        // All is done. If an old file cannot be let go now, the journal stays for the next run.
        let mut replaced = work.steps.iter().filter(|step| step.old.is_some());
        if replaced.try_for_each(|step| disk::remove(&step.spare())).is_ok() {
            lock.end(number);
        }
        disk::remove_if_empty(self.folders_to_remove.iter().map(PathBuf::as_path));
        Ok(())
    }

    /// All is on disk before the first file takes its place, so that a full disk changes nothing.
    fn apply(&self, work: &mut Work, lock: &Lock, number: usize) -> Result<()> {
        work.new_folders.iter().try_for_each(|folder| disk::make_folders(Path::new(folder)))?;
        self.changes.iter().zip(&work.steps).try_for_each(|(change, step)| change.stage(step))?;
        work.is_staged = true;
        lock.note(number, Some(&absolute(work)?))?;
        work.steps.iter().try_for_each(Step::take)
    }
}

impl Change {
    fn step(&self) -> Result<Step> {
        let (new, copy_of) = match &self.new {
            New::Nothing => (None, None),
            New::Contents(contents) => (Some(contents.fingerprint()), None),
            New::Copy(original, as_read) => {
                (Some(*as_read), Some(files::behind_link(original)?.into()))
            }
        };
        // A link is followed and never replaced, but it is the link that is removed.
        let path = if new.is_some() { files::behind_link(&self.path)? } else { self.path.clone() };
        Ok(Step { path: path.into(), old: self.old, new, copy_of })
    }

    fn stage(&self, step: &Step) -> Result<()> {
        let (target, spare) = (step.target(), &step.spare());
        match (&self.new, step.copy_of.as_deref().map(Path::new)) {
            (New::Contents(Contents { bytes, modified }), _) => {
                let permissions = files::metadata(target)?.map(|old| old.permissions());
                let is_marked = permissions.as_ref().is_some_and(|it| it.readonly());
                ensure!(
                    !is_marked,
                    "{} is marked read-only; clear that mark to let it change",
                    shown(target)
                );
                // A sound that a power cut spoils is only built again, and there are many.
                let is_cheap = self.old.is_none()
                    && ["wav", "lip", "mp3"].iter().any(|it| files::has_extension(target, it));
                disk::create(spare, target, bytes, *modified, permissions, !is_cheap)
            }
            (_, Some(original)) => {
                // The original is about to lose its name, so a second one is a copy that costs no
                // write. FAT has none, and one who has a third name could write through that.
                if files::metadata(original)?.is_some_and(has_one_name)
                    && disk::link(original, spare).is_ok()
                {
                    return Ok(());
                }
                let Contents { bytes, modified } = Contents::read(original, 1024)?;
                disk::create(spare, target, &bytes, modified, None, true)
            }
            _ => Ok(()),
        }
    }
}

fn absolute(work: &Work) -> Result<Work> {
    let whole = |path: &std::ffi::OsString| std::path::absolute(path).map(PathBuf::into_os_string);
    let step = |step: &Step| {
        Ok(Step {
            path: whole(&step.path)?,
            copy_of: step.copy_of.as_ref().map(whole).transpose()?,
            ..*step
        })
    };
    Ok(Work {
        home: work.home.clone(),
        steps: work.steps.iter().map(step).collect::<Result<_>>()?,
        new_folders: work.new_folders.iter().map(whole).collect::<Result<_, _>>()?,
        is_staged: work.is_staged,
    })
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
