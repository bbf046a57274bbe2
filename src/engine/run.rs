//! One run of a script: its position, and its access to variables, forms and actors.
//!
//! `interpreter.rs` runs the statements.

use super::error::{ScriptLine, Unanswered};
use super::event::Fault;
use super::expression::Address;
use super::halt::{Halt, Result};
use super::linked::LinkedScript;
use super::session::ScriptPosition;
use super::world::World;
use crate::base::FormId;
use crate::base::number::whole;
use crate::script::Reference;
use crate::script::code::{ReferenceIndex, Variable};

/// What a script runs on. The host holds the script's own variables.
#[derive(Clone, Copy, Debug)]
pub enum Host {
    /// The quest at this position in `World::quests`.
    Quest(usize),
    /// The effect at the position `effect` among those of `actor`.
    Effect { actor: usize, effect: usize },
    /// The console, with the actor that the player has clicked on. It has no variables.
    Console { selected: Option<usize> },
}

impl Host {
    /// Returns the actor on whom a command acts if the call has no reference before it.
    pub fn actor(self) -> Option<usize> {
        match self {
            Self::Quest(_) => None,
            Self::Effect { actor, .. } => Some(actor),
            Self::Console { selected } => selected,
        }
    }
}

pub struct Run<'w, 'p> {
    pub world: &'w mut World<'p>,
    pub linked: &'w LinkedScript,
    pub host: Host,
    /// The seconds since the script last ran on this host.
    pub seconds: f64,
    pub position: ScriptPosition,
    /// The intermediate values of the expression that is being evaluated.
    pub stack: Vec<f64>,
    /// While an effect's script runs, its variables are moved into this field, where access is
    /// faster.
    effect_variables: Vec<f64>,
}

impl<'w, 'p> Run<'w, 'p> {
    /// Takes the effect's variables out of the world. [`Self::end`] must be called to put them
    /// back.
    pub fn begin(
        world: &'w mut World<'p>,
        linked: &'w LinkedScript,
        host: Host,
        seconds: f64,
    ) -> Self {
        // A console line that runs inside another script finds no spare stack, and makes its own.
        let mut stack = std::mem::take(&mut world.spare_stack);
        stack.clear();
        let mut run = Self {
            world,
            linked,
            host,
            seconds,
            position: ScriptPosition::default(),
            stack,
            effect_variables: Vec::new(),
        };
        run.swap_effect_variables();
        run
    }

    pub fn end(mut self) {
        self.swap_effect_variables();
        self.world.spare_stack = self.stack;
    }

    fn swap_effect_variables(&mut self) {
        if let Host::Effect { actor, effect } = self.host
            && let Some(effect) = self.world[actor].effects.get_mut(effect)
        {
            std::mem::swap(&mut effect.variables, &mut self.effect_variables);
        }
    }

    /// Records a fault of the running statement, without ending the run.
    pub fn note_fault(&mut self, fault: Fault) {
        let statement = self.position.current_statement();
        self.world.note_fault(ScriptLine { script: self.linked.name(), statement }, fault);
    }

    #[inline(always)]
    pub fn variable_at(&mut self, address: Address) -> Result<&mut f64> {
        match address {
            Address::Own(index) => self.own_variable(index),
            Address::OfQuest { quest, index } => self.quest_variable(quest, index),
            Address::Other(variable) => self.variable(variable),
        }
    }

    #[inline(always)]
    pub fn own_variable(&mut self, index: u16) -> Result<&mut f64> {
        match self.host {
            Host::Quest(quest) => self.quest_variable(quest, index),
            Host::Effect { .. } | Host::Console { .. } => {
                self.effect_variables.get_mut(usize::from(index)).ok_or_else(Halt::malformed)
            }
        }
    }

    #[inline(always)]
    pub fn quest_variable(&mut self, quest: usize, index: u16) -> Result<&mut f64> {
        let quest = self.world.quests.get_mut(quest).ok_or_else(Halt::malformed)?;
        quest.variables.get_mut(usize::from(index)).ok_or_else(Halt::malformed)
    }

    pub fn variable(&mut self, variable: Variable) -> Result<&mut f64> {
        match variable {
            Variable::Local(slot) => self.own_variable(slot.index),
            Variable::Remote(owner, slot) => {
                let quest = self.quest(owner)?;
                self.quest_variable(quest, slot.index)
            }
            Variable::Global(index) => {
                let id = self.form(index)?;
                self.world.global(id).ok_or_else(|| {
                    Halt::unanswered(format_args!("reads the global {id}"), Unanswered::Global(id))
                })
            }
        }
    }

    /// Returns the FormID that an entry in the script's list of references stands for.
    #[inline]
    pub fn form(&mut self, index: ReferenceIndex) -> Result<FormId> {
        match self.linked.script.reference(index) {
            Some(Reference::Form(id)) => Ok(id),
            Some(Reference::Local(index)) => {
                // A `ref` variable holds its FormID as a number.
                let number = *self.own_variable(index)?;
                Ok(FormId(whole(number).cast_unsigned()))
            }
            None => Err(Halt::malformed()),
        }
    }

    /// Returns the position of the quest that a reference stands for.
    #[inline]
    pub fn quest(&mut self, index: ReferenceIndex) -> Result<usize> {
        let id = self.form(index)?;
        let position = self.world.program.quests.iter().position(|quest| quest.id == id);
        position.ok_or_else(|| Halt::unmodelled(format_args!("uses {id} as a quest")))
    }

    /// Returns the position of the actor that a reference stands for.
    pub fn actor(&mut self, index: ReferenceIndex) -> Result<usize> {
        let id = self.form(index)?;
        match self.world.actor_with_id(id) {
            Some(actor) if self.world[actor].is_deleted => Err(Halt::Fault(Fault::EmptyReference)),
            Some(actor) => Ok(actor),
            None if id == FormId(0) => Err(Halt::Fault(Fault::EmptyReference)),
            None => Err(Halt::unmodelled(format_args!("uses {id} as an actor"))),
        }
    }
}
