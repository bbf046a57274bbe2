//! The one way to write. Clippy refuses any other.
//!
//! A [`Transaction`] changes several files together or not at all, under a [`Lock`]. Nothing is
//! ever written in place: a new file trades places with the old one, which is checked to be what
//! was read, and only then let go.

mod contents;
mod deliver;
#[expect(clippy::disallowed_methods, reason = "this is where files are written")]
mod disk;
mod lock;
mod step;
mod transaction;

pub use contents::{Contents, Fingerprint};
pub use deliver::{Kept, deliver, name_for_copy};
pub use lock::Lock;
pub use transaction::Transaction;
