//! Compiles script source to the bytes that the game's editor, the Construction Set, would write.
//!
//! The editor's quirks are copied too. The language has one statement to a line, so each line is
//! parsed alone, and an error affects only its own line.

mod arguments;
mod compiler;
mod diagnostic;
mod expression;
mod layout;
mod lint;
mod options;
mod scanner;
mod statement;
mod symbols;

use self::compiler::Compiler;
pub use self::diagnostic::{Diagnostic, DiagnosticKind};
use self::layout::StatementSize;
use self::options::SourceKind;
pub use self::options::{Form, FormKind, Forms, Options, Strictness};
use self::scanner::{Scanner, Word};
use self::symbols::VariableType;
use super::compiled::{Local, Script, ScriptKind};

/// The compiler stops at this many errors, and keeps this many warnings.
const MOST_DIAGNOSTICS: usize = 20;

/// Returns the script with its warnings, or else its errors.
pub fn compile(
    source: &str,
    options: &Options,
) -> Result<(Script, Vec<Diagnostic>), Vec<Diagnostic>> {
    compile_as(SourceKind::WholeScript, source, options)
}

/// Compiles one statement that has no script or block around it, as the game's console does.
pub fn compile_console_line(line: &str, forms: &dyn Forms) -> Result<Script, Vec<Diagnostic>> {
    compile_line(line, forms, Strictness::Editor)
}

/// Compiles a console line with all of the checks, for an author who will read its errors.
pub fn compile_checked_line(line: &str, forms: &dyn Forms) -> Result<Script, Vec<Diagnostic>> {
    compile_line(line, forms, Strictness::Safe)
}

/// Returns the variables of `source`, with the indexes that [`compile`] gives them.
pub fn declarations(source: &str, indexes: &[(String, u16)]) -> Vec<Local> {
    let declarations = symbols::find_declarations(scanner::lines(source), indexes);
    declarations.into_iter().map(|declaration| declaration.local).collect()
}

/// Returns the size of each statement, even if the script does not compile.
pub fn statement_sizes(source: &str, options: &Options) -> Vec<StatementSize> {
    let lines: Vec<Scanner> = scanner::lines(source).collect();
    let mut compiler = Compiler::new(&lines, options, SourceKind::WholeScript);
    for line in lines {
        // The errors are left for `compile` to report.
        compiler.compile_line(line).ok();
    }
    compiler.layout.sizes
}

/// Whether `line` declares a variable.
pub fn is_declaration(line: &str) -> bool {
    first_word(line).is_some_and(|word| VariableType::named(word.text).is_some())
}

/// Returns the number of each line of `source` that compiles to a statement. The first line is 1.
pub fn statement_lines(source: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for (index, line) in source.lines().enumerate() {
        if first_word(line).is_some() && !is_declaration(line) {
            numbers.push(index + 1);
        }
    }
    numbers
}

fn first_word(line: &str) -> Option<Word<'_>> {
    scanner::lines(line).next()?.word()
}

fn compile_line(
    line: &str,
    forms: &dyn Forms,
    strictness: Strictness,
) -> Result<Script, Vec<Diagnostic>> {
    let options = Options { kind: ScriptKind::Object, strictness, forms, indexes: &[] };
    let (script, _warnings) = compile_as(SourceKind::ConsoleLine, line, &options)?;
    Ok(script)
}

fn compile_as(
    source_kind: SourceKind,
    source: &str,
    options: &Options,
) -> Result<(Script, Vec<Diagnostic>), Vec<Diagnostic>> {
    let lines: Vec<Scanner> = scanner::lines(source).collect();
    let mut compiler = Compiler::new(&lines, options, source_kind);
    // Suggesting names is slow, so it is skipped for a line that the console runs, whose errors
    // nobody sees.
    if source_kind == SourceKind::WholeScript || options.strictness.is_strict() {
        compiler.symbols.suggests_names = true;
    }

    let mut errors = Vec::new();
    for line in lines {
        if let Err(error) = compiler.compile_line(line) {
            errors.push(error);
        }
        if errors.len() == MOST_DIAGNOSTICS {
            return Err(errors);
        }
    }
    let bytecode = match compiler.layout.finish() {
        Ok(bytecode) => bytecode,
        Err(error) => {
            errors.push(error);
            return Err(errors);
        }
    };
    if !errors.is_empty() {
        return Err(errors);
    }

    let script = Script {
        name: compiler.script_name,
        kind: options.kind,
        source: source.to_owned(),
        bytecode,
        locals: compiler.symbols.locals(),
        references: compiler.symbols.references,
    };
    compiler.warnings.truncate(MOST_DIAGNOSTICS);
    Ok((script, compiler.warnings))
}
