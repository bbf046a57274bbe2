//! What runs when: a frame, an hour of waiting, and the start of a game.

use super::SimulationError;
use super::event::Event;
use super::interpreter::Home;
use super::world::{PLAYER, World};
use crate::base::ActorValue;
use crate::script::blocks;

type Result<T> = std::result::Result<T, SimulationError>;

const USUAL_QUEST_DELAY: f64 = 5.0;

impl World<'_> {
    /// The quests, then each actor in turn.
    pub fn frame(&mut self, seconds: f64) -> Result<()> {
        self.budget.start_frame(self.actors.len());
        self.time += seconds;
        self.pass_hours(seconds * self.time_scale / 3600.0);
        self.run_quests(blocks::GAME_MODE, seconds)?;
        for index in 0..self.actors.len() {
            self.enter_or_leave(index);
            let Some(seconds) = self.time_owed(index, seconds) else { continue };
            let bonus = if index == PLAYER { self.session.speed_bonus } else { 0.0 };
            if let Some(actor) = self.actors.get_mut(index) {
                actor.advance(seconds, &self.settings, bonus);
                actor.advance_cast_and_shot(seconds, &self.settings, index == PLAYER);
            }
            self.update(index, seconds)?;
        }
        Ok(())
    }

    /// A frame with a menu open. Nobody moves, and quests run their `MenuMode` blocks.
    #[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "only tests open menus"))]
    pub fn menu_frame(&mut self, seconds: f64) -> Result<()> {
        self.budget.start_frame(self.actors.len());
        self.is_in_menu = true;
        let result = self.run_quests(blocks::MENU_MODE, seconds);
        self.is_in_menu = false;
        result
    }

    /// The player waits or sleeps. Quests do not run and abilities do, and each hour refills
    /// the player's bars. That an ability runs once an hour, with all of its seconds, is a guess.
    pub fn rest(&mut self, hours: u8, is_asleep: bool) -> Result<()> {
        self.is_in_menu = true;
        for _ in 0..hours {
            self.budget.start_frame(self.actors.len());
            self.pass_hours(1.0);
            self.hours_slept += f64::from(is_asleep);
            if self.refills_before_effects {
                self.refill_player();
            }
            for index in 0..self.actors.len() {
                if !self[index].is_unloaded {
                    self.update(index, 3600.0 / self.time_scale.max(1.0))?;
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

    /// Nothing fixes the order of quests in a new game, nor when each first runs: in the first
    /// frame, five seconds later, or at any time between.
    pub fn shuffle_quests(&mut self, first_frame: f64) {
        self.random.shuffle(&mut self.quest_order);
        for quest in &mut self.quests {
            let between = self.random.f64();
            let share = self.random.choice([0.0, 1.0, between]);
            quest.first_delay = Some(first_frame + share.unwrap_or(0.0) * USUAL_QUEST_DELAY);
        }
    }

    /// The game tests after each actor's effects, and at once when a fist lands.
    pub fn test_for_collapse(&mut self, actor: usize) {
        let was_down = self[actor].is_down;
        self[actor].fall_or_rise();
        if self[actor].is_down != was_down {
            self.log(if was_down { Event::Rose(actor) } else { Event::Fell(actor) });
        }
    }

    /// The seconds by which to update an actor, unless it is skipped in this frame.
    fn time_owed(&mut self, index: usize, seconds: f64) -> Option<f64> {
        let actor = self.actors.get_mut(index).filter(|actor| !actor.is_unloaded)?;
        let is_skipped = actor.is_off_camera && actor.heading.is_none() && !actor.is_in_combat;
        let (owed, due) = &mut actor.skipped;
        *owed += seconds;
        if is_skipped {
            if owed < due {
                return None;
            }
            *due = 1.0 + self.random.f64();
        }
        Some(std::mem::take(owed))
    }

    fn update(&mut self, index: usize, seconds: f64) -> Result<()> {
        if self[index].is_due_to_be_spared() {
            self.test_for_collapse(index);
        }
        let Some(actor) = self.actors.get_mut(index) else { return Ok(()) };
        actor.follow_attributes();
        actor.recover(seconds, &self.settings);
        if actor.has_magic_first {
            actor.run_magic(seconds);
            self.run_effects(index, seconds)?;
        } else {
            self.run_effects(index, seconds)?;
            self[index].run_magic(seconds);
        }
        self.test_for_collapse(index);
        Ok(())
    }

    fn run_effects(&mut self, actor: usize, seconds: f64) -> Result<()> {
        let program = self.program;
        for position in 0..self[actor].effects.len() {
            let is_dead = self[actor].is_dead;
            let is_away = self[actor].is_disabled;
            let Some(effect) = self[actor].effects.get_mut(position).filter(|_| !is_away) else {
                continue;
            };
            let Some(ability) = program.abilities.get(effect.ability) else { continue };
            let blocks: &[u16] = match (effect.is_ending, effect.has_started) {
                (true, _) => &[blocks::EFFECT_FINISH],
                // Death ends an effect, after one more update.
                _ if is_dead => {
                    effect.is_ending = true;
                    &[blocks::EFFECT_UPDATE, blocks::EFFECT_FINISH]
                }
                (_, true) => &[blocks::EFFECT_UPDATE],
                (_, false) => &[blocks::EFFECT_START, blocks::EFFECT_UPDATE],
            };
            effect.has_started = true;
            effect.is_ending |= !ability.starts_by_itself;
            let home = Home::Effect { actor, effect: position };
            blocks
                .iter()
                .try_for_each(|block| self.run_blocks(&ability.code, *block, home, seconds))?;
        }
        self[actor].effects.retain(|effect| !effect.is_ending);
        Ok(())
    }

    fn run_quests(&mut self, block: u16, seconds: f64) -> Result<()> {
        (0..self.quest_order.len()).try_for_each(|turn| {
            self.run_quest(self.quest_order.get(turn).copied().unwrap_or(turn), block, seconds)
        })
    }

    fn run_quest(&mut self, index: usize, block: u16, seconds: f64) -> Result<()> {
        let quest = self.quests.get_mut(index).filter(|quest| quest.is_running);
        let Some((quest, owner)) = quest.zip(self.program.quests.get(index)) else { return Ok(()) };
        quest.waited += seconds;
        let asked = quest.delay_index.and_then(|index| quest.variables.get(index)).copied();
        let delay = quest.first_delay.or(asked.filter(|delay| *delay > 0.0));
        if quest.waited < delay.unwrap_or(USUAL_QUEST_DELAY) {
            return Ok(());
        }
        quest.first_delay = None;
        let waited = std::mem::take(&mut quest.waited);
        self.run_blocks(&owner.code, block, Home::Quest(index), waited)
    }
}
