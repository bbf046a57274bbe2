//! Warns of other active plugins that set the same game settings as ours, or override our records.

use anyhow::Result;
use esplugin::{GameId, ParseOptions};

use crate::base::files;
use crate::base::text::counted;
use crate::generate::INI_FILE;
use crate::install::advice::AdviceContext;
use crate::install::finding::{Code, Finding};
use crate::install::game_settings::{self, GameSettings};
use crate::install::load_order::ActivePlugin;
use crate::plugin::{Reader, vanilla};

/// An active plugin, with those of its game settings that our plugin sets too.
struct SharedSettings<'o> {
    plugin: &'o ActivePlugin,
    settings: GameSettings,
}

pub fn check(context: &AdviceContext, ours: &esplugin::Plugin) -> Result<Vec<Finding>> {
    let our_name = ours.filename().unwrap_or_default();
    let our_settings = game_settings::read_all(ours.path())?;
    let mut findings = Vec::new();

    let mut in_load_order = Vec::new();
    for plugin in context.order.plugins.iter().filter(|plugin| !plugin.is_named(vanilla::MASTER)) {
        match game_settings::read_shared(&plugin.path, &our_settings) {
            Ok(settings) => in_load_order.push(SharedSettings { plugin, settings }),
            Err(error) => findings.push(not_checked_warning(plugin, &error)),
        }
    }

    for other in in_load_order.iter().filter(|other| !other.plugin.is_named(&our_name)) {
        if let Some(warning) = settings_warning(context, other, &our_settings, &in_load_order) {
            findings.push(warning);
        }
        // Only a plugin that has ours as a master can override our own records.
        if other.plugin.needs(&our_name) {
            match override_warning(other.plugin, ours, &our_name) {
                Ok(warning) => findings.push(warning),
                Err(error) => findings.push(not_checked_warning(other.plugin, &error)),
            }
        }
    }
    Ok(findings)
}

fn not_checked_warning(plugin: &ActivePlugin, error: &anyhow::Error) -> Finding {
    Finding::warning(
        Code::OtherPluginUnreadable,
        format!("{} was not checked", plugin.shown()),
        "Reinstall it.",
    )
    .because_of(error)
}

/// Lists the settings to which `other` gives another value than we do, and says which value wins.
fn settings_warning(
    context: &AdviceContext,
    other: &SharedSettings,
    our_settings: &GameSettings,
    in_load_order: &[SharedSettings],
) -> Option<Finding> {
    let mut differences = Vec::new();
    for (key, theirs) in &other.settings {
        let Some(ours) = our_settings.get(key) else { continue };
        if ours.value == theirs.value {
            continue;
        }
        let winner = if context.has_scripts() {
            format!("ours wins, {} unless the INI says otherwise", ours.value)
        } else {
            let last = in_load_order.iter().rfind(|plugin| plugin.settings.contains_key(key))?;
            format!("{} of {} wins", last.settings.get(key)?.value, last.plugin.shown())
        };
        differences.push(format!("{} to {} ({winner})", ours.name, theirs.value));
    }
    if differences.is_empty() {
        return None;
    }
    let message = format!("{} also sets {}.", other.plugin.shown(), differences.join("; "));
    let remedy = if context.has_scripts() {
        format!(
            "The script sets these at every load, whatever the load order. To have the other \
             values, put them in {INI_FILE}."
        )
    } else {
        "The plugin that loads last wins. Move the one that you prefer to the end.".to_owned()
    };
    Some(Finding::warning(Code::SettingClash, message, remedy))
}

fn override_warning(
    other: &ActivePlugin,
    ours: &esplugin::Plugin,
    our_name: &str,
) -> Result<Finding> {
    // Check the file with our reader first, because esplugin has no size or depth limits.
    let (_, reader) = Reader::open(files::open(&other.path)?)?;
    reader.finish()?;
    let mut theirs = esplugin::Plugin::new(GameId::Oblivion, &other.path);
    theirs.parse_file(ParseOptions::whole_plugin())?;
    let overridden = counted(ours.overlap_size(&[&theirs])?, "record");
    Ok(Finding::warning(
        Code::RecordsOverridden,
        format!("{} has {our_name} as a master, and overrides {overridden} of it.", other.shown()),
        "If it was made for the mod of 2009, deactivate it. If it is a Bashed Patch, rebuild it.",
    ))
}
