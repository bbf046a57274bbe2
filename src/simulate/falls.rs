//! Why an actor has fallen. The engine does not know, so this reads the mod's variables.

use crate::base::number::single;
use crate::engine::{PLAYER, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    /// The drain of load and wounds caused it.
    Collapse,
    Trip,
    /// A blow, a spell or some other script caused it.
    Other,
}

impl Fall {
    /// Ask this straight after the frame in which the actor fell.
    pub fn of(world: &World, actor: usize) -> Self {
        let limit = world.quest_variable("aaRF", "playerLimit");
        if actor == PLAYER && limit.is_some_and(|limit| limit < 0.0) {
            Self::Collapse
        } else if has_lost_a_roll(world, actor) == Some(true) {
            Self::Trip
        } else {
            Self::Other
        }
    }
}

/// Whether the ability rolled for a trip in its last update, and lost.
fn has_lost_a_roll(world: &World, actor: usize) -> Option<bool> {
    let variable = |name| world.effect_variable(actor, name);
    let chance = world.quest_variable("aaRF", "tripGain")? * variable("tripLevel")?;
    Some(variable("sinceRoll")? == 0.0 && variable("dice")? < f64::from(single(chance)))
}
