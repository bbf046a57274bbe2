//! Searches for settings that meet a player's goals, such as "a run lasts 60 seconds".
//!
//! The search turns three dials. A dial is a factor by which one or two settings are multiplied.
//! Each try is played in the simulator, so options and the user's own templates are counted.

mod dials;
mod figures;
mod nearest;
mod side_effects;
mod solver;

use anyhow::{Context, Result};

use self::dials::Dials;
pub use self::dials::TUNED_SETTINGS;
pub use self::figures::{Figure, Figures, Miss};
pub use self::side_effects::{Column, SideEffect, side_effects};
use self::solver::{DialSet, Point, Problem, Triple, UNTURNED};
use super::activity::Activity;
use super::games::Game;
use super::stamina::{heaviest_walking_load, rested_without_trips, seconds_to_refill};
use super::trial::Trial;
use crate::engine::{SimulationError, World};
use crate::generate::Templates;
use crate::settings::Settings;

#[rustfmt::skip]
const ALL_DIAL_SETS: [DialSet; 7] = [
    [true, false, false], [false, true, false], [false, false, true],
    [true, true, false], [true, false, true], [false, true, true],
    [true, true, true],
];

/// A later set of dials that misses the goals too must bring the cost under this share to be kept.
const CLEARLY_BETTER: f64 = 0.95;

pub struct Tuner<'a> {
    /// The search starts from these settings.
    pub start: &'a Settings,
    pub templates: &'a Templates,
    /// This says whom the settings are for.
    pub trial: Trial,
    pub goals: Figures,
}

impl Tuner<'_> {
    /// Returns the settings that meet the goals by turning the fewest dials, or else come nearest.
    pub fn tune(&self) -> Result<Settings> {
        let dials = Dials::new(self.start)?;
        let goals = self.goals.measurable();
        let mut search = Search { tuner: self, goals, dials, last_game: None, tries: Vec::new() };
        let mut best = Point::at(UNTURNED, &mut search)?;

        let misses = search.misses_at(&best)?;
        let of_misses = Figure::ALL.map(|figure| misses.iter().any(|miss| miss.figure == figure));
        let of_goals = Figure::ALL.map(|figure| self.goals.get(figure).is_some());
        for free_dials in dial_sets_to_try(of_goals, of_misses) {
            if search.misses_at(&best)?.is_empty() {
                break;
            }
            let found = solver::solve(&mut search, free_dials)?;
            if search.misses_at(&found)?.is_empty() || found.cost() < CLEARLY_BETTER * best.cost() {
                best = found;
            }
        }
        if !search.misses_at(&best)?.is_empty() {
            best = search.come_nearest(best, of_goals)?;
        }
        Ok(search.dials.settings_at(best.factors)?)
    }

    /// Measures the figures that are goals. The others stay `None`, to save time.
    fn measure_goals(&self, game: &Game) -> Result<Figures> {
        let rested =
            rested_without_trips(&self.trial, game).context("cannot simulate these settings")?;
        let measure = |figure| self.measure_if_goal(figure, &rested);
        // The run takes about as long to simulate as the other two together.
        let (runs_for, (refills_in, walks_with)) = rayon::join(
            || measure(Figure::RunsFor),
            || (measure(Figure::RefillsIn), measure(Figure::WalksWith)),
        );
        Ok(Figures { runs_for: runs_for?, refills_in: refills_in?, walks_with: walks_with? })
    }

    fn measure_if_goal(
        &self,
        figure: Figure,
        rested: &World,
    ) -> Result<Option<f64>, SimulationError> {
        if self.goals.get(figure).is_none() {
            return Ok(None);
        }
        match figure {
            Figure::RunsFor => {
                self.trial.with_activity(Activity::Run).exhausted_after(rested.clone())
            }
            Figure::RefillsIn => seconds_to_refill(rested.clone()),
            Figure::WalksWith => heaviest_walking_load(&self.trial, rested),
        }
    }
}

/// Returns the sets of dials that are worth trying, with the smallest and likeliest first.
///
/// `of_goals` has the dial of each goal, and `of_misses` that of each goal that is missed at the start.
fn dial_sets_to_try(of_goals: DialSet, of_misses: DialSet) -> Vec<DialSet> {
    let mut sets = ALL_DIAL_SETS.to_vec();
    // Fewer dials than goals seldom work, unless the other goals are met already.
    sets.retain(|dials| *dials == of_misses || size(*dials) >= size(of_goals));
    // `false` sorts first.
    sets.sort_by_key(|dials| (size(*dials), *dials != of_misses, *dials != of_goals));
    sets
}

fn size(dials: DialSet) -> usize {
    dials.into_iter().filter(|is_in_set| *is_in_set).count()
}

/// One search. It remembers its tries, so that no factors are played twice.
struct Search<'t> {
    tuner: &'t Tuner<'t>,
    /// These are the tuner's goals, as far as they can be measured.
    goals: Figures,
    dials: Dials<'t>,
    last_game: Option<Game>,
    tries: Vec<Try>,
}

struct Try {
    factors: Triple,
    measured: Figures,
}

impl Search<'_> {
    /// Goes on from a point that misses a goal. `of_goals` has the dial of each goal.
    fn come_nearest(&mut self, mut best: Point, of_goals: DialSet) -> Result<Point> {
        if size(of_goals) > 1 {
            best = nearest::approach_in_stages(self, best)?;
        }
        if self.misses_at(&best)?.is_empty() {
            return Ok(best);
        }
        let mut own_dials_first = [0, 1, 2];
        own_dials_first.sort_by_key(|dial| of_goals.get(*dial) == Some(&false));
        nearest::turn_each_dial(self, best, own_dials_first)
    }

    fn misses_at(&mut self, point: &Point) -> Result<Vec<Miss>> {
        let measured = self.measure(point.factors)?;
        Ok(self.goals.missed_by(measured))
    }

    fn measure(&mut self, factors: Triple) -> Result<Figures> {
        if let Some(earlier) = self.tries.iter().find(|earlier| earlier.factors == factors) {
            return Ok(earlier.measured);
        }
        let tuner = self.tuner;
        let measured = match self.dials.settings_at(factors) {
            Ok(settings) => tuner.measure_goals(self.game_with(&settings)?)?,
            // These factors push a derived setting out of its range, so they have no figures.
            Err(_) => Figures::default(),
        };
        self.tries.push(Try { factors, measured });
        Ok(measured)
    }

    /// Returns a game with `settings`. It reuses the last game's plugin where it can, because a
    /// build takes longer than a try.
    fn game_with(&mut self, settings: &Settings) -> Result<&Game> {
        let templates = self.tuner.templates;
        let game = match &self.last_game {
            Some(game) => game.with_settings(settings, templates)?,
            None => Game::built(settings, templates)?.0,
        };
        Ok(self.last_game.insert(game))
    }
}

impl Problem for Search<'_> {
    fn nearest_allowed(&self, factors: Triple) -> Triple {
        self.dials.nearest_allowed(factors)
    }

    fn errors(&mut self, factors: Triple) -> Result<Option<Triple>> {
        let measured = self.measure(factors)?;
        let mut errors = [0.0; 3];
        for (error, figure) in errors.iter_mut().zip(Figure::ALL) {
            let Some(goal) = self.goals.get(figure) else { continue };
            match measured.get(figure) {
                // Dividing by a time gives a rate, which is nearly linear in the dials.
                Some(value) if value > 0.0 => *error = goal / value - 1.0,
                _ => return Ok(None),
            }
        }
        Ok(Some(errors))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: DialSet = [true, false, false];
    const SECOND: DialSet = [false, true, false];
    const THIRD: DialSet = [false, false, true];
    const ALL_THREE: DialSet = [true; 3];

    #[test]
    fn a_goals_own_dial_is_tried_first_and_all_three_last() {
        let sets = dial_sets_to_try(THIRD, THIRD);
        assert_eq!(sets[..3], [THIRD, FIRST, SECOND]);
        assert_eq!(sets[6..], [ALL_THREE]);
    }

    #[test]
    fn fewer_dials_than_goals_are_tried_only_for_the_goals_that_are_missed() {
        assert_eq!(dial_sets_to_try(ALL_THREE, SECOND), [SECOND, ALL_THREE]);
        assert_eq!(dial_sets_to_try(ALL_THREE, ALL_THREE), [ALL_THREE]);
    }
}
