//! The two scenes that are written in Rust, because a scene file cannot express them: how the
//! scripts start in a new game, and how many statements they run.

use anyhow::{Result, ensure};

use super::results::{Goal, MeasureResult, SceneResult};
use super::staging::{SETTLING_SECONDS, Staging, USUAL_FRAME_RATE};
use crate::base::Failure;
use crate::engine::{Event, PLAYER, World};
use crate::settings::Preset;
use crate::simulate::activity::Activity;
use crate::simulate::build::Build;
use crate::simulate::character::Character;
use crate::simulate::games::Game;

const NEW_GAMES: usize = 150;
/// The crowd has this many actors, including the player.
const CROWD: u8 = 30;
const COUNTED_SECONDS: f64 = 60.0;
const COUNTED_FRAME_RATE: f64 = 60.0;
const TOWNSMAN: Character = Character {
    strength: 50.0,
    endurance: 50.0,
    agility: 50.0,
    willpower: 50.0,
    ..Character::BEGINNER
};

#[derive(Debug)]
pub struct CodedScene {
    pub name: &'static str,
    about: &'static str,
    measure: fn(&mut Stage) -> Result<Vec<MeasureResult>>,
}

pub static CODED_SCENES: [CodedScene; 2] = [
    CodedScene { name: "newgame", about: "New games start, with OBSE", measure: measure_new_games },
    CodedScene {
        name: "cost",
        about: "What the scripts run for each of 30 actors and frame",
        measure: measure_cost,
    },
];

impl CodedScene {
    pub fn play(&self, build: &Build, staging: &Staging) -> Result<SceneResult> {
        ensure!(
            staging.traces.is_empty(),
            Failure::new(
                format!("the scene {} has no single run to trace", self.name),
                "choose another"
            )
        );
        let (game, _warnings) = build.game()?;
        let random = fastrand::Rng::with_seed(staging.seed);
        let mut stage = Stage { build, game: &game, staging, random };
        let measures = (self.measure)(&mut stage)?;
        Ok(SceneResult { about: self.about.to_owned(), measures, ..SceneResult::default() })
    }
}

/// This holds what a coded scene needs to start and play its runs.
struct Stage<'s> {
    build: &'s Build,
    game: &'s Game,
    staging: &'s Staging,
    random: fastrand::Rng,
}

impl<'s> Stage<'s> {
    /// Returns a new game, in which the player is alone.
    fn start_run(&mut self) -> World<'s> {
        let player = self.staging.draw_player(Character::BEGINNER, &mut self.random);
        let player = self.staging.vary(player, &mut self.random);
        self.game.start(player.actor(), self.random.u64(..))
    }

    /// Returns a game in which the player stands in a crowd, and the mod has started.
    fn start_run_with_crowd(&mut self) -> Result<World<'s>> {
        let mut world = self.start_run();
        for _ in 1..CROWD {
            world.add(self.staging.vary(TOWNSMAN, &mut self.random).actor());
        }
        self.play(&mut world, SETTLING_SECONDS, 1.0 / USUAL_FRAME_RATE)?;
        Ok(world)
    }

    fn play(&self, world: &mut World, seconds: f64, frame_seconds: f64) -> Result<()> {
        let end = world.time + seconds - frame_seconds / 2.0;
        while world.time < end {
            world.frame(frame_seconds).map_err(|error| self.build.explain(error))?;
        }
        self.build.ensure_no_fault(world)
    }

    /// Plays for another minute, and returns the mean number of statements per actor per frame.
    fn count_statements(&self, mut crowd: World) -> Result<f64> {
        crowd.statements_run = 0;
        self.play(&mut crowd, COUNTED_SECONDS, 1.0 / COUNTED_FRAME_RATE)?;
        let statements = f64::from(u32::try_from(crowd.statements_run)?);
        let frames = COUNTED_SECONDS * COUNTED_FRAME_RATE;
        Ok(statements / (f64::from(CROWD) * frames))
    }
}

/// Counts the new games in which the mod wrongly says that OBSE is missing. That can happen at a
/// low frame rate, if the quests start in an unlucky order.
fn measure_new_games(stage: &mut Stage) -> Result<Vec<MeasureResult>> {
    let mut false_alarms = 0.0;
    for _ in 0..NEW_GAMES {
        let mut world = stage.start_run();
        let frame_rate = 8.0 + 12.0 * stage.random.f64();
        let frame_seconds = 1.0 / frame_rate;
        world.shuffle_quests(frame_seconds);
        stage.play(&mut world, 30.0, frame_seconds)?;
        if world.events.iter().any(|(_, event)| matches!(event, Event::MessageBox(_))) {
            false_alarms += 1.0;
        }
    }
    let meaning = format!("of {NEW_GAMES}, those that say OBSE is missing");
    let goal = Some(Goal::at_most(0.0));
    Ok(vec![MeasureResult::new("false_alarms", &meaning, false_alarms, goal, NEW_GAMES)])
}

fn measure_cost(stage: &mut Stage) -> Result<Vec<MeasureResult>> {
    let standing = cost_of_standing(stage)?;
    let running = cost_of_running(stage)?;
    Ok(vec![standing, running])
}

fn cost_of_standing(stage: &mut Stage) -> Result<MeasureResult> {
    let crowd = stage.start_run_with_crowd()?;
    let statements = stage.count_statements(crowd)?;
    let goal = Some(Goal::at_most(10.0));
    let mut result =
        MeasureResult::new("standing", "statements, all standing", statements, goal, 1);
    if stage.build.preset() == Some(Preset::Realism) {
        result.excuse_if_missed("its options must look at idle actors too");
    }
    Ok(result)
}

fn cost_of_running(stage: &mut Stage) -> Result<MeasureResult> {
    let mut crowd = stage.start_run_with_crowd()?;
    for (number, actor) in crowd.actors.iter_mut().enumerate() {
        Activity::Run.begin(actor);
        actor.slope = -0.1;
        actor.is_in_combat = true;
        actor.has_weapon_out = true;
        actor.enemy = if number == PLAYER { None } else { Some(PLAYER) };
    }
    let statements = stage.count_statements(crowd)?;
    let meaning = "statements, all running downhill in combat";
    Ok(MeasureResult::new("running", meaning, statements, Some(Goal::at_most(22.0)), 1))
}
