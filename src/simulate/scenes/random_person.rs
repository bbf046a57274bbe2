//! A person of some level, drawn at random. The figures are ours, and span real characters.

use std::ops::Range;

use crate::base::number::single;
use crate::simulate::character::Character;

pub fn someone(level: f64, random: &mut fastrand::Rng) -> Character {
    let mut grown = |start: Range<f64>, gain: f64| {
        let at_start = between(start, random);
        let gained = gain * (level - 1.0) * between(0.5..1.5, random);
        single((at_start + gained).min(100.0).round())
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
    // The game without the mod lets each point of Strength carry 5.
    person.load = 5.0 * person.strength * single(between(0.15..0.67, random));
    person.weapon_damage = single(8.0 + 0.7 * level);
    person.weapon = Some(single(between(8.0..22.0 + 1.5 * level, random)));
    person.armour = single((between(0.03..0.2, random) + 0.015 * level).min(0.6));
    person
}

fn between(range: Range<f64>, random: &mut fastrand::Rng) -> f64 {
    range.start + (range.end - range.start) * random.f64()
}
