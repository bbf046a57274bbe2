//! Finds our mod among an instance's mods by what is in it, because players rename mods.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::instance::Instance;
use crate::base::files;
use crate::generate::{AUTHOR, is_our_plugin};
use crate::install::setup::own_folder::RecordSummary;
use crate::plugin::Reader;

/// A first install gives this name to the mod, and to its folder.
const USUAL_NAME: &str = "Realistic Fatigue";
/// No plugin that rf-gen builds is larger than this.
const PLUGIN_LIMIT_MB: u64 = 64;

/// Returns the folder of our mod, which does not exist before the first install.
pub fn our_mod(instance: &Instance, record: Option<RecordSummary>) -> Result<PathBuf> {
    let usual = files::join_ignoring_case(&instance.mods, USUAL_NAME)?;
    let is_recorded =
        |folder: &Path| record.as_ref().is_some_and(|record| has_recorded_plugin(folder, record));
    if is_recorded(&usual) {
        return Ok(usual);
    }

    let mut builds = files::list_if_present(&instance.mods)?;
    builds.retain(|folder| has_plugin_built_by_us(folder));
    let enabled = instance.enabled_mods()?;
    // The copy that the game loads comes first, and those that are switched off come last.
    builds.sort_by_key(|build| {
        enabled.iter().position(|folder| folder == build).unwrap_or(usize::MAX)
    });
    if let Some(renamed) = builds.iter().find(|folder| is_recorded(folder)) {
        return Ok(renamed.clone());
    }
    // The plugin that was installed has been changed or deleted, but its folder is still there.
    if record.is_some() && files::exists(&usual)? {
        return Ok(usual);
    }
    Ok(builds.into_iter().next().unwrap_or(usual))
}

fn has_recorded_plugin(folder: &Path, record: &RecordSummary) -> bool {
    let Some((_, recorded)) = record.files.iter().find(|(name, _)| is_our_plugin(name)) else {
        return false;
    };
    let mut contents =
        plugins_in(folder).filter_map(|path| files::read(&path, PLUGIN_LIMIT_MB).ok());
    contents.any(|bytes| crc32fast::hash(&bytes) == recorded.crc32)
}

/// The mod of 2009 has a plugin of the same name, but by another author.
fn has_plugin_built_by_us(folder: &Path) -> bool {
    let author_of =
        |path: &Path| -> Result<String> { Ok(Reader::open(files::open(path)?)?.0.author) };
    plugins_in(folder).any(|path| author_of(&path).is_ok_and(|author| author == AUTHOR))
}

/// Yields the files that are named like a plugin of ours. A mod that cannot be read has none.
fn plugins_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = files::list_if_present(folder).unwrap_or_default();
    entries.into_iter().filter(|path| {
        // Wrye Bash adds this ending to the name of an inactive plugin.
        is_our_plugin(files::lower_case_name(path).trim_end_matches(".ghost"))
    })
}
