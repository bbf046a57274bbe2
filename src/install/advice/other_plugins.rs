//! Other plugins that do what ours does, need ours, or stop the game from starting.

use std::path::Path;

use anyhow::Result;

use super::{AdviceContext, Command};
use crate::base::text::printable;
use crate::generate::{self, PLUGIN_FILE};
use crate::install::finding::Finding;

pub fn advise(
    AdviceContext { setup, order, command, plugin }: &AdviceContext,
) -> Result<Vec<Finding>> {
    let others = order.plugins.iter().filter(|it| !it.is_named(plugin));
    let present = setup.data.by_name()?;
    let mut findings = Vec::new();
    match command {
        Command::Uninstall => findings.extend(others.filter(|it| it.needs(plugin)).map(|it| {
            Finding::warning(
                format!(
                    "{} has {plugin} as a master, and without that the game crashes at its start.",
                    it.shown()
                ),
                "Deactivate it. If it is a Bashed Patch, rebuild it.",
            )
        })),
        // One that is inactive today is worth a word now.
        Command::Install => {
            findings.extend(present.values().filter_map(|it| rival(it.file_name()?.to_str()?)));
        }
        Command::Check => {
            for other in others {
                findings.extend(rival(&other.name));
                let missing = other.masters().find(|it| !present.contains_key(&it.to_lowercase()));
                findings.extend(missing.map(|master| {
                    Finding::problem(
                        format!(
                            "{} needs {}, which is missing, so the game loads no plugin at all.",
                            other.shown(),
                            printable(master)
                        ),
                        "Deactivate it, or install what it needs.",
                    )
                }));
            }
        }
    }
    Ok(findings)
}

/// Each is published under several spellings, so only the letters count.
fn rival(name: &str) -> Option<Finding> {
    let letters: String = name.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
    let has = |word| letters.contains(word);
    let what = match () {
        () if name.eq_ignore_ascii_case(PLUGIN_FILE) || !letters.ends_with("esp") => return None,
        () if generate::is_settings_only(Path::new(name)) => {
            "holds the same settings a second time"
        }
        () if letters.starts_with("realisticfatigue")
            || letters.starts_with("realisticrunning") =>
        {
            "belongs to the mod of 2009, and does part of the same job"
        }
        () if has("encumbrance") && has("fatigue") => {
            "also drains fatigue for load, so load would count twice"
        }
        () if has("realisticfatigue") || has("fatiguedrunning") || has("fatiguerun") => {
            "also drains fatigue for running, so running would count twice"
        }
        () => return None,
    };
    Some(Finding::warning(format!("{} {what}.", printable(name)), "Keep it deactivated."))
}
