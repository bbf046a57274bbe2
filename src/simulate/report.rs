//! What happens to one actor in a trial, noted frame by frame.

use serde::Serialize;

use super::falls::Fall;
use crate::base::ActorValue;
use crate::base::number::rounded;
use crate::base::text::printable;
use crate::engine::{Event, PLAYER, SimulationError, World};

pub(super) const FRAME: f64 = 1.0 / 60.0;
/// Fatigue under this is exhaustion.
pub(super) const EXHAUSTED: f64 = 1.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sample {
    pub time: f64,
    pub fatigue: f64,
    /// Units per second.
    pub speed: f64,
}

/// Times are seconds from the start, but for `recovered_after`, which counts from the rest's.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// The full bar.
    pub maximum: f64,
    /// Fatigue when rested.
    pub limit: f64,
    /// Whether the load is past what can be carried, so that no step can be taken.
    pub is_overloaded: bool,
    pub seconds: f64,
    pub panting_after: Option<f64>,
    pub exhausted_after: Option<f64>,
    pub recovered_after: Option<f64>,
    pub trips: Vec<f64>,
    pub staggers: Vec<f64>,
    /// Falls that the drain of load and wounds caused.
    pub collapses: Vec<f64>,
    /// Falls that a blow, a spell or a user's script caused.
    pub other_falls: Vec<f64>,
    /// What went wrong in the scripts, and what the mod told the player in a box.
    pub problems: Vec<String>,
    /// Whether the mod's option slowing acts on this actor.
    #[serde(skip)]
    is_slowed: bool,
    /// The activity, then the rest.
    pub samples: Vec<Sample>,
}

impl Report {
    /// Whether the bar had stopped sinking when the activity ended, and so would never be empty.
    pub fn has_settled(&self) -> bool {
        let fatigue_at = |time: f64| {
            let sample = self.samples.iter().rfind(|sample| sample.time <= time);
            sample.map_or(0.0, |sample| sample.fatigue)
        };
        self.seconds >= 10.0 && fatigue_at(self.seconds) >= fatigue_at(self.seconds - 10.0) - 0.01
    }

    /// The samples that show how the option slowing tells on the actor's pace.
    pub fn slowed_samples(&self) -> Vec<Sample> {
        self.samples.iter().filter(|sample| self.is_slowed && sample.speed > 0.0).copied().collect()
    }
}

pub(super) struct Watch {
    subject: usize,
    pub now: f64,
    sample_every: f64,
    next_sample: f64,
    pub report: Report,
}

impl Watch {
    pub fn new(world: &mut World, subject: usize, seconds: Option<f64>) -> Self {
        let told = |(_, event)| match event {
            Event::MessageBox(text) => Some(format!("the mod says: {}", printable(&text.words))),
            _ => None,
        };
        let report = Report {
            maximum: world[subject].maximum(ActorValue::FATIGUE),
            limit: rounded(world[subject].fatigue(), 2),
            exhausted_after: (world[subject].fatigue() < EXHAUSTED).then_some(0.0),
            is_overloaded: world[subject].current(ActorValue::ENCUMBRANCE)
                > world[subject].capacity(&world.settings),
            is_slowed: subject == PLAYER && is_on(world, "slowing"),
            problems: world.events.drain(..).filter_map(told).collect(),
            ..Report::default()
        };
        let sample_every = (seconds.unwrap_or(0.0) / 1800.0).ceil().max(1.0) / 2.0;
        let mut watch = Self { subject, now: 0.0, sample_every, next_sample: sample_every, report };
        watch.sample(world);
        watch
    }

    pub fn frame(&mut self, world: &mut World) -> Result<(), SimulationError> {
        world.frame(FRAME)?;
        self.now += FRAME;
        let now = rounded(self.now, 2);
        let subject = self.subject;
        for (_, event) in std::mem::take(&mut world.events) {
            match event {
                Event::Sound { from, .. } if from.unwrap_or(PLAYER) == subject => {
                    self.report.panting_after.get_or_insert(now);
                }
                Event::Staggered(actor) if actor == subject => self.report.staggers.push(now),
                Event::Fell(actor) if actor == subject => match Fall::of(world, actor) {
                    Fall::Collapse => self.report.collapses.push(now),
                    Fall::Trip => self.report.trips.push(now),
                    Fall::Other => self.report.other_falls.push(now),
                },
                _ => {}
            }
        }
        let is_exhausted =
            self.report.exhausted_after.is_none() && world[subject].fatigue() < EXHAUSTED;
        if is_exhausted {
            self.report.exhausted_after = Some(now);
        }
        if self.now >= self.next_sample - FRAME / 2.0 {
            self.next_sample += self.sample_every;
            self.sample(world);
        }
        Ok(())
    }

    pub fn sample(&mut self, world: &World) {
        let (actor, time) = (&world[self.subject], rounded(self.now, 2));
        if self.report.samples.last().is_none_or(|last| last.time < time) {
            self.report.samples.push(Sample {
                time,
                fatigue: rounded(actor.fatigue(), 2),
                speed: rounded(actor.speed, 1),
            });
        }
    }
}

pub(super) fn is_on(world: &World, switch: &str) -> bool {
    world.quest_variable("aaRF", switch) == Some(1.0)
}
