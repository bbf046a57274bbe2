//! Makes one zip of the mod that Wrye Bash, Mod Organizer 2, Vortex and OBMM can all install, and
//! that a player can also unpack by hand.

mod choices;
mod installers;

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use self::choices::{CORE_FOLDER, Choice};
use crate::base::files::folder_of;
use crate::base::seal::Seal;
use crate::base::write::{Kept, NewFile, write_keeping_others};
use crate::generate::{self, ModFile, Templates};
use crate::settings::Settings;

/// A checksum in the archive's comment, by which rf-gen recognises its own unedited zip.
const SEAL: Seal = Seal { before: "Made by rf-gen. Checksum: ", after: "" };

pub struct Package {
    pub zip: Vec<u8>,
    /// The builds among which the player chooses one when they install it.
    pub choices: Vec<Choice>,
    pub warnings: Vec<String>,
}

/// Builds every preset, with `chosen` as the default. `settings_file` is the name of the file from
/// which the user's changes came, if any.
pub fn package(
    chosen: &Settings,
    settings_file: Option<&str>,
    templates: &Templates,
) -> Result<Package> {
    let choices = choices::all(chosen, settings_file, templates)?;
    let mut files = installers::files(&choices)?;
    files.extend(moved_into(CORE_FOLDER, generate::sound_files(templates)));
    let mut warnings = Vec::new();
    for choice in &choices {
        files.extend(moved_into(&choice.folder, choice.built.clone().into_files()));
        warnings.extend_from_slice(&choice.built.warnings);
    }
    Ok(Package { zip: zipped(files)?, choices, warnings })
}

pub fn write(path: &Path, zip: &[u8]) -> Result<Vec<Kept>> {
    write_keeping_others(folder_of(path), [NewFile::sealed(path, zip.to_vec(), SEAL)])
}

fn moved_into(folder: &str, mut files: Vec<ModFile>) -> Vec<ModFile> {
    for file in &mut files {
        file.path = format!("{folder}/{}", file.path);
    }
    files
}

fn zipped(files: Vec<ModFile>) -> Result<Vec<u8>> {
    // The timestamp and the system are fixed, so that equal settings give equal bytes on any
    // machine.
    let fixed_time = DateTime::from_date_and_time(2026, 1, 1, 0, 0, 0)?;
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .system(System::Dos)
        .last_modified_time(fixed_time);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(SEAL.blank())?;
    for file in files {
        zip.start_file(file.path, options)?;
        zip.write_all(&file.bytes)?;
    }
    Ok(SEAL.close(zip.finish()?.into_inner()))
}
