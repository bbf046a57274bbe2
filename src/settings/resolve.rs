//! A preset and the layers over it, to a final value for every setting.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use super::formula::{self, Values};
use super::layer::{Layer, SettingsError};
use super::setting::{Setting, Start};
use super::table::{MODE, Table};
use crate::base::Failure;
use crate::base::number::rounded;
use crate::base::text::excerpt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    Easy,
    #[default]
    Normal,
    Hard,
    Realism,
    Original,
}

impl Preset {
    pub const ALL: [Self; 5] =
        [Self::Easy, Self::Normal, Self::Hard, Self::Realism, Self::Original];
    pub const DIFFICULTIES: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        self.file().0
    }

    /// How it plays: the comment with which its file starts.
    pub fn summary(self) -> &'static str {
        self.file().1.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The values that its file gives. It may name the settings of features that a build lacks.
    pub fn given(self) -> Result<BTreeMap<String, Start>, SettingsError> {
        let (name, text) = self.file();
        toml::from_str(text).map_err(|it| SettingsError {
            place: format!("the {name} preset"),
            problem: it.to_string(),
        })
    }

    fn file(self) -> (&'static str, &'static str) {
        match self {
            Self::Easy => ("easy", include_str!("../../presets/easy.toml")),
            Self::Normal => ("normal", include_str!("../../presets/normal.toml")),
            Self::Hard => ("hard", include_str!("../../presets/hard.toml")),
            Self::Realism => ("realism", include_str!("../../presets/realism.toml")),
            Self::Original => ("original", include_str!("../../presets/original.toml")),
        }
    }
}

impl FromStr for Preset {
    type Err = Failure;

    fn from_str(name: &str) -> Result<Self, Failure> {
        Self::named(name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            let message = format!("no preset is called `{}`", excerpt(name));
            Failure::new(message, format!("the presets are {names}"))
        })
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub table: Arc<Table>,
    pub preset: Preset,
    pub warnings: Vec<String>,
    values: Values,
    /// What the user's layers set.
    overrides: Values,
}

/// One setting with its final value.
#[derive(Clone, Copy, Debug)]
pub struct Resolved<'s> {
    pub setting: &'s Setting,
    pub value: f64,
    pub is_overridden: bool,
    /// What gave the value, if it is derived and not overridden.
    pub formula: Option<&'s str>,
}

impl Resolved<'_> {
    pub fn is_changed(&self) -> bool {
        self.is_overridden
            && self.setting.start.number().or(self.setting.vanilla()) != Some(self.value)
    }

    /// Whether the mod sets this in the engine, and so overrules other mods.
    pub fn is_applied_to_game(&self) -> bool {
        let is_untouched =
            self.setting.start == Start::Vanilla && self.setting.vanilla() == Some(self.value);
        self.setting.vanilla().is_some() && !is_untouched
    }
}

impl Settings {
    /// Each of `layers` beats the one before it.
    pub fn resolve(
        table: &Arc<Table>,
        preset: Preset,
        layers: &[Layer],
    ) -> Result<Self, SettingsError> {
        let (name, given) = (preset.name(), preset.given()?);
        let fault = |problem| SettingsError { place: format!("the {name} preset"), problem };
        let (overrides, mut values) = (overrides(table, layers), Values::new());
        for setting in table.all().filter(|setting| !setting.is_derived()) {
            let start = given.get(&setting.name).unwrap_or(&setting.start);
            let lacking =
                || fault(format!("it lacks {}; give that a number as its default", setting.name));
            let value = start.number().or_else(|| setting.vanilla()).ok_or_else(lacking)?;
            values.insert(setting.name.clone(), value);
        }
        values.extend(overrides.clone());

        // A formula may use any setting that has none, and the derived ones above it.
        for setting in table.all() {
            match formula_in_force(setting, &values) {
                Some(_) if overrides.contains_key(&setting.name) => values.insert(MODE.into(), 0.0),
                Some(text) => values.insert(setting.name.clone(), derive(setting, text, &values)?),
                None => None,
            };
        }
        let warnings = layers.iter().flat_map(|layer| layer.warnings.clone()).collect();
        let mut settings = Self { table: table.clone(), preset, warnings, values, overrides };
        settings.warnings.extend(settings.oddities());
        Ok(settings)
    }

    pub fn of<'s>(&self, setting: &'s Setting) -> Resolved<'s> {
        let is_overridden = self.overrides.contains_key(&setting.name);
        let formula = formula_in_force(setting, &self.values).filter(|_| !is_overridden);
        Resolved { setting, value: self.value(&setting.name), is_overridden, formula }
    }

    pub fn iter(&self) -> impl Iterator<Item = Resolved<'_>> {
        self.table.all().map(|setting| self.of(setting))
    }

    /// "hard", or "hard, with changes".
    pub fn label(&self) -> String {
        format!("{}{}", self.preset.name(), if self.is_changed() { ", with changes" } else { "" })
    }

    /// Whether any value differs from the preset's.
    pub fn is_changed(&self) -> bool {
        let differs = |plain: Self| plain.values != self.values;
        !self.overrides.is_empty()
            && Self::resolve(&self.table, self.preset, &[]).is_ok_and(differs)
    }

    /// What the user set, less what the preset gives anyway.
    pub fn changes(&self) -> Vec<(&str, f64)> {
        let plain = Self::resolve(&self.table, self.preset, &[]).ok();
        let is_change = |it: &Resolved| {
            it.setting.is_derived()
                || plain.as_ref().is_none_or(|plain| plain.value(&it.setting.name) != it.value)
        };
        let changed = self.iter().filter(|it| it.is_overridden).filter(is_change);
        changed.map(|it| (&*it.setting.name, it.value)).collect()
    }

    /// Each of `values` is brought within its range.
    pub fn with<'n>(
        &self,
        values: impl Iterator<Item = (&'n str, f64)>,
    ) -> Result<Self, SettingsError> {
        let within = |(name, value): (&str, f64)| {
            let (least, most) = self.table.named(name)?.range;
            Some((name.to_owned(), value.max(least).min(most)))
        };
        let values = self.overrides.clone().into_iter().chain(values.filter_map(within)).collect();
        Self::resolve(&self.table, self.preset, &[Layer { values, warnings: Vec::new() }])
    }

    /// Returns these settings with one more layer on top.
    pub fn with_layer(&self, layer: Layer) -> Result<Self, SettingsError> {
        let own =
            Layer { values: self.overrides.clone().into_iter().collect(), ..Layer::default() };
        Self::resolve(&self.table, self.preset, &[own, layer])
    }

    /// `formula` with these settings' values in place of their names.
    pub fn fill_in(&self, formula: &str) -> String {
        formula::filled_in(formula, &self.values)
    }

    pub fn value(&self, name: &str) -> f64 {
        self.values.get(name).copied().unwrap_or(f64::NAN)
    }

    /// What is allowed, but cannot be what the user wants.
    fn oddities(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let (walk, run) = (self.value("fFatigueWalkBase"), self.value("fFatigueRunBase"));
        if walk > run {
            warnings.push(format!(
                "walking costs more than running ({} against {} a second), as it does at a runMult \
                 under about 2.52",
                rounded(walk, 2),
                rounded(run, 2)
            ));
        }
        if self.value("fFatigueReturnBase") == 0.0 && self.value("fFatigueReturnMult") == 0.0 {
            warnings.push("fFatigueReturnBase and fFatigueReturnMult are both 0, so fatigue never returns by itself".to_owned());
        }
        for unread in self
            .iter()
            .filter(|it| it.is_changed() && it.setting.name.starts_with("fAIPowerAttack"))
        {
            let name = &unread.setting.name;
            let instead = name.replace("fAI", "fAIDefault");
            warnings.push(format!(
                "{name} does nothing, because the game never reads it; set {instead}"
            ));
        }
        if self.overrides.contains_key("fatigueBurn") && self.value("fatigueBurn") != run {
            warnings.push(
                "fFatigueRunBase is overridden, so fatigueBurn no longer sets the cost of moving"
                    .to_owned(),
            );
        }
        warnings
    }
}

fn overrides(table: &Table, layers: &[Layer]) -> Values {
    let mut overrides = Values::new();
    for layer in layers {
        // Asking for simple mode frees the derived settings that earlier layers fixed.
        let mode = layer.values.iter().rfind(|(name, _)| name == MODE);
        if mode.is_some_and(|(_, mode)| *mode == 1.0) {
            overrides.retain(|name, _| !table.named(name).is_some_and(Setting::is_derived));
        }
        overrides.extend(layer.values.iter().cloned());
    }
    overrides
}

fn formula_in_force<'s>(setting: &'s Setting, values: &Values) -> Option<&'s str> {
    let alternative =
        setting.alternative.as_ref().filter(|(switch, _)| values.get(switch) == Some(&1.0));
    alternative.map(|(_, formula)| &**formula).or(setting.formula())
}

fn derive(setting: &Setting, text: &str, values: &Values) -> Result<f64, SettingsError> {
    let fault = |problem| SettingsError { place: format!("{} = {text}", setting.name), problem };
    let value = formula::evaluate(text, values).map_err(|error| fault(error.to_string()))?;
    if !setting.accepts(value) {
        return Err(fault(format!(
            "this works out to {}, but it takes {}; change a setting that it uses, or set it too",
            rounded(value, 4),
            setting.range_text()
        )));
    }
    Ok(value)
}
