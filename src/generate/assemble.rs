//! Puts one build of the mod together from its parts: the plugin, the INI and the other files.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use esplugin::{GameId, ParseOptions};

use super::mod_file::{INI_FILE, ModFile, PLUGIN_FILE};
use super::own_files::PLUGIN_SEAL;
use super::templates::Templates;
use super::{ini, link, records, sounds, voices};
use crate::base::Failure;
use crate::base::files::lower_case_name;
use crate::plugin::{self, Entry, Header, vanilla};
use crate::script::OBSE_VERSION;
use crate::settings::{Resolved, Settings};

pub const AUTHOR: &str = "rf-gen, after Donovan Baarda's design";
const SETTINGS_ONLY_PREFIX: &str = "RFSettings-";

/// One build of the mod.
#[derive(Clone, Debug)]
pub struct Mod {
    pub plugin: ModFile,
    /// This is `None` for a plugin without scripts.
    pub ini: Option<ModFile>,
    pub others: Vec<ModFile>,
    pub warnings: Vec<String>,
}

impl Mod {
    pub fn full(settings: &Settings, templates: &Templates) -> Result<Self> {
        let mut built = Self::without_sounds(settings, templates)?;
        built.others.extend(sound_files(templates));
        Ok(built)
    }

    /// Builds every file except the sounds, which are the same whatever the settings are.
    pub fn without_sounds(settings: &Settings, templates: &Templates) -> Result<Self> {
        let applied = templates.applied_settings(settings);
        let (entries, mut warnings) = records::scripted(&applied, templates)?;
        warnings.extend(templates.warnings_for(settings));

        let note = format!("Needs OBSE {OBSE_VERSION} or later.");
        let plugin = plugin_file(PLUGIN_FILE.to_owned(), settings, &note, &entries)?;
        let ini = ModFile { path: INI_FILE.to_owned(), bytes: ini::write(settings, &applied) };
        let mut others = Vec::new();
        if templates.has_menu() {
            let bytes = link::write(&applied, &templates.phrases);
            others.push(ModFile { path: link::LINK_FILE.to_owned(), bytes });
        }
        Ok(Self { plugin, ini: Some(ini), others, warnings })
    }

    /// Returns an INI that applies `settings` to any plugin built from these templates. Returns
    /// `None` for a user's templates, because they may compile a setting's value into a script,
    /// where no INI can change it. The plugin must leave the same settings to other mods.
    pub fn ini_for_any_build(settings: &Settings, templates: &Templates) -> Option<Vec<u8>> {
        if templates.has_user_files() {
            return None;
        }
        Some(ini::write(settings, &templates.applied_settings(settings)))
    }

    /// Builds a plugin that has only game settings, and so needs no OBSE.
    pub fn settings_only(settings: &Settings, templates: &Templates) -> Result<Self> {
        let path = format!("{SETTINGS_ONLY_PREFIX}{}.esp", settings.preset.name());
        let all: Vec<Resolved> = settings.iter().collect();
        let entries = records::settings_only(&all, templates)?;
        let plugin = plugin_file(path, settings, "Game settings only.", &entries)?;
        Ok(Self { plugin, ini: None, others: Vec::new(), warnings: Vec::new() })
    }

    pub fn into_files(self) -> Vec<ModFile> {
        let mut files = vec![self.plugin];
        if let Some(ini) = self.ini {
            files.push(ini);
        }
        files.extend(self.others);
        files
    }
}

/// Returns the voice files that move lips, and the sounds of breathing.
pub fn sound_files(templates: &Templates) -> Vec<ModFile> {
    let mut files = voices::files(templates);
    files.extend(sounds::files());
    files
}

/// Returns the folder of sounds that `path` is in, if any. A list of files shows such a folder as
/// one line.
pub fn bulk_folder(path: &str) -> Option<&'static str> {
    [sounds::SOUND_FOLDER, voices::VOICE_FOLDER].into_iter().find(|folder| path.starts_with(folder))
}

/// Whether `plugin` has the name that [`Mod::settings_only`] gives.
pub fn is_settings_only(plugin: &Path) -> bool {
    let name = lower_case_name(plugin);
    name.starts_with(&SETTINGS_ONLY_PREFIX.to_lowercase()) && name.ends_with(".esp")
}

/// Writes a plugin that has `note` in its description.
fn plugin_file(
    path: String,
    settings: &Settings,
    note: &str,
    entries: &[Entry],
) -> Result<ModFile> {
    let label = settings.label();
    let version = super::version::description_line();
    // The seal is a checksum that reveals later edits. `close` fills in this placeholder.
    let seal = PLUGIN_SEAL.blank();
    let header = Header {
        version: 1.0,
        author: AUTHOR.to_owned(),
        description: format!("Realistic Fatigue ({label}). {note}\r\n{version}{seal}"),
        masters: vec![vanilla::MASTER.to_owned()],
    };
    let bytes = PLUGIN_SEAL.close(plugin::write(&header, entries));

    // Players' tools must be able to read the plugin, so it is parsed with esplugin, the reader
    // that the load-order tool LOOT uses.
    let mut reader = esplugin::Plugin::new(GameId::Oblivion, Path::new(&path));
    reader.parse_reader(Cursor::new(&bytes), ParseOptions::whole_plugin()).with_context(|| {
        Failure::new(format!("rf-gen has a bug, and wrote no {path}"), "please report this")
    })?;
    Ok(ModFile { path, bytes })
}
