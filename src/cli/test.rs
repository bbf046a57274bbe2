//! `rf-gen test`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use serde::Serialize;

use super::Reported;
use super::output::{self, Format, say};
use super::settings_args::SettingsArgs;
use super::simulate::{ranged, value_text};
use crate::base::files::shown;
use crate::base::text::{counted, printable};
use crate::simulate::Build;
use crate::simulate::scenes::{self, Measure, Played, Scene, Staging};

#[derive(clap::Args)]
pub struct Args {
    /// The scenes to play [default: those of --templates, or else the built-in ones]
    #[arg(value_name = "FILE.toml")]
    files: Vec<PathBuf>,
    /// Another number draws other casts, and gives other luck
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Frames a second [default: each scene's own]
    #[arg(long, value_name = "N", value_parser = ranged(1.0, 1000.0))]
    fps: Option<f64>,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    settings: SettingsArgs,
}

#[derive(Serialize)]
struct Verdict {
    #[serde(flatten)]
    played: Played,
    is_passed: bool,
    /// Why the scene could not be played to its end.
    error: Option<String>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let templates = args.settings.templates()?;
    let settings = args.settings.resolve(&templates)?;
    let build = Build::Templates(Box::new(templates), settings);
    // Templates that do not compile fail once, here, and not once for each scene.
    let (_, warnings) = build.game()?;
    output::warnings(&warnings);

    let staging = Staging { seed: args.seed, frame_rate: args.fps, ..Staging::default() };
    let scenes = chosen(args, &build)?;
    let verdicts: Vec<Verdict> =
        scenes.par_iter().map(|scene| judge(scene, &build, &staging)).collect();
    match args.format {
        Format::Json => {
            output::json(out, &serde_json::json!({ "seed": args.seed, "scenes": verdicts }))?;
        }
        Format::Table => show(&verdicts, &build, args.seed, out)?,
    }
    if verdicts.iter().all(|verdict| verdict.is_passed) { Ok(()) } else { Err(Reported.into()) }
}

fn chosen(args: &Args, build: &Build) -> Result<Vec<Scene>> {
    if !args.files.is_empty() {
        return args.files.iter().map(|path| Scene::read(path)).collect();
    }
    let Some(folder) = &args.settings.templates else { return scenes::all_scenes(build) };
    let scenes = scenes::own_scenes(build)?;
    ensure!(
        !scenes.is_empty(),
        "no feature in {} has a scene; put a .toml file into its folder `scenes`",
        shown(folder)
    );
    Ok(scenes)
}

fn judge(scene: &Scene, build: &Build, staging: &Staging) -> Verdict {
    match scene.play(build, staging) {
        Ok(played) => Verdict { is_passed: played.is_passed(), played, error: None },
        Err(error) => Verdict {
            played: Played { name: scene.name.clone(), ..Played::default() },
            is_passed: false,
            error: Some(format!("{error:#}")),
        },
    }
}

fn show(verdicts: &[Verdict], build: &Build, seed: u64, out: &mut dyn Write) -> Result<()> {
    for verdict in verdicts {
        show_one(verdict, out)?;
    }
    let failed = verdicts.iter().filter(|verdict| !verdict.is_passed).count();
    let passed = verdicts.len() - failed;
    let scenes = counted(verdicts.len(), "scene");
    say!(out, "\n{scenes}: {passed} passed, {failed} failed ({}, simulated).", build.name())?;
    if failed > 0 {
        say!(
            out,
            "--seed {seed} repeats this. `rf-gen simulate --scene` shows a scene's messages."
        )?;
    }
    Ok(())
}

fn show_one(verdict: &Verdict, out: &mut dyn Write) -> Result<()> {
    let measures = &verdict.played.measures;
    let name = printable(&verdict.played.name);
    if verdict.is_passed {
        let goals = measures.iter().filter(|measure| measure.goal.is_some());
        let met = goals.filter(|measure| measure.is_met).count();
        writeln!(out, "ok      {name} ({} met)", counted(met, "goal"))?;
    } else {
        writeln!(out, "FAILED  {name}")?;
    }
    for measure in measures.iter().filter(|measure| !measure.is_met) {
        writeln!(out, "        {}", miss(measure))?;
    }
    for line in verdict.error.iter().flat_map(|error| error.lines()) {
        writeln!(out, "        {}", printable(line))?;
    }
    Ok(())
}

fn miss(measure: &Measure) -> String {
    let goal = measure.goal.map(|goal| goal.to_string()).unwrap_or_default();
    let meaning = printable(&measure.meaning);
    let miss = format!("{meaning}: {}, but the goal is {goal}", value_text(measure));
    match &measure.excuse {
        Some(reason) => format!("{miss}; by design, as {}", printable(reason)),
        None => miss,
    }
}
