//! Spells and arrows. Their costs follow the game's formulas; the timing is ours.

use super::actor::Actor;
use super::game_settings::GameSettings;
use crate::base::ActorValue;

/// Each moment of a cast or a shot is given by the seconds that are then left of it.
const CAST_BEGINS: f64 = 1.0;
const SPELL_LEAVES: f64 = 0.5;
const SHOT_BEGINS: f64 = 2.5;
const ARROW_IS_NOCKED: f64 = 2.0;
const ARROW_LEAVES: f64 = 0.5;
/// The seconds from the end of a cast or a shot to the next.
const PAUSE: f64 = 0.5;
/// The price of the one spell that stands for all. Magicka itself never runs out here.
const SPELL_MAGICKA: f64 = 20.0;

impl Actor {
    /// Begins to cast a spell, unless it cannot yet.
    pub fn cast(&mut self) {
        if self.is_ready() {
            self.cast_left = CAST_BEGINS;
        }
    }

    /// Begins to shoot an arrow, unless it cannot yet.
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
        if passes(SPELL_LEAVES, self.cast_left, seconds) {
            self.spend(settings.cast_base + settings.cast_mult * SPELL_MAGICKA);
        }
    }

    /// Only a novice pays for a shot, and only the player for holding the bow drawn.
    fn pay_for_shot(&mut self, seconds: f64, settings: &GameSettings, is_player: bool) {
        if self[ActorValue::MARKSMAN].base >= 25.0 {
            return;
        }
        let held =
            self.shot_left.min(ARROW_IS_NOCKED) - (self.shot_left - seconds).max(ARROW_LEAVES);
        if is_player && held > 0.0 {
            self.spend(settings.bow_per_second * held);
        }
        if passes(ARROW_LEAVES, self.shot_left, seconds) {
            self.spend(settings.bow_per_shot);
        }
    }
}

/// Whether a countdown that stands at `left` reaches `moment` within `seconds`.
fn passes(moment: f64, left: f64, seconds: f64) -> bool {
    left > moment && left - seconds <= moment
}
