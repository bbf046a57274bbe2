//! The layout of a scene's TOML file. `docs/scenes.md` explains each key.
//!
//! These types hold what was written. No name in them has been looked up yet.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::simulate::activity::Activity;
use crate::simulate::amount::Amount;
use crate::simulate::document::Entries;

/// A string with its position in the file.
pub type Text = Spanned<String>;
/// This maps the name of each role to its keys.
pub type CastEntries = BTreeMap<Text, Entries>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneFile {
    #[serde(default)]
    pub about: String,
    pub seconds: Spanned<f64>,
    pub runs: Option<Spanned<u32>>,
    pub frames_per_second: Option<Spanned<f64>>,
    pub who: Option<Text>,
    #[serde(default)]
    pub settings: Entries,
    #[serde(default)]
    pub cast: CastEntries,
    #[serde(default)]
    pub answers: Entries,
    #[serde(default)]
    pub at: Vec<Spanned<EventFile>>,
    #[serde(default)]
    pub measure: Vec<Spanned<MeasureFile>>,
    #[serde(default)]
    pub case: Vec<Spanned<CaseFile>>,
}

/// One `[[case]]`. Its settings, cast, answers and events are added to those of the scene. Its
/// other keys override the scene's values.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    pub name: Option<String>,
    pub seconds: Option<Spanned<f64>>,
    pub runs: Option<Spanned<u32>>,
    pub frames_per_second: Option<Spanned<f64>>,
    pub who: Option<Text>,
    #[serde(default)]
    pub settings: Entries,
    #[serde(default)]
    pub cast: CastEntries,
    #[serde(default)]
    pub answers: Entries,
    #[serde(default)]
    pub at: Vec<Spanned<EventFile>>,
}

/// One `[[at]]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventFile {
    pub second: Option<Spanned<Amount>>,
    pub every: Option<Spanned<f64>>,
    pub until: Option<Spanned<f64>>,
    pub chance: Option<Spanned<f64>>,
    pub who: Option<Spanned<NameList>>,
    #[serde(default)]
    pub answers: Entries,
    pub does: Option<Spanned<Activity>>,
    pub jumping: Option<bool>,
    pub slope: Option<Spanned<Amount>>,
    pub in_combat: Option<bool>,
    pub health: Option<Spanned<Amount>>,
    pub fatigue: Option<Spanned<Amount>>,
    pub effect: Option<Spanned<EffectFile>>,
    pub fights: Option<Text>,
    #[serde(default)]
    pub console: Vec<Text>,
    pub wait: Option<Spanned<u8>>,
    pub sleep: Option<Spanned<u8>>,
    pub hours_pass: Option<Spanned<Amount>>,
    #[serde(default)]
    pub save_and_load: bool,
}

impl EventFile {
    pub fn rests_or_loads(&self) -> bool {
        self.wait.is_some() || self.sleep.is_some() || self.save_and_load
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectFile {
    pub name: Spanned<NameList>,
    pub magnitude: Spanned<Amount>,
    pub seconds: Option<Spanned<Amount>>,
    #[serde(default)]
    pub source: EffectSource,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EffectSource {
    #[default]
    Spell,
    Potion,
    Poison,
    Disease,
    Ability,
}

/// One `[[measure]]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeasureFile {
    pub name: Text,
    pub meaning: Option<String>,
    pub who: Option<Spanned<NameList>>,

    pub value: Option<Text>,
    pub lowest: Option<Text>,
    pub highest: Option<Text>,
    pub when: Option<Text>,
    pub seconds_while: Option<Text>,
    pub count: Option<Count>,
    pub containing: Option<Text>,

    pub from: Option<Spanned<f64>>,
    pub second: Option<Spanned<f64>>,
    pub cases: Option<Spanned<NameList>>,
    pub only_if_without_mod: Option<Text>,
    #[serde(default)]
    pub take: Statistic,
    pub versus: Option<Versus>,

    pub at_least: Option<Spanned<f64>>,
    pub at_most: Option<Spanned<f64>>,
    /// The presets that are expected to miss the goal, each with the reason.
    #[serde(default)]
    pub missed_by: BTreeMap<Text, String>,
    #[serde(default)]
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Count {
    Falls,
    Staggers,
    Breaths,
    MutedCries,
    Messages,
    #[serde(alias = "seconds down")]
    SecondsDown,
    SecondsHelpless,
    Wins,
    Seconds,
}

/// This says how the values of all runs become one figure.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Statistic {
    #[default]
    Mean,
    Median,
    Least,
    Most,
    Sum,
}

/// This says how a measure's result is compared with the result of the same runs without the mod.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Versus {
    Ratio,
    Difference,
}

/// The file may have one name here, or a list of them.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct NameList {
    pub names: Vec<String>,
}

const MOST_NAMES: usize = 100;

#[derive(Debug, thiserror::Error)]
#[error("write a name in quotes, or a list of up to {MOST_NAMES} of them")]
pub struct NotANameList;

impl TryFrom<Value> for NameList {
    type Error = NotANameList;

    fn try_from(value: Value) -> Result<Self, NotANameList> {
        let items = match value {
            Value::Array(items) => items,
            single => vec![single],
        };
        if items.is_empty() || items.len() > MOST_NAMES {
            return Err(NotANameList);
        }
        let mut names = Vec::new();
        for item in items {
            let Value::String(name) = item else { return Err(NotANameList) };
            names.push(name);
        }
        Ok(Self { names })
    }
}
