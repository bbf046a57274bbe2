//! A scene as its file has it, before any name in it is looked up.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::simulate::Activity;
use crate::simulate::amount::Amount;
use crate::simulate::document::Entries;

pub type Text = Spanned<String>;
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

/// A variant of the scene. What it says is added to the scene's own, or takes its place.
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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventFile {
    pub second: Option<Spanned<Amount>>,
    pub every: Option<Spanned<f64>>,
    pub until: Option<Spanned<f64>>,
    pub chance: Option<Spanned<f64>>,
    pub who: Option<Spanned<Names>>,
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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectFile {
    pub name: Spanned<Names>,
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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeasureFile {
    pub name: Text,
    pub meaning: Option<String>,
    pub who: Option<Spanned<Names>>,

    pub value: Option<Text>,
    pub lowest: Option<Text>,
    pub highest: Option<Text>,
    pub when: Option<Text>,
    pub seconds_while: Option<Text>,
    pub count: Option<Count>,
    pub containing: Option<Text>,

    pub from: Option<Spanned<f64>>,
    pub second: Option<Spanned<f64>>,
    pub cases: Option<Spanned<Names>>,
    pub only_if_without_mod: Option<Text>,
    #[serde(default)]
    pub take: Take,
    pub versus: Option<Versus>,

    pub at_least: Option<Spanned<f64>>,
    pub at_most: Option<Spanned<f64>>,
    /// The presets that miss the goal by design, each with the reason.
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

/// How the runs become one figure.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Take {
    #[default]
    Mean,
    Median,
    Least,
    Most,
    Sum,
}

/// How that figure is compared with the one of the same runs without the mod.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Versus {
    Ratio,
    Difference,
}

/// One name, or a list of them.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Names(pub Vec<String>);

impl TryFrom<Value> for Names {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let items = match value {
            Value::Array(items) => items,
            single => vec![single],
        };
        let names: Option<Vec<String>> =
            items.iter().map(|item| item.as_str().map(str::to_owned)).collect();
        let names = names.filter(|names| (1..=100).contains(&names.len()));
        names.map(Self).ok_or("write a name in quotes, or a list of up to 100 of them")
    }
}
