//! What is special about writing each kind of the mod's files.

use std::path::Path;

use anyhow::Result;

use super::{ModFile, ini, link};
use crate::base::files::{self, has_extension};
use crate::base::seal::Seal;
use crate::base::write::{self, CopyName, Handling, Kept, NewFile};

/// This ends the plugin's description.
pub const PLUGIN_SEAL: Seal = Seal { before: "\r\nChecksum: ", after: "" };

/// Writes the files below `folder`, all together or not at all.
pub fn write_into(folder: &Path, mod_files: Vec<ModFile>) -> Result<Vec<Kept>> {
    let mut new_files = Vec::new();
    for file in mod_files {
        let path = files::join_ignoring_case(folder, &file.path)?;
        new_files.push(NewFile { path, bytes: file.bytes, handling: handling(&file.path) });
    }
    write::deliver(folder, new_files)
}

pub fn handling(name: &str) -> Handling {
    let is = |extension| has_extension(Path::new(name), extension);
    let plain = Handling::default();
    if is("esp") {
        // A plugin's time is its place in the load order.
        Handling { seal: Some(PLUGIN_SEAL), keeps_time: true, ..plain }
    } else if is("ini") {
        // The copy is still an INI, so that it can be built from.
        Handling { seal: Some(ini::SEAL), copy_name: CopyName::Edited, ..plain }
    } else if is("cfg") {
        Handling { seal: Some(link::SEAL), ..plain }
    } else {
        // There are many sounds, and flushing each would make a build several times as slow.
        Handling { is_disposable: is("wav") || is("lip") || is("mp3"), ..plain }
    }
}
