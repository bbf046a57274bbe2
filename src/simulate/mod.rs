//! Plays the mod in the model of the engine, and measures how it plays.
//!
//! A `Trial` has one character do one activity. `stamina` summarises a few trials, and the `Tuner`
//! searches for settings that give a target stamina. `scenes` plays scenarios that TOML files
//! describe.

mod activity;
mod amount;
mod build;
mod character;
mod character_file;
mod document;
mod falls;
mod games;
mod journey;
mod presets;
mod recorder;
mod report;
mod saved_character;
pub mod scenes;
mod stamina;
mod trial;
mod tune;

pub use activity::Activity;
pub use build::Build;
pub use character::Character;
pub use character_file::Traits;
#[cfg(feature = "internals")]
pub use document::Document;
pub use games::{Game, start};
pub use presets::compare_presets;
pub use report::{Sample, TrialReport};
pub use saved_character::{LoadOrigin, SavedCharacter};
pub use stamina::{Stamina, stamina};
pub use trial::Trial;
pub use tune::{Column, Figure, Figures, Miss, SideEffect, TUNED_SETTINGS, Tuner, side_effects};
