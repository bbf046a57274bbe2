//! The state of one run of a scene: its world, its clock, and what each actor is busy with.

use anyhow::{Result, anyhow};

use super::case::Case;
use super::file::Text;
use super::measures::Formula;
use super::staging::{SETTLING_SECONDS, Staging};
use crate::engine::{Event, Fight, SimulationError, World};
use crate::simulate::activity::Activity;
use crate::simulate::character::Character;

/// Everything that determines how a run goes, except whether the mod is on.
pub struct RunPlan<'c> {
    pub case: &'c Case<'c>,
    pub staging: &'c Staging,
    /// The run's number within its case, from 1.
    pub number: u32,
    pub seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ModState {
    On,
    Off,
}

pub struct Run<'c> {
    pub case: &'c Case<'c>,
    pub mod_state: ModState,
    pub world: World<'c>,
    /// The scene's own random numbers. Scripts use another generator, so they cannot change the
    /// scene's choices.
    pub random: fastrand::Rng,
    /// These are the engine's events of the last frame.
    pub last_events: Vec<Event>,
    /// The number of frames since second 0. It is negative while the mod starts.
    pub frame_number: f64,
    fight: Fight,
    ongoing: Vec<OngoingActivity>,
}

struct OngoingActivity {
    actor: usize,
    activity: Activity,
}

impl<'c> Run<'c> {
    pub fn start(plan: &RunPlan<'c>, mod_state: ModState) -> Self {
        let case = plan.case;
        let mut random = fastrand::Rng::with_seed(plan.seed);
        let mut actors = case.cast.draw(plan.staging, &mut random).into_iter();
        let player = actors.next().unwrap_or_else(|| Character::BEGINNER.actor());
        let mut world = case.game.start(player, random.u64(..));
        for actor in actors {
            world.add(actor);
        }

        // It is not known whether the game runs an actor's magic or scripts first, nor whether a
        // rest refills the player before the effects run. So every four consecutive runs cover all
        // four combinations.
        for actor in &mut world.actors {
            actor.has_magic_first = plan.number.is_multiple_of(2);
        }
        world.refills_before_effects = (plan.number / 2) % 2 == 1;

        if mod_state == ModState::Off {
            world.switch_off_plugin();
        }
        for answer in &case.answers {
            answer.give(&mut world, &mut random);
        }
        let fight = Fight::new(random.u64(..));
        Self {
            case,
            mod_state,
            world,
            random,
            last_events: Vec::new(),
            frame_number: -(SETTLING_SECONDS / case.frame_seconds).round(),
            fight,
            ongoing: Vec::new(),
        }
    }

    /// Plays one frame. It fails if a script goes wrong.
    pub fn play_frame(&mut self) -> Result<()> {
        let case = self.case;
        for ongoing in &self.ongoing {
            ongoing.activity.keep_up(&mut self.world, ongoing.actor);
        }
        self.fight.step(&mut self.world, case.frame_seconds);
        self.world.frame(case.frame_seconds).map_err(|error| case.build.explain(error))?;
        self.frame_number += 1.0;
        case.build.ensure_no_fault(&self.world)?;
        self.last_events.clear();
        self.last_events.extend(self.world.events.drain(..).map(|(_, event)| event));
        Ok(())
    }

    /// Returns the scene's time in seconds.
    pub fn now(&self) -> f64 {
        self.frame_number * self.case.frame_seconds
    }

    /// Returns whether the time has reached `second`, to the nearest frame.
    pub fn has_reached(&self, second: f64) -> bool {
        self.now() >= second - self.case.frame_seconds / 2.0
    }

    pub fn is_over(&self) -> bool {
        self.has_reached(self.case.seconds) || self.fight.is_over(&self.world)
    }

    pub fn has_won(&self, actor: usize) -> bool {
        self.fight.is_won_by(&self.world, actor)
    }

    /// Makes `actor` continue `activity` in each frame, instead of its previous activity.
    pub fn keep_doing(&mut self, actor: usize, activity: Activity) {
        self.ongoing.retain(|ongoing| ongoing.actor != actor);
        self.ongoing.push(OngoingActivity { actor, activity });
    }

    pub fn start_fight(&mut self, attacker: usize, foe: usize) {
        self.ongoing.retain(|ongoing| ongoing.actor != attacker && ongoing.actor != foe);
        self.fight.attack(&mut self.world, attacker, foe);
    }

    pub fn save_and_load(&mut self) {
        let mut loaded = self.case.game.load(&self.world);
        // These three are not part of a save, but the scene still needs them.
        loaded.keys_held = std::mem::take(&mut self.world.keys_held);
        loaded.events = std::mem::take(&mut self.world.events);
        loaded.first_fault = self.world.first_fault.take();
        if self.mod_state == ModState::Off {
            loaded.switch_off_plugin();
        }
        self.world = loaded;
    }

    /// Returns the value of `formula`. A command in it with no explicit reference acts on
    /// `subject`.
    pub fn evaluate(&mut self, formula: &Formula, subject: usize) -> Result<f64> {
        let value = self.world.evaluate(&formula.expression, subject);
        value.map_err(|error| self.error_of_line(formula.text, error))
    }

    /// Returns `error` with the line of the scene's file that caused it.
    pub fn error_of_line(&self, text: &Text, error: SimulationError) -> anyhow::Error {
        let with_line = self.case.document.error_at(text.span(), &error);
        match error {
            SimulationError::Line(_, Some(asked)) => {
                anyhow!("{with_line}\n{}", self.case.build.how_to_answer(asked))
            }
            _ => with_line,
        }
    }
}
