//! What the player chose for the install that is there, so that an update can keep it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::chosen_values::{ChosenValues, InstalledIni};
use super::record::{Record, RecordedChoices, RecordedValue, UserTemplates};
use super::setup::Setup;
use crate::base::files::{self, shown};
use crate::base::{Failure, Flag, text};
use crate::generate::{INI_FILE, Language, Mod, Templates, ini};
use crate::settings::{Given, Layer, Preset, Settings, Table};

#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub preset: Preset,
    pub language: Language,
    /// Only the plugin of game settings is installed, with no scripts.
    pub is_settings_only: bool,
    templates: Option<UserTemplates>,
    values: ChosenValues,
}

/// One thing that the player has chosen.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Preset(Preset),
    Value { name: String, value: Given },
    Templates(PathBuf),
    Language(Language),
    SettingsOnly,
    WholeMod,
}

impl Choice {
    /// Whether an install with no flags makes this choice by itself.
    pub fn is_default(&self) -> bool {
        match self {
            Self::Preset(preset) => *preset == Preset::default(),
            Self::Language(language) => *language == Language::default(),
            Self::WholeMod => true,
            Self::Value { .. } | Self::Templates(_) | Self::SettingsOnly => false,
        }
    }
}

impl Choices {
    pub fn afresh(preset: Preset) -> Self {
        Self { preset, ..Self::default() }
    }

    /// Returns `None` if no build of ours is installed.
    pub fn installed(setup: &Setup) -> Result<Option<Self>> {
        let record = Record::read(setup)?;
        let path = files::join_ignoring_case(&setup.destination, INI_FILE)?;
        let bytes = files::read_if_present(&path, files::TEXT_LIMIT_MB)?;
        let preset_of_ini = bytes.as_deref().and_then(ini::preset_in_title);
        if record.is_none() && preset_of_ini.is_none() {
            return Ok(None);
        }
        let recorded = record.unwrap_or_default().choices;
        let ini = bytes.map(|bytes| InstalledIni { path, bytes });
        let (preset, values) = ChosenValues::of(&recorded, ini);
        Ok(Some(Self {
            preset,
            language: recorded.language,
            is_settings_only: recorded.settings_only,
            templates: recorded.templates,
            values,
        }))
    }

    /// Keeps a copy of the folder, and builds from that copy.
    pub fn use_templates(&mut self, folder: &Path) -> Result<Templates> {
        let copy = Templates::texts_in(folder)?;
        let templates = Templates::from_texts(folder, &copy)?;
        let folder = std::path::absolute(folder)?.to_string_lossy().into_owned();
        self.templates = Some(UserTemplates { folder, copy });
        Ok(templates)
    }

    pub fn templates_folder(&self) -> Option<&Path> {
        self.templates.as_ref().map(|templates| Path::new(&templates.folder))
    }

    /// Reads the templates from their folder, or from our copy if the folder is gone.
    pub fn templates(&mut self) -> Result<Templates> {
        let Some(UserTemplates { folder, copy }) = self.templates.clone() else {
            return Templates::built_in();
        };
        let folder = Path::new(&folder);
        if files::is_folder(folder)? {
            return self.use_templates(folder);
        }
        Templates::from_texts(folder, &copy).with_context(|| {
            let message = format!("{} is gone, and its copy does not build", shown(folder));
            Failure::new(message, Flag::Preset)
        })
    }

    /// Returns the values that the player has chosen, with the edits of the installed INI.
    pub fn changes(&self, templates: &Templates) -> Result<Layer> {
        self.values.layer(templates)
    }

    /// Lists all that the player chose for the install that is there.
    pub fn list(mut self) -> Result<Vec<Choice>> {
        // Templates that no longer build must not stand in the way of a fresh start.
        let templates = self.templates().or_else(|_| Templates::built_in())?;
        let mut values = self.values.all(&templates).unwrap_or_default();
        values.sort_by_key(|(name, _)| place_in(&templates.table, name));
        Ok(self.list_with_values(values))
    }

    /// Lists all that is chosen once `settings` are installed with these choices.
    pub fn list_with(&self, settings: &Settings) -> Vec<Choice> {
        let chosen = settings.chosen().into_iter();
        self.list_with_values(chosen.map(|(name, value)| (name.to_owned(), value)).collect())
    }

    fn list_with_values(&self, values: Vec<(String, Given)>) -> Vec<Choice> {
        let mut list = vec![Choice::Preset(self.preset)];
        for (name, value) in values {
            list.push(Choice::Value { name, value });
        }
        if let Some(folder) = self.templates_folder() {
            list.push(Choice::Templates(folder.to_owned()));
        }
        list.push(Choice::Language(self.language));
        list.push(if self.is_settings_only { Choice::SettingsOnly } else { Choice::WholeMod });
        list
    }

    /// Returns what the record keeps when `built`, which was made from `settings`, is installed.
    pub fn for_record(&self, settings: &Settings, built: &Mod) -> RecordedChoices {
        let mut values = BTreeMap::new();
        for (name, given) in settings.chosen() {
            if let Some(value) = RecordedValue::of(given) {
                values.insert(name.to_owned(), value);
            }
        }
        RecordedChoices {
            preset: Some(self.preset.name().to_owned()),
            language: self.language,
            templates: self.templates.clone(),
            settings_only: self.is_settings_only,
            values: Some(values),
            written_ini: built.ini.as_ref().map(|ini| text::from_user(&ini.bytes)),
        }
    }
}

/// Returns a setting's place in `table`. A name that the table lacks comes after all others.
fn place_in(table: &Table, name: &str) -> usize {
    table.all().position(|setting| setting.name == name).unwrap_or(usize::MAX)
}
