//! Settings and templates to the mod's files, in memory.

mod copies;
mod feature;
mod folder;
mod format_1;
mod guard;
mod identities;
pub mod ini;
mod labels;
mod language;
mod link;
mod measure;
pub mod names;
mod overflow;
mod own_files;
mod records;
mod render;
mod scenes;
mod scripts;
mod sound_sets;
mod sounds;
mod templates;
mod tidy;
mod trace;
mod unheeded;
mod voices;

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use esplugin::{GameId, ParseOptions};

pub use self::folder::starting_files;
pub use self::language::Language;
use self::own_files::PLUGIN_SEAL;
pub use self::own_files::{handling, write_into};
pub use self::render::template_environment;
pub use self::scenes::{SceneText, built_in_scenes};
pub use self::templates::Templates;
#[cfg(feature = "internals")]
pub use self::templates::{File, Files, built_in_files};
pub use self::trace::trace;
pub use self::voices::{LIP_SYNC, VOICE_FOLDER};
use crate::base::files::lower_case_name;
use crate::plugin::{self, Entry, Header, vanilla};
use crate::script::OBSE_VERSION;
use crate::settings::Settings;

pub const PLUGIN_FILE: &str = "RealisticFatigue.esp";
pub const INI_FILE: &str = "RealisticFatigue.ini";

pub const AUTHOR: &str = "rf-gen, after Donovan Baarda's design";
const SETTINGS_ONLY_PREFIX: &str = "RFSettings-";

/// A file of the mod.
#[derive(Clone, Debug)]
pub struct ModFile {
    /// Below the game's `Data` folder, with `/` between the parts.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// One build of the mod.
#[derive(Clone, Debug)]
pub struct Mod {
    pub plugin: ModFile,
    /// Nothing for a plugin without scripts.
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

    /// The sounds are the same in every build.
    pub fn without_sounds(settings: &Settings, templates: &Templates) -> Result<Self> {
        let applied = &templates.settings_in(settings);
        let (entries, mut warnings) = records::scripted(applied, templates)?;
        warnings.extend(
            templates.private_uses().into_iter().chain(templates.format_1_warning(settings)),
        );
        warnings.extend(unheeded::warnings(templates));
        let note = format!("Needs OBSE {OBSE_VERSION} or later.");
        Ok(Self {
            plugin: plugin_file(PLUGIN_FILE.to_owned(), settings, &note, &entries)?,
            ini: Some(ModFile { path: INI_FILE.to_owned(), bytes: ini::write(settings, applied) }),
            others: Vec::from_iter(templates.has_menu().then(|| ModFile {
                path: link::LINK_FILE.to_owned(),
                bytes: link::write(applied, &templates.phrases),
            })),
            warnings,
        })
    }

    /// Returns an INI that makes any build of these templates play by `settings`. There is none
    /// for a user's templates, which may write a setting's value into a script.
    pub fn ini_for_any_build(settings: &Settings, templates: &Templates) -> Option<Vec<u8>> {
        (!templates.has_theirs()).then(|| ini::write(settings, &templates.settings_in(settings)))
    }

    /// The plugin of game settings alone, which needs no OBSE.
    pub fn settings_only(settings: &Settings, templates: &Templates) -> Result<Self> {
        let path = format!("{SETTINGS_ONLY_PREFIX}{}.esp", settings.preset.name());
        let entries = records::settings_only(&Vec::from_iter(settings.iter()), templates)?;
        let plugin = plugin_file(path, settings, "Game settings only.", &entries)?;
        Ok(Self { plugin, ini: None, others: Vec::new(), warnings: Vec::new() })
    }

    pub fn into_files(self) -> Vec<ModFile> {
        [self.plugin].into_iter().chain(self.ini).chain(self.others).collect()
    }
}

/// The breaths, and what moves lips.
pub fn sound_files(templates: &Templates) -> Vec<ModFile> {
    voices::files(templates).into_iter().chain(sounds::files()).collect()
}

/// The folder, if `path` is one of the many small files that lists show as one line.
pub fn bulk_folder(path: &str) -> Option<&'static str> {
    [sounds::SOUND_FOLDER, VOICE_FOLDER].into_iter().find(|folder| path.starts_with(folder))
}

pub fn is_settings_only(plugin: &Path) -> bool {
    let name = lower_case_name(plugin);
    name.starts_with(&SETTINGS_ONLY_PREFIX.to_lowercase()) && name.ends_with(".esp")
}

fn plugin_file(
    path: String,
    settings: &Settings,
    note: &str,
    records: &[Entry],
) -> Result<ModFile> {
    let label = settings.label();
    // Wrye Bash shows what follows "Version:".
    let version = env!("CARGO_PKG_VERSION");
    let seal = PLUGIN_SEAL.blank();
    let header = Header {
        version: 1.0,
        author: AUTHOR.to_owned(),
        description: format!("Realistic Fatigue ({label}). {note}\r\nVersion: {version}{seal}"),
        masters: vec![vanilla::MASTER.to_owned()],
    };
    let bytes = PLUGIN_SEAL.close(plugin::write(&header, records));
    esplugin::Plugin::new(GameId::Oblivion, Path::new(&path))
        .parse_reader(Cursor::new(&bytes), ParseOptions::whole_plugin())
        .with_context(|| format!("rf-gen has a bug, and wrote no {path}; please report this"))?;
    Ok(ModFile { path, bytes })
}
