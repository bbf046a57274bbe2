//! The reasons why one run of a script ends early.

use std::fmt::Display;

use super::error::Unanswered;
use super::event::Fault;

pub type Result<T> = std::result::Result<T, Halt>;

/// Each message is the end of a sentence that begins "the script NAME". The fields are boxed to
/// keep the type small, because every step of the interpreter returns it.
#[derive(Debug)]
pub enum Halt {
    /// The game would silently end this run of the script, and continue.
    Fault(Fault),
    /// The simulation must stop, because the script does something that is not modelled, or exceeds
    /// a limit.
    Unmodelled(Box<str>),
    /// The simulation must stop, because it lacks a value that the caller could have supplied.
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
