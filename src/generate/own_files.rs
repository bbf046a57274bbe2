//! Writes the mod's files to disk, and says how each kind replaces an earlier file of its name.

use std::path::Path;

use anyhow::Result;

use super::mod_file::ModFile;
use super::{ini, link};
use crate::base::files::{self, has_extension};
use crate::base::seal::Seal;
use crate::base::write::{self, CopyName, Handling, Kept, NewFile};

/// The checksum at the end of the plugin's description. It no longer fits after an edit.
pub const PLUGIN_SEAL: Seal = Seal { before: "\r\nChecksum: ", after: "" };

/// Writes the files below `folder`, all together or not at all.
pub fn write_into(folder: &Path, mod_files: Vec<ModFile>) -> Result<Vec<Kept>> {
    let mut new_files = Vec::new();
    for file in mod_files {
        let path = files::join_ignoring_case(folder, &file.path)?;
        new_files.push(NewFile { path, bytes: file.bytes, handling: handling(&file.path) });
    }
    write::write_keeping_others(folder, new_files)
}

/// Returns how the file `name` of the mod is to be written.
pub fn handling(name: &str) -> Handling {
    let has = |extension| has_extension(Path::new(name), extension);
    let plain = Handling::default();
    if has("esp") {
        // A plugin's time is its place in the load order.
        Handling { seal: Some(PLUGIN_SEAL), keeps_time: true, ..plain }
    } else if has("ini") {
        // The copy is still an INI, so that it can be built from.
        Handling { seal: Some(ini::SEAL), copy_name: CopyName::Edited, ..plain }
    } else if has("cfg") {
        Handling { seal: Some(link::SEAL), ..plain }
    } else {
        // There are many sounds, and flushing each would make a build several times as slow.
        Handling { is_disposable: has("wav") || has("lip") || has("mp3"), ..plain }
    }
}
