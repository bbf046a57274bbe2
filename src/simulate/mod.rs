//! Plays the mod in the model of the engine, and measures how it plays.

mod activity;
mod character;
mod compare;
mod falls;
mod games;
mod report;
pub mod scenes;
mod trial;
mod tune;

pub use activity::Activity;
pub use character::Character;
pub use compare::{Stamina, stamina};
pub use games::{Game, start, turn_off_trips};
pub use report::{Report, Sample};
pub use trial::Trial;
pub use tune::{DIALS, Figures, Tuner};
