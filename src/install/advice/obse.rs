//! Checks OBSE, the script extender that the mod's scripts need.
//!
//! It must have the files that this edition of the game needs, be new enough, and have been running
//! when the player last saved.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::context::{AdviceContext, Command};
use crate::base::files::{self, shown};
use crate::base::text::excerpt;
use crate::base::{Build, Flag, Remedy};
use crate::install::finding::{Code, Finding};
use crate::install::setup::{Edition, LOADER_LOG, Log, ObseLogs, Setup};
use crate::repair::saves::SaveFile;
use crate::script::OBSE_VERSION;

const MAIN_LIBRARY: &str = "obse_1_2_416.dll";
const LOADER: &str = "obse_loader.exe";
const STEAM_LOADER: &str = "obse_steam_loader.dll";
const LAUNCHER: &str = "OblivionLauncher.exe";
const LAUNCHER_LIMIT_MB: u64 = 64;
const INSTALL_OBSE: &str = "Install xOBSE from https://github.com/llde/xOBSE beside Oblivion.exe, \
                            and start the game as its instructions say.";
const UPDATE_OBSE: &str = "Install the newest xOBSE from https://github.com/llde/xOBSE, and start \
                           the game once.";
/// OBSE writes its files a little before the game closes the save, so they may be this much older.
const TIME_TOLERANCE: Duration = Duration::from_secs(120);

/// A loader writes one of these into its log when it gives up, and each has its remedy. The words are
/// those of xOBSE's `loader` and `steam_loader`.
const REFUSALS: [(&str, &str); 5] = [
    ("checksum not found", UNKNOWN_GAME),
    ("Couldn't find OBSE DLL", INSTALL_OBSE),
    ("couldn't load dll", INSTALL_OBSE),
    ("UAC privilege elevation", "Start obse_loader.exe with \"Run as administrator\"."),
    (
        "terminating oblivion process",
        "Allow obse_loader.exe in your virus scanner, and start the game.",
    ),
];
const UNKNOWN_GAME: &str = "It does not know this Oblivion.exe. Update the game to its last patch, \
                            1.2.0416, or verify its files. Then start the game once.";

pub fn advise(context: &AdviceContext) -> Result<Vec<Finding>> {
    let setup = context.setup;
    if context.command == Command::Uninstall || !context.has_scripts() {
        return Ok(Vec::new());
    }
    if setup.edition == Edition::GamePass {
        return Ok(vec![game_pass_problem(context)?]);
    }
    if !setup.root.contains(MAIN_LIBRARY)? {
        return Ok(vec![missing_library_problem(setup)?]);
    }

    let mut findings = Vec::new();
    let logs = ObseLogs::find(&setup.root)?;
    if let Some(log) = &logs.of_obse {
        findings.extend(old_version_problem(&log.start()?));
    }
    findings.extend(start_finding(setup, &logs)?);
    Ok(findings)
}

/// Reports the first reason to think that OBSE does not start.
fn start_finding(setup: &Setup, logs: &ObseLogs) -> Result<Option<Finding>> {
    let save = setup.newest_save()?;
    let last_seen = last_seen_running(save, logs)?;
    let was_running_at = |time: SystemTime| {
        last_seen
            .is_some_and(|seen| time.duration_since(seen).unwrap_or_default() <= TIME_TOLERANCE)
    };
    if let Some(log) = &logs.of_loader
        && !was_running_at(log.modified)
        && let Some(problem) = refusal_problem(log)?
    {
        return Ok(Some(problem));
    }
    // If OBSE is known to start, it does not matter how the player has arranged that.
    let is_known_to_start = match save {
        Some(save) => was_running_at(save.modified),
        None => last_seen.is_some() && has_any_loader(setup)?,
    };
    if is_known_to_start {
        return Ok(None);
    }
    match loader_finding(setup)? {
        Some(finding) => Ok(Some(finding)),
        None => save.map(|save| not_started_warning(setup, &save.path)).transpose(),
    }
}

fn refusal_problem(log: &Log) -> Result<Option<Finding>> {
    let text = log.start()?;
    // The loader starts the Construction Set too, and that says nothing about the game.
    if text.contains("launching editor") {
        return Ok(None);
    }
    let Some((words, remedy)) = REFUSALS.into_iter().find(|(words, _)| text.contains(words)) else {
        return Ok(None);
    };
    let message =
        format!("OBSE's loader could not start the game: {} says `{words}`.", shown(&log.path));
    Ok(Some(Finding::problem(Code::ObseRefused, message, remedy)))
}

fn game_pass_problem(context: &AdviceContext) -> Result<Finding> {
    let message =
        "This is the Game Pass edition, which OBSE cannot start, so the mod's scripts cannot run.";
    let remedy = if context.command == Command::Check {
        let build = Build { is_settings_only: true, ..Build::default() };
        Remedy::from("Use the plugin that needs no OBSE.")
            .followed_by(context.reinstall_with(build)?)
    } else {
        Remedy::Give(Flag::SettingsOnly)
    };
    Ok(Finding::problem(Code::GamePass, message, remedy))
}

fn missing_library_problem(setup: &Setup) -> Result<Finding> {
    let message = if has_any_loader(setup)? {
        format!("OBSE lacks {MAIN_LIBRARY}, and the mod's scripts need it.")
    } else {
        "OBSE is missing, and the mod's scripts need it.".to_owned()
    };
    Ok(Finding::problem(Code::ObseMissing, message, INSTALL_OBSE))
}

fn has_any_loader(setup: &Setup) -> Result<bool> {
    Ok(setup.root.contains(LOADER)?
        || setup.root.contains(STEAM_LOADER)?
        || loader_replaces_launcher(setup)?)
}

/// Returns when OBSE last wrote its log, or its own file beside the newest save.
fn last_seen_running(save: Option<&SaveFile>, logs: &ObseLogs) -> Result<Option<SystemTime>> {
    let mut last_seen = logs.of_obse.as_ref().map(|log| log.modified);
    if let Some(co_save) = save.map(|save| save.path.with_extension("obse"))
        && files::exists(&co_save)?
    {
        last_seen = last_seen.max(Some(files::modified(&co_save)?));
    }
    Ok(last_seen)
}

/// Reports a loader that is missing, or that this edition of the game would not start.
fn loader_finding(setup: &Setup) -> Result<Option<Finding>> {
    // Mod Organizer 2 loads OBSE by itself, and under Proton it may be in the launcher's place.
    if setup.may_start_through_mod_organizer()? || loader_replaces_launcher(setup)? {
        return Ok(None);
    }
    let lacks = |file| format!("OBSE lacks {file}, which starts it in this edition of the game.");
    let has_loader = setup.root.contains(LOADER)?;
    let has_steam_loader = setup.root.contains(STEAM_LOADER)?;
    Ok(match setup.edition {
        Edition::Steam if has_steam_loader => None,
        Edition::Steam if has_loader => Some(Finding::warning(
            Code::ObseLoaderMissing,
            format!(
                "OBSE lacks {STEAM_LOADER}, so it starts only with {LOADER}, and not from Steam."
            ),
            INSTALL_OBSE,
        )),
        Edition::Steam => {
            Some(Finding::problem(Code::ObseLoaderMissing, lacks(STEAM_LOADER), INSTALL_OBSE))
        }
        Edition::Proton if has_loader => Some(Finding::problem(
            Code::ObseLoaderNotRenamed,
            "Under Proton, OBSE starts only if its loader takes the place of the game's launcher.",
            format!("Give {LAUNCHER} another name, then rename {LOADER} to {LAUNCHER}."),
        )),
        _ if has_loader => None,
        // This is only a warning, because the game may be a copy of Steam's.
        Edition::Other if has_steam_loader => {
            Some(Finding::warning(Code::ObseLoaderMissing, lacks(LOADER), INSTALL_OBSE))
        }
        _ => Some(Finding::problem(Code::ObseLoaderMissing, lacks(LOADER), INSTALL_OBSE)),
    })
}

fn not_started_warning(setup: &Setup, save: &Path) -> Result<Finding> {
    let message = format!("OBSE is installed, but was not running when {} was saved.", shown(save));
    let how = if setup.may_start_through_mod_organizer()? {
        "from Mod Organizer 2, with \"Force load libraries\" on"
    } else if setup.edition == Edition::Other {
        "with obse_loader.exe"
    } else {
        "from Steam"
    };
    let remedy = format!(
        "Start the game {how}, save, and check again. OBSE needs the game's last patch, 1.2.0416."
    );
    Ok(Finding::warning(Code::ObseNotStarted, message, remedy))
}

/// Whether the player has given OBSE's loader the name of the game's launcher. The loader holds
/// the name of its own log, and the real launcher does not.
fn loader_replaces_launcher(setup: &Setup) -> Result<bool> {
    let Some(launcher) = setup.root.find_existing(LAUNCHER)? else { return Ok(false) };
    let program = files::read(&launcher, LAUNCHER_LIMIT_MB)?;
    Ok(program.windows(LOADER_LOG.len()).any(|bytes| bytes == LOADER_LOG.as_bytes()))
}

/// The log has a line like `OBSE: initialize (version = 22.13 010201A0)`.
fn old_version_problem(log: &str) -> Option<Finding> {
    let (_, rest) = log.split_once("OBSE: initialize (version = ")?;
    let version = rest.split([' ', ')']).next()?;
    let major: u32 = version.split('.').next()?.parse().ok()?;
    if major >= OBSE_VERSION.into() {
        return None;
    }
    Some(Finding::problem(
        Code::ObseTooOld,
        format!(
            "OBSE was version {} when it last ran, and the mod needs {OBSE_VERSION} or later.",
            excerpt(version)
        ),
        UPDATE_OBSE,
    ))
}
