//! The ends of a chart's upright axis. Charts in the terminal and SVG plots share them.

use crate::simulate::Sample;
use crate::simulate::scenes::Trace;

#[derive(Clone, Copy)]
pub struct Axis {
    pub bottom: f64,
    pub top: f64,
}

impl Axis {
    /// This serves where there is nothing to show.
    pub const ZERO_TO_ONE: Self = Self { bottom: 0.0, top: 1.0 };

    /// Returns an axis that holds every speed, or `None` if there are no samples.
    pub fn of_speeds(samples: &[Sample]) -> Option<Self> {
        let slowest = samples.iter().map(|sample| sample.speed).reduce(f64::min)?;
        let fastest = samples.iter().map(|sample| sample.speed).reduce(f64::max)?;
        // The bottom is 95% of the slowest speed, rounded down to a multiple of 10.
        let bottom = (0.095 * slowest).floor() * 10.0;
        Some(Self { bottom, top: fastest.ceil() })
    }

    /// Returns an axis that holds 0 and every value of the trace.
    pub fn of_trace(trace: &Trace) -> Self {
        let bottom = trace.lowest().min(0.0);
        let top = trace.highest().max(0.0);
        if top > bottom { Self { bottom, top } } else { Self::ZERO_TO_ONE }
    }

    pub fn height(self) -> f64 {
        self.top - self.bottom
    }
}
