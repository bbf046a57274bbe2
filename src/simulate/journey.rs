//! What rests add to a journey, worked out from one run and one rest.

use super::games::Game;
use super::report::{FRAME, Report, Sample};
use super::trial::Trial;
use crate::base::ActorValue;
use crate::base::number::rounded;
use crate::engine::{PLAYER, SimulationError};

/// The journey is as far as the unmodded game runs in this time.
const VANILLA_SECONDS: f64 = 360.0;

/// Standing still, from an empty bar.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub seconds: f64,
    /// The fatigue at its end.
    pub fatigue: f64,
}

/// A stretch of a run.
#[derive(Clone, Copy, Default)]
struct Leg {
    seconds: f64,
    distance: f64,
}

/// Returns the speed of a run in the unmodded game.
pub(super) fn vanilla_pace(run: &Trial) -> Result<f64, SimulationError> {
    let vanilla = Game::default();
    let mut world = vanilla.start(run.character.actor(), run.seed);
    // The mod lets the player carry a load that would allow no step here.
    world[PLAYER][ActorValue::ENCUMBRANCE].base = 0.0;
    run.begin(&mut world[PLAYER]);
    world.frame(FRAME)?;
    Ok(world[PLAYER].speed)
}

/// Returns how many times as long the journey takes for someone who runs until exhausted, rests,
/// and runs again. There is no figure if it never ends, or if `run` is too short to tell.
pub(super) fn times_as_long(run: &Report, rest: Option<Rest>, vanilla_pace: f64) -> Option<f64> {
    let distance = VANILLA_SECONDS * vanilla_pace;
    let end = run.exhausted_after.unwrap_or(run.seconds);
    let mut first = Leg::default();
    // A rest may stop short of a full bar, so later legs lack the start of the first.
    let mut later = Leg::default();
    let mut pace = 0.0;
    for (before, after) in run.samples.iter().zip(run.samples.iter().skip(1)) {
        if before.time >= end {
            break;
        }
        pace = after.speed;
        let seconds = after.time.min(end) - before.time;
        if pace > 0.0 && first.distance + pace * seconds >= distance {
            return Some(against_vanilla(first.seconds + (distance - first.distance) / pace));
        }
        first.add(seconds, pace);
        if let Some(rest) = rest {
            later.add(seconds * share_below(rest.fatigue, before, after), pace);
        }
    }

    let distance_left = distance - first.distance;
    let seconds_left = if run.exhausted_after.is_some() && later.distance > 0.0 {
        // The last leg is a short one, and needs only its share of a rest.
        (rest?.seconds + later.seconds) * distance_left / later.distance
    } else if run.exhausted_after.is_none() && run.has_settled() && pace > 0.0 {
        distance_left / pace
    } else {
        return None;
    };
    Some(against_vanilla(first.seconds + seconds_left))
}

impl Leg {
    fn add(&mut self, seconds: f64, pace: f64) {
        self.seconds += seconds;
        self.distance += seconds * pace;
    }
}

/// Returns the share of the time between two samples in which fatigue is under `level`.
fn share_below(level: f64, before: &Sample, after: &Sample) -> f64 {
    if before.fatigue <= level {
        1.0
    } else if after.fatigue >= level {
        0.0
    } else {
        (level - after.fatigue) / (before.fatigue - after.fatigue)
    }
}

fn against_vanilla(seconds: f64) -> f64 {
    rounded(seconds / VANILLA_SECONDS, 2)
}
