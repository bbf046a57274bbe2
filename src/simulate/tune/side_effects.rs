//! Finds the figures of stamina that tuning has made much worse, though they were no goals.

use serde::Serialize;

use super::figures::{Figure, Figures};
use crate::simulate::stamina::Stamina;

/// A figure is much worse if it is worse by more than this factor.
const MUCH_WORSE: f64 = 1.5;

/// A figure of the table of stamina.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Column {
    /// This is the length of the bar when rested.
    Rested,
    RunsFor,
    RefillsIn,
    WalksWith,
    /// This is the heaviest load that can be carried at all.
    Capacity,
    TravelTakes,
}

/// A figure that became much worse. A time with no end is infinite. The figure is 0 for a character
/// who cannot run, or who tires from walking even with no load.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SideEffect {
    pub column: Column,
    pub before: f64,
    pub after: f64,
}

/// Returns each figure that is no goal, and is much worse `after` tuning than `before`.
pub fn side_effects(before: &Stamina, after: &Stamina, goals: Figures) -> Vec<SideEffect> {
    let mut effects = Vec::new();
    for column in Column::ALL {
        let is_goal = column.figure().is_some_and(|figure| goals.get(figure).is_some());
        let (Some(before), Some(after)) = (column.of(before), column.of(after)) else { continue };
        if !is_goal && column.is_much_worse(before, after) {
            effects.push(SideEffect { column, before, after });
        }
    }
    effects
}

impl Column {
    const ALL: [Self; 6] = [
        Self::Rested,
        Self::RunsFor,
        Self::RefillsIn,
        Self::WalksWith,
        Self::Capacity,
        Self::TravelTakes,
    ];

    /// Returns `None` if this column cannot be a goal.
    pub fn figure(self) -> Option<Figure> {
        match self {
            Self::RunsFor => Some(Figure::RunsFor),
            Self::RefillsIn => Some(Figure::RefillsIn),
            Self::WalksWith => Some(Figure::WalksWith),
            Self::Rested | Self::Capacity | Self::TravelTakes => None,
        }
    }

    /// Returns `None` if the character cannot travel. Another column then shows why.
    fn of(self, stamina: &Stamina) -> Option<f64> {
        match self {
            Self::Rested => Some(stamina.run.limit),
            Self::RunsFor => Some(seconds_of_running(stamina)),
            Self::RefillsIn => Some(stamina.refills_in.unwrap_or(f64::INFINITY)),
            Self::WalksWith => Some(stamina.walks_for_ever_with.unwrap_or(0.0)),
            Self::Capacity => Some(stamina.capacity),
            Self::TravelTakes => stamina.travel_takes,
        }
    }

    fn is_much_worse(self, before: f64, after: f64) -> bool {
        match self {
            Self::RefillsIn | Self::TravelTakes => after > before * MUCH_WORSE,
            Self::Rested | Self::RunsFor | Self::WalksWith | Self::Capacity => {
                after * MUCH_WORSE < before
            }
        }
    }
}

fn seconds_of_running(stamina: &Stamina) -> f64 {
    if stamina.run.is_overloaded {
        0.0
    } else if stamina.runs_for_ever() {
        f64::INFINITY
    } else {
        stamina.run.exhausted_after.unwrap_or(stamina.run.seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn losing_a_third_or_waiting_half_as_long_again_is_much_worse() {
        assert!(Column::Rested.is_much_worse(150.0, 99.0));
        assert!(!Column::Rested.is_much_worse(150.0, 101.0));
        assert!(Column::RefillsIn.is_much_worse(20.0, 31.0));
        assert!(!Column::RefillsIn.is_much_worse(20.0, 29.0));
        assert!(!Column::RefillsIn.is_much_worse(20.0, 2.0));
    }

    #[test]
    fn a_figure_with_no_end_counts_only_if_it_changes() {
        assert!(Column::RunsFor.is_much_worse(f64::INFINITY, 500.0));
        assert!(Column::RefillsIn.is_much_worse(500.0, f64::INFINITY));
        assert!(!Column::RunsFor.is_much_worse(f64::INFINITY, f64::INFINITY));
        assert!(!Column::RefillsIn.is_much_worse(f64::INFINITY, f64::INFINITY));
        assert!(!Column::WalksWith.is_much_worse(0.0, 0.0));
    }
}
