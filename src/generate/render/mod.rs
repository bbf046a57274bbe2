//! Fills in the Jinja templates of the mod's scripts, which gives the text that is compiled.

mod context;
mod isolation;
mod job;
mod report;
mod source;
mod tidy;

use std::collections::BTreeSet;

use anyhow::Result;

pub use self::isolation::isolate_user_templates;
pub use self::job::template_environment;
use self::job::{Job, ScriptTemplate};
pub use self::report::report;
pub use self::source::ScriptSource;
use super::copies;
use super::feature::ScriptedRecord;
use super::file::{FileOrigin, Files};
use super::templates::Templates;
use crate::settings::Resolved;

/// The scripts that could be filled in, and a report for each that could not.
#[derive(Default)]
pub struct Rendered<'t> {
    pub scripts: Vec<(ScriptedRecord<'t>, ScriptSource)>,
    pub fault_reports: Vec<String>,
}

/// Fills in the script of each quest and ability.
pub fn render_all<'t>(settings: &[Resolved], templates: &'t Templates) -> Result<Rendered<'t>> {
    let files = &templates.files;
    let mut scripts = Vec::new();
    for record in templates.scripted_records() {
        let copy = copies::position(&templates.copies, record.id);
        scripts.push(ScriptTemplate { path: record.template, copy });
    }
    let job = Job {
        texts: files.iter().map(|(path, file)| (path.clone(), file.text.clone())).collect(),
        context: context::template_values(settings, templates)?,
        scripts,
    };
    let outcomes = isolation::run(job, user_files_with_tags(files), files)?;

    let mut rendered = Rendered::default();
    for (record, outcome) in templates.scripted_records().zip(outcomes) {
        match outcome {
            Ok(filled) => {
                let source = ScriptSource::new(&record.template, filled);
                rendered.scripts.push((record, source));
            }
            Err(fault) => rendered.fault_reports.push(report::template_fault(files, &fault)),
        }
    }
    Ok(rendered)
}

/// Returns the paths of the files that could hang or crash minijinja. A file without a Jinja tag is
/// safe, because its text is only copied.
fn user_files_with_tags(files: &Files) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for (path, file) in files {
        if file.origin == FileOrigin::User && (file.text.contains("{{") || file.text.contains("{%"))
        {
            paths.insert(path.clone());
        }
    }
    paths
}
