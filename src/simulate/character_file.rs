//! Reads keys such as `strength = 55`, and applies them to a character.
//!
//! A character file, the cast of a scene and the command line all use these keys.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use toml::{Spanned, Value};

use super::amount::Amount;
use super::character::Character;
use super::document::{Document, Entries, in_file_order};
use crate::base::number::single;
use crate::base::text::excerpt;
use crate::base::{Failure, Remedy};

const POINTS: RangeInclusive<f64> = 0.0..=255.0;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const LARGE: RangeInclusive<f64> = 0.0..=100_000.0;

#[derive(Debug)]
struct Key {
    name: &'static str,
    limits: RangeInclusive<f64>,
    store: fn(&mut Character, f32),
}

/// Keys are applied in this order. A weapon's damage must come after its weight, because a damage
/// of 0 takes the weapon away.
static KEYS: [Key; 20] = [
    key("strength", POINTS, |who, value| who.strength = value),
    key("endurance", POINTS, |who, value| who.endurance = value),
    key("agility", POINTS, |who, value| who.agility = value),
    key("willpower", POINTS, |who, value| who.willpower = value),
    key("speed", POINTS, |who, value| who.speed = value),
    key("luck", POINTS, |who, value| who.luck = value),
    key("athletics", POINTS, |who, value| who.athletics = value),
    key("acrobatics", POINTS, |who, value| who.acrobatics = value),
    key("blade", POINTS, |who, value| who.blade = value),
    key("block", POINTS, |who, value| who.block = value),
    key("hand_to_hand", POINTS, |who, value| who.hand_to_hand = value),
    key("marksman", POINTS, |who, value| who.marksman = value),
    key("load", LARGE, |who, value| who.load = value),
    key("health", SHARE, |who, value| who.health = value),
    key("max_health", 1.0..=100_000.0, |who, value| who.max_health = value),
    key("max_fatigue", LARGE, |who, value| who.max_fatigue = Some(value)),
    key("fatigue_bonus", -100_000.0..=100_000.0, |who, value| who.fatigue_bonus = value),
    key("armour", SHARE, |who, value| who.armour = value),
    key("weapon_weight", LARGE, |who, value| who.weapon = Some(value)),
    key("weapon_damage", LARGE, set_weapon_damage),
];

const fn key(
    name: &'static str,
    limits: RangeInclusive<f64>,
    store: fn(&mut Character, f32),
) -> Key {
    Key { name, limits, store }
}

fn set_weapon_damage(character: &mut Character, damage: f32) {
    character.weapon_damage = damage;
    if damage <= 0.0 {
        character.weapon = None;
    } else if character.weapon.is_none() {
        character.weapon = Some(0.0);
    }
}

/// The values that a file or the command line gives for some of a character's keys.
#[derive(Clone, Debug, Default)]
pub struct Traits {
    given: Vec<GivenValue>,
}

#[derive(Clone, Copy, Debug)]
struct GivenValue {
    key: &'static str,
    amount: Amount,
}

impl Traits {
    /// Reads a file that describes one character.
    pub fn read(path: &Path) -> Result<Self> {
        let document = Document::read(path)?;
        let entries: Entries = document.parse()?;
        let mut traits = Self::default();
        for (name, value) in in_file_order(&entries) {
            let amount = traits.add_entry(&document, name, value, &[])?;
            if amount.is_range() {
                let failure = Failure::new("only a scene draws from a range", "write one number");
                return Err(document.failure_at(value.span(), failure));
            }
        }
        Ok(traits)
    }

    /// Adds the line `name = value` of `document`, and returns its amount.
    ///
    /// `other_keys` are the keys that the caller handles itself. They are used only to suggest a
    /// correction for a misspelt name.
    pub(super) fn add_entry(
        &mut self,
        document: &Document,
        name: &Spanned<String>,
        value: &Spanned<Value>,
        other_keys: &[&str],
    ) -> Result<Amount> {
        let Some(key) = KEYS.iter().find(|key| key.name.eq_ignore_ascii_case(name.get_ref()))
        else {
            return Err(document.failure_at(name.span(), unknown_key(name.get_ref(), other_keys)));
        };
        let amount = document.read_amount(value, key.limits.clone())?;
        self.given.push(GivenValue { key: key.name, amount });
        Ok(amount)
    }

    /// Sets the value of `key`, which must be the name of one of [`KEYS`].
    pub fn set(&mut self, key: &'static str, value: f64) {
        self.given.push(GivenValue { key, amount: Amount::exactly(value) });
    }

    pub fn has(&self, key: &str) -> bool {
        self.given.iter().any(|given| given.key == key)
    }

    /// Returns `character` with these traits, which must hold no range.
    pub fn applied_to(&self, character: Character) -> Character {
        self.drawn_for(character, &mut fastrand::Rng::with_seed(0))
    }

    /// Returns `character` with these traits, each picked at random from its range. If a key is
    /// given twice, the later value wins.
    pub fn drawn_for(&self, mut character: Character, random: &mut fastrand::Rng) -> Character {
        for key in &KEYS {
            if let Some(given) = self.given.iter().rfind(|given| given.key == key.name) {
                let value = single(given.amount.draw(random));
                (key.store)(&mut character, value);
            }
        }
        character
    }
}

fn unknown_key(name: &str, other_keys: &[&str]) -> Failure {
    let mut known: Vec<&str> = KEYS.iter().map(|key| key.name).collect();
    known.extend(other_keys);
    let remedy = Remedy::nearest(name, known.iter().copied())
        .unwrap_or_else(|| format!("the keys are {}", known.join(", ")).into());
    Failure::new(format!("a character has no `{}`", excerpt(name)), remedy)
}
