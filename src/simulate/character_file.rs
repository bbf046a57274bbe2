//! The keys with which a file describes a character.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use toml::{Spanned, Value};

use super::amount::Amount;
use super::character::Character;
use super::document::{Document, Entries, in_file_order};
use crate::base::number::single;
use crate::base::text::{excerpt, suggestion};

const POINTS: RangeInclusive<f64> = 0.0..=255.0;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const LARGE: RangeInclusive<f64> = 0.0..=100_000.0;

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    limits: RangeInclusive<f64>,
    store: fn(&mut Character, f32),
}

/// A weapon's damage comes after its weight, because a damage of 0 takes the weapon away.
pub static KEYS: [Key; 20] = [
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
    character.weapon = (damage > 0.0).then(|| character.weapon.unwrap_or_default());
}

/// What a file or the command line says of a character. All else stays as it was.
#[derive(Clone, Debug, Default)]
pub struct Traits(Vec<(&'static str, Amount)>);

impl Traits {
    /// Reads a file that describes one character.
    pub fn read(path: &Path) -> Result<Self> {
        let document = Document::read(path)?;
        let entries: Entries = document.parse()?;
        let mut traits = Self::default();
        for (name, value) in in_file_order(&entries) {
            let amount = traits.add_entry(&document, name, value, &[])?;
            if amount.is_range() {
                return Err(document
                    .fault(value.span(), "only a scene draws from a range; write one number"));
            }
        }
        Ok(traits)
    }

    /// `other_keys` are those that the caller knows, for a hint on a misspelt name.
    pub(super) fn add_entry(
        &mut self,
        document: &Document,
        name: &Spanned<String>,
        value: &Spanned<Value>,
        other_keys: &[&str],
    ) -> Result<Amount> {
        let Some(key) = KEYS.iter().find(|key| key.name.eq_ignore_ascii_case(name.get_ref()))
        else {
            let known: Vec<&str> =
                KEYS.iter().map(|key| key.name).chain(other_keys.iter().copied()).collect();
            let all = format!("; the keys are {}", known.join(", "));
            let hint = suggestion(name.get_ref(), known, &all);
            let problem = format!("a character has no `{}`{hint}", excerpt(name.get_ref()));
            return Err(document.fault(name.span(), problem));
        };
        let amount = document.amount(value, &key.limits)?;
        self.0.push((key.name, amount));
        Ok(amount)
    }

    /// `name` is one of [`KEYS`].
    pub fn set(&mut self, name: &'static str, value: f64) {
        self.0.push((name, Amount::exactly(value)));
    }

    pub fn gives(&self, name: &str) -> bool {
        self.0.iter().any(|(own, _)| *own == name)
    }

    /// The same as `over`, for traits that hold no range.
    pub fn over_fixed(&self, character: Character) -> Character {
        self.over(character, &mut fastrand::Rng::with_seed(0))
    }

    /// Returns `character` with these traits. Of two values for one key, the later counts.
    pub fn over(&self, mut character: Character, random: &mut fastrand::Rng) -> Character {
        for key in &KEYS {
            if let Some((_, amount)) = self.0.iter().rfind(|(name, _)| *name == key.name) {
                (key.store)(&mut character, single(amount.draw(random)));
            }
        }
        character
    }
}
