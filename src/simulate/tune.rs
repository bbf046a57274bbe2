//! From wishes, in the sense of `simulate`'s columns, to the settings that meet them.
//!
//! The mod is built and played for each try, so whatever options or templates do is counted.

use anyhow::{Context, Result};
use serde::Serialize;

use super::activity::Activity;
use super::compare::{heaviest_walk, refill, rested_without_trips};
use super::games::Game;
use super::trial::Trial;
use crate::base::number::rounded;
use crate::engine::PLAYER;
use crate::generate::Templates;
use crate::settings::Settings;

/// A goal counts as met within this share.
const TOLERANCE: f64 = 0.02;
/// The search aims closer.
const AIM: f64 = 0.006;

/// The settings that each dial multiplies. Each is first in line for the goal of the same place.
pub const DIALS: [&[&str]; 3] =
    [&["fatigueBurn"], &["fFatigueReturnBase", "fFatigueReturnMult"], &["encumbMult"]];

/// Factors for the dials, tried in turn until the character can tire, rest and walk at all.
#[rustfmt::skip]
const STARTS: [Factors; 9] = [
    [1.0, 1.0, 1.0], [2.0, 1.0, 1.0], [0.4, 1.0, 1.0], [1.0, 0.4, 1.0], [1.0, 2.5, 1.0],
    [1.0, 1.0, 2.0], [1.0, 1.0, 0.5], [5.0, 1.0, 1.0], [0.1, 1.0, 2.0],
];

type Factors = [f64; 3];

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
    pub tried: Vec<Try>,
}

#[derive(Clone, Copy, Debug)]
pub struct Try {
    factors: Factors,
    measured: Figures,
    /// Against each goal. A time's is that of its rate, which is nearly linear in the dials.
    errors: Option<[f64; 3]>,
}

impl Try {
    fn cost(&self) -> f64 {
        self.errors.map_or(f64::INFINITY, |errors| errors.iter().map(|it| it * it).sum())
    }
}

impl Tuner<'_> {
    /// The settings that meet the goals by turning the fewest dials, or else come nearest.
    pub fn tune(mut self) -> Result<Settings> {
        let mut best = self.attempt([1.0; 3])?;
        let (missed, wished) =
            (self.goals.missed_by(best.measured), self.goals.each().map(|it| it.is_some()));
        let count = |dials: &[bool; 3]| dials.iter().filter(|it| **it).count();
        let mut sets = Vec::from_iter((1..8).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0)));
        sets.retain(|dials| *dials == missed || count(dials) >= count(&wished));
        sets.sort_by_key(|dials| (count(dials), *dials != missed, *dials != wished));
        for dials in sets {
            if self.is_met(&best) {
                break;
            }
            let found = self.search(dials)?;
            // One more dial must earn its place.
            if self.is_met(&found) || found.cost() < 0.95 * best.cost() {
                best = found;
            }
        }
        self.settings(best.factors)
    }

    fn is_met(&self, found: &Try) -> bool {
        self.goals.missed_by(found.measured) == [false; 3]
    }

    /// Newton's method. The slopes are measured, and then kept up to date by Broyden's rule.
    fn search(&mut self, dials: [bool; 3]) -> Result<Try> {
        let mut here = self.attempt([1.0; 3])?;
        for start in STARTS {
            if here.errors.is_none() {
                here = self.attempt(zipped(
                    start,
                    dials,
                    |factor, is_free| if is_free { factor } else { 1.0 },
                ))?;
            }
        }
        let is_close =
            |it: &Try| it.errors.is_none_or(|errors| errors.iter().all(|it| it.abs() < AIM));
        for _ in 0..6 {
            if is_close(&here) {
                break;
            }
            let (mut slopes, before) = (self.slopes(&here, dials)?, here.cost());
            for _ in 0..8 {
                let Some(next) = self.step(&here, &slopes)? else { break };
                let (moved, gained) =
                    (zipped(next.factors, here.factors, |a, b| a - b), change(&here, &next));
                let surprise =
                    zipped(gained, effect(&slopes, moved), |a, b| (a - b) / dot(moved, moved));
                slopes =
                    zipped(slopes, moved, |slope, by| zipped(slope, surprise, |a, b| a + b * by));
                let has_stalled = next.cost() > 0.9 * here.cost();
                here = next;
                if is_close(&here) || has_stalled {
                    break;
                }
            }
            if here.cost() > 0.9 * before {
                break;
            }
        }
        Ok(here)
    }

    /// For each dial, how each error moves with it.
    fn slopes(&mut self, here: &Try, dials: [bool; 3]) -> Result<[[f64; 3]; 3]> {
        let mut slopes = [[0.0; 3]; 3];
        for (dial, slope) in
            slopes.iter_mut().enumerate().filter(|(at, _)| dials.get(*at) == Some(&true))
        {
            for nudge in [1.08, 0.92] {
                let nudged =
                    zipped(
                        here.factors,
                        [0, 1, 2],
                        |it, at| if at == dial { it * nudge } else { it },
                    );
                let near = self.attempt(nudged)?;
                let moved: f64 = zipped(near.factors, here.factors, |a, b| a - b).iter().sum();
                if near.errors.is_some() && moved.abs() > 1e-9 {
                    *slope = change(here, &near).map(|it| it / moved);
                    break;
                }
            }
        }
        Ok(slopes)
    }

    /// Towards the least errors that the slopes promise, and less far while that is no better.
    fn step(&mut self, here: &Try, slopes: &[[f64; 3]; 3]) -> Result<Option<Try>> {
        let [least, most] =
            [0.2, 5.0].map(|times| self.in_range(here.factors.map(|it| it * times)));
        let room =
            zipped(zipped(least, most, |a, b| (a, b)), here.factors, |(a, b), at| (a - at, b - at));
        let (mut errors, mut step) = (here.errors.unwrap_or_default(), [0.0; 3]);
        // One dial at a time, which keeps each within its range.
        for _ in 0..5000 {
            for ((by, slope), (down, up)) in step.iter_mut().zip(slopes).zip(room) {
                let better =
                    (*by - dot(errors, *slope) / (dot(*slope, *slope) + 1e-12)).max(down).min(up);
                errors = zipped(errors, *slope, |error, slope| error + slope * (better - *by));
                *by = better;
            }
        }
        for share in [1.0, 0.5, 0.25, 0.1] {
            let next = self.attempt(zipped(here.factors, step, |at, by| at + share * by))?;
            if next.cost() < here.cost() {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    fn in_range(&self, factors: Factors) -> Factors {
        zipped(factors, DIALS, |factor, names| {
            let ranges = names
                .iter()
                .filter_map(|name| Some((self.unit(name), self.start.table.named(name)?.range)));
            let within = |it: f64, (unit, (least, most)): (f64, (f64, f64))| {
                if unit > 0.0 { it.max(least / unit).min(most / unit) } else { it }
            };
            rounded(ranges.fold(factor, within), 6)
        })
    }

    /// What a factor multiplies. No factor could move a burn of 0.
    fn unit(&self, name: &str) -> f64 {
        let value = self.start.value(name);
        if value == 0.0 && name == "fatigueBurn" { 1.0 } else { value }
    }

    fn settings(&self, factors: Factors) -> Result<Settings> {
        let turned = DIALS.into_iter().zip(factors).filter(|(_, factor)| *factor != 1.0);
        let values = turned.flat_map(|(names, factor)| {
            names.iter().map(move |name| {
                let value = self.unit(name) * factor;
                (*name, rounded(value, if value < 1.0 { 5 } else { 3 }))
            })
        });
        Ok(self.start.with(values)?)
    }

    fn attempt(&mut self, factors: Factors) -> Result<Try> {
        let factors = self.in_range(factors);
        if let Some(known) = self.tried.iter().find(|it| it.factors == factors) {
            return Ok(*known);
        }
        // A derived setting can leave its range.
        let measured = self
            .settings(factors)
            .ok()
            .map(|it| self.measure(&it))
            .transpose()?
            .unwrap_or_default();
        let errors = zipped(self.goals.each(), measured.each(), |goal, found| match goal {
            None => Some(0.0),
            Some(goal) => found.filter(|it| *it > 0.0).map(|it| goal / it - 1.0),
        });
        let errors = if let [Some(a), Some(b), Some(c)] = errors { Some([a, b, c]) } else { None };
        self.tried.push(Try { factors, measured, errors });
        Ok(Try { factors, measured, errors })
    }

    /// Only what is wished for.
    fn measure(&self, settings: &Settings) -> Result<Figures> {
        let (game, goals) = (Game::built(settings, self.templates)?.0, self.goals);
        let trial = |activity| Trial { activity, ..self.trial };
        let world =
            rested_without_trips(&self.trial, &game).context("cannot simulate these settings")?;
        let capacity = world[PLAYER].capacity(&world.settings);
        let walk =
            goals.walks_with.map(|_| heaviest_walk(&trial(Activity::Walk), &world, capacity));
        let refills = goals.refills_in.map(|_| refill(world.clone()));
        let run = goals.runs_for.map(|_| trial(Activity::Run).exhausted_after(world));
        Ok(Figures {
            runs_for: run.transpose()?.flatten(),
            refills_in: refills.transpose()?.flatten(),
            walks_with: walk.transpose()?.flatten(),
        })
    }
}

fn zipped<A, B, C>([a, b, c]: [A; 3], [x, y, z]: [B; 3], join: impl Fn(A, B) -> C) -> [C; 3] {
    [join(a, x), join(b, y), join(c, z)]
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    zipped(a, b, |a, b| a * b).iter().sum()
}

fn change(from: &Try, to: &Try) -> [f64; 3] {
    zipped(to.errors.unwrap_or_default(), from.errors.unwrap_or_default(), |a, b| a - b)
}

/// What the slopes say that a move does to each error.
fn effect(slopes: &[[f64; 3]; 3], moved: Factors) -> [f64; 3] {
    let each = slopes.iter().zip(moved);
    each.fold([0.0; 3], |sum, (slope, by)| zipped(sum, *slope, |sum, slope| sum + slope * by))
}
