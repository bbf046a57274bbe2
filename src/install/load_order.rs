//! The plugins that the game would load, in its order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::finding::Finding;
use super::setup::{List, Setup};
use crate::base::files;
use crate::base::text::{excerpt, printable};
use crate::plugin::{GameSetting, Header, Reader, RecordType, SettingValue};

pub const MOST_ACTIVE: usize = 255;
const MASTER_FLAG: u32 = 1;

pub struct ActivePlugin {
    pub name: String,
    pub path: PathBuf,
    pub modified: SystemTime,
    /// Nothing if it cannot be read.
    pub header: Option<Header>,
    is_master: bool,
}

pub struct LoadOrder {
    pub plugins: Vec<ActivePlugin>,
    /// The lines of the list of active plugins, whether or not there are such files.
    pub listed: Vec<String>,
}

impl LoadOrder {
    pub fn of(setup: &Setup) -> Result<Self> {
        let listed = Vec::from_iter(setup.read_active_list()?.names(setup.code_page));
        let (mut present, mut plugins) = (setup.data.by_name()?, Vec::new());
        let mut wanted =
            [listed.clone(), setup.user_files.test_files().map(str::to_owned).collect()].concat();
        while let Some(name) = wanted.pop() {
            // The game passes over a plugin that is gone or empty, and loads masters unasked.
            if let Some(path) = present.remove(&name.to_lowercase())
                && files::metadata(&path)?.is_some_and(|it| it.len() > 0 || !it.is_file())
            {
                let plugin = ActivePlugin::at(path)?;
                wanted.extend(plugin.masters().map(str::to_owned));
                plugins.push(plugin);
            }
        }
        // Mod Organizer 2 gives the files their times from its own list.
        let mut order = BTreeMap::new();
        if let Some(instance) = &setup.instance {
            let list = List::read(&instance.order_list()?)?;
            order.extend(list.names(encoding_rs::UTF_8).map(|it| it.to_lowercase()).zip(0..));
        }
        plugins.sort_by_cached_key(|it| {
            let place = order.get(&it.name.to_lowercase()).copied().unwrap_or(usize::MAX);
            (!it.is_master, place, it.modified, Reverse(it.name.to_uppercase()))
        });
        Ok(Self { plugins, listed })
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.plugins.iter().position(|it| it.is_named(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// Wrye Bash knows its own patch by this author.
    pub fn bashed_patch(&self) -> Option<&ActivePlugin> {
        let is_patch = |header: &Header| header.author == "BASHED PATCH";
        self.plugins.iter().find(|it| it.header.as_ref().is_some_and(is_patch))
    }
}

impl ActivePlugin {
    pub fn at(path: PathBuf) -> Result<Self> {
        let read = |file| {
            let (header, mut reader) = Reader::open(file).ok()?;
            Some((header, reader.record().ok()?.flags & MASTER_FLAG != 0))
        };
        let (header, is_master) = files::open(&path).ok().and_then(read).unzip();
        Ok(Self {
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            modified: files::modified(&path)?,
            header,
            is_master: is_master == Some(true),
            path,
        })
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    pub fn shown(&self) -> String {
        printable(&self.name)
    }

    pub fn masters(&self) -> impl Iterator<Item = &str> {
        self.header.iter().flat_map(|header| &header.masters).map(String::as_str)
    }

    pub fn needs(&self, master: &str) -> bool {
        self.masters().any(|it| it.eq_ignore_ascii_case(master))
    }

    pub fn not_checked(&self, error: &anyhow::Error) -> Finding {
        Finding::warning(format!("{} was not checked: {error:#}.", self.shown()), "Reinstall it.")
    }
}

/// By lower-case name: the game matches settings by name, whatever their FormIDs.
pub type GameSettings = BTreeMap<String, GameSetting>;

/// Those of many plugins are in memory at once, so each keeps only the ones that matter.
pub fn game_settings(path: &Path, matters: impl Fn(&str) -> bool) -> Result<GameSettings> {
    let mut reader = Reader::open(files::open(path)?)?.1.only(&[GameSetting::TAG]);
    let mut settings = BTreeMap::new();
    while reader.advance()?.is_some() {
        let Ok(mut setting) = GameSetting::from_record(&reader.record()?) else { continue };
        if let SettingValue::Text(text) = &mut setting.value {
            *text = excerpt(text);
        }
        let key = setting.name.to_lowercase();
        settings.extend(matters(&key).then_some((key, setting)));
    }
    Ok(settings)
}

/// The active plugin into which all the game settings of the plugin at `path` were merged.
pub fn merged_into<'o>(path: &Path, order: &'o LoadOrder) -> Option<&'o ActivePlugin> {
    // A plugin that cannot be read is reported elsewhere.
    let own = game_settings(path, |_| true).ok().filter(|it| !it.is_empty())?;
    let has_all = |theirs: GameSettings| {
        own.iter().all(|(key, ours)| theirs.get(key).is_some_and(|it| it.value == ours.value))
    };
    let mut others = order.plugins.iter().rev().filter(|it| it.path != path);
    others.find(|it| game_settings(&it.path, |key| own.contains_key(key)).is_ok_and(has_all))
}
