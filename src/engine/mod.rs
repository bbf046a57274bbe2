//! A model of the game, which runs the compiled scripts of any plugin.
//!
//! A [`Program`] is a loaded plugin, and a [`World`] is a game that is being played with it. The
//! model knows the game's own formulas, and nothing of any mod. Where the game's behaviour is in
//! doubt, the model assumes the behaviour that is worst for a script.

mod active_magic;
mod actor;
mod answers;
mod base_record;
mod body;
mod budget;
mod combat_formulas;
mod commands;
mod console;
mod error;
mod essential;
mod event;
mod expression;
mod fight;
mod files;
mod game_settings;
mod gear;
mod halt;
mod interpreter;
mod line;
mod linked;
mod magic;
mod program;
mod question;
mod ranged;
mod run;
mod saving;
mod schedule;
mod scripts;
mod session;
mod speech;
mod world;

pub use actor::{Actor, Direction, Posture, Species};
pub use error::{ScriptLine, SimulationError, Unanswered};
pub use event::Event;
pub use fight::Fight;
pub use gear::{Gear, Tactics, Weapon};
pub use line::{Expression, Line};
pub use magic::{Magic, MagicSource};
pub use program::Program;
pub use question::{Operand, Question};
pub use world::{PLAYER, World};

#[cfg(feature = "internals")]
pub use self::{
    actor::Airborne,
    event::{Fault, Text},
    world::Precision,
};
