//! What came of a scene: each measure over all its runs, beside its goal.

use serde::Serialize;

use super::case::Case;
use super::file::{MeasureFile, SceneFile, Take, Versus};
use super::run::Outcome;
use crate::base::number::{counted_as_float, rounded};
use crate::settings::Preset;

#[derive(Debug, Default, Serialize)]
pub struct Played {
    pub name: String,
    pub about: String,
    pub measures: Vec<Measure>,
    /// These are from the first run of each case.
    pub messages: Vec<Message>,
    /// These are from the first run of the first case.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traces: Vec<Trace>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Measure {
    pub name: String,
    pub meaning: String,
    /// This is `None` for a time that never came, and where no run counted.
    pub value: Option<f64>,
    pub goal: Option<Goal>,
    pub is_met: bool,
    /// How many runs the value is from.
    pub runs: usize,
    /// Why the preset misses the goal by design, if it does. A test passes all the same.
    pub excuse: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Goal {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Message {
    pub case: Option<String>,
    /// This is negative while the cast settles.
    pub second: f64,
    pub kind: MessageKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MessageKind {
    Message,
    MessageBox,
    Console,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Trace {
    pub expression: String,
    /// Each is a second and a value.
    pub samples: Vec<(f64, f64)>,
}

/// One draw of a case, played with the mod and, if a measure asks for that, without it.
pub struct Trial<'c> {
    pub case: &'c Case<'c>,
    pub with_mod: Outcome,
    pub without_mod: Option<Outcome>,
}

impl Played {
    pub fn is_passed(&self) -> bool {
        self.measures.iter().all(|measure| measure.is_met || measure.excuse.is_some())
    }
}

impl Message {
    pub fn is_for_console(&self) -> bool {
        matches!(self.kind, MessageKind::Console)
    }
}

impl Trace {
    /// Returns the lowest value and the highest.
    pub fn range(&self) -> [f64; 2] {
        let values = || self.samples.iter().map(|(_, value)| *value);
        [values().reduce(f64::min), values().reduce(f64::max)].map(Option::unwrap_or_default)
    }

    /// Returns the ends of an axis that holds 0 and every value.
    pub fn axis(&self) -> [f64; 2] {
        let [least, most] = self.range();
        let bottom = least.min(0.0);
        let top = most.max(0.0);
        if top > bottom { [bottom, top] } else { [0.0, 1.0] }
    }
}

impl Goal {
    pub fn at_most(most: f64) -> Self {
        Self { at_least: None, at_most: Some(most) }
    }

    fn is_met_by(self, value: f64) -> bool {
        self.at_least.is_none_or(|least| value >= least)
            && self.at_most.is_none_or(|most| value <= most)
    }
}

impl std::fmt::Display for Goal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.at_least, self.at_most) {
            (Some(least), Some(most)) if least == most => write!(f, "exactly {least}"),
            (Some(least), Some(most)) => write!(f, "{least} to {most}"),
            (Some(least), None) => write!(f, "at least {least}"),
            (None, Some(most)) => write!(f, "at most {most}"),
            (None, None) => Ok(()),
        }
    }
}

impl Measure {
    /// The goal is held against the value as it is printed, so the two never seem to disagree.
    pub fn new(name: &str, meaning: &str, value: f64, goal: Option<Goal>, runs: usize) -> Self {
        let value = if value.is_finite() { rounded(value, decimals(value)) } else { value };
        Self {
            name: name.to_owned(),
            meaning: meaning.to_owned(),
            value: value.is_finite().then_some(value),
            goal,
            is_met: goal.is_none_or(|goal| goal.is_met_by(value)),
            runs,
            excuse: None,
        }
    }

    pub fn excused_by(self, reason: Option<&str>) -> Self {
        let excuse = reason.filter(|_| !self.is_met).map(str::to_owned);
        Self { excuse, ..self }
    }
}

/// One fall in a thousand runs must not round to none.
fn decimals(value: f64) -> i32 {
    if value.abs() < 0.1 { 4 } else { 2 }
}

pub fn sum_up(file: &SceneFile, trials: Vec<Trial>) -> Played {
    let mut played = Played { about: file.about.clone(), ..Played::default() };
    for (index, measure) in file.measure.iter().enumerate() {
        if !measure.get_ref().hidden {
            played.measures.push(over_all_runs(measure.get_ref(), index, &trials));
        }
    }
    for trial in trials {
        played.messages.extend(trial.with_mod.messages);
        if played.traces.is_empty() {
            played.traces = trial.with_mod.traces;
        }
    }
    played
}

fn over_all_runs(file: &MeasureFile, index: usize, trials: &[Trial]) -> Measure {
    let mut with_mod = Vec::new();
    let mut without_mod = Vec::new();
    for trial in trials {
        let is_in_case = trial.case.measures.get(index).is_some_and(|measure| measure.counts_here);
        let plain = trial.without_mod.as_ref();
        let is_left_out = plain.is_some_and(|plain| plain.conditions.get(index) == Some(&false));
        if is_in_case && !is_left_out {
            with_mod.extend(trial.with_mod.values.get(index));
            without_mod.extend(plain.and_then(|plain| plain.values.get(index)));
        }
    }
    let runs = with_mod.len();
    let figure = one_figure(file.take, with_mod);
    let value = match file.versus {
        None => figure,
        Some(Versus::Ratio) => figure / one_figure(file.take, without_mod),
        Some(Versus::Difference) => figure - one_figure(file.take, without_mod),
    };
    let at_least = file.at_least.as_ref().map(|bound| *bound.get_ref());
    let at_most = file.at_most.as_ref().map(|bound| *bound.get_ref());
    let goal = at_least.or(at_most).map(|_| Goal { at_least, at_most });
    let name = file.name.get_ref();
    let preset = trials.first().and_then(|trial| trial.case.build.preset());
    let declared = file.missed_by.iter().find(|(name, _)| Preset::named(name.get_ref()) == preset);
    let measure = Measure::new(name, file.meaning.as_ref().unwrap_or(name), value, goal, runs);
    measure.excused_by(declared.map(|(_, reason)| reason.as_str()))
}

/// Returns NaN, which meets no goal, if there are no values.
fn one_figure(take: Take, mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    let sum = values.iter().copied().reduce(|sum, value| sum + value);
    let figure = match take {
        Take::Sum => sum,
        Take::Mean => sum.map(|sum| sum / counted_as_float(values.len())),
        Take::Median => values.get(values.len() / 2).copied(),
        Take::Least => values.first().copied(),
        Take::Most => values.last().copied(),
    };
    figure.unwrap_or(f64::NAN)
}
