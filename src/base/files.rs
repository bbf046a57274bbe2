//! Reads files and folders. All of rf-gen reads through these functions, and clippy refuses others.
//!
//! A file counts as absent only if the system says so: any other error is reported. Only plain
//! files are opened, and each is read within a limit on its size.

#![expect(clippy::disallowed_methods, reason = "this is where files are read")]

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};

use super::failure::{Failure, Remedy};
use super::protection;
use super::text::printable;

/// The most that a settings file, template or other text may hold.
pub const TEXT_LIMIT_MB: u64 = 1;
/// The most that another program's INI or list may hold. It is higher, because Mod Organizer 2
/// stores the layout of its windows in its INI.
pub const LIST_LIMIT_MB: u64 = 4;
/// How much of a file [`read_start`] reads.
const START_BYTES: u64 = 16 << 10;

/// Runs one operation on a file. Its error reads "cannot `action` `path`", with a remedy if one is
/// known.
pub fn with_path_context<T>(
    action: &str,
    path: &Path,
    operation: impl FnOnce() -> io::Result<T>,
) -> Result<T> {
    #[cfg(feature = "internals")]
    super::faults::interfere(path).map_err(|error| failure(action, path, &error))?;
    operation().map_err(|error| failure(action, path, &error))
}

/// Does as [`with_path_context`], for an operation that makes a new entry in `folder`.
pub fn with_context_of_making<T>(
    action: &str,
    path: &Path,
    folder: &Path,
    operation: impl FnOnce() -> io::Result<T>,
) -> Result<T> {
    let mut is_not_found = false;
    let result = with_path_context(action, path, || {
        operation().inspect_err(|error| is_not_found = error.kind() == ErrorKind::NotFound)
    });
    if is_not_found && is_folder(folder)? {
        let message = format!("cannot {action} {}: no new file is allowed there", shown(path));
        bail!(Failure::new(message, protection::ALLOW_THE_PROGRAM));
    }
    result
}

fn failure(action: &str, path: &Path, error: &io::Error) -> anyhow::Error {
    let message = format!("cannot {action} {}: {error}", shown(path));
    Failure { message, remedy: protection::advice_for(error, path).map(Remedy::from) }.into()
}

/// Returns a path as messages show it, with any control characters escaped.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Tells whether a path ends as the name of a plugin does.
pub fn has_plugin_extension(path: &Path) -> bool {
    has_extension(path, "esp") || has_extension(path, "esm")
}

/// Returns the last part of a path.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns a file's name in lower case, which is how the game compares names.
pub fn lower_case_name(path: &Path) -> String {
    name_of(path).to_lowercase()
}

/// Returns the folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

/// Returns `path`, or its folder if it is a file. Players often give a program for its folder.
pub fn folder_for(path: &Path) -> Result<&Path> {
    let is_file = metadata(path)?.is_some_and(|found| found.is_file());
    Ok(if is_file { folder_of(path) } else { path })
}

/// Turns an error into `None` if it means that the file does not exist, or that the path cannot be
/// a file's.
pub(super) fn none_if_absent<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    use ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// Returns the metadata of the file or folder that `path` leads to, or `None` if there is none.
pub fn metadata(path: &Path) -> Result<Option<Metadata>> {
    with_path_context("read", path, || none_if_absent(fs::metadata(path)))
}

/// Works like [`metadata`], but describes a link itself and does not follow it.
pub fn symlink_metadata(path: &Path) -> Result<Option<Metadata>> {
    with_path_context("read", path, || none_if_absent(fs::symlink_metadata(path)))
}

pub fn exists(path: &Path) -> Result<bool> {
    Ok(metadata(path)?.is_some())
}

/// Tells whether anything has this name, even a link that leads nowhere.
pub fn entry_exists(path: &Path) -> Result<bool> {
    Ok(symlink_metadata(path)?.is_some())
}

pub fn is_folder(path: &Path) -> Result<bool> {
    Ok(metadata(path)?.is_some_and(|found| found.is_dir()))
}

pub fn is_link(path: &Path) -> Result<bool> {
    Ok(symlink_metadata(path)?.is_some_and(|found| found.is_symlink()))
}

pub fn modified(path: &Path) -> Result<SystemTime> {
    with_path_context("read", path, || fs::metadata(path)?.modified())
}

/// Returns the absolute path, with every link resolved.
pub fn resolved(path: &Path) -> Result<PathBuf> {
    with_path_context("follow", path, || match fs::canonicalize(path) {
        // Windows cannot resolve paths on some drives, and Wine cannot resolve long ones.
        #[cfg(windows)]
        Err(_) if fs::metadata(path).is_ok() => long_form(path),
        result => result,
    })
}

/// Returns the absolute path with the prefix `\\?\`, which Windows needs for paths of over 260
/// characters.
#[cfg(windows)]
pub fn long_form(path: &Path) -> io::Result<PathBuf> {
    use std::ffi::OsString;
    use std::path::{Component, Prefix};

    let absolute = std::path::absolute(path)?;
    let mut parts = absolute.components();
    let Some(Component::Prefix(drive)) = parts.next() else { return Ok(absolute) };
    let mut long = OsString::from(r"\\?\");
    match drive.kind() {
        Prefix::Disk(_) => long.push(drive.as_os_str()),
        Prefix::UNC(server, share) => long.extend([r"UNC\".as_ref(), server, r"\".as_ref(), share]),
        _ => return Ok(absolute),
    }
    long.push(parts.as_path());
    Ok(long.into())
}

/// Returns a path by which two names of one file compare as equal. A path that cannot be resolved
/// is returned as it is.
pub fn identity(path: &Path) -> PathBuf {
    resolved(path).unwrap_or_else(|_| path.to_owned())
}

/// Returns the absolute path, with the links in its folders resolved. The last parts of the path
/// need not exist.
pub fn with_folder_resolved(path: &Path) -> Result<PathBuf> {
    let absolute = with_path_context("follow", path, || std::path::absolute(path))?;
    for folder in absolute.ancestors().skip(1) {
        if exists(folder)? {
            return Ok(resolved(folder)?.join(absolute.strip_prefix(folder)?));
        }
    }
    Ok(absolute)
}

/// Returns the folders that must be made for `folder` to exist, the deepest first.
pub fn missing_folders(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut missing = Vec::new();
    for above in folder.ancestors() {
        if above.as_os_str().is_empty() || entry_exists(above)? {
            break;
        }
        missing.push(above.to_owned());
    }
    Ok(missing)
}

/// Returns the file that `path` leads to if it is a link, and otherwise `path` itself.
pub fn behind_link(path: &Path) -> Result<PathBuf> {
    if is_link(path)? { resolved(path) } else { Ok(path.to_owned()) }
}

/// Opens a plain file for reading, or a pipe that the shell has handed to rf-gen.
pub fn open(path: &Path) -> Result<File> {
    let found = with_path_context("read", path, || fs::metadata(path))?;
    if found.is_dir() {
        bail!(Failure::new(format!("{} is a folder", shown(path)), "name a file in it"));
    }
    // Opening a named pipe would wait for ever. One that the shell hands over is already open.
    let is_handed_over =
        path == "/dev/stdin" || path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd");
    if !found.is_file() && !is_handed_over {
        let message = format!("{} is a pipe or a device, and was left alone", shown(path));
        bail!(Failure::new(message, "name a plain file"));
    }
    with_path_context("read", path, || File::open(path))
}

pub fn open_if_present(path: &Path) -> Result<Option<File>> {
    if exists(path)? { Ok(Some(open(path)?)) } else { Ok(None) }
}

pub fn read(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_into(&mut bytes, path, limit_mb)?;
    Ok(bytes)
}

pub fn read_if_present(path: &Path, limit_mb: u64) -> Result<Option<Vec<u8>>> {
    if exists(path)? { Ok(Some(read(path, limit_mb)?)) } else { Ok(None) }
}

/// Replaces `bytes` with a whole file, and returns the file's metadata from just before the reading.
pub fn read_into(bytes: &mut Vec<u8>, path: &Path, limit_mb: u64) -> Result<Metadata> {
    let file = open(path)?;
    bytes.clear();
    read_rest(bytes, &file, path, limit_mb)
}

/// Appends the rest of `file` to `bytes`, which hold all that was read from it so far. Returns the
/// file's metadata from just before the reading.
pub fn read_rest(bytes: &mut Vec<u8>, file: &File, path: &Path, limit_mb: u64) -> Result<Metadata> {
    let limit = limit_mb << 20;
    let too_large = || {
        let message = format!("{} is over the limit of {limit_mb} MB", shown(path));
        Failure::new(message, "check that it is the right file")
    };
    let metadata = with_path_context("read", path, || file.metadata())?;
    if metadata.len() > limit {
        bail!(too_large());
    }
    // The spare byte lets the read find the end of the file without growing the buffer.
    bytes.reserve_exact(usize::try_from(metadata.len())? + 1);
    with_path_context("read", path, || file.take(limit + 1).read_to_end(bytes))?;
    // A file can grow meanwhile, and a pipe states no size.
    if u64::try_from(bytes.len())? > limit {
        bail!(too_large());
    }
    Ok(metadata)
}

/// Reads only the start of a file that may be very long, such as a log.
pub fn read_start(path: &Path) -> Result<Vec<u8>> {
    read_start_of(&open(path)?, path)
}

/// Works like [`read_start`] with a file that is already open. [`read_rest`] can go on from there.
pub fn read_start_of(file: &File, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    with_path_context("read", path, || file.take(START_BYTES).read_to_end(&mut bytes))?;
    Ok(bytes)
}

/// Returns the entries of a folder, sorted by name.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    with_path_context("list", folder, || {
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder)? {
            paths.push(entry?.path());
        }
        paths.sort();
        Ok(paths)
    })
}

/// Works like [`list`], but a folder that does not exist has no entries.
pub fn list_if_present(folder: &Path) -> Result<Vec<PathBuf>> {
    if is_folder(folder)? { list(folder) } else { Ok(Vec::new()) }
}

/// Joins `relative` to `root`, with each name that exists spelled as it is on disk. The game
/// ignores letter case, and Linux does not.
pub fn join_ignoring_case(root: &Path, relative: &str) -> Result<PathBuf> {
    let mut path = root.to_owned();
    // Windows ignores case by itself. Below a name that is missing there is nothing to look for.
    let mut must_search = !cfg!(windows);
    for name in relative.split(['/', '\\']).filter(|name| !name.is_empty()) {
        if must_search && let Some(entry) = entry_ignoring_case(&path, name)? {
            path = entry;
        } else {
            path.push(name);
            must_search = false;
        }
    }
    Ok(path)
}

/// Finds the entry of `folder` that has `name`. One in the very same letter case is preferred.
fn entry_ignoring_case(folder: &Path, name: &str) -> Result<Option<PathBuf>> {
    let exact = folder.join(name);
    if entry_exists(&exact)? {
        return Ok(Some(exact));
    }
    let name = name.to_lowercase();
    let entries = list_if_present(folder)?;
    Ok(entries.into_iter().find(|entry| lower_case_name(entry) == name))
}

/// Returns `path` with its file name in the letter case that it has on disk.
///
/// Windows finds a file under any case, but a file that replaces it gets the case that we give.
pub fn as_spelled(path: &Path) -> PathBuf {
    if cfg!(windows) {
        let name = lower_case_name(path);
        for entry in list(folder_of(path)).unwrap_or_default() {
            if lower_case_name(&entry) == name {
                return entry;
            }
        }
    }
    path.to_owned()
}

/// Works like [`join_ignoring_case`], but returns `None` if there is no such file or folder.
pub fn find_existing(root: &Path, relative: &str) -> Result<Option<PathBuf>> {
    let path = join_ignoring_case(root, relative)?;
    if exists(&path)? { Ok(Some(path)) } else { Ok(None) }
}

/// Tells whether `relative` exists below `root`, in any letter case.
pub fn contains(root: &Path, relative: &str) -> Result<bool> {
    Ok(find_existing(root, relative)?.is_some())
}

/// Several folders that the game sees as one, as when a mod manager lays mods over `Data`. Where
/// two have a file of the same name, the earlier folder wins.
#[derive(Clone, Debug)]
pub struct Layers(pub Vec<PathBuf>);

impl Layers {
    pub fn find_existing(&self, relative: &str) -> Result<Option<PathBuf>> {
        for folder in &self.0 {
            if let Some(path) = find_existing(folder, relative)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    pub fn contains(&self, relative: &str) -> Result<bool> {
        Ok(self.find_existing(relative)?.is_some())
    }

    /// Returns the layers of the subfolder `relative`.
    pub fn below(&self, relative: &str) -> Result<Self> {
        let mut subfolders = Vec::new();
        for folder in &self.0 {
            if let Some(subfolder) = find_existing(folder, relative)? {
                subfolders.push(subfolder);
            }
        }
        Ok(Self(subfolders))
    }

    /// Returns the entries that the game sees, by their names in lower case.
    pub fn by_name(&self) -> Result<BTreeMap<String, PathBuf>> {
        let mut entries = BTreeMap::new();
        // The first layer is inserted last, so that its entries replace the others.
        for folder in self.0.iter().rev() {
            for entry in list_if_present(folder)? {
                entries.insert(lower_case_name(&entry), entry);
            }
        }
        Ok(entries)
    }
}
