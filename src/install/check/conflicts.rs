//! Other plugins that set what ours sets.

use anyhow::Result;
use esplugin::{GameId, ParseOptions};

use crate::base::files;
use crate::base::text::counted;
use crate::generate::INI_FILE;
use crate::install::finding::Finding;
use crate::install::load_order::{ActivePlugin, GameSettings, LoadOrder, game_settings};
use crate::plugin::{GameSetting, Reader, vanilla};

/// Each active plugin that shares game settings or other records with `ours`.
pub fn check(
    order: &LoadOrder,
    ours: &esplugin::Plugin,
    is_scripted: bool,
) -> Result<Vec<Finding>> {
    let (own, own_name) =
        (game_settings(ours.path(), |_| true)?, ours.filename().unwrap_or_default());
    let (mut findings, mut loaded) = (Vec::new(), Vec::new());
    for plugin in order.plugins.iter().filter(|it| !it.is_named(vanilla::MASTER)) {
        match game_settings(&plugin.path, |key| own.contains_key(key)) {
            Ok(settings) => loaded.push((plugin, settings)),
            Err(error) => findings.push(plugin.not_checked(&error)),
        }
    }
    for (other, theirs) in loaded.iter().filter(|(it, _)| !it.is_named(&own_name)) {
        findings.extend(shared_settings(other, theirs, &own, &loaded, is_scripted));
        // Only a plugin that has ours as a master can override our own records.
        if other.needs(&own_name) {
            let overridden = overridden_records(other, ours, &own_name);
            findings.push(overridden.unwrap_or_else(|error| other.not_checked(&error)));
        }
    }
    Ok(findings)
}

fn shared_settings(
    other: &ActivePlugin,
    theirs: &GameSettings,
    own: &GameSettings,
    in_order: &[(&ActivePlugin, GameSettings)],
    is_scripted: bool,
) -> Option<Finding> {
    let clash = |(key, theirs): (&String, &GameSetting)| {
        let ours = own.get(key).filter(|ours| ours.value != theirs.value)?;
        let (last, setting) =
            in_order.iter().rev().find_map(|(it, all)| Some((it, all.get(key)?)))?;
        let winner = match is_scripted {
            true => format!("ours wins, {} unless the INI says otherwise", ours.value),
            false => format!("{} of {} wins", setting.value, last.shown()),
        };
        Some(format!("{} to {} ({winner})", ours.name, theirs.value))
    };
    let clashes: Vec<String> = theirs.iter().filter_map(clash).collect();
    let remedy = match is_scripted {
        true => format!(
            "The script sets these at every load, whatever the load order. To have the other \
             values, put them in {INI_FILE}."
        ),
        false => "The plugin that loads last wins. Move the one that you prefer to the end.".into(),
    };
    let message = format!("{} also sets {}.", other.shown(), clashes.join("; "));
    (!clashes.is_empty()).then(|| Finding::warning(message, remedy))
}

fn overridden_records(
    other: &ActivePlugin,
    ours: &esplugin::Plugin,
    own_name: &str,
) -> Result<Finding> {
    // Our reader keeps from esplugin what is past a limit.
    Reader::open(files::open(&other.path)?)?.1.finish()?;
    let mut whole = esplugin::Plugin::new(GameId::Oblivion, &other.path);
    whole.parse_file(ParseOptions::whole_plugin())?;
    let shared = counted(ours.overlap_size(&[&whole])?, "record");
    Ok(Finding::warning(
        format!("{} has {own_name} as a master, and overrides {shared} of it.", other.shown()),
        "If it was made for the mod of 2009, deactivate it. If it is a Bashed Patch, rebuild it.",
    ))
}
