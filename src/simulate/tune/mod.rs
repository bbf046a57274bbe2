//! From wishes, in the sense of `simulate`'s columns, to the settings that meet them.
//!
//! The mod is played for each try, so whatever options or templates do is counted.

mod solver;

use anyhow::{Context, Result};
use serde::Serialize;

use self::solver::{Point, Problem, Triple, zipped};
use super::activity::Activity;
use super::games::Game;
use super::stamina::{heaviest_walk, refill, rested_without_trips};
use super::trial::Trial;
use crate::base::number::rounded;
use crate::engine::PLAYER;
use crate::generate::Templates;
use crate::settings::Settings;

/// A goal counts as met within this share.
const TOLERANCE: f64 = 0.02;

/// The settings that each dial multiplies. Each is first in line for the goal of the same place.
pub const DIALS: [&[&str]; 3] =
    [&["fatigueBurn"], &["fFatigueReturnBase", "fFatigueReturnMult"], &["encumbMult"]];

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Figures {
    pub runs_for: Option<f64>,
    pub refills_in: Option<f64>,
    pub walks_with: Option<f64>,
}

impl Figures {
    pub fn each(self) -> [Option<f64>; 3] {
        [self.runs_for, self.refills_in, self.walks_with]
    }

    /// For each figure, whether it is a goal that `measured` misses.
    pub fn missed_by(self, measured: Self) -> [bool; 3] {
        zipped(self.each(), measured.each(), |goal, found| {
            goal.is_some_and(|goal| found.is_none_or(|it| (it / goal - 1.0).abs() > TOLERANCE))
        })
    }
}

pub struct Tuner<'a> {
    pub start: &'a Settings,
    pub templates: &'a Templates,
    pub trial: Trial,
    pub goals: Figures,
}

impl Tuner<'_> {
    /// The settings that meet the goals by turning the fewest dials, or else come nearest.
    pub fn tune(&self) -> Result<Settings> {
        let mut tries = Tries { tuner: self, game: None, measured: Vec::new() };
        let mut best = Point::at([1.0; 3], &mut tries)?;
        let missed = self.goals.missed_by(tries.figures(best.factors)?);
        for dials in self.sets_of_dials(missed) {
            if tries.meets_goals(&best)? {
                break;
            }
            let found = solver::solve(&mut tries, dials)?;
            // One more dial must earn its place.
            if tries.meets_goals(&found)? || found.cost() < 0.95 * best.cost() {
                best = found;
            }
        }
        self.settings(best.factors)
    }

    /// Returns the sets that are worth turning, from the smallest and likeliest.
    fn sets_of_dials(&self, missed: [bool; 3]) -> Vec<[bool; 3]> {
        let wished = self.goals.each().map(|goal| goal.is_some());
        let count = |dials: &[bool; 3]| dials.iter().filter(|is_free| **is_free).count();
        let mut sets: Vec<_> = (1..8).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0)).collect();
        sets.retain(|dials| *dials == missed || count(dials) >= count(&wished));
        sets.sort_by_key(|dials| (count(dials), *dials != missed, *dials != wished));
        sets
    }

    /// Returns the nearest factor that keeps each of the named settings in its range.
    fn in_range(&self, mut factor: f64, names: &[&str]) -> f64 {
        for name in names {
            let unit = self.unit(name);
            if let Some(setting) = self.start.table.named(name)
                && unit > 0.0
            {
                let (least, most) = setting.range;
                factor = factor.max(least / unit).min(most / unit);
            }
        }
        rounded(factor, 6)
    }

    /// What a factor multiplies. No factor could move a burn of 0.
    fn unit(&self, name: &str) -> f64 {
        let value = self.start.value(name);
        if value == 0.0 && name == "fatigueBurn" { 1.0 } else { value }
    }

    fn settings(&self, factors: Triple) -> Result<Settings> {
        let turned = DIALS.into_iter().zip(factors).filter(|(_, factor)| *factor != 1.0);
        let values = turned.flat_map(|(names, factor)| {
            names.iter().map(move |name| {
                let value = self.unit(name) * factor;
                (*name, rounded(value, if value < 1.0 { 5 } else { 3 }))
            })
        });
        Ok(self.start.with(values)?)
    }

    /// Measures only what is wished for.
    fn measure(&self, game: &Game) -> Result<Figures> {
        let goals = self.goals;
        let trial = |activity| Trial { activity, ..self.trial };
        let world =
            rested_without_trips(&self.trial, game).context("cannot simulate these settings")?;
        let capacity = world[PLAYER].capacity(&world.settings);
        let run = |_| trial(Activity::Run).exhausted_after(world.clone());
        let rest = |_| refill(world.clone());
        let walk = |_| heaviest_walk(&trial(Activity::Walk), &world, capacity);
        let (runs_for, (refills_in, walks_with)) = rayon::join(
            || goals.runs_for.map(run),
            || (goals.refills_in.map(rest), goals.walks_with.map(walk)),
        );
        Ok(Figures {
            runs_for: runs_for.transpose()?.flatten(),
            refills_in: refills_in.transpose()?.flatten(),
            walks_with: walks_with.transpose()?.flatten(),
        })
    }
}

/// The factors that have been played, so that none is played twice.
struct Tries<'t> {
    tuner: &'t Tuner<'t>,
    /// The game of the last try.
    game: Option<Game>,
    measured: Vec<(Triple, Figures)>,
}

impl Tries<'_> {
    fn meets_goals(&mut self, point: &Point) -> Result<bool> {
        let figures = self.figures(point.factors)?;
        Ok(self.tuner.goals.missed_by(figures) == [false; 3])
    }

    fn figures(&mut self, factors: Triple) -> Result<Figures> {
        if let Some((_, figures)) = self.measured.iter().find(|(tried, _)| *tried == factors) {
            return Ok(*figures);
        }
        let tuner = self.tuner;
        let figures = match tuner.settings(factors) {
            Ok(settings) => tuner.measure(self.game_with(&settings)?)?,
            // A derived setting can leave its range.
            Err(_) => Figures::default(),
        };
        self.measured.push((factors, figures));
        Ok(figures)
    }

    /// Changes only the INI where that is enough, because a build takes longer than a try.
    fn game_with(&mut self, settings: &Settings) -> Result<&Game> {
        let templates = self.tuner.templates;
        let game = match &self.game {
            Some(game) => game.with_settings(settings, templates)?,
            None => Game::built(settings, templates)?.0,
        };
        Ok(self.game.insert(game))
    }
}

impl Problem for Tries<'_> {
    fn in_range(&self, factors: Triple) -> Triple {
        zipped(factors, DIALS, |factor, names| self.tuner.in_range(factor, names))
    }

    /// The error of a time is that of its rate, which is nearly linear in the dials.
    fn errors(&mut self, factors: Triple) -> Result<Option<Triple>> {
        let figures = self.figures(factors)?;
        let errors = zipped(self.tuner.goals.each(), figures.each(), |goal, found| match goal {
            None => Some(0.0),
            Some(goal) => found.filter(|found| *found > 0.0).map(|found| goal / found - 1.0),
        });
        let [Some(run), Some(refill), Some(walk)] = errors else { return Ok(None) };
        Ok(Some([run, refill, walk]))
    }
}
