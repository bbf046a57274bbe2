//! Describes saves for a list: whose each is, when it was made, and whether it is harmed.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::session::Menu;
use crate::base::files::{self, shown};
use crate::base::write::Lock;
use crate::cli::output;
use crate::repair::{self, Request, SavePlan, saves};
use crate::save::{self, Save};

/// The game names a save after its character, place and level, which is too long for one line.
const MOST_NAME_COLUMNS: usize = 18;

/// Returns the game's saves, with the newest first. Without a game there are none.
pub fn saves_of_game(menu: &Menu) -> Result<Vec<PathBuf>> {
    let Ok(folder) = menu.game.save_folder() else { return Ok(Vec::new()) };
    saves_in(&folder)
}

pub fn saves_in(folder: &Path) -> Result<Vec<PathBuf>> {
    output::recovered(&Lock::recover(folder)?);
    let mut paths = Vec::new();
    for save in saves::list(folder)? {
        paths.push(std::path::absolute(save.path)?);
    }
    Ok(paths)
}

pub fn line(path: &Path) -> String {
    described(path, |_| "")
}

pub fn lines_with_health(menu: &Menu, paths: &[PathBuf]) -> Result<Vec<String>> {
    let request = Request { plugins: menu.game.plugins(None)?, ..Request::default() };
    let health = |save: &Save| match repair::plan(save, &request) {
        Ok(plan) => health_in_words(&plan),
        Err(_) => " - cannot be read",
    };
    Ok(paths.par_iter().map(|path| described(path, health)).collect())
}

fn health_in_words(plan: &SavePlan) -> &'static str {
    if plan.changes_anything() {
        " - HARMED"
    } else if plan.is_in_doubt || !plan.notes.is_empty() {
        " - may be harmed"
    } else {
        ""
    }
}

/// Returns a line such as "quicksave: Zoe, level 7, 2018-04-15 21:47", and then the `ending`.
fn described(path: &Path, ending: impl Fn(&Save) -> &'static str) -> String {
    let stem = shown(Path::new(path.file_stem().unwrap_or_default()));
    let name = console::truncate_str(&stem, MOST_NAME_COLUMNS, "...");
    // The reason for a failure is reported if the player chooses this save.
    let bytes = files::read(path, save::LIMIT_MB).unwrap_or_default();
    let Ok(save) = Save::parse(&bytes) else { return format!("{name} - cannot be read") };
    let header = &save.header;
    let mut line = format!("{name}: {}, level {}", header.character, header.level);
    if let Some(saved_at) = header.saved_at {
        line += &format!(", {saved_at}");
    }
    line + ending(&save)
}
