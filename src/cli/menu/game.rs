//! The menu's entries that find the player's game, and check it.

use std::path::PathBuf;

use anyhow::Result;

use super::ask::{self, Answer, PromptError};
use super::session::{Menu, report};
use crate::base::Failure;
use crate::cli::check::check_game_in_menu;
use crate::cli::command_line::Arguments;
use crate::cli::found_game;
use crate::cli::game_args::{GameArgs, place};
use crate::cli::output::{self, say};
use crate::install::{self, Choices, LocateError, Setup};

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

/// Asks until the player has named a game that works. Esc at the first question gives up.
pub fn choose_another(menu: &mut Menu) -> Result<()> {
    loop {
        let game = ask_for_game()?;
        match take(menu, game) {
            Ok(()) => return Ok(()),
            // Esc at the question for the user folder leads back to the one for the game.
            Err(error) if matches!(error.downcast_ref(), Some(PromptError::Back)) => {}
            Err(error) if error.is::<PromptError>() => return Err(error),
            Err(error) => report(&error),
        }
    }
}

/// Lists the set-ups that can be found. The player can also paste a folder.
fn ask_for_game() -> Result<GameArgs> {
    let ask_for_folder = || {
        GameArgs::of_folder(ask::folder(
            "Paste the folder of Oblivion.exe, or of Mod Organizer 2:",
        )?)
    };
    let setups = install::all_setups();
    if setups.is_empty() {
        return ask_for_folder();
    }
    loop {
        let mut answers = Vec::new();
        for setup in &setups {
            let mark = if install::has_install(setup) { " - has the mod" } else { "" };
            answers.push(Answer::new(found_game::name(setup) + mark, Some(setup)));
        }
        answers.push(Answer::new("Another folder", None));
        let chosen = match ask::one("Which one do you play?", answers, |_| true)? {
            Some(setup) => Some(GameArgs::of_candidate(setup)),
            None => ask::unless_back(ask_for_folder())?,
        };
        if let Some(game) = chosen {
            return Ok(game);
        }
    }
}

pub fn take_folder(menu: &mut Menu, folder: PathBuf) -> Result<()> {
    take(menu, GameArgs::of_folder(folder)?)
}

/// Makes `game` the one that the menu works on, and remembers its folders for later runs.
fn take(menu: &mut Menu, game: GameArgs) -> Result<()> {
    let game = with_user_folder(game)?;
    let setup = game.setup_to_change()?;
    menu.game = game;
    if let Err(error) = menu.game.remember() {
        output::warning(&format!("the folder cannot be remembered: {error:#}"));
    }
    describe(menu, &setup)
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
    let choice = menu.game.selection().filter(|selection| !selection.others.is_empty());
    match choice.and_then(|selection| found_game::reason_in_words(selection.reason)) {
        Some(why) => say!(
            menu.out,
            "Your game is in {}, {why}. \"Choose another game folder\" lists the others.",
            place(setup)
        )?,
        None => say!(menu.out, "Your game is in {}.", place(setup))?,
    }
    menu.game.say_which_saves();
    match Choices::installed(setup)? {
        Some(choices) => say!(menu.out, "The mod is installed ({}).", choices.preset.name())?,
        None => say!(menu.out, "The mod is not installed.")?,
    }
    Ok(())
}
