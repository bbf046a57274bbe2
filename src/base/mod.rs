//! What every layer needs: bytes, text, numbers and files.

pub mod cursor;
mod failure;
#[cfg(feature = "internals")]
pub mod faults;
pub mod files;
mod ids;
pub mod number;
pub mod protection;
pub mod seal;
pub mod signature;
pub mod text;
pub mod write;

pub use failure::{Build, Failure, Flag, Remedy, SetupFolder, Task};
pub use ids::{ActorValue, FormId};
