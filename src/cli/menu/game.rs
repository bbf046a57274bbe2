//! The menu's entries that find the player's game, and check it.

use anyhow::Result;

use super::ask;
use super::session::{Menu, report};
use crate::base::Failure;
use crate::cli::check::check_game_in_menu;
use crate::cli::command_line::Arguments;
use crate::cli::game_args::{GameArgs, place};
use crate::cli::output::{self, say};
use crate::install::{Choices, LocateError, Setup};

/// Says where the game is, or asks for it.
pub fn introduce(menu: &mut Menu) -> Result<()> {
    match menu.game.setup_to_change() {
        Ok(setup) => describe(menu, &setup),
        Err(error) => {
            say!(menu.out, "rf-gen needs your help: {}.", Failure::from(error))?;
            choose_another(menu)
        }
    }
}

/// Asks until the player names a game, or goes back. The folders are remembered for later runs.
pub fn choose_another(menu: &mut Menu) -> Result<()> {
    loop {
        let folder = ask::folder("Paste the folder of Oblivion.exe, or of Mod Organizer 2:")?;
        let Some(game) = ask::unless_back(with_user_folder(GameArgs::of_folder(folder)?))? else {
            continue;
        };
        match game.setup_to_change() {
            Ok(setup) => {
                menu.game = game;
                if let Err(error) = menu.game.remember() {
                    output::warning(&format!("the folder cannot be remembered: {error:#}"));
                }
                return describe(menu, &setup);
            }
            Err(error) => report(&error.into()),
        }
    }
}

/// Asks for the user folder too, if the game's folder does not lead to it.
fn with_user_folder(game: GameArgs) -> Result<GameArgs> {
    if !matches!(game.setup_to_change(), Err(LocateError::NoUserFolder)) {
        return Ok(game);
    }
    let user = ask::folder("Paste your Windows user folder, such as C:\\Users\\Zoe:")?;
    Ok(game.with_user_dir(user))
}

pub fn check(menu: &mut Menu) -> Result<()> {
    let result = check_game_in_menu(&menu.game, menu.out);
    let mut arguments = Arguments::of("check");
    arguments.extend(menu.game.flags());
    menu.print_command(&arguments.into_vec())?;
    result
}

fn describe(menu: &mut Menu, setup: &Setup) -> Result<()> {
    menu.has_game = true;
    say!(menu.out, "Your game is in {}.", place(setup))?;
    match Choices::installed(setup)? {
        Some(choices) => say!(menu.out, "The mod is installed ({}).", choices.preset.name())?,
        None => say!(menu.out, "The mod is not installed.")?,
    }
    Ok(())
}
