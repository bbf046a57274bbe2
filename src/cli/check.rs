//! `rf-gen check`, which tells the player why the mod is not working.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::Reported;
use super::check_remedy::{Place, as_sentences};
use super::game_args::{GameArgs, place};
use super::output::{self, Format, paragraph, say};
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
    check_and_print(game, format, Place::CommandLine, out)
}

/// Does as `check_game`, with remedies that name the entries of the menu.
pub fn check_game_in_menu(game: &GameArgs, out: &mut dyn Write) -> Result<()> {
    check_and_print(game, Format::Table, Place::Menu, out)
}

fn check_and_print(
    game: &GameArgs,
    format: Format,
    read_in: Place,
    out: &mut dyn Write,
) -> Result<()> {
    let setup = game.setup_to_read()?;
    game.say_which_saves();
    let report = check(&setup)?;
    if format == Format::Json {
        output::json(out, &report_as_json(&setup, &report, game))?;
    } else {
        say!(out, "Checked {}", place(&setup))?;
        for finding in &report.findings {
            print_finding(finding, game, read_in, out)?;
        }
        writeln!(out, "\n{}", verdict(&report))?;
    }
    if report.can_work() { Ok(()) } else { Err(Reported.into()) }
}

fn report_as_json(setup: &Setup, report: &CheckReport, game: &GameArgs) -> serde_json::Value {
    let instance = setup.instance.as_ref().map(|instance| {
        json!({ "folder": instance.folder.to_string_lossy(), "profile": instance.profile_name() })
    });
    let findings: Vec<_> =
        report.findings.iter().map(|finding| finding_as_json(finding, game)).collect();
    json!({
        "game": setup.game.to_string_lossy(),
        "edition": setup.edition,
        "mod_organizer": instance,
        "can_work": report.can_work(),
        "last_run": report.last_run,
        "findings": findings,
    })
}

fn finding_as_json(finding: &Finding, game: &GameArgs) -> serde_json::Value {
    let remedy = finding.remedy.as_ref();
    json!({
        "code": finding.code,
        "severity": finding.severity,
        "message": finding.message,
        "remedy": remedy.map(|remedy| as_sentences(remedy, game, Place::CommandLine)),
    })
}

fn print_finding(
    finding: &Finding,
    game: &GameArgs,
    read_in: Place,
    out: &mut dyn Write,
) -> Result<()> {
    let label = match finding.severity {
        Severity::Problem => "problem: ",
        Severity::Warning => "warning: ",
        Severity::Note => "   note: ",
    };
    writeln!(out)?;
    paragraph(out, label, &finding.message)?;
    if let Some(remedy) = &finding.remedy {
        paragraph(out, "     do: ", &as_sentences(remedy, game, read_in))?;
    }
    Ok(())
}

fn verdict(report: &CheckReport) -> String {
    let problems = report.count(Severity::Problem);
    let warnings = report.count(Severity::Warning);
    if problems > 0 {
        format!("The mod cannot work ({}).", counted(problems, "problem"))
    } else if report.doubts_obse() {
        format!("The mod works only once OBSE starts ({}).", counted(warnings, "warning"))
    } else if warnings > 0 {
        format!("Nothing stops the mod from working ({}).", counted(warnings, "warning"))
    } else {
        "Nothing is wrong.".to_owned()
    }
}
