//! `rf-gen test` plays scenes as tests. It fails if a goal is missed, or if a script goes wrong.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use serde::Serialize;

use super::output::{self, Format, say};
use super::settings_args::SettingsArgs;
use super::simulate::{goal_text, ranged, value_text};
use super::{Reported, remedy};
use crate::base::Failure;
use crate::base::files::shown;
use crate::base::text::{counted, printable};
use crate::simulate::Build;
use crate::simulate::scenes::{self, MeasureResult, Scene, SceneResult, Staging};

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
    result: SceneResult,
    is_passed: bool,
    /// This says why the scene could not be played to its end.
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
    let scenes = chosen_scenes(args, &build)?;
    let verdicts: Vec<Verdict> =
        scenes.par_iter().map(|scene| judge(scene, &build, &staging)).collect();
    match args.format {
        Format::Json => {
            output::json(out, &serde_json::json!({ "seed": args.seed, "scenes": verdicts }))?;
        }
        Format::Table => show(&verdicts, &build, args.seed, out)?,
    }
    ensure!(verdicts.iter().all(|verdict| verdict.is_passed), Reported);
    Ok(())
}

fn chosen_scenes(args: &Args, build: &Build) -> Result<Vec<Scene>> {
    if !args.files.is_empty() {
        return args.files.iter().map(|path| Scene::read(path)).collect();
    }
    let Some(folder) = &args.settings.templates else { return scenes::all_scenes(build) };
    let scenes = scenes::own_scenes(build)?;
    ensure!(
        !scenes.is_empty(),
        Failure::new(
            format!("no feature in {} has a scene", shown(folder)),
            "put a .toml file into its folder `scenes`"
        )
    );
    Ok(scenes)
}

fn judge(scene: &Scene, build: &Build, staging: &Staging) -> Verdict {
    match scene.play(build, staging) {
        Ok(result) => Verdict { is_passed: result.is_passed(), result, error: None },
        Err(error) => Verdict {
            result: SceneResult { name: scene.name.clone(), ..SceneResult::default() },
            is_passed: false,
            error: Some(remedy::explained(&error)),
        },
    }
}

fn show(verdicts: &[Verdict], build: &Build, seed: u64, out: &mut dyn Write) -> Result<()> {
    for verdict in verdicts {
        show_verdict(verdict, out)?;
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

fn show_verdict(verdict: &Verdict, out: &mut dyn Write) -> Result<()> {
    let result = &verdict.result;
    let name = printable(&result.name);
    if verdict.is_passed {
        writeln!(out, "ok      {name} ({} met)", counted(result.count_goals_met(), "goal"))?;
    } else {
        writeln!(out, "FAILED  {name}")?;
    }
    for measure in result.measures.iter().filter(|measure| !measure.is_met) {
        writeln!(out, "        {}", miss_text(measure))?;
    }
    if let Some(error) = &verdict.error {
        for line in error.lines() {
            writeln!(out, "        {}", printable(line))?;
        }
    }
    Ok(())
}

fn miss_text(measure: &MeasureResult) -> String {
    let meaning = printable(&measure.meaning);
    let value = value_text(measure);
    let goal = goal_text(measure);
    let mut text = format!("{meaning}: {value}, but the goal is {goal}");
    if let Some(reason) = &measure.excuse {
        text += &format!("; by design, as {}", printable(reason));
    }
    text
}
