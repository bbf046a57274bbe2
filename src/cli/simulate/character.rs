//! Who is simulated: flags, over a character file, over a save, over a plain beginner.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::base::files::{self, shown};
use crate::base::text::counted;
use crate::cli::game_args::GameArgs;
use crate::cli::output;
use crate::plugin::vanilla;
use crate::repair::Library;
use crate::simulate::{Character, LoadOrigin, SavedCharacter, Traits};

#[derive(clap::Args)]
#[command(next_help_heading = "Character")]
pub struct CharacterArgs {
    /// Take attributes, skills, wounds, load and weapon from this save
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The same, from the newest save
    #[arg(long, conflicts_with = "save")]
    latest: bool,
    /// A TOML file with these flags' names as keys, and also Speed, Luck, skills and a weapon
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    /// Raises the bar and what can be carried [default: 40]
    #[arg(long, value_name = "N", value_parser = ranged(0.0, 255.0))]
    strength: Option<f64>,
    /// Raises the bar and its return [default: 40]
    #[arg(long, value_name = "N", value_parser = ranged(0.0, 255.0))]
    endurance: Option<f64>,
    /// Raises the bar and makes trips rarer [default: 40]
    #[arg(long, value_name = "N", value_parser = ranged(0.0, 255.0))]
    agility: Option<f64>,
    /// Raises the bar [default: 40]
    #[arg(long, value_name = "N", value_parser = ranged(0.0, 255.0))]
    willpower: Option<f64>,
    /// Each 25 makes running cheaper [default: 5]
    #[arg(long, value_name = "N", value_parser = ranged(0.0, 255.0))]
    athletics: Option<f64>,
    /// Weight carried [default: 100]
    #[arg(long, value_name = "N", value_parser = ranged(0.0, 100_000.0))]
    load: Option<f64>,
    /// The share of health that is left, as 0.5 or 50% [default: 100%]
    #[arg(long, value_name = "SHARE", value_parser = health)]
    health: Option<f64>,
}

impl CharacterArgs {
    /// `data` is a folder that may hold the game's plugins.
    pub fn resolve(&self, game: &GameArgs, data: Option<&Path>) -> Result<Character> {
        let character = self.whole(game, data)?.unwrap_or(Character::BEGINNER);
        Ok(self.flags().over_fixed(character))
    }

    /// Returns the character of the save and the file, or `None` if neither was given.
    pub fn whole(&self, game: &GameArgs, data: Option<&Path>) -> Result<Option<Character>> {
        let traits = self.character.as_deref().map(Traits::read).transpose()?;
        let save = if self.latest { Some(game.newest_save()?) } else { self.save.clone() };
        let Some(path) = save else {
            return Ok(traits.map(|traits| traits.over_fixed(Character::BEGINNER)));
        };
        let traits = traits.unwrap_or_default();
        let data = data.filter(|folder| files::contains(folder, vanilla::MASTER).unwrap_or(false));
        let (character, origin_of_load) = from_save(&path, game.library(data)?.as_ref())?;
        if self.load.is_none() && !traits.gives("load") {
            output::warning(&origin_of_load);
        }
        Ok(Some(traits.over_fixed(character)))
    }

    pub fn flags(&self) -> Traits {
        let mut traits = Traits::default();
        for (name, flag) in [
            ("strength", self.strength),
            ("endurance", self.endurance),
            ("agility", self.agility),
            ("willpower", self.willpower),
            ("athletics", self.athletics),
            ("load", self.load),
            ("health", self.health),
        ] {
            if let Some(value) = flag {
                traits.set(name, value);
            }
        }
        traits
    }
}

/// Returns the character of a save, and a note on how its load was found.
pub fn from_save(path: &Path, library: Option<&Library>) -> Result<(Character, String)> {
    let saved = Character::from_save(path, library)?;
    warn_of_missing_values(path, &saved);
    Ok((saved.character, load_note_with_advice(&saved)))
}

fn warn_of_missing_values(path: &Path, saved: &SavedCharacter) {
    for missing in &saved.missing_values {
        let name = missing.value.name();
        let assumed = missing.assumed;
        output::warning(&format!("{} does not hold {name}; taking {assumed}", shown(path)));
    }
}

/// Says how the load of a saved character was found. It names no flag, so the menu can show it.
pub fn load_note(saved: &SavedCharacter) -> String {
    let load = saved.character.load;
    match &saved.load_origin {
        LoadOrigin::Estimated { weight, unknown_items } => {
            let mut note = format!("the load of {weight:.0} is an estimate from the save's items");
            if *unknown_items > 0 {
                note += &format!(", less {} that no plugin has", counted(*unknown_items, "item"));
            }
            note
        }
        LoadOrigin::NoPlugins => {
            format!("a load of {load} is assumed, since the game's plugins were not found")
        }
        LoadOrigin::Unreadable { cause } => {
            format!("a load of {load} is assumed, since {}", crate::cli::remedy::joined(cause))
        }
    }
}

fn load_note_with_advice(saved: &SavedCharacter) -> String {
    let advice = match saved.load_origin {
        LoadOrigin::Estimated { .. } => "--load gives another",
        LoadOrigin::NoPlugins | LoadOrigin::Unreadable { .. } => {
            "give --load the weight that you carry"
        }
    };
    format!("{}; {advice}", load_note(saved))
}

pub fn ranged(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("it takes a number from {least} to {most}"))
    }
}

/// From `least` to 1. A number past 1 can only be a percentage, so its `%` may be left out.
pub fn share(least: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim_end_matches('%').parse::<f64>().ok();
        let share =
            number.map(|it| if text.ends_with('%') || it.abs() > 1.0 { it / 100.0 } else { it });
        let remedy = || format!("it takes {least} to 1, or {}% to 100%", least * 100.0);
        share.filter(|share| (least..=1.0).contains(share)).ok_or_else(remedy)
    }
}

/// A number a little past 1 is more likely a mistaken share than a wish for so few percent.
fn health(text: &str) -> Result<f64, String> {
    match text.parse::<f64>() {
        Ok(number) if number > 1.0 && number <= 2.0 => Err(format!(
            "write a share from 0 to 1, such as 0.5, or a percentage, such as 50% or {number}%"
        )),
        _ => share(0.0)(text),
    }
}

pub fn described(character: &Character) -> String {
    let Character { strength, endurance, agility, willpower, athletics, load, health, .. } =
        character;
    format!(
        "Strength {strength:.0}, Endurance {endurance:.0}, Agility {agility:.0}, Willpower {willpower:.0}, \
         Athletics {athletics:.0}, load {load:.0}, health {:.0}%",
        health * 100.0
    )
}
