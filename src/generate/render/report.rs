//! Shows a fault with the file and the line of its template, and a caret under the place.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::job::TemplateFault;
use super::source::ScriptSource;
use crate::base::text::printable;
use crate::generate::file::Files;
use crate::script::{Diagnostic, DiagnosticKind};

/// Shows what the compiler found in `source`, at the place in a template that wrote it.
pub fn report(files: &Files, source: &ScriptSource, diagnostic: &Diagnostic) -> String {
    // A warning's title has no prefix here, because the code that prints it adds "warning".
    let is_warning = diagnostic.kind == DiagnosticKind::Warning;
    let level = if is_warning { Level::WARNING.no_name() } else { Level::ERROR };
    let (template, range) = source.origin_of(diagnostic.span.clone());
    with_snippet(files, template, range, level, &diagnostic.to_string())
}

/// Shows a fault that minijinja found.
pub fn template_fault(files: &Files, fault: &TemplateFault) -> String {
    with_snippet(files, &fault.template, fault.in_template.clone(), Level::ERROR, &fault.message)
}

fn with_snippet(
    files: &Files,
    template: &str,
    range: Range<usize>,
    level: Level,
    message: &str,
) -> String {
    let (text, place) = match files.get(template) {
        Some(file) => (file.text.as_ref(), file.place.as_str()),
        None => ("", template),
    };
    let range = text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
    let snippet = Snippet::source(text).path(place).annotation(AnnotationKind::Primary.span(range));
    Renderer::plain().render(&[level.primary_title(printable(message)).element(snippet)])
}
