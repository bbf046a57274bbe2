//! An essential actor is knocked out where another would die.

use super::actor::Actor;
use crate::base::ActorValue;

/// The game's fEssentialDeathTime.
const SECONDS_OUT: f64 = 10.0;
/// The game's fEssentialHealthPercentReGain.
const HEALTH_REGAINED: f64 = 0.3;

impl Actor {
    pub(super) fn is_due_to_be_spared(&self) -> bool {
        self.is_essential && self.current(ActorValue::HEALTH) <= 0.0
    }

    /// Health comes back in the call that puts the actor down, so its scripts never see it at 0.
    /// That this starts the time anew for one who is already down is a guess.
    pub(super) fn spare_if_essential(&mut self) {
        if !self.is_due_to_be_spared() {
            return;
        }
        let health = self.current(ActorValue::HEALTH);
        let regained = HEALTH_REGAINED * f64::from(self[ActorValue::HEALTH].base);
        self.restore(ActorValue::HEALTH, regained - health);
        self.knockout_left = SECONDS_OUT;
    }
}
