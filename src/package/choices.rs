//! The builds that the zip offers, of which the player installs one.
//!
//! Each is a folder of the zip that is laid out like `Data`. The mod manager Wrye Bash calls such
//! folders sub-packages, and sorts them by the number at the start of their names.

use anyhow::Result;
use serde::Serialize;

use crate::engine::SimulationError;
use crate::generate::{Mod, Templates};
use crate::settings::{Given, Layer, Preset, Settings};
use crate::simulate::{self, Character, Game, Trial};

/// The folder with the sounds, which every scripted choice needs.
pub const CORE_FOLDER: &str = "00 Core";
const SCRIPTED_NUMBER: u8 = 10;
const SETTINGS_ONLY_NUMBER: u8 = 20;

/// One choice. The installers' templates in `texts/` read its fields by name.
#[derive(Serialize)]
pub struct Choice {
    pub name: String,
    pub folder: String,
    pub description: String,
    pub plugin: String,
    /// The files in its folder, apart from the plugin and the INI.
    pub others: Vec<String>,
    pub is_scripted: bool,
    /// Whether installers preselect it. This is true of exactly one choice.
    pub is_default: bool,
    #[serde(skip)]
    pub built: Mod,
}

/// Builds each preset, then `chosen` if it differs from its preset, then the plugins that have
/// only game settings. What `chosen` leaves to other mods, every choice leaves to them.
pub fn all(
    chosen: &Settings,
    settings_file: Option<&str>,
    templates: &Templates,
) -> Result<Vec<Choice>> {
    let mut choices = Vec::new();
    for preset in Preset::ALL {
        let settings = preset_for(chosen, preset, templates)?;
        let built = Mod::without_sounds(&settings, templates)?;
        let mut choice = Choice::new(title(preset), preset.summary(), built)?;
        choice.is_default = preset == chosen.preset && !chosen.is_changed();
        choices.push(choice);
    }
    if chosen.is_changed() {
        choices.push(custom(chosen, settings_file, templates)?);
    }

    // Settings-only plugins have no scripts, so a user's templates do not apply to them.
    let built_in = Templates::built_in()?;
    for preset in Preset::DIFFICULTIES {
        let settings = preset_for(chosen, preset, &built_in)?;
        let built = Mod::settings_only(&settings, &built_in)?;
        let name = format!("{} (settings only)", title(preset));
        let summary = "Needs no OBSE. Only running, jumping and fighting tire.";
        choices.push(Choice::new(name, summary, built)?);
    }
    Ok(choices)
}

/// Returns the settings of `preset`, with `vanilla` wherever `chosen` has it.
fn preset_for(chosen: &Settings, preset: Preset, templates: &Templates) -> Result<Settings> {
    let table = &templates.table;
    let mut layer = Layer::default();
    for name in chosen.left_alone() {
        // The built-in table lacks the settings of a user's features.
        if table.named(name).is_some() {
            layer.add(table, name, &Given::Vanilla.to_string())?;
        }
    }
    Ok(Settings::resolve(table, preset, &[layer])?)
}

fn custom(chosen: &Settings, settings_file: Option<&str>, templates: &Templates) -> Result<Choice> {
    let preset = chosen.preset.name();
    let summary = match settings_file {
        Some(file) => format!("The {preset} preset with changes from {file}."),
        None => format!("The {preset} preset with changes."),
    };
    let built = Mod::without_sounds(chosen, templates)?;
    let mut choice = Choice::new("Custom".to_owned(), &summary, built)?;
    choice.is_default = true;
    Ok(choice)
}

/// Returns the preset's name with a capital letter.
fn title(preset: Preset) -> String {
    let (initial, rest) = preset.name().split_at(1);
    format!("{}{rest}", initial.to_uppercase())
}

impl Choice {
    fn new(name: String, summary: &str, mut built: Mod) -> Result<Self> {
        let description = match how_it_plays(&Game::of(&name, &built)?) {
            Ok(figures) => format!("{summary} {figures}"),
            // A user's script may use a command that the simulator lacks, and still work in the
            // game. So this is only a warning.
            Err(error) => {
                let warning =
                    format!("{error}, so the installer does not say how long a run lasts");
                built.warnings.push(warning);
                summary.to_owned()
            }
        };
        let is_scripted = built.ini.is_some();
        let number = if is_scripted { SCRIPTED_NUMBER } else { SETTINGS_ONLY_NUMBER };
        Ok(Self {
            folder: format!("{number} {name}"),
            description,
            plugin: built.plugin.path.clone(),
            others: built.others.iter().map(|file| file.path.clone()).collect(),
            is_scripted,
            is_default: false,
            name,
            built,
        })
    }
}

/// Simulates a beginner's run, and returns a sentence about it.
fn how_it_plays(game: &Game) -> Result<String, SimulationError> {
    let character = Character::BEGINNER;
    let stamina = simulate::stamina(&Trial::running(character), game)?;
    let runs = match stamina.run.exhausted_after {
        Some(seconds) => format!("runs for {seconds:.0} s"),
        None => "never runs out".to_owned(),
    };
    let refills = match stamina.refills_in {
        Some(seconds) => format!("refills in {seconds:.0} s"),
        None => "never refills".to_owned(),
    };
    Ok(format!("A beginner who carries {} {runs} and {refills}.", character.load))
}
