//! `rf-gen check`

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::Reported;
use super::game_args::{GameArgs, place};
use super::output::{self, Format, paragraph, say};
use crate::base::text::counted;
use crate::install::Severity;
use crate::install::check::{Report, check};

#[derive(clap::Args)]
pub struct Args {
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let setup = args.game.setup_to_read()?;
    let report = check(&setup)?;
    let can_work = report.count(Severity::Problem) == 0;
    if args.format == Format::Json {
        let instance = setup.instance.as_ref().map(
            |it| json!({ "folder": it.folder.to_string_lossy(), "profile": it.profile_name() }),
        );
        let whole = json!({
            "game": setup.game.to_string_lossy(),
            "edition": setup.edition,
            "mod_organizer": instance,
            "can_work": can_work,
            "last_run": report.last_run,
            "findings": report.findings,
        });
        output::json(out, &whole)?;
    } else {
        say!(out, "Checked {}", place(&setup))?;
        print(&report, out)?;
    }
    if can_work { Ok(()) } else { Err(Reported.into()) }
}

fn print(report: &Report, out: &mut dyn Write) -> Result<()> {
    for finding in &report.findings {
        let label = match finding.severity {
            Severity::Problem => "problem: ",
            Severity::Warning => "warning: ",
            Severity::Note => "   note: ",
        };
        writeln!(out)?;
        paragraph(out, label, &finding.message)?;
        finding.remedy.iter().try_for_each(|remedy| paragraph(out, "     do: ", remedy))?;
    }
    let verdict = match [Severity::Problem, Severity::Warning].map(|it| report.count(it)) {
        [0, 0] => "Nothing is wrong.".to_owned(),
        [0, warnings] => {
            format!("Nothing stops the mod from working ({}).", counted(warnings, "warning"))
        }
        [problems, _] => format!("The mod cannot work ({}).", counted(problems, "problem")),
    };
    Ok(writeln!(out, "\n{verdict}")?)
}
