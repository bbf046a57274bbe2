//! The input of a command's handler: its arguments, the actor that it acts on, and the world.
//!
//! Each method that takes a `position` reads the argument at that position. The first is 0.

use crate::base::number::{single, whole};
use crate::base::{ActorValue, FormId};
use crate::engine::actor::Actor;
use crate::engine::error::Unanswered;
use crate::engine::event::Fault;
use crate::engine::expression::LinkedCall;
use crate::engine::halt::{Halt, Result};
use crate::engine::run::Run;
use crate::engine::world::World;
use crate::script::code::{Argument, Arguments, ReferenceIndex};

/// The function that implements one command. Every command returns a number, which is 0 if it has
/// no result.
pub type Handler = fn(&mut Invocation) -> Result<f64>;

/// One call of a command.
pub struct Invocation<'i, 'w, 'p> {
    pub run: &'i mut Run<'w, 'p>,
    pub linked: &'i LinkedCall,
    /// The actor on whom the command acts: the one before the dot, as in `player.Kill`, or else the
    /// one that the script runs on.
    pub subject: Option<usize>,
}

impl<'i, 'p> Invocation<'i, '_, 'p> {
    pub(super) fn world(&mut self) -> &mut World<'p> {
        self.run.world
    }

    /// Returns the position of the actor on whom the command acts. Fails if there is no such actor.
    pub(super) fn subject(&self) -> Result<usize> {
        self.subject.ok_or(Halt::Fault(Fault::EmptyReference))
    }

    /// Returns the actor on whom the command acts.
    pub(super) fn actor(&mut self) -> Result<&mut Actor> {
        let subject = self.subject()?;
        Ok(&mut self.run.world[subject])
    }

    /// Returns 1 if `question` is true of the actor, and 0 if it is not.
    pub(super) fn ask(&mut self, question: impl FnOnce(&Actor) -> bool) -> Result<f64> {
        Ok(question(self.actor()?).into())
    }

    /// Returns the error for a modelled command that is called in a way that is not modelled.
    pub(super) fn unsupported_call(&self) -> Halt {
        let name = self.linked.name;
        Halt::unanswered(format_args!("calls {name} in a way"), Unanswered::Command(name))
    }

    pub(super) fn arguments(&self) -> &'i [Argument] {
        match &self.linked.call.arguments {
            Arguments::List(list) => list,
            _ => &[],
        }
    }

    pub(super) fn has_argument(&self, position: usize) -> bool {
        position < self.arguments().len()
    }

    /// The number is rounded, because commands take their numbers as 32-bit floats.
    pub(super) fn number(&mut self, position: usize) -> Result<f64> {
        let value = match self.arguments().get(position) {
            Some(Argument::Integer(value)) => f64::from(*value),
            Some(Argument::Float(value)) => *value,
            Some(Argument::Variable(variable)) => *self.run.variable(*variable)?,
            _ => return Err(self.unsupported_call()),
        };
        Ok(single(value).into())
    }

    pub(super) fn integer(&mut self, position: usize) -> Result<i32> {
        match self.arguments().get(position) {
            Some(Argument::Integer(exact)) => Ok(*exact),
            _ => Ok(whole(self.number(position)?)),
        }
    }

    /// Reads an optional integer argument, which defaults to 0.
    pub(super) fn optional_integer(&mut self, position: usize) -> Result<i32> {
        if self.has_argument(position) { self.integer(position) } else { Ok(0) }
    }

    pub(super) fn text(&self, position: usize) -> Result<&'i str> {
        match self.arguments().get(position) {
            Some(Argument::Text(text)) => Ok(text),
            _ => Err(self.unsupported_call()),
        }
    }

    /// Reads an argument that is stored as a numeric code, such as an animation group. The code of
    /// an axis is its ASCII letter.
    pub(super) fn code(&self, position: usize) -> Result<u16> {
        match self.arguments().get(position) {
            Some(Argument::Code(code)) => Ok(*code),
            Some(Argument::Axis(letter)) => Ok((*letter).into()),
            _ => Err(self.unsupported_call()),
        }
    }

    pub(super) fn actor_value(&self, position: usize) -> Result<ActorValue> {
        match u8::try_from(self.code(position)?) {
            Ok(code) if usize::from(code) < ActorValue::NAMES.len() => Ok(ActorValue(code)),
            _ => Err(self.unsupported_call()),
        }
    }

    pub(super) fn reference(&self, position: usize) -> Result<ReferenceIndex> {
        match self.arguments().get(position) {
            Some(Argument::Form(index)) => Ok(*index),
            _ => Err(self.unsupported_call()),
        }
    }

    pub(super) fn form(&mut self, position: usize) -> Result<FormId> {
        self.run.form(self.reference(position)?)
    }

    pub(super) fn other_actor(&mut self, position: usize) -> Result<usize> {
        self.run.actor(self.reference(position)?)
    }

    /// Returns the position in `Program::abilities` of the spell that an argument names, or `None`
    /// if that spell has no script.
    pub(super) fn find_ability(&mut self, position: usize) -> Result<Option<usize>> {
        let id = self.form(position)?;
        Ok(self.run.world.program.abilities.iter().position(|ability| ability.id == id))
    }

    /// Returns the modifier that the first two arguments name, such as `Fatigue "damage"`.
    pub(super) fn modifier(&mut self) -> Result<&mut f32> {
        let value = self.actor_value(0)?;
        let name = self.text(1)?;
        let command = self.linked.name;
        let parts = &mut self.actor()?[value];
        if name.eq_ignore_ascii_case("damage") {
            Ok(&mut parts.damage)
        } else if name.eq_ignore_ascii_case("script") {
            Ok(&mut parts.script)
        } else if name.eq_ignore_ascii_case("max") {
            Ok(&mut parts.max_modifier)
        } else {
            Err(Halt::unmodelled(format_args!("calls {command} on the modifier {name:?}")))
        }
    }
}

/// Returns the number that a `ref` variable holds for an actor. It holds 0 for nobody.
pub(super) fn as_reference(actor: Option<usize>) -> f64 {
    match actor {
        Some(actor) => World::id_of(actor).0.into(),
        None => 0.0,
    }
}
