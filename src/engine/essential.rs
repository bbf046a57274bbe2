//! The game's rule for essential actors: at 0 health they are knocked out, and do not die.

use super::actor::Actor;
use crate::base::ActorValue;

/// This is the game's fEssentialDeathTime.
const SECONDS_OUT: f64 = 10.0;
/// This is the game's fEssentialHealthPercentReGain.
const HEALTH_REGAINED: f64 = 0.3;

impl Actor {
    pub(super) fn is_due_for_knockout(&self) -> bool {
        self.is_essential && self.current(ActorValue::HEALTH) <= 0.0
    }

    /// The game gives health back at the moment of the knockout, so scripts never see it at 0.
    /// We guess that the timer starts again if the actor is already down.
    pub(super) fn knock_out_if_essential(&mut self) {
        if !self.is_due_for_knockout() {
            return;
        }
        let health = self.current(ActorValue::HEALTH);
        let regained = HEALTH_REGAINED * f64::from(self[ActorValue::HEALTH].base);
        self.restore(ActorValue::HEALTH, regained - health);
        self.knockout_left = SECONDS_OUT;
    }
}
