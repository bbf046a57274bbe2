//! The errors that end a simulation.
//!
//! A mistake that the real game would survive does not end the simulation. It is recorded as a
//! `Fault`.

use crate::base::FormId;

#[derive(Debug, thiserror::Error)]
pub enum SimulationError {
    #[error(transparent)]
    Plugin(#[from] crate::base::Failure),
    #[error("it is past the simulator's limit of {limit} {things}")]
    TooMany { limit: usize, things: &'static str },
    /// A script cannot be loaded.
    #[error("the script {script} {problem}")]
    Script { script: String, problem: String },
    /// A running script has done something that the simulator does not model.
    #[error("the script {} {problem}", at.script)]
    Stopped { at: ScriptLine, problem: String, unanswered: Option<Unanswered> },
    #[error("the plugin has no variable `{quest}.{name}`")]
    NoSuchVariable { quest: String, name: String },
    /// A `Line` or an `Expression` has failed.
    #[error("this line {0}")]
    Line(String, Option<Unanswered>),
}

/// Identifies one statement of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptLine {
    pub script: String,
    /// The number of the statement in the bytecode. The first is 0.
    pub statement: usize,
}

/// A command or a global variable that a script used, and that the simulator does not model. The
/// script could continue if `World::answer` or `World::set_global` supplied a value for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unanswered {
    Command(&'static str),
    Global(FormId),
}
