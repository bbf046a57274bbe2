//! Names and finds the backups of saves: `Save.ess.1.rfbak`, `Save.ess.2.rfbak` and so on.
//!
//! Each is an exact copy from before a repair. The game lists `*.ess` and writes `*.bak` itself, so
//! our backups have another extension.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, bail};

use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::write::Lock;

pub const EXTENSION: &str = "rfbak";

/// The folders of saves that one run works in. Each is listed once and locked once, when that is
/// first needed, however many saves it holds.
#[derive(Default)]
pub struct Folders {
    backups: PerFolder<NewestBackups>,
    locks: PerFolder<Lock>,
}

/// The newest backup of each save in a folder, by the save's file name in lower case.
type NewestBackups = HashMap<String, Backup>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Backup {
    number: u64,
    path: PathBuf,
}

impl Folders {
    /// Locks the folder of `save`, unless this run has already done so.
    pub fn lock_for(&self, save: &Path) -> Result<Arc<Lock>> {
        self.locks.get_or_make(files::folder_of(save), Lock::take)
    }

    pub fn newest_backup(&self, save: &Path) -> Result<Option<PathBuf>> {
        let Some(backup) = self.newest(save)? else { return Ok(None) };
        // The folder may have been listed through another path, such as a link, so only the file
        // name is used.
        let name = backup.path.file_name().unwrap_or_default();
        Ok(Some(save.with_file_name(name)))
    }

    /// Returns the path for a new backup, whose number is above that of every earlier one.
    pub fn next_backup(&self, save: &Path) -> Result<PathBuf> {
        let highest = match self.newest(save)? {
            Some(backup) => backup.number,
            None => 0,
        };
        let Some(number) = highest.checked_add(1) else {
            let message = format!("a backup of {} has the highest number there is", shown(save));
            bail!(Failure::new(message, "rename it"));
        };
        Ok(save.with_added_extension(format!("{number}.{EXTENSION}")))
    }

    fn newest(&self, save: &Path) -> Result<Option<Backup>> {
        let backups = self.backups.get_or_make(files::folder_of(save), list_newest)?;
        Ok(backups.get(&files::lower_case_name(save)).cloned())
    }
}

/// Holds one value for each folder, and shares it among threads.
struct PerFolder<T>(Mutex<HashMap<PathBuf, Result<Arc<T>, Failure>>>);

impl<T> Default for PerFolder<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> PerFolder<T> {
    /// Returns the cached value for `folder`, or calls `make`. A failure is cached too, so that a
    /// locked folder is waited for only once.
    fn get_or_make(&self, folder: &Path, make: fn(&Path) -> Result<T>) -> Result<Arc<T>> {
        let key = files::resolved(folder)?;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let value = known.entry(key).or_insert_with(|| match make(folder) {
            Ok(value) => Ok(Arc::new(value)),
            Err(error) => Err(Failure::of(&error)),
        });
        Ok(value.clone()?)
    }
}

fn list_newest(folder: &Path) -> Result<NewestBackups> {
    let mut newest = NewestBackups::new();
    for path in files::list(folder)? {
        let name = files::lower_case_name(&path);
        let Some((save_name, number)) = parse_name(&name) else { continue };
        let backup = Backup { number, path };
        if newest.get(save_name).is_none_or(|known| backup > *known) {
            newest.insert(save_name.to_owned(), backup);
        }
    }
    Ok(newest)
}

/// Returns the save that `path` is a backup of, or `None` if it is not named like our backups.
pub fn save_of_backup(path: &Path) -> Option<PathBuf> {
    parse_name(&files::name_of(path)).map(|(save_name, _)| path.with_file_name(save_name))
}

/// Splits the name of a backup into its save's name and its number. Returns `None` for other names.
fn parse_name(name: &str) -> Option<(&str, u64)> {
    let stem = name.strip_suffix(EXTENSION)?.strip_suffix('.')?;
    let (save_name, digits) = stem.rsplit_once('.')?;
    let number: u64 = digits.parse().ok()?;
    // We never write a number as "01" or "+1", so such a file is not ours.
    if number.to_string() != digits {
        return None;
    }
    Some((save_name, number))
}

#[cfg(test)]
mod tests {
    use super::parse_name;

    #[test]
    fn only_a_name_that_we_could_have_written_is_a_backup() {
        assert_eq!(parse_name("save 1.2.ess.10.rfbak"), Some(("save 1.2.ess", 10)));
        for name in [
            "a.ess",
            "a.ess.rfbak",
            "a.ess.1.bak",
            "a.ess.1rfbak",
            "a.ess.01.rfbak",
            "a.ess.+1.rfbak",
            "a.ess.18446744073709551616.rfbak",
        ] {
            assert_eq!(parse_name(name), None, "{name}");
        }
    }
}
