//! `rf-gen simulate --activity` plays one activity and the rest after it, and shows them in detail.

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;

use super::axis::Axis;
use super::chart::{ChartPoint, chart};
use super::format::SimulationFormat;
use super::wording::{activity_text, described};
use crate::cli::output::{self, heading, say};
use crate::simulate::{Activity, Character, Game, Sample, Trial, TrialReport};

const FATIGUE_CHART_ROWS: u8 = 10;
const SPEED_CHART_ROWS: u8 = 5;

#[derive(Serialize)]
struct ActivityJson<'a> {
    activity: Activity,
    character: Character,
    #[serde(flatten)]
    report: &'a TrialReport,
}

/// Plays the trial, prints its report, and returns that report.
pub fn show(
    trial: &Trial,
    game: &Game,
    format: SimulationFormat,
    out: &mut dyn Write,
) -> Result<TrialReport> {
    let report = trial.play(game).with_context(|| format!("cannot simulate {}", game.name))?;
    match format {
        SimulationFormat::Table => {
            write_title(trial, game, &report, out)?;
            write_charts(&report, out)?;
            writeln!(out, "{}", summary_table(&report))?;
        }
        SimulationFormat::Json => {
            let json = ActivityJson {
                activity: trial.activity,
                character: trial.character,
                report: &report,
            };
            output::json(out, &json)?;
        }
        SimulationFormat::Csv => {
            writeln!(out, "time,fatigue,speed")?;
            for Sample { time, fatigue, speed } in &report.samples {
                writeln!(out, "{time},{fatigue},{speed}")?;
            }
        }
    }
    Ok(report)
}

fn write_title(
    trial: &Trial,
    game: &Game,
    report: &TrialReport,
    out: &mut dyn Write,
) -> io::Result<()> {
    let subject = if trial.activity == Activity::Ride { "The horse's fatigue" } else { "Fatigue" };
    let activity = activity_text(trial);
    let seconds = report.seconds;
    let title = format!("{subject}: {activity} for {seconds:.0} s, then rest ({})", game.name);
    writeln!(out, "{}", heading(title))?;
    say!(out, "{}", described(&trial.character))
}

/// Draws fatigue, and also speed if the option `slowing` changes it.
fn write_charts(report: &TrialReport, out: &mut dyn Write) -> io::Result<()> {
    let mut fatigue = Vec::new();
    for sample in &report.samples {
        fatigue.push(ChartPoint { second: sample.time, value: sample.fatigue });
    }
    let fatigue_axis = Axis { bottom: 0.0, top: report.maximum };
    writeln!(out, "\n{}\n", chart(&fatigue, fatigue_axis, FATIGUE_CHART_ROWS))?;

    let Some(speed_axis) = Axis::of_speeds(&report.slowed_samples()) else { return Ok(()) };
    let mut speed = Vec::new();
    // The first sample is from before the first step.
    for sample in report.samples.iter().skip(1) {
        speed.push(ChartPoint { second: sample.time, value: sample.speed });
    }
    writeln!(out, "{}", heading("Speed, in units a second"))?;
    writeln!(out, "\n{}\n", chart(&speed, speed_axis, SPEED_CHART_ROWS))
}

fn summary_table(report: &TrialReport) -> String {
    let row = |name: &str, text: String| vec![name.to_owned(), text];
    let cause_of_exhaustion = if is_exhausted_by_trip(report) { ", by a trip" } else { "" };
    let mut rows = vec![
        row("Rested", format!("{:.1} of {:.0}", report.limit, report.maximum)),
        row("Panting", after_or_never(report.panting_after, "")),
        row("Exhausted", after_or_never(report.exhausted_after, cause_of_exhaustion)),
        row("Recovered", after_or_never(report.recovered_after, " of rest")),
        row("Trips", count_and_first(&report.trips)),
        row("Staggers", count_and_first(&report.staggers)),
    ];
    let slowed = report.slowed_samples();
    if let Some(first) = slowed.first()
        && let Some(last) = slowed.last()
    {
        rows.push(row("Speed", format!("{:.0} at first, {:.0} at last", first.speed, last.speed)));
    }
    if report.is_overloaded {
        rows.push(row("Load", "too heavy to take a step".to_owned()));
    }
    if !report.collapses.is_empty() {
        rows.push(row("Collapses", count_and_first(&report.collapses) + ", from load and wounds"));
    }
    if !report.other_falls.is_empty() {
        rows.push(row(
            "Other falls",
            count_and_first(&report.other_falls) + ", from a blow or a script",
        ));
    }
    output::table(rows, &[])
}

/// A trip empties the bar, so exhaustion at the moment of the first trip was caused by it.
fn is_exhausted_by_trip(report: &TrialReport) -> bool {
    let Some(exhausted_after) = report.exhausted_after else { return false };
    report.trips.first().is_some_and(|first_trip| first_trip - exhausted_after < 0.1)
}

/// Returns a time such as "after 3.0 s" with `suffix` behind it, or "never".
fn after_or_never(seconds: Option<f64>, suffix: &str) -> String {
    match seconds {
        Some(seconds) => format!("after {seconds:.1} s{suffix}"),
        None => "never".to_owned(),
    }
}

/// Says how often something happened, and when it first did.
fn count_and_first(times: &[f64]) -> String {
    match times {
        [] => "none".to_owned(),
        [only] => format!("1, at {only:.1} s"),
        [first, ..] => format!("{}, the first at {first:.1} s", times.len()),
    }
}
