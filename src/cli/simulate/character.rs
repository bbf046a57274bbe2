//! The flags that say whom to simulate, shared by `simulate` and `tune`.
//!
//! The character starts as a beginner. A save changes that, then a character file, and then each
//! flag such as `--strength`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::value_parsers::{health, ranged};
use super::wording::load_note;
use crate::base::files::{self, shown};
use crate::cli::game_args::GameArgs;
use crate::cli::output;
use crate::plugin::vanilla;
use crate::simulate::{Character, LoadOrigin, SavedCharacter, Traits};

#[derive(clap::Args)]
#[command(next_help_heading = "Character")]
pub struct CharacterArgs {
    /// Take attributes, skills, wounds, load and weapon from this save
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The same, from the newest save
    #[arg(long, conflicts_with = "save")]
    pub latest: bool,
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
    /// Returns the character that all these flags describe. If the folder `data` holds the game's
    /// plugins, they say what the items of a save weigh.
    pub fn resolve(&self, game: &GameArgs, data: Option<&Path>) -> Result<Character> {
        let character = self.of_save_and_file(game, data)?.unwrap_or(Character::BEGINNER);
        Ok(self.traits_of_flags().applied_to(character))
    }

    /// Returns the character of the save and the character file, or `None` if neither was given.
    pub fn of_save_and_file(
        &self,
        game: &GameArgs,
        data: Option<&Path>,
    ) -> Result<Option<Character>> {
        let traits_of_file = match &self.character {
            Some(path) => Traits::read(path)?,
            None => Traits::default(),
        };
        let save = if self.latest { Some(game.newest_save()?) } else { self.save.clone() };
        if save.is_none() && self.character.is_none() {
            return Ok(None);
        }

        let mut character = Character::BEGINNER;
        if let Some(path) = &save {
            let saved = read_save(path, game, data)?;
            let is_load_given = self.load.is_some() || traits_of_file.has("load");
            if !is_load_given {
                warn_of_uncertain_load(&saved);
            }
            character = saved.character;
        }
        Ok(Some(traits_of_file.applied_to(character)))
    }

    /// Returns what flags such as `--strength` give.
    pub fn traits_of_flags(&self) -> Traits {
        let mut traits = Traits::default();
        for (key, flag) in [
            ("strength", self.strength),
            ("endurance", self.endurance),
            ("agility", self.agility),
            ("willpower", self.willpower),
            ("athletics", self.athletics),
            ("load", self.load),
            ("health", self.health),
        ] {
            if let Some(value) = flag {
                traits.set(key, value);
            }
        }
        traits
    }
}

/// Reads the character of a save, and warns of each value that the save lacks.
fn read_save(path: &Path, game: &GameArgs, data: Option<&Path>) -> Result<SavedCharacter> {
    // `--data` may be a folder with only the mod in it. The game's own folder is used then.
    let data = data.filter(|folder| files::contains(folder, vanilla::MASTER).unwrap_or(false));
    let plugins = game.plugins(data)?;
    let saved = Character::from_save(path, plugins.as_ref())?;
    for missing in &saved.missing_values {
        let name = missing.value.name();
        let assumed = missing.assumed;
        output::warning(&format!("{} does not hold {name}; taking {assumed}", shown(path)));
    }
    Ok(saved)
}

fn warn_of_uncertain_load(saved: &SavedCharacter) {
    let advice = match saved.load_origin {
        LoadOrigin::Estimated { .. } => "--load gives another",
        LoadOrigin::NoPlugins | LoadOrigin::Unreadable { .. } => {
            "give --load the weight that you carry"
        }
    };
    output::warning(&format!("{}; {advice}", load_note(saved)));
}
