//! Repairs one save on disk: reads it, plans the changes, checks the result, and writes it.
//!
//! The repaired save is a new file that takes the place of the old one, so no save is half written.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::backup::Folders;
use super::plan::{Request, SavePlan};
use super::rules;
use crate::base::files::{self, shown};
use crate::base::write::{Contents, Fingerprint, Lock, Transaction};
use crate::base::{Failure, Flag};
use crate::save::{self, Save};

/// The script extender OBSE and its plugin Pluggy each keep a companion file (a co-save) beside a
/// save, and match it to the save by file name alone.
const CO_SAVE_EXTENSIONS: [&str; 2] = ["obse", "pluggy"];

/// Where the repaired save goes.
#[derive(Clone, Copy, Debug)]
pub enum Destination<'a> {
    /// The repair is only planned.
    Nowhere,
    /// The repaired save replaces the original, which is kept as a backup.
    InPlace,
    /// The repaired save is written to this new file, and the original is left alone.
    Copy(&'a Path),
}

/// The plan for one save, and the files that were written in carrying it out.
#[derive(Debug)]
pub struct Repair {
    pub plan: SavePlan,
    pub backup: Option<PathBuf>,
    /// The copy and its co-saves, if a copy was asked for.
    pub written: Vec<PathBuf>,
}

/// Repairs the save at `path`. The file is read into `buffer`, so that a run over many saves can
/// reuse the allocation.
pub fn repair(
    path: &Path,
    request: &Request,
    destination: Destination,
    folders: &Folders,
    buffer: &mut Vec<u8>,
) -> Result<Repair> {
    let metadata = files::read_into(buffer, path, save::LIMIT_MB)?;
    let left_alone = || format!("{} was left alone", shown(path));
    let plan = plan_from_bytes(buffer, request).with_context(left_alone)?;
    let mut repair = Repair { plan, backup: None, written: Vec::new() };
    let has_file_to_write = match destination {
        Destination::Nowhere => false,
        Destination::InPlace => repair.plan.changes_anything(),
        Destination::Copy(_) => true,
    };
    if !has_file_to_write {
        return Ok(repair);
    }

    let as_read = Fingerprint::of(buffer);
    apply_and_check(&repair.plan, request, buffer).with_context(left_alone)?;
    let mut repaired = Contents::new(std::mem::take(buffer));
    // The game orders saves by modification time, so the repaired save keeps the original's.
    repaired.modified = metadata.modified().ok();
    if let Destination::Copy(target) = destination {
        repair.written = write_copy(path, as_read, target, repaired)?;
    } else {
        repair.backup = Some(replace(path, as_read, repaired, folders)?);
    }
    Ok(repair)
}

fn plan_from_bytes(bytes: &[u8], request: &Request) -> Result<SavePlan> {
    let save = Save::parse(bytes)?;
    Ok(rules::plan(&save, request)?)
}

/// Changes `bytes`, and makes sure that they are still a save, and need no further repair.
fn apply_and_check(plan: &SavePlan, request: &Request, bytes: &mut [u8]) -> Result<()> {
    plan.apply(bytes)?;
    match plan_from_bytes(bytes, request) {
        Ok(second_plan) if !second_plan.changes_anything() => Ok(()),
        _ => bail!(Failure::new("the repair failed its own check", "please report this")),
    }
}

/// Replaces the save, and returns the path of its backup.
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

/// Writes the repaired save to `target` with copies of its co-saves, and returns all their paths.
fn write_copy(
    path: &Path,
    as_read: Fingerprint,
    target: &Path,
    repaired: Contents,
) -> Result<Vec<PathBuf>> {
    let lock = Lock::take(files::folder_of(target))?;
    ensure_name_is_free(target)?;
    // Another save's co-save, left under the new name, would be loaded with this one.
    for extension in CO_SAVE_EXTENSIONS {
        ensure_name_is_free(&target.with_extension(extension))?;
    }

    let mut transaction = Transaction::default();
    let mut written = Vec::new();
    for extension in CO_SAVE_EXTENSIONS {
        let co_save = in_any_case(&path.with_extension(extension))?;
        if files::exists(&co_save)? {
            let contents = Contents::read(&co_save, save::LIMIT_MB)?;
            let copy = target.with_extension(extension);
            transaction.add_from(&co_save, contents.fingerprint(), copy.clone(), contents);
            written.push(copy);
        }
    }
    // The save is written last. If the run were killed in between, a save without its co-save would
    // still load, and lose other mods' data.
    transaction.add_from(path, as_read, target.to_owned(), repaired);
    written.push(target.to_owned());
    transaction.run(&lock)?;
    Ok(written)
}

fn ensure_name_is_free(path: &Path) -> Result<()> {
    if files::entry_exists(&in_any_case(path)?)? {
        let message = format!("{} exists, and is never overwritten", shown(path));
        bail!(Failure::new(message, Flag::NewOutput));
    }
    Ok(())
}

/// Returns the file that the game would open for `path`. The game ignores letter case.
fn in_any_case(path: &Path) -> Result<PathBuf> {
    let name = files::name_of(path);
    files::join_ignoring_case(files::folder_of(path), &name)
}
