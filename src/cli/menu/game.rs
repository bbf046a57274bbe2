//! The menu's entries that find the player's game, and check it.

use anyhow::Result;

use super::ask;
use super::session::{Menu, report};
use crate::base::Failure;
use crate::cli::check::check_game_in_menu;
use crate::cli::command_line::Arguments;
use crate::cli::game_args::{GameArgs, place};
use crate::cli::output::say;
use crate::install::{Choices, LocateError, Setup};

/// Says where the game is, or asks for it.
pub fn introduce(menu: &mut Menu) -> Result<()> {
    match menu.game.setup_to_change() {
        Ok(setup) => describe(menu, &setup),
        Err(error) => explain_and_ask(menu, error).map(drop),
    }
}

/// Returns the game for an entry that needs one. If none is found, the player is asked.
pub fn require(menu: &mut Menu) -> Result<Setup> {
    menu.game.setup_to_change().or_else(|error| explain_and_ask(menu, error))
}

pub fn choose_another(menu: &mut Menu) -> Result<()> {
    ask_for_folders(menu).map(drop)
}

pub fn check(menu: &mut Menu) -> Result<()> {
    require(menu)?;
    let result = check_game_in_menu(&menu.game, menu.out);
    let mut arguments = Arguments::of("check");
    arguments.extend(menu.game.flags());
    menu.print_command(&arguments.into_vec())?;
    result
}

fn explain_and_ask(menu: &mut Menu, error: LocateError) -> Result<Setup> {
    say!(menu.out, "{}.", Failure::from(error))?;
    ask_for_folders(menu)
}

/// Asks until the player names a game, or goes back.
fn ask_for_folders(menu: &mut Menu) -> Result<Setup> {
    loop {
        let folder = ask::folder("Paste the folder of Oblivion.exe, or of Mod Organizer 2:")?;
        let mut game = GameArgs::of_folder(folder)?;
        let mut found = game.setup_to_change();
        if matches!(found, Err(LocateError::NoUserFolder)) {
            let user = ask::folder("Paste your Windows user folder, such as C:\\Users\\Zoe:")?;
            game = game.with_user_dir(user);
            found = game.setup_to_change();
        }
        match found {
            Ok(setup) => {
                menu.game = game;
                describe(menu, &setup)?;
                return Ok(setup);
            }
            Err(error) => report(&error.into()),
        }
    }
}

fn describe(menu: &mut Menu, setup: &Setup) -> Result<()> {
    let state = match Choices::installed(setup)? {
        Some(choices) => format!("installed ({})", choices.preset.name()),
        None => "not installed".to_owned(),
    };
    Ok(say!(menu.out, "Your game is in {}. The mod is {state}.", place(setup))?)
}
