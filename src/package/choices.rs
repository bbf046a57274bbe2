//! What the archive offers. Each choice is a folder laid out like `Data`, which Wrye Bash calls a
//! sub-package.

use anyhow::Result;
use serde::Serialize;

use crate::engine::SimulationError;
use crate::generate::{Mod, Templates};
use crate::settings::{Preset, Settings};
use crate::simulate::{self, Character, Game, Stamina, Trial};

/// What every scripted choice needs.
pub const CORE_FOLDER: &str = "00 Core";

#[derive(Serialize)]
pub struct Choice {
    pub name: String,
    pub folder: String,
    pub description: String,
    pub plugin: String,
    /// The rest of its folder.
    pub others: Vec<String>,
    pub is_scripted: bool,
    pub is_default: bool,
    #[serde(skip)]
    pub built: Mod,
}

pub fn all(chosen: &Settings, source: Option<&str>, templates: &Templates) -> Result<Vec<Choice>> {
    let has_own = chosen.is_changed();
    let mut choices = Vec::new();
    for preset in Preset::ALL {
        let built =
            Mod::without_sounds(&Settings::resolve(&templates.table, preset, &[])?, templates)?;
        let is_default = !has_own && preset == chosen.preset;
        let choice = Choice::new(10, format!("{preset:?}"), preset.summary(), built)?;
        choices.push(Choice { is_default, ..choice });
    }
    if has_own {
        let from = source.map(|file| format!(" from {file}")).unwrap_or_default();
        let summary = format!("The {} preset with changes{from}.", chosen.preset.name());
        let built = Mod::without_sounds(chosen, templates)?;
        let choice = Choice::new(10, "Custom".to_owned(), &summary, built)?;
        choices.push(Choice { is_default: true, ..choice });
    }
    let plain = Templates::built_in()?;
    for preset in Preset::DIFFICULTIES {
        let built = Mod::settings_only(&Settings::resolve(&plain.table, preset, &[])?, &plain)?;
        let summary = "Needs no OBSE. Only running, jumping and fighting tire.";
        choices.push(Choice::new(20, format!("{preset:?} (settings only)"), summary, built)?);
    }
    Ok(choices)
}

impl Choice {
    fn new(number: u8, name: String, summary: &str, mut built: Mod) -> Result<Self> {
        let figures = figures(&Game::of(&name, &built)?).unwrap_or_else(|error| {
            built
                .warnings
                .push(format!("{error}, so the installer does not say how long a run lasts"));
            String::new()
        });
        Ok(Self {
            folder: format!("{number} {name}"),
            description: format!("{summary}{figures}"),
            plugin: built.plugin.path.clone(),
            others: built.others.iter().map(|it| it.path.clone()).collect(),
            is_scripted: built.ini.is_some(),
            is_default: false,
            name,
            built,
        })
    }
}

fn figures(game: &Game) -> Result<String, SimulationError> {
    let character = Character::BEGINNER;
    let Stamina { run, refills_in, .. } = simulate::stamina(&Trial::running(character), game)?;
    let runs =
        run.exhausted_after.map_or("never runs out".into(), |it| format!("runs for {it:.0} s"));
    let rests = refills_in.map_or("never refills".into(), |it| format!("refills in {it:.0} s"));
    Ok(format!(" A beginner who carries {} {runs} and {rests}.", character.load))
}
