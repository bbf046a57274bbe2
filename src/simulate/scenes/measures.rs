//! Checks and compiles the `[[measure]]` tables of a scene, which say what is measured in each run.

use anyhow::Result;
use toml::Spanned;

use super::file::{Count, MeasureFile, Text};
use super::limits::MOST_SECONDS;
use super::scope::{Scope, global_of_measure};
use super::written::Variant;
use crate::base::text::excerpt;
use crate::base::{Failure, FormId, Remedy};
use crate::engine::{Expression, PLAYER};
use crate::settings::Preset;
use crate::simulate::document::Document;

/// A measure, compiled for one case.
pub struct Measure<'s> {
    pub file: &'s MeasureFile,
    /// The scene's expressions and console commands read the measure through this global.
    pub global: FormId,
    /// The measure is about these actors. Only a `count` measure can have more than one.
    pub actors: Vec<usize>,
    pub kind: MeasureKind<'s>,
    /// The measure begins at this second.
    pub from: f64,
    /// The measure ends at this second, which is infinite if it lasts to the end.
    pub until: f64,
    /// This is false if the measure's `cases` leave this case out.
    pub applies_to_case: bool,
    /// Each run is also played without the mod, and is ignored unless this expression is true at
    /// the end of that replay.
    pub only_if_without_mod: Option<Formula<'s>>,
}

/// Each kind is named after its key in the file.
pub enum MeasureKind<'s> {
    Value(Formula<'s>),
    Lowest(Formula<'s>),
    Highest(Formula<'s>),
    When(Formula<'s>),
    SecondsWhile(Formula<'s>),
    Count(Count),
}

/// A compiled expression, with its text and position in the file for error messages.
pub struct Formula<'s> {
    pub expression: Expression,
    pub text: &'s Text,
}

impl<'s> Formula<'s> {
    fn compile(text: &'s Text, scope: &Scope) -> Result<Self> {
        Ok(Self { expression: scope.expression(text)?, text })
    }
}

impl<'s> Measure<'s> {
    /// A measure is about `main_actor`, unless its `who` selects other actors.
    pub fn compile_all(
        variant: Variant<'s>,
        main_actor: usize,
        scope: &Scope,
    ) -> Result<Vec<Self>> {
        let mut measures = Vec::new();
        for (index, file) in variant.scene.file.measure.iter().enumerate() {
            measures.push(Self::compile(file.get_ref(), index, variant, main_actor, scope)?);
        }
        Ok(measures)
    }

    fn compile(
        file: &'s MeasureFile,
        index: usize,
        variant: Variant<'s>,
        main_actor: usize,
        scope: &Scope,
    ) -> Result<Self> {
        let document = scope.document;
        check_presets(file, document)?;
        check_goal(file, document)?;
        let applies_to_case = applies_to(file, variant)?;

        // A measure that does not apply to this case may be meant for a longer one, so its times
        // may lie after this case's end.
        let last_second = if applies_to_case { variant.seconds() } else { MOST_SECONDS };
        let until = match &file.second {
            Some(second) => document.number_within(second, 0.0..=last_second)?,
            None => f64::INFINITY,
        };
        let actors = scope.actors(file.who.as_ref(), main_actor)?;
        let kind = compile_kind(file, scope)?;
        let from = match &file.from {
            Some(from) => document.number_within(from, 0.0..=until.min(last_second))?,
            None => 0.0,
        };
        let only_if_without_mod = match &file.only_if_without_mod {
            Some(text) => Some(Formula::compile(text, scope)?),
            None => None,
        };
        check_for_unused_keys(file, document)?;

        let global = global_of_measure(index);
        Ok(Self { file, global, actors, kind, from, until, applies_to_case, only_if_without_mod })
    }

    /// Returns the actor that a command in the measure's formulas acts on by default, as in
    /// `GetAV Fatigue` with no `player.` before it.
    pub fn subject(&self) -> usize {
        self.actors.first().copied().unwrap_or(PLAYER)
    }

    pub fn needs_run_without_mod(&self) -> bool {
        self.applies_to_case && (self.file.versus.is_some() || self.only_if_without_mod.is_some())
    }
}

fn compile_kind<'s>(file: &'s MeasureFile, scope: &Scope) -> Result<MeasureKind<'s>> {
    let mut kinds = Vec::new();
    if let Some(count) = file.count {
        kinds.push(MeasureKind::Count(count));
    }
    if let Some(text) = &file.value {
        kinds.push(MeasureKind::Value(Formula::compile(text, scope)?));
    }
    if let Some(text) = &file.lowest {
        kinds.push(MeasureKind::Lowest(Formula::compile(text, scope)?));
    }
    if let Some(text) = &file.highest {
        kinds.push(MeasureKind::Highest(Formula::compile(text, scope)?));
    }
    if let Some(text) = &file.when {
        kinds.push(MeasureKind::When(Formula::compile(text, scope)?));
    }
    if let Some(text) = &file.seconds_while {
        kinds.push(MeasureKind::SecondsWhile(Formula::compile(text, scope)?));
    }
    if kinds.len() != 1 {
        let advice = "give this measure just one of `value`, `count`, `lowest`, `highest`, \
                      `when` and `seconds_while`";
        return Err(scope.document.error_at(file.name.span(), advice));
    }
    Ok(kinds.remove(0))
}

/// Refuses each key that would have no effect on this kind of measure.
fn check_for_unused_keys(file: &MeasureFile, document: &Document) -> Result<()> {
    if let Some(text) = &file.containing
        && file.count != Some(Count::Messages)
    {
        return Err(document.error_at(text.span(), "`containing` goes with `count = \"messages\"`"));
    }
    if let Some(from) = &file.from
        && file.value.is_some()
    {
        let failure = Failure::new("a `value` is taken at one moment", "write `second`");
        return Err(document.failure_at(from.span(), failure));
    }
    if let Some(who) = &file.who
        && who.get_ref().names.len() > 1
        && file.count.is_none()
    {
        return Err(document.error_at(who.span(), "only a `count` adds up several actors"));
    }
    Ok(())
}

/// Fails if `missed_by` lists an unknown preset.
fn check_presets(file: &MeasureFile, document: &Document) -> Result<()> {
    for name in file.missed_by.keys() {
        if Preset::named(name.get_ref()).is_none() {
            let presets = Preset::ALL.map(Preset::name).join(", ");
            return Err(document.error_at(name.span(), format!("the presets are {presets}")));
        }
    }
    Ok(())
}

fn check_goal(file: &MeasureFile, document: &Document) -> Result<()> {
    let check_bound = |bound: &Spanned<f64>, least: f64| {
        if file.hidden {
            return Err(document.error_at(bound.span(), "a hidden measure can have no goal"));
        }
        let value = *bound.get_ref();
        if !value.is_finite() || value < least {
            return Err(document.error_at(bound.span(), "no number can meet this goal"));
        }
        Ok(value)
    };
    let mut least = f64::MIN;
    if let Some(at_least) = &file.at_least {
        least = check_bound(at_least, f64::MIN)?;
    }
    if let Some(at_most) = &file.at_most {
        check_bound(at_most, least)?;
    }
    Ok(())
}

/// Returns whether the runs of `variant` count toward the measure. It fails if the measure's
/// `cases` lists an unknown case.
fn applies_to(file: &MeasureFile, variant: Variant) -> Result<bool> {
    let Some(cases) = &file.cases else { return Ok(true) };
    let wanted = &cases.get_ref().names;
    let known: Vec<String> = variant.scene.variants().iter().filter_map(Variant::name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !known.contains(name)) {
        let failure = Failure {
            message: format!("no case is called `{}`", excerpt(unknown)),
            remedy: Remedy::nearest(unknown, known.iter().map(String::as_str)),
        };
        return Err(variant.scene.document.failure_at(cases.span(), failure));
    }
    Ok(variant.name().is_some_and(|name| wanted.contains(&name)))
}
