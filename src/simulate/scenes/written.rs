//! A scene that comes from a file: its limits, and the playing of all its cases.

use std::ops::RangeInclusive;

use anyhow::Result;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use toml::Spanned;

use super::case::{Case, Variant};
use super::file::{CaseFile, SceneFile};
use super::results::{self, Played, Trial};
use super::run::{self, Mod, Plan};
use super::{SETTLING_SECONDS, Staging};
use crate::base::number::counted_as_float;
use crate::simulate::amount::Amount;
use crate::simulate::build::Build;
use crate::simulate::document::Document;

pub const MOST_SECONDS: f64 = 86_400.0;
const MOST_RUNS: u32 = 10_000;
const FRAME_RATES: RangeInclusive<f64> = 1.0..=1000.0;
const MOST_CASES: usize = 100;
const MOST_EVENTS: usize = 200;
const MOST_MEASURES: usize = 100;
/// This many updates take about a minute.
const MOST_WORK: f64 = 500e6;
/// Starting a game reads the INI, which costs about as much as this many updates.
const WORK_OF_A_LOAD: f64 = 2000.0;

#[derive(Clone, Debug)]
pub struct Written {
    pub document: Document,
    pub file: SceneFile,
    /// A built-in scene of the core also plays on a mod that lacks some of its settings.
    pub skips_unknown_settings: bool,
}

impl Written {
    pub fn parse(document: Document) -> Result<Self> {
        let file = document.parse()?;
        let written = Self { document, file, skips_unknown_settings: false };
        written.check_limits()?;
        Ok(written)
    }

    /// A scene without cases is its own one case.
    pub fn variants(&self) -> Vec<Variant<'_>> {
        let cases: Vec<Option<&CaseFile>> = match self.file.case.as_slice() {
            [] => vec![None],
            cases => cases.iter().map(|case| Some(case.get_ref())).collect(),
        };
        let variant = |(index, case)| Variant { scene: self, case, number: index + 1 };
        cases.into_iter().enumerate().map(variant).collect()
    }

    fn check_limits(&self) -> Result<()> {
        let file = &self.file;
        self.check_count(&file.case, MOST_CASES, "cases")?;
        self.check_count(&file.measure, MOST_MEASURES, "measures")?;
        self.check_count(&file.at, MOST_EVENTS, "events")?;
        self.check_length(
            Some(&file.seconds),
            file.runs.as_ref(),
            file.frames_per_second.as_ref(),
        )?;
        for case in file.case.iter().map(Spanned::get_ref) {
            self.check_count(&case.at, MOST_EVENTS, "events")?;
            let frame_rate = case.frames_per_second.as_ref();
            self.check_length(case.seconds.as_ref(), case.runs.as_ref(), frame_rate)?;
        }
        self.check_work(&Staging::default())
    }

    fn check_count<T>(&self, items: &[Spanned<T>], most: usize, what: &str) -> Result<()> {
        let Some(extra) = items.get(most) else { return Ok(()) };
        let problem = format!("this is past the limit of {most} {what}; split the scene");
        Err(self.document.fault(extra.span(), problem))
    }

    fn check_length(
        &self,
        seconds: Option<&Spanned<f64>>,
        runs: Option<&Spanned<u32>>,
        frame_rate: Option<&Spanned<f64>>,
    ) -> Result<()> {
        if let Some(seconds) = seconds {
            self.number(seconds, 0.0..=MOST_SECONDS)?;
        }
        if let Some(runs) = runs {
            self.number(runs, 1.0..=MOST_RUNS.into())?;
        }
        if let Some(frame_rate) = frame_rate {
            self.number(frame_rate, FRAME_RATES)?;
        }
        Ok(())
    }

    fn check_work(&self, staging: &Staging) -> Result<()> {
        if self.work(staging) <= MOST_WORK {
            return Ok(());
        }
        let limit = MOST_WORK / 1e6;
        let problem = format!(
            "the scene is past the limit of {limit} million updates; lower its seconds, runs or cast"
        );
        Err(self.document.fault(self.file.seconds.span(), problem))
    }

    pub fn work(&self, staging: &Staging) -> f64 {
        let mut work = 0.0;
        for variant in self.variants() {
            let mut each_frame = variant.cast_size() + self.file.measure.len();
            let mut loads = 1;
            for event in variant.events().map(Spanned::get_ref) {
                let people = event.who.as_ref().map_or(1, |who| who.get_ref().0.len());
                if event.every.is_some() {
                    each_frame += people * (1 + event.console.len() + event.answers.len());
                }
                let rests = event.wait.is_some() || event.sleep.is_some();
                loads += usize::from(event.save_and_load || rests) + event.console.len() / 100;
            }
            let frames = (SETTLING_SECONDS + variant.seconds()) * variant.frame_rate(staging);
            let one_run =
                frames * counted_as_float(each_frame) + WORK_OF_A_LOAD * counted_as_float(loads);
            work += f64::from(variant.runs()) * one_run;
        }
        work
    }

    pub fn number<T: Copy + Into<f64>>(
        &self,
        number: &Spanned<T>,
        limits: RangeInclusive<f64>,
    ) -> Result<f64> {
        let value = (*number.get_ref()).into();
        self.amount(&Spanned::new(number.span(), Amount::exactly(value)), limits)?;
        Ok(value)
    }

    pub fn amount(&self, amount: &Spanned<Amount>, limits: RangeInclusive<f64>) -> Result<Amount> {
        let checked = amount.get_ref().within(&limits);
        checked.map_err(|problem| self.document.fault(amount.span(), problem))
    }

    pub fn play(&self, build: &Build, staging: &Staging) -> Result<Played> {
        self.check_work(staging)?;
        let cases = Case::compile_all(self, build, staging)?;
        let mut seeds = fastrand::Rng::with_seed(staging.seed);
        let mut plans = Vec::new();
        for case in &cases {
            for number in 1..=case.runs {
                plans.push(Plan { case, staging, number, seed: seeds.u64(..) });
            }
        }
        let play = |plan| {
            let with_mod = run::play(&plan, Mod::On)?;
            let is_compared = plan.case.measures.iter().any(|measure| measure.needs_plain_game());
            let without_mod = is_compared.then(|| run::play(&plan, Mod::Off)).transpose()?;
            Ok(Trial { case: plan.case, with_mod, without_mod })
        };
        // The first failure in order is reported, whichever core meets one first.
        let outcomes: Vec<Result<Trial>> = plans.into_par_iter().map(play).collect();
        let trials: Vec<Trial> = outcomes.into_iter().collect::<Result<_>>()?;
        Ok(results::sum_up(&self.file, trials))
    }
}
