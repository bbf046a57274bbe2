//! Generates a random person of a given level, for a role in a scene that has the key `level`.
//!
//! The ranges are our own choice. They are meant to cover the characters that players make.

use std::ops::Range;

use crate::base::number::single;
use crate::simulate::character::Character;

pub fn random_person(level: f64, random: &mut fastrand::Rng) -> Character {
    let mut grown = |at_level_1: Range<f64>, gain_in_a_level: f64| {
        let start = between(at_level_1, random);
        let gained = gain_in_a_level * (level - 1.0) * between(0.5..1.5, random);
        single((start + gained).min(100.0).round())
    };
    let mut person = Character {
        strength: grown(30.0..55.0, 1.5),
        endurance: grown(30.0..55.0, 1.5),
        agility: grown(30.0..55.0, 1.5),
        willpower: grown(30.0..55.0, 1.5),
        athletics: grown(5.0..30.0, 2.0),
        block: grown(5.0..30.0, 2.0),
        blade: grown(20.0..40.0, 2.5),
        ..Character::BEGINNER
    };
    person.max_health = 2.0 * person.endurance + single(7.0 * level);

    let vanilla_capacity = 5.0 * person.strength;
    person.load = vanilla_capacity * single(between(0.15..0.67, random));

    let heaviest_weapon = 22.0 + 1.5 * level;
    person.weapon = Some(single(between(8.0..heaviest_weapon, random)));
    person.weapon_damage = single(8.0 + 0.7 * level);

    let armour = between(0.03..0.2, random) + 0.015 * level;
    person.armour = single(armour.min(0.6));
    person
}

fn between(range: Range<f64>, random: &mut fastrand::Rng) -> f64 {
    range.start + (range.end - range.start) * random.f64()
}
