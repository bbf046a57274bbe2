//! A model of the game, which runs any plugin's bytecode.
//!
//! It knows the engine's formulas and none of a mod's: all that a mod does here, its compiled
//! scripts do.

mod actor;
mod answers;
mod base_record;
mod body;
mod budget;
mod commands;
mod console;
mod essential;
mod event;
mod expression;
mod fight;
mod files;
mod game_settings;
mod interpreter;
mod line;
mod magic;
mod program;
mod ranged;
mod saving;
mod schedule;
mod speech;
mod world;

pub use actor::{Actor, Direction, Posture, Species};
pub use answers::{Operand, Question, Unanswered};
pub use event::Event;
pub use fight::{Fight, Gear, Tactics, Weapon};
pub use line::{Expression, Line};
pub use magic::{Magic, Source};
pub use program::Program;
pub use world::{PLAYER, World};

#[cfg(feature = "internals")]
pub use self::{
    event::{Fault, Text},
    interpreter::Precision,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptLine {
    pub script: String,
    /// The number of the statement in the bytecode, from 0.
    pub statement: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum SimulationError {
    #[error(transparent)]
    Plugin(#[from] crate::plugin::ReadError),
    #[error("it is past the simulator's limit of {0} {1}")]
    TooMany(usize, &'static str),
    #[error("the script {script} {problem}")]
    Script { script: String, problem: String },
    #[error("the script {} {problem}", at.script)]
    Stopped { at: ScriptLine, problem: String, unanswered: Option<Unanswered> },
    #[error("the plugin has no variable `{quest}.{name}`")]
    NoSuchVariable { quest: String, name: String },
    /// A [`Line`] or an [`Expression`] has failed.
    #[error("this line {0}")]
    Line(String, Option<Unanswered>),
}
