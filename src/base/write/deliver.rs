//! Writes files to where the user said, and keeps whatever else was there.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::contents::{Contents, FILE_LIMIT_MB, Fingerprint};
use super::copies::{CopyName, Kept};
use super::lock::Lock;
use super::transaction::Transaction;
use crate::base::files::{self, shown};
use crate::base::seal::Seal;

pub struct NewFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub handling: Handling,
}

/// What is special about one kind of file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Handling {
    /// An old file on which this seal is intact is our own, and needs no copy.
    pub seal: Option<Seal>,
    pub copy_name: CopyName,
    /// Whether the file takes over the time of the one that it replaces.
    pub keeps_time: bool,
    /// Whether the file is only built again if a power cut spoils it.
    pub is_disposable: bool,
}

impl Handling {
    /// Returns `bytes` as they go in the place of `old`.
    pub fn contents(self, bytes: Vec<u8>, old: Option<&Contents>) -> Contents {
        let old_time = old.and_then(|old| old.modified);
        Contents {
            bytes,
            modified: old_time.filter(|_| self.keeps_time),
            skips_flush: self.is_disposable && old.is_none(),
        }
    }
}

impl NewFile {
    pub fn sealed(path: &Path, bytes: Vec<u8>, seal: Seal) -> Self {
        let handling = Handling { seal: Some(seal), ..Handling::default() };
        Self { path: path.to_owned(), bytes, handling }
    }

    fn may_drop(&self, old: &Contents) -> bool {
        old.bytes == self.bytes || self.handling.seal.is_some_and(|seal| seal.is_intact(&old.bytes))
    }
}

/// Writes all of `new_files`, which lie below `folder`, or none. Returns the copies that it made.
pub fn deliver(folder: &Path, new_files: impl IntoIterator<Item = NewFile>) -> Result<Vec<Kept>> {
    let mut lock = Lock::take(folder)?;
    let mut kept = std::mem::take(&mut lock.recovered);
    let mut transaction = Transaction::default();
    for file in new_files {
        kept.extend(add(file, &mut transaction)?);
    }
    transaction.run(&lock)?;
    Ok(kept)
}

fn add(file: NewFile, transaction: &mut Transaction) -> Result<Option<Kept>> {
    let path = &file.path;
    let old = match files::metadata(path)? {
        Some(found) => {
            ensure!(!found.is_dir(), "cannot write {}: it is a folder", shown(path));
            // A huge file is not ours, so it need not be read into memory.
            if found.len() > FILE_LIMIT_MB << 20 { None } else { Contents::of(path)? }
        }
        None => None,
    };
    let as_read = match &old {
        Some(old) => Some(old.fingerprint()),
        None => Fingerprint::of_file(path)?,
    };
    let may_drop = old.as_ref().is_some_and(|old| file.may_drop(old));

    let mut kept = None;
    if let Some(as_read) = as_read
        && !may_drop
    {
        let copy = transaction.name_for_copy(path, file.handling.copy_name)?;
        transaction.keep(path, as_read, copy.clone());
        kept = Some(Kept { original: path.clone(), copy });
    }
    let new = file.handling.contents(file.bytes, old.as_ref());
    transaction.set(file.path, as_read, Some(new));
    Ok(kept)
}
