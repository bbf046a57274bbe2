//! Makes a layer from the choices of an earlier install, whose settings may have changed since.

use super::given::Given;
use super::layer::Layer;
use super::table::Table;
use crate::base::text::excerpt;

impl Layer {
    /// Adds each value that `table` accepts, and warns of the others.
    pub fn add_earlier_choices(&mut self, table: &Table, choices: &[(String, Given)]) {
        for (name, value) in choices {
            if let Err(failure) = self.add(table, name, &value.to_string()) {
                let choice = format!("{} {value}", excerpt(name));
                self.warnings.push(format!("your choice {choice} is left out: {failure}"));
            }
        }
    }

    /// Returns this layer for another `table`, which may lack some of its settings.
    pub fn fitted_to(self, table: &Table) -> Self {
        let mut fitted = Self { values: Vec::new(), warnings: self.warnings };
        fitted.add_earlier_choices(table, &self.values);
        fitted
    }
}
