//! A layer holds the values that the user gave in one source: a file, a scene or the command line.
//!
//! Each value is checked against its setting when it is added. `toml_file.rs` and `ini_layer.rs`
//! read layers from files.

use super::given::Given;
use super::ini::names_left_alone;
use super::table::Table;
use crate::base::Failure;

#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// Each value with the name of its setting. If a name comes twice, the later value wins.
    pub(super) values: Vec<(String, Given)>,
    pub(super) warnings: Vec<String>,
}

impl Layer {
    /// Gives `vanilla` to each game setting that the `text` of an INI marks as left to other mods.
    pub(super) fn left_alone_in_ini(table: &Table, text: &str) -> Self {
        let mut layer = Self::default();
        let marked = names_left_alone(text).into_iter().filter_map(|name| table.named(name));
        for setting in marked.filter(|setting| setting.vanilla().is_some()) {
            layer.values.push((setting.name.clone(), Given::Vanilla));
        }
        layer
    }

    /// Returns each value with the name of its setting, in the order in which they were given.
    pub fn values(&self) -> &[(String, Given)] {
        &self.values
    }

    /// Adds a value as a user types it. See `Setting::read`.
    pub fn add(&mut self, table: &Table, name: &str, text: &str) -> Result<(), Failure> {
        let setting = table.find(name.trim())?;
        let given = setting.read(text.trim())?;
        self.values.push((setting.name.clone(), given));
        Ok(())
    }

    /// Does the same as `add`, but an error starts with `flag`, after which the value was typed.
    pub fn add_flag(
        &mut self,
        table: &Table,
        flag: &str,
        name: &str,
        text: &str,
    ) -> Result<(), Failure> {
        self.add(table, name, text).map_err(|failure| failure.at(flag))
    }

    /// Returns the value that the layer gives the setting `name`, if it gives one.
    pub(super) fn value_of(&self, name: &str) -> Option<Given> {
        let (_, value) = self.values.iter().rfind(|(given, _)| given == name)?;
        Some(*value)
    }
}
