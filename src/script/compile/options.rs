//! What a caller tells the compiler: how strict to be, and which forms a script may name.
//!
//! A form is any record of the game or of a plugin. Scripts name it by its editor ID.

use crate::base::FormId;
use crate::script::code::Slot;
use crate::script::compiled::ScriptKind;

pub struct Options<'a> {
    pub kind: ScriptKind,
    pub strictness: Strictness,
    pub forms: &'a dyn Forms,
    /// The indexes that variables already have. As in the game's editor, new names get higher ones.
    pub indexes: &'a [(String, u16)],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    /// The compiler accepts whatever the Construction Set accepts.
    Editor,
    /// The compiler also refuses code that may not do what it seems to do.
    #[default]
    Safe,
}

impl Strictness {
    /// Whether to refuse code that the editor accepts, but that may not do what it seems to do.
    pub(super) fn is_strict(self) -> bool {
        self == Self::Safe
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum SourceKind {
    #[default]
    WholeScript,
    /// The source is one statement, which needs no `scn` and no block.
    ConsoleLine,
}

/// Looks up the names that a script uses but does not declare.
pub trait Forms {
    fn form(&self, editor_id: &str) -> Option<Form>;

    /// Finds a variable in the script of the quest or placed reference `owner`.
    fn variable(&self, owner: &str, name: &str) -> Option<Slot>;

    /// Returns a sentence on how to make a form known. The sentence is appended to each error about
    /// an unknown name.
    fn remedy_for_unknown(&self) -> Option<&'static str> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pub id: FormId,
    pub kind: FormKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormKind {
    Global,
    Quest,
    /// An actor or object that is placed in the world.
    Reference,
    Sound,
    Spell,
    /// The compiler does not check where such a form is used.
    Other,
}
