//! Makes a layer of settings from an INI: one of ours, or one in the style of the mod of 2009.

use std::collections::HashSet;
use std::sync::Arc;

use super::given::Given;
use super::ini::{Ini, LOADED_FLAG, Line, QUEST, normalize_line};
use super::layer::Layer;
use super::names::MODE;
use super::preset::Preset;
use super::resolve::Settings;
use super::setting::Setting;
use super::table::Table;
use crate::base::Failure;

/// This many skipped lines get a warning each. The rest are only counted.
const MOST_LINES_NAMED: usize = 200;

impl Layer {
    /// Reads the `text` of an INI. Errors and warnings call it `file`.
    pub fn from_ini(table: &Table, text: &str, file: &str) -> Result<Self, Failure> {
        if Ini::is_old_style(text) {
            return Ok(Self::from_old_ini(table, text, file));
        }
        let ini = Ini::parse(table, text, |_| false);
        let mut layer = Self::left_alone_in_ini(table, text);
        for line in ini.effective() {
            let value = line.value.clone();
            let value = value.map_err(|failure| failure.at(&place_of(line, file)))?;
            if let Some(setting) = line.setting {
                layer.values.push((setting.name.clone(), Given::Number(value)));
            }
        }
        if !ini.is_complete {
            layer.warnings.push(format!(
                "{file} lacks the last line `set {QUEST}.{LOADED_FLAG} to 1`; its values are used \
                 here, but the game would ignore the file"
            ));
        }
        Ok(layer)
    }

    /// Adds what the user changed in an INI since it was `written`. `text` is what it holds now. A
    /// line that was removed is no change, because the plugin then gives the value that was written.
    pub fn add_ini_edits(&mut self, table: &Table, written: &str, text: &str, file: &str) {
        let before = Ini::parse(table, written, |_| false);
        let before = Self::skipping_faulty_lines(before.lines.iter(), file);
        let now = Self::without_stale_lines(table, written, text, file);
        self.warnings.extend(now.warnings.iter().cloned());

        let mode = now.value_of(MODE).or(before.value_of(MODE));
        let is_simple = mode != Some(Given::Number(0.0));
        // In simple mode the game works out every derived setting, whatever its line says.
        let is_overruled = |setting: &Setting| is_simple && setting.is_derived();
        if mode != before.value_of(MODE) {
            self.values.retain(|(name, value)| {
                *value == Given::Vanilla || !table.named(name).is_some_and(is_overruled)
            });
        }
        for setting in table.all().filter(|setting| !is_overruled(setting)) {
            let Some(value) = now.value_of(&setting.name) else { continue };
            if before.value_of(&setting.name) != Some(value) {
                self.values.retain(|(name, _)| *name != setting.name);
                self.values.push((setting.name.clone(), value));
            }
        }
    }

    /// Reads an edited INI. A line that was `written` so gets no warning, even if its setting is
    /// gone, because the user has made no mistake there.
    fn without_stale_lines(table: &Table, written: &str, text: &str, file: &str) -> Self {
        let written_lines: HashSet<&str> = written.lines().collect();
        let is_as_written: Vec<bool> =
            text.lines().map(|line| written_lines.contains(line)).collect();
        let is_stale =
            |line: &Line| line.value.is_err() && is_as_written.get(line.number - 1) == Some(&true);
        let ini = Ini::parse(table, text, |_| false);
        Self::skipping_faulty_lines(ini.lines.iter().filter(|line| !is_stale(line)), file)
    }

    /// Finds what the user chose in an INI that lists every setting. It was built from `preset`,
    /// with `old_defaults` in place of today's. The result has the fewest values that turn those
    /// into the settings that the game gets from this INI.
    pub fn changes_in_ini(
        table: &Arc<Table>,
        preset: Preset,
        old_defaults: &Self,
        text: &str,
        file: &str,
    ) -> Result<Self, Failure> {
        let ini = Ini::parse(table, text, |_| false);
        let in_ini = Self::skipping_faulty_lines(ini.effective(), file);
        let mut changes = Self::left_alone_in_ini(table, text);
        changes.warnings = in_ini.warnings.clone();
        let resolve = |changes: &Self| {
            Settings::resolve(table, preset, &[old_defaults.clone(), changes.clone()])
        };
        let mut so_far = resolve(&changes).or_else(|_| resolve(&Self::default()))?;

        // A change to a plain setting may explain a derived value, and a change to a derived
        // setting may explain the mode. So the three kinds are compared in that order.
        let mut in_order: Vec<&Setting> = table.all().collect();
        in_order.sort_by_key(|setting| (setting.name == MODE, setting.is_derived()));
        for setting in in_order {
            let Some(Given::Number(value)) = in_ini.value_of(&setting.name) else { continue };
            if !differs(setting, so_far.of(setting).value, value) {
                continue;
            }
            changes.values.push((setting.name.clone(), Given::Number(value)));
            // A change may be valid only together with a later one, so an error is not final.
            if let Ok(with_change) = resolve(&changes) {
                so_far = with_change;
            }
        }
        Ok(changes)
    }

    /// Reads an INI of the mod of 2009. Faulty lines are skipped, because that mod had settings
    /// that we lack, and its INI may hold tags that its installer was meant to fill in.
    fn from_old_ini(table: &Table, text: &str, file: &str) -> Self {
        let normalized = |line: &str| normalize_line(line).unwrap_or_else(|| line.to_owned());
        let lines: Vec<String> = text.lines().map(normalized).collect();
        let ini = Ini::parse(table, &lines.join("\n"), |_| false);
        let mut layer = Self::skipping_faulty_lines(ini.lines.iter(), file);
        let warning = format!(
            "{file} is in the style of the mod of 2009, and is read as far as its names are ours"
        );
        layer.warnings.insert(0, warning);
        layer
    }

    /// Takes the values of the good lines, and warns of the others.
    fn skipping_faulty_lines<'a>(lines: impl Iterator<Item = &'a Line<'a>>, file: &str) -> Self {
        let mut layer = Self::default();
        let mut unnamed_lines = 0;
        for line in lines {
            match (&line.value, line.setting) {
                (Ok(value), Some(setting)) => {
                    layer.values.push((setting.name.clone(), Given::Number(*value)))
                }
                (Ok(_), None) => {}
                (Err(failure), _) if layer.warnings.len() < MOST_LINES_NAMED => {
                    let place = place_of(line, file);
                    layer.warnings.push(format!("{place} was skipped: {}", failure.in_words()));
                }
                (Err(_), _) => unnamed_lines += 1,
            }
        }
        if unnamed_lines > 0 {
            layer.warnings.push(format!("{file}: {unnamed_lines} more lines were skipped"));
        }
        layer
    }
}

fn place_of(line: &Line, file: &str) -> String {
    format!("{file}, line {}", line.number)
}

/// Whether the value in an INI differs from the expected one by more than rounding explains.
fn differs(setting: &Setting, expected: f64, in_ini: f64) -> bool {
    // A derived value also carries the rounding of the values that it was worked out from.
    let relative_tolerance = if setting.is_derived() { 1e-4 } else { 1e-7 };
    let tolerance = relative_tolerance * in_ini.abs().max(0.01);
    (expected - in_ini).abs() > tolerance
}

#[cfg(test)]
mod tests {
    use super::super::table::tests::small_table;
    use super::*;

    fn changes(mode: u8, speed: f64, half: f64) -> Vec<(String, Given)> {
        let text =
            format!("set aaRF.mode to {mode}\nset aaRF.half to {half}\nset aaRF.speed to {speed}");
        let table = Arc::new(small_table());
        Layer::changes_in_ini(&table, Preset::Normal, &Layer::default(), &text, "a.ini")
            .unwrap()
            .values
    }

    #[test]
    fn a_value_that_follows_from_another_change_is_no_change() {
        assert_eq!(changes(1, 4.0, 2.0), []);
        assert_eq!(changes(1, 6.0, 2.0), [("speed".into(), Given::Number(6.0))]);
        assert_eq!(changes(0, 4.0, 7.0), [("half".into(), Given::Number(7.0))]);
        assert_eq!(
            changes(0, 6.0, 3.0),
            [("speed".into(), Given::Number(6.0)), ("mode".into(), Given::Number(0.0))]
        );
    }
}
