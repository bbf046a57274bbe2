//! Fills in templates, and traces a fault in the result back to the template's own line.

use std::collections::BTreeMap;
use std::error::Error as _;
use std::ops::Range;
use std::sync::Mutex;

use annotate_snippets::{AnnotationKind, Level, Snippet};
use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{
    AutoEscape, Environment, ErrorKind, OutputSpan, OutputSpanKind, UndefinedBehavior, Value,
    context,
};

use super::file::SCRIPT_ENDING as SCRIPT;
use super::sound_sets::{NPC_VOICES, PLAYER_TAKES, SOUND_SETS, SoundSet};
use super::tidy::{Tidied, tidy};
use super::{INI_FILE, Templates, copies, guard};
use crate::base::number::script_literal;
use crate::base::text::printable;
use crate::script::{Diagnostic, DiagnosticKind, OBSE_VERSION, is_declaration};
use crate::settings::ini::QUEST;
use crate::settings::{Preset, Resolved, Start};

/// Some twenty times what our own templates use, so that a runaway loop ends at once.
const MOST_TEMPLATE_STEPS: u64 = 200_000;
const DEEPEST_INCLUDE: usize = 100;
const LARGEST_SCRIPT: usize = 1 << 20;
/// OBSE has 256 labels for all mods together, and others tend to use the low ones.
const LABELS: Range<u16> = 201..256;

/// A setting as templates see it. Numbers are text that the game can read.
fn row(resolved: &Resolved, presets: &[BTreeMap<String, Start>]) -> Value {
    let Resolved { setting, value, is_overridden, .. } = *resolved;
    let in_preset = |given: &BTreeMap<_, Start>| {
        given.get(&setting.name).unwrap_or(&setting.start).number().map(script_literal)
    };
    let is_in_preset = presets.iter().any(|given| given.contains_key(&setting.name));
    let in_presets =
        presets.iter().map(in_preset).collect::<Option<Vec<_>>>().filter(|_| is_in_preset);
    context! {
        name => &setting.name,
        value => script_literal(value),
        least => script_literal(setting.range.0),
        most => script_literal(setting.range.1),
        is_switch => setting.is_switch(),
        is_game_setting => setting.vanilla().is_some(),
        is_overridden,
        label => &setting.label,
        step => script_literal(setting.step()),
        can_be_chosen => setting.label.is_some() || in_presets.is_some(),
        in_presets,
        formula => setting.formula(),
        alternative => Serde(&setting.alternative),
        // The game's value, for a setting that this build leaves to other mods while it has it.
        left_at => setting.vanilla().filter(|_| !resolved.is_applied_to_game()).map(script_literal),
    }
}

/// A whole script, and where each piece of it came from.
pub struct Source {
    pub text: String,
    template: String,
    tidied: Tidied,
    spans: Vec<OutputSpan>,
}

impl Source {
    /// The template that wrote an offset of `text`.
    pub fn file_at(&self, offset: usize) -> &str {
        let span = span_at(&self.spans, self.tidied.offset_before_tidying(offset));
        span.map_or(&self.template, OutputSpan::name)
    }

    /// What each `{{ ... }}` wrote between an offset of `text` and the end of its line.
    pub fn values_in_line(&self, offset: usize) -> impl Iterator<Item = &str> {
        let line = self.text.get(offset..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        let start = self.tidied.offset_before_tidying(offset);
        let first = self.spans.partition_point(|span| span.output_range().start < start);
        let spans = self.spans.iter().skip(first).filter(|span| span.kind() != OutputSpanKind::Raw);
        spans.map_while(move |span| {
            let range = span.output_range();
            line.get(range.start - start..range.end - start)
        })
    }
}

pub struct Renderer<'t> {
    templates: &'t Templates,
    environment: Environment<'t>,
    /// Nothing if all the templates are our own.
    trial: Option<Environment<'t>>,
    context: Value,
}

impl<'t> Renderer<'t> {
    pub fn new(settings: &[Resolved], templates: &'t Templates) -> Result<Self> {
        let mut environment = script_environment()?;
        let files = templates.files.clone();
        environment.set_loader(move |name| Ok(files.get(name).map(|file| file.text.to_string())));
        let mut trial = templates.has_user_files().then(script_environment).transpose()?;
        if let Some(trial) = &mut trial {
            let files = templates.files.clone();
            guard::prepare_trial(trial, move |name| {
                files.get(name).map(|file| (file.text.to_string(), file.place.clone()))
            });
        }
        let names = |set: &SoundSet| {
            super::sounds::records(set, &templates.identities)
                .into_iter()
                .map(|sound| sound.editor_id)
                .collect::<Vec<_>>()
        };
        let presets = Preset::ALL;
        let given = presets.iter().map(|it| it.given()).collect::<Result<Vec<_>, _>>()?;
        let context = context! {
            settings => Value::from_iter(settings.iter().map(|it| row(it, &given))),
            presets => Value::from_iter(presets.iter().map(|it| it.name())),
            ini_file => INI_FILE,
            sounds => Value::from_pairs(SOUND_SETS.iter().map(|set| (set.name, names(set)))),
            variants => PLAYER_TAKES,
            npc_voices => NPC_VOICES,
            obse_version => OBSE_VERSION,
            hooks => hooks(templates),
            copies => Serde(&templates.copies),
            // A core with two abilities turns one off in each. An older core has one for everybody.
            for_player => true,
            for_others => true,
        };
        Ok(Self { templates, environment, trial, context })
    }

    pub fn render(&self, owner: &str, template: String) -> Result<Source, String> {
        let copy = copies::position(&self.templates.copies, owner);
        let context = context! { copy, ..self.context.clone() };
        self.try_out(&template, &context)?;
        let (rendered, spans) = (self.environment.get_template(&template))
            .and_then(|found| found.render_with_spans(&context))
            .map_err(|error| {
                let error = innermost(&error);
                template_fault(self.templates, &template, error, error.range().unwrap_or_default())
            })?;
        if rendered.len() > LARGEST_SCRIPT {
            let problem = "this script is over the limit of 1 MB once it is filled in; shorten it";
            return Err(report(self.templates, &template, 0..0, Level::ERROR, problem));
        }
        let file_at = |offset| span_at(&spans, offset).map_or(&*template, OutputSpan::name);
        let (text, tidied) = tidy(&rendered, file_at);
        Ok(Source { text, template, tidied, spans })
    }

    /// Fails only on what is past a limit. The real run finds other faults, at their exact place.
    fn try_out(&self, template: &str, context: &Value) -> Result<(), String> {
        let run = |trial: &Environment| trial.get_template(template)?.render(context);
        let Some(Err(error)) = self.trial.as_ref().map(run) else { return Ok(()) };
        let error = innermost(&error);
        let name = error.name().unwrap_or(template);
        // A trial's text nests deeper than the real one.
        let is_too_deep =
            error.kind() == ErrorKind::SyntaxError && self.environment.get_template(name).is_ok();
        if !is_too_deep && !guard::is_past_limit(error) {
            return Ok(());
        }
        let text = self.templates.files.get(name).map_or("", |file| &file.text);
        let before = text.split_inclusive('\n').take(error.line().unwrap_or(1).saturating_sub(1));
        let start = before.map(str::len).sum();
        Err(template_fault(self.templates, template, error, start..start))
    }

    /// Shows a fault in `source` at the place in a template that wrote it.
    pub fn report(&self, source: &Source, fault: &Diagnostic) -> String {
        // Whoever prints a warning labels it.
        let level = if fault.kind == DiagnosticKind::Warning {
            Level::WARNING.no_name()
        } else {
            Level::ERROR
        };
        let offset = source.tidied.offset_before_tidying(fault.span.start);
        let Some(span) = span_at(&source.spans, offset) else {
            return report(self.templates, &source.template, 0..0, level, &fault.to_string());
        };
        let mut range = span.source_range();
        if span.kind() == OutputSpanKind::Raw {
            let start = range.end.min(range.start + offset - span.output_range().start);
            range = start..range.end.min(start + fault.span.len());
        }
        report(self.templates, span.name(), range, level, &fault.to_string())
    }
}

/// For each hook, the files of that name in running order, with their features' switches.
fn hooks(templates: &Templates) -> Value {
    let files = |hook: &String| {
        let parts = templates.features.iter().filter_map(|feature| {
            let path = format!("{}{hook}{SCRIPT}", feature.folder);
            let switch =
                feature.switch.as_ref().map_or("1".to_owned(), |it| format!("{QUEST}.{it}"));
            templates.files.contains_key(&path).then(|| context! { path, switch })
        });
        (hook.clone(), parts.collect::<Vec<_>>())
    };
    Value::from_pairs(templates.features.iter().flat_map(|feature| &feature.hooks).map(files))
}

/// `label("scan")` in a template: the same number for the same name, and another for each other.
fn labels() -> impl Fn(String) -> Result<u16, minijinja::Error> {
    let names = Mutex::new(Vec::new());
    move |name| {
        let number = names.lock().ok().and_then(|mut names| {
            if !names.contains(&name) {
                names.push(name.clone());
            }
            names.iter().zip(LABELS).find(|(known, _)| **known == name).map(|(_, number)| number)
        });
        let remedy =
            format!("the scripts use over {} labels; use one name for several loops", LABELS.len());
        number.ok_or(minijinja::Error::new(ErrorKind::InvalidOperation, remedy))
    }
}

/// The lines of `script` that declare a variable.
fn declarations(script: &str) -> String {
    script.split_inclusive('\n').filter(|line| is_declaration(line)).collect()
}

fn script_environment<'t>() -> Result<Environment<'t>> {
    let mut environment = template_environment()?;
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.set_fuel(Some(MOST_TEMPLATE_STEPS));
    environment.set_recursion_limit(DEEPEST_INCLUDE);
    environment.set_path_join_callback(|name, _| name.to_lowercase().replace('\\', "/").into());
    environment.add_function("label", labels());
    environment.add_filter("declarations", declarations);
    // It prints every variable, measured or not.
    environment.remove_global("debug");
    Ok(environment)
}

/// A line that holds only a tag leaves nothing, and a misspelt name is an error.
pub fn template_environment<'t>() -> Result<Environment<'t>> {
    let syntax = SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true)
        .build();
    let mut environment = Environment::new();
    environment.set_syntax(syntax?);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    Ok(environment)
}

fn span_at(spans: &[OutputSpan], offset: usize) -> Option<&OutputSpan> {
    spans.get(spans.partition_point(|span| span.output_range().start <= offset).checked_sub(1)?)
}

/// The fault of an included file is wrapped in one for each `include` above it.
fn innermost(error: &minijinja::Error) -> &minijinja::Error {
    let chain = std::iter::successors(Some(error), |&error| error.source()?.downcast_ref());
    chain.last().unwrap_or(error)
}

fn template_fault(
    templates: &Templates,
    outermost: &str,
    error: &minijinja::Error,
    range: Range<usize>,
) -> String {
    let detail = error.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
    report(
        templates,
        error.name().unwrap_or(outermost),
        range,
        Level::ERROR,
        &format!("{}{detail}", error.kind()),
    )
}

fn report(
    templates: &Templates,
    name: &str,
    range: Range<usize>,
    level: Level,
    message: &str,
) -> String {
    let (text, place) = templates.files.get(name).map_or(("", name), |it| (&it.text, &it.place));
    let range = text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
    let snippet = Snippet::source(text).path(place).annotation(AnnotationKind::Primary.span(range));
    annotate_snippets::Renderer::plain()
        .render(&[level.primary_title(printable(message)).element(snippet)])
}
