//! Results that are given from outside, in the place of what the model would say.

use super::interpreter::{Result, Run};
use super::program::LinkedCall;
use super::world::World;
use crate::base::FormId;
use crate::base::number::single;
use crate::script::code::{Argument, Arguments};

/// Which calls of a command an answer is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub opcode: u16,
    /// With `None`, the answer holds for whoever is asked.
    pub on: Option<FormId>,
    /// A call matches if its arguments start with these.
    pub arguments: Vec<Operand>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    /// Also an actor value, an axis or a FormID, each by its number.
    Number(f64),
    Text(String),
}

/// What a script asked for that is neither modelled nor answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unanswered {
    Command(&'static str),
    Global(FormId),
}

impl Question {
    fn detail(&self) -> usize {
        self.arguments.len() + usize::from(self.on.is_some())
    }
}

impl World<'_> {
    /// From now on, calls that match `question` do nothing and give `result`. Of several answers
    /// that match a call, the most detailed counts.
    pub fn answer(&mut self, question: Question, result: f64) {
        self.answers.retain(|(earlier, _)| *earlier != question);
        let place = self.answers.partition_point(|(other, _)| other.detail() > question.detail());
        self.answers.insert(place, (question, result));
    }

    /// Sets a global, and makes it if the model has none with this FormID.
    pub fn set_global(&mut self, id: FormId, value: f64) {
        match self.global(id) {
            Some(global) => *global = value,
            None => self.other_globals.push((id, value)),
        }
    }
}

impl Run<'_, '_> {
    pub(super) fn answer_to(&mut self, linked: &LinkedCall) -> Result<Option<f64>> {
        for index in 0..self.world.answers.len() {
            let answer = self.world.answers.get(index);
            let Some(answer) = answer.filter(|(asked, _)| asked.opcode == linked.call.opcode)
            else {
                continue;
            };
            let (question, result) = answer.clone();
            if self.is_asked(&question, linked)? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn is_asked(&mut self, question: &Question, linked: &LinkedCall) -> Result<bool> {
        if question.on.is_some() {
            let subject = match linked.call.on {
                Some(index) => Some(self.form(index)?),
                None => self.home.actor().map(World::id_of),
            };
            if subject != question.on {
                return Ok(false);
            }
        }
        let given = match &linked.call.arguments {
            Arguments::List(list) => list.as_slice(),
            _ => &[],
        };
        for (operand, argument) in question.arguments.iter().zip(given) {
            if !self.is_operand(operand, argument)? {
                return Ok(false);
            }
        }
        Ok(question.arguments.len() <= given.len())
    }

    fn is_operand(&mut self, operand: &Operand, argument: &Argument) -> Result<bool> {
        let number = match argument {
            Argument::Text(text) => {
                return Ok(matches!(operand, Operand::Text(own) if own.eq_ignore_ascii_case(text)));
            }
            Argument::Integer(value) => f64::from(*value),
            Argument::Float(value) => single(*value).into(),
            Argument::Variable(variable) => *self.variable(*variable)?,
            Argument::Code(code) => f64::from(*code),
            Argument::Axis(letter) => f64::from(*letter),
            Argument::Form(index) => self.form(*index)?.0.into(),
        };
        Ok(*operand == Operand::Number(number))
    }
}
