//! The commands that are modelled. Any other is an error, never a silent 0.

mod actions;
mod behaviour;
mod magic;
mod queries;
mod system;

use super::actor::Actor;
use super::answers::Unanswered;
use super::event::Fault;
use super::interpreter::{Halt, Result, Run, unanswered, unmodelled};
use super::program::LinkedCall;
use super::world::World;
use crate::base::number::{single, whole};
use crate::base::{ActorValue, FormId};
use crate::script::code::{Argument, Arguments, ReferenceIndex};

pub type Handler = fn(&mut Invocation) -> Result<f64>;

pub fn handler(name: &str) -> Option<Handler> {
    [queries::handler, actions::handler, system::handler, magic::handler, behaviour::handler]
        .into_iter()
        .find_map(|handler| handler(name))
}

/// One call of a command.
pub struct Invocation<'i, 'w, 'p> {
    pub run: &'i mut Run<'w, 'p>,
    pub linked: &'i LinkedCall,
    /// The actor that it is called on, named or implied.
    pub actor: Option<usize>,
}

impl<'i, 'p> Invocation<'i, '_, 'p> {
    fn world(&mut self) -> &mut World<'p> {
        self.run.world
    }

    fn subject(&self) -> Result<usize> {
        self.actor.ok_or(Halt::Fault(Fault::EmptyReference))
    }

    fn actor(&mut self) -> Result<&mut Actor> {
        let subject = self.subject()?;
        Ok(&mut self.run.world[subject])
    }

    /// Answers a yes-or-no question about the actor.
    fn ask(&mut self, question: impl FnOnce(&Actor) -> bool) -> Result<f64> {
        Ok(question(self.actor()?).into())
    }

    fn arguments(&self) -> &'i [Argument] {
        match &self.linked.call.arguments {
            Arguments::List(list) => list,
            _ => &[],
        }
    }

    fn strange(&self) -> Halt {
        let name = self.linked.name;
        unanswered(format_args!("calls {name} in a way"), Unanswered::Command(name))
    }

    /// Commands take their numbers as 32-bit floats.
    fn number(&mut self, position: usize) -> Result<f64> {
        let value = match self.arguments().get(position) {
            Some(Argument::Integer(value)) => f64::from(*value),
            Some(Argument::Float(value)) => *value,
            Some(Argument::Variable(variable)) => *self.run.variable(*variable)?,
            _ => return Err(self.strange()),
        };
        Ok(single(value).into())
    }

    fn integer(&mut self, position: usize) -> Result<i32> {
        match self.arguments().get(position) {
            Some(Argument::Integer(exact)) => Ok(*exact),
            _ => self.number(position).map(whole),
        }
    }

    fn integer_or(&mut self, position: usize, default: i32) -> Result<i32> {
        if position < self.arguments().len() { self.integer(position) } else { Ok(default) }
    }

    fn text(&self, position: usize) -> Result<&'i str> {
        match self.arguments().get(position) {
            Some(Argument::Text(text)) => Ok(text),
            _ => Err(self.strange()),
        }
    }

    fn code(&self, position: usize) -> Result<u16> {
        match self.arguments().get(position) {
            Some(Argument::Code(code)) => Ok(*code),
            Some(Argument::Axis(letter)) => Ok((*letter).into()),
            _ => Err(self.strange()),
        }
    }

    fn actor_value(&self) -> Result<ActorValue> {
        let value = u8::try_from(self.code(0)?)
            .ok()
            .filter(|code| usize::from(*code) < ActorValue::NAMES.len());
        value.map(ActorValue).ok_or_else(|| self.strange())
    }

    fn reference(&self, position: usize) -> Result<ReferenceIndex> {
        match self.arguments().get(position) {
            Some(Argument::Form(index)) => Ok(*index),
            _ => Err(self.strange()),
        }
    }

    fn form(&mut self, position: usize) -> Result<FormId> {
        self.run.form(self.reference(position)?)
    }

    fn other_actor(&mut self, position: usize) -> Result<usize> {
        self.run.actor(self.reference(position)?)
    }

    /// The one of the actor's three modifiers that the second argument names.
    fn modifier(&mut self) -> Result<&mut f32> {
        let (which, name, strange) = (self.actor_value()?, self.text(1)?, self.linked.name);
        let value = &mut self.actor()?[which];
        match name {
            _ if name.eq_ignore_ascii_case("damage") => Ok(&mut value.damage),
            _ if name.eq_ignore_ascii_case("script") => Ok(&mut value.script),
            _ if name.eq_ignore_ascii_case("max") => Ok(&mut value.max),
            _ => Err(unmodelled(format_args!("calls {strange} on the modifier {name:?}"))),
        }
    }
}

/// An actor as a `ref` variable holds it; 0 for none.
fn as_reference(actor: Option<usize>) -> f64 {
    actor.map_or(0.0, |actor| World::id_of(actor).0.into())
}
