//! The state of the compiler while it reads one script.
//!
//! Its methods are in `statement.rs`, `expression.rs` and `arguments.rs`.

use super::diagnostic::Diagnostic;
use super::layout::Layout;
use super::options::{Options, SourceKind, Strictness};
use super::scanner::Scanner;
use super::symbols::Symbols;
use crate::script::compiled::ScriptKind;

pub(super) struct Compiler<'a> {
    pub kind: ScriptKind,
    pub strictness: Strictness,
    pub symbols: Symbols<'a>,
    pub layout: Layout,
    /// The name is empty until the `scn` line has been read.
    pub script_name: String,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Compiler<'a> {
    pub fn new(lines: &[Scanner], options: &Options<'a>, source_kind: SourceKind) -> Self {
        Self {
            kind: options.kind,
            strictness: options.strictness,
            symbols: Symbols::new(lines, options),
            layout: Layout::new(options.strictness, source_kind),
            script_name: String::new(),
            warnings: Vec::new(),
        }
    }

    /// Whether to refuse code that the game's editor accepts, but that may not do what it seems to
    /// do.
    pub fn is_strict(&self) -> bool {
        self.strictness.is_strict()
    }
}
