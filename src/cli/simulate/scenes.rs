//! `rf-gen simulate --scene`

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::Format;
use super::chart::chart;
use crate::base::files;
use crate::base::text::{excerpt, printable, suggestion};
use crate::cli::Usage;
use crate::cli::output::{self, csv_text, heading, say};
use crate::simulate::scenes::{self, Measure, Played, Scene, Staging, Trace};
use crate::simulate::{Build, Sample};

const ALL: &str = "all";

/// `choice` is a file, the name of a scene, or `all`.
pub fn play(choice: &str, build: &Build, staging: &Staging) -> Result<Vec<Played>> {
    let scenes = chosen(choice, build)?;
    if scenes.len() > 1 && !staging.traces.is_empty() {
        return Err(Usage("--trace and --plot follow one scene; name it".into()).into());
    }
    let played: Vec<Result<Played>> =
        scenes.par_iter().map(|scene| scene.play(build, staging)).collect();
    played.into_iter().collect()
}

fn chosen(choice: &str, build: &Build) -> Result<Vec<Scene>> {
    let path = Path::new(choice);
    if choice.eq_ignore_ascii_case(ALL) {
        return scenes::all_scenes(build);
    }
    if files::has_extension(path, "toml") {
        return Ok(vec![Scene::read(path)?]);
    }
    if let Some(scene) = scenes::scene_named(build, choice)? {
        return Ok(vec![scene]);
    }
    if files::exists(path)? {
        return Ok(vec![Scene::read(path)?]);
    }
    let names = scenes::scene_names(build);
    let remedy = format!("; give a .toml file, `all`, or one of {}", names.join(", "));
    let hint = suggestion(choice, names.iter().map(String::as_str), &remedy);
    Err(Usage(format!("no scene is called `{}`{hint}", excerpt(choice))).into())
}

pub fn show(scenes: &[Played], build: &Build, format: Format, out: &mut dyn Write) -> Result<()> {
    match (format, scenes) {
        (Format::Json, _) => output::json(out, &serde_json::json!({ "scenes": scenes })),
        (Format::Csv, [only]) if !only.traces.is_empty() => traces_as_csv(&only.traces, out),
        (Format::Csv, _) => measures_as_csv(scenes, out),
        (Format::Table, _) => as_table(scenes, build, out),
    }
}

fn measures_as_csv(scenes: &[Played], out: &mut dyn Write) -> Result<()> {
    writeln!(out, "scene,measure,value,is_met")?;
    for scene in scenes {
        for measure in &scene.measures {
            let value = measure.value.map(|value| value.to_string()).unwrap_or_default();
            let names = [&scene.name, &measure.name].map(|name| csv_text(name)).join(",");
            writeln!(out, "{names},{value},{}", measure.is_met)?;
        }
    }
    Ok(())
}

fn traces_as_csv(traces: &[Trace], out: &mut dyn Write) -> Result<()> {
    let titles: Vec<String> = traces.iter().map(|trace| csv_text(&trace.expression)).collect();
    writeln!(out, "time,{}", titles.join(","))?;
    let times = traces.iter().take(1).flat_map(|trace| &trace.samples);
    for (row, (time, _)) in times.enumerate() {
        write!(out, "{time}")?;
        for (_, value) in traces.iter().filter_map(|trace| trace.samples.get(row)) {
            write!(out, ",{value}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn as_table(scenes: &[Played], build: &Build, out: &mut dyn Write) -> Result<()> {
    let measures: Vec<&Measure> = scenes.iter().flat_map(|scene| &scene.measures).collect();
    // One table for all scenes keeps their columns in line.
    let table = output::table(measures.iter().map(|measure| row(measure)), &[1]);
    let mut lines = table.lines();
    for scene in scenes {
        writeln!(out, "{}", title(scene))?;
        for line in lines.by_ref().take(scene.measures.len()) {
            writeln!(out, "{line}")?;
        }
    }
    if let [only] = scenes {
        show_messages(only, out)?;
        for trace in &only.traces {
            show_trace(trace, out)?;
        }
    }
    let goals = measures.iter().filter(|measure| measure.goal.is_some());
    let met = goals.clone().filter(|measure| measure.is_met).count();
    say!(out, "\nGoals met: {met} of {} ({}, simulated).", goals.count(), build.name())?;
    Ok(())
}

pub fn title(scene: &Played) -> String {
    let name = heading(printable(&scene.name));
    if scene.about.is_empty() {
        return name.to_string();
    }
    format!("{name}: {}", printable(&scene.about))
}

fn row(measure: &Measure) -> Vec<String> {
    vec![
        format!("  {}", printable(&measure.meaning)),
        value_text(measure),
        measure.goal.map(|goal| goal.to_string()).unwrap_or_default(),
        verdict(measure).to_owned(),
    ]
}

fn verdict(measure: &Measure) -> &'static str {
    if measure.is_met {
        ""
    } else if measure.excuse.is_some() {
        "missed by design"
    } else {
        "missed"
    }
}

pub fn value_text(measure: &Measure) -> String {
    match measure.value {
        Some(value) => value.to_string(),
        None if measure.runs == 0 => "no run counts".to_owned(),
        None => "never".to_owned(),
    }
}

fn show_messages(scene: &Played, out: &mut dyn Write) -> Result<()> {
    for of_case in scene.messages.chunk_by(|a, b| a.case == b.case) {
        let case = of_case.first().and_then(|message| message.case.as_deref());
        let of_which = case.map(|name| format!(" of the case {}", printable(name)));
        let title = format!("Messages in the first run{}", of_which.unwrap_or_default());
        writeln!(out, "\n{}", heading(title))?;
        for message in of_case {
            let kind = if message.is_for_console() { "console: " } else { "" };
            writeln!(out, "  {:7.2} s  {kind}{}", message.second, printable(&message.text))?;
        }
    }
    Ok(())
}

fn show_trace(trace: &Trace, out: &mut dyn Write) -> Result<()> {
    let [least, most] = trace.range();
    let last = trace.samples.last().map_or(0.0, |(_, value)| *value);
    let name = heading(printable(&trace.expression));
    writeln!(out, "\n{name}: lowest {least}, highest {most}, at the end {last}")?;
    let as_sample = |&(time, value): &(f64, f64)| Sample { time, fatigue: value, speed: 0.0 };
    let samples: Vec<Sample> = trace.samples.iter().map(as_sample).collect();
    writeln!(out, "\n{}", chart(&samples, |sample| sample.fatigue, trace.axis(), 8))?;
    Ok(())
}
