//! Measures a character's stamina: how long they run, how soon they recover, and what they can
//! carry. Settings are compared by these figures. Trips and staggers are off, so luck plays no part.

use serde::Serialize;

use super::activity::Activity;
use super::games::Game;
use super::journey::{self, Rest};
use super::recorder::{EXHAUSTED, FRAME};
use super::report::TrialReport;
use super::trial::{LONGEST_REST, Trial, play_seconds, recovered_level};
use crate::base::ActorValue;
use crate::base::number::{rounded, single};
use crate::engine::{PLAYER, SimulationError, World};
use crate::generate::names::{MAIN_QUEST, STAGGER_GAIN, TRIP_GAIN};

type Result<T> = std::result::Result<T, SimulationError>;

/// A walker with this much fatigue is tired, but not yet exhausted.
const NEARLY_EXHAUSTED: f64 = 2.0;
/// The search for the heaviest load halves its range up to this many times.
const MOST_HALVINGS: usize = 16;

#[derive(Clone, Debug, Serialize)]
pub struct Stamina {
    /// The seconds that an empty fatigue bar needs to refill while the character stands still.
    pub refills_in: Option<f64>,
    /// This is the heaviest load that can be carried at all.
    pub capacity: f64,
    /// This is the heaviest load under which a walker's fatigue still rises.
    pub walks_for_ever_with: Option<f64>,
    /// A journey with rests takes this many times as long as in the unmodded game.
    pub travel_takes: Option<f64>,
    /// The report of a run until exhaustion, and of the recovery after it.
    #[serde(flatten)]
    pub run: TrialReport,
}

impl Stamina {
    /// Returns whether the character can run without ever being exhausted.
    pub fn runs_for_ever(&self) -> bool {
        !self.run.is_overloaded && self.run.exhausted_after.is_none() && self.run.has_settled()
    }
}

/// Measures the stamina of the trial's character. The trial's own activity is ignored.
pub fn stamina(trial: &Trial, game: &Game) -> Result<Stamina> {
    let rested = rested_without_trips(trial, game)?;
    let running = trial.with_activity(Activity::Run);
    // The run takes about as long to simulate as the other two measurements together, so it gets a
    // thread of its own.
    let (run, (refills_in, walks_for_ever_with)) = rayon::join(
        || running.play_from(rested.clone()),
        || (seconds_to_refill(rested.clone()), heaviest_walking_load(trial, &rested)),
    );
    let refills_in = refills_in?;
    let walks_for_ever_with = walks_for_ever_with?;
    let run = run?;

    let refilled = recovered_level(rested[PLAYER].fatigue(), &rested, PLAYER);
    let rest = refills_in.map(|seconds| Rest { seconds, fatigue_at_end: refilled });
    let vanilla_speed = journey::vanilla_speed(&running)?;
    let travel_takes = journey::times_as_long(&run, rest, vanilla_speed);
    let capacity = rested[PLAYER].capacity(&rested.settings);
    Ok(Stamina { refills_in, capacity, walks_for_ever_with, travel_takes, run })
}

/// Returns a world in which the player stands rested, and nobody trips or staggers.
pub(super) fn rested_without_trips<'g>(trial: &Trial, game: &'g Game) -> Result<World<'g>> {
    let mut world = trial.with_activity(Activity::Run).rested_world(game)?;
    if game.has_scripts() {
        world.set_quest_variable(MAIN_QUEST, TRIP_GAIN, 0.0)?;
        world.set_quest_variable(MAIN_QUEST, STAGGER_GAIN, 0.0)?;
    }
    Ok(world)
}

/// Empties the bar of a rested player, and returns the seconds that it takes to refill. Returns
/// `None` if it does not refill.
pub(super) fn seconds_to_refill(mut world: World) -> Result<Option<f64>> {
    let limit = world[PLAYER].fatigue();
    let start = world.time;
    world[PLAYER].set_fatigue(0.0);
    while limit > EXHAUSTED && world.time < start + LONGEST_REST {
        world.frame(FRAME)?;
        if world[PLAYER].fatigue() >= recovered_level(limit, &world, PLAYER) {
            return Ok(Some(rounded(world.time - start, 2)));
        }
    }
    Ok(None)
}

/// Returns the heaviest load under which a walker's fatigue still rises, or `None` if it falls even
/// with no load.
pub(super) fn heaviest_walking_load(trial: &Trial, rested: &World) -> Result<Option<f64>> {
    let walking = trial.with_activity(Activity::Walk);
    if !recovers_with_load(&walking, rested, 0.0)? {
        return Ok(None);
    }
    let mut light = 0.0;
    let mut heavy = rested[PLAYER].capacity(&rested.settings);
    for _ in 0..MOST_HALVINGS {
        let middle = f64::midpoint(light, heavy);
        if recovers_with_load(&walking, rested, middle)? {
            light = middle;
        } else {
            heavy = middle;
        }
        // The answer lies between `light` and `heavy`, so more steps could not change its rounded
        // value.
        if rounded(light, 1) == rounded(heavy, 1) {
            break;
        }
    }
    Ok(Some(rounded(light, 1)))
}

fn recovers_with_load(walking: &Trial, rested: &World, load: f64) -> Result<bool> {
    let mut world = rested.clone();
    world[PLAYER][ActorValue::ENCUMBRANCE].base = single(load);
    walking.begin(&mut world[PLAYER]);

    // The first second only lets the mod notice the load and the slope.
    world[PLAYER].set_fatigue(NEARLY_EXHAUSTED);
    play_seconds(&mut world, 1)?;

    world[PLAYER].set_fatigue(NEARLY_EXHAUSTED);
    play_seconds(&mut world, 1)?;
    Ok(world[PLAYER].fatigue() > NEARLY_EXHAUSTED)
}
