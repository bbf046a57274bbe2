//! `rf-gen check`, which tells the player why the mod is not working.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::Reported;
use super::game_args::{GameArgs, place};
use super::output::{self, Format, paragraph, say};
use super::remedy;
use crate::base::text::counted;
use crate::install::check::{CheckReport, check};
use crate::install::{Finding, Setup, Severity};

#[derive(clap::Args)]
pub struct Args {
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    check_game(&args.game, args.format, out)
}

/// Checks the game and prints the report. Fails with `Reported` if the mod cannot work.
pub fn check_game(game: &GameArgs, format: Format, out: &mut dyn Write) -> Result<()> {
    let setup = game.setup_to_read()?;
    let report = check(&setup)?;
    if format == Format::Json {
        output::json(out, &report_as_json(&setup, &report))?;
    } else {
        say!(out, "Checked {}", place(&setup))?;
        for finding in &report.findings {
            print_finding(finding, out)?;
        }
        writeln!(out, "\n{}", verdict(&report))?;
    }
    if report.can_work() { Ok(()) } else { Err(Reported.into()) }
}

fn report_as_json(setup: &Setup, report: &CheckReport) -> serde_json::Value {
    let instance = setup.instance.as_ref().map(|instance| {
        json!({ "folder": instance.folder.to_string_lossy(), "profile": instance.profile_name() })
    });
    let findings: Vec<_> = report.findings.iter().map(finding_as_json).collect();
    json!({
        "game": setup.game.to_string_lossy(),
        "edition": setup.edition,
        "mod_organizer": instance,
        "can_work": report.can_work(),
        "last_run": report.last_run,
        "findings": findings,
    })
}

fn finding_as_json(finding: &Finding) -> serde_json::Value {
    json!({
        "code": finding.code,
        "severity": finding.severity,
        "message": finding.message,
        "remedy": finding.remedy.as_ref().map(remedy::as_sentence),
    })
}

fn print_finding(finding: &Finding, out: &mut dyn Write) -> Result<()> {
    let label = match finding.severity {
        Severity::Problem => "problem: ",
        Severity::Warning => "warning: ",
        Severity::Note => "   note: ",
    };
    writeln!(out)?;
    paragraph(out, label, &finding.message)?;
    if let Some(remedy) = &finding.remedy {
        paragraph(out, "     do: ", &remedy::as_sentence(remedy))?;
    }
    Ok(())
}

fn verdict(report: &CheckReport) -> String {
    let problems = report.count(Severity::Problem);
    let warnings = report.count(Severity::Warning);
    if problems > 0 {
        format!("The mod cannot work ({}).", counted(problems, "problem"))
    } else if warnings > 0 {
        format!("Nothing stops the mod from working ({}).", counted(warnings, "warning"))
    } else {
        "Nothing is wrong.".to_owned()
    }
}
