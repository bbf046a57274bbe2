//! Finds what is left over in a save, plans the change, and applies it without risk.

mod backup;
mod burden;
mod diagnosis;
mod effects;
mod file;
pub mod find;
mod gift;
mod max_rules;
mod plan;
mod plugin_index;
pub mod recovery;
mod rules;
pub mod saves;
mod undo;

pub use backup::Folders;
pub use burden::Burden;
pub use diagnosis::{Diagnosis, JudgedModifier, JudgedValue, Verdict};
pub use effects::PlayerEffect;
pub use file::{Destination, Outcome, repair};
pub use plan::{ModifierChange, Note, Request, SavePlan, TimerChange};
pub use plugin_index::PluginIndex;
#[cfg(feature = "internals")]
pub use rules::plan;
pub use rules::plan_for_player;
pub use undo::undo;

/// The old name of [`PluginIndex`].
pub type Library = PluginIndex;
