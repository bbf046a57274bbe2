//! `rf-gen simulate --scene` plays one scene or all of them, and prints each measure beside its goal.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::axis::Axis;
use super::chart::{ChartPoint, chart};
use super::format::SimulationFormat;
use super::wording::{goal_text, value_text};
use crate::base::text::{excerpt, printable};
use crate::base::{Failure, Remedy, files};
use crate::cli::output::{self, csv_text, heading, say};
use crate::cli::{Usage, remedy};
use crate::simulate::Build;
use crate::simulate::scenes::{self, MeasureResult, Scene, SceneResult, Staging, Trace};

const TRACE_CHART_ROWS: u8 = 8;

/// Plays the scenes that `choice` stands for. It is a file, the name of a scene, or `all`.
pub fn play(choice: &str, build: &Build, staging: &Staging) -> Result<Vec<SceneResult>> {
    let scenes = chosen_scenes(choice, build)?;
    if scenes.len() > 1 && !staging.traces.is_empty() {
        bail!(wrong_usage(&Failure::new("--trace and --plot follow one scene", "name it")));
    }
    // All are played first, so that the error is always that of the first scene that fails.
    let results: Vec<Result<SceneResult>> =
        scenes.par_iter().map(|scene| scene.play(build, staging)).collect();
    results.into_iter().collect()
}

fn chosen_scenes(choice: &str, build: &Build) -> Result<Vec<Scene>> {
    let path = Path::new(choice);
    if choice.eq_ignore_ascii_case("all") {
        return scenes::all_scenes(build);
    }
    if files::has_extension(path, "toml") {
        return Ok(vec![Scene::read(path)?]);
    }
    if let Some(scene) = scenes::scene_named(build, choice)? {
        return Ok(vec![scene]);
    }
    // A file with another ending is read only if no scene has its name.
    if files::exists(path)? {
        return Ok(vec![Scene::read(path)?]);
    }
    let names = scenes::scene_names(build);
    let remedy = Remedy::nearest(choice, names.iter().map(String::as_str)).unwrap_or_else(|| {
        format!("give a .toml file, `all`, or one of {}", names.join(", ")).into()
    });
    bail!(wrong_usage(&Failure::new(format!("no scene is called `{}`", excerpt(choice)), remedy)))
}

fn wrong_usage(failure: &Failure) -> Usage {
    Usage(remedy::joined(failure))
}

pub fn show(
    scenes: &[SceneResult],
    build: &Build,
    format: SimulationFormat,
    out: &mut dyn Write,
) -> Result<()> {
    match format {
        SimulationFormat::Table => write_table(scenes, build, out),
        SimulationFormat::Json => output::json(out, &serde_json::json!({ "scenes": scenes })),
        SimulationFormat::Csv => match scenes {
            [only] if !only.traces.is_empty() => write_traces_as_csv(&only.traces, out),
            _ => write_measures_as_csv(scenes, out),
        },
    }
}

fn write_measures_as_csv(scenes: &[SceneResult], out: &mut dyn Write) -> Result<()> {
    writeln!(out, "scene,measure,value,is_met")?;
    for scene in scenes {
        let scene_name = csv_text(&scene.name);
        for measure in &scene.measures {
            let measure_name = csv_text(&measure.name);
            let value = measure.value.map(|value| value.to_string()).unwrap_or_default();
            writeln!(out, "{scene_name},{measure_name},{value},{}", measure.is_met)?;
        }
    }
    Ok(())
}

fn write_traces_as_csv(traces: &[Trace], out: &mut dyn Write) -> Result<()> {
    let titles: Vec<String> = traces.iter().map(|trace| csv_text(&trace.expression)).collect();
    writeln!(out, "time,{}", titles.join(","))?;
    // All traces are sampled at the same moments, so the first gives the times.
    let Some(first_trace) = traces.first() else { return Ok(()) };
    for (row, moment) in first_trace.samples.iter().enumerate() {
        write!(out, "{}", moment.second)?;
        for sample in traces.iter().filter_map(|trace| trace.samples.get(row)) {
            write!(out, ",{}", sample.value)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_table(scenes: &[SceneResult], build: &Build, out: &mut dyn Write) -> Result<()> {
    // The measures of all scenes are laid out as one table, which keeps their columns in line.
    let measures = scenes.iter().flat_map(|scene| &scene.measures);
    let table = output::table(measures.map(table_row), &[1]);
    let mut lines = table.lines();
    for scene in scenes {
        writeln!(out, "{}", title(scene))?;
        for line in lines.by_ref().take(scene.measures.len()) {
            writeln!(out, "{line}")?;
        }
    }
    if let [only] = scenes {
        write_messages(only, out)?;
        for trace in &only.traces {
            write_trace(trace, out)?;
        }
    }
    let goals: usize = scenes.iter().map(SceneResult::count_goals).sum();
    let met: usize = scenes.iter().map(SceneResult::count_goals_met).sum();
    say!(out, "\nGoals met: {met} of {goals} ({}, simulated).", build.name())?;
    Ok(())
}

fn title(scene: &SceneResult) -> String {
    let name = heading(printable(&scene.name));
    if scene.about.is_empty() {
        return name.to_string();
    }
    format!("{name}: {}", printable(&scene.about))
}

fn table_row(measure: &MeasureResult) -> Vec<String> {
    let verdict = if measure.is_met {
        ""
    } else if measure.excuse.is_some() {
        "missed by design"
    } else {
        "missed"
    };
    vec![
        format!("  {}", printable(&measure.meaning)),
        value_text(measure),
        goal_text(measure),
        verdict.to_owned(),
    ]
}

fn write_messages(scene: &SceneResult, out: &mut dyn Write) -> Result<()> {
    for messages_of_case in scene.messages.chunk_by(|one, next| one.case == next.case) {
        let mut title = "Messages in the first run".to_owned();
        if let Some(case) = messages_of_case.first().and_then(|message| message.case.as_deref()) {
            title += &format!(" of the case {}", printable(case));
        }
        writeln!(out, "\n{}", heading(title))?;
        for message in messages_of_case {
            let prefix = if message.is_for_console() { "console: " } else { "" };
            writeln!(out, "  {:7.2} s  {prefix}{}", message.second, printable(&message.text))?;
        }
    }
    Ok(())
}

fn write_trace(trace: &Trace, out: &mut dyn Write) -> Result<()> {
    let name = heading(printable(&trace.expression));
    let lowest = trace.lowest();
    let highest = trace.highest();
    let last = trace.samples.last().map_or(0.0, |sample| sample.value);
    writeln!(out, "\n{name}: lowest {lowest}, highest {highest}, at the end {last}")?;

    let mut points = Vec::new();
    for sample in &trace.samples {
        points.push(ChartPoint { second: sample.second, value: sample.value });
    }
    writeln!(out, "\n{}", chart(&points, Axis::of_trace(trace), TRACE_CHART_ROWS))?;
    Ok(())
}
