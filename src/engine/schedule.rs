//! Moves a world forward by a frame or by hours of rest, and decides what runs in which order.

use super::actor::ScriptEffect;
use super::error::SimulationError;
use super::event::Event;
use super::run::Host;
use super::world::{PLAYER, QuestState, World};
use crate::base::ActorValue;
use crate::script::blocks;

type Result<T> = std::result::Result<T, SimulationError>;

/// The seconds between two runs of a quest's script, unless the script asks for another delay.
const USUAL_QUEST_DELAY: f64 = 5.0;

impl World<'_> {
    /// Plays one frame: first the quests run, and then each actor moves and runs its effects.
    pub fn frame(&mut self, seconds: f64) -> Result<()> {
        self.budget.start_frame(self.actors.len());
        self.time += seconds;
        self.pass_hours(seconds * self.time_scale / 3600.0);
        self.run_quests(blocks::GAME_MODE, seconds)?;
        for index in 0..self.actors.len() {
            self.start_or_drop_abilities(index);
            let Some(seconds) = self.seconds_to_update(index, seconds) else { continue };
            let bonus = if index == PLAYER { self.session.speed_bonus } else { 0.0 };
            if let Some(actor) = self.actors.get_mut(index) {
                actor.advance(seconds, &self.settings, bonus);
                actor.advance_cast_and_shot(seconds, &self.settings, index == PLAYER);
            }
            self.update_actor(index, seconds)?;
        }
        Ok(())
    }

    /// For tests: plays a frame with a menu open. Nobody moves, and quests run `MenuMode` blocks.
    #[cfg(feature = "internals")]
    pub fn menu_frame(&mut self, seconds: f64) -> Result<()> {
        self.budget.start_frame(self.actors.len());
        self.is_in_menu = true;
        let result = self.run_quests(blocks::MENU_MODE, seconds);
        self.is_in_menu = false;
        result
    }

    /// The player waits or sleeps. Abilities run but quests do not, and each hour restores the
    /// player's health, magicka and fatigue. We guess that an ability runs once in each game hour,
    /// with that whole hour as its elapsed time.
    pub fn rest(&mut self, hours: u8, is_asleep: bool) -> Result<()> {
        self.is_in_menu = true;
        for _ in 0..hours {
            self.budget.start_frame(self.actors.len());
            self.pass_hours(1.0);
            if is_asleep {
                self.hours_slept += 1.0;
            }
            if self.refills_before_effects {
                self.refill_player();
            }
            for index in 0..self.actors.len() {
                if !self[index].is_unloaded {
                    self.update_actor(index, 3600.0 / self.time_scale.max(1.0))?;
                }
            }
            if !self.refills_before_effects {
                self.refill_player();
            }
        }
        self.is_in_menu = false;
        Ok(())
    }

    fn refill_player(&mut self) {
        for value in [ActorValue::HEALTH, ActorValue::MAGICKA, ActorValue::FATIGUE] {
            self[PLAYER][value].damage = 0.0;
        }
    }

    /// Randomises the order of the quests and the time of each one's first run, because the game
    /// guarantees neither. A first run comes after `first_frame` seconds, five seconds later, or at
    /// any time between.
    pub fn shuffle_quests(&mut self, first_frame: f64) {
        self.random.shuffle(&mut self.quest_order);
        for quest in &mut self.quests {
            let any_share = self.random.f64();
            let share = self.random.choice([0.0, 1.0, any_share]).unwrap_or(0.0);
            quest.first_delay = Some(first_frame + share * USUAL_QUEST_DELAY);
        }
    }

    /// Makes an actor fall or get up if its state calls for that, and logs the change. The game
    /// does this after the actor's effects have run, and at once when a blow lands.
    pub fn update_fallen_state(&mut self, actor: usize) {
        let was_down = self[actor].is_down;
        self[actor].fall_or_rise();
        if self[actor].is_down != was_down {
            self.log(if was_down { Event::Rose(actor) } else { Event::Fell(actor) });
        }
    }

    /// Returns the seconds since the actor's last update, or `None` if this frame skips it.
    fn seconds_to_update(&mut self, index: usize, seconds: f64) -> Option<f64> {
        let actor = self.actors.get_mut(index)?;
        if actor.is_unloaded {
            return None;
        }
        actor.seconds_since_update += seconds;
        // An idle actor who is off camera is updated every one or two seconds.
        if actor.is_off_camera && actor.heading.is_none() && !actor.is_in_combat {
            if actor.seconds_since_update < actor.idle_update_interval {
                return None;
            }
            actor.idle_update_interval = 1.0 + self.random.f64();
        }
        Some(std::mem::take(&mut actor.seconds_since_update))
    }

    fn update_actor(&mut self, index: usize, seconds: f64) -> Result<()> {
        if self[index].is_due_for_knockout() {
            self.update_fallen_state(index);
        }
        let Some(actor) = self.actors.get_mut(index) else { return Ok(()) };
        actor.update_base_fatigue();
        actor.recover(seconds, &self.settings);
        if actor.has_magic_first {
            actor.run_magic(seconds);
            self.run_effects(index, seconds)?;
        } else {
            self.run_effects(index, seconds)?;
            self[index].run_magic(seconds);
        }
        self.update_fallen_state(index);
        Ok(())
    }

    fn run_effects(&mut self, actor: usize, seconds: f64) -> Result<()> {
        if !self[actor].is_disabled {
            for position in 0..self[actor].effects.len() {
                self.run_effect(actor, position, seconds)?;
            }
        }
        self[actor].effects.retain(|effect| !effect.is_ending);
        Ok(())
    }

    fn run_effect(&mut self, actor: usize, position: usize, seconds: f64) -> Result<()> {
        let program = self.program;
        let is_dead = self[actor].is_dead;
        let Some(effect) = self[actor].effects.get_mut(position) else { return Ok(()) };
        let Some(ability) = program.abilities.get(effect.ability) else { return Ok(()) };
        let block_types = blocks_due(effect, is_dead);
        effect.has_started = true;
        // Death ends every effect, and a lesser power lasts for only one update.
        if is_dead || !ability.starts_by_itself {
            effect.is_ending = true;
        }
        let host = Host::Effect { actor, effect: position };
        for block_type in block_types {
            self.run_blocks(&ability.linked, *block_type, host, seconds)?;
        }
        Ok(())
    }

    fn run_quests(&mut self, block_type: u16, seconds: f64) -> Result<()> {
        for turn in 0..self.quest_order.len() {
            if let Some(&quest) = self.quest_order.get(turn) {
                self.run_quest_if_due(quest, block_type, seconds)?;
            }
        }
        Ok(())
    }

    fn run_quest_if_due(&mut self, index: usize, block_type: u16, seconds: f64) -> Result<()> {
        let Some(state) = self.quests.get_mut(index) else { return Ok(()) };
        if !state.is_running {
            return Ok(());
        }
        state.waited += seconds;
        if state.waited < delay_of(state) {
            return Ok(());
        }
        state.first_delay = None;
        let waited = std::mem::take(&mut state.waited);
        let Some(quest) = self.program.quests.get(index) else { return Ok(()) };
        self.run_blocks(&quest.linked, block_type, Host::Quest(index), waited)
    }
}

/// Returns the types of block that an effect runs in this update, in order.
fn blocks_due(effect: &ScriptEffect, is_actor_dead: bool) -> &'static [u16] {
    if effect.is_ending {
        &[blocks::EFFECT_FINISH]
    } else if is_actor_dead {
        &[blocks::EFFECT_UPDATE, blocks::EFFECT_FINISH]
    } else if effect.has_started {
        &[blocks::EFFECT_UPDATE]
    } else {
        &[blocks::EFFECT_START, blocks::EFFECT_UPDATE]
    }
}

/// Returns the seconds that a quest must wait before its next run.
fn delay_of(quest: &QuestState) -> f64 {
    if let Some(first_delay) = quest.first_delay {
        return first_delay;
    }
    match quest.delay_variable.and_then(|position| quest.variables.get(position)) {
        Some(&own_delay) if own_delay > 0.0 => own_delay,
        _ => USUAL_QUEST_DELAY,
    }
}
