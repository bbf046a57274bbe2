//! One playing of one case, frame by frame.

use anyhow::{Result, anyhow};

use super::case::Case;
use super::events::Event;
use super::file::Text;
use super::gauges::Gauge;
use super::measures::Formula;
use super::results::{Message, MessageKind, Trace};
use super::{SETTLING_SECONDS, Staging};
use crate::base::number::rounded;
use crate::base::text::excerpt;
use crate::engine::{self, Fight, PLAYER, SimulationError, World};
use crate::simulate::Activity;
use crate::simulate::character::Character;

/// A script that writes in every frame would drown all else.
const MOST_MESSAGES: usize = 200;
const MOST_SAMPLES: f64 = 2000.0;

pub struct Plan<'c> {
    pub case: &'c Case<'c>,
    pub staging: &'c Staging,
    /// The runs of a case count from 1.
    pub number: u32,
    pub seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mod {
    On,
    Off,
}

#[derive(Default)]
pub struct Outcome {
    /// These two lists have an entry for each measure.
    pub values: Vec<f64>,
    pub conditions: Vec<bool>,
    /// Only the first run of a case keeps these two.
    pub messages: Vec<Message>,
    pub traces: Vec<Trace>,
}

pub struct Run<'c> {
    plan: &'c Plan<'c>,
    state: Mod,
    pub world: World<'c>,
    /// The scene draws from this, so that its luck is the same whatever the scripts draw.
    pub random: fastrand::Rng,
    fight: Fight,
    activities: Vec<(usize, Activity)>,
    /// This counts from second 0, and is negative while the cast settles.
    frames: f64,
    outcome: Outcome,
}

/// An event, and the second at which it happens next in this run.
struct Cue<'c> {
    event: &'c Event<'c>,
    second: f64,
}

pub fn play(plan: &Plan, state: Mod) -> Result<Outcome> {
    Run::start(plan, state).play().map_err(|error| match plan.describe(state) {
        Some(which) => anyhow!("{error:#}\nThis was {which}."),
        None => error,
    })
}

impl Plan<'_> {
    /// Returns `None` for the only run of a scene.
    fn describe(&self, state: Mod) -> Option<String> {
        if self.case.name.is_none() && self.case.runs == 1 && state == Mod::On {
            return None;
        }
        let mut which = format!("run {}", self.number);
        if let Some(name) = &self.case.name {
            which += &format!(" of the case `{}`", excerpt(name));
        }
        if state == Mod::Off {
            which += ", without the mod";
        }
        Some(which)
    }
}

impl<'c> Run<'c> {
    fn start(plan: &'c Plan<'c>, state: Mod) -> Self {
        let case = plan.case;
        let mut random = fastrand::Rng::with_seed(plan.seed);
        let mut actors = case.cast.draw(plan.staging, &mut random).into_iter();
        let player = actors.next().unwrap_or_else(|| Character::BEGINNER.actor());
        let mut world = case.game.start(player, random.u64(..));
        for actor in actors {
            world.add(actor);
        }
        // The order of an actor's effects is not known, so the runs take turns.
        for actor in &mut world.actors {
            actor.has_magic_first = plan.number.is_multiple_of(2);
        }
        // Nor is it known whether a rest refills the player before the effects run.
        world.refills_before_effects = (plan.number / 2) % 2 == 1;
        if state == Mod::Off {
            world.switch_off_plugin();
        }
        for answer in &case.answers {
            answer.give(&mut world, &mut random);
        }
        Self {
            plan,
            state,
            world,
            fight: Fight::new(random.u64(..)),
            random,
            activities: Vec::new(),
            frames: -(SETTLING_SECONDS / case.frame).round(),
            outcome: Outcome::default(),
        }
    }

    fn play(mut self) -> Result<Outcome> {
        let case = self.case();
        let mut cues = self.draw_cues();
        let mut gauges = Vec::new();
        for measure in &case.measures {
            gauges.push(Gauge::new(measure, &mut self));
        }
        let mut happened = Vec::new();
        while self.frames < 0.0 {
            self.frame(&mut happened)?;
        }
        loop {
            let is_last = self.has_reached(case.seconds) || self.fight.is_over(&self.world);
            for gauge in &mut gauges {
                gauge.look(&mut self, &happened, is_last)?;
            }
            self.sample(is_last)?;
            if is_last {
                break;
            }
            self.give_cues(&mut cues)?;
            self.frame(&mut happened)?;
        }
        self.outcome.values = gauges.iter().map(|gauge| gauge.value).collect();
        self.outcome.conditions = self.conditions()?;
        Ok(self.outcome)
    }

    fn draw_cues(&mut self) -> Vec<Cue<'c>> {
        let mut cues = Vec::new();
        for event in &self.case().events {
            let second = event.second.draw(&mut self.random);
            if self.random.f64() < event.chance {
                cues.push(Cue { event, second });
            }
        }
        cues
    }

    fn give_cues(&mut self, cues: &mut [Cue]) -> Result<()> {
        for cue in cues {
            if !self.has_reached(cue.second) {
                continue;
            }
            cue.event.happen(self)?;
            cue.second = match cue.event.repeat {
                Some(repeat) if self.now().max(cue.second + repeat.every) < repeat.until => {
                    cue.second + repeat.every
                }
                _ => f64::INFINITY,
            };
        }
        Ok(())
    }

    /// Plays one frame, and leaves what came to pass in `happened`.
    fn frame(&mut self, happened: &mut Vec<engine::Event>) -> Result<()> {
        let case = self.case();
        for (who, activity) in &self.activities {
            activity.keep_up(&mut self.world, *who);
        }
        self.fight.step(&mut self.world, case.frame);
        self.world.frame(case.frame).map_err(|error| case.build.explain(error))?;
        self.frames += 1.0;
        if let Some((at, fault)) = &self.world.first_fault {
            let message = format!("the script {} {fault}", at.script);
            return Err(anyhow!(case.build.at_template(at, &message)));
        }
        happened.clear();
        happened.extend(self.world.events.drain(..).map(|(_, event)| event));
        if self.is_shown() {
            self.note_messages(happened);
        }
        Ok(())
    }

    fn is_shown(&self) -> bool {
        self.plan.number == 1 && self.state == Mod::On
    }

    fn note_messages(&mut self, happened: &[engine::Event]) {
        for event in happened {
            let (kind, text) = match event {
                engine::Event::Message(text) => (MessageKind::Message, text),
                engine::Event::MessageBox(text) => (MessageKind::MessageBox, text),
                engine::Event::Console(text) => (MessageKind::Console, text),
                _ => continue,
            };
            if self.outcome.messages.len() < MOST_MESSAGES {
                let case = self.case().name.clone();
                let second = rounded(self.now(), 2);
                self.outcome.messages.push(Message { case, second, kind, text: text.to_string() });
            }
        }
    }

    fn sample(&mut self, is_last: bool) -> Result<()> {
        let case = self.case();
        if case.traces.is_empty() || !self.is_shown() {
            return Ok(());
        }
        let interval = (case.seconds / MOST_SAMPLES).max(0.25);
        let frames_apart = (interval / case.frame).round().max(1.0);
        if self.frames % frames_apart != 0.0 && !is_last {
            return Ok(());
        }
        let now = rounded(self.now(), 2);
        self.outcome.traces.resize_with(case.traces.len(), Trace::default);
        for ((text, expression), trace) in case.traces.iter().zip(&mut self.outcome.traces) {
            let value = self.world.evaluate(expression, case.who);
            let value =
                value.map_err(|error| anyhow!("cannot trace `{}`: {error}", excerpt(text)))?;
            trace.expression.clone_from(text);
            trace.samples.push((now, rounded(value, 4)));
        }
        Ok(())
    }

    /// Returns whether each measure counts this run. Only the run without the mod decides that.
    fn conditions(&mut self) -> Result<Vec<bool>> {
        let mut conditions = Vec::new();
        for measure in &self.case().measures {
            let subject = measure.who.first().copied().unwrap_or(PLAYER);
            let holds = match &measure.condition {
                Some(formula) if self.state == Mod::Off => self.evaluate(formula, subject)? != 0.0,
                _ => true,
            };
            conditions.push(holds);
        }
        Ok(conditions)
    }

    pub fn case(&self) -> &'c Case<'c> {
        self.plan.case
    }

    pub fn now(&self) -> f64 {
        self.frames * self.case().frame
    }

    /// Whether this frame is the nearest to `second`, or a later one.
    pub fn has_reached(&self, second: f64) -> bool {
        self.now() >= second - self.case().frame / 2.0
    }

    pub fn has_won(&self, who: usize) -> bool {
        self.fight.is_won_by(&self.world, who)
    }

    pub fn keep_doing(&mut self, who: usize, activity: Activity) {
        self.activities.retain(|(other, _)| *other != who);
        self.activities.push((who, activity));
    }

    pub fn start_fight(&mut self, who: usize, foe: usize) {
        self.activities.retain(|(other, _)| ![who, foe].contains(other));
        self.fight.attack(&mut self.world, who, foe);
    }

    pub fn rest(&mut self, hours: u8, is_asleep: bool) -> Result<()> {
        self.world.rest(hours, is_asleep).map_err(|error| self.case().build.explain(error))
    }

    pub fn save_and_load(&mut self) {
        let mut loaded = self.case().game.load(&self.world);
        loaded.keys_held = std::mem::take(&mut self.world.keys_held);
        loaded.events = std::mem::take(&mut self.world.events);
        loaded.first_fault = self.world.first_fault.take();
        if self.state == Mod::Off {
            loaded.switch_off_plugin();
        }
        self.world = loaded;
    }

    pub fn evaluate(&mut self, formula: &Formula, subject: usize) -> Result<f64> {
        let value = self.world.evaluate(&formula.expression, subject);
        value.map_err(|error| self.line_failed(formula.text, error))
    }

    pub fn line_failed(&self, text: &Text, error: SimulationError) -> anyhow::Error {
        let case = self.case();
        let fault = case.scene.document.fault(text.span(), &error);
        match error {
            SimulationError::Line(_, Some(asked)) => {
                anyhow!("{fault}\n{}", case.build.how_to_answer(asked))
            }
            _ => fault,
        }
    }
}
