//! One activity in one game, in detail.

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;

use super::character::described;
use super::chart::chart;
use super::{Format, Game, Reports, effort, speed_range};
use crate::cli::output::{self, heading, paragraph};
use crate::simulate::{Activity, Character, Report, Sample, Trial};

#[derive(Serialize)]
struct Json<'a> {
    activity: Activity,
    character: Character,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn show(trial: &Trial, game: Game, format: Format, out: &mut dyn Write) -> Result<Reports> {
    let report = trial.run(&game).with_context(|| format!("cannot simulate {}", game.name))?;
    match format {
        Format::Table => print(trial, &game, &report, out)?,
        Format::Json => output::json(
            out,
            &Json { activity: trial.activity, character: trial.character, report: &report },
        )?,
        Format::Csv => {
            writeln!(out, "time,fatigue,speed")?;
            for Sample { time, fatigue, speed } in &report.samples {
                writeln!(out, "{time},{fatigue},{speed}")?;
            }
        }
    }
    Ok(vec![(game.name, report)])
}

fn print(trial: &Trial, game: &Game, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let whose = if trial.activity == Activity::Ride { "The horse's fatigue" } else { "Fatigue" };
    let (effort, seconds) = (effort(trial), report.seconds);
    let title = format!("{whose}: {effort} for {seconds:.0} s, then rest ({})", game.name);
    writeln!(out, "{}", heading(title))?;
    paragraph(out, "", &described(&trial.character))?;
    writeln!(out, "\n{}\n", chart(&report.samples, |it| it.fatigue, [0.0, report.maximum], 10))?;
    let slowed = report.slowed_samples();
    if let Some(range) = speed_range(&slowed) {
        writeln!(out, "{}", heading("Speed, in units a second"))?;
        // The first sample is from before the first step.
        let samples = report.samples.get(1..).unwrap_or_default();
        writeln!(out, "\n{}\n", chart(samples, |it| it.speed, range, 5))?;
    }

    let after = |time: Option<f64>, of: &str| {
        time.map_or("never".to_owned(), |it| format!("after {it:.1} s{of}"))
    };
    let times = |times: &[f64]| match times {
        [] => "none".to_owned(),
        [only] => format!("1, at {only:.1} s"),
        [first, ..] => format!("{}, the first at {first:.1} s", times.len()),
    };
    let first_trip = report.exhausted_after.zip(report.trips.first());
    let is_by_trip = first_trip.is_some_and(|(spent, trip)| trip - spent < 0.1);
    let mut rows = vec![
        ("Rested", format!("{:.1} of {:.0}", report.limit, report.maximum)),
        ("Panting", after(report.panting_after, "")),
        ("Exhausted", after(report.exhausted_after, if is_by_trip { ", by a trip" } else { "" })),
        ("Recovered", after(report.recovered_after, " of rest")),
        ("Trips", times(&report.trips)),
        ("Staggers", times(&report.staggers)),
    ];
    if let Some((first, last)) = slowed.first().zip(slowed.last()) {
        rows.push(("Speed", format!("{:.0} at first, {:.0} at last", first.speed, last.speed)));
    }
    if report.is_overloaded {
        rows.push(("Load", "too heavy to take a step".to_owned()));
    }
    if !report.collapses.is_empty() {
        rows.push(("Collapses", times(&report.collapses) + ", from load and wounds"));
    }
    if !report.other_falls.is_empty() {
        rows.push(("Other falls", times(&report.other_falls) + ", from a blow or a script"));
    }
    let rows = rows.into_iter().map(|(name, value)| vec![name.to_owned(), value]);
    writeln!(out, "{}", output::table(rows, &[]))
}
