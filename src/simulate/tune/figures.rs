//! The three figures of stamina that a player can set as goals for `tune`.

use serde::Serialize;

use crate::simulate::trial::{LONGEST_EFFORT, LONGEST_REST};

/// A goal is met if the measured figure differs from it by no more than this share.
const TOLERANCE: f64 = 0.02;
/// The search aims this many seconds below the longest time that is measured, to have room for error.
const TIME_MARGIN: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    RunsFor,
    RefillsIn,
    WalksWith,
}

impl Figure {
    pub const ALL: [Self; 3] = [Self::RunsFor, Self::RefillsIn, Self::WalksWith];
}

/// The goals, or what was measured. A figure is `None` if it is no goal, or could not be measured.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Figures {
    pub runs_for: Option<f64>,
    pub refills_in: Option<f64>,
    pub walks_with: Option<f64>,
}

/// A goal that is not met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    pub figure: Figure,
    pub goal: f64,
    pub measured: Option<f64>,
}

impl Figures {
    pub fn get(self, figure: Figure) -> Option<f64> {
        match figure {
            Figure::RunsFor => self.runs_for,
            Figure::RefillsIn => self.refills_in,
            Figure::WalksWith => self.walks_with,
        }
    }

    /// Takes these figures as goals, and shortens each time that is too long to be measured.
    pub(super) fn measurable(self) -> Self {
        Self {
            runs_for: self.runs_for.map(|goal| goal.min(LONGEST_EFFORT - TIME_MARGIN)),
            refills_in: self.refills_in.map(|goal| goal.min(LONGEST_REST - TIME_MARGIN)),
            walks_with: self.walks_with,
        }
    }

    /// Takes these figures as goals, and returns those that `measured` does not meet.
    pub fn missed_by(self, measured: Self) -> Vec<Miss> {
        let mut misses = Vec::new();
        for figure in Figure::ALL {
            let Some(goal) = self.get(figure) else { continue };
            let measured = measured.get(figure);
            if measured.is_none_or(|measured| (measured / goal - 1.0).abs() > TOLERANCE) {
                misses.push(Miss { figure, goal, measured });
            }
        }
        misses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_is_missed_by_more_than_two_percent_or_by_no_figure_at_all() {
        let goals = Figures { runs_for: Some(100.0), ..Figures::default() };
        let misses = |runs_for| {
            goals.missed_by(Figures { runs_for, refills_in: Some(5.0), walks_with: None })
        };
        assert_eq!(misses(Some(98.1)), []);
        assert_eq!(misses(Some(101.9)), []);
        for measured in [Some(97.9), Some(102.1), None] {
            assert_eq!(misses(measured), [Miss { figure: Figure::RunsFor, goal: 100.0, measured }]);
        }
    }
}
