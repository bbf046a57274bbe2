//! Compiles the mod's scripts together, so that each can use the variables of the others.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::feature::ScriptedRecord;
use super::known_forms::KnownForms;
use super::overflow;
use super::render::{Rendered, ScriptSource, render_all, report};
use super::templates::Templates;
use crate::base::text::excerpt;
use crate::plugin::Entry;
use crate::script::{self, Diagnostic, DiagnosticKind, Options, Script, ScriptKind, Strictness};
use crate::settings::Resolved;

#[derive(Default)]
pub struct CompiledScripts<'t> {
    /// Pairs of a quest's or ability's editor ID and its script.
    pub scripts: Vec<(&'t str, Script)>,
    pub warnings: Vec<String>,
}

/// Fills in and compiles every script. The scripts may refer to any record of `entries`. An error
/// shows the faults of all scripts at once.
pub fn compile_all<'t>(
    settings: &[Resolved],
    templates: &'t Templates,
    entries: &[Entry],
) -> Result<CompiledScripts<'t>> {
    let Rendered { scripts: sources, fault_reports } = render_all(settings, templates)?;
    fail_on_any(fault_reports)?;

    let forms = KnownForms::new(entries, templates, |editor_id| {
        let mut quests = sources.iter().filter(|(record, _)| record.kind == ScriptKind::Quest);
        let Some((quest, source)) = quests.find(|(record, _)| record.id == editor_id) else {
            return Vec::new();
        };
        script::declarations(&source.text, &templates.identities.variables(quest.variables_of))
    });

    let mut compiled = CompiledScripts::default();
    let mut fault_reports = Vec::new();
    for (record, source) in &sources {
        match compile(record, source, templates, &forms) {
            Ok((script, warnings)) => {
                compiled.scripts.push((record.id, script));
                compiled.warnings.extend(warnings);
            }
            Err(reports) => fault_reports.extend(reports),
        }
    }
    fail_on_any(fault_reports)?;
    compiled.warnings = without_repeats(compiled.warnings);
    Ok(compiled)
}

/// Returns one script with a report of each warning, or else a report of each fault.
fn compile(
    record: &ScriptedRecord,
    source: &ScriptSource,
    templates: &Templates,
    forms: &KnownForms,
) -> Result<(Script, Vec<String>), Vec<String>> {
    let indexes = &templates.identities.variables(record.variables_of);
    let options = Options { kind: record.kind, strictness: Strictness::Safe, forms, indexes };
    let reports_of = |diagnostics: Vec<Diagnostic>| {
        let mut reports = Vec::new();
        for diagnostic in &diagnostics {
            reports.push(report(&templates.files, source, diagnostic));
            if diagnostic.kind == DiagnosticKind::Overflow {
                reports.push(overflow::explain(templates, record.id, source, &options));
            }
        }
        reports
    };

    // The English text is always compiled, since only its faults can be traced to a template.
    let (mut script, warnings) = script::compile(&source.text, &options).map_err(reports_of)?;
    if !templates.phrases.is_empty() {
        let translation = templates.phrases.translate_script(&source.text);
        script = compile_translation(&translation, &source.text, &options)?;
    }
    Ok((script, reports_of(warnings)))
}

fn compile_translation(
    translation: &str,
    english: &str,
    options: &Options,
) -> Result<Script, Vec<String>> {
    let faults = match script::compile(translation, options) {
        Ok((script, _)) => return Ok(script),
        Err(faults) => faults,
    };
    let mut reports = Vec::new();
    for fault in faults {
        // A translated line has the same number as its English one.
        let line_index =
            translation.get(..fault.span.start).unwrap_or_default().matches('\n').count();
        let english_line = english.lines().nth(line_index).unwrap_or_default();
        reports.push(format!("in the translation of `{}`: {fault}", excerpt(english_line)));
    }
    Err(reports)
}

fn fail_on_any(fault_reports: Vec<String>) -> Result<()> {
    let reports = without_repeats(fault_reports);
    ensure!(reports.is_empty(), "the templates do not compile\n\n{}", reports.join("\n\n"));
    Ok(())
}

/// One line of a template can give the same report many times: once for each round of a loop
/// around it, and once for each script that includes it.
fn without_repeats(mut reports: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    reports.retain(|report| seen.insert(report.clone()));
    reports
}
