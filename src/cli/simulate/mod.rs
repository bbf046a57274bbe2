//! `rf-gen simulate`

mod character;
mod chart;
mod comparison;
mod one_activity;
mod plot;
mod scenes;
mod trace_plot;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::character::share;
pub use self::character::{CharacterArgs, described, from_save, load_note, ranged};
pub use self::comparison::stamina_table;
pub use self::scenes::value_text;
use super::game_args::GameArgs;
use super::output;
use super::settings_args::SettingsArgs;
use crate::base::files::{self, shown};
use crate::base::write::{NewFile, deliver};
use crate::simulate::scenes::Staging;
use crate::simulate::{Activity, Build, Game, Report, Sample, Trial};

const MOST_TRACES: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// What the character does; without it, the presets are compared
    #[arg(long, value_enum, ignore_case = true)]
    activity: Option<Activity>,
    /// Play a scene, and compare it with its goals: a .toml file, a name such as duel, or all
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["activity", "slope", "seconds"])]
    scene: Option<String>,
    /// Follow a script expression through the scene, such as "player.GetAV Fatigue"; may be repeated
    #[arg(long, value_name = "EXPRESSION", requires = "scene", allow_hyphen_values = true)]
    trace: Vec<String>,
    /// The scene's frames a second [default: its own]
    #[arg(long, value_name = "N", requires = "scene", value_parser = ranged(1.0, 1000.0))]
    fps: Option<f64>,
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
    args.game.verify()?;
    if let Some(path) = &args.plot {
        ensure!(files::has_extension(path, "svg"), "--plot draws SVG; end {} in .svg", shown(path));
    }
    let build = match &args.data {
        Some(folder) => Build::Folder(folder.clone()),
        None => {
            let templates = args.settings.templates()?;
            let settings = args.settings.resolve(&templates)?;
            Build::Templates(Box::new(templates), settings)
        }
    };
    let (game, warnings) = build.game()?;
    output::warnings(&warnings);
    let svg = match &args.scene {
        Some(scene) => play_scene(scene, &build, args, out)?,
        None => play_trial(game, &build, args, out).map_err(|error| build.explain_any(error))?,
    };
    if let Some((path, svg)) = args.plot.as_ref().zip(svg) {
        let file = NewFile::sealed(path, svg, plot::SEAL);
        output::kept(&deliver(files::folder_of(path), [file])?);
    }
    Ok(())
}

/// Returns the plot, if one was asked for.
fn play_scene(
    scene: &str,
    build: &Build,
    args: &Args,
    out: &mut dyn Write,
) -> Result<Option<Vec<u8>>> {
    let mut traces = args.trace.clone();
    ensure!(traces.len() <= MOST_TRACES, "--trace is past its limit of {MOST_TRACES}; give fewer");
    if args.plot.is_some() && traces.is_empty() {
        traces.push("GetAV Fatigue".to_owned());
    }
    let staging = Staging {
        seed: args.seed,
        player: args.character.whole(&args.game, args.data.as_deref())?,
        player_traits: args.character.flags(),
        frame_rate: args.fps,
        spread: 0.0,
        traces,
    };
    let played = scenes::play(scene, build, &staging)?;
    scenes::show(&played, build, args.format, out)?;
    played.first().filter(|_| args.plot.is_some()).map(trace_plot::svg).transpose()
}

/// Returns the plot, if one was asked for.
fn play_trial(
    game: Game,
    build: &Build,
    args: &Args,
    out: &mut dyn Write,
) -> Result<Option<Vec<u8>>> {
    let trial = Trial {
        character: args.character.resolve(&args.game, args.data.as_deref())?,
        activity: args.activity.unwrap_or(Activity::Run),
        slope: args.slope,
        seconds: args.seconds,
        seed: args.seed,
    };
    let is_preset = match build {
        Build::Templates(_, settings) => {
            args.settings.templates.is_none() && !settings.is_changed()
        }
        Build::Folder(_) => false,
    };
    let reports = if args.activity.is_some() {
        one_activity::show(&trial, game, args.format, out)?
    } else {
        let name = if is_preset { game.name.clone() } else { "yours".to_owned() };
        let our_templates = match build {
            Build::Templates(templates, _) if args.settings.templates.is_none() => {
                Some(&**templates)
            }
            _ => None,
        };
        comparison::show(&trial, Game { name, ..game }, our_templates, args.format, out)?
    };
    for problem in reports.iter().flat_map(|(_, report)| &report.problems) {
        output::warning(problem);
    }
    args.plot.as_ref().map(|_| plot::svg(&trial, &reports)).transpose()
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
