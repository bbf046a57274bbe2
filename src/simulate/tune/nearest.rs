//! Comes as near as the dials allow to goals that the solver has missed.
//!
//! An error is `goal / figure - 1`, which hardly changes while the figure is far above its goal. The
//! solver takes that for a dead end. This search compares logarithms, so halving a figure counts the
//! same however far away the goal is.

use anyhow::Result;

use super::solver::{self, Point, Problem, Triple, dot, minus, pairwise, plus_scaled};

/// A move must shorten the distance by this much, which is 0.2% of a figure. So a dial that barely
/// helps is left alone.
const LEAST_GAIN: f64 = 0.002;
/// The first turn of a dial multiplies or divides its factor by this.
const LARGEST_TURN: f64 = 4.0;
/// A smaller turn would be lost when the settings are rounded.
const SMALLEST_TURN: f64 = 1.0001;
const MOST_TURNS_OF_A_DIAL: usize = 40;
const MOST_SWEEPS: usize = 4;
/// The goals of a stage are at most this many times larger or smaller than the figures before it.
const STAGE_LENGTH: f64 = 2.0;
const MOST_STAGES: usize = 10;

/// Turns one dial at a time, in the order of `dials`, for as long as that comes nearer.
pub fn turn_each_dial(
    problem: &mut impl Problem,
    mut here: Point,
    dials: [usize; 3],
) -> Result<Point> {
    for _ in 0..MOST_SWEEPS {
        let before = here;
        for dial in dials {
            here = turn_one_dial(problem, here, dial)?;
        }
        if !is_nearer(&here, &before) {
            break;
        }
    }
    Ok(here)
}

/// Turns all dials together, toward goals that move a little farther at each stage. With several
/// goals, one dial alone often helps one goal only by spoiling another.
pub fn approach_in_stages(problem: &mut impl Problem, mut here: Point) -> Result<Point> {
    for _ in 0..MOST_STAGES {
        let Some(errors) = here.errors else { break };
        let mut stage = Stage::toward_goals(problem, errors);
        let start = Point::at(here.factors, &mut stage)?;
        let reached = solver::solve_from(&mut stage, start, [true; 3])?;
        let next = Point::at(reached.factors, problem)?;
        if !is_nearer(&next, &here) {
            break;
        }
        here = next;
    }
    Ok(here)
}

/// A problem whose goals lie on the way to the real ones.
struct Stage<'p, P> {
    problem: &'p mut P,
    /// Each real goal is multiplied by its scale.
    scales: Triple,
}

impl<'p, P: Problem> Stage<'p, P> {
    fn toward_goals(problem: &'p mut P, errors: Triple) -> Self {
        let scales = errors.map(|error| {
            let ratio = error + 1.0;
            ratio.clamp(1.0 / STAGE_LENGTH, STAGE_LENGTH) / ratio
        });
        Self { problem, scales }
    }
}

impl<P: Problem> Problem for Stage<'_, P> {
    fn nearest_allowed(&self, factors: Triple) -> Triple {
        self.problem.nearest_allowed(factors)
    }

    fn errors(&mut self, factors: Triple) -> Result<Option<Triple>> {
        let Some(errors) = self.problem.errors(factors)? else { return Ok(None) };
        Ok(Some(pairwise(errors, self.scales, |error, scale| (error + 1.0) * scale - 1.0)))
    }
}

/// Turns a dial up or down while that helps, and by ever smaller turns once it has gone too far.
fn turn_one_dial(problem: &mut impl Problem, mut here: Point, dial: usize) -> Result<Point> {
    let mut turn = LARGEST_TURN;
    for _ in 0..MOST_TURNS_OF_A_DIAL {
        if here.ends_search() || turn < SMALLEST_TURN {
            break;
        }
        let up = here.with_dial_turned(dial, turn, problem)?;
        if is_nearer(&up, &here) {
            here = up;
            continue;
        }
        let down = here.with_dial_turned(dial, 1.0 / turn, problem)?;
        if is_nearer(&down, &here) {
            here = down;
        } else if may_be_nearer_between(&here, &up) || may_be_nearer_between(&here, &down) {
            turn = turn.sqrt();
        } else {
            break;
        }
    }
    Ok(here)
}

/// Returns the logarithm of each `goal / figure`, or `None` if the figures could not be measured.
fn gaps(point: &Point) -> Option<Triple> {
    point.errors.map(|errors| errors.map(f64::ln_1p))
}

fn length(gaps: Triple) -> f64 {
    dot(gaps, gaps).sqrt()
}

fn distance(point: &Point) -> f64 {
    gaps(point).map_or(f64::INFINITY, length)
}

fn is_nearer(point: &Point, other: &Point) -> bool {
    distance(point) < distance(other) - LEAST_GAIN
}

/// Tells whether a shorter turn than the one from `here` to `there` is worth a try.
fn may_be_nearer_between(here: &Point, there: &Point) -> bool {
    // The figures end somewhere on the way, and the nearest may lie just before that.
    let (Some(start), Some(end)) = (gaps(here), gaps(there)) else { return true };
    let change = minus(end, start);
    if length(change) == 0.0 {
        return false;
    }
    let best_share = (-dot(start, change) / dot(change, change)).clamp(0.0, 1.0);
    length(plus_scaled(start, change, best_share)) < length(start) - LEAST_GAIN
}

#[cfg(test)]
mod tests {
    use super::super::solver::UNTURNED;
    use super::*;

    /// A problem whose figures are a formula. Each factor may be from 0.01 to 50.
    struct Formula {
        goals: Triple,
        figures: fn(Triple) -> Option<Triple>,
    }

    impl Problem for Formula {
        fn nearest_allowed(&self, factors: Triple) -> Triple {
            factors.map(|factor| factor.clamp(0.01, 50.0))
        }

        fn errors(&mut self, factors: Triple) -> Result<Option<Triple>> {
            let Some(figures) = (self.figures)(factors) else { return Ok(None) };
            Ok(Some(pairwise(self.goals, figures, |goal, figure| goal / figure - 1.0)))
        }
    }

    fn nearest_factors(goal: f64, figures: fn(Triple) -> Option<Triple>) -> Triple {
        let mut formula = Formula { goals: [goal, 1.0, 1.0], figures };
        let start = Point::at(UNTURNED, &mut formula).unwrap();
        turn_each_dial(&mut formula, start, [0, 1, 2]).unwrap().factors
    }

    #[test]
    fn each_dial_that_helps_goes_to_the_end_of_its_range_and_the_other_stays() {
        let figures = |[x, y, _]: Triple| Some([40.0 * y / x, 1.0, 1.0]);
        assert_eq!(nearest_factors(1e-6, figures), [50.0, 0.01, 1.0]);
        assert_eq!(nearest_factors(1e9, figures), [0.01, 50.0, 1.0]);
    }

    #[test]
    fn it_stops_just_before_the_figures_end() {
        let [x, ..] = nearest_factors(1000.0, |[x, ..]| (x < 7.0).then_some([x, 1.0, 1.0]));
        assert!((6.96..7.0).contains(&x), "{x}");
    }

    #[test]
    fn it_meets_a_goal_that_lies_close_to_where_the_figures_end() {
        let figures = |[x, ..]: Triple| (x < 2.2).then_some([275.0 - 125.0 * x, 1.0, 1.0]);
        let [x, ..] = nearest_factors(2.0, figures);
        assert!((x - 2.184).abs() < 0.0003, "{x}");
    }

    #[test]
    fn stages_keep_one_goal_while_they_move_toward_another() {
        // The first figure stays at its goal only while `x` is 1 more than `y`.
        let figures = |[x, y, _]: Triple| (x > y).then_some([1.0 / (x - y), 40.0 / y, 1.0]);
        let mut formula = Formula { goals: [1.0, 0.01, 1.0], figures };
        let start = Point::at([2.0, 1.0, 1.0], &mut formula).unwrap();
        let [x, y, _] = approach_in_stages(&mut formula, start).unwrap().factors;
        assert!(x > 49.0 && (x - y - 1.0).abs() < 0.1, "{x} {y}");
    }
}
