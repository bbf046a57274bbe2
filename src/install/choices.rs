//! What the player chose for the install that is there, so that an update can keep it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::record::Record;
use super::setup::Setup;
use crate::base::files::{self, shown};
use crate::base::text;
use crate::generate::{INI_FILE, Language, Templates, ini};
use crate::settings::{Layer, Preset};

/// The part that the record holds. The settings are in the installed INI.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Remembered {
    preset: Option<String>,
    #[serde(default)]
    language: Language,
    templates: Option<OwnTemplates>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct OwnTemplates {
    folder: String,
    /// For the day when the folder is gone.
    copy: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub preset: Preset,
    pub language: Language,
    templates: Option<OwnTemplates>,
    /// Its path and bytes.
    ini: Option<(PathBuf, Vec<u8>)>,
}

impl Choices {
    pub fn afresh(preset: Preset) -> Self {
        Self { preset, ..Self::default() }
    }

    /// Nothing if the mod that is there is not ours.
    pub fn installed(setup: &Setup) -> Result<Option<Self>> {
        let (record, path) =
            (Record::read(setup)?, files::join_ignoring_case(&setup.destination, INI_FILE)?);
        let bytes = files::read_if_present(&path, files::TEXT_LIMIT_MB)?;
        let titled = bytes.as_deref().and_then(ini::preset_in_title);
        if record.is_none() && titled.is_none() {
            return Ok(None);
        }
        let Remembered { preset, language, templates } =
            record.map(|it| it.choices).unwrap_or_default();
        let recorded = preset.and_then(|name| Preset::from_str(&name, true).ok());
        let preset = titled.or(recorded).unwrap_or_default();
        Ok(Some(Self { preset, language, templates, ini: bytes.map(|bytes| (path, bytes)) }))
    }

    /// Keeps a copy of the folder, and builds from that copy.
    pub fn use_templates(&mut self, folder: &Path) -> Result<Templates> {
        let copy = Templates::texts_in(folder)?;
        let templates = Templates::from_texts(folder, &copy)?;
        let folder = std::path::absolute(folder)?.to_string_lossy().into_owned();
        self.templates = Some(OwnTemplates { folder, copy });
        Ok(templates)
    }

    pub fn templates_folder(&self) -> Option<&Path> {
        self.templates.as_ref().map(|it| Path::new(&it.folder))
    }

    /// As their folder now has them, or else as they last were.
    pub fn templates(&mut self) -> Result<Templates> {
        let Some(OwnTemplates { folder, copy }) = self.templates.clone() else {
            return Templates::built_in();
        };
        let folder = Path::new(&folder);
        if files::is_folder(folder)? {
            return self.use_templates(folder);
        }
        Templates::from_texts(folder, &copy).with_context(|| {
            format!(
                "{} is gone, and its copy does not build; give --preset to start again",
                shown(folder)
            )
        })
    }

    /// How the installed INI differs from its preset.
    pub fn changes(&self, templates: &Templates) -> Result<Layer> {
        match &self.ini {
            // A later release may have better values for a preset.
            Some((path, bytes)) if !ini::is_plain_preset(bytes) => {
                let text = text::from_user(bytes);
                Ok(Layer::changes_in_ini(&templates.table, self.preset, &text, &shown(path))?)
            }
            _ => Ok(Layer::default()),
        }
    }

    pub fn remembered(&self) -> Remembered {
        Remembered {
            preset: Some(self.preset.name().to_owned()),
            language: self.language,
            templates: self.templates.clone(),
        }
    }
}
