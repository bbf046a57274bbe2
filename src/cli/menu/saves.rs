//! Choosing a save, looking at it, and repairing it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Menu, ask};
use crate::base::files::shown;
use crate::base::write::Lock;
use crate::cli::inspect;
use crate::cli::output::{self, say};
use crate::cli::repair::note::WordedNote;
use crate::cli::repair::{self, RepairReport};
use crate::repair::{Fix, Folders, Undo, saves};

impl Menu<'_> {
    pub(super) fn choose_save(&mut self) -> Result<PathBuf> {
        self.choose_among(|_| true)
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        let folders = Folders::default();
        let save = self.choose_among(|save| matches!(Undo::plan(save, &folders), Ok(Some(_))))?;
        self.offer_repair(&repair::Args::for_undo(&save, &self.game)?)
    }

    pub(super) fn look_at(&mut self, save: &Path) -> Result<()> {
        inspect::show_bar(save, self.game.library(None)?, self.out)?;
        let plan = repair::plan(&repair::Args::for_save(save, &[], &self.game)?)?;
        let fixes = self.choose_fixes(&plan)?;
        if plan.is_empty() && fixes.is_empty() {
            let has_notes = plan.notes().next().is_some();
            let verdict = if has_notes { "Nothing was changed." } else { "Nothing to repair." };
            return Ok(say!(self.out, "{verdict}")?);
        }
        self.offer_repair(&repair::Args::for_save(save, &fixes, &self.game)?)
    }

    fn offer_repair(&mut self, args: &repair::Args) -> Result<()> {
        repair::plan(args)?.print(self.out)?;
        self.ask_and_perform(&args.to_args())
    }

    /// Asks which of the repairs that are made only on request the player wants.
    fn choose_fixes(&mut self, plan: &RepairReport) -> Result<Vec<Fix>> {
        let mut offers = Vec::new();
        for note in plan.notes() {
            match note.available_fix() {
                Some(fix) => offers.push(((note.message.clone(), false), fix)),
                None => say!(self.out, "{}", WordedNote::of(note))?,
            }
        }
        if offers.is_empty() {
            return Ok(Vec::new());
        }
        let (answers, fixes): (Vec<_>, Vec<_>) = offers.into_iter().unzip();
        let ticks = ask::any("Which of these should be repaired?", &answers)?;
        let chosen = fixes.into_iter().zip(ticks).filter(|(_, is_ticked)| *is_ticked);
        Ok(chosen.map(|(fix, _)| fix).collect())
    }

    /// The game's saves, from the newest, or a pasted path.
    fn choose_among(&mut self, is_offered: impl Fn(&Path) -> bool) -> Result<PathBuf> {
        let mut saves = Vec::new();
        if let Ok(folder) = self.game.save_folder() {
            output::recovered(&Lock::recover(&folder)?);
            saves = saves::list(&folder)?.into_iter().map(|save| save.path).collect();
        }
        saves.retain(|save| is_offered(save));
        let names = saves.iter().map(|it| shown(Path::new(it.file_name().unwrap_or_default())));
        let at = ask::one("Which save?", names.chain(["Another file".to_owned()]).collect(), 0)?;
        saves.into_iter().nth(at).map_or_else(|| ask::path("Paste the path of the save:"), Ok)
    }
}
