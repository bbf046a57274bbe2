//! Writes and reads the journal, from which the next run learns what a killed one was doing.
//!
//! Each line is JSON: the number of a transaction, and its work, or `null` once that has ended.
//! Only the last line for each transaction counts. A line that a kill has cut short is skipped.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::work::{Phase, Work};
use crate::base::files;

pub const FILE_NAME: &str = ".rf-gen.lock";

#[derive(Serialize, Deserialize)]
struct Entry {
    /// The folder that held the journal when the entry was written.
    home: OsString,
    #[serde(flatten)]
    work: Work,
    /// Whether all the new files were written. Only rf-gen 0.1.0 writes this field, in place of the
    /// phase. That version does not record a commit.
    #[serde(default, skip_serializing)]
    is_staged: bool,
}

/// Returns the line to append to the journal in the folder `home`. `home` and every path in `work`
/// must be absolute, with the links in their folders resolved.
pub fn line(number: usize, home: &Path, work: Option<&Work>) -> Result<String> {
    let entry = work.map(|work| Entry { home: home.into(), work: work.clone(), is_staged: false });
    // The first line break ends any line that was cut short.
    Ok(format!("\n{}\n", serde_json::to_string(&(number, entry))?))
}

/// Returns the work that has not ended. The journal is now in the folder `home`. If it was written
/// in another folder, the paths in it are adjusted for the move.
pub fn open_work(journal: &[u8], home: &Path) -> Result<Vec<Work>> {
    let lines = journal.split(|byte| *byte == b'\n');
    let last_entries: BTreeMap<usize, Option<Entry>> =
        lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
    let mut open = Vec::new();
    for entry in last_entries.into_values().flatten() {
        let old_home = Path::new(&entry.home);
        let mut work = entry.work.with_paths(|path| relocate(path, old_home, home))?;
        if entry.is_staged {
            work.find_copies();
            work.phase = inferred_phase(&work)?;
        }
        open.push(work);
    }
    Ok(open)
}

/// Infers the phase of work from version 0.1.0. The work is committed if none of its steps is
/// pending.
fn inferred_phase(work: &Work) -> Result<Phase> {
    for step in &work.steps {
        if step.is_pending()? {
            return Ok(Phase::Swapping);
        }
    }
    Ok(Phase::Committed)
}

/// Returns where `path` is after the journal has moved from `old_home` to `home`, or `None` if it
/// belongs to another journal.
fn relocate(path: &Path, old_home: &Path, home: &Path) -> Result<Option<PathBuf>> {
    if old_home == home {
        return Ok(Some(path.to_owned()));
    }
    if let Ok(inside) = path.strip_prefix(old_home) {
        return Ok(Some(home.join(inside)));
    }
    // The old journal still exists, so the folder was copied, not moved. Files outside the folder
    // are left for the old journal to recover.
    if is_there(&old_home.join(FILE_NAME)) {
        return Ok(None);
    }
    // If the folder of an outside file is gone too, assume that it moved together with `home`, as
    // when a drive gets a new letter.
    if !is_there(files::folder_of(path)) {
        for (old_parent, parent) in old_home.ancestors().zip(home.ancestors()) {
            if let Ok(inside) = path.strip_prefix(old_parent) {
                return Ok(Some(parent.join(inside)));
            }
        }
    }
    Ok(Some(path.to_owned()))
}

/// Returns whether `path` exists, and treats any error as "no". An old drive letter may now belong
/// to an empty card reader, whose error is not "not found".
fn is_there(path: &Path) -> bool {
    files::entry_exists(path).unwrap_or(false)
}
