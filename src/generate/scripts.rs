//! Compiles the mod's scripts together, so that each can name the others' variables.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::render::Renderer;
use super::{Templates, overflow};
use crate::base::FormId;
use crate::base::text::excerpt;
use crate::plugin::{Entry, Tag, vanilla};
use crate::script::code::Slot;
use crate::script::{
    self, Diagnostic, DiagnosticKind, Form, FormKind, Forms, Local, Options, Script, ScriptKind,
    Strictness,
};
use crate::settings::Resolved;

/// For a user's templates. minijinja recurses as deep as the limits in `guard` let it, and on
/// Windows the main thread has only 1 MB. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 128 << 20;

/// A script, and the editor ID of its quest or ability.
type Owned<'t> = (&'t str, Script);

/// The forms that a template may name, each with its variables if it is a quest.
struct Known(Vec<(String, Form, Vec<Local>)>);

impl Known {
    fn find(&self, editor_id: &str) -> Option<&(String, Form, Vec<Local>)> {
        self.0.iter().find(|(name, ..)| name.eq_ignore_ascii_case(editor_id))
    }
}

impl Forms for Known {
    fn form(&self, editor_id: &str) -> Option<Form> {
        self.find(editor_id).map(|(_, form, _)| *form)
    }

    fn remedy_for_unknown(&self) -> Option<&'static str> {
        Some("To name a record of Oblivion.esm, declare it under `[[vanilla]]` in feature.toml")
    }

    fn variable(&self, owner: &str, name: &str) -> Option<Slot> {
        let (.., locals) = self.find(owner)?;
        locals.iter().find(|local| local.name.eq_ignore_ascii_case(name)).map(|local| local.slot)
    }
}

/// Each script, and the compiler's warnings. They may name any of `entries`.
pub fn compile_all<'t>(
    settings: &[Resolved],
    templates: &'t Templates,
    entries: &[Entry],
) -> Result<(Vec<Owned<'t>>, Vec<String>)> {
    with_room_for(templates, || render_and_compile(settings, templates, entries))
}

/// Runs `work` on a stack that is deep enough for `templates`. The work must not use rayon's
/// threads: each of them may be waiting here, and then none would ever run it.
pub fn with_room_for<T: Send>(
    templates: &Templates,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    if !templates.has_user_files() {
        return work();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let worker = thread.spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn render_and_compile<'t>(
    settings: &[Resolved],
    templates: &'t Templates,
    entries: &[Entry],
) -> Result<(Vec<Owned<'t>>, Vec<String>)> {
    let renderer = Renderer::new(settings, templates)?;
    let scripted = templates.features.iter().flat_map(|feature| feature.scripted_records());
    let sources = gather(scripted.map(|record| {
        let source = renderer.render(record.id, record.template).map_err(|fault| vec![fault])?;
        let indexes = templates.identities.variables(record.variables_of);
        Ok((record.id, record.kind, source, indexes))
    }))?;

    let own = entries.iter().flat_map(Entry::records).filter(|it| &it.tag != b"GMST");
    let own = own.map(|it| (it.editor_id(), it.id, it.tag));
    let globals = vanilla::GLOBALS.map(|(name, id)| (name.to_owned(), id, *b"GLOB"));
    let declared = templates.features.iter().flat_map(|feature| &feature.vanilla);
    let declared = declared.map(|it| (it.id.0.clone(), FormId::new(0, it.form.0), it.tag.0));
    let known = globals.into_iter().chain(own).chain(declared).map(|(name, id, tag)| {
        let quest =
            sources.iter().find(|(owner, kind, ..)| *owner == name && *kind == ScriptKind::Quest);
        let locals = quest.map(|(.., source, indexes)| script::declarations(&source.text, indexes));
        (name, Form { id, kind: kind_of(&tag) }, locals.unwrap_or_default())
    });
    let forms = &Known(known.collect());

    let compiled = sources.iter().map(|&(owner, kind, ref source, ref indexes)| {
        let options = Options { kind, strictness: Strictness::Safe, forms, indexes };
        let reports = |faults: Vec<Diagnostic>| {
            let mut reports = Vec::new();
            for fault in &faults {
                reports.push(renderer.report(source, fault));
                if fault.kind == DiagnosticKind::Overflow {
                    reports.push(overflow::shares(templates, owner, source, &options));
                }
            }
            reports
        };
        let (script, doubts) = script::compile(&source.text, &options).map_err(reports)?;
        if templates.phrases.is_empty() {
            return Ok(((owner, script), reports(doubts)));
        }
        // The English comes first, since only its faults can be traced to a template.
        let text = templates.phrases.translate_script(&source.text);
        let (script, _) = script::compile(&text, &options).map_err(|faults| {
            Vec::from_iter(faults.iter().map(|it| in_translation(it, &text, &source.text)))
        })?;
        Ok(((owner, script), reports(doubts)))
    });
    let (scripts, warnings): (_, Vec<_>) = gather(compiled)?.into_iter().unzip();
    Ok((scripts, without_repeats(warnings.concat())))
}

/// Names the English line, which has the same number.
fn in_translation(fault: &Diagnostic, translation: &str, english: &str) -> String {
    let before = translation.get(..fault.span.start).unwrap_or_default();
    let line = english.lines().nth(before.matches('\n').count()).unwrap_or_default();
    format!("in the translation of `{}`: {fault}", excerpt(line))
}

impl Templates {
    /// Returns the records of Oblivion.esm that the features declare, by their editor IDs.
    pub fn vanilla_forms(&self) -> Vec<(String, Form)> {
        let mut forms = Vec::new();
        for record in self.features.iter().flat_map(|feature| &feature.vanilla) {
            let form = Form { id: FormId::new(0, record.form.0), kind: kind_of(&record.tag.0) };
            forms.push((record.id.0.clone(), form));
        }
        forms
    }
}

fn kind_of(tag: &Tag) -> FormKind {
    match tag {
        b"GLOB" => FormKind::Global,
        b"QUST" => FormKind::Quest,
        b"SOUN" => FormKind::Sound,
        b"SPEL" => FormKind::Spell,
        b"REFR" | b"ACHR" | b"ACRE" => FormKind::Reference,
        _ => FormKind::Other,
    }
}

/// All the results, or every fault of all of them.
fn gather<T>(results: impl IntoIterator<Item = Result<T, Vec<String>>>) -> Result<Vec<T>> {
    let (mut done, mut reports) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => done.push(value),
            Err(faults) => reports.extend(faults),
        }
    }
    let reports = without_repeats(reports);
    ensure!(reports.is_empty(), "the templates do not compile\n\n{}", reports.join("\n\n"));
    Ok(done)
}

/// A line is compiled once for each round of a template's loop, and in each script that includes it.
fn without_repeats(mut reports: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    reports.retain(|report| seen.insert(report.clone()));
    reports
}
