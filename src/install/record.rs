//! What an install did, so that an uninstall can take back just that.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::choices::Remembered;
use super::setup::Setup;
use crate::base::files::{self, shown};
use crate::base::write::Contents;

/// Later releases must go on reading every earlier format.
const FORMAT: u32 = 1;
/// It can hold a copy of the user's templates.
const LIMIT_MB: u64 = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub(super) format: u32,
    /// By their path below `Data`, with `/` between the parts.
    pub files: BTreeMap<String, Installed>,
    /// Those below `Data` that the install made.
    pub folders: Vec<String>,
    /// Whether the install added the plugin to Plugins.txt.
    pub activated: bool,
    /// Whether it made that file.
    pub made_active_list: bool,
    /// The first release wrote none of the rest, and passes over it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub profile_lines: Vec<ProfileLine>,
    #[serde(default)]
    pub choices: Remembered,
}

/// One that the install put into a list of a profile of Mod Organizer 2.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProfileLine {
    /// Below the folder of the profiles.
    pub list: String,
    pub line: String,
    pub made_list: bool,
    /// Whether it was there before, with `-` for its `+`.
    pub was_switched_off: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Installed {
    pub crc32: u32,
    /// Whether a file was there before, and now lies in the `replaced` folder.
    pub replaced: bool,
}

impl Installed {
    /// Whether `contents` are still those that the install wrote.
    pub fn is(self, contents: &Contents) -> bool {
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
            profile_lines: Vec::new(),
            choices: Remembered::default(),
        }
    }
}

impl Record {
    pub fn read(setup: &Setup) -> Result<Option<Self>> {
        let path = setup.record();
        let Some(bytes) = files::read_if_present(&path, LIMIT_MB)? else {
            return Ok(None);
        };
        let damaged = || {
            format!(
                "{} is damaged; move that folder away, and put back by hand what its `replaced` folder holds",
                shown(&path)
            )
        };
        let value: serde_json::Value = serde_json::from_slice(&bytes).with_context(damaged)?;
        let is_newer =
            value.get("format").and_then(serde_json::Value::as_u64) > Some(FORMAT.into());
        ensure!(!is_newer, "{} is from a later rf-gen; use that one", shown(&path));
        let record: Self = serde_json::from_value(value).with_context(damaged)?;
        // These files will be removed, so none may lie outside Data.
        let is_below = |path: &String| {
            Path::new(&path.replace('\\', "/"))
                .components()
                .all(|it| matches!(it, Component::Normal(_)))
        };
        let lists = record.profile_lines.iter().map(|it| &it.list);
        ensure!(record.files.keys().chain(&record.folders).chain(lists).all(is_below), damaged());
        Ok(Some(record))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec_pretty(self)?)
    }
}

impl Setup {
    /// Where the file that was at `path` before the first install lies.
    pub(super) fn replaced(&self, path: &str) -> Result<PathBuf> {
        files::join_ignoring_case(&self.own_folder.join("replaced"), path)
    }

    /// Copies of the edited file at `path` are named after this one, and stay for good.
    pub(super) fn edited(&self, path: &str) -> PathBuf {
        self.own_folder.join(path.rsplit('/').next().unwrap_or(path))
    }
}
