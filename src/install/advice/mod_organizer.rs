//! Warns of trouble with Mod Organizer 2: it is open, it was not asked for, or a mod hides our files.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::context::{AdviceContext, Command};
use crate::base::Flag;
use crate::base::files::{self, shown};
use crate::base::text::printable;
use crate::generate::{INI_FILE, PLUGIN_FILE};
use crate::install::finding::{Code, Finding};

pub fn advise(context: &AdviceContext) -> Result<Vec<Finding>> {
    let AdviceContext { setup, command, .. } = *context;
    let mut findings = Vec::new();
    for folder in setup.unused_instances()? {
        findings.push(Finding::warning(
            Code::Mo2NotUsed,
            "Mod Organizer 2 manages this game, and has its own mods and list of plugins.",
            Flag::InstanceInPlaceOfGame(folder),
        ));
    }
    if setup.instance.is_none() {
        return Ok(findings);
    }
    if command != Command::Uninstall && setup.user_files.are_in_game_folder {
        findings.push(Finding::problem(
            Code::Mo2ListsNotRead,
            "The Oblivion.ini beside the game has bUseMyGamesDirectory=0, so the game does not read \
             the lists of Mod Organizer 2.",
            "Set it to 1.",
        ));
    }
    if command != Command::Check && is_open() {
        findings.push(Finding::warning(
            Code::Mo2Open,
            "Mod Organizer 2 is open, and may write its own lists over this change.",
            "Close it, and run this command again.",
        ));
    }
    if command == Command::Uninstall {
        for folder in setup.data.0.iter().filter(|folder| **folder != setup.destination) {
            if let Some(copy) = files::find_existing(folder, context.plugin)? {
                let message = format!("Another copy of the plugin stays, as {}.", shown(&copy));
                findings.push(Finding::note(Code::Mo2FileHidden, message));
            }
        }
    } else {
        let mod_name = printable(&setup.mod_name());
        for other in files_that_hide_ours(context)? {
            findings.push(Finding::warning(
                Code::Mo2FileHidden,
                format!("The game reads {}, not the one in the mod {mod_name}.", shown(&other)),
                "Delete that file, or switch off the mod that it is in.",
            ));
        }
    }
    Ok(findings)
}

/// Returns the copies of our plugin and our INI that lie in folders which win over our mod.
pub fn files_that_hide_ours(context: &AdviceContext) -> Result<Vec<PathBuf>> {
    let setup = context.setup;
    let Some(instance) = &setup.instance else { return Ok(Vec::new()) };
    // An install switches our mod on. For `check`, `why_hidden` reports that it is off.
    if context.command == Command::Check && !setup.data.0.contains(&setup.destination) {
        return Ok(Vec::new());
    }
    let folders_above = instance.enabled_mods_above(&setup.mod_name())?;
    let mut copies = Vec::new();
    for name in [PLUGIN_FILE, INI_FILE] {
        for folder in &folders_above {
            copies.extend(files::find_existing(folder, name)?);
        }
    }
    Ok(copies)
}

/// Explains why the game does not see our plugin, if the reason is that our mod is switched off.
pub fn why_hidden(context: &AdviceContext) -> Result<Option<Finding>> {
    let Some(instance) = &context.setup.instance else { return Ok(None) };
    if !files::contains(&context.setup.destination, context.plugin)? {
        return Ok(None);
    }
    let mod_name = printable(&context.setup.mod_name());
    let profile = printable(&instance.profile_name());
    Ok(Some(Finding::problem(
        Code::Mo2ModOff,
        format!("The mod {mod_name} is switched off in the profile {profile}."),
        "Tick it in the left pane of Mod Organizer 2.",
    )))
}

/// Whether Mod Organizer 2 is running. If the processes cannot be listed, it counts as closed.
fn is_open() -> bool {
    // Linux cuts the name of a process to 15 letters.
    let names_mod_organizer =
        |text: &[u8]| String::from_utf8_lossy(text).contains("ModOrganizer.ex");
    if cfg!(windows) {
        let tasks = std::process::Command::new("tasklist").arg("/NH").output();
        return tasks.is_ok_and(|tasks| names_mod_organizer(&tasks.stdout));
    }
    let processes = files::list(Path::new("/proc")).unwrap_or_default();
    let mut names = processes.iter().flat_map(|process| files::read_start(&process.join("comm")));
    names.any(|name| names_mod_organizer(&name))
}
