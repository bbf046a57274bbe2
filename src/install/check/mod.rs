//! Answers "why is it not working?".

mod conflicts;
mod ini;
mod last_run;
mod self_test;

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use esplugin::{GameId, ParseOptions, Plugin};

pub use self::last_run::LastRun;
use super::advice::{AdviceContext, Command, GHOST, why_hidden, why_inactive};
use super::finding::{Finding, REINSTALL, Severity};
use super::load_order::{LoadOrder, merged_into};
use super::setup::Setup;
use crate::base::files::{self, shown};
use crate::base::text::{counted, printable};
use crate::engine::Program;
use crate::generate::{self, PLUGIN_FILE};
use crate::settings::ini::{LOADED_FLAG, QUEST};

#[derive(Debug, Default)]
pub struct CheckReport {
    /// The worst come first.
    pub findings: Vec<Finding>,
    pub last_run: Option<LastRun>,
}

impl CheckReport {
    pub fn can_work(&self) -> bool {
        self.count(Severity::Problem) == 0
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|it| it.severity == severity).count()
    }
}

pub fn check(setup: &Setup) -> Result<CheckReport> {
    let order = &LoadOrder::of(setup)?;
    let plugin = &our_plugin(setup, order)?;
    let context = AdviceContext { setup, order, command: Command::Check, plugin };
    let mut report = CheckReport { findings: context.findings()?, last_run: None };
    match setup.data.find_existing(plugin)? {
        None => report.findings.push(why_missing(&context)?),
        Some(path) => check_plugin(&context, &path, &mut report)?,
    }
    report.findings.sort_by_key(|finding| finding.severity);
    Ok(report)
}

/// The one with scripts, unless only one of settings is active, or there.
fn our_plugin(setup: &Setup, order: &LoadOrder) -> Result<String> {
    let is_listed = order.listed.iter().any(|it| it.eq_ignore_ascii_case(PLUGIN_FILE));
    let mut names = Vec::from_iter(order.plugins.iter().map(|it| it.name.clone()));
    names.extend(order.listed.iter().cloned());
    if !setup.data.contains(PLUGIN_FILE)? {
        let present = setup.data.by_name()?.into_values();
        names.extend(present.filter_map(|it| Some(it.file_name()?.to_str()?.to_owned())));
    }
    names.retain(|it| {
        generate::is_settings_only(Path::new(it)) && !is_listed && !order.has(PLUGIN_FILE)
    });
    Ok(names.first().map_or(PLUGIN_FILE, |it| it.trim_end_matches(GHOST)).to_owned())
}

fn why_missing(context: &AdviceContext) -> Result<Finding> {
    let (setup, name) = (context.setup, printable(context.plugin));
    if setup.data.contains(&format!("{}{GHOST}", context.plugin))? {
        return Ok(Finding::problem(
            format!(
                "Wrye Bash has renamed {name} to {name}{GHOST}, as it does with inactive plugins."
            ),
            "Tick it in Wrye Bash, or run `rf-gen install`.",
        ));
    }
    let missing = match (&setup.instance, setup.data.0.as_slice()) {
        (None, [folder]) => Finding::problem(
            format!("{name} is not in {}.", shown(folder)),
            format!("{REINSTALL} If you play through Mod Organizer 2, give --mo2 its folder."),
        ),
        _ => Finding::problem(format!("{name} is in no mod that is switched on."), REINSTALL),
    };
    Ok(why_hidden(context)?.unwrap_or(missing))
}

fn check_plugin(context: &AdviceContext, path: &Path, report: &mut CheckReport) -> Result<()> {
    let (AdviceContext { setup, order, plugin: name, .. }, findings) =
        (context, &mut report.findings);
    let is_scripted = *name == PLUGIN_FILE;
    if !order.has(name) {
        // Scripts cannot be merged, for saves know them by their plugin.
        if let Some(other) = (!is_scripted).then(|| merged_into(path, order)).flatten() {
            let message = format!(
                "{} is not active, but {} holds all its settings.",
                printable(name),
                other.shown()
            );
            findings.push(Finding::note(message));
            return Ok(());
        }
        findings.push(why_inactive(context)?);
    }
    let (plugin, program) = match load(path, is_scripted) {
        Ok(loaded) => loaded,
        Err(error) => {
            let message = format!("{} cannot run: {error:#}.", printable(name));
            findings.push(Finding::problem(message, REINSTALL));
            return Ok(());
        }
    };
    for master in plugin.masters()? {
        if !setup.data.contains(&master)? {
            let message = format!("Its master {} is missing.", printable(&master));
            findings.push(Finding::problem(message, "Verify or reinstall the game."));
        }
    }
    findings.extend(sounds(setup, &program)?);
    findings.extend(conflicts::check(order, &plugin, is_scripted)?);
    if is_scripted {
        findings.extend(ini::check(setup, &program)?);
        if findings.iter().all(|it| it.severity != Severity::Problem) {
            report.last_run = last_run::check(setup, &program, findings)?;
        }
    }
    Ok(())
}

/// The simulator's loader checks what is inside, and keeps from esplugin what is past a limit.
fn load(path: &Path, is_scripted: bool) -> Result<(Plugin, Program)> {
    let bytes = files::read(path, Program::LIMIT_MB)?;
    let program = Program::load(&bytes)?;
    let mut plugin = Plugin::new(GameId::Oblivion, path);
    plugin.parse_reader(Cursor::new(bytes), ParseOptions::whole_plugin())?;
    let is_ours = !is_scripted || program.has_variable(QUEST, LOADED_FLAG);
    anyhow::ensure!(is_ours, "rf-gen did not build it; it may be the mod of 2009");
    Ok((plugin, program))
}

fn sounds(setup: &Setup, program: &Program) -> Result<Option<Finding>> {
    let folders = setup.data.below("Sound")?;
    let mut missing = std::collections::BTreeSet::new();
    for path in program.sound_paths() {
        missing.extend((!folders.contains(path)?).then(|| printable(path)));
    }
    let count = counted(missing.len(), "sound");
    let message =
        |first| format!("Data lacks {count}, such as Sound\\{first}. Panting will be silent.");
    Ok(missing.first().map(|first| Finding::warning(message(first), REINSTALL)))
}
