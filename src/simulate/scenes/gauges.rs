//! A gauge follows one measure of a scene through one run, and holds its value so far.

use anyhow::Result;

use super::file::Count;
use super::measures::{Formula, Measure, MeasureKind};
use super::run::{ModState, Run};
use crate::base::number::count_to_f64;
use crate::engine::{Event, PLAYER};

/// A script's numbers must be finite, so a scene's expressions see this many seconds, instead of
/// infinity, as the time of something that never happened.
const NEVER: f64 = 1e9;

pub struct Gauge<'c> {
    measure: &'c Measure<'c>,
    /// For a `when` or a `value` measure, this is infinite until there is a result.
    value: f64,
    /// This is true once the value can no longer change.
    is_final: bool,
}

/// The result of one measure in one run.
#[derive(Clone, Copy)]
pub struct Reading {
    pub value: f64,
    /// This is false if the run is to be ignored, because the measure's condition
    /// `only_if_without_mod` was false at its end.
    pub meets_condition: bool,
}

impl<'c> Gauge<'c> {
    pub fn new(measure: &'c Measure<'c>, run: &mut Run) -> Self {
        let value = match measure.kind {
            MeasureKind::Value(_) | MeasureKind::When(_) | MeasureKind::Lowest(_) => f64::INFINITY,
            MeasureKind::Highest(_) => f64::NEG_INFINITY,
            MeasureKind::SecondsWhile(_) | MeasureKind::Count(_) => 0.0,
        };
        let gauge = Self { measure, value, is_final: false };
        gauge.copy_to_global(run);
        gauge
    }

    /// Updates the value after a frame. `is_run_over` is true after the last frame.
    pub fn update(&mut self, run: &mut Run, is_run_over: bool) -> Result<()> {
        let measure = self.measure;
        let has_begun = run.has_reached(measure.from);
        // A fight may end the run before the measure begins. It is then taken once, at the end.
        if self.is_final || (!has_begun && !is_run_over) {
            return Ok(());
        }
        self.is_final = is_run_over || run.has_reached(measure.until);

        // The frame that ends at `from` lies before the measure's time, so it does not count.
        let frame_counts = run.has_reached(measure.from + run.case.frame_seconds);
        let seconds = if frame_counts { run.case.frame_seconds } else { 0.0 };
        let before = self.value;
        match &measure.kind {
            MeasureKind::Value(formula) => {
                if self.is_final {
                    self.value = self.evaluate(formula, run)?;
                }
            }
            MeasureKind::Lowest(formula) => self.value = before.min(self.evaluate(formula, run)?),
            MeasureKind::Highest(formula) => self.value = before.max(self.evaluate(formula, run)?),
            MeasureKind::When(formula) => {
                if has_begun && self.evaluate(formula, run)? != 0.0 {
                    self.value = (run.now() - measure.from).max(0.0);
                    self.is_final = true;
                }
            }
            MeasureKind::SecondsWhile(formula) => {
                if self.evaluate(formula, run)? != 0.0 {
                    self.value += seconds;
                }
            }
            MeasureKind::Count(count) => {
                let events = if frame_counts { run.last_events.as_slice() } else { &[] };
                self.value += self.count_in_frame(*count, run, events, seconds);
            }
        }
        if self.value != before {
            self.copy_to_global(run);
        }
        Ok(())
    }

    /// Returns the result, once the run is over.
    pub fn finish(&self, run: &mut Run) -> Result<Reading> {
        let mut meets_condition = true;
        if let Some(condition) = &self.measure.only_if_without_mod
            && run.mod_state == ModState::Off
        {
            meets_condition = run.evaluate(condition, self.measure.subject())? != 0.0;
        }
        Ok(Reading { value: self.value, meets_condition })
    }

    fn evaluate(&self, formula: &Formula, run: &mut Run) -> Result<f64> {
        let value = run.evaluate(formula, self.measure.subject())?;
        // A formula may do arithmetic on another measure whose value is `NEVER`, so a result near
        // `NEVER` also means that the thing never happened.
        let is_never = value.abs() > NEVER / 2.0 && value.abs() <= 2.0 * NEVER;
        Ok(if is_never { f64::INFINITY.copysign(value) } else { value })
    }

    /// Returns what a frame of `seconds`, with these `events`, adds to the count.
    fn count_in_frame(&self, count: Count, run: &Run, events: &[Event], seconds: f64) -> f64 {
        match count {
            Count::Seconds => seconds,
            Count::SecondsDown => {
                self.seconds_for_each(seconds, |actor| run.world[actor].is_incapacitated())
            }
            Count::SecondsHelpless => {
                self.seconds_for_each(seconds, |actor| !run.world[actor].can_act())
            }
            Count::Wins => {
                let has_won = self.measure.actors.iter().any(|actor| run.has_won(*actor));
                if self.is_final && has_won { 1.0 } else { 0.0 }
            }
            Count::Falls
            | Count::Staggers
            | Count::Breaths
            | Count::MutedCries
            | Count::Messages => {
                let counted = events.iter().filter(|event| self.is_counted(count, event));
                count_to_f64(counted.count())
            }
        }
    }

    /// Returns `seconds` times the number of the measure's actors for which `is_counted` is true.
    fn seconds_for_each(&self, seconds: f64, is_counted: impl Fn(usize) -> bool) -> f64 {
        let mut sum = 0.0;
        for actor in &self.measure.actors {
            if is_counted(*actor) {
                sum += seconds;
            }
        }
        sum
    }

    fn is_counted(&self, count: Count, event: &Event) -> bool {
        let actors = &self.measure.actors;
        match (count, event) {
            (Count::Falls, Event::Fell(actor))
            | (Count::Staggers, Event::Staggered(actor))
            | (Count::MutedCries, Event::Muted(actor)) => actors.contains(actor),
            (Count::Breaths, Event::Sound { from, .. }) => actors.contains(&from.unwrap_or(PLAYER)),
            (Count::Messages, Event::Message(text) | Event::MessageBox(text)) => {
                let wanted = self.measure.file.containing.as_ref();
                wanted.is_none_or(|part| text.to_string().contains(part.get_ref()))
            }
            _ => false,
        }
    }

    /// Lets the scene's expressions and console commands read the value by the measure's name.
    fn copy_to_global(&self, run: &mut Run) {
        run.world.set_global(self.measure.global, self.value.clamp(-NEVER, NEVER));
    }
}
