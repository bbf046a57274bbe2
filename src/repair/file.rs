//! Repairs one save on disk. No save is ever written in place, so each file is always whole.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::backup::Folders;
use super::plan::{Request, SavePlan};
use super::rules;
use crate::base::files::{self, shown};
use crate::base::write::{Contents, Fingerprint, Lock, Transaction};
use crate::save::{self, Save};

/// OBSE and its plugin Pluggy keep files beside a save, and pair them with it by name alone.
const COMPANIONS: [&str; 2] = ["obse", "pluggy"];

#[derive(Clone, Copy, Debug)]
pub enum Destination<'a> {
    Nowhere,
    InPlace,
    Copy(&'a Path),
}

#[derive(Debug)]
pub struct Repair {
    pub plan: SavePlan,
    pub backup: Option<PathBuf>,
    /// The copy and its companions, if one was asked for.
    pub written: Vec<PathBuf>,
}

/// `bytes` is room to work in, which a run over many saves can use again.
pub fn repair(
    path: &Path,
    request: &Request,
    destination: Destination,
    folders: &Folders,
    bytes: &mut Vec<u8>,
) -> Result<Repair> {
    // The game orders saves by modification time, so that is kept.
    let modified = files::read_into(bytes, path, save::LIMIT_MB)?.modified().ok();
    let examine = |bytes: &[u8]| rules::plan(&Save::parse(bytes)?, request);
    let left_alone = || format!("{} was left alone", shown(path));
    let plan = examine(bytes).with_context(left_alone)?;
    let mut outcome = Repair { plan, backup: None, written: Vec::new() };
    match destination {
        Destination::Nowhere => return Ok(outcome),
        Destination::InPlace if !outcome.plan.changes_anything() => return Ok(outcome),
        _ => {}
    }
    let as_read = Fingerprint::of(bytes);
    outcome.plan.apply(bytes).with_context(left_alone)?;
    let is_sound = examine(bytes).is_ok_and(|again| !again.changes_anything());
    ensure!(is_sound, "{}: the repair failed its own check; please report this", left_alone());

    let repaired = Contents { modified, ..Contents::new(std::mem::take(bytes)) };
    if let Destination::Copy(target) = destination {
        outcome.written = write_copy(path, as_read, target, repaired)?;
    } else {
        outcome.backup = Some(replace(path, as_read, repaired, folders)?);
    }
    Ok(outcome)
}

/// Returns the path of the backup.
fn replace(
    path: &Path,
    as_read: Fingerprint,
    repaired: Contents,
    folders: &Folders,
) -> Result<PathBuf> {
    let path = files::behind_link(path)?;
    let backup = folders.next_backup(&path)?;
    let lock = folders.lock_for(&path)?;
    let mut transaction = Transaction::default();
    transaction.keep(&path, as_read, backup.clone());
    transaction.set(path, Some(as_read), Some(repaired));
    transaction.run(&lock)?;
    Ok(backup)
}

/// Returns the paths of the new save and its co-saves.
fn write_copy(
    path: &Path,
    as_read: Fingerprint,
    target: &Path,
    repaired: Contents,
) -> Result<Vec<PathBuf>> {
    let lock = Lock::take(files::folder_of(target))?;
    let mut transaction = Transaction::default();
    let beside = |path: &Path| {
        files::join_ignoring_case(
            files::folder_of(path),
            &path.file_name().unwrap_or_default().to_string_lossy(),
        )
    };
    // Another save's co-save, left under the new name, would be loaded with this one.
    let names = COMPANIONS.map(|extension| target.with_extension(extension));
    for name in [target].into_iter().chain(names.iter().map(PathBuf::as_path)) {
        let remedy = "give --output a new name";
        ensure!(
            !files::entry_exists(&beside(name)?)?,
            "{} exists, and is never overwritten; {remedy}",
            shown(name)
        );
    }
    let mut written = Vec::new();
    for (extension, name) in COMPANIONS.into_iter().zip(names) {
        let companion = beside(&path.with_extension(extension))?;
        if files::exists(&companion)? {
            let contents = Contents::read(&companion, save::LIMIT_MB)?;
            transaction.add_from(&companion, contents.fingerprint(), name.clone(), contents);
            written.push(name);
        }
    }
    // The save comes last: without its co-save it would load, and lose other mods' data.
    transaction.add_from(path, as_read, target.to_owned(), repaired);
    written.push(target.to_owned());
    transaction.run(&lock)?;
    Ok(written)
}
