//! The figures by which settings are compared, each measured with trips and staggers off.

use serde::Serialize;

use super::activity::Activity;
use super::games::{Game, turn_off_trips};
use super::journey::{self, Rest};
use super::report::{FRAME, Report};
use super::trial::{Trial, nearly};
use crate::base::ActorValue;
use crate::base::number::{rounded, single};
use crate::engine::{PLAYER, SimulationError, World};

type Result<T> = std::result::Result<T, SimulationError>;

#[derive(Clone, Debug, Serialize)]
pub struct Stamina {
    /// Seconds to go from no fatigue to the limit, standing.
    pub refills_in: Option<f64>,
    pub capacity: f64,
    /// The heaviest load under which a walker's fatigue still rises.
    pub walks_for_ever_with: Option<f64>,
    /// How many times as long a journey takes with rests as in the unmodded game.
    pub travel_takes: Option<f64>,
    /// A run to exhaustion, and the rest after it.
    #[serde(flatten)]
    pub run: Report,
}

impl Stamina {
    /// Returns whether the character can run without ever being exhausted.
    pub fn runs_for_ever(&self) -> bool {
        !self.run.is_overloaded && self.run.exhausted_after.is_none() && self.run.has_settled()
    }
}

pub fn stamina(trial: &Trial, game: &Game) -> Result<Stamina> {
    let world = rested_without_trips(trial, game)?;
    let trial = |activity| Trial { activity, ..*trial };
    let capacity = world[PLAYER].capacity(&world.settings);
    let (run, (refills_in, walks_for_ever_with)) = rayon::join(
        || trial(Activity::Run).run_from(world.clone()),
        || {
            let refills_in = refill(world.clone());
            (refills_in, heaviest_walk(&trial(Activity::Walk), &world, capacity))
        },
    );
    let refills_in = refills_in?;
    let walks_for_ever_with = walks_for_ever_with?;
    let run = run?;
    let refilled = nearly(world[PLAYER].fatigue(), &world, PLAYER);
    let rest = refills_in.map(|seconds| Rest { seconds, fatigue: refilled });
    let vanilla_pace = journey::vanilla_pace(&trial(Activity::Run))?;
    let travel_takes = journey::times_as_long(&run, rest, vanilla_pace);
    Ok(Stamina { refills_in, capacity, walks_for_ever_with, travel_takes, run })
}

pub(super) fn rested_without_trips<'g>(trial: &Trial, game: &'g Game) -> Result<World<'g>> {
    let mut world = Trial { activity: Activity::Run, ..*trial }.rested(game)?;
    turn_off_trips(&mut world)?;
    Ok(world)
}

pub(super) fn refill(mut world: World) -> Result<Option<f64>> {
    let (limit, start) = (world[PLAYER].fatigue(), world.time);
    world[PLAYER].set_fatigue(0.0);
    while limit > 1.0 && world.time < start + 600.0 {
        world.frame(FRAME)?;
        if world[PLAYER].fatigue() >= nearly(limit, &world, PLAYER) {
            return Ok(Some(rounded(world.time - start, 2)));
        }
    }
    Ok(None)
}

pub(super) fn heaviest_walk(walk: &Trial, rested: &World, capacity: f64) -> Result<Option<f64>> {
    const NEARLY_SPENT: f64 = 2.0;
    let gains_with = |load: f64| {
        let mut world = rested.clone();
        world[PLAYER][ActorValue::ENCUMBRANCE].base = single(load);
        walk.begin(&mut world[PLAYER]);
        // The first second lets the mod notice the load and the slope.
        for _ in 0..2 {
            world[PLAYER].set_fatigue(NEARLY_SPENT);
            (0..60).try_for_each(|_| world.frame(FRAME))?;
        }
        Ok::<_, SimulationError>(world[PLAYER].fatigue() > NEARLY_SPENT)
    };
    if !gains_with(0.0)? {
        return Ok(None);
    }
    let (mut light, mut heavy) = (0.0, capacity);
    for _ in 0..16 {
        let middle = f64::midpoint(light, heavy);
        if gains_with(middle)? {
            light = middle;
        } else {
            heavy = middle;
        }
        // The answer lies between the two, so no further step could change it.
        if rounded(light, 1) == rounded(heavy, 1) {
            break;
        }
    }
    Ok(Some(rounded(light, 1)))
}
