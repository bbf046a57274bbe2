//! `rf-gen repair` removes the permanent fatigue drains that old mods left in saves, or undoes such
//! a repair.
//!
//! rf-gen's interactive menu calls [`plan`] and [`apply`] with options of its own.

mod args;
mod json;
pub mod note;
mod outcome;
mod report;

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

pub use self::args::Args;
use self::outcome::{Mode, SaveOutcome, Work};
pub use self::report::RepairReport;
use super::{Usage, output};
use crate::base::Failure;
use crate::base::files::shown;
use crate::repair::find::{self, Search};
use crate::repair::{self, Candidate, Destination, Folders, Request, Undo};

/// A thread takes at least this many saves at a time, so that it can reuse its buffer.
const SAVES_PER_BATCH: usize = 4;

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let report = if args.dry_run { plan(args)? } else { apply(args)? };
    report.print(out)
}

/// Finds out what [`apply`] would do, and writes no file.
pub fn plan(args: &Args) -> Result<RepairReport> {
    work_on_saves(args, Mode::DryRun)
}

/// Repairs the saves, or undoes their repairs. Each save is read and planned afresh.
pub fn apply(args: &Args) -> Result<RepairReport> {
    work_on_saves(args, Mode::Write)
}

fn work_on_saves(args: &Args, mode: Mode) -> Result<RepairReport> {
    args.game.verify()?;
    let saves = select_saves(args, mode)?;
    let folders = Folders::default();
    let outcomes = if args.undo {
        on_each_save(saves, |save, _| undo(save, &folders, mode))?
    } else {
        let request = request(args)?;
        let destination = destination(args, mode);
        on_each_save(saves, |save, buffer| {
            let repair = repair::repair(save, &request, destination, &folders, buffer)?;
            Ok(Work::Repair(Box::new(repair)))
        })?
    };
    Ok(RepairReport { outcomes, mode, format: args.format })
}

fn select_saves(args: &Args, mode: Mode) -> Result<Vec<Candidate>> {
    let mut paths = args.paths.clone();
    if paths.is_empty() {
        if !args.latest && mode == Mode::Write {
            let advice =
                "name a save, or give --latest for the newest, or --dry-run to look at all";
            bail!(Usage(advice.into()));
        }
        paths.push(args.game.save_folder()?);
    }
    let selection = find::select(&Search {
        paths,
        enters_subfolders: args.recursive,
        wants_only_newest: args.latest,
        is_read_only: mode == Mode::DryRun,
    });
    for folder in &selection.skipped_folders {
        output::warning(&format!(
            "{} holds saves too, and was skipped; --recursive goes into it",
            shown(folder)
        ));
    }
    // Another rf-gen is writing in these folders, or was killed there. A dry run cannot recover
    // them, so it only warns.
    for folder in &selection.unsettled_folders {
        output::unsettled(folder);
    }
    // Recovering from a killed run may have renamed some files, and the user must be told.
    output::recovered(&selection.kept);
    if args.output.is_some() && selection.saves.len() > 1 {
        bail!(Usage("--output writes one file, so name one save".into()));
    }
    Ok(selection.saves)
}

fn request(args: &Args) -> Result<Request> {
    let fixes = &args.fixes;
    let plugins = args.game.plugins(fixes.data.as_deref())?;
    if fixes.fix_max && plugins.is_none() {
        let advice = "--fix-max needs the game's plugins, and no game was found; give --data its \
                      Data folder";
        bail!(Usage(advice.into()));
    }
    Ok(Request {
        all_actors: fixes.all_actors,
        restore: fixes.restore,
        clear: fixes.clear.clone(),
        fix_max: fixes.fix_max,
        fix_animations: fixes.fix_animations,
        plugins,
    })
}

fn destination(args: &Args, mode: Mode) -> Destination<'_> {
    match (mode, &args.output) {
        (Mode::DryRun, _) => Destination::Nowhere,
        (Mode::Write, Some(file)) => Destination::Copy(file),
        (Mode::Write, None) => Destination::InPlace,
    }
}

fn undo(save: &Path, folders: &Folders, mode: Mode) -> Result<Work> {
    let Some(undo) = Undo::plan(save, folders)? else { return Ok(Work::NothingToUndo) };
    let backup = undo.backup.clone();
    if mode == Mode::Write {
        undo.apply(folders)?;
    }
    Ok(Work::Undo { backup })
}

/// Does `work` on every CPU core, and returns the outcomes in the order of `saves`. The second
/// argument of `work` is a buffer that earlier saves may have used.
fn on_each_save(
    saves: Vec<Candidate>,
    work: impl Fn(&Path, &mut Vec<u8>) -> Result<Work> + Sync,
) -> Result<Vec<SaveOutcome>> {
    let outcome_of = |buffer: &mut Vec<u8>, save: Candidate| {
        let result = match save.failure {
            Some(failure) => Err(failure),
            None => work(&save.path, buffer).map_err(|error| Failure::of(&error)),
        };
        SaveOutcome { path: save.path, result }
    };
    // One save needs neither threads nor a progress bar.
    if saves.len() == 1 {
        return Ok(saves.into_iter().map(|save| outcome_of(&mut Vec::new(), save)).collect());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} saves")?;
    let progress = ProgressBar::new(saves.len().try_into()?).with_style(style);
    let outcomes = saves
        .into_par_iter()
        .with_min_len(SAVES_PER_BATCH)
        .map_init(Vec::new, outcome_of)
        .inspect(|_| progress.inc(1))
        .collect();
    progress.finish_and_clear();
    Ok(outcomes)
}
