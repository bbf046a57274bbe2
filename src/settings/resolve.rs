//! Works out the final value of every setting, from a preset and the user's layers over it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::formula::{self, Values};
use super::given::Given;
use super::layer::Layer;
use super::names::MODE;
use super::preset::Preset;
use super::setting::{Setting, Start};
use super::table::Table;
use super::warnings;
use crate::base::Failure;
use crate::base::number::rounded;

/// What the user gave, by the setting's name. It never holds `Given::Default`.
type Overrides = BTreeMap<String, Given>;

/// A value for every setting of a table.
#[derive(Clone, Debug)]
pub struct Settings {
    pub table: Arc<Table>,
    pub preset: Preset,
    pub warnings: Vec<String>,
    values: Values,
    overrides: Overrides,
}

/// One setting with its final value.
#[derive(Clone, Copy, Debug)]
pub struct Resolved<'s> {
    pub setting: &'s Setting,
    pub value: f64,
    /// Whether the user gave the value, as a number or as `vanilla`.
    pub is_overridden: bool,
    /// Whether the user gave `vanilla`. `value` is then the one in the unmodded game.
    pub is_left_alone: bool,
    /// The formula that gave the value, if the setting is derived and not overridden.
    pub formula: Option<&'s str>,
}

impl Resolved<'_> {
    /// Whether the user gave a value that differs from the setting's default.
    pub fn is_changed(&self) -> bool {
        self.is_overridden && !self.is_left_alone && !self.setting.is_default(self.value)
    }

    /// Returns what a user gives to get this value.
    pub fn as_given(&self) -> Given {
        if self.is_left_alone { Given::Vanilla } else { Given::Number(self.value) }
    }

    /// Whether the mod sets this in the engine, and so overrules other mods.
    pub fn is_applied_to_game(&self) -> bool {
        let Some(vanilla) = self.setting.vanilla() else { return false };
        let is_vanilla_by_default = self.setting.start == Start::Vanilla && self.value == vanilla;
        !self.is_left_alone && !is_vanilla_by_default
    }
}

impl Settings {
    /// Puts `layers` over `preset`. Each layer beats the ones before it.
    pub fn resolve(table: &Arc<Table>, preset: Preset, layers: &[Layer]) -> Result<Self, Failure> {
        let overrides = merge_layers(table, layers);
        let mut values = preset_values(table, preset)?;
        for setting in table.all() {
            let Some(given) = overrides.get(&setting.name) else { continue };
            if let Some(value) = given.number().or_else(|| setting.vanilla()) {
                values.insert(setting.name.clone(), value);
            }
        }

        // A formula may use any setting that is not derived, and the derived ones above it.
        for setting in table.all() {
            let Some(formula) = formula_in_force(setting, &values) else { continue };
            match overrides.get(&setting.name) {
                Some(Given::Number(_)) => {
                    // In simple mode the game would replace the user's value with the formula's.
                    values.insert(MODE.into(), 0.0);
                }
                Some(Given::Vanilla) => {}
                Some(Given::Default) | None => {
                    let value = derive(setting, formula, &values)?;
                    values.insert(setting.name.clone(), value);
                }
            }
        }

        let mut warnings: Vec<_> = layers.iter().flat_map(|layer| layer.warnings.clone()).collect();
        warnings.extend(warnings::about(table, &values, &numbers_in(&overrides)));
        Ok(Self { table: table.clone(), preset, warnings, values, overrides })
    }

    /// Returns the value of the setting `name`. It is an error if the table has no such setting.
    pub fn value_of(&self, name: &str) -> Result<f64, Failure> {
        let setting = self.table.find(name)?;
        Ok(self.of(setting).value)
    }

    /// Returns `setting` with its value. The setting must be one of this table's.
    pub fn of<'s>(&self, setting: &'s Setting) -> Resolved<'s> {
        let value = self.values.get(&setting.name).copied();
        #[cfg(feature = "internals")]
        assert!(value.is_some(), "{} belongs to another table", setting.name);
        let is_overridden = self.overrides.contains_key(&setting.name);
        let is_left_alone = self.overrides.get(&setting.name) == Some(&Given::Vanilla);
        let formula = if is_overridden { None } else { formula_in_force(setting, &self.values) };
        Resolved {
            setting,
            value: value.unwrap_or(f64::NAN),
            is_overridden,
            is_left_alone,
            formula,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Resolved<'_>> {
        self.table.all().map(|setting| self.of(setting))
    }

    /// Returns a name for these settings, such as "hard" or "hard, with changes".
    pub fn label(&self) -> String {
        let preset = self.preset.name();
        if self.is_changed() { format!("{preset}, with changes") } else { preset.to_owned() }
    }

    /// Whether any value differs from the preset's, or was given as `vanilla`.
    pub fn is_changed(&self) -> bool {
        if self.overrides.is_empty() {
            return false;
        }
        let has_other_values = self.preset_alone().is_ok_and(|preset| preset.values != self.values);
        has_other_values || !self.left_alone().is_empty()
    }

    /// Returns the names of the settings to which the user gave `vanilla`.
    pub fn left_alone(&self) -> Vec<&str> {
        let left_alone = self.iter().filter(|resolved| resolved.is_left_alone);
        left_alone.map(|resolved| resolved.setting.name.as_str()).collect()
    }

    /// Returns every name and value that the user gave, even a value that the preset gives anyway.
    pub fn chosen(&self) -> Vec<(&str, Given)> {
        let chosen = self.iter().filter(|resolved| resolved.is_overridden);
        chosen.map(|resolved| (resolved.setting.name.as_str(), resolved.as_given())).collect()
    }

    /// Returns the names and values that the user gave, less the numbers that the preset gives
    /// anyway.
    pub fn changes(&self) -> Vec<(&str, Given)> {
        let preset_values = self.preset_alone().map(|preset| preset.values).unwrap_or_default();
        let mut changes = Vec::new();
        for resolved in self.iter().filter(|resolved| resolved.is_overridden) {
            let name = resolved.setting.name.as_str();
            // Any value for a derived setting is a change, because it turns the formula off.
            let is_change = resolved.is_left_alone
                || resolved.setting.is_derived()
                || preset_values.get(name) != Some(&resolved.value);
            if is_change {
                changes.push((name, resolved.as_given()));
            }
        }
        changes
    }

    /// Returns these settings with `values` on top. A value outside its range is moved to the
    /// nearer end. A name that the table lacks is an error.
    pub fn with<'n>(&self, values: impl Iterator<Item = (&'n str, f64)>) -> Result<Self, Failure> {
        let mut layer = self.overrides_as_layer();
        for (name, value) in values {
            let setting = self.table.find(name)?;
            let (least, most) = setting.range;
            layer.values.push((setting.name.clone(), Given::Number(value.max(least).min(most))));
        }
        Self::resolve(&self.table, self.preset, &[layer])
    }

    /// Returns these settings with one more layer on top.
    pub fn with_layer(&self, layer: Layer) -> Result<Self, Failure> {
        Self::resolve(&self.table, self.preset, &[self.overrides_as_layer(), layer])
    }

    /// Returns `formula` with the values of these settings in place of their names.
    pub fn fill_in(&self, formula: &str) -> String {
        formula::filled_in(formula, &self.values)
    }

    fn preset_alone(&self) -> Result<Self, Failure> {
        Self::resolve(&self.table, self.preset, &[])
    }

    fn overrides_as_layer(&self) -> Layer {
        Layer { values: self.overrides.clone().into_iter().collect(), warnings: Vec::new() }
    }
}

/// Returns the value that `preset` gives each setting that is not derived.
fn preset_values(table: &Table, preset: Preset) -> Result<Values, Failure> {
    let in_preset = preset.given()?;
    let mut values = Values::new();
    for setting in table.all().filter(|setting| !setting.is_derived()) {
        let start = in_preset.get(&setting.name).unwrap_or(&setting.start);
        let Some(value) = start.number().or_else(|| setting.vanilla()) else {
            let message = format!("{}: it lacks {}", preset.place(), setting.name);
            return Err(Failure::new(message, "give that a number as its default"));
        };
        values.insert(setting.name.clone(), value);
    }
    Ok(values)
}

fn merge_layers(table: &Table, layers: &[Layer]) -> Overrides {
    let mut overrides = Overrides::new();
    for layer in layers {
        // A layer that asks for simple mode drops the numbers that earlier layers gave to derived
        // settings, so that those follow their formulas again.
        if layer.value_of(MODE) == Some(Given::Number(1.0)) {
            overrides.retain(|name, given| {
                let is_derived = table.named(name).is_some_and(Setting::is_derived);
                *given == Given::Vanilla || !is_derived
            });
        }
        for (name, given) in &layer.values {
            if *given == Given::Default {
                overrides.remove(name);
            } else {
                overrides.insert(name.clone(), *given);
            }
        }
    }
    overrides
}

fn numbers_in(overrides: &Overrides) -> Values {
    let numbers =
        overrides.iter().filter_map(|(name, given)| Some((name.clone(), given.number()?)));
    numbers.collect()
}

/// Returns the setting's alternative formula if its switch is on, and else the usual one.
fn formula_in_force<'s>(setting: &'s Setting, values: &Values) -> Option<&'s str> {
    if let Some((switch, alternative)) = &setting.alternative
        && values.get(switch) == Some(&1.0)
    {
        return Some(alternative);
    }
    setting.formula()
}

/// Works out `formula`, and checks that `setting` accepts the result.
fn derive(setting: &Setting, formula: &str, values: &Values) -> Result<f64, Failure> {
    let failure = match formula::evaluate(formula, values) {
        Ok(value) if setting.accepts(value) => return Ok(value),
        Ok(value) => {
            let result = rounded(value, 4);
            Failure::new(
                format!("this works out to {result}, but it takes {}", setting.range_text()),
                "change a setting that it uses, or set it too",
            )
        }
        Err(error) => Failure::without_remedy(error.to_string()),
    };
    Err(failure.at(&format!("{} = {formula}", setting.name)))
}

#[cfg(test)]
mod tests {
    use super::super::table::tests::small_table;
    use super::*;

    fn plain() -> Settings {
        Settings::resolve(&Arc::new(small_table()), Preset::Normal, &[]).unwrap()
    }

    #[test]
    fn a_misspelt_name_is_an_error() {
        let message = "no setting is called `sped`";
        assert_eq!(plain().value_of("sped").unwrap_err().message, message);
        assert_eq!(plain().with([("sped", 5.0)].into_iter()).unwrap_err().message, message);
    }

    #[test]
    fn a_value_past_its_range_is_moved_to_the_end_and_drives_the_formulas() {
        let settings = plain().with([("SPEED", 99.0)].into_iter()).unwrap();
        assert_eq!(settings.value_of("speed"), Ok(8.0));
        assert_eq!(settings.value_of("half"), Ok(4.0));
    }

    #[test]
    fn asking_for_simple_mode_brings_the_formulas_back() {
        let advanced = plain().with([("half", 7.0)].into_iter()).unwrap();
        assert_eq!(advanced.value_of(MODE), Ok(0.0));

        let mut simple_mode = Layer::default();
        simple_mode.add(&advanced.table, MODE, "on").unwrap();
        assert_eq!(advanced.with_layer(simple_mode).unwrap().value_of("half"), Ok(2.0));
    }
}
