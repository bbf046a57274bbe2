//! The menu's entries that look at a save, repair it, and undo a repair.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::ask::{self, Answer};
use super::save_list;
use super::session::Menu;
use crate::base::files::{self, shown};
use crate::base::text::printable;
use crate::cli::inspect;
use crate::cli::output::{self, say};
use crate::cli::repair::{self, RepairReport};
use crate::repair::{Fix, Folders, Undo};

pub fn choose_and_repair(menu: &mut Menu) -> Result<()> {
    let saves = save_list::saves_of_game(menu)?;
    choose_among(menu, &saves)
}

/// Lets the player look at one save after another, until they press Esc.
pub fn look_at_folder(menu: &mut Menu, folder: &Path) -> Result<()> {
    loop {
        let saves = save_list::saves_in(folder)?;
        choose_among(menu, &saves)?;
    }
}

fn choose_among(menu: &mut Menu, saves: &[PathBuf]) -> Result<()> {
    let lines = save_list::lines_with_health(menu, saves)?;
    loop {
        let save = choose_save(saves, &lines)?;
        if ask::unless_back(look_at(menu, &save))?.is_some() {
            return Ok(());
        }
    }
}

pub fn undo(menu: &mut Menu) -> Result<()> {
    let saves = repaired_saves(menu);
    let lines: Vec<String> = saves.iter().map(|save| save_list::line(save)).collect();
    loop {
        let save = choose_save(&saves, &lines)?;
        if ask::unless_back(offer_undo(menu, &save))?.is_some() {
            return Ok(());
        }
    }
}

pub fn offer_undo(menu: &mut Menu, save: &Path) -> Result<()> {
    let args = repair::Args::for_undo(save, &menu.game)?;
    offer(menu, &args)
}

/// Returns the saves whose last repair can be undone.
pub fn repaired_saves(menu: &Menu) -> Vec<PathBuf> {
    // An error is reported when the player asks to look at a save.
    let mut saves = save_list::saves_of_game(menu).unwrap_or_default();
    for save in &menu.repaired {
        if !saves.contains(save) {
            saves.push(save.clone());
        }
    }
    let folders = Folders::default();
    saves.retain(|save| matches!(Undo::plan(save, &folders), Ok(Some(_))));
    saves
}

/// Explains the save's fatigue bar, and offers each repair that it needs.
pub fn look_at(menu: &mut Menu, save: &Path) -> Result<()> {
    inspect::show_bar(save, menu.game.plugins(None)?, menu.out)?;
    let plan = repair::plan(&repair::Args::for_save(save, &[], &menu.game)?)?;
    for note in plan.notes().filter(|note| note.available_fix().is_none()) {
        say!(menu.out, "{}", note.message)?;
    }
    loop {
        let offers = optional_fixes(&plan);
        let has_offers = !offers.is_empty();
        let mut fixes = Vec::new();
        if has_offers {
            fixes = ask::several("Which of these should be repaired?", offers, |_| false)?;
        }
        if plan.is_empty() && fixes.is_empty() {
            let has_notes = plan.notes().next().is_some();
            let verdict = if has_notes { "Nothing was changed." } else { "Nothing to repair." };
            return Ok(say!(menu.out, "{verdict}")?);
        }
        menu.repaired.push(std::path::absolute(save)?);
        let outcome = offer(menu, &repair::Args::for_save(save, &fixes, &menu.game)?);
        // Esc leads back to the list of fixes, if there was one.
        if !has_offers {
            return outcome;
        }
        if ask::unless_back(outcome)?.is_some() {
            return Ok(());
        }
    }
}

/// Returns the repairs that are made only on request.
fn optional_fixes(plan: &RepairReport) -> Vec<Answer<Fix>> {
    let mut answers = Vec::new();
    for note in plan.notes() {
        if let Some(fix) = note.available_fix() {
            answers.push(Answer::new(&note.message, fix));
        }
    }
    answers
}

/// Shows the plan, and applies it if it changes anything and the player agrees.
fn offer(menu: &mut Menu, args: &repair::Args) -> Result<()> {
    let plan = repair::plan(args)?;
    plan.fail_if_any_failed()?;
    if plan.is_empty() {
        return Ok(say!(menu.out, "There is nothing to do.")?);
    }
    plan.print_changes(menu.out)?;
    if !menu.is_confirmed()? {
        return Ok(());
    }
    let done = repair::apply(args)?;
    done.fail_if_any_failed()?;
    say!(menu.out, "Done.")?;
    for backup in done.new_backups() {
        let name = printable(&files::name_of(backup));
        say!(
            menu.out,
            "The old save is kept beside it as {name}. \"Undo a repair\" puts it back."
        )?;
    }
    menu.print_command(&args.to_args())
}

/// Asks for one of `saves`, which `lines` describe. The player can also paste a path.
fn choose_save(saves: &[PathBuf], lines: &[String]) -> Result<PathBuf> {
    if saves.is_empty() {
        return ask_for_path();
    }
    loop {
        let mut answers = Vec::new();
        for (save, line) in saves.iter().zip(lines) {
            answers.push(Answer::new(line, Some(save)));
        }
        answers.push(Answer::new("Another file", None));
        let chosen = match ask::one("Which save?", answers, |_| true)? {
            Some(save) => Some(save.clone()),
            None => ask::unless_back(ask_for_path())?,
        };
        if let Some(save) = chosen {
            return Ok(save);
        }
    }
}

fn ask_for_path() -> Result<PathBuf> {
    loop {
        let path = ask::path("Paste the path of the save:")?;
        if files::exists(&path)? {
            return Ok(path);
        }
        output::warning(&format!("there is no file {}", shown(&path)));
    }
}
