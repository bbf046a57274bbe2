//! Choosing a save, looking at it, and repairing it.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Menu, Words, ask, words};
use crate::base::files::{self, shown};
use crate::base::write::Lock;
use crate::cli::inspect;
use crate::cli::output::{self, say};
use crate::repair::{self, Destination, Folders, Request, SavePlan, find};

impl Menu<'_> {
    pub(super) fn choose_save(&mut self) -> Result<PathBuf> {
        self.choose_among(|_| true)
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        let folders = &Folders::default();
        let save = self.choose_among(|it| {
            repair::undo(it, folders, true).is_ok_and(|backup| backup.is_some())
        })?;
        self.plan_and_ask([repair_of(&save)?, words(&["--undo"])].concat())
    }

    pub(super) fn look_at(&mut self, save: &Path) -> Result<()> {
        let request = Request { library: self.game.library(None)?, ..Request::default() };
        let plan = repair::repair(
            save,
            &request,
            Destination::Nowhere,
            &Folders::default(),
            &mut Vec::new(),
        )?
        .plan;
        inspect::briefly(save, &request, self.out)?;
        let flags = self.choose_flags(&plan)?;
        if !plan.changes_anything() && flags.is_empty() {
            let verdict =
                if plan.notes.is_empty() { "Nothing to repair." } else { "Nothing was changed." };
            return Ok(say!(self.out, "{verdict}")?);
        }
        self.plan_and_ask([repair_of(save)?, flags].concat())
    }

    /// What `repair` does only on request.
    fn choose_flags(&mut self, plan: &SavePlan) -> Result<Words> {
        let mut offers = Vec::new();
        for note in &plan.notes {
            match note.flag.as_deref().filter(|flag| !flag.contains("DIR")) {
                Some(flag) => offers.push(((note.message.clone(), false), flag)),
                None => say!(self.out, "{note}")?,
            }
        }
        let (answers, flags): (Vec<_>, Vec<_>) = offers.into_iter().unzip();
        let ticks = if answers.is_empty() {
            Vec::new()
        } else {
            ask::any("Which of these should be repaired?", &answers)?
        };
        let chosen = flags.iter().zip(ticks).filter(|(_, is_ticked)| *is_ticked);
        Ok(chosen.flat_map(|(flag, _)| flag.split(' ').map(Into::into)).collect())
    }

    /// The game's saves, from the newest, or a pasted path.
    fn choose_among(&mut self, is_offered: impl Fn(&Path) -> bool) -> Result<PathBuf> {
        let folder = self.game.save_folder().ok();
        if let Some(folder) = &folder {
            output::recovered(&Lock::recover(folder)?);
        }
        let mut saves =
            folder.as_deref().map(files::list_if_present).transpose()?.unwrap_or_default();
        saves.retain(|it| find::is_save(it) && is_offered(it));
        saves.sort_by_cached_key(|it| Reverse(files::modified(it).ok()));
        let names = saves.iter().map(|it| shown(Path::new(it.file_name().unwrap_or_default())));
        let at = ask::one("Which save?", names.chain(["Another file".to_owned()]).collect(), 0)?;
        saves.into_iter().nth(at).map_or_else(|| ask::path("Paste the path of the save:"), Ok)
    }
}

/// A whole path cannot be taken for a flag.
fn repair_of(save: &Path) -> Result<Words> {
    Ok(vec!["repair".into(), std::path::absolute(save)?.into()])
}
