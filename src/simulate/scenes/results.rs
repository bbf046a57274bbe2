//! The result of playing a scene, both for printing and for JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::base::number::rounded;

#[derive(Debug, Default, Serialize)]
pub struct SceneResult {
    pub name: String,
    pub about: String,
    pub measures: Vec<MeasureResult>,
    /// These are from the first run of each case.
    pub messages: Vec<Message>,
    /// These are from the first run of the first case.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traces: Vec<Trace>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MeasureResult {
    pub name: String,
    pub meaning: String,
    /// This is `None` if the measure times something that never happened, or if every run was
    /// excluded.
    pub value: Option<f64>,
    pub goal: Option<Goal>,
    /// This is also true if there is no goal.
    pub is_met: bool,
    /// The value comes from this many runs.
    pub runs: usize,
    /// The reason why this preset is expected to miss the goal. A miss with an excuse does not fail
    /// the scene.
    pub excuse: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Goal {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<f64>,
}

/// Some text that a script showed.
#[derive(Clone, Debug, Serialize)]
pub struct Message {
    pub case: Option<String>,
    /// This is negative while the mod starts.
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

/// The value of a script expression over the time of one run.
#[derive(Clone, Debug, Serialize)]
pub struct Trace {
    pub expression: String,
    pub samples: Vec<TraceSample>,
}

#[derive(Clone, Copy, Debug)]
pub struct TraceSample {
    pub second: f64,
    pub value: f64,
}

/// A sample is serialised as a pair of numbers.
impl Serialize for TraceSample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.second, self.value).serialize(serializer)
    }
}

impl SceneResult {
    pub fn is_passed(&self) -> bool {
        self.measures.iter().all(|measure| measure.is_met || measure.excuse.is_some())
    }

    pub fn count_goals(&self) -> usize {
        self.measures.iter().filter(|measure| measure.goal.is_some()).count()
    }

    pub fn count_goals_met(&self) -> usize {
        self.measures.iter().filter(|measure| measure.goal.is_some() && measure.is_met).count()
    }
}

impl MeasureResult {
    /// The value is rounded before it is compared with the goal, so that the printed value and the
    /// verdict never disagree.
    pub fn new(name: &str, meaning: &str, value: f64, goal: Option<Goal>, runs: usize) -> Self {
        // Small values get more decimals, so that one fall in a thousand runs does not round to 0.
        let decimals = if value.abs() < 0.1 { 4 } else { 2 };
        let value = rounded(value, decimals);
        Self {
            name: name.to_owned(),
            meaning: meaning.to_owned(),
            value: if value.is_finite() { Some(value) } else { None },
            goal,
            is_met: goal.is_none_or(|goal| goal.is_met_by(value)),
            runs,
            excuse: None,
        }
    }

    pub fn excuse_if_missed(&mut self, reason: &str) {
        if !self.is_met {
            self.excuse = Some(reason.to_owned());
        }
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

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.at_least, self.at_most) {
            (Some(least), Some(most)) if least == most => write!(f, "exactly {least}"),
            (Some(least), Some(most)) => write!(f, "{least} to {most}"),
            (Some(least), None) => write!(f, "at least {least}"),
            (None, Some(most)) => write!(f, "at most {most}"),
            (None, None) => Ok(()),
        }
    }
}

impl Message {
    pub fn is_for_console(&self) -> bool {
        matches!(self.kind, MessageKind::Console)
    }
}

impl Trace {
    pub fn lowest(&self) -> f64 {
        self.samples.iter().map(|sample| sample.value).reduce(f64::min).unwrap_or_default()
    }

    pub fn highest(&self) -> f64 {
        self.samples.iter().map(|sample| sample.value).reduce(f64::max).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(value: f64, goal: Goal) -> MeasureResult {
        MeasureResult::new("name", "meaning", value, Some(goal), 1)
    }

    #[test]
    fn the_goal_is_compared_with_the_value_as_it_is_printed() {
        assert!(result(10.004, Goal::at_most(10.0)).is_met);
        assert!(!result(10.006, Goal::at_most(10.0)).is_met);
    }

    #[test]
    fn one_fall_in_a_thousand_runs_is_not_none() {
        let falls = result(0.001, Goal::at_most(0.0));
        assert_eq!(falls.value, Some(0.001));
        assert!(!falls.is_met);
    }

    #[test]
    fn never_is_later_than_any_time_and_no_figure_meets_no_goal() {
        let late = Goal { at_least: Some(300.0), at_most: None };
        assert_eq!(result(f64::INFINITY, late).value, None);
        assert!(result(f64::INFINITY, late).is_met);
        assert!(!result(f64::INFINITY, Goal::at_most(300.0)).is_met);
        assert!(!result(f64::NAN, late).is_met);
    }
}
