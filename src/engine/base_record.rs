//! Changes the base record that actors of one kind share, and starts the abilities that it lists.
//!
//! The game keeps abilities and base values in that record, and not in each actor. So a script
//! that gives one bandit an ability gives it to every such bandit.

use super::actor::{Actor, BaseRecord, ScriptEffect};
use super::world::World;
use crate::base::ActorValue;

/// Initialising this many variables costs one unit of the budget that limits scripts' work.
const VARIABLES_PER_UNIT_OF_WORK: usize = 16;

impl World<'_> {
    /// Adds an actor with a base record of its own, and returns its position in the list.
    pub fn add(&mut self, actor: Actor) -> usize {
        self.actors.push(Actor { base_record: self.base_records.len(), ..actor });
        self.base_records.push(BaseRecord::default());
        self.actors.len() - 1
    }

    #[expect(clippy::indexing_slicing, reason = "no base record ever leaves the list")]
    pub fn base_record(&mut self, actor: usize) -> &mut BaseRecord {
        let position = self[actor].base_record;
        &mut self.base_records[position]
    }

    /// Sets a base value of `actor`, and of all who share its base record.
    pub(super) fn set_base_value(&mut self, actor: usize, value: ActorValue, base: f32) {
        let base_record = self[actor].base_record;
        for other in &mut self.actors {
            if other.base_record == base_record {
                other[value].base = base;
            }
        }
    }

    /// Starts an ability's script, unless it is already running or belongs to a lesser power, which
    /// must be cast. An ability that was removed in this frame still counts as running.
    pub(super) fn start_ability(&mut self, actor: usize, ability: usize) {
        let Some(owner) = self.program.abilities.get(ability) else { return };
        let is_running = self[actor].effects.iter().any(|effect| effect.ability == ability);
        if is_running || !owner.starts_by_itself {
            return;
        }
        let variables = owner.linked.fresh_variables();
        self.budget.spend(variables.len() / VARIABLES_PER_UNIT_OF_WORK);
        self[actor].effects.push(ScriptEffect { ability, variables, ..ScriptEffect::default() });
    }

    /// An unloaded actor loses its effects and their variables. They start anew when it is loaded.
    pub(super) fn start_or_drop_abilities(&mut self, actor: usize) {
        if self[actor].is_unloaded {
            self[actor].effects.clear();
            self[actor].has_started_abilities = false;
        } else if !self[actor].has_started_abilities {
            for ability in self.base_record(actor).abilities.clone() {
                self.start_ability(actor, ability);
            }
            self[actor].has_started_abilities = true;
        }
    }

    /// For tests: the player casts each lesser power that they have. A power runs for one frame.
    #[cfg(feature = "internals")]
    pub fn cast_powers(&mut self) {
        let player = super::world::PLAYER;
        for ability in self.base_record(player).abilities.clone() {
            if let Some(owner) = self.program.abilities.get(ability)
                && !owner.starts_by_itself
            {
                let variables = owner.linked.fresh_variables();
                let effect = ScriptEffect { ability, variables, ..ScriptEffect::default() };
                self[player].effects.push(effect);
            }
        }
    }
}
