//! Reads Oblivion's saves (`.ess`). `docs/save-format.md` gives the layout.
//!
//! Nothing here writes. A repair changes numbers in place, so each number that it may change comes
//! with its offset in the file.

mod actor;
mod container;
mod effects;
mod extras;
mod fields;
mod modifier;
mod player;
mod process;
mod record;
mod saved_at;
mod variables;

pub use container::Save;
pub use effects::ActiveEffect;
pub use modifier::{Modifier, ModifierKind};
pub use player::Player;

/// A larger save is refused. Even bloated saves reach only tens of megabytes.
pub const LIMIT_MB: u64 = 512;
