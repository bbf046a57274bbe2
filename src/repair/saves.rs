//! Lists the saves in a folder, and tells which is the newest.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::signature::FileKind;

/// A save on disk. Saves compare by their time, and by their path if the times are equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SaveFile {
    pub modified: SystemTime,
    pub path: PathBuf,
}

impl SaveFile {
    pub(super) fn at(path: &Path) -> Result<Self> {
        Ok(Self { modified: files::modified(path)?, path: path.to_owned() })
    }
}

/// Returns the saves in `folder`, with the newest first. A folder that does not exist has none.
///
/// A link that leads nowhere is skipped. So are subfolders, where players keep their own copies and
/// other profiles.
pub fn list(folder: &Path) -> Result<Vec<SaveFile>> {
    let mut saves = Vec::new();
    for path in files::list_if_present(folder)? {
        if is_save(&path) && files::exists(&path)? {
            saves.push(SaveFile::at(&path)?);
        }
    }
    saves.sort();
    saves.reverse();
    Ok(saves)
}

/// Returns the newest save in `folder`, for a command that cannot go on without one.
pub fn newest(folder: &Path) -> Result<SaveFile> {
    match list(folder)?.into_iter().next() {
        Some(newest) => Ok(newest),
        None => Err(no_saves_error(folder, &files::list(folder)?)),
    }
}

/// Returns the paths of the saves in `folder`, in order of name, for a command that works on them
/// all. Unlike [`list`] it keeps a save whose metadata cannot be read, so that only that save fails
/// later.
pub fn by_name(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = files::list(folder)?;
    let saves: Vec<PathBuf> = entries.iter().filter(|path| is_save(path)).cloned().collect();
    if saves.is_empty() {
        return Err(no_saves_error(folder, &entries));
    }
    Ok(saves)
}

/// Tells whether `path` is named like a save and is not a folder. A file whose metadata cannot be
/// read counts as a save, so that the attempt to read it reports why.
pub(super) fn is_save(path: &Path) -> bool {
    files::has_extension(path, "ess") && !files::is_folder(path).unwrap_or(false)
}

/// Explains that `folder`, which holds `entries`, has no save of this game.
fn no_saves_error(folder: &Path, entries: &[PathBuf]) -> anyhow::Error {
    if let Some(other) = entries.iter().find(|path| files::has_extension(path, "sav")) {
        return FileKind::RemasteredSave.refusal(&format!("{} is named like", shown(other))).into();
    }
    let message = format!("{} holds no saves (.ess)", shown(folder));
    Failure::new(message, "name the folder that does").into()
}

#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "a test may write")]
mod tests {
    use std::fs::{self, File};
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_saves_are_listed_and_the_newest_comes_first() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for (name, hour) in [("a.ess", 2), ("b.ESS", 3), ("c.ess", 1), ("b.obse", 4)] {
            let time = SystemTime::UNIX_EPOCH + Duration::from_hours(400_000 + hour);
            File::create(path(name)).unwrap().set_modified(time).unwrap();
        }
        fs::create_dir(path("folder.ess")).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink("gone", path("dead link.ess")).unwrap();

        let saves = list(folder.path()).unwrap();
        let paths: Vec<PathBuf> = saves.into_iter().map(|save| save.path).collect();
        assert_eq!(paths, ["b.ESS", "a.ess", "c.ess"].map(path));
        assert_eq!(list(&path("absent")).unwrap(), []);
    }
}
