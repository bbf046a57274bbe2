//! The menu, for players who never type a command.
//!
//! Each entry fills in the flags of a subcommand, and calls that subcommand's code. It shows the
//! plan, asks, applies the plan, and prints the command that does the same.

mod ask;
mod draft;
mod editor;
mod effects;
mod entries;
mod game;
mod installing;
mod save_list;
mod saves;
mod session;
mod topics;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use self::ask::PromptError;
use self::session::Menu;
use super::exit;
use super::output::{self, heading, say};

/// Shells give this status to a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

pub fn run(out: &mut dyn Write) -> ExitCode {
    let result = offer_entries(&mut Menu::new(out));
    close_window(result)
}

fn offer_entries(menu: &mut Menu) -> Result<()> {
    say!(menu.out, "{}\n{}", heading("Realistic Fatigue"), output::UNPLAYED)?;
    menu.run_and_report(game::introduce)?;
    loop {
        writeln!(menu.out)?;
        let answers = entries::those_that_apply(menu);
        match ask::one("What would you like to do?", answers, |_| true)? {
            Some(action) => menu.run_and_report(action)?,
            None => return Ok(()),
        }
    }
}

/// Explains each save that was dropped on the program, and offers to repair it.
pub fn dropped(saves: &[PathBuf], out: &mut dyn Write) -> ExitCode {
    let result = look_at_each(&mut Menu::new(out), saves);
    close_window(result)
}

fn look_at_each(menu: &mut Menu, dropped_saves: &[PathBuf]) -> Result<()> {
    for save in dropped_saves {
        menu.run_and_report(|menu| saves::look_at(menu, save))?;
        writeln!(menu.out)?;
    }
    if menu.has_failed { Err(exit::Reported.into()) } else { Ok(()) }
}

/// A window that Explorer opened closes with the program, so this waits until it has been read.
fn close_window(result: Result<()>) -> ExitCode {
    let status = match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => match error.downcast_ref() {
            Some(PromptError::Back) => ExitCode::SUCCESS,
            Some(PromptError::Interrupted) => return ExitCode::from(INTERRUPTED),
            Some(PromptError::NoTerminal(_)) | None => exit::report(&error),
        },
    };
    ask::text("Press Enter to close.").ok();
    status
}
