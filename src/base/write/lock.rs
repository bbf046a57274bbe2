//! Locks a folder, so that only one rf-gen changes its files at a time.
//!
//! The lock file is also the journal, which records each transaction in progress. Taking the lock
//! first recovers any transaction that a killed run left there: it is rolled back, or cleaned up if
//! it was already committed.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::copies::Kept;
use super::work::{Phase, Work};
use super::{disk, journal};
use crate::base::Failure;
use crate::base::files::{self, shown, with_path_context};

const LONGEST_WAIT: Duration = Duration::from_secs(10);
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(20);
const JOURNAL_LIMIT: u64 = 256 << 20;

#[derive(Debug)]
pub struct Lock {
    /// The locked folder, with every link resolved.
    folder: PathBuf,
    journal: File,
    /// A thread holds this while it writes a line, so that lines do not mix.
    writing: Mutex<()>,
    /// These folders were made to hold the lock, and are removed with it if they are then empty.
    new_folders: Vec<PathBuf>,
    next_number: AtomicUsize,
    /// The journal must stay for the next run while this count is above 0.
    open_transactions: AtomicUsize,
    /// The files that were kept under a new name while recovering from a killed run.
    pub(super) recovered: Vec<Kept>,
}

impl Lock {
    /// Locks `folder`, and creates it if needed. Waits up to `LONGEST_WAIT` if another rf-gen holds
    /// the lock, and then recovers from any killed run.
    pub fn take(folder: &Path) -> Result<Self> {
        let new_folders = files::missing_folders(folder)?;
        disk::make_folders(folder)?;
        let locked = Self::take_in_existing(folder, &new_folders);
        if locked.is_err() {
            disk::remove_if_empty(new_folders.iter().map(PathBuf::as_path));
        }
        locked
    }

    fn take_in_existing(folder: &Path, new_folders: &[PathBuf]) -> Result<Self> {
        let resolved_folder = files::resolved(folder)?;
        let path = folder.join(journal::FILE_NAME);
        let journal = acquire(&path)?;
        let mut lines = Vec::new();
        with_path_context("read", &path, || {
            (&journal).take(JOURNAL_LIMIT).read_to_end(&mut lines)
        })?;
        let recovered = recover_journal(&lines, &resolved_folder, &path).with_context(|| {
            format!("an earlier run in {} was cut short, and cannot be cleared up", shown(folder))
        })?;
        Ok(Self {
            folder: resolved_folder,
            journal,
            writing: Mutex::default(),
            new_folders: new_folders.to_owned(),
            next_number: AtomicUsize::default(),
            open_transactions: AtomicUsize::default(),
            recovered,
        })
    }

    /// Tells whether an rf-gen is at work in `folder`, or was killed there.
    pub fn is_present(folder: &Path) -> Result<bool> {
        files::entry_exists(&folder.join(journal::FILE_NAME))
    }

    /// Recovers from a killed run, and writes nothing if there was none. Returns the files that
    /// were kept under a new name.
    pub fn recover(folder: &Path) -> Result<Vec<Kept>> {
        if !Self::is_present(folder)? {
            return Ok(Vec::new());
        }
        let mut lock = Self::take(folder)?;
        Ok(std::mem::take(&mut lock.recovered))
    }

    /// Records a new transaction in the journal, and returns its number there.
    pub(super) fn begin(&self, work: &Work) -> Result<usize> {
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        self.append(number, Some(work))?;
        self.open_transactions.fetch_add(1, Ordering::Relaxed);
        Ok(number)
    }

    /// Records that `work` enters `phase`, and flushes the journal, so that the entry is on disk
    /// before any file changes in that phase.
    pub(super) fn mark(&self, number: usize, work: &Work, phase: Phase) -> Result<()> {
        self.append(number, Some(&Work { phase, ..work.clone() }))?;
        with_path_context("write in", &self.folder, || self.journal.sync_data())
    }

    /// Records that the transaction with this number has ended, and needs no recovery.
    pub(super) fn end(&self, number: usize) {
        // If this fails, the next run only rechecks a transaction that has already ended.
        self.append(number, None).ok();
        self.open_transactions.fetch_sub(1, Ordering::Relaxed);
    }

    fn append(&self, number: usize, work: Option<&Work>) -> Result<()> {
        let line = journal::line(number, &self.folder, work)?;
        let _only_writer = self.writing.lock();
        with_path_context("write in", &self.folder, || (&self.journal).write_all(line.as_bytes()))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if *self.open_transactions.get_mut() == 0 {
            disk::remove(&self.folder.join(journal::FILE_NAME)).ok();
            disk::remove_if_empty(self.new_folders.iter().map(PathBuf::as_path));
        }
    }
}

/// Recovers every unfinished transaction in a journal, and empties the journal. Returns the files
/// that were renamed.
fn recover_journal(lines: &[u8], folder: &Path, journal_path: &Path) -> Result<Vec<Kept>> {
    let mut kept = Vec::new();
    if lines.is_empty() {
        return Ok(kept);
    }
    for work in journal::open_work(lines, folder)? {
        kept.extend(work.recover()?);
    }
    disk::truncate(journal_path)?;
    Ok(kept)
}

/// Opens and locks the journal at `path`, and waits a while if another rf-gen has it.
fn acquire(path: &Path) -> Result<File> {
    let start = Instant::now();
    loop {
        // Anything but a regular file is refused, because opening it for writing would follow a
        // link, or block on a pipe.
        let is_plain = files::symlink_metadata(path)?.is_none_or(|found| found.is_file());
        if !is_plain {
            bail!(Failure::new(format!("{} is not a plain file", shown(path)), "remove it"));
        }
        let file = disk::open_journal(path)?;
        if with_path_context("lock", path, || try_lock(&file, path))? {
            return Ok(file);
        }
        if start.elapsed() >= LONGEST_WAIT {
            let message = format!("another rf-gen is at work in {}", shown(files::folder_of(path)));
            bail!(Failure::new(message, "wait for it, then try again"));
        }
        std::thread::sleep(PAUSE_BETWEEN_TRIES);
    }
}

/// Returns false if another rf-gen has the lock, or if `file` is no longer the one at `path`.
fn try_lock(file: &File, path: &Path) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Ok(false),
        // A drive that has no locks is used without one.
        Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
        Err(TryLockError::Error(error)) => return Err(error),
    }
    // The previous holder of the lock removes the file, perhaps after we opened it. A lock on a
    // removed file would exclude nobody.
    let Some(named) = files::none_if_absent(same_file::Handle::from_path(path))? else {
        return Ok(false);
    };
    let opened = same_file::Handle::from_file(file.try_clone()?)?;
    Ok(named == opened)
}
