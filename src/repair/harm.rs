//! Decides whether a change to one of the player's actor values hurts the player.

use crate::base::ActorValue;

/// A smaller amount counts as zero. Effects that come and go leave rounding errors far below it.
pub const TOLERANCE: f32 = 0.01;

/// The player is worse off when one of these values rises.
const WORSE_WHEN_HIGHER: [ActorValue; 8] = [
    ActorValue::ENCUMBRANCE,
    ActorValue::CASTING_PENALTY,
    ActorValue::BLINDNESS,
    ActorValue::PARALYSIS,
    ActorValue::SILENCE,
    ActorValue::CONFUSION,
    ActorValue::STUNTED_MAGICKA,
    ActorValue::DARKNESS,
];

/// These values only keep a count, or steer an NPC.
const NEUTRAL: [ActorValue; 8] = [
    ActorValue::AGGRESSION,
    ActorValue::CONFIDENCE,
    ActorValue::ENERGY,
    ActorValue::RESPONSIBILITY,
    ActorValue::BOUNTY,
    ActorValue::FAME,
    ActorValue::INFAMY,
    ActorValue::VAMPIRISM,
];

/// Tells whether a change of `value` is neither harm nor a bonus, whichever way it goes.
pub fn is_neutral(value: ActorValue) -> bool {
    NEUTRAL.contains(&value)
}

/// Tells whether adding `change` to `value` hurts the player.
pub fn hurts(value: ActorValue, change: f32) -> bool {
    if is_neutral(value) {
        false
    } else if WORSE_WHEN_HIGHER.contains(&value) {
        change > TOLERANCE
    } else {
        change < -TOLERANCE
    }
}
