//! From what the user typed to the saves that it names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail, ensure};

use super::{backup, saves};
use crate::base::files::{self, shown};
use crate::base::write::Lock;

/// A path that names no save, or cannot be looked into, has its error.
pub type Found = (PathBuf, Result<()>);

/// In the order given, each once. A folder's saves are in order of name.
pub fn saves(paths: &[PathBuf]) -> Vec<Found> {
    let expanded =
        |path: &PathBuf| expand(path).unwrap_or_else(|error| vec![(path.clone(), Err(error))]);
    let mut found: Vec<Found> = paths.iter().flat_map(expanded).collect();
    if found.len() > 1 {
        let mut seen = HashSet::new();
        found.retain(|(path, _)| seen.insert(files::identity(path)));
    }
    found
}

/// Keeps the newest, and every failure. One whose time cannot be read may be the newest.
pub fn keep_newest(saves: &mut Vec<Found>) {
    let mut newest = None;
    for (path, found) in saves.iter_mut().filter(|(_, found)| found.is_ok()) {
        match files::modified(path) {
            Ok(time) => newest = newest.max(Some((time, path.clone()))),
            Err(error) => *found = Err(error),
        }
    }
    saves.retain(|(path, found)| found.is_err() || newest.as_ref().is_some_and(|it| it.1 == *path));
}

/// The folders below these that hold saves, such as Wrye Bash's profiles.
pub fn subfolders(paths: &[PathBuf]) -> Vec<Found> {
    /// The limit also ends a walk along links that form a circle.
    const DEEPEST: usize = 8;
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut level =
        Vec::from_iter(paths.iter().filter(|it| files::is_folder(it).unwrap_or(false)).cloned());
    for depth in 0..=DEEPEST {
        for folder in std::mem::take(&mut level) {
            match files::resolved(&folder)
                .map(|it| seen.insert(it))
                .and_then(|is_new| is_new.then(|| files::list(&folder)).transpose())
            {
                Ok(entries) => {
                    let (inner, rest): (Vec<_>, Vec<_>) = entries
                        .into_iter()
                        .flatten()
                        .partition(|it| files::is_folder(it).unwrap_or(false));
                    if depth > 0 && holds_saves(&folder, &rest) {
                        found.push((folder, Ok(())));
                    }
                    level.extend(inner);
                }
                Err(error) => found.extend((depth > 0).then_some((folder, Err(error)))),
            }
        }
    }
    let too_deep = |it: PathBuf| {
        let error = anyhow!(
            "{} is past the limit of {DEEPEST} folders deep; name it by itself",
            shown(&it)
        );
        (it, Err(error))
    };
    found.into_iter().chain(level.into_iter().map(too_deep)).collect()
}

/// A killed run may have left the only save of a folder without its name.
pub fn holds_saves(folder: &Path, entries: &[PathBuf]) -> bool {
    entries.iter().any(|path| is_save(path)) || Lock::is_present(folder).unwrap_or(false)
}

/// With its time. One that is gone meanwhile is passed over.
pub fn newest(saves: impl IntoIterator<Item = PathBuf>) -> Result<Option<(SystemTime, PathBuf)>> {
    let mut newest = None;
    for save in saves {
        let time = files::metadata(&save)?.and_then(|it| it.modified().ok());
        newest = newest.max(time.map(|time| (time, save)));
    }
    Ok(newest)
}

pub fn newest_in(folder: &Path) -> Result<PathBuf> {
    Ok(saves::newest(folder)?.path)
}

/// Returns the saves of a folder in order of name. Even a link that leads nowhere is among them,
/// so that the attempt to read it is reported.
pub fn saves_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let (found, others): (Vec<_>, Vec<_>) =
        files::list(folder)?.into_iter().partition(|path| is_save(path));
    if found.is_empty() {
        return Err(saves::no_saves_error(folder, &others));
    }
    Ok(found)
}

fn expand(path: &Path) -> Result<Vec<Found>> {
    let found = files::metadata(path)?;
    if found.as_ref().is_some_and(|it| it.is_dir()) {
        return Ok(saves_in(path)?.into_iter().map(|save| (save, Ok(()))).collect());
    } else if files::has_extension(path, backup::EXTENSION) {
        bail!("{} is a backup, and was left alone; `--undo` on its save puts it back", shown(path));
    }
    let Some(matches) = matches_of(path).filter(|_| found.is_none()) else {
        return Ok(vec![(path.to_owned(), Ok(()))]);
    };
    let saves: Vec<Found> = matches
        .filter_map(|matched| match matched {
            Ok(path) => is_save(&path).then_some((path, Ok(()))),
            Err(error) => {
                let failure = anyhow!(
                    "cannot list {}: {}; check that it is not protected",
                    shown(error.path()),
                    error.error()
                );
                Some((error.path().to_owned(), Err(failure)))
            }
        })
        .collect();
    ensure!(!saves.is_empty(), "no save (.ess) matches {}; check the path", shown(path));
    Ok(saves)
}

/// Returns `folder`, and whatever it matches if it is a pattern.
pub(super) fn folders_like(folder: &Path) -> Vec<PathBuf> {
    let mut folders = vec![folder.to_owned()];
    folders.extend(matches_of(folder).into_iter().flatten().flatten());
    folders
}

/// Returns `None` if `path` is no pattern. Windows leaves wildcards to the program.
fn matches_of(path: &Path) -> Option<impl Iterator<Item = glob::GlobResult> + use<>> {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?']))?;
    // Brackets are common in names, and stand for themselves.
    let pattern = pattern.replace('[', "[[]");
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    Some(glob::glob_with(&pattern, options).into_iter().flatten())
}

/// One that cannot be looked at counts, so that reading it tells why.
pub fn is_save(path: &Path) -> bool {
    saves::is_save(path)
}
