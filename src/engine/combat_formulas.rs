//! The game's formulas for close combat: the chances of each move, and the damage of a blow.

use super::actor::Actor;
use super::game_settings::GameSettings;
use super::gear::Tactics;
use crate::base::ActorValue;

/// The largest share of a blow's damage that a block can stop.
const MAX_SHARE_BLOCKED: f64 = 0.75;

/// Returns the chance that the actor dodges in a pause between its swings.
pub fn chance_of_dodge(actor: &Actor, is_foe_swinging: bool, settings: &GameSettings) -> f64 {
    if actor.gear.tactics == Tactics::Player {
        return 0.5;
    }
    let when_rested = settings.dodge_chance + settings.dodge_base;
    let percent = when_rested + settings.dodge_mult * tiredness(actor);
    let threat = if is_foe_swinging { 1.0 } else { 0.75 };
    threat * percent / 100.0
}

pub fn chance_of_power_attack(actor: &Actor, settings: &GameSettings) -> f64 {
    if actor.gear.tactics == Tactics::Player {
        return if tiredness(actor) < 0.5 { 1.0 / 7.0 } else { 0.0 };
    }
    let when_rested = settings.power_attack_chance + settings.power_attack_base;
    (when_rested + settings.power_attack_mult * tiredness(actor)) / 100.0
}

/// Returns the damage to health of a normal attack, before any block or armour.
pub fn damage_of_blow(attacker: &Actor, settings: &GameSettings) -> f64 {
    let from_fatigue = fatigue_factor(attacker, settings);
    let strength = attacker.current(ActorValue::STRENGTH);
    match attacker.gear.weapon {
        // A creature's record gives the damage of its blow.
        Some(weapon) if attacker.is_creature() => weapon.damage * from_fatigue,
        Some(weapon) => {
            let from_strength = 0.75 + strength / 200.0;
            let from_skill = 0.2 + 0.015 * skill_with_luck(attacker, ActorValue::BLADE);
            0.5 * weapon.damage * from_strength * from_skill * from_fatigue
        }
        None => {
            let from_skill = skill_with_luck(attacker, ActorValue::HAND_TO_HAND) / 100.0;
            1.0 + 14.0 * (0.75 * strength / 100.0 * from_skill * from_fatigue).min(1.0)
        }
    }
}

/// Returns the share of a blow that the defender stops when it blocks.
pub fn share_blocked(defender: &Actor, settings: &GameSettings) -> f64 {
    let from_skill = skill_with_luck(defender, ActorValue::BLOCK) / 100.0;
    let from_gear = if defender.gear.weapon.is_some() { 0.5 } else { 0.25 };
    (from_skill * fatigue_factor(defender, settings) * from_gear).min(MAX_SHARE_BLOCKED)
}

/// Returns the factor by which tiredness weakens blows and blocks.
fn fatigue_factor(actor: &Actor, settings: &GameSettings) -> f64 {
    (settings.fatigue_factor_base - settings.fatigue_factor_mult * tiredness(actor)).max(0.0)
}

/// Returns 0 for an actor at its base fatigue, and 1 for an actor with no fatigue left.
fn tiredness(actor: &Actor) -> f64 {
    1.0 - actor.fatigue() / f64::from(actor[ActorValue::FATIGUE].base).max(1.0)
}

/// Returns a skill as the formulas use it: raised by Luck over 50, and lowered by Luck under 50.
fn skill_with_luck(actor: &Actor, skill: ActorValue) -> f64 {
    let from_luck = 0.4 * (actor.current(ActorValue::LUCK) - 50.0);
    (actor.current(skill) + from_luck).clamp(0.0, 100.0)
}
