//! Writes the mod's files to disk, and says how each kind replaces an earlier file of its name.

use std::path::Path;

use anyhow::Result;

use super::mod_file::ModFile;
use super::{ini, link};
use crate::base::files::{self, has_extension};
use crate::base::seal::Seal;
use crate::base::write::{self, CopyName, Handling, Kept, NewFile};

/// The checksum at the end of the plugin's description. It stops matching if the plugin is edited.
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
        // The game sorts plugins by modification time, so a new time would change the load order.
        Handling { seal: Some(PLUGIN_SEAL), keeps_time: true, ..plain }
    } else if has("ini") {
        // The backup of an edited INI keeps the extension `.ini`, so that rf-gen can build from it.
        Handling { seal: Some(ini::SEAL), copy_name: CopyName::Edited, ..plain }
    } else if has("cfg") {
        Handling { seal: Some(link::SEAL), ..plain }
    } else {
        // Disposable files are not flushed to disk. Flushing each of the many sounds would make a
        // build several times as slow.
        Handling { is_disposable: has("wav") || has("lip") || has("mp3"), ..plain }
    }
}
