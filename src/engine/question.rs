//! A `Question` is a pattern that matches calls of a script command. An `Answer` pairs it with a
//! result, which the matching calls return instead of running.

use crate::base::FormId;

/// Which calls of a command an answer is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub opcode: u16,
    /// The reference on which the command must be called. With `None`, any reference matches.
    pub on: Option<FormId>,
    /// A call matches if its arguments start with these.
    pub arguments: Vec<Operand>,
}

/// The value of one argument.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    /// A number, or the numeric code of an actor value, an axis or a FormID.
    Number(f64),
    Text(String),
}

#[derive(Clone)]
pub(super) struct Answer {
    pub question: Question,
    pub result: f64,
}

impl Question {
    /// Returns the number of things that a call must match, besides the command.
    pub(super) fn condition_count(&self) -> usize {
        self.arguments.len() + usize::from(self.on.is_some())
    }
}
