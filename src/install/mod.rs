//! The player's game: finding it, putting the mod in, taking it out, and saying what is wrong.

mod activation;
pub mod advice;
pub mod check;
mod choices;
mod chosen_values;
mod data_listing;
mod finding;
mod finding_code;
mod game_settings;
mod installing;
mod job;
mod list_edit;
mod load_order;
mod plan;
mod plugin_time;
mod record;
mod releases;
mod setup;
mod target;
mod uninstalling;

pub use choices::{Choice, Choices};
#[cfg(feature = "internals")]
pub use finding::Code;
pub use finding::{Finding, Severity};
pub use installing::Payload;
pub use job::Job;
pub use plan::{Plan, PlanStep};
pub use setup::{
    Candidate, CodePageChoice, DocumentsOrigin, Edition, Game, GameOptions, Instance, LocateError,
    Located, Reason, Selection, Setup, UserFolders, all_setups, game_folder_at, has_install,
    locate, remembered,
};
