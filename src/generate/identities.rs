//! The FormIDs of the mod's records, and the indexes of its scripts' variables.
//!
//! Players' saves know records and variables only by these numbers, so none may ever change. Each
//! number follows from a name's position in a list of `identities.toml`.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::file::Files;
use crate::base::{Failure, FormId};

pub const IDENTITIES_FILE: &str = "identities.toml";

/// The numbers start high, because the original mod of 2009 has the same file name, and saves made
/// with it still hold state for its low numbers.
const FIRST_BUILT_IN_OBJECT: u32 = 0x7F_0000;
/// A user's records have a range of their own, so that a new built-in record does not shift them.
const FIRST_USER_OBJECT: u32 = 0x7F_8000;
/// A user's variables come after this index, for the same reason.
const LAST_BUILT_IN_VARIABLE: u16 = 1000;
/// The most names in one file. It is limited because names are found by linear search.
const MOST_NAMES: usize = 10_000;
/// The load-order byte of the plugin's own records. Its one master, Oblivion.esm, has 0.
const OWN_PLUGIN_INDEX: u8 = 1;

/// The contents of one `identities.toml`.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lists {
    forms: Vec<String>,
    /// The names of the variables, by the editor ID of their quest or ability.
    variables: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug)]
pub struct Identities {
    built_in: Lists,
    /// The user's lists. This is `None` for templates in the first release's layout, where an
    /// unlisted variable gets the next index after the built-in ones.
    user: Option<Lists>,
}

impl Identities {
    pub fn read(built_in: &Files) -> Result<Self> {
        Ok(Self { built_in: Lists::read(built_in)?, user: None })
    }

    pub fn with_user_lists(self, user_files: &Files) -> Result<Self> {
        Ok(Self { user: Some(Lists::read(user_files)?), ..self })
    }

    /// Returns the FormID of a record, or `None` if no list has it.
    pub fn listed(&self, editor_id: &str) -> Option<FormId> {
        let built_in = self.built_in.form(editor_id, FIRST_BUILT_IN_OBJECT);
        built_in.or_else(|| self.user.as_ref()?.form(editor_id, FIRST_USER_OBJECT))
    }

    /// Returns the name and index of each listed variable of the quest or ability `owner`.
    pub fn variables(&self, owner: &str) -> Vec<(String, u16)> {
        let mut variables: Vec<(String, u16)> = Vec::new();
        variables.extend(self.built_in.variables_of(owner).iter().cloned().zip(1..));
        if let Some(user) = &self.user {
            // The compiler numbers an unlisted variable after the highest index that it is given.
            // This placeholder without a name makes such variables start at 1001.
            variables.push((String::new(), LAST_BUILT_IN_VARIABLE));
            let indexes = LAST_BUILT_IN_VARIABLE + 1..;
            variables.extend(user.variables_of(owner).iter().cloned().zip(indexes));
        }
        variables
    }
}

impl Lists {
    fn read(files: &Files) -> Result<Self> {
        let Some(file) = files.get(IDENTITIES_FILE) else {
            return Ok(Self::default());
        };
        let lists: Self = file.parse_toml()?;
        let variable_count: usize = lists.variables.values().map(Vec::len).sum();
        if lists.forms.len() + lists.variables.len() + variable_count > MOST_NAMES {
            let message = format!("{} is past the limit of {MOST_NAMES} names", file.place);
            bail!(Failure::new(message, "list fewer"));
        }
        Ok(lists)
    }

    fn form(&self, editor_id: &str, first_object: u32) -> Option<FormId> {
        let mut numbered = self.forms.iter().zip(first_object..);
        let (_, object) = numbered.find(|(name, _)| name.eq_ignore_ascii_case(editor_id))?;
        Some(FormId::new(OWN_PLUGIN_INDEX, object))
    }

    fn variables_of(&self, owner: &str) -> &[String] {
        match self.variables.iter().find(|(name, _)| name.eq_ignore_ascii_case(owner)) {
            Some((_, variables)) => variables,
            None => &[],
        }
    }
}

/// Looks up the FormIDs for one build. It collects the unlisted names, so that one error can report
/// them all.
pub struct FormLookup<'i> {
    identities: &'i Identities,
    unlisted: Vec<String>,
}

impl<'i> FormLookup<'i> {
    pub fn new(identities: &'i Identities) -> Self {
        Self { identities, unlisted: Vec::new() }
    }

    /// Returns the FormID of a record. For an unlisted name it returns 0, and `check_all_listed`
    /// will then return an error.
    pub fn form(&mut self, editor_id: &str) -> FormId {
        if let Some(id) = self.identities.listed(editor_id) {
            return id;
        }
        if !self.unlisted.iter().any(|name| name == editor_id) {
            self.unlisted.push(editor_id.to_owned());
        }
        FormId::default()
    }

    pub fn check_all_listed(&self) -> Result<()> {
        if self.unlisted.is_empty() {
            return Ok(());
        }
        let quoted: Vec<String> = self.unlisted.iter().map(|name| format!("\"{name}\"")).collect();
        let remedy = format!(
            "add {} to the end of `forms = [...]` in the {IDENTITIES_FILE} at the top of your \
             templates",
            quoted.join(", ")
        );
        bail!(Failure::new("saves know records by number", remedy))
    }
}
