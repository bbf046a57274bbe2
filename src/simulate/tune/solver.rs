//! Finds three factors that bring three errors to zero. It knows nothing of the mod.

use std::array::from_fn;

use anyhow::Result;

/// One number for each dial, or for each goal.
pub type Triple = [f64; 3];
/// For each dial, how each error moves with it.
type Slopes = [Triple; 3];

/// The search ends when every error is smaller than this.
const AIM: f64 = 0.006;
const MOST_ROUNDS: usize = 6;
const MOST_STEPS_IN_A_ROUND: usize = 8;
const SWEEPS: usize = 5000;

/// These are tried in turn until there are errors to work from.
#[rustfmt::skip]
const STARTS: [Triple; 9] = [
    [1.0, 1.0, 1.0], [2.0, 1.0, 1.0], [0.4, 1.0, 1.0], [1.0, 0.4, 1.0], [1.0, 2.5, 1.0],
    [1.0, 1.0, 2.0], [1.0, 1.0, 0.5], [5.0, 1.0, 1.0], [0.1, 1.0, 2.0],
];

pub trait Problem {
    /// Returns the nearest factors that are allowed.
    fn in_range(&self, factors: Triple) -> Triple;

    /// Returns `None` where the errors cannot be measured.
    fn errors(&mut self, factors: Triple) -> Result<Option<Triple>>;
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub factors: Triple,
    errors: Option<Triple>,
}

impl Point {
    pub fn at(factors: Triple, problem: &mut impl Problem) -> Result<Self> {
        let factors = problem.in_range(factors);
        Ok(Self { factors, errors: problem.errors(factors)? })
    }

    pub fn cost(&self) -> f64 {
        self.errors.map_or(f64::INFINITY, |errors| dot(errors, errors))
    }

    /// Whether the errors are small enough, or there are none to work from.
    fn is_final(&self) -> bool {
        self.errors.is_none_or(|errors| errors.iter().all(|error| error.abs() < AIM))
    }

    fn errors_beyond(&self, other: &Self) -> Triple {
        minus(self.errors.unwrap_or_default(), other.errors.unwrap_or_default())
    }
}

/// Uses Newton's method. The slopes are measured, and then kept up to date by Broyden's rule.
pub fn solve(problem: &mut impl Problem, are_free: [bool; 3]) -> Result<Point> {
    let mut here = first_point(problem, are_free)?;
    for _ in 0..MOST_ROUNDS {
        if here.is_final() {
            break;
        }
        let cost_before = here.cost();
        let mut slopes = measure_slopes(problem, &here, are_free)?;
        for _ in 0..MOST_STEPS_IN_A_ROUND {
            let Some(next) = step(problem, &here, &slopes)? else { break };
            correct(&mut slopes, &here, &next);
            let has_stalled = next.cost() > 0.9 * here.cost();
            here = next;
            if here.is_final() || has_stalled {
                break;
            }
        }
        if here.cost() > 0.9 * cost_before {
            break;
        }
    }
    Ok(here)
}

fn first_point(problem: &mut impl Problem, are_free: [bool; 3]) -> Result<Point> {
    let mut point = Point::at([1.0; 3], problem)?;
    for start in STARTS {
        if point.errors.is_some() {
            break;
        }
        let factors = zipped(start, are_free, |factor, is_free| if is_free { factor } else { 1.0 });
        point = Point::at(factors, problem)?;
    }
    Ok(point)
}

fn measure_slopes(problem: &mut impl Problem, here: &Point, are_free: [bool; 3]) -> Result<Slopes> {
    let mut slopes = Slopes::default();
    for (dial, (slope, is_free)) in slopes.iter_mut().zip(are_free).enumerate() {
        if is_free {
            *slope = measure_slope(problem, here, dial)?;
        }
    }
    Ok(slopes)
}

fn measure_slope(problem: &mut impl Problem, here: &Point, dial: usize) -> Result<Triple> {
    for nudge in [1.08, 0.92] {
        let nudges: Triple = from_fn(|index| if index == dial { nudge } else { 1.0 });
        let near = Point::at(zipped(here.factors, nudges, |factor, by| factor * by), problem)?;
        let moved: f64 = minus(near.factors, here.factors).iter().sum();
        if near.errors.is_some() && moved.abs() > 1e-9 {
            return Ok(near.errors_beyond(here).map(|change| change / moved));
        }
    }
    Ok([0.0; 3])
}

/// Broyden's rule makes the least change to the slopes that explains the last step.
fn correct(slopes: &mut Slopes, from: &Point, to: &Point) {
    let moved = minus(to.factors, from.factors);
    let mut expected = [0.0; 3];
    for (slope, by) in slopes.iter().zip(moved) {
        expected = plus_times(expected, *slope, by);
    }
    let surprise = minus(to.errors_beyond(from), expected).map(|gap| gap / dot(moved, moved));
    for (slope, by) in slopes.iter_mut().zip(moved) {
        *slope = plus_times(*slope, surprise, by);
    }
}

/// Goes towards the least errors that the slopes promise, and less far while that is no better.
fn step(problem: &mut impl Problem, here: &Point, slopes: &Slopes) -> Result<Option<Point>> {
    let room = |times: f64| {
        let farthest = problem.in_range(here.factors.map(|factor| factor * times));
        minus(farthest, here.factors)
    };
    let whole_step = best_move(here.errors.unwrap_or_default(), slopes, room(0.2), room(5.0));
    for share in [1.0, 0.5, 0.25, 0.1] {
        let next = Point::at(plus_times(here.factors, whole_step, share), problem)?;
        if next.cost() < here.cost() {
            return Ok(Some(next));
        }
    }
    Ok(None)
}

/// Moves one dial at a time, which keeps each between its `least` and its `most`.
fn best_move(mut errors: Triple, slopes: &Slopes, least: Triple, most: Triple) -> Triple {
    let ranges = zipped(least, most, |least, most| (least, most));
    let mut moves = [0.0; 3];
    for _ in 0..SWEEPS {
        for ((by, slope), (least, most)) in moves.iter_mut().zip(slopes).zip(ranges) {
            let unbounded = *by - dot(errors, *slope) / (dot(*slope, *slope) + 1e-12);
            let better = unbounded.max(least).min(most);
            errors = plus_times(errors, *slope, better - *by);
            *by = better;
        }
    }
    moves
}

pub fn zipped<A, B, C>([a, b, c]: [A; 3], [x, y, z]: [B; 3], join: impl Fn(A, B) -> C) -> [C; 3] {
    [join(a, x), join(b, y), join(c, z)]
}

fn minus(left: Triple, right: Triple) -> Triple {
    zipped(left, right, |left, right| left - right)
}

fn plus_times(start: Triple, direction: Triple, times: f64) -> Triple {
    zipped(start, direction, |start, direction| start + direction * times)
}

fn dot(left: Triple, right: Triple) -> f64 {
    zipped(left, right, |left, right| left * right).iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each factor may be from 0.1 to 10.
    struct Formula(fn(Triple) -> Option<Triple>);

    impl Problem for Formula {
        fn in_range(&self, factors: Triple) -> Triple {
            factors.map(|factor| factor.clamp(0.1, 10.0))
        }

        fn errors(&mut self, factors: Triple) -> Result<Option<Triple>> {
            Ok(self.0(factors))
        }
    }

    fn assert_finds(mut formula: Formula, are_free: [bool; 3], expected: Triple) -> Result<()> {
        let found = solve(&mut formula, are_free)?.factors;
        assert!(minus(found, expected).iter().all(|gap| gap.abs() < 0.03), "{found:?}");
        Ok(())
    }

    #[test]
    fn it_solves_equations_that_depend_on_each_other() -> Result<()> {
        let formula = Formula(|[x, y, z]| Some([x * y - 6.0, y - 3.0, z * x - 1.0]));
        assert_finds(formula, [true; 3], [2.0, 3.0, 0.5])
    }

    #[test]
    fn a_dial_stays_in_its_range_and_one_that_is_not_free_stays_put() -> Result<()> {
        let formula = Formula(|[x, y, z]| Some([x - 12.0, y - 2.0, z - 2.0]));
        assert_finds(formula, [true, false, true], [10.0, 1.0, 2.0])
    }

    #[test]
    fn it_looks_for_a_start_where_errors_can_be_measured() -> Result<()> {
        let formula = Formula(|[x, ..]| (x > 3.0).then_some([x - 4.0, 0.0, 0.0]));
        assert_finds(formula, [true, false, false], [4.0, 1.0, 1.0])
    }
}
