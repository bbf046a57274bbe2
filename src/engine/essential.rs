//! The game's rule for essential actors: at 0 health they are knocked out, and do not die.

use super::actor::Actor;
use crate::base::ActorValue;

/// How long a knockout lasts. This is the game's setting fEssentialDeathTime.
const KNOCKOUT_SECONDS: f64 = 10.0;
/// The share of its base health that a knocked-out actor is left with. This is the game's setting
/// fEssentialHealthPercentReGain.
const HEALTH_REGAINED: f64 = 0.3;

impl Actor {
    pub(super) fn is_due_for_knockout(&self) -> bool {
        self.is_essential && self.current(ActorValue::HEALTH) <= 0.0
    }

    /// The game restores health at the moment of the knockout, so scripts never see a health of 0.
    /// We guess that the timer starts again if the actor is already down.
    pub(super) fn knock_out_if_essential(&mut self) {
        if !self.is_due_for_knockout() {
            return;
        }
        let health = self.current(ActorValue::HEALTH);
        let regained = HEALTH_REGAINED * f64::from(self[ActorValue::HEALTH].base);
        self.restore(ActorValue::HEALTH, regained - health);
        self.knockout_left = KNOCKOUT_SECONDS;
    }
}
