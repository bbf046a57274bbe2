//! Oblivion's script language: it compiles source text to bytecode, and reads bytecode back.

pub mod blocks;
pub mod code;
pub mod commands;
mod compile;
mod compiled;
mod decode;
mod encode;
mod listing;

pub use commands::{OBSE_VERSION, animation_group};
pub use compile::{
    Diagnostic, DiagnosticKind, Form, FormKind, Forms, Options, Strictness, compile,
    compile_checked_line, compile_console_line, declarations, is_declaration, statement_lines,
    statement_sizes,
};
pub use compiled::{Local, Reference, Script, ScriptKind};
pub use decode::decode;
pub use listing::listing;
