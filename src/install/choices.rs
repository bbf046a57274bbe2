//! What the player chose for the install that is there, so that an update can keep it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::record::{Record, RecordedChoices, UserTemplates};
use super::setup::Setup;
use crate::base::files::{self, shown};
use crate::base::{Failure, Flag, text};
use crate::generate::{INI_FILE, Language, Templates, ini};
use crate::settings::{Given, Layer, Preset, Settings};

#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub preset: Preset,
    pub language: Language,
    /// Only the plugin of game settings is installed, with no scripts.
    pub is_settings_only: bool,
    templates: Option<UserTemplates>,
    ini: Option<InstalledIni>,
}

#[derive(Clone, Debug)]
struct InstalledIni {
    path: PathBuf,
    bytes: Vec<u8>,
}

/// One way in which an install differs from a plain one.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Preset(Preset),
    Value { name: String, value: Given },
    Templates(PathBuf),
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
        let preset_of_record = recorded.preset.as_deref().and_then(Preset::named);
        Ok(Some(Self {
            preset: preset_of_ini.or(preset_of_record).unwrap_or_default(),
            language: recorded.language,
            is_settings_only: recorded.settings_only,
            templates: recorded.templates,
            ini: bytes.map(|bytes| InstalledIni { path, bytes }),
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

    /// Returns how the installed INI differs from its preset.
    pub fn changes(&self, templates: &Templates) -> Result<Layer> {
        let Some(installed) = &self.ini else { return Ok(Layer::default()) };
        // A later release may have better values for a preset.
        if ini::is_plain_preset(&installed.bytes) {
            return Ok(Layer::default());
        }
        let text = text::from_user(&installed.bytes);
        let file = shown(&installed.path);
        Ok(Layer::changes_in_ini(&templates.table, self.preset, &text, &file)?)
    }

    /// Lists what sets these choices apart from a plain install of `preset`.
    pub fn differences_from(mut self, preset: Preset) -> Vec<Choice> {
        let mut differences = Vec::new();
        if self.preset != preset {
            differences.push(Choice::Preset(self.preset));
        }
        // Choices that no longer build must not stand in the way of a fresh start.
        let templates = self.templates().or_else(|_| Templates::built_in());
        let changes = templates.and_then(|templates| self.changes(&templates)).unwrap_or_default();
        for (name, value) in changes.values() {
            differences.push(Choice::Value { name: name.clone(), value: *value });
        }
        if let Some(folder) = self.templates_folder() {
            differences.push(Choice::Templates(folder.to_owned()));
        }
        differences
    }

    /// Lists the choices that are lost when `settings` start again from a preset.
    pub fn replaced_by(self, settings: &Settings) -> Vec<Choice> {
        let mut lost = self.differences_from(settings.preset);
        for (name, value) in settings.changes() {
            let given_again = Choice::Value { name: name.to_owned(), value };
            lost.retain(|choice| *choice != given_again);
        }
        lost
    }

    pub fn for_record(&self) -> RecordedChoices {
        RecordedChoices {
            preset: Some(self.preset.name().to_owned()),
            language: self.language,
            templates: self.templates.clone(),
            settings_only: self.is_settings_only,
        }
    }
}
