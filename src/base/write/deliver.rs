//! Writes the output of a command. A file that is in the way is kept as a copy, unless it is
//! rf-gen's own earlier output, unchanged.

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

/// How one kind of file is written, and what becomes of the file that it replaces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Handling {
    /// The format of the checksum that rf-gen embeds in this kind of file. An old file whose
    /// checksum is still valid is our own unedited output, and needs no copy.
    pub seal: Option<Seal>,
    pub copy_name: CopyName,
    /// Whether the file keeps the modification time of the one that it replaces.
    pub keeps_time: bool,
    /// Whether the file can simply be built again if a power cut corrupts it. If so, it is not
    /// flushed to disk, unless it replaces another file.
    pub is_disposable: bool,
}

impl Handling {
    /// Returns `bytes` with the modification time and flush policy for writing them over `old`.
    pub fn contents(self, bytes: Vec<u8>, old: Option<&Contents>) -> Contents {
        let mut contents = Contents::new(bytes);
        match old {
            Some(old) if self.keeps_time => contents.modified = old.modified,
            Some(_) => {}
            None => contents.skips_flush = self.is_disposable,
        }
        contents
    }
}

impl NewFile {
    pub fn sealed(path: &Path, bytes: Vec<u8>, seal: Seal) -> Self {
        let handling = Handling { seal: Some(seal), ..Handling::default() };
        Self { path: path.to_owned(), bytes, handling }
    }

    /// Tells whether `old` can be replaced without a copy.
    fn needs_no_copy(&self, old: &Contents) -> bool {
        old.bytes == self.bytes || self.handling.seal.is_some_and(|seal| seal.is_intact(&old.bytes))
    }
}

/// Writes either all of `new_files` or none of them. They must be inside `folder`. Returns the
/// copies that it made.
pub fn write_keeping_others(
    folder: &Path,
    new_files: impl IntoIterator<Item = NewFile>,
) -> Result<Vec<Kept>> {
    let mut lock = Lock::take(folder)?;
    let mut kept = std::mem::take(&mut lock.recovered);
    let mut transaction = Transaction::default();
    for file in new_files {
        if let Some(copy) = add_to_transaction(file, &mut transaction)? {
            kept.push(copy);
        }
    }
    transaction.run(&lock)?;
    Ok(kept)
}

/// Returns the copy that the transaction will make of the old file, if it needs one.
fn add_to_transaction(file: NewFile, transaction: &mut Transaction) -> Result<Option<Kept>> {
    let path = &file.path;
    let old = read_unless_huge(path)?;
    let as_read = match &old {
        Some(old) => Some(old.fingerprint()),
        None => Fingerprint::of_file(path)?,
    };
    let needs_no_copy = old.as_ref().is_some_and(|old| file.needs_no_copy(old));

    let mut kept = None;
    if let Some(as_read) = as_read
        && !needs_no_copy
    {
        let copy = transaction.name_for_copy(path, file.handling.copy_name)?;
        transaction.keep(path, as_read, copy.clone());
        kept = Some(Kept { original: path.clone(), copy });
    }
    let new = file.handling.contents(file.bytes, old.as_ref());
    transaction.set(file.path, as_read, Some(new));
    Ok(kept)
}

/// Returns `None` if there is no file, or if it is so large that it cannot be ours.
fn read_unless_huge(path: &Path) -> Result<Option<Contents>> {
    let Some(found) = files::metadata(path)? else { return Ok(None) };
    ensure!(!found.is_dir(), "cannot write {}: it is a folder", shown(path));
    if found.len() > FILE_LIMIT_MB << 20 { Ok(None) } else { Contents::of(path) }
}
