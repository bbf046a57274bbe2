//! Exact copies of a save from before each repair: `Save.ess.1.rfbak`, `Save.ess.2.rfbak`...
//!
//! The game lists only `*.ess`, and writes `*.bak` itself, so ours end otherwise.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};

use crate::base::files::{self, shown};
use crate::base::write::Lock;

pub const EXTENSION: &str = "rfbak";

/// By the lower-case name of a save: the highest number of its backups, and that backup.
type Newest = HashMap<String, (u64, PathBuf)>;

/// The folders that one run works in. Each is listed once and locked once, when first needed,
/// however many saves it holds.
#[derive(Default)]
pub struct Folders {
    backups: Once<Newest>,
    locks: Once<Lock>,
}

/// By folder: the value, or why it could not be had.
type Once<T> = Mutex<HashMap<PathBuf, Result<Arc<T>>>>;

impl Folders {
    pub fn lock_for(&self, save: &Path) -> Result<Arc<Lock>> {
        once(&self.locks, save, Lock::take)
    }

    pub fn newest_backup(&self, save: &Path) -> Result<Option<PathBuf>> {
        Ok(self
            .newest(save)?
            .map(|(_, path)| save.with_file_name(path.file_name().unwrap_or_default())))
    }

    /// Its number is above that of every earlier backup.
    pub fn next_backup(&self, save: &Path) -> Result<PathBuf> {
        let number = self.newest(save)?.map_or(Some(1), |(number, _)| number.checked_add(1));
        let number = number.with_context(|| {
            format!("a backup of {} has the highest number there is; rename it", shown(save))
        })?;
        Ok(save.with_added_extension(format!("{number}.{EXTENSION}")))
    }

    fn newest(&self, save: &Path) -> Result<Option<(u64, PathBuf)>> {
        Ok(once(&self.backups, save, list)?.get(&files::lower_case_name(save)).cloned())
    }
}

fn once<T>(known: &Once<T>, save: &Path, make: fn(&Path) -> Result<T>) -> Result<Arc<T>> {
    let folder = files::folder_of(save);
    let key = files::resolved(folder)?;
    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    // A failure is remembered too, so that a locked folder is waited for only once.
    match known.entry(key).or_insert_with(|| make(folder).map(Arc::new)) {
        Ok(value) => Ok(value.clone()),
        Err(error) => bail!("{error:#}"),
    }
}

fn list(folder: &Path) -> Result<Newest> {
    let numbered = |path: PathBuf| {
        let name = files::lower_case_name(&path);
        let (save, digits) = name.strip_suffix(EXTENSION)?.strip_suffix('.')?.rsplit_once('.')?;
        let number: u64 = digits.parse().ok().filter(|it: &u64| it.to_string() == digits)?;
        Some((save.to_owned(), (number, path)))
    };
    let mut backups: Vec<_> = files::list(folder)?.into_iter().filter_map(numbered).collect();
    backups.sort();
    Ok(backups.into_iter().collect())
}
