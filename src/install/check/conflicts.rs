//! Warns of other active plugins that set the same game settings as ours, or override our records.

use anyhow::Result;
use esplugin::{GameId, ParseOptions};

use crate::base::text::counted;
use crate::base::{Build, Remedy, files};
use crate::install::advice::AdviceContext;
use crate::install::finding::{Code, Finding};
use crate::install::game_settings::{self, GameSettings};
use crate::install::load_order::ActivePlugin;
use crate::plugin::{Reader, vanilla};
use crate::settings::{Setting, Table};

/// An active plugin, with those of its game settings that our plugin sets too.
struct SharedSettings<'o> {
    plugin: &'o ActivePlugin,
    settings: GameSettings,
}

/// A game setting to which another plugin gives another value than ours does.
struct Clash {
    setting: String,
    /// The other plugin's value, and which value wins.
    description: String,
}

/// `table` has the settings of the installed mod.
pub fn check(
    context: &AdviceContext,
    ours: &esplugin::Plugin,
    table: &Table,
) -> Result<Vec<Finding>> {
    let our_name = ours.filename().unwrap_or_default();
    let our_settings = game_settings::read_all(ours.path())?;
    let mut findings = Vec::new();

    let mut in_load_order = Vec::new();
    for plugin in context.order.plugins.iter().filter(|plugin| !plugin.is_named(vanilla::MASTER)) {
        match game_settings::read_shared(&plugin.path, &our_settings) {
            Ok(settings) => in_load_order.push(SharedSettings { plugin, settings }),
            Err(error) => findings.push(not_checked_warning(context, plugin, &error)),
        }
    }

    for other in in_load_order.iter().filter(|other| !other.plugin.is_named(&our_name)) {
        let clashes = clashes_with(context, other, &our_settings, &in_load_order);
        if !clashes.is_empty() {
            findings.push(clash_warning(context, other.plugin, &clashes, table)?);
        }
        // Only a plugin that has ours as a master can override our own records.
        if other.plugin.needs(&our_name) {
            match override_warning(context, other.plugin, ours, &our_name) {
                Ok(warning) => findings.push(warning),
                Err(error) => findings.push(not_checked_warning(context, other.plugin, &error)),
            }
        }
    }
    Ok(findings)
}

fn not_checked_warning(
    context: &AdviceContext,
    plugin: &ActivePlugin,
    error: &anyhow::Error,
) -> Finding {
    let message = format!("{} was not checked", plugin.shown());
    let remedy = format!("{}. Or install that mod again.", context.how_to_deactivate(plugin));
    Finding::warning(Code::OtherPluginUnreadable, message, remedy).because_of(error)
}

fn clashes_with(
    context: &AdviceContext,
    other: &SharedSettings,
    our_settings: &GameSettings,
    in_load_order: &[SharedSettings],
) -> Vec<Clash> {
    let mut clashes = Vec::new();
    for (key, theirs) in &other.settings {
        let Some(ours) = our_settings.get(key) else { continue };
        if ours.value == theirs.value {
            continue;
        }
        // The script sets our value at every load, whatever the load order is.
        let winner = if context.has_scripts() {
            format!("ours wins, {} unless the INI says otherwise", ours.value)
        } else {
            last_to_set(key, in_load_order).unwrap_or_default()
        };
        let description = format!("{} to {} ({winner})", ours.name, theirs.value);
        clashes.push(Clash { setting: ours.name.clone(), description });
    }
    clashes
}

/// Says which plugin loads last of those that have the setting `key`, and so wins.
fn last_to_set(key: &str, in_load_order: &[SharedSettings]) -> Option<String> {
    let last = in_load_order.iter().rfind(|plugin| plugin.settings.contains_key(key))?;
    Some(format!("{} of {} wins", last.settings.get(key)?.value, last.plugin.shown()))
}

fn clash_warning(
    context: &AdviceContext,
    other: &ActivePlugin,
    clashes: &[Clash],
    table: &Table,
) -> Result<Finding> {
    let descriptions: Vec<&str> = clashes.iter().map(|clash| clash.description.as_str()).collect();
    let message = format!("{} also sets {}.", other.shown(), descriptions.join("; "));
    // A plugin that was changed with another tool may have settings that rf-gen cannot leave out.
    let is_of_the_game = |name| table.named(name).and_then(Setting::vanilla).is_some();
    let can_be_left = clashes.iter().all(|clash| is_of_the_game(&clash.setting));
    let remedy = if can_be_left {
        let left_to_others = clashes.iter().map(|clash| clash.setting.clone()).collect();
        let install = context.reinstall_with(Build { left_to_others, ..Build::default() })?;
        install.followed_by(format!("That lets {} decide.", other.shown()))
    } else {
        Remedy::from(context.how_to_deactivate(other))
    };
    Ok(Finding::warning(Code::SettingClash, message, remedy))
}

fn override_warning(
    context: &AdviceContext,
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
    let is_bashed_patch =
        context.order.bashed_patch().is_some_and(|patch| patch.is_named(&other.name));
    let remedy = if is_bashed_patch {
        format!("Rebuild the patch in Wrye Bash, and import nothing from {our_name}.")
    } else {
        let deactivate = context.how_to_deactivate(other);
        format!("{deactivate}. Keep it only if it was made for this mod, not for the one of 2009.")
    };
    Ok(Finding::warning(
        Code::RecordsOverridden,
        format!("{} has {our_name} as a master, and overrides {overridden} of it.", other.shown()),
        remedy,
    ))
}
