//! Saves a world and loads it again, perhaps with another version of the plugin.
//!
//! A save identifies a quest or ability by its FormID, and a variable by its index. The game drops
//! whatever the plugin no longer has.

use super::program::Program;
use super::world::{PLAYER, World};

impl World<'_> {
    /// Returns the world that results if the player saves, quits, and loads with `program`.
    pub fn loaded_with<'p>(&self, program: &'p Program) -> World<'p> {
        let mut loaded = World::new(program, self[PLAYER].clone(), self.random.get_seed());
        loaded.load_actors(self);
        loaded.load_quests(self);
        loaded.game_hour = self.game_hour;
        loaded.days_passed = self.days_passed;
        loaded.time_scale = self.time_scale;
        loaded.things_eaten = self.things_eaten;
        loaded.hours_slept = self.hours_slept;
        loaded.copied_spells = self.copied_spells.clone();

        // These fields are not in a real save. They configure the simulation, so they outlast the
        // load.
        loaded.refills_before_effects = self.refills_before_effects;
        loaded.other_globals = self.other_globals.clone();
        loaded.answers = self.answers.clone();
        loaded
    }

    fn load_actors(&mut self, saved: &World) {
        let abilities = &self.program.abilities;
        let new_position = |saved_position: usize| {
            let id = saved.program.abilities.get(saved_position)?.id;
            abilities.iter().position(|ability| ability.id == id)
        };

        self.base_records = saved.base_records.clone();
        for record in &mut self.base_records {
            record.abilities = record.abilities.iter().copied().filter_map(new_position).collect();
        }

        self.actors = saved.actors.clone();
        for actor in &mut self.actors {
            for mut effect in std::mem::take(&mut actor.effects) {
                if let Some(position) = new_position(effect.ability)
                    && let Some(ability) = abilities.get(position)
                {
                    effect.ability = position;
                    effect.variables.resize(ability.linked.fresh_variables().len(), 0.0);
                    actor.effects.push(effect);
                }
            }
        }
    }

    fn load_quests(&mut self, saved: &World) {
        for (saved_state, saved_quest) in saved.quests.iter().zip(&saved.program.quests) {
            let position = self.program.quests.iter().position(|quest| quest.id == saved_quest.id);
            let Some(state) = position.and_then(|position| self.quests.get_mut(position)) else {
                continue;
            };
            state.is_running = saved_state.is_running;
            for (variable, saved_value) in state.variables.iter_mut().zip(&saved_state.variables) {
                *variable = *saved_value;
            }
        }
    }
}
