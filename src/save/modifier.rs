//! A modifier is a number that the game adds to one of an actor's values, such as Fatigue.

use super::fields::Result;
use crate::base::ActorValue;
use crate::base::cursor::Cursor;

/// An actor value is the sum of its base and one modifier of each of these kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ModifierKind {
    /// Fortify and Drain effects change this one, and the game undoes each change when its effect ends.
    Max,
    /// `ModAV` in a script changes this one, and only another script can undo that.
    Script,
    /// Tiredness and wounds lower this one, and it returns to 0 as they heal.
    Damage,
}

impl ModifierKind {
    pub const ALL: [Self; 3] = [Self::Max, Self::Script, Self::Damage];

    pub fn name(self) -> &'static str {
        match self {
            Self::Max => "max",
            Self::Script => "script",
            Self::Damage => "damage",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Modifier {
    pub kind: ModifierKind,
    /// The actor value that is modified.
    pub on: ActorValue,
    pub value: f32,
    /// The offset of `value` in the file.
    pub offset: usize,
}

impl Modifier {
    pub(super) fn read(data: &mut Cursor, kind: ModifierKind, on: ActorValue) -> Result<Self> {
        let offset = data.offset();
        let value = data.f32()?;
        Ok(Self { kind, on, value, offset })
    }
}
