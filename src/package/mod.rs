//! One zip that Wrye Bash, Mod Organizer 2, Vortex, OBMM and a manual installer can all use.

mod choices;
mod installers;

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use self::choices::CORE_FOLDER;
use crate::base::files::folder_of;
use crate::base::seal::Seal;
use crate::base::write::{Kept, NewFile, deliver};
use crate::generate::{self, ModFile, Templates};
use crate::settings::Settings;

/// This is the archive's comment.
const SEAL: Seal = Seal { before: "Made by rf-gen. Checksum: ", after: "" };

pub struct Package {
    pub zip: Vec<u8>,
    /// Each choice's name, and how it plays.
    pub choices: Vec<(String, String)>,
    /// The one that installers start on.
    pub default: String,
    pub warnings: Vec<String>,
}

/// `chosen` is the default choice. `source` names the file from which the user's changes came.
pub fn package(chosen: &Settings, source: Option<&str>, templates: &Templates) -> Result<Package> {
    let choices = choices::all(chosen, source, templates)?;
    let below = |folder: &str, file: &ModFile| ModFile {
        path: format!("{folder}/{}", file.path),
        bytes: file.bytes.clone(),
    };
    let mut files = installers::files(&choices)?;
    files.extend(generate::sound_files(templates).iter().map(|file| below(CORE_FOLDER, file)));
    files.extend(choices.iter().flat_map(|choice| {
        choice.built.clone().into_files().into_iter().map(|file| below(&choice.folder, &file))
    }));

    // Nothing of this machine or this moment goes in, so equal settings give equal bytes.
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .system(System::Dos)
        .last_modified_time(fixed_time()?);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(SEAL.blank())?;
    for file in files {
        zip.start_file(file.path, options)?;
        zip.write_all(&file.bytes)?;
    }
    let default = choices.iter().filter(|it| it.is_default).map(|it| it.name.as_str()).collect();
    let warnings = choices.iter().flat_map(|it| it.built.warnings.clone()).collect();
    let choices = choices.into_iter().map(|choice| (choice.name, choice.description)).collect();
    let zip = SEAL.close(zip.finish()?.into_inner());
    Ok(Package { zip, choices, default, warnings })
}

pub fn write(path: &Path, zip: &[u8]) -> Result<Vec<Kept>> {
    deliver(folder_of(path), [NewFile::sealed(path, zip.to_vec(), SEAL)])
}

fn fixed_time() -> Result<DateTime> {
    Ok(DateTime::from_date_and_time(2026, 1, 1, 0, 0, 0)?)
}
