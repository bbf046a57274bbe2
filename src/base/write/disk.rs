//! The single operations that change the disk, from which a transaction is made.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use super::contents::Contents;
use crate::base::files::{self, with_context_of_making, with_path_context};

/// Writes a new file. `target` is the path that the file will finally have, and is shown in errors.
pub fn create(
    path: &Path,
    target: &Path,
    contents: &Contents,
    permissions: Option<fs::Permissions>,
) -> Result<()> {
    let folder = files::folder_of(path);
    let mut file = with_context_of_making("write", target, folder, || File::create_new(path))?;
    with_path_context("write", target, || {
        file.write_all(&contents.bytes)?;
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        if let Some(time) = contents.modified {
            file.set_modified(time)?;
        }
        if contents.skips_flush { Ok(()) } else { file.sync_all() }
    })
}

pub fn open_journal(path: &Path) -> Result<File> {
    let open = || File::options().read(true).append(true).create(true).open(path);
    let folder = files::folder_of(path);
    with_context_of_making("write in", folder, folder, open)
}

pub fn truncate(path: &Path) -> Result<()> {
    with_path_context("write", path, || File::options().write(true).open(path)?.set_len(0))
}

pub fn hard_link(original: &Path, path: &Path) -> Result<()> {
    with_path_context("write", path, || fs::hard_link(original, path))
}

pub fn make_folders(folder: &Path) -> Result<()> {
    with_context_of_making("make the folder", folder, files::folder_of(folder), || {
        fs::create_dir_all(folder)
    })
}

/// Removes a file. It is not an error if the file is already gone.
pub fn remove(path: &Path) -> Result<()> {
    with_path_context("remove", path, || files::none_if_absent(fs::remove_file(path)))?;
    Ok(())
}

/// Removes the empty folders, deepest first, and ignores errors.
pub fn remove_if_empty<'a>(folders: impl IntoIterator<Item = &'a Path>) {
    let mut deepest_first: Vec<&Path> = folders.into_iter().collect();
    // A folder sorts before all that is inside it.
    deepest_first.sort();
    deepest_first.reverse();
    deepest_first.dedup();
    for folder in deepest_first {
        with_path_context("remove", folder, || fs::remove_dir(folder)).ok();
    }
}

/// Renames a file, and fails if the new name is in use. `target` is the path shown in errors.
pub fn rename(from: &Path, to: &Path, target: &Path) -> Result<()> {
    with_path_context("replace", target, || rename_to_free_name(from, to))
}

#[cfg(windows)]
fn rename_to_free_name(from: &Path, to: &Path) -> io::Result<()> {
    atomicwrites::move_atomic(&files::long_form(from)?, &files::long_form(to)?)
}

#[cfg(not(windows))]
fn rename_to_free_name(from: &Path, to: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if rename_with(from, to, rustix::fs::RenameFlags::NOREPLACE)? {
        return Ok(());
    }
    // Some network and FUSE drives cannot refuse a name that is in use, so we look first.
    match fs::symlink_metadata(to) {
        Ok(_) => Err(io::ErrorKind::AlreadyExists.into()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => fs::rename(from, to),
        Err(error) => Err(error),
    }
}

/// Swaps two files atomically. Returns false, and does nothing, if the system or the drive cannot
/// do that.
pub fn exchange(target: &Path, other: &Path) -> Result<bool> {
    #[cfg(feature = "internals")]
    if !crate::base::faults::CAN_EXCHANGE.get() {
        return Ok(false);
    }
    with_path_context("replace", target, || exchange_atomically(target, other))
}

#[cfg(target_os = "linux")]
fn exchange_atomically(target: &Path, other: &Path) -> io::Result<bool> {
    rename_with(target, other, rustix::fs::RenameFlags::EXCHANGE)
}

#[cfg(not(target_os = "linux"))]
fn exchange_atomically(_: &Path, _: &Path) -> io::Result<bool> {
    Ok(false)
}

/// Returns false, and does nothing, if the drive does not support `flags`.
#[cfg(target_os = "linux")]
fn rename_with(from: &Path, to: &Path, flags: rustix::fs::RenameFlags) -> io::Result<bool> {
    use rustix::fs::{CWD, renameat_with};
    use rustix::io::Errno;
    match renameat_with(CWD, from, CWD, to, flags) {
        Ok(()) => Ok(true),
        Err(Errno::INVAL | Errno::NOSYS | Errno::OPNOTSUPP) => Ok(false),
        Err(error) => Err(error.into()),
    }
}
