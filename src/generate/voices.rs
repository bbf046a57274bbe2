//! The line of dialogue with which the option `lipSync` moves an NPC's lips, and its voice files.
//!
//! The line is silent, and the breath itself is a sound effect. Speech would have only one
//! loudness, and would not be heard at all from a race that has no folder of voice files.

use super::declared::DeclaredRecord;
use super::identities::FormLookup;
use super::language::Language;
use super::mod_file::ModFile;
use super::names::MAIN_QUEST;
use super::templates::Templates;
use crate::plugin::Topic;

pub const VOICE_FOLDER: &str = "Sound/Voice/RealisticFatigue.esp";

/// The extension and the bytes of the two files of a line. The build script makes them.
const LINE_FILES: [(&str, &[u8]); 2] = [
    ("lip", include_bytes!(concat!(env!("OUT_DIR"), "/pant.lip"))),
    ("mp3", include_bytes!(concat!(env!("OUT_DIR"), "/pant.mp3"))),
];

/// The folders of voice files, each named after a race as players see it. The game looks in the
/// folder of the race whose voice the speaker uses, which may not be the speaker's own race.
#[rustfmt::skip]
const RACES: [&str; 13] = [
    "Argonian", "Breton", "Dark Elf", "High Elf", "Imperial", "Khajiit", "Nord", "Orc", "Redguard",
    "Wood Elf", "Dremora", "Dark Seducer", "Golden Saint",
];

/// Returns the known translations of the [`RACES`] folders in the game's edition for `language`.
#[rustfmt::skip]
fn renamed_races(language: Language) -> &'static [&'static str] {
    match language {
        Language::De => &[
            "Argonier", "Bretone", "Hochelf", "Kaiserlicher", "Rothwardone", "Dunkler Verführer",
            "Goldener Heiliger",
        ],
        Language::Fr => &[
            "Argonien", "Haut Elfe", "Nordique", "Rougegarde", "Drémora", "Vil Séducteur",
            "Saint Doré",
        ],
        _ => &[],
    }
}

pub fn topic<'a>(editor_id: &'a str, lookup: &mut FormLookup) -> Topic<'a> {
    let quest = (MAIN_QUEST, lookup.form(MAIN_QUEST));
    let line = lookup.form(&format!("{editor_id}Line"));
    Topic { editor_id, id: lookup.form(editor_id), line, quest }
}

/// Returns the voice files of each line. Every build has them, so that a player can turn the option
/// on in the INI.
pub fn files(templates: &Templates) -> Vec<ModFile> {
    let mut lookup = FormLookup::new(&templates.identities);
    let mut files = Vec::new();
    for record in templates.features.iter().flat_map(|feature| &feature.records) {
        if let DeclaredRecord::PantLine { id } = record {
            let stem = topic(&id.0, &mut lookup).file_stem();
            files.extend(files_of_line(&stem, templates.language));
        }
    }
    files
}

fn files_of_line(stem: &str, language: Language) -> Vec<ModFile> {
    let mut files = Vec::new();
    // The English folders are in every build, as another mod can give a race its English name.
    for race in RACES.iter().chain(renamed_races(language)) {
        for sex in ["M", "F"] {
            for (extension, bytes) in LINE_FILES {
                let path = format!("{VOICE_FOLDER}/{race}/{sex}/{stem}.{extension}");
                files.push(ModFile { path, bytes: bytes.to_vec() });
            }
        }
    }
    files
}
