//! What the menu keeps between its entries, and the steps that all entries share.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::ask::{self, PromptError};
use crate::base::{Failure, Remedy};
use crate::cli::command_line::command_line;
use crate::cli::exit::Reported;
use crate::cli::game_args::GameArgs;
use crate::cli::output::{self, say};
use crate::cli::remedy;
use crate::install::Setup;

pub struct Menu<'o> {
    /// These are the folders that the player has given so far.
    pub game: GameArgs,
    pub out: &'o mut dyn Write,
    /// Some entry has ended with an error.
    pub has_failed: bool,
    /// The game has been found, so it need not be searched for again.
    pub has_game: bool,
    /// These saves were repaired in this run. They may lie outside the game's folder of saves.
    pub repaired: Vec<PathBuf>,
    has_explained_commands: bool,
}

impl<'o> Menu<'o> {
    pub fn new(out: &'o mut dyn Write) -> Self {
        Self {
            game: GameArgs::quiet(),
            out,
            has_failed: false,
            has_game: false,
            repaired: Vec::new(),
            has_explained_commands: false,
        }
    }

    /// Reads the game's present state. Returns `None` if there is no game, or it cannot be read.
    pub fn setup(&self) -> Option<Setup> {
        if self.has_game { self.game.setup_to_change().ok() } else { None }
    }

    /// Runs an entry. After an error or Esc the menu goes on, so only Ctrl-C and a terminal that
    /// does not work are returned as errors.
    pub fn run_and_report(&mut self, entry: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let Err(error) = entry(self) else { return Ok(()) };
        match error.downcast_ref() {
            Some(PromptError::Back) => {}
            Some(PromptError::Interrupted | PromptError::NoTerminal(_)) => return Err(error),
            None => {
                self.has_failed = true;
                report(&error);
            }
        }
        Ok(())
    }

    /// Asks whether to carry out the plan that was just shown.
    pub fn is_confirmed(&mut self) -> Result<bool> {
        let is_confirmed = ask::yes_or_no("Do this now?")?;
        if !is_confirmed {
            say!(self.out, "Nothing was changed.")?;
        }
        Ok(is_confirmed)
    }

    pub fn print_command(&mut self, arguments: &[OsString]) -> Result<()> {
        if !self.has_explained_commands {
            say!(self.out, "You need not type it, but this command does the same:")?;
            self.has_explained_commands = true;
        }
        // The command stays on one line, however long, so that it can be copied.
        Ok(writeln!(self.out, "  {}", command_line(arguments))?)
    }
}

/// Prints an error. Advice to give a flag is left out, since the menu has no place for one.
pub fn report(error: &anyhow::Error) {
    if error.is::<Reported>() {
        return;
    }
    let mut failure = Failure::of(error);
    if matches!(failure.remedy, Some(Remedy::Give(_))) {
        failure.remedy = None;
    }
    output::error(&anyhow::anyhow!(remedy::joined(&failure)));
}
