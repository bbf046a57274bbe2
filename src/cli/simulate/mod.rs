//! `rf-gen simulate` plays the mod in the model of the engine, and prints how it went.
//!
//! It has three forms: a comparison of the presets, one activity in detail, and a scene.

mod axis;
mod character;
mod chart;
mod chosen_mod;
mod comparison;
mod format;
mod one_activity;
mod plot;
mod scenes;
mod svg;
mod trace_plot;
mod value_parsers;
mod wording;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

pub use self::character::CharacterArgs;
use self::chosen_mod::{ChosenMod, Install};
pub use self::comparison::stamina_table;
use self::format::SimulationFormat;
use self::plot::NamedReport;
pub use self::value_parsers::ranged;
use self::value_parsers::share;
pub use self::wording::{described, goal_text, value_text};
use super::game_args::GameArgs;
use super::output;
use super::settings_args::SettingsArgs;
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::simulate::scenes::Staging;
use crate::simulate::{Activity, Build, Trial};

const MOST_TRACES: usize = 20;
/// A scene's plot shows this if no `--trace` is given.
const USUAL_TRACE: &str = "GetAV Fatigue";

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
    /// Start from your installed choices. --latest does this too, unless you give --preset
    #[arg(long, conflicts_with = "data")]
    installed: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: SimulationFormat,
    /// Also draw the chart into this file; of several scenes, it shows the first
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    character: CharacterArgs,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    args.game.verify()?;
    if let Some(path) = &args.plot {
        ensure!(
            files::has_extension(path, "svg"),
            Failure::new("--plot draws SVG", format!("end {} in .svg", shown(path)))
        );
    }
    let chosen = choose_mod(args)?;
    match &args.scene {
        Some(choice) => play_scenes(choice, chosen.for_scenes()?, args, out),
        None => play_trial(&chosen, args, out)
            .map_err(|error| chosen.build.explain_if_from_script(error)),
    }
}

fn choose_mod(args: &Args) -> Result<ChosenMod> {
    if let Some(folder) = &args.data {
        return Ok(ChosenMod::of_build(Build::Folder(folder.clone())));
    }
    let install = if args.installed {
        Some(Install::required(&args.game)?)
    } else if args.character.latest && args.settings.new_preset()?.is_none() {
        Install::if_present(&args.game)
    } else {
        None
    };
    match install {
        Some(install) => ChosenMod::over_install(install, &args.settings),
        None => ChosenMod::of_flags(&args.settings),
    }
}

fn play_scenes(choice: &str, build: &Build, args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut traces = args.trace.clone();
    ensure!(
        traces.len() <= MOST_TRACES,
        Failure::new(format!("--trace is past its limit of {MOST_TRACES}"), "give fewer")
    );
    if args.plot.is_some() && traces.is_empty() {
        traces.push(USUAL_TRACE.to_owned());
    }
    let staging = Staging {
        seed: args.seed,
        player: args.character.of_save_and_file(&args.game, args.data.as_deref())?,
        player_traits: args.character.traits_of_flags(),
        frame_rate: args.fps,
        spread: 0.0,
        traces,
    };
    let results = scenes::play(choice, build, &staging)?;
    scenes::show(&results, build, args.format, out)?;
    if let Some(path) = &args.plot
        && let Some(result) = results.first()
    {
        svg::save(path, trace_plot::draw(result)?)?;
    }
    Ok(())
}

fn play_trial(chosen: &ChosenMod, args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut simulated_game = chosen.game()?;
    let trial = Trial {
        character: args.character.resolve(&args.game, args.data.as_deref())?,
        activity: args.activity.unwrap_or(Activity::Run),
        slope: args.slope,
        seconds: args.seconds,
        seed: args.seed,
    };
    let reports = if args.activity.is_some() {
        let report = one_activity::show(&trial, &simulated_game, args.format, out)?;
        vec![NamedReport { name: simulated_game.name, report }]
    } else {
        if !chosen.is_plain_preset() {
            simulated_game.name = "yours".to_owned();
        }
        comparison::show(&trial, &simulated_game, chosen.built_in_templates(), args.format, out)?
    };
    for named in &reports {
        for problem in &named.report.problems {
            output::warning(problem);
        }
    }
    if let Some(path) = &args.plot {
        svg::save(path, plot::draw(&trial, &reports)?)?;
    }
    Ok(())
}
