//! What a save holds of the world.

use super::program::Program;
use super::world::{PLAYER, World};

impl World<'_> {
    /// Saves, quits, and loads that save with another plugin. A save knows a quest or ability by
    /// its FormID and a variable by its index, and drops what the plugin no longer has.
    pub fn loaded_with<'p>(&self, program: &'p Program) -> World<'p> {
        let mut world = World::new(program, self[PLAYER].clone(), self.random.get_seed());
        let ability = |old: usize| {
            let id = self.program.abilities.get(old)?.id;
            program.abilities.iter().enumerate().find(|(_, new)| new.id == id)
        };
        (world.actors, world.base_records) = (self.actors.clone(), self.base_records.clone());
        for base in &mut world.base_records {
            base.abilities =
                base.abilities.iter().filter_map(|old| Some(ability(*old)?.0)).collect();
        }
        for actor in &mut world.actors {
            actor.effects.retain_mut(|effect| {
                let Some((place, owner)) = ability(effect.ability) else { return false };
                effect.ability = place;
                effect.variables.resize(owner.code.fresh_variables().len(), 0.0);
                true
            });
        }
        for (saved, owner) in self.quests.iter().zip(&self.program.quests) {
            let place = program.quests.iter().position(|new| new.id == owner.id);
            if let Some(quest) = place.and_then(|place| world.quests.get_mut(place)) {
                quest.is_running = saved.is_running;
                quest.variables.iter_mut().zip(&saved.variables).for_each(|(new, old)| *new = *old);
            }
        }
        (world.game_hour, world.days_passed) = (self.game_hour, self.days_passed);
        (world.things_eaten, world.hours_slept) = (self.things_eaten, self.hours_slept);
        (world.time_scale, world.copied_spells) = (self.time_scale, self.copied_spells.clone());
        world.refills_before_effects = self.refills_before_effects;
        world.other_globals = self.other_globals.clone();
        world.answers = self.answers.clone();
        world
    }
}
