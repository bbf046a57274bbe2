//! Mod Organizer 2: one that is open, one that was not asked for, and files that hide ours.

use std::path::Path;

use anyhow::Result;

use super::{AdviceContext, Command};
use crate::base::files::{self, shown};
use crate::base::text::printable;
use crate::generate::{INI_FILE, PLUGIN_FILE};
use crate::install::finding::Finding;
use crate::install::setup::MOD_NAME;

pub fn advise(AdviceContext { setup, command, .. }: &AdviceContext) -> Result<Vec<Finding>> {
    let unused = |folder: &std::path::PathBuf| {
        Finding::warning(
            "Mod Organizer 2 manages this game, and has its own mods and list of plugins.",
            format!("If you play through it, give --mo2 \"{}\" in place of --game.", shown(folder)),
        )
    };
    let mut findings = Vec::from_iter(setup.unused_instances()?.iter().map(unused));
    if setup.instance.is_none() {
        return Ok(findings);
    }
    if setup.user_files.are_in_game_folder && *command != Command::Uninstall {
        findings.push(Finding::problem(
            "The Oblivion.ini beside the game has bUseMyGamesDirectory=0, so the game does not read \
             the lists of Mod Organizer 2.",
            "Set it to 1.",
        ));
    }
    if *command != Command::Check && is_open() {
        findings.push(Finding::warning(
            "Mod Organizer 2 is open, and may write its own lists over this change.",
            "Close it, and run this command again.",
        ));
    }
    for name in [PLUGIN_FILE, INI_FILE].into_iter().filter(|_| *command != Command::Uninstall) {
        let folders = &setup.data.0;
        let ours = folders.iter().position(|it| *it == setup.destination);
        // A mod that is not listed yet goes to the top, right below `overwrite`.
        let above = ours.or((*command == Command::Install).then_some(1)).unwrap_or(0);
        for folder in folders.iter().take(above) {
            findings.extend(files::find_existing(folder, name)?.map(|other| {
                Finding::warning(
                    format!("The game reads {}, not the one in the mod {MOD_NAME}.", shown(&other)),
                    "Delete that file, or switch off the mod that it is in.",
                )
            }));
        }
    }
    Ok(findings)
}

/// If the plugin is in our mod, and that is switched off.
pub fn why_hidden(AdviceContext { setup, plugin, .. }: &AdviceContext) -> Result<Option<Finding>> {
    let Some(instance) = &setup.instance else { return Ok(None) };
    let profile = printable(&instance.profile_name());
    Ok(files::contains(&setup.destination, plugin)?.then(|| {
        Finding::problem(
            format!("The mod {MOD_NAME} is switched off in the profile {profile}."),
            "Tick it in the left pane of Mod Organizer 2, or run `rf-gen install`.",
        )
    }))
}

/// A process that cannot be seen counts as closed. Linux cuts its name to 15 letters.
fn is_open() -> bool {
    let names = if cfg!(windows) {
        let tasks = std::process::Command::new("tasklist").arg("/NH").output();
        vec![tasks.map(|it| it.stdout).unwrap_or_default()]
    } else {
        let processes = files::list(Path::new("/proc")).unwrap_or_default();
        processes.iter().filter_map(|it| files::read_start(&it.join("comm")).ok()).collect()
    };
    names.iter().any(|it| String::from_utf8_lossy(it).contains("ModOrganizer.ex"))
}
