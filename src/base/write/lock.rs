//! The right to change the files of one folder. The locked file is also the journal, from which
//! the next run settles the work of one that was killed.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::copies::Kept;
use super::work::{Phase, Work};
use super::{disk, journal};
use crate::base::files::{self, shown, with_path_context};

const LONGEST_WAIT: Duration = Duration::from_secs(10);
const JOURNAL_LIMIT: u64 = 256 << 20;

#[derive(Debug)]
pub struct Lock {
    /// The folder, with every link resolved.
    home: PathBuf,
    journal: File,
    /// A thread holds this while it writes a line, so that lines do not mix.
    writing: Mutex<()>,
    new_folders: Vec<PathBuf>,
    next_number: AtomicUsize,
    open_transactions: AtomicUsize,
    /// The files that had to take another name when an earlier run's work was settled.
    pub(super) recovered: Vec<Kept>,
}

impl Lock {
    /// Makes the folder if need be, waits a while for another rf-gen, and settles a killed one's work.
    pub fn take(folder: &Path) -> Result<Self> {
        let new_folders = files::missing_folders(folder)?;
        disk::make_folders(folder)?;
        let locked = Self::in_folder(folder, &new_folders);
        if locked.is_err() {
            disk::remove_if_empty(new_folders.iter().map(PathBuf::as_path));
        }
        locked
    }

    fn in_folder(folder: &Path, new_folders: &[PathBuf]) -> Result<Self> {
        let home = files::resolved(folder)?;
        let path = folder.join(journal::FILE_NAME);
        let journal = acquire(&path)?;
        let mut lines = Vec::new();
        with_path_context("read", &path, || {
            (&journal).take(JOURNAL_LIMIT).read_to_end(&mut lines)
        })?;
        let recovered = settle(&lines, &home, &path).with_context(|| {
            format!("an earlier run in {} was cut short, and cannot be cleared up", shown(folder))
        })?;
        Ok(Self {
            home,
            journal,
            writing: Mutex::default(),
            new_folders: new_folders.to_owned(),
            next_number: AtomicUsize::default(),
            open_transactions: AtomicUsize::default(),
            recovered,
        })
    }

    /// Whether an rf-gen is at work in `folder`, or was killed there.
    pub fn is_present(folder: &Path) -> Result<bool> {
        files::entry_exists(&folder.join(journal::FILE_NAME))
    }

    /// Settles the work of a killed run, and writes nothing if there was none. Returns the files
    /// that had to take another name.
    pub fn recover(folder: &Path) -> Result<Vec<Kept>> {
        if !Self::is_present(folder)? {
            return Ok(Vec::new());
        }
        let mut lock = Self::take(folder)?;
        Ok(std::mem::take(&mut lock.recovered))
    }

    /// Enters new work in the journal, and returns its number there.
    pub(super) fn begin(&self, work: &Work) -> Result<usize> {
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        self.append(number, Some(work))?;
        self.open_transactions.fetch_add(1, Ordering::Relaxed);
        Ok(number)
    }

    /// Notes the phase that `work` enters. The note is on the disk before any file depends on it.
    pub(super) fn mark(&self, number: usize, work: &Work, phase: Phase) -> Result<()> {
        self.append(number, Some(&Work { phase, ..work.clone() }))?;
        with_path_context("write in", &self.home, || self.journal.sync_data())
    }

    pub(super) fn end(&self, number: usize) {
        // Without this line, the next run only looks again at work that is settled.
        self.append(number, None).ok();
        self.open_transactions.fetch_sub(1, Ordering::Relaxed);
    }

    fn append(&self, number: usize, work: Option<&Work>) -> Result<()> {
        let line = journal::line(number, &self.home, work)?;
        let _turn = self.writing.lock();
        with_path_context("write in", &self.home, || (&self.journal).write_all(line.as_bytes()))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if *self.open_transactions.get_mut() == 0 {
            disk::remove(&self.home.join(journal::FILE_NAME)).ok();
            disk::remove_if_empty(self.new_folders.iter().map(PathBuf::as_path));
        }
    }
}

fn settle(lines: &[u8], home: &Path, journal_path: &Path) -> Result<Vec<Kept>> {
    let mut kept = Vec::new();
    if lines.is_empty() {
        return Ok(kept);
    }
    for work in journal::open_work(lines, home)? {
        kept.extend(work.settle()?);
    }
    disk::empty(journal_path)?;
    Ok(kept)
}

fn acquire(path: &Path) -> Result<File> {
    let start = Instant::now();
    loop {
        // Opening for writing would follow a link, or wait on a pipe.
        let is_plain = files::own_metadata(path)?.is_none_or(|found| found.is_file());
        ensure!(is_plain, "{} is not a plain file; remove it", shown(path));
        let file = disk::open_journal(path)?;
        if with_path_context("lock", path, || try_lock(&file, path))? {
            return Ok(file);
        }
        ensure!(
            start.elapsed() < LONGEST_WAIT,
            "another rf-gen is at work in {}; wait for it, then try again",
            shown(files::folder_of(path))
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn try_lock(file: &File, path: &Path) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Ok(false),
        Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
        Err(TryLockError::Error(error)) => return Err(error),
    }
    // The last holder removes the file, perhaps after we opened it.
    match same_file::Handle::from_path(path) {
        Ok(named) => Ok(named == same_file::Handle::from_file(file.try_clone()?)?),
        Err(error) => files::if_absent(error, false),
    }
}
