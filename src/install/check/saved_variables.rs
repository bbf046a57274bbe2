//! Reads the variables of the mod's quests from a save.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use crate::base::{FormId, files};
use crate::engine::Program;
use crate::generate::PLUGIN_FILE;
use crate::generate::names::{CHOICES_QUEST, MAIN_QUEST, SELF_TEST_QUEST};
use crate::save::{self, Save};

pub struct SavedVariables<'p> {
    /// Whether our plugin was active when the save was made. If it was not, there are no variables.
    pub plugin_was_active: bool,
    /// A save knows a variable only by its index. The plugin has the names.
    program: &'p Program,
    /// For each quest's name, this has the values by their indexes.
    quests: BTreeMap<&'static str, BTreeMap<u32, f64>>,
}

impl<'p> SavedVariables<'p> {
    pub fn read(path: &Path, program: &'p Program) -> Result<Self> {
        let bytes = files::read(path, save::LIMIT_MB)?;
        let save = Save::parse(&bytes)?;
        let our_index = save.plugins.iter().position(|name| name.eq_ignore_ascii_case(PLUGIN_FILE));
        let mut quests = BTreeMap::new();
        if let Some(our_index) = our_index {
            for quest in [MAIN_QUEST, CHOICES_QUEST, SELF_TEST_QUEST] {
                let Some(id) = program.quest_id(quest) else { continue };
                let id_in_save = FormId::new(our_index.try_into()?, id.object());
                quests.insert(quest, save.quest_variables(id_in_save)?);
            }
        }
        Ok(Self { plugin_was_active: our_index.is_some(), program, quests })
    }

    /// Returns 0 for a variable that the save lacks, because the game does not save a 0.
    pub fn value(&self, quest: &str, variable: &str) -> f64 {
        self.stored_value(quest, variable).unwrap_or(0.0)
    }

    /// Returns `None` for a variable that the save or the plugin lacks.
    pub fn stored_value(&self, quest: &str, variable: &str) -> Option<f64> {
        let index = self.program.variable_index(quest, variable)?;
        self.quests.get(quest)?.get(&index.into()).copied()
    }
}
