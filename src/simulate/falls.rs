//! Tells why an actor has fallen. The engine does not know, so this reads the mod's variables.

use crate::base::number::single;
use crate::engine::{PLAYER, World};
use crate::generate::names::{DICE, MAIN_QUEST, PLAYER_LIMIT, SINCE_ROLL, TRIP_GAIN, TRIP_LEVEL};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    /// Load and wounds pushed the limit on fatigue below 0.
    Collapse,
    /// The mod's random roll made the actor trip.
    Trip,
    /// A blow, a spell or some other script caused it.
    Other,
}

impl Fall {
    /// Returns why `actor` fell. Call this straight after the frame in which that happened.
    pub fn of(world: &World, actor: usize) -> Self {
        let limit = world.quest_variable(MAIN_QUEST, PLAYER_LIMIT);
        if actor == PLAYER && limit.is_some_and(|limit| limit < 0.0) {
            Self::Collapse
        } else if has_lost_a_roll(world, actor) == Some(true) {
            Self::Trip
        } else {
            Self::Other
        }
    }
}

/// Returns whether the mod's script on the actor rolled a trip in its last update. Returns `None`
/// if the actor has no script with the variables of that roll.
fn has_lost_a_roll(world: &World, actor: usize) -> Option<bool> {
    let gain = world.quest_variable(MAIN_QUEST, TRIP_GAIN)?;
    let level = world.effect_variable(actor, TRIP_LEVEL)?;
    let since_roll = world.effect_variable(actor, SINCE_ROLL)?;
    let dice = world.effect_variable(actor, DICE)?;
    // The script computes the chance as a 32-bit float, so it is rounded in the same way here.
    let chance = f64::from(single(gain * level));
    Some(since_roll == 0.0 && dice < chance)
}
