//! From a statement of a compiled script back to the line of the template that wrote it.

use super::Templates;
use super::render::Renderer;
use super::scripts::with_room_for;
use crate::script::{Diagnostic, DiagnosticKind, statement_lines};
use crate::settings::Settings;

/// Returns `message` with the template's file and line, or `None` if no template wrote `script`.
/// Statements count from 0.
pub fn trace(
    settings: &Settings,
    templates: &Templates,
    script: &str,
    statement: usize,
    message: &str,
) -> Option<String> {
    let find = || Ok(find(settings, templates, script, statement, message));
    with_room_for(templates, find).ok().flatten()
}

fn find(
    settings: &Settings,
    templates: &Templates,
    script: &str,
    statement: usize,
    message: &str,
) -> Option<String> {
    let renderer = Renderer::new(&templates.applied_settings(settings), templates).ok()?;
    let scripted = templates.features.iter().flat_map(|feature| feature.scripted_records());
    for record in scripted {
        let source = renderer.render(record.id, record.template).ok()?;
        if declared_name(&source.text) != Some(script) {
            continue;
        }
        let number = *statement_lines(&source.text).get(statement)?;
        let mut lines = source.text.split_inclusive('\n');
        let before: usize = lines.by_ref().take(number - 1).map(str::len).sum();
        let line = lines.next()?;
        let start = before + line.len() - line.trim_start().len();
        let span = start..start + line.trim().len();
        // A warning's report has no label, and whoever prints this one gives it its own.
        let fault = Diagnostic::new(DiagnosticKind::Warning, span, message);
        return Some(renderer.report(&source, &fault));
    }
    None
}

/// The first statement of every script is `scn NAME`.
fn declared_name(source: &str) -> Option<&str> {
    let first = *statement_lines(source).first()?;
    source.lines().nth(first - 1)?.split([' ', '\t', ';']).filter(|word| !word.is_empty()).nth(1)
}
