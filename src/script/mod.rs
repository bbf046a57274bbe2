//! Oblivion's script language: source to bytecode, and bytecode back to statements.

mod blocks;
pub mod code;
pub mod commands;
mod compile;
mod decode;
mod encode;
mod listing;

pub use blocks::Block;
pub use commands::OBSE_VERSION;
pub use commands::animation_group;
pub use compile::{
    Diagnostic, DiagnosticKind, Form, FormKind, Forms, Options, Strictness, compile,
    compile_checked_line, compile_console_line, declarations, is_declaration, statement_lines,
    statement_sizes,
};
pub use decode::decode;
pub use listing::listing;

use crate::base::FormId;

/// What a script is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptKind {
    Object,
    Quest,
    MagicEffect,
}

/// A compiled script, as a plugin stores it.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub name: String,
    pub kind: ScriptKind,
    pub source: String,
    pub bytecode: Vec<u8>,
    pub locals: Vec<Local>,
    /// The bytecode counts these from 1.
    pub references: Vec<Reference>,
}

impl Script {
    pub fn local(&self, name: &str) -> Option<&Local> {
        self.locals.iter().find(|local| local.name.eq_ignore_ascii_case(name))
    }

    pub fn reference(&self, index: code::ReferenceIndex) -> Option<Reference> {
        self.references.get(usize::from(index.0).checked_sub(1)?).copied()
    }
}

/// A variable that a script declares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Local {
    pub name: String,
    pub slot: code::Slot,
}

/// An entry in the one list through which bytecode names forms and `ref` variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    Form(FormId),
    Local(u16),
}
