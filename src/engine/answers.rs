//! Lets a scene (a scripted run of the simulator) supply the result of a command, or the value of a
//! global variable, that the simulator does not model.

use super::expression::LinkedCall;
use super::halt::Result;
use super::question::{Answer, Operand, Question};
use super::run::Run;
use super::world::World;
use crate::base::FormId;
use crate::base::number::single;
use crate::script::code::{Argument, Arguments};

impl World<'_> {
    /// Makes every later call that matches `question` return `result` instead of running. If
    /// several questions match a call, the one with the most conditions wins.
    pub fn answer(&mut self, question: Question, result: f64) {
        self.answers.retain(|earlier| earlier.question != question);
        let conditions = question.condition_count();
        let position =
            self.answers.partition_point(|other| other.question.condition_count() > conditions);
        self.answers.insert(position, Answer { question, result });
    }

    /// Sets a global variable, and creates it if none has this FormID.
    pub fn set_global(&mut self, id: FormId, value: f64) {
        match self.global(id) {
            Some(global) => *global = value,
            None => self.other_globals.push((id, value)),
        }
    }
}

impl Run<'_, '_> {
    /// Returns the result of the first answer that matches the call, if there is one.
    pub(super) fn answer_to(&mut self, linked: &LinkedCall) -> Result<Option<f64>> {
        for index in 0..self.world.answers.len() {
            let Some(answer) = self.world.answers.get(index) else { break };
            if answer.question.opcode != linked.call.opcode {
                continue;
            }
            // The answer is copied, because reading an argument borrows the whole world.
            let Answer { question, result } = answer.clone();
            if self.matches_call(&question, linked)? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn matches_call(&mut self, question: &Question, linked: &LinkedCall) -> Result<bool> {
        if question.on.is_some() {
            let subject = match linked.call.on {
                Some(index) => Some(self.form(index)?),
                None => self.host.actor().map(World::id_of),
            };
            if subject != question.on {
                return Ok(false);
            }
        }
        let arguments = match &linked.call.arguments {
            Arguments::List(list) => list.as_slice(),
            _ => &[],
        };
        for (operand, argument) in question.arguments.iter().zip(arguments) {
            if !self.matches_argument(operand, argument)? {
                return Ok(false);
            }
        }
        Ok(question.arguments.len() <= arguments.len())
    }

    fn matches_argument(&mut self, operand: &Operand, argument: &Argument) -> Result<bool> {
        let number = match argument {
            Argument::Text(text) => {
                let Operand::Text(wanted) = operand else { return Ok(false) };
                return Ok(wanted.eq_ignore_ascii_case(text));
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
