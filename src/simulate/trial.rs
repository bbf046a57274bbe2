//! One rested character does one thing, then rests.

use super::activity::Activity;
use super::character::Character;
use super::games::Game;
use super::report::{EXHAUSTED, FRAME, Report, Watch, is_on};
use crate::base::ActorValue;
use crate::base::number::{rounded, whole};
use crate::engine::{Actor, Fight, PLAYER, Posture, SimulationError, Species, World};

type Result<T> = std::result::Result<T, SimulationError>;

/// An activity with no set length ends at exhaustion, or after this many seconds.
const LONGEST_EFFORT: f64 = 600.0;
/// The player's equal, in a fight.
const FOE: usize = PLAYER + 1;
const LONGEST_REST: f64 = 600.0;
/// The game's own horses differ; this one stands for them all.
const HORSE: [(ActorValue, f32); 3] =
    [(ActorValue::STRENGTH, 80.0), (ActorValue::SPEED, 30.0), (ActorValue::HEALTH, 250.0)];

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub character: Character,
    pub activity: Activity,
    pub slope: f64,
    pub seconds: Option<f64>,
    pub seed: u64,
}

impl Trial {
    /// On level ground, to exhaustion.
    pub fn running(character: Character) -> Self {
        Self { character, activity: Activity::Run, slope: 0.0, seconds: None, seed: 1 }
    }

    /// As `run_from` reports it, without the rest that follows.
    pub(super) fn exhausted_after(&self, mut world: World) -> Result<Option<f64>> {
        let mut watch = Watch::new(&mut world, PLAYER, None);
        self.begin(&mut world[PLAYER]);
        while watch.now < LONGEST_EFFORT - FRAME / 2.0 && watch.report.exhausted_after.is_none() {
            watch.frame(&mut world)?;
        }
        Ok(watch.report.exhausted_after)
    }

    pub fn run(&self, game: &Game) -> Result<Report> {
        self.run_from(self.rested(game)?)
    }

    /// The horse of a rider, or else the player.
    fn subject(&self) -> usize {
        PLAYER + usize::from(self.activity == Activity::Ride)
    }

    /// The world once the mod has loaded and the bar has settled.
    pub(super) fn rested<'p>(&self, game: &'p Game) -> Result<World<'p>> {
        let mut world = game.start(self.character.actor(), self.seed);
        match self.activity {
            Activity::Sit => world[PLAYER].posture = Posture::Seated,
            Activity::Fight => _ = world.add(self.character.actor()),
            Activity::Ride => {
                world.add(Actor { partner: Some(PLAYER), ..Actor::new(Species::Horse, &HORSE) });
                (world[PLAYER].posture, world[PLAYER].partner) =
                    (Posture::Mounted, Some(self.subject()));
            }
            _ => {}
        }
        // Long enough for the slowest drain, and for the mod to give up on a faulty INI.
        while world.time < 9.0 {
            world.frame(FRAME)?;
        }
        // With muscle recovery, the bar creeps for minutes to where return and burn are equal.
        let mut before = f64::INFINITY;
        while is_on(&world, "muscleRecovery") && world.time < LONGEST_REST {
            let now = world[self.subject()].fatigue();
            if (std::mem::replace(&mut before, now) - now).abs() < 0.02 {
                break;
            }
            (0..300).try_for_each(|_| world.frame(FRAME))?;
        }
        Ok(world)
    }

    pub(super) fn run_from(&self, mut world: World) -> Result<Report> {
        let subject = self.subject();
        let mut watch = Watch::new(&mut world, subject, self.seconds);
        self.begin(&mut world[subject]);
        if self.activity == Activity::Sprint {
            world.console("set aaRF.sprinting to 1")?;
            world.keys_held.extend(world.quest_variable("aaRF", "sprintKey").map(whole));
        }
        let mut fight = (self.activity == Activity::Fight).then(|| Fight::new(self.seed));
        if let Some(fight) = &mut fight {
            fight.attack(&mut world, PLAYER, FOE);
        }
        let health = world[subject][ActorValue::HEALTH];
        while match self.seconds {
            Some(seconds) => watch.now < seconds - FRAME / 2.0,
            None => {
                watch.now < LONGEST_EFFORT - FRAME / 2.0 && watch.report.exhausted_after.is_none()
            }
        } {
            self.activity.keep_up(&mut world, subject);
            if let Some(fight) = &mut fight {
                fight.step(&mut world, FRAME);
                if fight.is_over(&world) {
                    break;
                }
            }
            watch.frame(&mut world)?;
        }
        let seconds = watch.now;
        watch.sample(&world);

        let actor = &mut world[subject];
        (actor.heading, actor.is_in_combat) = (None, false);
        actor.break_off_cast_and_shot();
        // The rest after a fight starts with its wounds healed, or it would never end.
        if fight.is_some() {
            actor[ActorValue::HEALTH] = health;
        }
        let rested = nearly(watch.report.limit, &world, subject);
        while world[subject].fatigue() < rested && watch.now < seconds + LONGEST_REST {
            watch.frame(&mut world)?;
        }
        watch.sample(&world);
        let has_recovered = world[subject].fatigue() >= rested && rested > EXHAUSTED;
        let mut report = watch.report;
        report.problems.extend(
            world.faults.iter().map(|(script, fault)| format!("the script {script} {fault}")),
        );
        report.recovered_after = has_recovered.then(|| rounded(watch.now - seconds, 2));
        report.seconds = rounded(seconds, 2);
        Ok(report)
    }

    pub(super) fn begin(&self, actor: &mut Actor) {
        self.activity.begin(actor);
        actor.slope = self.slope;
    }
}

/// The fatigue at which an actor who rests at `limit` counts as recovered.
pub(super) fn nearly(limit: f64, world: &World, actor: usize) -> f64 {
    match actor {
        // Such a bar never quite gets there.
        _ if is_on(world, "muscleRecovery") => 0.95 * limit,
        PLAYER => limit - 0.05,
        // Others' bars rise a little past their limit between the mod's updates.
        _ => limit - 1.0,
    }
}
