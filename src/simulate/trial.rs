//! A trial is the simplest simulation: a rested character does one activity, and then rests again.

use anyhow::bail;

use super::activity::Activity;
use super::character::Character;
use super::games::Game;
use super::recorder::{EXHAUSTED, FRAME, Recorder, is_option_on};
use super::report::TrialReport;
use crate::base::number::{rounded, whole};
use crate::base::{ActorValue, Failure};
use crate::engine::{Actor, Fight, PLAYER, Posture, SimulationError, Species, World};
use crate::generate::names::{MAIN_QUEST, MUSCLE_RECOVERY, SPRINT_KEY, SPRINTING};

type Result<T> = std::result::Result<T, SimulationError>;

/// An activity with no set length ends at exhaustion, or after this many seconds.
pub(super) const LONGEST_EFFORT: f64 = 600.0;
/// A rest ends after this many seconds, even if the actor has not recovered.
pub(super) const LONGEST_REST: f64 = 600.0;
/// The mod runs for this long before a trial starts. That is enough for load and wounds to pull
/// fatigue down to its limit, and for the mod to stop retrying a faulty INI.
const STARTUP_SECONDS: f64 = 9.0;

/// In a fight, the second actor is a copy of the player.
const FOE: usize = PLAYER + 1;
/// In a ride, the second actor is the horse.
const HORSE: usize = PLAYER + 1;
/// The game's horses differ. A trial uses one typical horse with these values.
const HORSE_VALUES: [(ActorValue, f32); 3] =
    [(ActorValue::STRENGTH, 80.0), (ActorValue::SPEED, 30.0), (ActorValue::HEALTH, 250.0)];

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub character: Character,
    pub activity: Activity,
    /// The ground rises by this share of the distance. Downhill is negative.
    pub slope: f64,
    /// The activity lasts this long. With `None` it lasts until exhaustion.
    pub seconds: Option<f64>,
    pub seed: u64,
}

impl Trial {
    /// Returns the trial of a run on level ground, until exhaustion.
    pub fn running(character: Character) -> Self {
        Self { character, activity: Activity::Run, slope: 0.0, seconds: None, seed: 1 }
    }

    pub(super) fn with_activity(&self, activity: Activity) -> Self {
        Self { activity, ..*self }
    }

    pub fn play(&self, game: &Game) -> anyhow::Result<TrialReport> {
        let mut world = self.rested_world(game)?;
        if self.activity == Activity::Sprint {
            hold_sprint_key(&mut world)?;
        }
        Ok(self.play_from(world)?)
    }

    /// Returns the actor who is measured: the horse in a ride, and otherwise the player.
    fn subject(&self) -> usize {
        if self.activity == Activity::Ride { HORSE } else { PLAYER }
    }

    /// Returns the world once the mod has started and the fatigue bar has stopped changing.
    pub(super) fn rested_world<'g>(&self, game: &'g Game) -> Result<World<'g>> {
        let mut world = game.start(self.character.actor(), self.seed);
        match self.activity {
            Activity::Sit => world[PLAYER].posture = Posture::Seated,
            Activity::Fight => {
                world.add(self.character.actor());
            }
            Activity::Ride => {
                let horse = Actor::new(Species::Horse, &HORSE_VALUES);
                world.add(Actor { partner: Some(PLAYER), ..horse });
                world[PLAYER].posture = Posture::Mounted;
                world[PLAYER].partner = Some(HORSE);
            }
            _ => {}
        }
        while world.time < STARTUP_SECONDS {
            world.frame(FRAME)?;
        }
        self.wait_for_muscle_recovery(&mut world)?;
        Ok(world)
    }

    /// With the option `muscleRecovery`, the bar drifts for minutes toward the level at which
    /// regeneration equals the burn. This waits until it has almost stopped.
    fn wait_for_muscle_recovery(&self, world: &mut World) -> Result<()> {
        let mut fatigue_before = f64::INFINITY;
        while is_option_on(world, MUSCLE_RECOVERY) && world.time < LONGEST_REST {
            let fatigue = world[self.subject()].fatigue();
            if (fatigue_before - fatigue).abs() < 0.02 {
                break;
            }
            fatigue_before = fatigue;
            play_seconds(world, 5)?;
        }
        Ok(())
    }

    /// Plays the activity and the rest after it, in a world from `rested_world`.
    pub(super) fn play_from(&self, mut world: World) -> Result<TrialReport> {
        let subject = self.subject();
        let health_before = world[subject][ActorValue::HEALTH];
        let mut recorder = Recorder::new(&mut world, subject, self.seconds);
        self.play_activity(&mut world, &mut recorder)?;
        recorder.report.seconds = rounded(recorder.now, 2);

        // Wounds lower the limit on fatigue, so a wounded actor would never recover to the level
        // from before the fight. They are healed before the rest.
        if self.activity == Activity::Fight {
            world[subject][ActorValue::HEALTH] = health_before;
        }
        self.play_rest(&mut world, &mut recorder)?;

        let mut report = recorder.report;
        for (script, fault) in &world.faults {
            report.problems.push(format!("the script {script} {fault}"));
        }
        Ok(report)
    }

    /// Returns the same `exhausted_after` as `play_from`, but sooner, because it plays no rest.
    pub(super) fn exhausted_after(&self, mut world: World) -> Result<Option<f64>> {
        let mut recorder = Recorder::new(&mut world, self.subject(), self.seconds);
        self.play_activity(&mut world, &mut recorder)?;
        Ok(recorder.report.exhausted_after)
    }

    fn play_activity(&self, world: &mut World, recorder: &mut Recorder) -> Result<()> {
        let subject = self.subject();
        self.begin(&mut world[subject]);
        let mut fight = self.start_fight(world);
        while !self.is_activity_over(recorder) {
            self.activity.keep_up(world, subject);
            if let Some(fight) = &mut fight {
                fight.step(world, FRAME);
                if fight.is_over(world) {
                    break;
                }
            }
            recorder.play_frame(world)?;
        }
        recorder.sample(world);
        Ok(())
    }

    /// Returns `None` if the activity is not a fight.
    fn start_fight(&self, world: &mut World) -> Option<Fight> {
        if self.activity != Activity::Fight {
            return None;
        }
        let mut fight = Fight::new(self.seed);
        fight.attack(world, PLAYER, FOE);
        Some(fight)
    }

    fn is_activity_over(&self, recorder: &Recorder) -> bool {
        match self.seconds {
            Some(seconds) => recorder.has_reached(seconds),
            None => {
                recorder.report.exhausted_after.is_some() || recorder.has_reached(LONGEST_EFFORT)
            }
        }
    }

    fn play_rest(&self, world: &mut World, recorder: &mut Recorder) -> Result<()> {
        let subject = self.subject();
        let actor = &mut world[subject];
        actor.heading = None;
        actor.is_in_combat = false;
        actor.break_off_cast_and_shot();

        let start = recorder.now;
        let recovered = recovered_level(recorder.report.limit, world, subject);
        while world[subject].fatigue() < recovered && recorder.now < start + LONGEST_REST {
            recorder.play_frame(world)?;
        }
        recorder.sample(world);
        if world[subject].fatigue() >= recovered && recovered > EXHAUSTED {
            recorder.report.recovered_after = Some(rounded(recorder.now - start, 2));
        }
        Ok(())
    }

    /// Makes `actor` start the activity, on the trial's slope.
    pub(super) fn begin(&self, actor: &mut Actor) {
        self.activity.begin(actor);
        actor.slope = self.slope;
    }
}

/// Turns on the option `sprinting`, and holds down the sprint key. Returns an error if the mod
/// lacks that option, because the trial would otherwise measure an ordinary run.
fn hold_sprint_key(world: &mut World) -> anyhow::Result<()> {
    let key = world.quest_variable(MAIN_QUEST, SPRINT_KEY);
    let turned_on = world.set_quest_variable(MAIN_QUEST, SPRINTING, 1.0);
    let (Some(key), Ok(())) = (key, turned_on) else { bail!(lacks_sprinting()) };
    world.keys_held.push(whole(key));
    Ok(())
}

pub(super) fn lacks_sprinting() -> Failure {
    Failure::new(
        format!("this mod cannot sprint without the settings {SPRINTING} and {SPRINT_KEY}"),
        "build it with the feature `sprinting`, or choose another activity",
    )
}

pub(super) fn play_seconds(world: &mut World, seconds: u32) -> Result<()> {
    for _ in 0..seconds * 60 {
        world.frame(FRAME)?;
    }
    Ok(())
}

/// Returns the fatigue at which an actor counts as recovered. `limit` is their fatigue when rested.
pub(super) fn recovered_level(limit: f64, world: &World, actor: usize) -> f64 {
    if is_option_on(world, MUSCLE_RECOVERY) {
        // With this option the bar fills ever more slowly, and never reaches its limit.
        0.95 * limit
    } else if actor == PLAYER {
        limit - 0.05
    } else {
        // The mod updates other actors less often, and their fatigue overshoots the true limit
        // between updates. So `limit` may be a little too high, and needs a wider margin.
        limit - 1.0
    }
}
