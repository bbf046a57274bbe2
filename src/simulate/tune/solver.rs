//! Finds three factors that bring three errors to zero. It knows nothing of the mod.
//!
//! Each factor is the position of a dial. The method is Newton's: measure how the errors change
//! with each dial, and move to where those slopes say that the errors vanish. Measuring is slow, so
//! within a round the slopes are only corrected from each step, by Broyden's rule.

use anyhow::Result;

/// This holds one number for each dial, or one for each error.
pub type Triple = [f64; 3];
/// This says of each dial whether it is in the set.
pub type DialSet = [bool; 3];
/// This says of each dial how fast each error changes with it.
type Slopes = [Triple; 3];

pub const UNTURNED: Triple = [1.0; 3];

/// The search ends when every error is smaller than this.
const SMALL_ERROR: f64 = 0.006;
/// A step or a round has stalled if it leaves more than this share of the cost.
const STALLED: f64 = 0.9;
const MOST_ROUNDS: usize = 6;
const MOST_STEPS_IN_A_ROUND: usize = 8;
/// One step multiplies a factor by at least this.
const MOST_SHRINKING: f64 = 0.2;
/// One step multiplies a factor by at most this.
const MOST_GROWTH: f64 = 5.0;
/// `best_move` goes through the dials this many times.
const SWEEPS: usize = 5000;

/// If the errors cannot be measured at `UNTURNED`, these factors are tried in turn.
#[rustfmt::skip]
const OTHER_STARTS: [Triple; 8] = [
    [2.0, 1.0, 1.0], [0.4, 1.0, 1.0], [1.0, 0.4, 1.0], [1.0, 2.5, 1.0],
    [1.0, 1.0, 2.0], [1.0, 1.0, 0.5], [5.0, 1.0, 1.0], [0.1, 1.0, 2.0],
];

pub trait Problem {
    /// Returns the allowed factors that are nearest to `factors`.
    fn nearest_allowed(&self, factors: Triple) -> Triple;

    /// Returns the errors at `factors`, or `None` if they cannot be measured there.
    fn errors(&mut self, factors: Triple) -> Result<Option<Triple>>;
}

/// Some factors, with the errors that were measured there.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub factors: Triple,
    pub errors: Option<Triple>,
}

impl Point {
    /// Measures the errors at the allowed factors that are nearest to `factors`.
    pub fn at(factors: Triple, problem: &mut impl Problem) -> Result<Self> {
        let factors = problem.nearest_allowed(factors);
        Ok(Self { factors, errors: problem.errors(factors)? })
    }

    /// Measures the point at which the factor of one dial is multiplied by `turn`.
    pub fn with_dial_turned(
        &self,
        dial: usize,
        turn: f64,
        problem: &mut impl Problem,
    ) -> Result<Self> {
        let mut factors = self.factors;
        if let Some(factor) = factors.get_mut(dial) {
            *factor *= turn;
        }
        Self::at(factors, problem)
    }

    /// Returns the sum of the squared errors, which is infinite if they could not be measured.
    pub fn cost(&self) -> f64 {
        match self.errors {
            Some(errors) => dot(errors, errors),
            None => f64::INFINITY,
        }
    }

    /// Returns whether the search ends here: the errors are small, or there are none to work from.
    pub fn ends_search(&self) -> bool {
        self.errors.is_none_or(|errors| errors.iter().all(|error| error.abs() < SMALL_ERROR))
    }

    fn has_stalled_since(&self, earlier: &Self) -> bool {
        self.cost() > STALLED * earlier.cost()
    }

    fn change_of_errors_since(&self, earlier: &Self) -> Triple {
        minus(self.errors.unwrap_or_default(), earlier.errors.unwrap_or_default())
    }
}

/// Returns the best point that it finds by turning only the `free` dials.
pub fn solve(problem: &mut impl Problem, free: DialSet) -> Result<Point> {
    let start = first_measurable_point(problem, free)?;
    solve_from(problem, start, free)
}

/// Does as `solve`, but starts at `here`.
pub fn solve_from(problem: &mut impl Problem, mut here: Point, free: DialSet) -> Result<Point> {
    for _ in 0..MOST_ROUNDS {
        if here.ends_search() {
            break;
        }
        let before = here;
        here = improve_for_a_round(problem, before, free)?;
        if here.has_stalled_since(&before) {
            break;
        }
    }
    Ok(here)
}

fn first_measurable_point(problem: &mut impl Problem, free: DialSet) -> Result<Point> {
    let mut point = Point::at(UNTURNED, problem)?;
    for start in OTHER_STARTS {
        if point.errors.is_some() {
            break;
        }
        let factors = pairwise(start, free, |factor, is_free| if is_free { factor } else { 1.0 });
        point = Point::at(factors, problem)?;
    }
    Ok(point)
}

/// Measures the slopes once, and then takes steps for as long as they help.
fn improve_for_a_round(
    problem: &mut impl Problem,
    mut here: Point,
    free: DialSet,
) -> Result<Point> {
    let mut slopes = measure_slopes(problem, &here, free)?;
    for _ in 0..MOST_STEPS_IN_A_ROUND {
        let Some(next) = take_step(problem, &here, &slopes)? else { break };
        correct_slopes(&mut slopes, &here, &next);
        let has_stalled = next.has_stalled_since(&here);
        here = next;
        if here.ends_search() || has_stalled {
            break;
        }
    }
    Ok(here)
}

/// A dial that is not free gets slopes of 0, so that no step moves it.
fn measure_slopes(problem: &mut impl Problem, here: &Point, free: DialSet) -> Result<Slopes> {
    let mut slopes = Slopes::default();
    for (dial, (slope, is_free)) in slopes.iter_mut().zip(free).enumerate() {
        if is_free {
            *slope = measure_slope(problem, here, dial)?;
        }
    }
    Ok(slopes)
}

/// Turns one dial up a little, or down if that fails, and returns how fast the errors change.
fn measure_slope(problem: &mut impl Problem, here: &Point, dial: usize) -> Result<Triple> {
    for nudge in [1.08, 0.92] {
        let nearby = here.with_dial_turned(dial, nudge, problem)?;
        // A dial at the end of its range does not move.
        let moved: f64 = minus(nearby.factors, here.factors).iter().sum();
        if nearby.errors.is_some() && moved.abs() > 1e-9 {
            return Ok(nearby.change_of_errors_since(here).map(|change| change / moved));
        }
    }
    Ok([0.0; 3])
}

/// Applies Broyden's rule, which makes the least change to the slopes that explains the last step.
fn correct_slopes(slopes: &mut Slopes, from: &Point, to: &Point) {
    let moved = minus(to.factors, from.factors);
    let mut expected_change = [0.0; 3];
    for (slope, distance) in slopes.iter().zip(moved) {
        expected_change = plus_scaled(expected_change, *slope, distance);
    }
    let unexplained = minus(to.change_of_errors_since(from), expected_change);
    let correction = unexplained.map(|change| change / dot(moved, moved));
    for (slope, distance) in slopes.iter_mut().zip(moved) {
        *slope = plus_scaled(*slope, correction, distance);
    }
}

/// Moves to where the slopes promise the least errors. If that is no better, it tries shorter
/// steps in the same direction. Returns `None` if none of them is better.
fn take_step(problem: &mut impl Problem, here: &Point, slopes: &Slopes) -> Result<Option<Point>> {
    let move_to_multiple = |times: f64| {
        let farthest = problem.nearest_allowed(here.factors.map(|factor| factor * times));
        minus(farthest, here.factors)
    };
    let down = move_to_multiple(MOST_SHRINKING);
    let up = move_to_multiple(MOST_GROWTH);
    let limits = pairwise(down, up, |least, most| MoveLimits { least, most });
    let whole_step = best_move(here.errors.unwrap_or_default(), slopes, limits);
    for share in [1.0, 0.5, 0.25, 0.1] {
        let next = Point::at(plus_scaled(here.factors, whole_step, share), problem)?;
        if next.cost() < here.cost() {
            return Ok(Some(next));
        }
    }
    Ok(None)
}

/// This says how far one dial may move in one step. Down is negative.
#[derive(Clone, Copy)]
struct MoveLimits {
    least: f64,
    most: f64,
}

/// Returns the move of each dial that leaves the least errors, if the slopes are right.
///
/// It improves one dial at a time, again and again, because that makes it easy to keep the limits.
fn best_move(mut errors: Triple, slopes: &Slopes, limits: [MoveLimits; 3]) -> Triple {
    let mut moves = [0.0; 3];
    for _ in 0..SWEEPS {
        for ((distance, slope), limit) in moves.iter_mut().zip(slopes).zip(limits) {
            // The tiny number keeps a slope of 0 from dividing by zero.
            let ideal = *distance - dot(errors, *slope) / (dot(*slope, *slope) + 1e-12);
            let allowed = ideal.max(limit.least).min(limit.most);
            errors = plus_scaled(errors, *slope, allowed - *distance);
            *distance = allowed;
        }
    }
    moves
}

/// Combines the first items of two arrays, then the second ones, and then the third ones.
pub fn pairwise<L, R, T>(left: [L; 3], right: [R; 3], combine: impl Fn(L, R) -> T) -> [T; 3] {
    let [left_1, left_2, left_3] = left;
    let [right_1, right_2, right_3] = right;
    [combine(left_1, right_1), combine(left_2, right_2), combine(left_3, right_3)]
}

pub fn minus(left: Triple, right: Triple) -> Triple {
    pairwise(left, right, |left, right| left - right)
}

/// Returns `start + direction * scale`.
pub fn plus_scaled(start: Triple, direction: Triple, scale: f64) -> Triple {
    pairwise(start, direction, |start, direction| start + direction * scale)
}

pub fn dot(left: Triple, right: Triple) -> f64 {
    pairwise(left, right, |left, right| left * right).iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL_FREE: DialSet = [true; 3];
    const FIRST_FREE: DialSet = [true, false, false];

    /// A problem whose errors are a formula. Each factor may be from 0.1 to 10.
    struct Formula(fn(Triple) -> Option<Triple>);

    impl Problem for Formula {
        fn nearest_allowed(&self, factors: Triple) -> Triple {
            factors.map(|factor| factor.clamp(0.1, 10.0))
        }

        fn errors(&mut self, factors: Triple) -> Result<Option<Triple>> {
            Ok(self.0(factors))
        }
    }

    #[track_caller]
    fn assert_near(found: Triple, expected: Triple) {
        assert!(minus(found, expected).iter().all(|gap| gap.abs() < 0.03), "{found:?}");
    }

    fn solution(mut formula: Formula, free: DialSet) -> Triple {
        solve(&mut formula, free).unwrap().factors
    }

    #[test]
    fn it_solves_equations_that_depend_on_each_other() {
        let formula = Formula(|[x, y, z]| Some([x * y - 6.0, y - 3.0, z * x - 1.0]));
        assert_near(solution(formula, ALL_FREE), [2.0, 3.0, 0.5]);
    }

    #[test]
    fn a_dial_stays_in_its_range_and_one_that_is_not_free_stays_put() {
        let formula = Formula(|[x, y, z]| Some([x - 12.0, y - 2.0, z - 2.0]));
        assert_near(solution(formula, [true, false, true]), [10.0, 1.0, 2.0]);
    }

    #[test]
    fn it_looks_for_a_start_where_errors_can_be_measured() {
        let formula = Formula(|[x, ..]| if x > 3.0 { Some([x - 4.0, 0.0, 0.0]) } else { None });
        assert_near(solution(formula, FIRST_FREE), [4.0, 1.0, 1.0]);
    }

    #[test]
    fn a_slope_is_measured_downward_where_upward_fails() {
        let formula = Formula(|[x, ..]| if x <= 1.0 { Some([x - 0.5, 0.0, 0.0]) } else { None });
        assert_near(solution(formula, FIRST_FREE), [0.5, 1.0, 1.0]);
    }

    #[test]
    fn goals_that_conflict_are_met_halfway() {
        let formula = Formula(|[x, ..]| Some([x - 2.0, x - 4.0, 0.0]));
        assert_near(solution(formula, FIRST_FREE), [3.0, 1.0, 1.0]);
    }

    #[test]
    fn dials_that_change_nothing_are_not_turned() {
        assert_eq!(solution(Formula(|_| Some([1.0; 3])), ALL_FREE), UNTURNED);
    }

    #[test]
    fn a_problem_that_can_be_measured_nowhere_has_an_infinite_cost() {
        let found = solve(&mut Formula(|_| None), ALL_FREE).unwrap();
        assert_eq!(found.cost(), f64::INFINITY);
    }

    #[test]
    fn corrected_slopes_explain_the_last_step_and_keep_those_of_unmoved_dials() {
        let mut slopes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        let from = Point { factors: UNTURNED, errors: Some([0.0; 3]) };
        let to = Point { factors: [3.0, 1.0, 1.0], errors: Some([6.0, 1.0, 0.0]) };
        correct_slopes(&mut slopes, &from, &to);
        assert_eq!(slopes, [[3.0, 0.5, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    }

    #[test]
    fn another_dial_makes_up_for_one_that_is_at_its_limit() {
        let slopes = [[1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0; 3]];
        let limits = [MoveLimits { least: -1.0, most: 2.0 }; 3];
        assert_near(best_move([-3.0, 0.0, 0.0], &slopes, limits), [2.0, 1.0, 0.0]);
    }
}
