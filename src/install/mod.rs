//! The player's game: finding it, putting the mod in, taking it out, and saying what is wrong.

pub mod advice;
pub mod check;
mod choices;
mod finding;
mod installing;
mod load_order;
mod plan;
mod record;
mod setup;
mod uninstalling;

pub use choices::Choices;
pub use finding::{Finding, Severity};
pub use installing::install;
pub use plan::{Plan, Step};
pub use setup::{CodePageChoice, Game, GameOptions, Instance, LocateError, Setup};
pub use uninstalling::uninstall;
