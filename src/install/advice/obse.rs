//! Whether OBSE is there as this edition needs it, and whether it started when the player last played.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::{AdviceContext, Command};
use crate::base::files::{self, shown};
use crate::base::text::{self, excerpt};
use crate::install::finding::Finding;
use crate::install::setup::{Edition, Setup};
use crate::script::OBSE_VERSION;

const CORE: &str = "obse_1_2_416.dll";
const LOADER: &str = "obse_loader.exe";
const STEAM_LOADER: &str = "obse_steam_loader.dll";
const GET_IT: &str =
    "Install xOBSE beside Oblivion.exe, and start the game as its instructions say.";
/// OBSE writes its log and its co-save a moment before the game closes the save.
const MOMENT: Duration = Duration::from_secs(120);

pub fn advise(context: &AdviceContext) -> Result<Vec<Finding>> {
    let setup = context.setup;
    if context.command == Command::Uninstall || !context.is_scripted() {
        return Ok(Vec::new());
    }
    if setup.edition == Edition::GamePass {
        return Ok(vec![Finding::problem(
            "This is the Game Pass edition, which OBSE cannot start, so the mod's scripts cannot run.",
            "Use the plugin that needs no OBSE: run `rf-gen build --settings-only`, copy it into \
             Data, and activate it in place of this one.",
        )]);
    }
    let has_loader =
        setup.root.contains(LOADER)? || setup.root.contains(STEAM_LOADER)? || is_swapped(setup)?;
    if !setup.root.contains(CORE)? {
        let message = match has_loader {
            true => format!("OBSE lacks {CORE}, and the mod's scripts need it."),
            false => "OBSE is missing, and the mod's scripts need it.".to_owned(),
        };
        return Ok(vec![Finding::problem(message, GET_IT)]);
    }
    let log = newest_log(setup)?;
    let mut findings = Vec::from_iter(log.as_ref().and_then(|(_, start)| too_old(start)));
    let save = setup.newest_save()?;
    let has_started = match &save {
        Some((time, save)) => {
            let co_save = files::metadata(&save.with_extension("obse"))?;
            let times = [log.map(|it| it.0), co_save.and_then(|it| it.modified().ok())];
            times.into_iter().flatten().any(|written| written + MOMENT >= *time)
        }
        None => false,
    };
    if !has_started {
        let not_started = save.map(|(_, save)| not_started(setup, &save)).transpose()?;
        findings.extend(missing_loader(setup)?.or(not_started));
    }
    Ok(findings)
}

/// Mod Organizer 2 loads OBSE by itself.
fn missing_loader(setup: &Setup) -> Result<Option<Finding>> {
    if setup.instance.is_some() || is_swapped(setup)? {
        return Ok(None);
    }
    let lacks = |file| format!("OBSE lacks {file}, which starts it in this edition of the game.");
    let (has_loader, has_steams) =
        (setup.root.contains(LOADER)?, setup.root.contains(STEAM_LOADER)?);
    Ok(match setup.edition {
        Edition::Proton if has_loader => Some(Finding::warning(
            "Under Proton, OBSE starts only if its loader takes the place of the game's launcher.",
            format!(
                "Give OblivionLauncher.exe another name, then rename {LOADER} to OblivionLauncher.exe."
            ),
        )),
        Edition::Steam if has_steams => None,
        Edition::Steam => Some(Finding::problem(lacks(STEAM_LOADER), GET_IT)),
        _ if has_loader => None,
        // It may be a copy of Steam's game.
        Edition::Other if has_steams => Some(Finding::warning(lacks(LOADER), GET_IT)),
        _ => Some(Finding::problem(lacks(LOADER), GET_IT)),
    })
}

fn not_started(setup: &Setup, save: &Path) -> Result<Finding> {
    let mut message =
        format!("OBSE is installed, but was not running when {} was saved.", shown(save));
    if let Some(log) = setup.root.find_existing("obse_loader.log")? {
        let text = text::from_game(&files::read_start(&log)?);
        let last = text.lines().rfind(|line| !line.trim().is_empty()).map(excerpt);
        message.extend(last.map(|line| format!(" Its loader's log ends with `{line}`.")));
    }
    let start = match setup.edition {
        _ if setup.instance.is_some() => "from Mod Organizer 2, with \"Force load libraries\" on",
        Edition::Other => "with obse_loader.exe",
        _ => "from Steam",
    };
    let remedy = format!(
        "Start the game {start}, save, and check again. OBSE needs the game's last patch, 1.2.0416."
    );
    Ok(Finding::warning(message, remedy))
}

/// Whether OBSE's loader was renamed to the launcher. Only the loader names that log.
fn is_swapped(setup: &Setup) -> Result<bool> {
    let Some(launcher) = setup.root.find_existing("OblivionLauncher.exe")? else {
        return Ok(false);
    };
    let mark = b"obse_loader.log";
    Ok(files::read(&launcher, 64)?.windows(mark.len()).any(|it| it == mark))
}

/// Its time and its start. OBSE adds a digit to the name if it cannot open the usual one.
fn newest_log(setup: &Setup) -> Result<Option<(SystemTime, String)>> {
    let mut logs = Vec::new();
    for (name, path) in setup.root.by_name()? {
        if name.trim_end_matches(|c: char| c.is_ascii_digit()) == "obse.log" {
            logs.push((files::modified(&path)?, path));
        }
    }
    let read = |(time, path): (_, std::path::PathBuf)| {
        Ok((time, text::from_game(&files::read_start(&path)?)))
    };
    logs.into_iter().max().map(read).transpose()
}

/// The log has a line like `OBSE: initialize (version = 22.13 010201A0)`.
fn too_old(log: &str) -> Option<Finding> {
    let version = log.split_once("OBSE: initialize (version = ")?.1.split([' ', ')']).next()?;
    let major: u32 = version.split('.').next()?.parse().ok()?;
    (major < OBSE_VERSION.into()).then(|| {
        Finding::problem(
            format!(
                "OBSE was version {} when it last ran, and the mod needs {OBSE_VERSION} or later.",
                excerpt(version)
            ),
            "Install the newest xOBSE. If you have done so, start the game once.",
        )
    })
}
