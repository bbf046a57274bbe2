//! The player's choices as the menu works on them, and the changes that it can make to them.

use anyhow::Result;

use crate::cli::settings_args::Assignment;
use crate::generate::{Language, Mod, Templates};
use crate::install::Choices;
use crate::settings::{Layer, Preset, Setting, Settings};
use crate::simulate::Game;

#[derive(Clone)]
pub struct Draft {
    pub templates: Templates,
    pub settings: Settings,
    pub language: Language,
    /// Only the plugin of game settings is installed, with no scripts.
    pub is_settings_only: bool,
}

/// The answer to one question. All other choices stay as they are.
pub enum Change {
    Preset(Preset),
    Values(Vec<Assignment>),
    Language(Language),
}

impl Draft {
    pub fn of(mut choices: Choices) -> Result<Self> {
        let templates = choices.templates()?;
        let values = choices.changes(&templates)?;
        let settings = Settings::resolve(&templates.table, choices.preset, &[values])?;
        let is_settings_only = choices.is_settings_only;
        Ok(Self { templates, settings, language: choices.language, is_settings_only })
    }

    pub fn with(&self, change: &Change) -> Result<Self> {
        let mut draft = self.clone();
        match change {
            Change::Preset(preset) => {
                let values = self.layer_of(&self.chosen_values())?;
                draft.settings = Settings::resolve(&self.templates.table, *preset, &[values])?;
            }
            Change::Values(values) => {
                draft.settings = self.settings.with_layer(self.layer_of(values)?)?;
            }
            Change::Language(language) => draft.language = *language,
        }
        Ok(draft)
    }

    /// Returns each value that the player has set, as a `--set` flag.
    pub fn chosen_values(&self) -> Vec<Assignment> {
        let chosen = self.settings.chosen().into_iter();
        chosen.map(|(name, value)| Assignment::new(name, value)).collect()
    }

    /// Returns the value that the difficulty gives `setting`.
    pub fn usual_value(&self, setting: &Setting) -> Result<f64> {
        let plain = Settings::resolve(&self.templates.table, self.settings.preset, &[])?;
        Ok(plain.of(setting).value)
    }

    /// Builds the mod for the simulator.
    pub fn game(&self) -> Result<Game> {
        if self.is_settings_only {
            let built = Mod::settings_only(&self.settings, &self.templates)?;
            return Ok(Game::of(&self.settings.label(), &built)?);
        }
        let (game, _warnings) = Game::built(&self.settings, &self.templates)?;
        Ok(game)
    }

    fn layer_of(&self, values: &[Assignment]) -> Result<Layer> {
        let mut layer = Layer::default();
        for Assignment { name, value } in values {
            layer.add(&self.templates.table, name, value)?;
        }
        Ok(layer)
    }
}
