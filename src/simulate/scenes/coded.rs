//! The two scenes that a file cannot say well: how the scripts start, and what they cost.

use anyhow::{Result, bail};

use super::cast::strayed;
use super::results::{Goal, Measure, Played};
use super::{SETTLING_SECONDS, Staging, USUAL_FRAME_RATE};
use crate::engine::{Event, PLAYER, World};
use crate::settings::Preset;
use crate::simulate::build::Build;
use crate::simulate::{Activity, Character, Game};

const NEW_GAMES: usize = 150;
const CROWD: u8 = 30;

#[derive(Debug)]
pub struct Coded {
    pub name: &'static str,
    about: &'static str,
    measure: fn(&mut Stage) -> Result<Vec<Measure>>,
}

pub static CODED: [Coded; 2] = [
    Coded { name: "newgame", about: "New games start, with OBSE", measure: new_game },
    Coded {
        name: "cost",
        about: "What the scripts run for each of 30 actors and frame",
        measure: cost,
    },
];

struct Stage<'s> {
    build: &'s Build,
    game: &'s Game,
    staging: &'s Staging,
    random: fastrand::Rng,
}

impl Coded {
    pub fn play(&self, build: &Build, staging: &Staging) -> Result<Played> {
        if !staging.traces.is_empty() {
            bail!("the scene {} has no single run to trace; choose another", self.name);
        }
        let (game, _) = build.game()?;
        let random = fastrand::Rng::with_seed(staging.seed);
        let measures = (self.measure)(&mut Stage { build, game: &game, staging, random })?;
        Ok(Played { about: self.about.to_owned(), measures, ..Played::default() })
    }
}

impl<'s> Stage<'s> {
    fn start(&mut self) -> World<'s> {
        let player = self.staging.player.unwrap_or(Character::BEGINNER);
        let player = self.staging.player_traits.over(player, &mut self.random);
        let player = strayed(player, self.staging.spread, &mut self.random);
        self.game.start(player.actor(), self.random.u64(..))
    }

    fn play(&self, world: &mut World, seconds: f64, frame: f64) -> Result<()> {
        let end = world.time + seconds - frame / 2.0;
        while world.time < end {
            world.frame(frame).map_err(|error| self.build.explain(error))?;
        }
        if let Some((at, fault)) = &world.first_fault {
            bail!(self.build.at_template(at, &format!("the script {} {fault}", at.script)));
        }
        Ok(())
    }
}

fn new_game(stage: &mut Stage) -> Result<Vec<Measure>> {
    let mut alarms = 0.0;
    for _ in 0..NEW_GAMES {
        let mut world = stage.start();
        let frame = 1.0 / (8.0 + 12.0 * stage.random.f64());
        world.shuffle_quests(frame);
        stage.play(&mut world, 30.0, frame)?;
        let has_alarm = world.events.iter().any(|(_, event)| matches!(event, Event::MessageBox(_)));
        alarms += f64::from(has_alarm);
    }
    let meaning = format!("of {NEW_GAMES}, those that say OBSE is missing");
    Ok(vec![Measure::new("false_alarms", &meaning, alarms, Some(Goal::at_most(0.0)), NEW_GAMES)])
}

fn cost(stage: &mut Stage) -> Result<Vec<Measure>> {
    let standing = statements_in_a_crowd(stage, |_, _| ())?;
    let running = statements_in_a_crowd(stage, |world, who| {
        let actor = &mut world[who];
        Activity::Run.begin(actor);
        actor.slope = -0.1;
        actor.is_in_combat = true;
        actor.has_weapon_out = true;
        actor.enemy = (who != PLAYER).then_some(PLAYER);
    })?;
    let goal = Some(Goal::at_most(10.0));
    let standing = Measure::new("standing", "statements, all standing", standing, goal, 1);
    let is_realism = stage.build.preset() == Some(Preset::Realism);
    let excuse = is_realism.then_some("its options must look at idle actors too");
    let meaning = "statements, all running downhill in combat";
    let running = Measure::new("running", meaning, running, Some(Goal::at_most(22.0)), 1);
    Ok(vec![standing.excused_by(excuse), running])
}

/// Returns the statements for each actor and frame, over a minute at 60 frames a second.
fn statements_in_a_crowd(stage: &mut Stage, set_going: fn(&mut World, usize)) -> Result<f64> {
    let townsman = Character {
        strength: 50.0,
        endurance: 50.0,
        agility: 50.0,
        willpower: 50.0,
        ..Character::BEGINNER
    };
    let mut world = stage.start();
    for _ in 1..CROWD {
        world.add(strayed(townsman, stage.staging.spread, &mut stage.random).actor());
    }
    stage.play(&mut world, SETTLING_SECONDS, 1.0 / USUAL_FRAME_RATE)?;
    for who in 0..CROWD.into() {
        set_going(&mut world, who);
    }
    world.statements_run = 0;
    stage.play(&mut world, 60.0, 1.0 / 60.0)?;
    let statements = f64::from(u32::try_from(world.statements_run)?);
    Ok(statements / (f64::from(CROWD) * 3600.0))
}
