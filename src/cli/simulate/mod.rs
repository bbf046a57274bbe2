//! `rf-gen simulate`

mod character;
mod chart;
mod comparison;
mod one_activity;
mod plot;
mod scenes;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::character::share;
pub use self::character::{CharacterArgs, described, from_save, ranged};
pub use self::comparison::stamina_table;
use super::game_args::GameArgs;
use super::output;
use super::settings_args::SettingsArgs;
use crate::base::files::{self, shown};
use crate::base::write::{NewFile, deliver};
use crate::simulate::{Activity, Game, Report, Sample, Trial};

#[derive(clap::Args)]
pub struct Args {
    /// What the character does; without it, the presets are compared
    #[arg(long, value_enum, ignore_case = true)]
    activity: Option<Activity>,
    /// Play a scene with followers, enemies, horses, spells or quests, and compare it with its goals
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = scenes::names())]
    #[arg(conflicts_with_all = ["activity", "slope", "seconds", "plot", "CharacterArgs"])]
    scene: Option<String>,
    /// How steep the ground is, as 0.2 or 20%; negative is downhill
    #[arg(long, default_value = "0", allow_hyphen_values = true, value_parser = share(-1.0))]
    slope: f64,
    /// How long the activity lasts [default: until exhaustion, or 600]
    #[arg(long, value_name = "N", value_parser = ranged(0.1, 86_400.0))]
    seconds: Option<f64>,
    /// Another number gives other random trips and staggers
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Run the mod as it is in this folder, with its INI
    #[arg(long, value_name = "DIR", conflicts_with = "settings")]
    data: Option<PathBuf>,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also draw the chart into this file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    character: CharacterArgs,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    if let Some(path) = &args.plot {
        ensure!(files::has_extension(path, "svg"), "--plot draws SVG; end {} in .svg", shown(path));
    }
    let trial = Trial {
        character: args.character.resolve(&args.game, args.data.as_deref())?,
        activity: args.activity.unwrap_or(Activity::Run),
        slope: args.slope,
        seconds: args.seconds,
        seed: args.seed,
    };
    let (chosen, is_preset) = match &args.data {
        Some(folder) => (Game::installed(folder)?, false),
        None => {
            let templates = args.settings.templates()?;
            let settings = args.settings.resolve(&templates)?;
            let (game, warnings) = Game::built(&settings, &templates)?;
            output::warnings(&warnings);
            (game, args.settings.templates.is_none() && !settings.is_changed())
        }
    };
    if let Some(name) = &args.scene {
        return scenes::show(name, &chosen, args.seed, args.format, out);
    }
    let reports = match args.activity {
        Some(_) => one_activity::show(&trial, chosen, args.format, out)?,
        None if is_preset => comparison::show(&trial, chosen, args.format, out)?,
        None => {
            comparison::show(&trial, Game { name: "yours".to_owned(), ..chosen }, args.format, out)?
        }
    };
    reports
        .iter()
        .flat_map(|(_, report)| &report.problems)
        .for_each(|problem| output::warning(problem));
    if let Some(path) = &args.plot {
        let svg = plot::svg(&trial, &reports)?;
        let file = NewFile::sealed(path, svg, plot::SEAL);
        output::kept(&deliver(files::folder_of(path), [file])?);
    }
    Ok(())
}

/// Each report with the name of its game.
type Reports = Vec<(String, Report)>;

/// "run, uphill at 20%".
fn effort(trial: &Trial) -> String {
    let activity = format!("{:?}", trial.activity).to_lowercase();
    match trial.slope {
        0.0 => activity,
        slope => format!(
            "{activity} {} at {:.0}%",
            if slope > 0.0 { "uphill" } else { "downhill" },
            slope.abs() * 100.0
        ),
    }
}

/// An axis that holds every speed, with some room below.
fn speed_range(samples: &[Sample]) -> Option<[f64; 2]> {
    let speeds = || samples.iter().map(|sample| sample.speed);
    Some([(0.095 * speeds().reduce(f64::min)?).floor() * 10.0, speeds().reduce(f64::max)?.ceil()])
}
