//! A layer holds the values that the user gave in one source: a file, a scene or the command line.
//!
//! Each value is checked against its setting when it is added. `toml_file.rs` and `ini_layer.rs`
//! read layers from files.

use super::given::Given;
use super::table::Table;
use crate::base::Failure;

#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// Each value with the name of its setting. If a name comes twice, the later value wins.
    pub(super) values: Vec<(String, Given)>,
    pub(super) warnings: Vec<String>,
}

impl Layer {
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
