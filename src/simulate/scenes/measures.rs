//! What a scene measures, checked and compiled.

use anyhow::Result;
use toml::Spanned;

use super::case::Variant;
use super::file::{Count, MeasureFile, Text};
use super::scope::{Names, global_of_measure};
use super::written::{MOST_SECONDS, Written};
use crate::base::FormId;
use crate::base::text::{excerpt, suggestion};
use crate::engine::Expression;
use crate::settings::Preset;

pub struct Measure<'s> {
    pub file: &'s MeasureFile,
    /// The scene's lines read the measure through this global.
    pub global: FormId,
    pub who: Vec<usize>,
    pub reading: Reading<'s>,
    pub from: f64,
    /// This is infinite for a measure that lasts to the end.
    pub until: f64,
    /// Whether the runs of this case count toward the measure's figure.
    pub counts_here: bool,
    pub condition: Option<Formula<'s>>,
}

pub enum Reading<'s> {
    Value(Formula<'s>),
    Lowest(Formula<'s>),
    Highest(Formula<'s>),
    When(Formula<'s>),
    SecondsWhile(Formula<'s>),
    Count(Count),
}

pub struct Formula<'s> {
    pub expression: Expression,
    pub text: &'s Text,
}

impl<'s> Measure<'s> {
    pub fn compile_all(variant: Variant<'s>, usual: usize, names: &Names) -> Result<Vec<Self>> {
        let measures = variant.scene.file.measure.iter().enumerate();
        measures.map(|(index, file)| Self::compile(file, index, variant, usual, names)).collect()
    }

    fn compile(
        measure: &'s Spanned<MeasureFile>,
        index: usize,
        variant: Variant<'s>,
        usual: usize,
        names: &Names,
    ) -> Result<Self> {
        let scene = variant.scene;
        let file = measure.get_ref();
        check_goal(file, scene)?;
        let counts_here = counts_in(file, variant)?;
        let latest = if counts_here { variant.seconds() } else { MOST_SECONDS };
        let time = |second: Option<&Spanned<f64>>, latest: f64| {
            second.map(|second| scene.number(second, 0.0..=latest)).transpose()
        };
        let until = time(file.second.as_ref(), latest)?;
        let condition = file.only_if_without_mod.as_ref().map(|text| formula(text, names));
        let compiled = Self {
            file,
            global: global_of_measure(index),
            who: names.actors(file.who.as_ref(), usual)?,
            reading: reading(measure, names)?,
            from: time(file.from.as_ref(), until.unwrap_or(latest))?.unwrap_or(0.0),
            until: until.unwrap_or(f64::INFINITY),
            counts_here,
            condition: condition.transpose()?,
        };
        compiled.check_keys(scene)?;
        Ok(compiled)
    }

    /// Refuses each key that would have no effect on this kind of measure.
    fn check_keys(&self, scene: &Written) -> Result<()> {
        let file = self.file;
        let is_count = matches!(self.reading, Reading::Count(_));
        if let Some(text) = &file.containing
            && file.count != Some(Count::Messages)
        {
            let problem = "`containing` goes with `count = \"messages\"`";
            return Err(scene.document.fault(text.span(), problem));
        }
        if let Some(from) = &file.from
            && file.value.is_some()
        {
            let problem = "a `value` is taken at one moment; write `second`";
            return Err(scene.document.fault(from.span(), problem));
        }
        if let Some(who) = &file.who
            && self.who.len() > 1
            && !is_count
        {
            return Err(scene.document.fault(who.span(), "only a `count` adds up several actors"));
        }
        Ok(())
    }

    pub fn needs_plain_game(&self) -> bool {
        self.counts_here && (self.file.versus.is_some() || self.condition.is_some())
    }
}

fn formula<'s>(text: &'s Text, names: &Names) -> Result<Formula<'s>> {
    Ok(Formula { expression: names.expression(text)?, text })
}

fn reading<'s>(measure: &'s Spanned<MeasureFile>, names: &Names) -> Result<Reading<'s>> {
    type Kind<'s> = fn(Formula<'s>) -> Reading<'s>;
    let file = measure.get_ref();
    let kinds: [(&'s Option<Text>, Kind<'s>); 5] = [
        (&file.value, Reading::Value),
        (&file.lowest, Reading::Lowest),
        (&file.highest, Reading::Highest),
        (&file.when, Reading::When),
        (&file.seconds_while, Reading::SecondsWhile),
    ];
    let mut readings: Vec<Reading> = file.count.map(Reading::Count).into_iter().collect();
    for (text, kind) in kinds {
        if let Some(text) = text {
            readings.push(kind(formula(text, names)?));
        }
    }
    match (readings.pop(), readings.is_empty()) {
        (Some(only), true) => Ok(only),
        _ => {
            let remedy = "give this measure just one of `value`, `count`, `lowest`, `highest`, \
                          `when` and `seconds_while`";
            Err(names.scene.document.fault(file.name.span(), remedy))
        }
    }
}

fn check_goal(file: &MeasureFile, scene: &Written) -> Result<()> {
    for preset in file.missed_by.keys() {
        if Preset::named(preset.get_ref()).is_none() {
            let names = Preset::ALL.map(Preset::name).join(", ");
            return Err(scene.document.fault(preset.span(), format!("the presets are {names}")));
        }
    }
    let mut least = f64::MIN;
    for bound in [&file.at_least, &file.at_most].into_iter().flatten() {
        if file.hidden {
            return Err(scene.document.fault(bound.span(), "a hidden measure can have no goal"));
        }
        if !(least..=f64::MAX).contains(bound.get_ref()) {
            return Err(scene.document.fault(bound.span(), "no number can meet this goal"));
        }
        least = *bound.get_ref();
    }
    Ok(())
}

fn counts_in(file: &MeasureFile, variant: Variant) -> Result<bool> {
    let Some(wanted) = &file.cases else { return Ok(true) };
    let known: Vec<String> = variant.scene.variants().iter().filter_map(Variant::name).collect();
    if let Some(unknown) = wanted.get_ref().0.iter().find(|name| !known.contains(name)) {
        let hint = suggestion(unknown, known.iter().map(String::as_str), "");
        let problem = format!("no case is called `{}`{hint}", excerpt(unknown));
        return Err(variant.scene.document.fault(wanted.span(), problem));
    }
    Ok(variant.name().is_some_and(|name| wanted.get_ref().0.contains(&name)))
}
