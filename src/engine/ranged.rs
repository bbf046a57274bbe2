//! An actor casts a spell or shoots an arrow, and pays fatigue for it.
//!
//! The costs follow the game's formulas. The timing is our own.

use super::actor::Actor;
use super::game_settings::GameSettings;
use crate::base::ActorValue;

// A cast or a shot is timed by a countdown. These constants are the seconds left at each stage.
// The countdown runs on below 0, to time the pause before the next one.
const CAST_BEGINS: f64 = 1.0;
const SPELL_LEAVES: f64 = 0.5;
const SHOT_BEGINS: f64 = 2.5;
const ARROW_IS_NOCKED: f64 = 2.0;
const ARROW_LEAVES: f64 = 0.5;

/// The seconds from the end of a cast or a shot to the next.
const PAUSE: f64 = 0.5;
/// The magicka cost assumed for every spell. It only sets the fatigue cost, because magicka never
/// runs out in the model.
const SPELL_MAGICKA: f64 = 20.0;

impl Actor {
    /// Begins to cast a spell, unless the actor is busy or cannot act.
    pub fn cast(&mut self) {
        if self.is_ready() {
            self.cast_left = CAST_BEGINS;
        }
    }

    /// Begins to shoot an arrow, unless the actor is busy or cannot act.
    pub fn shoot(&mut self) {
        if self.is_ready() {
            self.shot_left = SHOT_BEGINS;
        }
    }

    fn is_ready(&self) -> bool {
        self.can_act() && self.cast_left <= -PAUSE && self.shot_left <= -PAUSE
    }

    pub fn break_off_cast_and_shot(&mut self) {
        self.cast_left = self.cast_left.min(0.0);
        self.shot_left = self.shot_left.min(0.0);
    }

    pub(super) fn advance_cast_and_shot(
        &mut self,
        seconds: f64,
        settings: &GameSettings,
        is_player: bool,
    ) {
        if self.cast_left > 0.0 || self.shot_left > 0.0 {
            if self.can_act() {
                self.pay_for_cast(seconds, settings);
                self.pay_for_shot(seconds, settings, is_player);
            } else {
                self.break_off_cast_and_shot();
            }
        }
        self.cast_left -= seconds;
        self.shot_left -= seconds;
    }

    fn pay_for_cast(&mut self, seconds: f64, settings: &GameSettings) {
        if countdown_reaches(SPELL_LEAVES, self.cast_left, seconds) {
            self.spend(settings.cast_base + settings.cast_mult * SPELL_MAGICKA);
        }
    }

    /// Charges fatigue for a shot, which costs nothing once the Marksman skill is 25 or more. Only
    /// the player also pays for holding the bow drawn.
    fn pay_for_shot(&mut self, seconds: f64, settings: &GameSettings, is_player: bool) {
        if self[ActorValue::MARKSMAN].base >= 25.0 {
            return;
        }
        let hold_begins = self.shot_left.min(ARROW_IS_NOCKED);
        let hold_ends = (self.shot_left - seconds).max(ARROW_LEAVES);
        let seconds_held = hold_begins - hold_ends;
        if is_player && seconds_held > 0.0 {
            self.spend(settings.bow_per_second * seconds_held);
        }
        if countdown_reaches(ARROW_LEAVES, self.shot_left, seconds) {
            self.spend(settings.bow_per_shot);
        }
    }
}

/// Whether a countdown that stands at `left` reaches `moment` within `seconds`.
fn countdown_reaches(moment: f64, left: f64, seconds: f64) -> bool {
    left > moment && left - seconds <= moment
}
