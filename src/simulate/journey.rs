//! Works out how much longer a journey takes when the runner has to stop for rests.
//!
//! The journey is not simulated. Its time is computed from one simulated run and one simulated
//! rest.

use super::games::Game;
use super::recorder::FRAME;
use super::report::{Sample, TrialReport};
use super::trial::Trial;
use crate::base::ActorValue;
use crate::base::number::rounded;
use crate::engine::{PLAYER, SimulationError};

/// The journey's length is the distance that the runner covers in this many seconds without the
/// mod.
const VANILLA_SECONDS: f64 = 360.0;

/// A rest, in which the runner stands still and starts with an empty fatigue bar.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub seconds: f64,
    pub fatigue_at_end: f64,
}

/// A stretch of running between two rests.
#[derive(Clone, Copy, Default)]
struct Leg {
    seconds: f64,
    distance: f64,
}

impl Leg {
    fn add(&mut self, seconds: f64, speed: f64) {
        self.seconds += seconds;
        self.distance += seconds * speed;
    }
}

/// Returns the speed of a run in the unmodded game.
pub(super) fn vanilla_speed(running: &Trial) -> Result<f64, SimulationError> {
    let vanilla = Game::default();
    let mut world = vanilla.start(running.character.actor(), running.seed);
    // The mod raises the weight that a character can carry, so this character's load might be too
    // heavy to move with in the unmodded game. The speed is therefore measured with no load.
    world[PLAYER][ActorValue::ENCUMBRANCE].base = 0.0;
    running.begin(&mut world[PLAYER]);
    world.frame(FRAME)?;
    Ok(world[PLAYER].speed)
}

/// Returns how many times as long the journey takes for someone who runs until exhausted, rests,
/// and runs again. Returns `None` if the journey never ends, or if `run` is too short to show
/// whether it does.
pub(super) fn times_as_long(
    run: &TrialReport,
    rest: Option<Rest>,
    vanilla_speed: f64,
) -> Option<f64> {
    let seconds = seconds_to_cover(VANILLA_SECONDS * vanilla_speed, run, rest)?;
    Some(rounded(seconds / VANILLA_SECONDS, 2))
}

fn seconds_to_cover(distance: f64, run: &TrialReport, rest: Option<Rest>) -> Option<f64> {
    let end_of_run = run.exhausted_after.unwrap_or(run.seconds);
    let mut first_leg = Leg::default();
    // The first leg starts fully rested, but a rest may end before the bar is full. So a later leg
    // is only the part of the first leg in which fatigue is below `rest.fatigue_at_end`.
    let mut later_leg = Leg::default();
    let mut speed = 0.0;
    for (before, after) in run.samples.iter().zip(run.samples.iter().skip(1)) {
        if before.time >= end_of_run {
            break;
        }
        speed = after.speed;
        let seconds = after.time.min(end_of_run) - before.time;
        let arrives = speed > 0.0 && first_leg.distance + speed * seconds >= distance;
        if arrives {
            return Some(first_leg.seconds + (distance - first_leg.distance) / speed);
        }
        first_leg.add(seconds, speed);
        if let Some(rest) = rest {
            later_leg.add(seconds * share_below(rest.fatigue_at_end, before, after), speed);
        }
    }

    let distance_left = distance - first_leg.distance;
    let needs_rests = run.exhausted_after.is_some();
    let seconds_left = if needs_rests && later_leg.distance > 0.0 {
        // The remaining distance is covered in cycles of one rest and one leg. The number of cycles
        // is not rounded up, because a shorter last leg needs only a shorter rest.
        (rest?.seconds + later_leg.seconds) * distance_left / later_leg.distance
    } else if !needs_rests && run.has_settled() && speed > 0.0 {
        // Fatigue has stopped falling, so the runner keeps this speed and never needs a rest.
        distance_left / speed
    } else {
        return None;
    };
    Some(first_leg.seconds + seconds_left)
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
