//! `rf-gen repair`

mod report;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use self::report::{Done, Entry};
use super::game_args::GameArgs;
use super::output::{self, Format};
use super::{Reported, Usage};
use crate::base::ActorValue;
use crate::base::files::{self, shown};
use crate::base::text::suggestion;
use crate::repair::find::{self, Found};
use crate::repair::{self, Destination, Folders, Request, recovery};

#[derive(clap::Args)]
pub struct Args {
    /// Saves (.ess), folders of saves, or patterns such as *.ess
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the newest save: of those named, or else in the game's save folder
    #[arg(long)]
    latest: bool,
    /// Also go into the subfolders of a folder, such as Wrye Bash's profiles
    #[arg(long)]
    recursive: bool,
    /// Show what would change, and write nothing; with no PATH, for all the game's saves
    #[arg(long)]
    dry_run: bool,
    /// Write to a new file, with a copy of the co-save, and leave the original alone
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put back the backup of the last repair
    #[arg(long, conflicts_with_all = ["output", "more"])]
    undo: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    more: More,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(clap::Args)]
#[group(id = "more")]
#[command(next_help_heading = "More repairs, only if you ask")]
struct More {
    /// Also clear script drains on the Fatigue of living NPCs and creatures
    #[arg(long)]
    all_actors: bool,
    /// Also refill the player's bar
    #[arg(long)]
    restore: bool,
    /// Also clear harm that nothing explains on these of the player's values, such as Speed,Strength
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = actor_value)]
    clear: Vec<ActorValue>,
    /// The game's Data folder, to name the active effects that change the bar [default: found]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Set the bar's max modifier to what those effects add up to
    #[arg(long)]
    fix_max: bool,
    /// Also reset the timer that freezes fires and doors in a long game
    #[arg(long)]
    fix_animations: bool,
}

fn actor_value(name: &str) -> Result<ActorValue, String> {
    let hint = || suggestion(name, ActorValue::NAMES, "");
    ActorValue::named(name)
        .ok_or_else(|| format!("no attribute, skill or other value has this name{}", hint()))
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut paths = match args.paths.as_slice() {
        [] if !args.latest && !args.dry_run => {
            let remedy =
                "name a save, or give --latest for the newest, or --dry-run to look at all";
            return Err(Usage(remedy.into()).into());
        }
        [] => vec![args.game.save_folder()?],
        paths => paths.to_vec(),
    };
    let (below, unread): (Vec<_>, Vec<_>) =
        find::subfolders(&paths).into_iter().partition(|(_, it)| it.is_ok());
    let mut saves = Vec::new();
    if args.recursive {
        // A folder need not hold saves itself, if one below it does.
        let holds_saves = |path: &PathBuf| {
            files::list(path).map_or(true, |entries| find::holds_saves(path, &entries))
        };
        paths.retain(|it| holds_saves(it) || !below.iter().any(|(inner, _)| inner.starts_with(it)));
        paths.extend(below.into_iter().map(|(folder, _)| folder));
        saves = unread;
    } else {
        for (folder, _) in &below {
            output::warning(&format!(
                "{} holds saves too, and was skipped; --recursive goes into it",
                shown(folder)
            ));
        }
    }
    saves.splice(..0, saves_named(&paths, args.dry_run));
    if args.latest {
        find::keep_newest(&mut saves);
    }
    if args.output.is_some() && saves.len() > 1 {
        return Err(Usage("--output writes one file, so name one save".into()).into());
    }
    let More { all_actors, restore, clear, data, fix_max, fix_animations } = &args.more;
    let library = if args.undo { None } else { args.game.library(data.as_deref())? };
    if *fix_max && library.is_none() {
        return Err(Usage("--fix-max needs the game's plugins, and no game was found; give --data its Data folder".into()).into());
    }
    let request = Request {
        all_actors: *all_actors,
        restore: *restore,
        clear: clear.clone(),
        fix_max: *fix_max,
        fix_animations: *fix_animations,
        library,
    };
    let destination = match &args.output {
        _ if args.dry_run => Destination::Nowhere,
        Some(file) => Destination::Copy(file),
        None => Destination::InPlace,
    };
    let folders = &Folders::default();
    let entries = each(saves, |path, bytes| match args.undo {
        true => repair::undo(path, folders, args.dry_run).map(Done::Undo),
        false => repair::repair(path, &request, destination, folders, bytes)
            .map(|outcome| Done::Repair(Box::new(outcome))),
    })?;
    report::print(&entries, args.dry_run, args.format, out)?;
    if entries.iter().all(|entry| entry.result.is_ok()) { Ok(()) } else { Err(Reported.into()) }
}

fn saves_named(paths: &[PathBuf], is_dry_run: bool) -> Vec<Found> {
    if is_dry_run {
        let saves = find::saves(paths);
        for folder in recovery::unsettled_folders(paths, &saves) {
            output::unsettled(&folder);
        }
        return saves;
    }
    let recovered = recovery::saves_to_change(paths);
    output::recovered(&recovered.kept);
    recovered.saves
}

/// Works on every core, and keeps the order. `work` gets a buffer that it may use again.
fn each(
    saves: Vec<(PathBuf, Result<()>)>,
    work: impl Fn(&Path, &mut Vec<u8>) -> Result<Done> + Sync,
) -> Result<Vec<Entry>> {
    let entry = |bytes: &mut Vec<u8>, (path, found): (PathBuf, Result<()>)| Entry {
        result: found.and_then(|()| work(&path, bytes)),
        path,
    };
    if saves.len() == 1 {
        return Ok(saves.into_iter().map(|save| entry(&mut Vec::new(), save)).collect());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} saves")?;
    let progress = ProgressBar::new(saves.len().try_into()?).with_style(style);
    let entries = saves
        .into_par_iter()
        .with_min_len(4)
        .map_init(Vec::new, entry)
        .inspect(|_| progress.inc(1))
        .collect();
    progress.finish_and_clear();
    Ok(entries)
}
