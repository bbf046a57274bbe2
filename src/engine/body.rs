//! What the engine itself does to an actor: movement, the costs of effort, return and collapse.

use super::actor::{Actor, Posture};
use super::game_settings::GameSettings;
use crate::base::ActorValue;

/// Units per second squared.
const GRAVITY: f64 = 515.0;
/// The game's fMoveSneakMult. Sneaking has no cost of its own.
const SNEAKING_PACE: f64 = 0.6;
/// A guess.
const RISING_SECONDS: f64 = 2.0;

impl Actor {
    /// One frame of movement. `speed_bonus` is what OBSE adds to the Speed that movement reads. It takes the
    /// sum as a whole number, and 0 at the least.
    pub(super) fn advance(&mut self, seconds: f64, settings: &GameSettings, speed_bonus: f64) {
        let is_moving = self.moving().is_some();
        self.speed = if is_moving && self.load(settings) <= 1.0 {
            self.pace(settings, speed_bonus)
        } else {
            0.0
        };
        self.travel(seconds);
        if is_moving && self.runs() {
            let cost = settings.run_base + settings.run_mult * self.load(settings);
            self.spend(cost * self.athletics_perk(settings) * seconds);
        }
    }

    /// Time passes, and fatigue returns.
    pub(super) fn recover(&mut self, seconds: f64, settings: &GameSettings) {
        self.swing_left -= seconds;
        self.advance_speech(seconds);
        self.knockout_left -= seconds;
        self.rising_left -= seconds;
        // The freeze lasts only while its animation plays.
        self.is_frozen &= !self.is_dead;
        let rate =
            settings.return_base + settings.return_mult * self.current(ActorValue::ENDURANCE);
        if !self.is_dead && rate > 0.0 && self.fatigue().floor() < self.maximum(ActorValue::FATIGUE)
        {
            self.restore(ActorValue::FATIGUE, rate * seconds);
        }
    }

    /// Falls below 0, and starts to get up at 0. A fall throws a rider, but a horse's does not.
    pub(super) fn fall_or_rise(&mut self) {
        let was_down = self.is_down;
        if !self.is_dead {
            self.spare_if_essential();
            self.is_down = self.fatigue() < 0.0 || self.knockout_left > 0.0;
        }
        if self.is_down {
            self.fall_silent();
            self.swing_left = 0.0;
            self.rising_left = 0.0;
            if matches!(self.posture, Posture::Seated | Posture::Mounted) {
                self.posture = Posture::Standing;
            }
        } else if was_down {
            self.rising_left = RISING_SECONDS;
        }
    }

    pub fn pay_for_blow(
        &mut self,
        weapon_weight: f64,
        is_power_attack: bool,
        settings: &GameSettings,
    ) {
        let times = if is_power_attack { settings.power_attack_cost } else { 1.0 };
        self.spend(times * (settings.attack_base + settings.attack_mult * weapon_weight));
    }

    /// Only a novice pays. `share` is that of the blow which the block stopped.
    pub(super) fn pay_for_block(&mut self, share: f64, settings: &GameSettings) {
        if self[ActorValue::BLOCK].base >= 25.0 {
            return;
        }
        let for_skill =
            settings.block_skill_base + settings.block_skill_mult * self.current(ActorValue::BLOCK);
        self.spend(for_skill + settings.block_base + settings.block_mult * share);
    }

    pub fn can_jump(&self) -> bool {
        self.flight.is_none() && !self.is_down && !self.is_frozen && self.rising_left <= 0.0
    }

    /// Returns the height of the jump.
    pub fn jump(&mut self, settings: &GameSettings) -> f64 {
        let skill = self.current(ActorValue::ACROBATICS);
        let perk = if skill >= 75.0 { settings.jump_expert } else { 1.0 };
        self.spend((settings.jump_base + settings.jump_mult * self.load(settings)) * perk);
        let height = between(settings.jump_height_min, settings.jump_height_max, skill);
        self.flight = Some((0.0, (2.0 * GRAVITY * height).sqrt()));
        height
    }

    pub fn capacity(&self, settings: &GameSettings) -> f64 {
        (self.current(ActorValue::STRENGTH) * settings.weight_per_strength).max(0.0)
    }

    /// Not clamped.
    fn load(&self, settings: &GameSettings) -> f64 {
        let capacity = self.capacity(settings);
        if capacity > 0.0 { self.current(ActorValue::ENCUMBRANCE) / capacity } else { 0.0 }
    }

    /// The engine's own costs stop at 0, so they never knock anyone down.
    pub(super) fn spend(&mut self, cost: f64) {
        if self.lacks_ragdoll {
            return;
        }
        if cost < self.fatigue() {
            self.restore(ActorValue::FATIGUE, -cost);
        } else if self.fatigue() > 0.0 {
            let value = &mut self[ActorValue::FATIGUE];
            value.damage = -(value.base + value.max + value.script);
        }
    }

    fn athletics_perk(&self, settings: &GameSettings) -> f64 {
        match self[ActorValue::ATHLETICS].base {
            100.0.. => settings.master,
            75.0.. => settings.expert,
            50.0.. => settings.journeyman,
            25.0.. => settings.apprentice,
            _ => settings.novice,
        }
    }

    /// Units per second, for an actor of the usual height who wears nothing of weight.
    fn pace(&self, settings: &GameSettings, speed_bonus: f64) -> f64 {
        let speed = (self.current(ActorValue::SPEED) + speed_bonus).max(0.0).trunc();
        let athletics = self.current(ActorValue::ATHLETICS) / 100.0;
        let walk = match (self.is_creature(), self.has_weapon_out) {
            (true, _) => between(settings.creature_walk_min, settings.creature_walk_max, speed),
            (false, true) => between(settings.walk_min, settings.walk_max, speed),
            (false, false) => {
                between(settings.walk_min, settings.walk_max, speed) * settings.sheathed
            }
        };
        let gait = if self.runs() {
            settings.run_speed + settings.run_speed_athletics * athletics
        } else {
            1.0
        };
        let water = if self.is_swimming() {
            settings.swim_speed + settings.swim_speed_athletics * athletics
        } else {
            1.0
        };
        walk * gait * water * if self.is_sneaking { SNEAKING_PACE } else { 1.0 }
    }

    /// The game does not slow a climber.
    fn travel(&mut self, seconds: f64) {
        let [x, _, z] = &mut self.position;
        *x += self.speed * seconds;
        match self.flight {
            None => *z += self.speed * seconds * self.slope,
            Some((height, upward)) => {
                let rise = ((upward - GRAVITY * seconds / 2.0) * seconds).max(-height);
                *z += rise;
                self.flight =
                    (rise > -height).then_some((height + rise, upward - GRAVITY * seconds));
            }
        }
    }
}

/// `least` at a skill or attribute of 0, and `most` at 100.
fn between(least: f64, most: f64, level: f64) -> f64 {
    least + (most - least) * level / 100.0
}
