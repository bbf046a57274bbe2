//! Plays the mod in the model of the engine, and measures how it plays.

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
pub use report::{Report, Sample};
pub use saved_character::{LoadOrigin, SavedCharacter};
pub use stamina::{Stamina, stamina};
pub use trial::Trial;
pub use tune::{DIALS, Figures, Tuner};
