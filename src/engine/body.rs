//! What the game itself does to an actor, with no mod: it moves the actor, charges fatigue for
//! effort, regenerates fatigue over time, and makes the actor fall when none is left.

use super::actor::{Actor, Airborne, Posture};
use super::game_settings::GameSettings;
use crate::base::ActorValue;

/// Gravity is in the game's units per second squared.
const GRAVITY: f64 = 515.0;
/// Sneaking multiplies speed by this factor, the game's setting fMoveSneakMult. Sneaking costs no
/// fatigue of its own.
const SNEAKING_PACE: f64 = 0.6;
/// The time that an actor needs to get up. The figure is a guess.
const RISING_SECONDS: f64 = 2.0;

impl Actor {
    /// Moves the actor for one frame, and charges it for running. `speed_bonus` is what OBSE adds
    /// to its Speed.
    pub(super) fn advance(&mut self, seconds: f64, settings: &GameSettings, speed_bonus: f64) {
        let is_moving = self.intended_direction().is_some();
        self.speed = if is_moving && self.load_ratio(settings) <= 1.0 {
            self.pace(settings, speed_bonus)
        } else {
            0.0
        };
        self.travel(seconds);
        if is_moving && self.is_running_or_fleeing() {
            let cost = settings.run_base + settings.run_mult * self.load_ratio(settings);
            self.spend(cost * self.athletics_perk(settings) * seconds);
        }
    }

    /// Counts down the actor's timers, and regenerates its fatigue.
    pub(super) fn recover(&mut self, seconds: f64, settings: &GameSettings) {
        self.swing_left -= seconds;
        self.advance_speech(seconds);
        self.knockout_left -= seconds;
        self.rising_left -= seconds;
        if self.is_dead {
            // Death replaces the animation that froze the actor.
            self.is_frozen = false;
            return;
        }
        let rate =
            settings.return_base + settings.return_mult * self.current(ActorValue::ENDURANCE);
        if rate > 0.0 && self.fatigue().floor() < self.maximum(ActorValue::FATIGUE) {
            self.restore(ActorValue::FATIGUE, rate * seconds);
        }
    }

    /// The actor falls when its fatigue is below 0, and starts to get up at 0. A rider who falls
    /// leaves the saddle, but stays in it if only the horse falls.
    pub(super) fn fall_or_rise(&mut self) {
        let was_down = self.is_down;
        if !self.is_dead {
            self.knock_out_if_essential();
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

    /// Charges fatigue for a block, which costs nothing once the Block skill is 25 or more. `share`
    /// is the part of the blow that the block stopped.
    pub(super) fn pay_for_block(&mut self, share: f64, settings: &GameSettings) {
        if self[ActorValue::BLOCK].base >= 25.0 {
            return;
        }
        let for_skill =
            settings.block_skill_base + settings.block_skill_mult * self.current(ActorValue::BLOCK);
        self.spend(for_skill + settings.block_base + settings.block_mult * share);
    }

    pub fn can_jump(&self) -> bool {
        self.airborne.is_none() && !self.is_down && !self.is_frozen && self.rising_left <= 0.0
    }

    /// Starts a jump and charges for it. Returns the height that the jump will reach.
    pub fn jump(&mut self, settings: &GameSettings) -> f64 {
        let skill = self.current(ActorValue::ACROBATICS);
        let perk = if skill >= 75.0 { settings.jump_mult_expert } else { 1.0 };
        self.spend((settings.jump_base + settings.jump_mult * self.load_ratio(settings)) * perk);
        let height = scale_by_level(settings.jump_height_min, settings.jump_height_max, skill);
        let upward_speed = (2.0 * GRAVITY * height).sqrt();
        self.airborne = Some(Airborne { height: 0.0, upward_speed });
        height
    }

    /// Returns the most weight that the actor can move with.
    pub fn capacity(&self, settings: &GameSettings) -> f64 {
        (self.current(ActorValue::STRENGTH) * settings.weight_per_strength).max(0.0)
    }

    /// Returns the carried weight as a share of the capacity. It is over 1 for an overloaded actor.
    fn load_ratio(&self, settings: &GameSettings) -> f64 {
        let capacity = self.capacity(settings);
        if capacity > 0.0 { self.current(ActorValue::ENCUMBRANCE) / capacity } else { 0.0 }
    }

    /// Charges fatigue. The game's own costs never take fatigue below 0, so they never knock anyone
    /// down.
    pub(super) fn spend(&mut self, cost: f64) {
        if self.lacks_ragdoll {
            return;
        }
        if cost < self.fatigue() {
            self.restore(ActorValue::FATIGUE, -cost);
        } else if self.fatigue() > 0.0 {
            let value = &mut self[ActorValue::FATIGUE];
            value.damage = -(value.base + value.max_modifier + value.script);
        }
    }

    /// Returns the factor by which the actor's rank in Athletics scales the cost of running.
    fn athletics_perk(&self, settings: &GameSettings) -> f64 {
        match self[ActorValue::ATHLETICS].base {
            100.0.. => settings.run_mult_master,
            75.0.. => settings.run_mult_expert,
            50.0.. => settings.run_mult_journeyman,
            25.0.. => settings.run_mult_apprentice,
            _ => settings.run_mult_novice,
        }
    }

    /// Returns the speed in units per second, for an actor of the usual height with no heavy gear.
    fn pace(&self, settings: &GameSettings, speed_bonus: f64) -> f64 {
        // The game drops the fraction of this sum, and treats a negative sum as 0.
        let speed = (self.current(ActorValue::SPEED) + speed_bonus).max(0.0).trunc();
        let athletics = self.current(ActorValue::ATHLETICS) / 100.0;
        let walk = if self.is_creature() {
            scale_by_level(settings.creature_walk_min, settings.creature_walk_max, speed)
        } else if self.has_weapon_out {
            scale_by_level(settings.walk_min, settings.walk_max, speed)
        } else {
            scale_by_level(settings.walk_min, settings.walk_max, speed)
                * settings.sheathed_speed_mult
        };
        let gait = if self.is_running_or_fleeing() {
            settings.run_speed + settings.run_speed_athletics * athletics
        } else {
            1.0
        };
        let water = if self.is_swimming() {
            settings.swim_speed + settings.swim_speed_athletics * athletics
        } else {
            1.0
        };
        let stealth = if self.is_sneaking { SNEAKING_PACE } else { 1.0 };
        walk * gait * water * stealth
    }

    /// Moves the actor along X, whichever way it heads. As in the game, a slope does not change its
    /// speed.
    fn travel(&mut self, seconds: f64) {
        let [x, _, z] = &mut self.position;
        *x += self.speed * seconds;
        let Some(Airborne { height, upward_speed }) = self.airborne else {
            *z += self.speed * seconds * self.slope;
            return;
        };
        let mean_speed = upward_speed - GRAVITY * seconds / 2.0;
        let rise = (mean_speed * seconds).max(-height);
        *z += rise;
        self.airborne = if rise > -height {
            Some(Airborne { height: height + rise, upward_speed: upward_speed - GRAVITY * seconds })
        } else {
            None
        };
    }
}

/// Interpolates linearly from `least`, at a `level` of 0, to `most`, at 100. The level is that of a
/// skill or attribute.
fn scale_by_level(least: f64, most: f64, level: f64) -> f64 {
    least + (most - least) * level / 100.0
}
