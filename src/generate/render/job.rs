//! Runs minijinja on the templates of all scripts.
//!
//! What goes in and what comes out is plain data, so that another process can do the work.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error as _;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::{
    AutoEscape, Environment, ErrorKind, OutputSpan, OutputSpanKind, UndefinedBehavior, Value,
    context,
};
use serde::{Deserialize, Serialize};

use crate::script::is_declaration;

/// The most steps ("fuel") that minijinja may spend on one script. This is about twenty times what
/// a built-in script needs, and still stops an endless loop at once.
const MOST_FUEL: u64 = 200_000;
const DEEPEST_RECURSION: usize = 100;
const LARGEST_SCRIPT: usize = 1 << 20;
/// OBSE, the game's script extender, has 256 `Goto` labels for all mods together, and other mods
/// tend to use the low ones.
const OBSE_LABELS: Range<u16> = 201..256;

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The text of every file that a template may include, by its path.
    pub texts: BTreeMap<String, Cow<'static, str>>,
    /// The values that templates can use.
    pub context: Value,
    pub scripts: Vec<ScriptTemplate>,
}

#[derive(Serialize, Deserialize)]
pub struct ScriptTemplate {
    pub path: String,
    /// Which copy of its quest the script is for, counted from 0.
    pub copy: usize,
}

pub type Outcome = Result<FilledScript, TemplateFault>;

#[derive(Serialize, Deserialize)]
pub struct FilledScript {
    pub text: String,
    /// Where each part of `text` came from, in order.
    pub pieces: Vec<Piece>,
}

/// A part of a filled-in script that one place in one template wrote.
#[derive(Serialize, Deserialize)]
pub struct Piece {
    pub template: String,
    pub in_template: Range<usize>,
    pub in_script: Range<usize>,
    /// This is true for literal text of the template, and false for the value of a `{{ }}`.
    pub is_copied: bool,
}

#[derive(Serialize, Deserialize)]
pub struct TemplateFault {
    pub template: String,
    pub in_template: Range<usize>,
    pub message: String,
}

impl Job {
    /// Returns an outcome for each script, in order. `on_start` is called with the path of each
    /// file as it starts to run.
    pub fn run(
        self,
        on_start: impl Fn(&str) + Clone + Send + Sync + 'static,
    ) -> Result<Vec<Outcome>> {
        let mut environment = script_environment()?;
        let texts = self.texts;
        environment.set_loader(move |path| Ok(texts.get(path).map(|text| text.to_string())));
        let on_include = on_start.clone();
        environment.set_path_join_callback(move |as_written, _includer| {
            let path = as_written.to_lowercase().replace('\\', "/");
            on_include(&path);
            path.into()
        });

        let mut outcomes = Vec::new();
        for script in &self.scripts {
            on_start(&script.path);
            let context = context! { copy => script.copy, ..self.context.clone() };
            outcomes.push(fill_in(&environment, &script.path, &context));
        }
        Ok(outcomes)
    }
}

fn fill_in(environment: &Environment, path: &str, context: &Value) -> Outcome {
    let (text, spans) = environment
        .get_template(path)
        .and_then(|template| template.render_with_spans(context))
        .map_err(|error| fault_of(&error, path))?;
    if text.len() > LARGEST_SCRIPT {
        let message = "this script is over the limit of 1 MB once it is filled in; shorten it";
        return Err(TemplateFault {
            template: path.to_owned(),
            in_template: 0..0,
            message: message.to_owned(),
        });
    }
    Ok(FilledScript { text, pieces: spans.iter().map(piece_of).collect() })
}

fn piece_of(span: &OutputSpan) -> Piece {
    Piece {
        template: span.name().to_owned(),
        in_template: span.source_range(),
        in_script: span.output_range(),
        is_copied: span.kind() == OutputSpanKind::Raw,
    }
}

fn fault_of(error: &minijinja::Error, script_path: &str) -> TemplateFault {
    // The fault of an included file is wrapped in one more error for each `include` above it.
    let mut innermost = error;
    while let Some(inner) = innermost.source().and_then(|source| source.downcast_ref()) {
        innermost = inner;
    }
    let message = match innermost.detail() {
        Some(detail) => format!("{}: {detail}", innermost.kind()),
        None => innermost.kind().to_string(),
    };
    TemplateFault {
        template: innermost.name().unwrap_or(script_path).to_owned(),
        in_template: innermost.range().unwrap_or_default(),
        message,
    }
}

/// Returns an environment in which a line that holds only a tag produces no output, and a misspelt
/// name is an error.
pub fn template_environment<'t>() -> Result<Environment<'t>> {
    let syntax = SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true)
        .build()?;
    let mut environment = Environment::new();
    environment.set_syntax(syntax);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    Ok(environment)
}

fn script_environment<'t>() -> Result<Environment<'t>> {
    let mut environment = template_environment()?;
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.set_fuel(Some(MOST_FUEL));
    environment.set_recursion_limit(DEEPEST_RECURSION);
    let label_names = Mutex::new(Vec::new());
    environment.add_function("label", move |name: String| {
        label_number(&mut label_names.lock().unwrap_or_else(PoisonError::into_inner), name)
    });
    environment.add_function("code", effect_code);
    environment.add_filter("declarations", declarations);
    // What `debug()` prints may change with any release of minijinja, which would make the plugin's
    // bytes change too.
    environment.remove_global("debug");
    Ok(environment)
}

/// This is `label("scan")` in a template. It gives each name a number of its own for OBSE's `Label`
/// and `Goto`. `known_names` are the names numbered so far.
fn label_number(known_names: &mut Vec<String>, name: String) -> Result<u16, minijinja::Error> {
    let position = known_names.iter().position(|known| *known == name).unwrap_or_else(|| {
        known_names.push(name);
        known_names.len() - 1
    });
    let mut numbers = OBSE_LABELS;
    numbers.nth(position).ok_or_else(|| {
        let most = OBSE_LABELS.len();
        let message = format!("the scripts use over {most} labels; use one name for several loops");
        minijinja::Error::new(ErrorKind::InvalidOperation, message)
    })
}

/// This is `code("FOFA")` in a template. It returns the number that OBSE's commands use for the
/// magic effect with this four-letter code.
fn effect_code(letters: &str) -> Result<u32, minijinja::Error> {
    match letters.as_bytes().try_into() {
        Ok(bytes) if letters.is_ascii() => Ok(u32::from_le_bytes(bytes)),
        _ => {
            let message = "the code of an effect has four letters, such as FOFA";
            Err(minijinja::Error::new(ErrorKind::InvalidOperation, message))
        }
    }
}

/// This is the filter `declarations`. It keeps the lines of `script` that declare a variable.
fn declarations(script: &str) -> String {
    script.split_inclusive('\n').filter(|line| is_declaration(line)).collect()
}
