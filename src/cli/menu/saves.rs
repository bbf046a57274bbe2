//! The menu's entries that look at a save, repair it, and undo a repair.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::ask::{self, Answer};
use super::session::Menu;
use crate::base::files::shown;
use crate::base::write::Lock;
use crate::cli::inspect;
use crate::cli::output::{self, say};
use crate::cli::repair::note::WordedNote;
use crate::cli::repair::{self, RepairReport};
use crate::repair::{Fix, Folders, Undo, saves};

pub fn choose_and_repair(menu: &mut Menu) -> Result<()> {
    let save = choose_save(menu, |_| true)?;
    look_at(menu, &save)
}

pub fn undo(menu: &mut Menu) -> Result<()> {
    let folders = Folders::default();
    let can_be_undone = |save: &Path| matches!(Undo::plan(save, &folders), Ok(Some(_)));
    let save = choose_save(menu, can_be_undone)?;
    let args = repair::Args::for_undo(&save, &menu.game)?;
    offer(menu, &args)
}

/// Explains the save's fatigue bar, and offers each repair that it needs.
pub fn look_at(menu: &mut Menu, save: &Path) -> Result<()> {
    inspect::show_bar(save, menu.game.plugins(None)?, menu.out)?;
    let plan = repair::plan(&repair::Args::for_save(save, &[], &menu.game)?)?;
    let fixes = choose_fixes(menu, &plan)?;
    if plan.is_empty() && fixes.is_empty() {
        let has_notes = plan.notes().next().is_some();
        let verdict = if has_notes { "Nothing was changed." } else { "Nothing to repair." };
        return Ok(say!(menu.out, "{verdict}")?);
    }
    let args = repair::Args::for_save(save, &fixes, &menu.game)?;
    offer(menu, &args)
}

/// Shows the plan, and applies it if it changes anything and the player agrees.
fn offer(menu: &mut Menu, args: &repair::Args) -> Result<()> {
    let plan = repair::plan(args)?;
    plan.print(menu.out)?;
    if plan.is_empty() || !menu.is_confirmed()? {
        return Ok(());
    }
    repair::apply(args)?.print(menu.out)?;
    menu.print_command(&args.to_args())
}

/// Asks about the repairs that are made only on request.
fn choose_fixes(menu: &mut Menu, plan: &RepairReport) -> Result<Vec<Fix>> {
    let mut answers = Vec::new();
    for note in plan.notes() {
        match note.available_fix() {
            Some(fix) => answers.push(Answer::new(&note.message, fix)),
            None => say!(menu.out, "{}", WordedNote::of(note))?,
        }
    }
    if answers.is_empty() {
        return Ok(Vec::new());
    }
    ask::several("Which of these should be repaired?", answers, |_| false)
}

/// Lists the game's saves from the newest. The player can also paste a path.
fn choose_save(menu: &mut Menu, is_offered: impl Fn(&Path) -> bool) -> Result<PathBuf> {
    let mut answers = Vec::new();
    if let Ok(folder) = menu.game.save_folder() {
        output::recovered(&Lock::recover(&folder)?);
        for save in saves::list(&folder)? {
            if is_offered(&save.path) {
                let name = shown(Path::new(save.path.file_name().unwrap_or_default()));
                answers.push(Answer::new(name, Some(save.path)));
            }
        }
    }
    answers.push(Answer::new("Another file", None));
    match ask::one("Which save?", answers, |_| true)? {
        Some(save) => Ok(save),
        None => ask::path("Paste the path of the save:"),
    }
}
