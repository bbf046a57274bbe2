//! The mod's sound files, and the records that play each file at several loudnesses.

use super::identities::Identities;
use super::mod_file::ModFile;
use super::sound_sets::SoundSet;
use crate::plugin::Sound;

/// The name and the bytes of each file that the build script has synthesised.
const BREATHS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/breaths.rs"));

pub const SOUND_FOLDER: &str = "Sound/fx/RealisticFatigue";
/// How far each level of loudness is turned down, in hundredths of a decibel.
const ATTENUATIONS: [u16; 4] = [2200, 1500, 900, 400];

/// Returns a record for every take at the faintest level, then at the next level, and so on. A take
/// is one version of a sound.
///
/// A record that `identities` does not list is left out. That happens with templates from an
/// earlier release, which had fewer takes.
pub fn records(set: &SoundSet, identities: &Identities) -> Vec<Sound> {
    let mut sounds = Vec::new();
    for (level, attenuation) in (1_u8..).zip(ATTENUATIONS) {
        for take in set.takes() {
            let editor_id = format!("aaRF{}Level{level}Take{take}", set.name);
            if identities.listed(&editor_id).is_none() {
                continue;
            }
            // The path in a record is relative to `Data\Sound`, with backslashes.
            let folder = SOUND_FOLDER.trim_start_matches("Sound/");
            let path = format!("{folder}/{}", set.file_name(take)).replace('/', "\\");
            sounds.push(Sound { editor_id, path, is_positional: set.is_npc, attenuation });
        }
    }
    sounds
}

pub fn files() -> Vec<ModFile> {
    let mut files = Vec::new();
    for (name, bytes) in BREATHS {
        files.push(ModFile { path: format!("{SOUND_FOLDER}/{name}"), bytes: bytes.to_vec() });
    }
    files
}
