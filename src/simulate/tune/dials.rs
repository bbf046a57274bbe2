//! The three dials that `tune` turns. A dial is a factor by which one or two settings are multiplied.

use super::solver::{Triple, pairwise};
use crate::base::Failure;
use crate::base::number::rounded;
use crate::generate::names::{ENCUMB_MULT, FATIGUE_BURN, RETURN_BASE, RETURN_MULT};
use crate::settings::{Given, Settings};

/// These are the settings that each dial multiplies. Dial N is tried first for goal N of `Figure::ALL`.
pub const TUNED_SETTINGS: [&[&str]; 3] =
    [&[FATIGUE_BURN], &[RETURN_BASE, RETURN_MULT], &[ENCUMB_MULT]];

pub struct Dials<'s> {
    /// These are the settings while every factor is 1.
    start: &'s Settings,
    settings_of_each: [Vec<TunedSetting>; 3],
}

struct TunedSetting {
    name: &'static str,
    /// The dial's factor multiplies this value.
    base: f64,
    least: f64,
    most: f64,
}

impl<'s> Dials<'s> {
    /// Fails if the templates lack one of the tuned settings.
    pub fn new(start: &'s Settings) -> Result<Self, Failure> {
        let mut settings_of_each: [Vec<TunedSetting>; 3] = Default::default();
        for (settings, names) in settings_of_each.iter_mut().zip(TUNED_SETTINGS) {
            for name in names {
                let setting = TunedSetting::new(name, start)?;
                // A number would take the setting back from the mods that the user left it to.
                if !start.chosen().contains(&(name, Given::Vanilla)) {
                    settings.push(setting);
                }
            }
        }
        Ok(Self { start, settings_of_each })
    }

    /// Returns the nearest factors that keep each setting in its range.
    pub fn nearest_allowed(&self, factors: Triple) -> Triple {
        pairwise(factors, self.settings_of_each.each_ref(), |mut factor, settings| {
            for TunedSetting { base, least, most, .. } in settings {
                if *base > 0.0 {
                    factor = factor.max(least / base).min(most / base);
                }
            }
            rounded(factor, 6)
        })
    }

    /// Returns all settings with the dials turned to `factors`. It fails if a derived setting then
    /// leaves its range.
    pub fn settings_at(&self, factors: Triple) -> Result<Settings, Failure> {
        let mut values = Vec::new();
        for (settings, factor) in self.settings_of_each.iter().zip(factors) {
            if factor == 1.0 {
                continue;
            }
            for setting in settings {
                let value = setting.base * factor;
                let decimals = if value < 1.0 { 5 } else { 3 };
                values.push((setting.name, rounded(value, decimals)));
            }
        }
        self.start.with(values.into_iter())
    }
}

impl TunedSetting {
    fn new(name: &'static str, start: &Settings) -> Result<Self, Failure> {
        let Some(setting) = start.table.named(name) else {
            let problem = format!("tuning needs the setting {name}, which these templates lack");
            return Err(Failure::new(problem, "declare it in a feature.toml"));
        };
        let value = start.of(setting).value;
        // No factor could change a burn of 0, so 1 takes its place.
        let base = if value == 0.0 && name == FATIGUE_BURN { 1.0 } else { value };
        let (least, most) = setting.range;
        Ok(Self { name, base, least, most })
    }
}
