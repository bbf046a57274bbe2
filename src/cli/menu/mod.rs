//! The menu, for players who never type a command.
//!
//! Each entry fills in the flags of a subcommand, and calls that subcommand's code. It shows the
//! plan, asks, applies the plan, and prints the command that does the same.

mod ask;
mod draft;
mod dropped;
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
use self::dropped::Dropped;
use self::session::Menu;
use super::exit;
use super::output::{self, heading, say};

/// Shells give this status to a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

pub fn run(out: &mut dyn Write) -> ExitCode {
    match introduce_and_offer_entries(&mut Menu::new(out)) {
        // The player chose to leave, so they have read everything.
        Ok(()) => ExitCode::SUCCESS,
        ended => close_window(ended),
    }
}

fn introduce_and_offer_entries(menu: &mut Menu) -> Result<()> {
    print_title(menu)?;
    menu.run_and_report(game::introduce)?;
    offer_entries(menu)
}

fn print_title(menu: &mut Menu) -> Result<()> {
    Ok(say!(menu.out, "{}\n{}", heading("Realistic Fatigue"), output::UNPLAYED)?)
}

fn offer_entries(menu: &mut Menu) -> Result<()> {
    loop {
        writeln!(menu.out)?;
        let answers = entries::those_that_apply(menu);
        match ask::one("What would you like to do?", answers, |_| true)? {
            Some(action) => menu.run_and_report(action)?,
            None => return Ok(()),
        }
    }
}

/// Opens each file or folder that was dropped on the program.
pub fn dropped(paths: &[PathBuf], out: &mut dyn Write) -> ExitCode {
    close_window(open_each(&mut Menu::new(out), paths))
}

fn open_each(menu: &mut Menu, paths: &[PathBuf]) -> Result<()> {
    let mut all = Vec::new();
    for path in paths {
        menu.run_and_report(|_| {
            let dropped = Dropped::at(path)?;
            // Explorer hides the endings, so players drop a save together with its co-save.
            if !all.contains(&dropped) {
                all.push(dropped);
            }
            Ok(())
        })?;
    }
    // A game that is dropped with saves or settings is the one that they are meant for.
    all.sort_by_key(|dropped| !dropped.chooses_the_game());
    let has_setup = all.iter().any(Dropped::chooses_the_game);
    if has_setup {
        print_title(menu)?;
    }
    for dropped in &all {
        menu.run_and_report(|menu| dropped.open(menu))?;
        writeln!(menu.out)?;
    }
    if has_setup {
        return offer_entries(menu);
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
