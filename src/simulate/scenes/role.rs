//! One member of a scene's cast. A role's values may be ranges, so each run draws its own actor
//! from them at random.

use super::random_person::random_person;
use crate::base::number::single;
use crate::engine::{Actor, Species, Tactics};
use crate::simulate::amount::Amount;
use crate::simulate::character::Character;
use crate::simulate::character_file::Traits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoleKind {
    #[default]
    Person,
    Creature,
    Horse,
}

/// A role refers to another by its position in the cast.
#[derive(Clone, Debug, Default)]
pub struct Role {
    pub name: String,
    pub kind: RoleKind,
    pub is_female: bool,
    pub is_off_camera: bool,
    pub is_essential: bool,
    /// This is the role that this one rides.
    pub mount: Option<usize>,
    pub level: Option<Amount>,
    /// An earlier role, whose level is the upper limit for this role's level.
    pub level_up_to: Option<usize>,
    /// This is an earlier role, whose character this one copies.
    pub copy_of: Option<usize>,
    /// The full health is multiplied by this.
    pub toughness: Option<Amount>,
    pub tactics: Tactics,
    pub traits: Traits,
}

/// A role as one run has drawn it.
#[derive(Clone, Copy)]
pub struct DrawnRole {
    pub character: Character,
    level: Option<f64>,
}

impl Role {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Draws a character. `earlier` has what was drawn for the roles before this one.
    pub fn draw(&self, earlier: &[DrawnRole], random: &mut fastrand::Rng) -> DrawnRole {
        let level = self.draw_level(earlier, random);
        let original = self.copy_of.and_then(|position| earlier.get(position));
        let start = if let Some(original) = original {
            original.character
        } else if let Some(level) = level {
            random_person(level, random)
        } else {
            self.kind.usual_character()
        };
        let mut character = self.traits.drawn_for(start, random);
        if let Some(toughness) = self.toughness {
            character.max_health *= single(toughness.draw(random));
        }
        DrawnRole { character, level }
    }

    fn draw_level(&self, earlier: &[DrawnRole], random: &mut fastrand::Rng) -> Option<f64> {
        let levels = self.level?;
        let limit = self.level_up_to.and_then(|position| earlier.get(position)?.level);
        let highest = levels.most.min(limit.unwrap_or(f64::INFINITY));
        let lowest = levels.least.min(highest);
        // The range is widened by half a level at each end, so that after rounding every level is
        // equally likely.
        let widened = Amount { least: lowest - 0.5, most: highest + 0.5 };
        Some(widened.draw(random).round())
    }

    /// Returns the actor who plays this role as `character`.
    pub fn actor(&self, character: &Character) -> Actor {
        let mut actor = character.actor_of(self.species());
        actor.gear.tactics = self.tactics;
        actor.is_off_camera = self.is_off_camera;
        actor.is_essential = self.is_essential;
        actor
    }

    fn species(&self) -> Species {
        match self.kind {
            RoleKind::Person if self.is_female => Species::Woman,
            RoleKind::Person => Species::Man,
            RoleKind::Creature => Species::Beast,
            RoleKind::Horse => Species::Horse,
        }
    }
}

impl RoleKind {
    /// Returns the character of a role that has no keys.
    fn usual_character(self) -> Character {
        match self {
            Self::Person => Character::BEGINNER,
            Self::Creature | Self::Horse => {
                Character { load: 0.0, weapon: Some(0.0), armour: 0.0, ..Character::BEGINNER }
            }
        }
    }
}
