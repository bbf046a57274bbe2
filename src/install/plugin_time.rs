//! Chooses the file time of a new plugin. The game loads plugins in the order of their file times.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::load_order::LoadOrder;
use crate::base::files;
use crate::generate::{GHOST, is_our_plugin};

/// Sorting tools set plugins 60 seconds apart, so this falls between two of them.
const GAP_BEFORE_PATCH: Duration = Duration::from_secs(30);
/// Some drives store file times in steps of 2 seconds.
const SMALLEST_STEP: Duration = Duration::from_secs(2);

/// Returns a time that no other plugin has, since two plugins with one time have no sure order.
///
/// `time_of_ghost` belongs to a ghosted copy of the plugin. `leaving` names the plugins that the
/// install removes, whose times become free.
pub fn for_new_plugin(
    order: &LoadOrder,
    time_of_ghost: Option<SystemTime>,
    leaving: &[&str],
) -> Result<SystemTime> {
    let mut time = time_of_ghost
        .or_else(|| time_of_our_active_plugin(order))
        .or_else(|| order.bashed_patch()?.modified.checked_sub(GAP_BEFORE_PATCH))
        .unwrap_or_else(SystemTime::now);
    let taken = seconds_of_other_plugins(order, leaving)?;
    while taken.contains(&whole_seconds(time)) && time >= SystemTime::UNIX_EPOCH + SMALLEST_STEP {
        time -= SMALLEST_STEP;
    }
    Ok(time)
}

/// A plugin that replaces another one of ours takes over its place in the load order.
fn time_of_our_active_plugin(order: &LoadOrder) -> Option<SystemTime> {
    let ours = order.plugins.iter().find(|plugin| is_our_plugin(&plugin.name))?;
    Some(ours.modified)
}

/// Inactive plugins count too, because Wrye Bash marks any two that share a second.
fn seconds_of_other_plugins(order: &LoadOrder, leaving: &[&str]) -> Result<HashSet<u64>> {
    let mut seconds = HashSet::new();
    for name in order.in_data.names() {
        let unghosted = name.trim_end_matches(GHOST);
        let is_plugin = files::has_plugin_extension(Path::new(unghosted));
        let is_leaving = leaving.iter().any(|plugin| plugin.eq_ignore_ascii_case(unghosted));
        if is_plugin
            && !is_leaving
            && let Some(path) = order.in_data.find(name)?
        {
            seconds.insert(whole_seconds(files::modified(&path)?));
        }
    }
    Ok(seconds)
}

fn whole_seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}
