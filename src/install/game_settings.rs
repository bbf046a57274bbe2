//! Reads the game settings (GMST records) of plugins, so that they can be compared with ours.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::load_order::{ActivePlugin, LoadOrder};
use crate::base::files;
use crate::base::text::excerpt;
use crate::plugin::{GameSetting, Reader, RecordType, SettingValue};

/// The keys are the names in lower case. The game matches settings by name, whatever their FormIDs.
pub type GameSettings = BTreeMap<String, GameSetting>;

/// Reads all game settings of the plugin at `path`.
pub fn read_all(path: &Path) -> Result<GameSettings> {
    read_matching(path, |_| true)
}

/// Reads only the settings that `ours` has too. Those of many plugins are in memory at once.
pub fn read_shared(path: &Path, ours: &GameSettings) -> Result<GameSettings> {
    read_matching(path, |key| ours.contains_key(key))
}

fn read_matching(path: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<GameSettings> {
    let (_, reader) = Reader::open(files::open(path)?)?;
    let mut reader = reader.only(&[GameSetting::TAG]);
    let mut settings = GameSettings::new();
    while reader.advance()?.is_some() {
        let Ok(mut setting) = GameSetting::from_record(&reader.record()?) else { continue };
        let key = setting.name.to_lowercase();
        if !is_wanted(&key) {
            continue;
        }
        // A text may be very long, and it may be quoted in a message.
        if let SettingValue::Text(text) = &mut setting.value {
            *text = excerpt(text);
        }
        settings.insert(key, setting);
    }
    Ok(settings)
}

/// Returns the last active plugin that has copied all game settings of the plugin at `path`, as a
/// Bashed Patch does. Plugins that cannot be read are passed over.
pub fn merged_into<'o>(path: &Path, order: &'o LoadOrder) -> Option<&'o ActivePlugin> {
    let ours = read_all(path).ok()?;
    if ours.is_empty() {
        return None;
    }
    let mut others = order.plugins.iter().filter(|other| other.path != path);
    others
        .rfind(|other| read_shared(&other.path, &ours).is_ok_and(|theirs| has_all(&theirs, &ours)))
}

fn has_all(theirs: &GameSettings, ours: &GameSettings) -> bool {
    ours.iter().all(|(key, own)| theirs.get(key).is_some_and(|other| other.value == own.value))
}
