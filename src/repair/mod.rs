//! Finds what mods have left behind in a save, plans the changes, and makes them with a backup.
//!
//! `find` chooses the saves, `diagnosis` explains the player's values in a save, `rules` turns the
//! diagnosis into a plan, and `file` carries the plan out on disk.

mod backup;
mod burden;
mod diagnosis;
mod effects;
mod file;
pub mod find;
mod gift;
mod harm;
mod max_rules;
mod note;
mod paths;
mod plan;
mod plugin_index;
mod recovery;
mod rules;
pub mod saves;
mod subfolders;
mod undo;
mod verdict;

pub use backup::{Folders, save_of_backup};
pub use burden::Burden;
pub use diagnosis::{Diagnosis, JudgedModifier, JudgedValue};
pub use effects::PlayerEffect;
pub use file::{Destination, Repair, repair};
pub use note::{Fix, Note};
pub use paths::Candidate;
pub use plan::{ModifierChange, Request, SavePlan, TimerChange};
pub use plugin_index::PluginIndex;
pub use rules::{plan, plan_for_player};
pub use undo::Undo;
pub use verdict::Verdict;
