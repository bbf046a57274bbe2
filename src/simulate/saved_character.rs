//! Reads the player's character out of a save, so that it can be simulated.

use std::path::Path;

use anyhow::{Context, Result};

use super::character::Character;
use crate::base::files::{self, shown};
use crate::base::{ActorValue, Failure};
use crate::repair::{Burden, PluginIndex};
use crate::save::{self, ModifierKind, Player, Save};

const HEAVIEST_LOAD: f32 = 100_000.0;
const MOST_HEALTH: f32 = 100_000.0;
/// A Fortify or Drain of this size or more can only come from a damaged save.
const ABSURD_FATIGUE_BONUS: f32 = 1e6;

/// The character of a save, with a record of which values had to be guessed.
#[derive(Clone, Debug)]
pub struct SavedCharacter {
    pub character: Character,
    pub load_origin: LoadOrigin,
    pub missing_values: Vec<MissingValue>,
}

/// Says how the character's load was found. A save lists the items, but not their total weight.
#[derive(Clone, Debug, PartialEq)]
pub enum LoadOrigin {
    /// The weights of the save's items were added up. Items that were not found in any plugin were
    /// left out.
    Estimated { weight: f32, unknown_items: usize },
    /// A beginner's load is assumed, because the game's plugins, which hold the weights, are not
    /// available.
    NoPlugins,
    /// A beginner's load is assumed, because the items could not be added up.
    Unreadable { cause: Failure },
}

/// An attribute or skill that the save does not hold, and the value that is assumed instead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MissingValue {
    pub value: ActorValue,
    pub assumed: f32,
}

impl Character {
    /// Reads the player of the save at `path`. The game's `plugins` say what the items weigh.
    pub fn from_save(path: &Path, plugins: Option<&PluginIndex>) -> Result<SavedCharacter> {
        let bytes = files::read(path, save::LIMIT_MB)?;
        let cannot_read = || format!("cannot read {}", shown(path));
        let save = Save::parse(&bytes).with_context(cannot_read)?;
        let player = save.player().with_context(cannot_read)?;

        let mut character = Self::BEGINNER;
        let missing_values = character.take_attributes_and_skills(&player);
        character.take_fatigue_bonus(&player);
        character.take_health(&player);
        let load_origin = match plugins {
            Some(plugins) => character.take_load(&save, &player, plugins),
            None => LoadOrigin::NoPlugins,
        };
        Ok(SavedCharacter { character, load_origin, missing_values })
    }

    fn take_attributes_and_skills(&mut self, player: &Player) -> Vec<MissingValue> {
        let mut missing = Vec::new();
        for (value, field) in [
            (ActorValue::STRENGTH, &mut self.strength),
            (ActorValue::ENDURANCE, &mut self.endurance),
            (ActorValue::AGILITY, &mut self.agility),
            (ActorValue::WILLPOWER, &mut self.willpower),
            (ActorValue::SPEED, &mut self.speed),
            (ActorValue::LUCK, &mut self.luck),
            (ActorValue::ATHLETICS, &mut self.athletics),
            (ActorValue::ACROBATICS, &mut self.acrobatics),
            (ActorValue::BLADE, &mut self.blade),
            (ActorValue::BLOCK, &mut self.block),
            (ActorValue::HAND_TO_HAND, &mut self.hand_to_hand),
            (ActorValue::MARKSMAN, &mut self.marksman),
        ] {
            match player.current(value) {
                Some(current) if current.is_finite() => *field = current.clamp(0.0, 255.0),
                _ => missing.push(MissingValue { value, assumed: *field }),
            }
        }
        missing
    }

    fn take_fatigue_bonus(&mut self, player: &Player) {
        let bonus = player.modifier(ModifierKind::Max, ActorValue::FATIGUE).value;
        if bonus.abs() < ABSURD_FATIGUE_BONUS {
            self.fatigue_bonus = bonus;
        }
    }

    fn take_health(&mut self, player: &Player) {
        let Some(health_left) = player.current(ActorValue::HEALTH) else { return };
        // Wounds are a negative modifier.
        let wounds = player.modifier(ModifierKind::Damage, ActorValue::HEALTH).value;
        let full_health = health_left - wounds;
        if (1.0..=MOST_HEALTH).contains(&full_health) {
            self.max_health = full_health;
        }
        let share_left = health_left / full_health;
        if share_left.is_finite() {
            self.health = share_left.clamp(0.01, 1.0);
        }
    }

    fn take_load(&mut self, save: &Save, player: &Player, plugins: &PluginIndex) -> LoadOrigin {
        match Burden::of(save, player, plugins) {
            Ok(Burden { weight, weapon, unknown_items }) => {
                self.load = weight.min(HEAVIEST_LOAD);
                self.weapon = weapon;
                LoadOrigin::Estimated { weight, unknown_items }
            }
            Err(cause) => LoadOrigin::Unreadable { cause },
        }
    }
}
