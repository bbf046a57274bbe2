//! Checks OBSE, the script extender that the mod's scripts need.
//!
//! It must have the files that this edition of the game needs, be new enough, and have been running
//! when the player last saved.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::context::{AdviceContext, Command};
use crate::base::files::{self, shown};
use crate::base::text::{self, excerpt};
use crate::base::{Build, Flag, Remedy};
use crate::install::finding::{Code, Finding};
use crate::install::setup::{Edition, Setup};
use crate::repair::saves::SaveFile;
use crate::script::OBSE_VERSION;

const MAIN_LIBRARY: &str = "obse_1_2_416.dll";
const LOADER: &str = "obse_loader.exe";
const LOADER_LOG: &str = "obse_loader.log";
const STEAM_LOADER: &str = "obse_steam_loader.dll";
const LAUNCHER: &str = "OblivionLauncher.exe";
const LAUNCHER_LIMIT_MB: u64 = 64;
const INSTALL_OBSE: &str = "Install xOBSE from https://github.com/llde/xOBSE beside Oblivion.exe, \
                            and start the game as its instructions say.";
const UPDATE_OBSE: &str = "Install the newest xOBSE from https://github.com/llde/xOBSE, and start \
                           the game once.";
/// OBSE writes its files a little before the game closes the save, so they may be this much older.
const TIME_TOLERANCE: Duration = Duration::from_secs(120);

/// The log that OBSE writes anew at each start of the game.
struct Log {
    modified: SystemTime,
    /// The first few pages of its text.
    start: String,
}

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
    let log = newest_log(setup)?;
    if let Some(log) = &log
        && let Some(problem) = old_version_problem(&log.start)
    {
        findings.push(problem);
    }
    let save = setup.newest_save()?;
    // If OBSE is known to start, it does not matter how the player has arranged that.
    if let Some(save) = save
        && was_running_for(save, log.as_ref())?
    {
        return Ok(findings);
    }
    if let Some(finding) = loader_finding(setup)? {
        findings.push(finding);
    } else if let Some(save) = save {
        findings.push(not_started_warning(setup, &save.path)?);
    }
    Ok(findings)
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
    let has_any_loader = setup.root.contains(LOADER)?
        || setup.root.contains(STEAM_LOADER)?
        || loader_replaces_launcher(setup)?;
    let message = if has_any_loader {
        format!("OBSE lacks {MAIN_LIBRARY}, and the mod's scripts need it.")
    } else {
        "OBSE is missing, and the mod's scripts need it.".to_owned()
    };
    Ok(Finding::problem(Code::ObseMissing, message, INSTALL_OBSE))
}

/// Whether OBSE wrote its log, or its own file beside the save, at the time of that save or later.
fn was_running_for(save: &SaveFile, log: Option<&Log>) -> Result<bool> {
    let is_recent = |written: SystemTime| written + TIME_TOLERANCE >= save.modified;
    if log.is_some_and(|log| is_recent(log.modified)) {
        return Ok(true);
    }
    let co_save = save.path.with_extension("obse");
    Ok(files::exists(&co_save)? && is_recent(files::modified(&co_save)?))
}

/// Reports a loader that is missing, or that this edition of the game would not start.
fn loader_finding(setup: &Setup) -> Result<Option<Finding>> {
    // Mod Organizer 2 loads OBSE by itself.
    if setup.instance.is_some() || loader_replaces_launcher(setup)? {
        return Ok(None);
    }
    let lacks = |file| format!("OBSE lacks {file}, which starts it in this edition of the game.");
    let has_loader = setup.root.contains(LOADER)?;
    let has_steam_loader = setup.root.contains(STEAM_LOADER)?;
    Ok(match setup.edition {
        Edition::Steam if has_steam_loader => None,
        Edition::Steam => {
            Some(Finding::problem(Code::ObseLoaderMissing, lacks(STEAM_LOADER), INSTALL_OBSE))
        }
        Edition::Proton if has_loader => Some(Finding::warning(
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
    let mut message =
        format!("OBSE is installed, but was not running when {} was saved.", shown(save));
    if let Some(path) = setup.root.find_existing(LOADER_LOG)? {
        let log = text::from_game(&files::read_start(&path)?);
        if let Some(last_line) = log.lines().rfind(|line| !line.trim().is_empty()) {
            message += &format!(" Its loader's log ends with `{}`.", excerpt(last_line));
        }
    }
    let how = if setup.instance.is_some() {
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

/// There may be several logs: OBSE adds a digit to the name if it cannot open `obse.log`.
fn newest_log(setup: &Setup) -> Result<Option<Log>> {
    let mut logs = Vec::new();
    for (name, path) in setup.root.by_name()? {
        if name.trim_end_matches(|letter: char| letter.is_ascii_digit()) == "obse.log" {
            logs.push((files::modified(&path)?, path));
        }
    }
    let Some((modified, path)) = logs.into_iter().max() else { return Ok(None) };
    Ok(Some(Log { modified, start: text::from_game(&files::read_start(&path)?) }))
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
