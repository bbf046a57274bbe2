//! The file `record.json`, which says what an install did, so that an uninstall can take back
//! just that. It lies in rf-gen's own folder, with the copies of the files that were replaced.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::setup::{RECORD_LIMIT_MB, Setup};
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::write::Contents;
use crate::generate::{Language, PLUGIN_FILE, is_our_plugin};
use crate::settings::Given;

/// Later releases must go on reading every earlier format.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    /// The key is the file's path below `Data`, with `/` between the parts.
    pub files: BTreeMap<String, InstalledFile>,
    /// The install made these folders below `Data`.
    pub folders: Vec<String>,
    /// The install added the whole mod's plugin to Plugins.txt.
    activated: bool,
    /// The install made Plugins.txt, which did not exist.
    pub made_active_list: bool,
    // The fields below may be missing.
    /// The version of rf-gen that made the last install or update.
    #[serde(default)]
    pub version: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub profile_lines: Vec<ProfileLine>,
    #[serde(default)]
    pub choices: RecordedChoices,
    /// The install added this plugin of game settings to Plugins.txt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    activated_settings_plugin: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed_lines: Vec<RemovedLine>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct InstalledFile {
    pub crc32: u32,
    /// Another file had this name before, and now lies in the folder `replaced`.
    pub replaced: bool,
}

/// A line that the install put into one of the lists of a Mod Organizer 2 profile.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProfileLine {
    /// This is the list's path below the folder of the profiles.
    pub list: String,
    pub line: String,
    /// The install made the list, which did not exist.
    pub made_list: bool,
    /// The line was there before, with `-` for its `+`.
    pub was_switched_off: bool,
}

/// The line of another plugin of ours, which the install took out of a list of active plugins.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RemovedLine {
    /// This is the list's path below the folder of the profiles, or `None` for the game's own list.
    pub profile_list: Option<String>,
    pub line: String,
    /// This is `None` if the removed line was the last one.
    pub next_line: Option<String>,
}

/// What the player chose for the install.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RecordedChoices {
    pub preset: Option<String>,
    #[serde(default)]
    pub language: Language,
    pub templates: Option<UserTemplates>,
    #[serde(default)]
    pub settings_only: bool,
    /// The values that the player gave, by the setting's name. An earlier release leaves this out,
    /// even when it installs over a record that has it.
    pub values: Option<BTreeMap<String, RecordedValue>>,
    /// The text of the INI that the install wrote, by which later edits are found.
    pub written_ini: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RecordedValue {
    Vanilla,
    #[serde(untagged)]
    Number(f64),
}

impl RecordedValue {
    /// Returns `None` for `Given::Default`, which means that nothing is chosen.
    pub fn of(given: Given) -> Option<Self> {
        match given {
            Given::Number(number) => Some(Self::Number(number)),
            Given::Vanilla => Some(Self::Vanilla),
            Given::Default => None,
        }
    }

    pub fn as_given(self) -> Given {
        match self {
            Self::Number(number) => Given::Number(number),
            Self::Vanilla => Given::Vanilla,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UserTemplates {
    pub folder: String,
    /// The text of each file is kept by its name, so that an update works once the folder is gone.
    pub copy: BTreeMap<String, String>,
}

impl InstalledFile {
    /// Tells whether `contents` are still those that the install wrote.
    pub fn matches(self, contents: &Contents) -> bool {
        crc32fast::hash(&contents.bytes) == self.crc32
    }
}

impl Default for Record {
    fn default() -> Self {
        Self {
            format: FORMAT,
            files: BTreeMap::new(),
            folders: Vec::new(),
            activated: false,
            made_active_list: false,
            version: None,
            profile_lines: Vec::new(),
            choices: RecordedChoices::default(),
            activated_settings_plugin: None,
            removed_lines: Vec::new(),
        }
    }
}

impl Record {
    /// Returns `None` if rf-gen has installed nothing here.
    pub fn read(setup: &Setup) -> Result<Option<Self>> {
        let path = setup.record();
        let Some(bytes) = files::read_if_present(&path, RECORD_LIMIT_MB)? else {
            return Ok(None);
        };
        let damaged = || {
            Failure::new(
                format!("{} is damaged", shown(&path)),
                "move that folder away, and put back by hand what its `replaced` folder holds",
            )
        };
        // The format is read first, since a later one may not fit these types.
        let json: serde_json::Value = serde_json::from_slice(&bytes).with_context(damaged)?;
        let format = json.get("format").and_then(serde_json::Value::as_u64);
        ensure!(
            format.is_none_or(|format| format <= FORMAT.into()),
            Failure::new(format!("{} is from a later rf-gen", shown(&path)), "use that one")
        );
        let mut record: Self = serde_json::from_value(json).with_context(damaged)?;
        // An uninstall changes each of these paths, so none may lead out of its folder.
        ensure!(record.paths().all(stays_in_its_folder), damaged());
        record.follow_rename(&setup.mod_name());
        Ok(Some(record))
    }

    /// When the player renames a mod, Mod Organizer 2 renames its line in every profile.
    fn follow_rename(&mut self, mod_name: &str) {
        for added in &mut self.profile_lines {
            if added.line.starts_with('+') {
                added.line = format!("+{mod_name}");
            }
        }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec_pretty(self)?)
    }

    /// Returns the name of the plugin that the install wrote.
    pub fn plugin(&self) -> Option<&str> {
        self.files.keys().map(String::as_str).find(|name| is_our_plugin(name))
    }

    /// Returns the plugin that the install added to the game's own Plugins.txt.
    pub fn added_plugin(&self) -> Option<&str> {
        if self.activated { Some(PLUGIN_FILE) } else { self.activated_settings_plugin.as_deref() }
    }

    pub fn set_added_plugin(&mut self, plugin: Option<&str>) {
        // Earlier releases take `activated` to mean the whole mod's plugin.
        self.activated = plugin == Some(PLUGIN_FILE);
        self.activated_settings_plugin = plugin.filter(|_| !self.activated).map(str::to_owned);
    }

    /// Takes the note that `line` was removed from a list out of the record, and returns the note.
    pub fn take_removed_line(
        &mut self,
        profile_list: Option<&str>,
        line: &str,
    ) -> Option<RemovedLine> {
        let index = self.removed_lines.iter().position(|removed| {
            removed.profile_list.as_deref() == profile_list
                && removed.line.eq_ignore_ascii_case(line)
        })?;
        Some(self.removed_lines.remove(index))
    }

    /// Returns the first line after `removed` that the install has not taken out too.
    pub fn next_line_that_stayed(&self, removed: &RemovedLine) -> Option<String> {
        let mut next_line = &removed.next_line;
        // Lines are taken out from the top down, so one pass follows a whole run of them.
        for other in &self.removed_lines {
            let is_same_list = other.profile_list == removed.profile_list;
            if is_same_list && next_line.as_ref() == Some(&other.line) {
                next_line = &other.next_line;
            }
        }
        next_line.clone()
    }

    fn paths(&self) -> impl Iterator<Item = &str> {
        let added_to = self.profile_lines.iter().map(|added| &added.list);
        let removed_from = self.removed_lines.iter().flat_map(|removed| &removed.profile_list);
        let lists = added_to.chain(removed_from);
        self.files.keys().chain(&self.folders).chain(lists).map(String::as_str)
    }
}

fn stays_in_its_folder(path: &str) -> bool {
    let path = path.replace('\\', "/");
    Path::new(&path).components().all(|part| matches!(part, Component::Normal(_)))
}

impl Setup {
    /// Returns where the file is kept that had the path `name` before the first install.
    pub(super) fn replaced_copy(&self, name: &str) -> Result<PathBuf> {
        files::join_ignoring_case(&self.own_folder.join("replaced"), name)
    }

    /// Returns the path after which copies of the edited file `name` are numbered.
    pub(super) fn edited_copy(&self, name: &str) -> PathBuf {
        let file_name = name.rsplit('/').next().unwrap_or(name);
        self.own_folder.join(file_name)
    }
}
