//! Writes files so that none is ever lost. All of rf-gen writes through this module, and clippy
//! refuses any other way.
//!
//! A [`Transaction`] changes several files together or not at all, under a [`Lock`]. Nothing is
//! written in place: a new file is swapped with the old one, and the old one is then checked to be
//! unchanged since it was read.
//!
//! A journal in the folder records the `Phase` that the transaction has reached. The phase alone
//! decides what the next run does after a kill, because the player may have changed any file since.
//!
//! | Phase | On disk | Recovery |
//! |---|---|---|
//! | `Staging` | New files are being written under hidden names. No target has changed | Removes the new files |
//! | `Swapping` | Targets are taking their new contents, in order | Undoes each step, the last first |
//! | `Committed` | Every target has changed. Old files lie under hidden names | Removes the old files, and touches no target |
//!
//! To undo a step, recovery looks at the `State` of its target.
//!
//! | State | The target holds | The file that it displaced | Undoing |
//! |---|---|---|---|
//! | `Untouched` | Anything | None | Nothing to do |
//! | `Added` | The new file | None was there | Removes the new file |
//! | `Vacant` | Nothing | Hidden | Renames the displaced file back |
//! | `Replaced` | The new file | Hidden | Swaps the two |
//! | `Overwritten` | Another program's file | Hidden | Keeps the displaced file as `NAME.kept-N` |
//!
//! Before the commit, only new files are ever removed. A new file that is a copy, such as a backup,
//! is removed only while its source still holds the same bytes.

mod contents;
mod copies;
mod deliver;
#[expect(clippy::disallowed_methods, reason = "this is where files are written")]
mod disk;
mod journal;
mod lock;
mod step;
mod transaction;
mod work;

pub use contents::{Contents, Fingerprint};
pub use copies::{CopyName, Kept};
pub use deliver::{Handling, NewFile, write_keeping_others};
pub use lock::Lock;
pub use transaction::Transaction;
