//! Finds the line of a template that wrote a statement of a compiled script, so that a fault in
//! the simulator can be shown there.

use std::ops::Range;

use super::render::{render_all, report};
use super::templates::Templates;
use crate::script::{Diagnostic, DiagnosticKind, statement_lines};
use crate::settings::Settings;

/// Returns `message` with the template's file and line, or `None` if no template wrote the script
/// called `script_name`. Statements count from 0.
pub fn trace(
    settings: &Settings,
    templates: &Templates,
    script_name: &str,
    statement: usize,
    message: &str,
) -> Option<String> {
    let rendered = render_all(&templates.applied_settings(settings), templates).ok()?;
    let mut sources = rendered.scripts.iter().map(|(_, source)| source);
    let source = sources.find(|source| declared_name(&source.text) == Some(script_name))?;
    let line_number = *statement_lines(&source.text).get(statement)?;
    let span = span_of_line(&source.text, line_number)?;
    // The report of a warning does not start with "error", so the caller can word that part.
    let diagnostic = Diagnostic::new(DiagnosticKind::Warning, span, message);
    Some(report(&templates.files, source, &diagnostic))
}

/// Returns the name in the first statement of a script, which is always `scn NAME`.
fn declared_name(script: &str) -> Option<&str> {
    let line_number = *statement_lines(script).first()?;
    let line = script.lines().nth(line_number - 1)?;
    line.split([' ', '\t', ';']).filter(|word| !word.is_empty()).nth(1)
}

/// Returns the bytes of a line without the space around it. Lines count from 1.
fn span_of_line(text: &str, line_number: usize) -> Option<Range<usize>> {
    let mut lines = text.split_inclusive('\n');
    let line_start: usize = lines.by_ref().take(line_number - 1).map(str::len).sum();
    let line = lines.next()?;
    let indent = line.len() - line.trim_start().len();
    let start = line_start + indent;
    Some(start..start + line.trim().len())
}
