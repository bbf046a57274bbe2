//! Finds our mod among an instance's mods by what is in it, because players rename mods.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::instance::Instance;
use crate::base::files;
use crate::generate::{AUTHOR, GHOST, is_our_plugin};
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
    builds.retain(|folder| !is_backup(folder) && has_plugin_built_by_us(folder));
    let enabled = instance.enabled_mods()?;
    // The copy that the game loads comes first, and those that are switched off come last.
    builds.sort_by_key(|build| {
        enabled.iter().position(|folder| folder == build).unwrap_or(usize::MAX)
    });
    // A record must never be applied to a copy that the player got in another way.
    if record.is_some() {
        builds.retain(|build| is_recorded(build));
    } else {
        // An install switches the mod on, and with it any other plugin in that folder.
        builds.retain(|build| enabled.contains(build) || !has_other_plugin(build));
    }
    Ok(builds.into_iter().next().unwrap_or(usual))
}

/// Mod Organizer 2 names its copy of a mod `NAME_backup`, `NAME_backup1` and so on.
fn is_backup(folder: &Path) -> bool {
    let name = files::lower_case_name(folder);
    name.trim_end_matches(|letter: char| letter.is_ascii_digit()).ends_with("_backup")
}

fn has_other_plugin(folder: &Path) -> bool {
    let entries = files::list_if_present(folder).unwrap_or_default();
    entries
        .iter()
        .any(|path| files::has_plugin_extension(path) && !is_our_plugin(&files::name_of(path)))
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
    entries
        .into_iter()
        .filter(|path| is_our_plugin(files::lower_case_name(path).trim_end_matches(GHOST)))
}
