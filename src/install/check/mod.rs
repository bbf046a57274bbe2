//! Answers the question "why is the mod not working?", for `rf-gen check`. It only reads files.
//!
//! The advisers look at the game as a whole. The files here then look at our plugin, its INI, the
//! other plugins that change the same things, and the newest save.

mod conflicts;
mod ini;
mod last_run;
mod our_plugin;
mod saved_variables;
mod self_test;

use std::path::Path;

use anyhow::Result;

pub use self::last_run::LastRun;
use super::advice::{AdviceContext, Command, why_inactive};
use super::choices::Choices;
use super::finding::{Code, Finding, REINSTALL, Severity};
use super::game_settings::merged_into;
use super::load_order::LoadOrder;
use super::setup::Setup;
use crate::base::text::printable;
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
    report.findings.sort_by_key(|finding| finding.severity);
    Ok(report)
}

/// Checks our plugin, which is at `path`, and all that depends on it.
fn check_plugin(context: &AdviceContext, path: &Path, report: &mut CheckReport) -> Result<()> {
    let AdviceContext { setup, order, plugin: name, .. } = *context;
    let shown_name = printable(name);
    if !order.has(name) {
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
            let problem = Finding::problem(
                Code::PluginCannotRun,
                format!("{shown_name} cannot run"),
                REINSTALL,
            );
            report.findings.push(problem.because_of(&error));
            return Ok(());
        }
    };
    report.findings.extend(ours.missing_files(context)?);
    report.findings.extend(conflicts::check(context, &ours.records)?);
    if !context.has_scripts() {
        return Ok(());
    }

    let templates = installed_templates(setup, &mut report.findings)?;
    report.findings.extend(ini::check(context, &ours.program, &templates.table)?);
    // A save made while the mod could not work proves nothing new.
    if report.can_work() {
        report.last_run = last_run::check(context, &ours.program, &mut report.findings)?;
    }
    Ok(())
}

/// Returns the templates from which the mod was installed, because a user's own may add settings.
/// If they cannot be read, this adds a warning and returns the built-in ones.
fn installed_templates(setup: &Setup, findings: &mut Vec<Finding>) -> Result<Templates> {
    let read = || Choices::installed(setup)?.unwrap_or_default().templates();
    read().or_else(|error| {
        let warning = Finding::warning(
            Code::TemplatesUnreadable,
            "Only the built-in settings were checked",
            "Mend your templates, and check again.",
        );
        findings.push(warning.because_of(&error));
        Templates::built_in()
    })
}
