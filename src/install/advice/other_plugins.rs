//! Warns of other plugins that do what ours does, that need ours, or that stop the game from starting.

use std::path::Path;

use anyhow::Result;

use super::context::{AdviceContext, Command};
use crate::base::text::printable;
use crate::generate::{self, PLUGIN_FILE};
use crate::install::finding::{Code, Finding};
use crate::install::load_order::ActivePlugin;

pub fn advise(context: &AdviceContext) -> Result<Vec<Finding>> {
    let AdviceContext { order, plugin: ours, .. } = *context;
    let others = order.plugins.iter().filter(|plugin| !plugin.is_named(ours));
    let mut findings = Vec::new();
    match context.command {
        // At an install, also warn of conflicting plugins that are inactive.
        Command::Install => {
            for name in order.in_data.names().filter(|name| !name.eq_ignore_ascii_case(ours)) {
                if let Some(message) = conflict_message(name) {
                    findings.push(Finding::warning(Code::SameJob, message, "Keep it deactivated."));
                }
            }
        }
        Command::Uninstall => {
            for dependant in others.filter(|other| other.needs(ours)) {
                findings.push(dependant_warning(dependant, ours));
            }
        }
        Command::Check => {
            for other in others {
                if let Some(message) = conflict_message(&other.name) {
                    let remedy = context.how_to_deactivate(other);
                    findings.push(Finding::warning(Code::SameJob, message, remedy));
                }
                if let Some(problem) = missing_master_problem(context, other) {
                    findings.push(problem);
                }
            }
        }
    }
    Ok(findings)
}

fn dependant_warning(dependant: &ActivePlugin, ours: &str) -> Finding {
    Finding::warning(
        Code::NeededAsMaster,
        format!(
            "{} has {ours} as a master, and without that the game crashes at its start.",
            dependant.shown()
        ),
        "Deactivate it. If it is a Bashed Patch, rebuild it.",
    )
}

fn missing_master_problem(context: &AdviceContext, plugin: &ActivePlugin) -> Option<Finding> {
    let master = plugin.masters().find(|master| !context.order.in_data.has_name(master))?;
    let message = format!(
        "{} needs {}, which is missing, so the game loads no plugin at all.",
        plugin.shown(),
        printable(master)
    );
    let remedy = format!("{}. Or install what is missing.", context.how_to_deactivate(plugin));
    Some(Finding::problem(Code::OtherMasterMissing, message, remedy))
}

fn conflict_message(file_name: &str) -> Option<String> {
    Some(format!("{} {}.", printable(file_name), known_conflict(file_name)?))
}

/// Returns the letters of a name in lower case. Many plugins are published under several spellings
/// and with a version in their name, so only the letters are compared.
pub fn letters_of(file_name: &str) -> String {
    file_name.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect()
}

/// Says how the plugin of this name conflicts with ours, or returns `None` if it is not known to.
fn known_conflict(file_name: &str) -> Option<&'static str> {
    let letters = letters_of(file_name);
    let has = |word| letters.contains(word);
    if file_name.eq_ignore_ascii_case(PLUGIN_FILE) || !letters.ends_with("esp") {
        None
    } else if generate::is_settings_only(Path::new(file_name)) {
        Some("holds the same settings a second time")
    } else if letters.starts_with("realisticfatigue") || letters.starts_with("realisticrunning") {
        Some("belongs to the mod of 2009, and does part of the same job")
    } else if has("encumbrance") && has("fatigue") {
        Some("also drains fatigue for load, so load would count twice")
    } else if has("realisticfatigue") || has("fatiguedrunning") || has("fatiguerun") {
        Some("also drains fatigue for running, so running would count twice")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::known_conflict;

    #[test]
    fn each_known_plugin_is_recognised_in_any_spelling() {
        for (name, reason) in [
            ("RFSettings-hard.esp", "the same settings"),
            ("RealisticFatigue-hard.esp", "mod of 2009"),
            ("Realistic Running.ESP", "mod of 2009"),
            ("SM_EncumbranceAndFatigue.esp", "for load"),
            ("More Realistic Fatigue.esp", "for running"),
            ("DA Fatigued Running.esp", "for running"),
            ("FatigueRun.esp", "for running"),
        ] {
            assert!(known_conflict(name).is_some_and(|found| found.contains(reason)), "{name}");
        }
    }

    #[test]
    fn our_own_files_and_harmless_plugins_are_not_named() {
        for name in [
            "realisticfatigue.esp",
            "RealisticFatigue.ini",
            "RealisticRunning.esp.ghost",
            "RealisticHealth.esp",
            "RealisticEncumbranceAndBurden.esp",
        ] {
            assert_eq!(known_conflict(name), None, "{name}");
        }
    }
}
