//! Writes files to where the user said, and keeps whatever else was there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::contents::{Contents, FILE_LIMIT_MB, Fingerprint};
use super::lock::Lock;
use super::transaction::Transaction;
use crate::base::files::{self, shown};

#[derive(Debug)]
pub struct Kept {
    pub original: PathBuf,
    pub copy: PathBuf,
}

/// Each file is a path below `folder`, and its bytes. `is_ours` knows rf-gen's earlier output,
/// which needs no copy, by its path and bytes.
pub fn deliver(
    folder: &Path,
    new_files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>,
    is_ours: impl Fn(&Path, &[u8]) -> bool,
) -> Result<Vec<Kept>> {
    let lock = Lock::take(folder)?;
    let (mut transaction, mut kept) = (Transaction::default(), Vec::new());
    for (path, bytes) in new_files {
        let found = files::metadata(&path)?;
        ensure!(
            !found.as_ref().is_some_and(|it| it.is_dir()),
            "cannot write {}: it is a folder",
            shown(&path)
        );
        let is_huge = found.is_some_and(|it| it.len() > FILE_LIMIT_MB << 20);
        let old = if is_huge { None } else { Contents::of(&path)? };
        let as_read = if is_huge {
            Fingerprint::of_file(&path)?
        } else {
            old.as_ref().map(Contents::fingerprint)
        };
        let is_expendable =
            old.as_ref().is_some_and(|old| old.bytes == bytes || is_ours(&path, &old.bytes));
        if let Some(as_read) = as_read.filter(|_| !is_expendable) {
            let copy = name_for_copy(&path)?;
            transaction.keep(&path, as_read, copy.clone());
            kept.push(Kept { original: path.clone(), copy });
        }
        let new = Contents::over(old.as_ref(), &path, bytes);
        transaction.set(path, as_read, Some(new));
    }
    transaction.run(&lock).map(|()| kept)
}

/// A free name beside `path`. An INI becomes `NAME.edited-1.ini`, which `--config` reads. Anything
/// else gets `.kept-1` at its end, so that the game passes over it.
pub fn name_for_copy(path: &Path) -> Result<PathBuf> {
    let name = |number| match files::has_extension(path, "ini") {
        true => path.with_extension(format!("edited-{number}.ini")),
        false => path.with_added_extension(format!("kept-{number}")),
    };
    let free = |name: PathBuf| {
        files::is_taken(&name).map(|is_taken| (!is_taken).then_some(name)).transpose()
    };
    (1..10_000)
        .map(name)
        .find_map(free)
        .with_context(|| format!("{} has too many copies; remove some", shown(path)))?
}
