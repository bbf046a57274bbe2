//! The reasons why one run of a script ends early.

use std::fmt::Display;

use super::error::Unanswered;
use super::event::Fault;

pub type Result<T> = std::result::Result<T, Halt>;

/// Each text goes on from "the script NAME". The boxes keep the type small, because every step of
/// the interpreter returns it.
#[derive(Debug)]
pub enum Halt {
    /// The game would end this run in silence, and play on.
    Fault(Fault),
    /// The simulation cannot go on, since the script is outside the model or past a limit.
    Unmodelled(Box<str>),
    /// The simulation cannot go on, but it could with an answer from outside.
    Unanswered(Box<str>, Box<Unanswered>),
}

impl Halt {
    /// `action` is what the script does, such as "uses 00000007 as a quest".
    pub fn unmodelled(action: impl Display) -> Self {
        Self::Unmodelled(format!("{action}, which the simulator does not model").into())
    }

    pub fn unanswered(action: impl Display, asked: Unanswered) -> Self {
        let problem = format!("{action}, which the simulator does not model");
        Self::Unanswered(problem.into(), asked.into())
    }

    #[cold]
    pub fn malformed() -> Self {
        Self::Fault(Fault::Malformed)
    }

    #[cold]
    pub fn past_limit(limit: impl Display) -> Self {
        Self::Unmodelled(format!("is past the simulator's limit {limit}").into())
    }
}
