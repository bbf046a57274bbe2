//! Notes that tell the player about things in a save which the repair does not change.

use crate::base::{ActorValue, Failure};

/// A repair that is made only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "each variant has the name that players know")]
pub enum Fix {
    /// Clears the harm that nothing explains on one of the player's values.
    Clear(ActorValue),
    /// Refills the player's fatigue bar.
    Restore,
    /// Sets the max modifier on Fatigue to what the active effects add up to.
    FixMax,
    /// Clears the drains that scripts left on the Fatigue of other living actors.
    AllActors,
    /// Resets the timer on which the game's animations run.
    FixAnimations,
}

/// Something that the player should know, and that this run does not change.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub message: String,
    /// Why the thing that the message names cannot be checked, if it cannot.
    pub obstacle: Option<Failure>,
    /// The fix that the player could still ask for.
    pub fix: Option<Fix>,
    /// Whether nothing can be done until the game's plugins are available.
    pub needs_plugins: bool,
}

impl Note {
    pub(super) fn without_fix(message: String) -> Self {
        Self { message, obstacle: None, fix: None, needs_plugins: false }
    }

    pub(super) fn with_fix(message: String, fix: Fix) -> Self {
        Self { fix: Some(fix), ..Self::without_fix(message) }
    }

    /// Returns the fix, unless it needs plugins that are not available.
    pub fn available_fix(&self) -> Option<Fix> {
        if self.needs_plugins { None } else { self.fix }
    }
}
