//! Answers the question "why is the mod not working?", for `rf-gen check`. It only reads files.
//!
//! The advisers look at the game as a whole. The files here then look at our plugin, its INI, the
//! other plugins that change the same things, and the newest save.

mod conflicts;
mod drain;
mod ini;
mod last_run;
mod needs;
mod our_plugin;
mod saved_variables;
mod self_test;

use std::path::Path;

use anyhow::Result;

pub use self::last_run::LastRun;
use super::advice::{AdviceContext, Command, why_inactive};
use super::choices::Choices;
use super::finding::{Code, Finding, Severity};
use super::game_settings::merged_into;
use super::load_order::LoadOrder;
use super::setup::Setup;
use crate::base::text::printable;
use crate::base::{Build, Failure, Flag, Remedy};
use crate::generate::Templates;

#[derive(Debug, Default)]
pub struct CheckReport {
    /// The worst findings come first.
    pub findings: Vec<Finding>,
    /// This is `None` unless the newest save shows that the mod ran.
    pub last_run: Option<LastRun>,
}

impl CheckReport {
    pub fn can_work(&self) -> bool {
        self.count(Severity::Problem) == 0
    }

    /// Whether some finding says that OBSE may not start, though that is not certain.
    pub fn doubts_obse(&self) -> bool {
        let codes = [Code::ObseLoaderMissing, Code::ObseNotStarted];
        self.findings.iter().any(|finding| codes.contains(&finding.code))
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

pub fn check(setup: &Setup) -> Result<CheckReport> {
    let order = LoadOrder::of(setup)?;
    let plugin = our_plugin::file_name(&order)?;
    let context = AdviceContext { setup, order: &order, command: Command::Check, plugin: &plugin };
    let mut report = CheckReport { findings: context.findings()?, last_run: None };
    match order.in_data.find(&plugin)? {
        None => report.findings.push(our_plugin::why_missing(&context)?),
        Some(path) => check_plugin(&context, &path, &mut report)?,
    }
    // A drain outlives the mod that left it, so it counts even if our plugin is missing.
    report.findings.extend(drain::check(setup)?);
    report.findings.sort_by_key(|finding| finding.severity);
    Ok(report)
}

/// Checks our plugin, which is at `path`, and all that depends on it.
fn check_plugin(context: &AdviceContext, path: &Path, report: &mut CheckReport) -> Result<()> {
    let AdviceContext { order, plugin: name, .. } = *context;
    let shown_name = printable(name);
    // The game passes over a listed plugin that is empty. That is reported as damage, below.
    let is_listed = order.listed.iter().any(|listed| listed.eq_ignore_ascii_case(name));
    if !order.has(name) && !is_listed {
        // Only settings can be merged into another plugin. Saves know a script by its plugin.
        if !context.has_scripts()
            && let Some(other) = merged_into(path, order)
        {
            let other = other.shown();
            let message =
                format!("{shown_name} is not active, but {other} holds all its settings.");
            report.findings.push(Finding::note(Code::PluginMerged, message));
            return Ok(());
        }
        report.findings.push(why_inactive(context)?);
    }

    let ours = match our_plugin::load(context, path) {
        Ok(ours) => ours,
        Err(error) => {
            let message = format!("{shown_name} cannot run");
            let problem = Finding::problem(Code::PluginCannotRun, message, context.reinstall()?);
            report.findings.push(problem.with_cause(&error));
            return Ok(());
        }
    };
    report.findings.extend(ours.age_warning(context)?);
    report.findings.extend(ours.missing_files(context)?);
    let templates = installed_templates(context, &mut report.findings)?;
    report.findings.extend(conflicts::check(context, &ours.records, &templates.table)?);
    if !context.has_scripts() {
        return Ok(());
    }

    report.findings.extend(ini::check(context, &ours.program, &templates.table)?);
    report.findings.extend(needs::check(context, &ours.program)?);
    // A save made while the mod could not work proves nothing new.
    if report.can_work() {
        report.last_run = last_run::check(context, &ours.program, &mut report.findings)?;
    }
    Ok(())
}

/// Returns the templates from which the mod was installed, because a user's own may add settings.
/// If they cannot be read, this adds a warning and returns the built-in ones.
fn installed_templates(context: &AdviceContext, findings: &mut Vec<Finding>) -> Result<Templates> {
    let mut choices = match Choices::installed(context.setup) {
        Ok(choices) => choices.unwrap_or_default(),
        Err(error) => {
            let warning = templates_warning("Mend that file, and check again.".into());
            findings.push(warning.because_of(&error));
            return Templates::built_in();
        }
    };
    let error = match choices.templates() {
        Ok(templates) => return Ok(templates),
        Err(error) => error,
    };
    // Templates whose folder is gone cannot be mended, so the player must start again without them.
    let warning = if Failure::of(&error).remedy == Some(Remedy::Give(Flag::Preset)) {
        let afresh = Build { preset: Some(choices.preset.name()), ..Build::default() };
        templates_warning(context.reinstall_with(afresh)?).with_cause(&error)
    } else {
        templates_warning("Mend your templates, and check again.".into()).because_of(&error)
    };
    findings.push(warning);
    Templates::built_in()
}

fn templates_warning(remedy: Remedy) -> Finding {
    Finding::warning(Code::TemplatesUnreadable, "Only the built-in settings were checked", remedy)
}
