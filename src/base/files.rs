//! The one way to read. Only "not found" means absent, only plain files are opened, and each is
//! read within a limit.

#![expect(clippy::disallowed_methods, reason = "this is where files are read")]

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow, ensure};

use super::text::printable;

/// The most that a settings file, template or other text may hold.
pub const TEXT_LIMIT_MB: u64 = 1;
/// The same for the INI or list of another program. Mod Organizer 2 keeps its windows in its INI.
pub const LIST_LIMIT_MB: u64 = 4;

/// Does one operation. Its error names the file and, where one is known, the remedy.
pub fn with_path_context<T>(
    action: &str,
    path: &Path,
    operation: impl FnOnce() -> io::Result<T>,
) -> Result<T> {
    #[cfg(feature = "internals")]
    super::faults::interfere(path).map_err(|error| failure(action, path, &error))?;
    operation().map_err(|error| failure(action, path, &error))
}

fn failure(action: &str, path: &Path, error: &io::Error) -> anyhow::Error {
    // Windows reports a file that another program holds open as a sharing or lock violation.
    let locked = cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33));
    let remedy = match error.kind() {
        _ if locked => "; close the game and your mod manager, then try again",
        ErrorKind::NotFound => "; check the path",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "; close any program that uses it, and check that neither it nor its folder is \
             protected"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "; free some disk space, then try again"
        }
        _ => "",
    };
    anyhow!("cannot {action} {}: {error}{remedy}", shown(path))
}

/// A path as messages show it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A file's name as the game compares it.
pub fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `absent` if the error says that there is no such file, or that there can be none.
pub fn if_absent<T>(error: io::Error, absent: T) -> io::Result<T> {
    use ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) {
        Ok(absent)
    } else {
        Err(error)
    }
}

/// Of what is behind any link. Nothing if there is nothing.
pub fn metadata(path: &Path) -> Result<Option<Metadata>> {
    with_path_context("read", path, || {
        fs::metadata(path).map(Some).or_else(|it| if_absent(it, None))
    })
}

/// Of a link itself.
pub fn own_metadata(path: &Path) -> Result<Option<Metadata>> {
    with_path_context("read", path, || {
        fs::symlink_metadata(path).map(Some).or_else(|it| if_absent(it, None))
    })
}

pub fn exists(path: &Path) -> Result<bool> {
    Ok(metadata(path)?.is_some())
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn entry_exists(path: &Path) -> Result<bool> {
    Ok(own_metadata(path)?.is_some())
}

pub fn is_folder(path: &Path) -> Result<bool> {
    Ok(metadata(path)?.is_some_and(|it| it.is_dir()))
}

pub fn is_link(path: &Path) -> Result<bool> {
    Ok(own_metadata(path)?.is_some_and(|it| it.is_symlink()))
}

pub fn modified(path: &Path) -> Result<SystemTime> {
    with_path_context("read", path, || fs::metadata(path)?.modified())
}

/// The whole path, with every link resolved.
pub fn resolved(path: &Path) -> Result<PathBuf> {
    with_path_context("follow", path, || match fs::canonicalize(path) {
        // Windows cannot resolve a path on some drives, nor Wine a long one, though both can use it.
        #[cfg(windows)]
        Err(_) if fs::metadata(path).is_ok() => long_form(path),
        result => result,
    })
}

/// Returns the whole path in the one form in which Windows takes over 260 characters.
#[cfg(windows)]
pub fn long_form(path: &Path) -> io::Result<PathBuf> {
    use std::ffi::OsString;
    use std::path::{Component, Prefix};

    let whole = std::path::absolute(path)?;
    let mut parts = whole.components();
    let Some(Component::Prefix(drive)) = parts.next() else { return Ok(whole) };
    let mut long = OsString::from(r"\\?\");
    match drive.kind() {
        Prefix::Disk(_) => long.push(drive.as_os_str()),
        Prefix::UNC(server, share) => long.extend([r"UNC\".as_ref(), server, r"\".as_ref(), share]),
        _ => return Ok(whole),
    }
    long.push(parts.as_path());
    Ok(long.into())
}

/// Returns a path that is equal for two names of one file, as far as they can be followed.
pub fn identity(path: &Path) -> PathBuf {
    resolved(path).unwrap_or_else(|_| path.to_owned())
}

/// Returns the whole path, with the links in its folders resolved. Its end need not exist.
pub fn with_folder_resolved(path: &Path) -> Result<PathBuf> {
    let whole = with_path_context("follow", path, || std::path::absolute(path))?;
    for folder in whole.ancestors().skip(1) {
        if exists(folder)? {
            return Ok(resolved(folder)?.join(whole.strip_prefix(folder)?));
        }
    }
    Ok(whole)
}

/// Returns `folder` and those above it, as far as they do not exist.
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

/// The file that `path` stands for.
pub fn behind_link(path: &Path) -> Result<PathBuf> {
    if is_link(path)? { resolved(path) } else { Ok(path.to_owned()) }
}

pub fn open(path: &Path) -> Result<File> {
    let found = with_path_context("read", path, || fs::metadata(path))?;
    ensure!(!found.is_dir(), "{} is a folder; name a file in it", shown(path));
    // Opening a named pipe would wait for ever. One that the caller hands over is already open.
    let is_handed_over =
        path == "/dev/stdin" || path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd");
    ensure!(
        found.is_file() || is_handed_over,
        "{} is a pipe or a device, and was left alone; name a plain file",
        shown(path)
    );
    with_path_context("read", path, || File::open(path))
}

pub fn open_if_present(path: &Path) -> Result<Option<File>> {
    exists(path)?.then(|| open(path)).transpose()
}

pub fn read(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_into(&mut bytes, path, limit_mb)?;
    Ok(bytes)
}

pub fn read_if_present(path: &Path, limit_mb: u64) -> Result<Option<Vec<u8>>> {
    exists(path)?.then(|| read(path, limit_mb)).transpose()
}

/// Reads a whole file into `bytes`, and returns its metadata from just before.
pub fn read_into(bytes: &mut Vec<u8>, path: &Path, limit_mb: u64) -> Result<Metadata> {
    let limit = limit_mb << 20;
    let remedy = "check that it is the right file";
    let too_large = || format!("{} is over the limit of {limit_mb} MB; {remedy}", shown(path));
    let file = open(path)?;
    let metadata = with_path_context("read", path, || file.metadata())?;
    ensure!(metadata.len() <= limit, too_large());
    bytes.clear();
    bytes.reserve_exact(usize::try_from(metadata.len())? + 1);
    // A file can grow meanwhile, so the limit is checked again.
    with_path_context("read", path, || file.take(limit + 1).read_to_end(bytes))?;
    ensure!(u64::try_from(bytes.len())? <= limit, too_large());
    Ok(metadata)
}

/// The first few pages, as of a log.
pub fn read_start(path: &Path) -> Result<Vec<u8>> {
    let (file, mut bytes) = (open(path)?, Vec::new());
    with_path_context("read", path, || file.take(1 << 14).read_to_end(&mut bytes))?;
    Ok(bytes)
}

/// The entries of a folder, sorted.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let mut paths: Vec<PathBuf> = with_path_context("list", folder, entries)?;
    paths.sort();
    Ok(paths)
}

/// None if there is no such folder.
pub fn list_if_present(folder: &Path) -> Result<Vec<PathBuf>> {
    if is_folder(folder)? { list(folder) } else { Ok(Vec::new()) }
}

/// `relative` below `root`, spelled as it is on disk. The game ignores case, and Linux does not.
pub fn join_ignoring_case(root: &Path, relative: &str) -> Result<PathBuf> {
    let (mut path, mut parts) =
        (root.to_owned(), relative.split(['/', '\\']).filter(|it| !it.is_empty()));
    for part in parts.by_ref() {
        let exact = path.join(part);
        if cfg!(windows) || entry_exists(&exact)? {
            path = exact;
            continue;
        }
        let name = part.to_lowercase();
        let Some(other) =
            list_if_present(&path)?.into_iter().find(|it| lower_case_name(it) == name)
        else {
            path = exact;
            break;
        };
        path = other;
    }
    // Below what is missing there is nothing to look for.
    path.extend(parts);
    Ok(path)
}

/// With its name in the letter case that it has on disk. On Windows any case finds the file, but one
/// that replaced it would keep the case that we gave.
pub fn as_spelled(path: &Path) -> PathBuf {
    let beside = if cfg!(windows) { list(folder_of(path)).unwrap_or_default() } else { Vec::new() };
    let name = lower_case_name(path);
    beside.into_iter().find(|it| lower_case_name(it) == name).unwrap_or_else(|| path.to_owned())
}

/// As `find`, if it is there.
pub fn find_existing(root: &Path, relative: &str) -> Result<Option<PathBuf>> {
    let path = join_ignoring_case(root, relative)?;
    Ok(exists(&path)?.then_some(path))
}

pub fn contains(root: &Path, relative: &str) -> Result<bool> {
    Ok(find_existing(root, relative)?.is_some())
}

/// Folders that are seen as one, as a mod manager lays mods over `Data`. The first wins.
#[derive(Clone, Debug)]
pub struct Layers(pub Vec<PathBuf>);

impl Layers {
    pub fn find_existing(&self, relative: &str) -> Result<Option<PathBuf>> {
        self.0.iter().find_map(|folder| find_existing(folder, relative).transpose()).transpose()
    }

    pub fn contains(&self, relative: &str) -> Result<bool> {
        Ok(self.find_existing(relative)?.is_some())
    }

    pub fn below(&self, relative: &str) -> Result<Self> {
        let folders =
            self.0.iter().filter_map(|folder| find_existing(folder, relative).transpose());
        folders.collect::<Result<_>>().map(Self)
    }

    /// The entries, by their names in lower case.
    pub fn by_name(&self) -> Result<BTreeMap<String, PathBuf>> {
        let mut entries = BTreeMap::new();
        for folder in self.0.iter().rev() {
            entries
                .extend(list_if_present(folder)?.into_iter().map(|it| (lower_case_name(&it), it)));
        }
        Ok(entries)
    }
}
