//! A compiled script as a plugin stores it: its bytecode, its variables and the forms (records)
//! that it refers to.

use super::code::{ReferenceIndex, Slot};
use crate::base::FormId;

/// What a script is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptKind {
    Object,
    Quest,
    MagicEffect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub name: String,
    pub kind: ScriptKind,
    pub source: String,
    pub bytecode: Vec<u8>,
    pub locals: Vec<Local>,
    /// The bytecode refers to each entry by its position in this list, counted from 1.
    pub references: Vec<Reference>,
}

impl Script {
    /// Finds a variable by its name, in any letter case.
    pub fn local(&self, name: &str) -> Option<&Local> {
        self.locals.iter().find(|local| local.name.eq_ignore_ascii_case(name))
    }

    pub fn reference(&self, index: ReferenceIndex) -> Option<Reference> {
        self.references.get(usize::from(index.0).checked_sub(1)?).copied()
    }
}

/// A variable that a script declares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Local {
    pub name: String,
    pub slot: Slot,
}

/// An entry in a script's list of references. Bytecode refers to every form and `ref` variable
/// through that list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    Form(FormId),
    /// A `ref` variable, by the index of its slot.
    Local(u16),
}
