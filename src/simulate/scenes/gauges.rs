//! A measure while one run is played.

use anyhow::Result;

use super::file::Count;
use super::measures::{Formula, Measure, Reading};
use super::run::Run;
use crate::engine::{Event, PLAYER};

/// A script's numbers must be finite, so to a scene's lines "never" is this many seconds.
const NEVER: f64 = 1e9;

pub struct Gauge<'c> {
    measure: &'c Measure<'c>,
    /// This is infinite until a `when` has come, or a `value` has been taken.
    pub value: f64,
    is_closed: bool,
}

impl<'c> Gauge<'c> {
    pub fn new(measure: &'c Measure<'c>, run: &mut Run) -> Self {
        let value = match measure.reading {
            Reading::Value(_) | Reading::When(_) | Reading::Lowest(_) => f64::INFINITY,
            Reading::Highest(_) => f64::NEG_INFINITY,
            Reading::SecondsWhile(_) | Reading::Count(_) => 0.0,
        };
        let gauge = Self { measure, value, is_closed: false };
        gauge.publish(run);
        gauge
    }

    /// Looks at the world after a frame in which `happened` came to pass. `is_last` ends the run.
    pub fn look(&mut self, run: &mut Run, happened: &[Event], is_last: bool) -> Result<()> {
        let measure = self.measure;
        let is_open = run.has_reached(measure.from);
        if self.is_closed || !(is_open || is_last) {
            return Ok(());
        }
        self.is_closed = is_last || run.has_reached(measure.until);
        // The frame that ends at `from` lies before the measure's time.
        let has_frame = run.has_reached(measure.from + run.case().frame);
        let seconds = if has_frame { run.case().frame } else { 0.0 };
        let before = self.value;
        match &measure.reading {
            Reading::Value(formula) if self.is_closed => self.value = self.read(formula, run)?,
            Reading::Value(_) => {}
            Reading::Lowest(formula) => self.value = before.min(self.read(formula, run)?),
            Reading::Highest(formula) => self.value = before.max(self.read(formula, run)?),
            Reading::When(formula) => {
                if is_open && self.read(formula, run)? != 0.0 {
                    self.value = (run.now() - measure.from).max(0.0);
                    self.is_closed = true;
                }
            }
            Reading::SecondsWhile(formula) => {
                if self.read(formula, run)? != 0.0 {
                    self.value += seconds;
                }
            }
            Reading::Count(count) => {
                let happened = if has_frame { happened } else { &[] };
                self.value += self.counted(*count, run, happened, seconds);
            }
        }
        if self.value != before {
            self.publish(run);
        }
        Ok(())
    }

    fn read(&self, formula: &Formula, run: &mut Run) -> Result<f64> {
        let subject = self.measure.who.first().copied().unwrap_or(PLAYER);
        let value = run.evaluate(formula, subject)?;
        // Sums with "never" stay in its order of size.
        let is_never = value.abs() > NEVER / 2.0 && value.abs() <= 2.0 * NEVER;
        Ok(if is_never { f64::INFINITY.copysign(value) } else { value })
    }

    fn counted(&self, count: Count, run: &Run, happened: &[Event], seconds: f64) -> f64 {
        let mut sum = 0.0;
        match count {
            Count::Seconds => sum = seconds,
            Count::SecondsDown => {
                for who in &self.measure.who {
                    sum += seconds * f64::from(run.world[*who].lies());
                }
            }
            Count::SecondsHelpless => {
                for who in &self.measure.who {
                    sum += seconds * f64::from(!run.world[*who].can_act());
                }
            }
            Count::Wins => {
                let has_won = self.measure.who.iter().any(|who| run.has_won(*who));
                sum = f64::from(self.is_closed && has_won);
            }
            Count::Falls
            | Count::Staggers
            | Count::Breaths
            | Count::MutedCries
            | Count::Messages => {
                for event in happened {
                    sum += f64::from(self.is_counted(count, event));
                }
            }
        }
        sum
    }

    fn is_counted(&self, count: Count, event: &Event) -> bool {
        let is_ours = |who: usize| self.measure.who.contains(&who);
        match (count, event) {
            (Count::Falls, Event::Fell(who)) | (Count::Staggers, Event::Staggered(who)) => {
                is_ours(*who)
            }
            (Count::MutedCries, Event::Muted(who)) => is_ours(*who),
            (Count::Breaths, Event::Sound { from, .. }) => is_ours(from.unwrap_or(PLAYER)),
            (Count::Messages, Event::Message(text) | Event::MessageBox(text)) => {
                let wanted = self.measure.file.containing.as_ref();
                wanted.is_none_or(|part| text.to_string().contains(part.get_ref()))
            }
            _ => false,
        }
    }

    fn publish(&self, run: &mut Run) {
        run.world.set_global(self.measure.global, self.value.clamp(-NEVER, NEVER));
    }
}
