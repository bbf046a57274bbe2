//! Every operation that changes the disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use tempfile::TempPath;

use crate::base::files::{self, attempt};

/// `target` is the file that this one is meant for, which errors name.
pub fn create(
    path: &Path,
    target: &Path,
    bytes: &[u8],
    modified: Option<SystemTime>,
    permissions: Option<fs::Permissions>,
    must_sync: bool,
) -> Result<()> {
    let mut file = attempt("write", target, || File::create_new(path))?;
    attempt("write", target, || {
        file.write_all(bytes)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        modified.map_or(Ok(()), |time| file.set_modified(time))?;
        if must_sync { file.sync_all() } else { Ok(()) }
    })
}

pub fn open_journal(path: &Path) -> Result<File> {
    let open = || File::options().read(true).append(true).create(true).open(path);
    attempt("write in", files::folder_of(path), open)
}

pub fn empty(path: &Path) -> Result<()> {
    attempt("write", path, || File::options().write(true).open(path)?.set_len(0))
}

pub fn link(original: &Path, path: &Path) -> Result<()> {
    attempt("write", path, || fs::hard_link(original, path))
}

pub fn make_folders(folder: &Path) -> Result<()> {
    attempt("make the folder", folder, || fs::create_dir_all(folder))
}

pub fn remove(path: &Path) -> Result<()> {
    attempt("remove", path, || fs::remove_file(path).or_else(|it| files::if_absent(it, ())))
}

/// A folder that holds anything refuses, as it should.
pub fn remove_if_empty<'a>(folders: impl IntoIterator<Item = &'a Path>) {
    let mut deepest_first: Vec<&Path> = folders.into_iter().collect();
    deepest_first.sort_by(|a, b| b.cmp(a));
    deepest_first.dedup();
    for folder in deepest_first {
        attempt("remove", folder, || fs::remove_dir(folder)).ok();
    }
}

/// Never over another file. `target` is the one of the two that errors name.
pub fn rename(from: &Path, to: &Path, target: &Path) -> Result<()> {
    attempt("replace", target, || {
        let mut source = TempPath::try_from_path(from)?;
        source.disable_cleanup(true);
        source.persist_noclobber(to).or_else(|failed| match fs::symlink_metadata(to) {
            // Some network and FUSE drives have neither of the calls that refuse a taken name.
            Err(free) if cfg!(unix) && free.kind() == ErrorKind::NotFound => fs::rename(from, to),
            _ => Err(failed.error),
        })
    })
}

/// Two files trade places in one step. False where the system or the drive cannot do that.
pub fn exchange(target: &Path, other: &Path) -> Result<bool> {
    #[cfg(feature = "internals")]
    if !crate::base::faults::CAN_EXCHANGE.get() {
        return Ok(false);
    }
    attempt("replace", target, || exchange_atomically(target, other))
}

#[cfg(target_os = "linux")]
fn exchange_atomically(target: &Path, other: &Path) -> io::Result<bool> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    match renameat_with(CWD, target, CWD, other, RenameFlags::EXCHANGE).map_err(io::Error::from) {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(false)
        }
        result => result.map(|()| true),
    }
}

#[cfg(not(target_os = "linux"))]
fn exchange_atomically(_: &Path, _: &Path) -> io::Result<bool> {
    Ok(false)
}
