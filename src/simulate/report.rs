//! The result of a trial: one actor's fatigue and speed over time, and when they panted or fell.

use serde::Serialize;

/// The fatigue bar is steady if it has fallen by no more than `STEADY_LOSS` in this many seconds.
const STEADY_SECONDS: f64 = 10.0;
const STEADY_LOSS: f64 = 0.01;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sample {
    pub time: f64,
    pub fatigue: f64,
    /// This is in game units a second.
    pub speed: f64,
}

/// All times are in seconds. They are measured from the start of the activity, unless a field says
/// otherwise.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TrialReport {
    /// This is the size of the full bar.
    pub maximum: f64,
    /// This is the fatigue when rested. Load and wounds hold it under the maximum.
    pub limit: f64,
    /// This is true if the load is so heavy that the actor cannot move.
    pub is_overloaded: bool,
    /// The activity lasted this long.
    pub seconds: f64,
    pub panting_after: Option<f64>,
    pub exhausted_after: Option<f64>,
    /// This is measured from the start of the rest that follows the activity.
    pub recovered_after: Option<f64>,
    pub trips: Vec<f64>,
    pub staggers: Vec<f64>,
    /// These are the falls that the drain of load and wounds caused.
    pub collapses: Vec<f64>,
    /// These are the falls that a blow, a spell or a user's script caused.
    pub other_falls: Vec<f64>,
    /// These are the faults of the scripts, and the message boxes that the mod showed at its start.
    pub problems: Vec<String>,
    /// This is the strength of the strongest blur on the screen.
    #[serde(skip)]
    pub strongest_blur: f64,
    /// This is true if the option `slowing` acts on this actor.
    #[serde(skip)]
    pub(super) is_slowed: bool,
    /// The samples cover the activity, and then the period of rest after it.
    pub samples: Vec<Sample>,
}

impl TrialReport {
    /// Returns whether the bar had stopped falling when the activity ended.
    pub fn has_settled(&self) -> bool {
        if self.seconds < STEADY_SECONDS {
            return false;
        }
        let earlier = self.fatigue_at(self.seconds - STEADY_SECONDS);
        self.fatigue_at(self.seconds) >= earlier - STEADY_LOSS
    }

    fn fatigue_at(&self, time: f64) -> f64 {
        let sample = self.samples.iter().rfind(|sample| sample.time <= time);
        sample.map_or(0.0, |sample| sample.fatigue)
    }

    /// Returns the samples in which the actor moves, or none if the option `slowing` is off.
    pub fn slowed_samples(&self) -> Vec<Sample> {
        if !self.is_slowed {
            return Vec::new();
        }
        self.samples.iter().filter(|sample| sample.speed > 0.0).copied().collect()
    }
}
