//! The values that the player gave to settings, as the record and the installed INI tell them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::record::{RecordedChoices, RecordedValue, UserTemplates};
use super::releases::Release;
use crate::base::files::shown;
use crate::base::text;
use crate::generate::{Templates, ini};
use crate::settings::{Given, Layer, Preset};

#[derive(Clone, Debug)]
pub struct InstalledIni {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub enum ChosenValues {
    #[default]
    None,
    /// The record lists the values, and the INI may have been edited since.
    Recorded { values: BTreeMap<String, RecordedValue>, edited_ini: Option<EditedIni> },
    /// Only the INI can tell. It is from an earlier release, from a zip or from `build`.
    OnlyInIni(UnrecordedIni),
}

#[derive(Clone, Debug)]
pub struct EditedIni {
    as_written: String,
    present: InstalledIni,
}

#[derive(Clone, Debug)]
pub struct UnrecordedIni {
    present: InstalledIni,
    preset: Preset,
    /// These are the templates as they were at the install. Their folder may have changed since.
    templates: Option<UserTemplates>,
}

impl ChosenValues {
    /// Returns the installed preset, and the values that were given on top of that preset.
    pub fn of(recorded: &RecordedChoices, ini: Option<InstalledIni>) -> (Preset, Self) {
        let recorded_preset = recorded.preset.as_deref().and_then(Preset::named);
        let recorded_preset = recorded_preset.unwrap_or_default();
        // A plugin of game settings reads no INI, so any INI beside that plugin is a leftover.
        let Some(present) = ini.filter(|_| !recorded.settings_only) else {
            let values = recorded.values.clone().unwrap_or_default();
            return (recorded_preset, Self::Recorded { values, edited_ini: None });
        };
        if let Some(values) = &recorded.values
            && let Some(as_written) = &recorded.written_ini
            && !ini::is_from_another_build(&present.bytes, as_written.as_bytes())
        {
            let edited_ini = Some(EditedIni { as_written: as_written.clone(), present });
            return (recorded_preset, Self::Recorded { values: values.clone(), edited_ini });
        }

        let preset = ini::preset_in_title(&present.bytes).unwrap_or(recorded_preset);
        if ini::is_plain_preset(&present.bytes) {
            return (preset, Self::None);
        }
        let templates = recorded.templates.clone();
        (preset, Self::OnlyInIni(UnrecordedIni { present, preset, templates }))
    }

    /// Returns the values that `templates` accept. The layer warns of each of the others.
    pub fn layer(&self, templates: &Templates) -> Result<Layer> {
        let table = &templates.table;
        match self {
            Self::None => Ok(Layer::default()),
            Self::Recorded { edited_ini, .. } => {
                let mut layer = Layer::default();
                layer.add_earlier_choices(table, &self.recorded());
                if let Some(EditedIni { as_written, present }) = edited_ini {
                    let text = text::from_user(&present.bytes);
                    layer.add_ini_edits(table, as_written, &text, &shown(&present.path));
                }
                Ok(layer)
            }
            Self::OnlyInIni(ini) => Ok(ini.changes(templates)?.fitted_to(table)),
        }
    }

    /// Returns every value, even one that `templates` no longer accept.
    pub fn all(&self, templates: &Templates) -> Result<Vec<(String, Given)>> {
        if let Self::OnlyInIni(ini) = self {
            return Ok(ini.changes(templates)?.values().to_vec());
        }
        let mut all = self.layer(templates)?.values().to_vec();
        for (name, value) in self.recorded() {
            let is_accepted = Layer::default().add(&templates.table, &name, &value.to_string());
            if is_accepted.is_err() && all.iter().all(|(listed, _)| *listed != name) {
                all.push((name, value));
            }
        }
        Ok(all)
    }

    fn recorded(&self) -> Vec<(String, Given)> {
        let Self::Recorded { values, .. } = self else { return Vec::new() };
        values.iter().map(|(name, value)| (name.clone(), value.as_given())).collect()
    }
}

impl UnrecordedIni {
    /// Compares the INI with the defaults that it was built from. `present_templates` stand in for
    /// templates that were not recorded, or whose copy no longer builds.
    fn changes(&self, present_templates: &Templates) -> Result<Layer> {
        let copy = self.templates.as_ref().and_then(|recorded| {
            Templates::from_texts(Path::new(&recorded.folder), &recorded.copy).ok()
        });
        let templates = copy.as_ref().unwrap_or(present_templates);
        let built_in = Templates::built_in()?;
        let text = text::from_user(&self.present.bytes);
        let old_defaults = match Release::of_ini(&text, &built_in, self.templates.is_some())? {
            Some(release) => release.defaults(self.preset, templates, &built_in)?,
            None => Layer::default(),
        };
        let file = shown(&self.present.path);
        Ok(Layer::changes_in_ini(&templates.table, self.preset, &old_defaults, &text, &file)?)
    }
}
