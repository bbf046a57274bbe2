//! The compiler. It writes what the Construction Set writes, quirks included.
//!
//! The language is line-based, so each line is parsed alone and a fault spoils only its own line.

mod arguments;
mod expression;
mod layout;
mod lint;
mod scanner;
mod statement;
mod symbols;

use std::fmt::Display;
use std::ops::Range;

use self::layout::{Layout, StatementSize};
use self::scanner::Word;
use self::symbols::Symbols;
use super::code::Slot;
use super::{Local, Script, ScriptKind};
use crate::base::FormId;

/// How much a script may get away with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    /// Whatever the Construction Set accepts.
    Editor,
    /// Only what is known to run as it reads.
    #[default]
    Safe,
}

impl Strictness {
    /// Fails on something that the editor lets pass, if this is a safe build.
    fn forbid(self, is_present: bool, at: &Word, message: impl Display) -> Result<()> {
        at.refuse_if(is_present && self == Self::Safe, DiagnosticKind::Unsafe, message)
    }
}

pub struct Options<'a> {
    pub kind: ScriptKind,
    pub strictness: Strictness,
    pub forms: &'a dyn Forms,
    /// Indexes that variables already have. As in the editor, new names are numbered after them.
    pub indexes: &'a [(String, u16)],
}

/// What a script can name outside itself.
pub trait Forms {
    fn form(&self, editor_id: &str) -> Option<Form>;
    /// A variable in the script of the quest or placed reference `owner`.
    fn variable(&self, owner: &str, name: &str) -> Option<Slot>;
    /// A sentence on how to make a form known, for the fault of a name that is not.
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
    /// Something placed in the world.
    Reference,
    Sound,
    Spell,
    Other,
}

/// A fault or warning, and the bytes of the source that it concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub kind: DiagnosticKind,
    pub span: Range<usize>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagnosticKind {
    /// Not the language, or a name that means nothing here.
    Syntax,
    /// The editor accepts it, but it may not run as it reads.
    Unsafe,
    /// More than the editor or the game has room for.
    Limit,
    /// The whole script is larger than the editor has room for.
    Overflow,
    /// OBSE's own language, which rf-gen does not compile.
    Unsupported,
    /// The script compiles all the same.
    Warning,
}

type Result<T, E = Diagnostic> = std::result::Result<T, E>;
type Diagnostics = Vec<Diagnostic>;

/// A run stops at this many faults, and shows as many warnings: more would be noise.
const MOST_DIAGNOSTICS: usize = 20;

/// The script and its warnings, or else only its faults.
pub fn compile(source: &str, options: &Options) -> Result<(Script, Diagnostics), Diagnostics> {
    run(source, options, false)
}

/// Compiles one statement with no name, block or variables, as the console does.
pub fn compile_console_line(line: &str, forms: &dyn Forms) -> Result<Script, Diagnostics> {
    let strictness = Strictness::Editor;
    let options = Options { kind: ScriptKind::Object, strictness, forms, indexes: &[] };
    run(line, &options, true).map(|(script, _)| script)
}

/// The same, for a line whose faults are shown to its author.
pub fn compile_checked_line(line: &str, forms: &dyn Forms) -> Result<Script, Diagnostics> {
    let strictness = Strictness::Safe;
    let options = Options { kind: ScriptKind::Object, strictness, forms, indexes: &[] };
    run(line, &options, true).map(|(script, _)| script)
}

/// The variables of `source`, numbered as `compile` numbers them, for other scripts to refer to.
pub fn declarations(source: &str, indexes: &[(String, u16)]) -> Vec<Local> {
    symbols::declared(scanner::lines(source), indexes)
        .into_iter()
        .map(|declared| declared.local)
        .collect()
}

/// The size of each statement, even of a script that does not compile.
pub fn statement_sizes(source: &str, options: &Options) -> Vec<StatementSize> {
    let lines = Vec::from_iter(scanner::lines(source));
    let mut compiler = Compiler {
        kind: options.kind,
        strictness: options.strictness,
        symbols: Symbols::new(&lines, options, false),
        layout: Layout::new(options.strictness, false),
        name: String::new(),
        warnings: Vec::new(),
    };
    for line in lines {
        // `compile` reports the faults.
        compiler.line(line).ok();
    }
    compiler.layout.sizes
}

pub fn is_declaration(line: &str) -> bool {
    first_word(line).is_some_and(|word| symbols::Type::named(word.text).is_some())
}

/// The number, from 1, of each line of `source` that compiles to a statement.
pub fn statement_lines(source: &str) -> Vec<usize> {
    let is_statement = |line: &str| first_word(line).is_some() && !is_declaration(line);
    (1..).zip(source.lines()).filter(|(_, line)| is_statement(line)).map(|(at, _)| at).collect()
}

fn first_word(line: &str) -> Option<Word<'_>> {
    scanner::lines(line).next()?.word()
}

fn run(
    source: &str,
    options: &Options,
    is_console: bool,
) -> Result<(Script, Diagnostics), Diagnostics> {
    let Options { kind, strictness, .. } = *options;
    let lines = Vec::from_iter(scanner::lines(source));
    let (symbols, layout) = (
        Symbols::new(&lines, options, !is_console || strictness == Strictness::Safe),
        Layout::new(strictness, is_console),
    );
    let (name, warnings) = Default::default();
    let mut compiler = Compiler { kind, strictness, symbols, layout, name, warnings };
    let faults = lines.into_iter().filter_map(|line| compiler.line(line).err());
    let mut faults: Diagnostics = faults.take(MOST_DIAGNOSTICS).collect();
    let Compiler { symbols, layout, name, mut warnings, .. } = compiler;
    warnings.truncate(MOST_DIAGNOSTICS);
    match layout.finish() {
        Ok(bytecode) if faults.is_empty() => {
            let (locals, references) = symbols.finish();
            let source = source.to_owned();
            return Ok((Script { name, kind, source, bytecode, locals, references }, warnings));
        }
        Err(fault) if faults.len() < MOST_DIAGNOSTICS => faults.push(fault),
        _ => {}
    }
    Err(faults)
}

struct Compiler<'a> {
    kind: ScriptKind,
    strictness: Strictness,
    symbols: Symbols<'a>,
    layout: Layout,
    name: String,
    warnings: Diagnostics,
}

fn obse_only(word: &Word) -> Diagnostic {
    let what = "belongs to OBSE's expression language, which rf-gen does not compile";
    let message = format!("`{}` {what}; use `set`, `if`, and `Label` with `Goto`", word.text);
    word.diagnostic(DiagnosticKind::Unsupported, message)
}
