//! The file after `--config`, which is TOML or a RealisticFatigue.ini.

use std::path::Path;

use anyhow::Result;

use crate::base::files::{self, shown};
use crate::base::text;
use crate::generate::Language;
use crate::settings::ini::Ini;
use crate::settings::{LANGUAGE_KEY, Layer, PRESET_KEY, Preset, Table, word_in_toml};

#[derive(Clone)]
pub struct ConfigFile {
    /// Only a TOML file can name a preset or a language.
    pub preset: Option<Preset>,
    pub language: Option<Language>,
    shown_path: String,
    text: String,
    is_ini: bool,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = text::from_user(&files::read(path, files::TEXT_LIMIT_MB)?);
        let is_ini = files::has_extension(path, "ini") || Ini::recognises(&text);
        let mut file = Self { preset: None, language: None, shown_path: shown(path), text, is_ini };
        if !is_ini {
            file.preset = word_in_toml(&file.text, &file.shown_path, PRESET_KEY)?;
            file.language = word_in_toml(&file.text, &file.shown_path, LANGUAGE_KEY)?;
        }
        Ok(file)
    }

    pub fn layer(&self, table: &Table) -> Result<Layer> {
        if self.is_ini {
            Ok(Layer::from_ini(table, &self.text, &self.shown_path)?)
        } else {
            Ok(Layer::from_toml(table, &self.text, &self.shown_path)?)
        }
    }
}
