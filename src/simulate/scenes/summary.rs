//! Summarises the runs of a scene: for each measure, the values of all runs become one figure.

use super::case::Case;
use super::file::{MeasureFile, SceneFile, Statistic, Versus};
use super::gauges::Reading;
use super::results::{Goal, MeasureResult, Message, SceneResult, Trace};
use crate::base::number::count_to_f64;
use crate::settings::Preset;

/// The results of one run. Only the first run of a case keeps messages and traces.
#[derive(Default)]
pub struct Outcome {
    /// There is one reading for each measure, in the order of the file.
    pub readings: Vec<Reading>,
    pub messages: Vec<Message>,
    pub traces: Vec<Trace>,
}

/// The outcomes of one run with the mod, and of the same run without it.
pub struct OutcomePair<'c> {
    pub case: &'c Case<'c>,
    pub with_mod: Outcome,
    /// This is `None` if no measure needs it.
    pub without_mod: Option<Outcome>,
}

/// The values of one measure, from each run that counts toward it.
#[derive(Default)]
struct CountedValues {
    with_mod: Vec<f64>,
    without_mod: Vec<f64>,
}

pub fn sum_up(file: &SceneFile, pairs: Vec<OutcomePair>) -> SceneResult {
    let mut result = SceneResult { about: file.about.clone(), ..SceneResult::default() };
    // A case cannot change the preset, so the first run's preset is that of every run.
    let preset = pairs.first().and_then(|pair| pair.case.build.preset());
    for (index, measure) in file.measure.iter().enumerate() {
        let measure = measure.get_ref();
        if !measure.hidden {
            result.measures.push(sum_up_measure(measure, counted_values(index, &pairs), preset));
        }
    }
    for pair in pairs {
        result.messages.extend(pair.with_mod.messages);
        if result.traces.is_empty() {
            result.traces = pair.with_mod.traces;
        }
    }
    result
}

fn counted_values(measure_index: usize, pairs: &[OutcomePair]) -> CountedValues {
    let mut values = CountedValues::default();
    for pair in pairs {
        let measure = pair.case.measures.get(measure_index);
        let with_mod = pair.with_mod.readings.get(measure_index);
        let without_mod =
            pair.without_mod.as_ref().and_then(|outcome| outcome.readings.get(measure_index));
        let applies_to_case = measure.is_some_and(|measure| measure.applies_to_case);
        let meets_condition = without_mod.is_none_or(|reading| reading.meets_condition);
        if !applies_to_case || !meets_condition {
            continue;
        }
        if let Some(reading) = with_mod {
            values.with_mod.push(reading.value);
        }
        if let Some(reading) = without_mod {
            values.without_mod.push(reading.value);
        }
    }
    values
}

fn sum_up_measure(
    file: &MeasureFile,
    values: CountedValues,
    preset: Option<Preset>,
) -> MeasureResult {
    let runs = values.with_mod.len();
    let with_mod = one_figure(file.take, values.with_mod);
    let value = match file.versus {
        None => with_mod,
        Some(Versus::Ratio) => with_mod / one_figure(file.take, values.without_mod),
        Some(Versus::Difference) => with_mod - one_figure(file.take, values.without_mod),
    };
    let name = file.name.get_ref();
    let meaning = file.meaning.as_ref().unwrap_or(name);
    let mut result = MeasureResult::new(name, meaning, value, goal_of(file), runs);
    if let Some((_, reason)) =
        file.missed_by.iter().find(|(name, _)| Preset::named(name.get_ref()) == preset)
    {
        result.excuse_if_missed(reason);
    }
    result
}

fn goal_of(file: &MeasureFile) -> Option<Goal> {
    let at_least = file.at_least.as_ref().map(|bound| *bound.get_ref());
    let at_most = file.at_most.as_ref().map(|bound| *bound.get_ref());
    if at_least.is_none() && at_most.is_none() {
        return None;
    }
    Some(Goal { at_least, at_most })
}

/// Returns the statistic of `values`. If there are none, it returns NaN, which meets no goal.
fn one_figure(statistic: Statistic, mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    let sum = values.iter().copied().reduce(|sum, value| sum + value);
    let figure = match statistic {
        Statistic::Sum => sum,
        Statistic::Mean => sum.map(|sum| sum / count_to_f64(values.len())),
        Statistic::Median => values.get(values.len() / 2).copied(),
        Statistic::Least => values.first().copied(),
        Statistic::Most => values.last().copied(),
    };
    figure.unwrap_or(f64::NAN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_statistic_makes_one_figure_and_no_values_make_none() {
        for (statistic, expected) in [
            (Statistic::Sum, 12.0),
            (Statistic::Mean, 4.0),
            (Statistic::Median, 2.0),
            (Statistic::Least, 1.0),
            (Statistic::Most, 9.0),
        ] {
            assert_eq!(one_figure(statistic, vec![9.0, 1.0, 2.0]), expected, "{statistic:?}");
            assert!(one_figure(statistic, Vec::new()).is_nan(), "{statistic:?}");
        }
    }

    #[test]
    fn one_never_makes_the_mean_never_but_not_the_median() {
        let values = vec![f64::INFINITY, 1.0, 2.0];
        assert_eq!(one_figure(Statistic::Mean, values.clone()), f64::INFINITY);
        assert_eq!(one_figure(Statistic::Median, values), 2.0);
    }
}
