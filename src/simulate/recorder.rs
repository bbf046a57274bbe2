//! Plays the frames of a trial (one activity and the rest after it), and records what happens to
//! one actor.

use super::falls::Fall;
use super::report::{Sample, TrialReport};
use crate::base::ActorValue;
use crate::base::number::rounded;
use crate::base::text::printable;
use crate::engine::{Event, PLAYER, SimulationError, World};
use crate::generate::names::{MAIN_QUEST, SLOWING};

/// Each frame of a trial lasts this many seconds.
pub const FRAME: f64 = 1.0 / 60.0;
/// An actor with less fatigue than this is exhausted.
pub const EXHAUSTED: f64 = 1.0;

pub struct Recorder {
    /// This is the actor whom the report is about.
    subject: usize,
    /// The seconds since the recording began.
    pub now: f64,
    seconds_between_samples: f64,
    next_sample_at: f64,
    pub report: TrialReport,
}

impl Recorder {
    /// Starts to record `subject`, who is rested. `seconds` is the activity's length, if it is set.
    pub fn new(world: &mut World, subject: usize, seconds: Option<f64>) -> Self {
        let problems = take_message_boxes(world);
        let actor = &world[subject];
        let report = TrialReport {
            maximum: actor.maximum(ActorValue::FATIGUE),
            limit: rounded(actor.fatigue(), 2),
            is_overloaded: actor.current(ActorValue::ENCUMBRANCE) > actor.capacity(&world.settings),
            is_slowed: subject == PLAYER && is_option_on(world, SLOWING),
            problems,
            ..TrialReport::default()
        };
        // Samples are half a second apart, or further if there would be more than 3,600 of them.
        let half_hours = (seconds.unwrap_or(0.0) / 1800.0).ceil().max(1.0);
        let seconds_between_samples = half_hours / 2.0;
        let mut recorder = Self {
            subject,
            now: 0.0,
            seconds_between_samples,
            next_sample_at: seconds_between_samples,
            report,
        };
        recorder.note_exhaustion(world, 0.0);
        recorder.sample(world);
        recorder
    }

    pub fn play_frame(&mut self, world: &mut World) -> Result<(), SimulationError> {
        world.frame(FRAME)?;
        self.now += FRAME;
        let time = rounded(self.now, 2);
        for (_, event) in std::mem::take(&mut world.events) {
            self.note_event(world, &event, time);
        }
        self.note_exhaustion(world, time);
        if self.has_reached(self.next_sample_at) {
            self.next_sample_at += self.seconds_between_samples;
            self.sample(world);
        }
        Ok(())
    }

    /// Returns whether the time has reached `second`, to the nearest frame.
    pub fn has_reached(&self, second: f64) -> bool {
        self.now >= second - FRAME / 2.0
    }

    /// Takes a sample, unless there already is one for this moment.
    pub fn sample(&mut self, world: &World) {
        let time = rounded(self.now, 2);
        if self.report.samples.last().is_some_and(|last| last.time >= time) {
            return;
        }
        let actor = &world[self.subject];
        let fatigue = rounded(actor.fatigue(), 2);
        let speed = rounded(actor.speed, 1);
        self.report.samples.push(Sample { time, fatigue, speed });
    }

    fn note_event(&mut self, world: &World, event: &Event, time: f64) {
        let report = &mut self.report;
        match *event {
            Event::Sound { from, .. } if from.unwrap_or(PLAYER) == self.subject => {
                report.panting_after.get_or_insert(time);
            }
            Event::Blur(strength) => report.strongest_blur = report.strongest_blur.max(strength),
            Event::Staggered(actor) if actor == self.subject => report.staggers.push(time),
            Event::Fell(actor) if actor == self.subject => match Fall::of(world, actor) {
                Fall::Collapse => report.collapses.push(time),
                Fall::Trip => report.trips.push(time),
                Fall::Other => report.other_falls.push(time),
            },
            _ => {}
        }
    }

    fn note_exhaustion(&mut self, world: &World, time: f64) {
        if self.report.exhausted_after.is_none() && world[self.subject].fatigue() < EXHAUSTED {
            self.report.exhausted_after = Some(time);
        }
    }
}

/// Empties the world's list of events, and returns a line for each message box in it.
fn take_message_boxes(world: &mut World) -> Vec<String> {
    let mut lines = Vec::new();
    for (_, event) in world.events.drain(..) {
        if let Event::MessageBox(text) = event {
            lines.push(format!("the mod says: {}", printable(&text.words)));
        }
    }
    lines
}

/// Returns whether an option of the mod is on. Returns false if this build has no such option.
pub fn is_option_on(world: &World, option: &str) -> bool {
    world.quest_variable(MAIN_QUEST, option) == Some(1.0)
}
