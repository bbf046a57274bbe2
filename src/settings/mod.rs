//! The mod's settings: which there are, and what value each has in one build.
//!
//! The features declare their settings, and a `Table` holds them all. A `Preset` gives each a
//! value. A `Layer` holds the user's values from one source, such as a file. `Settings` is the
//! result of putting the layers over the preset and working out the formulas.

mod earlier_choices;
mod formula;
mod given;
pub mod ini;
mod ini_layer;
mod keys;
mod layer;
mod names;
mod preset;
mod resolve;
mod setting;
mod table;
mod toml_file;
mod warnings;

pub use given::Given;
pub use layer::Layer;
pub use names::SIMPLE;
pub use preset::Preset;
pub use resolve::{Resolved, Settings};
pub use setting::Setting;
pub use setting::Start;
pub use table::{Group, Table};
pub use toml_file::{LANGUAGE_KEY, PRESET_KEY, word_in_toml};
