//! Refuses a scene that is too large, or would take too long to play, before any of it is played.

use std::ops::RangeInclusive;

use anyhow::Result;
use toml::Spanned;

use super::file::EventFile;
use super::staging::{SETTLING_SECONDS, Staging};
use super::written::{Variant, WrittenScene};
use crate::base::Failure;
use crate::base::number::count_to_f64;
use crate::simulate::document::Document;

pub const MOST_SECONDS: f64 = 86_400.0;
const MOST_RUNS: f64 = 10_000.0;
const FRAME_RATES: RangeInclusive<f64> = 1.0..=1000.0;
const MOST_CASES: usize = 100;
const MOST_EVENTS: usize = 200;
const MOST_MEASURES: usize = 100;

/// Work is counted in updates. An update is one frame of one actor or of one measure. This many
/// take about a minute.
const MOST_WORK: f64 = 500e6;
/// Loading a game reads the INI, which costs about as much as this many updates.
const WORK_OF_A_LOAD: f64 = 2000.0;
/// This many console lines cost about as much as loading a game.
const CONSOLE_LINES_IN_A_LOAD: usize = 100;

pub fn check(scene: &WrittenScene) -> Result<()> {
    let WrittenScene { document, file, .. } = scene;
    check_count(document, &file.case, MOST_CASES, "cases")?;
    check_count(document, &file.measure, MOST_MEASURES, "measures")?;
    check_count(document, &file.at, MOST_EVENTS, "events")?;
    check_length(
        document,
        Some(&file.seconds),
        file.runs.as_ref(),
        file.frames_per_second.as_ref(),
    )?;
    for case in &file.case {
        let case = case.get_ref();
        check_count(document, &case.at, MOST_EVENTS, "events")?;
        check_length(
            document,
            case.seconds.as_ref(),
            case.runs.as_ref(),
            case.frames_per_second.as_ref(),
        )?;
    }
    check_work(scene, &Staging::default())
}

fn check_count<T>(
    document: &Document,
    items: &[Spanned<T>],
    most: usize,
    what: &str,
) -> Result<()> {
    let Some(first_too_many) = items.get(most) else { return Ok(()) };
    let failure =
        Failure::new(format!("this is past the limit of {most} {what}"), "split the scene");
    Err(document.failure_at(first_too_many.span(), failure))
}

fn check_length(
    document: &Document,
    seconds: Option<&Spanned<f64>>,
    runs: Option<&Spanned<u32>>,
    frame_rate: Option<&Spanned<f64>>,
) -> Result<()> {
    if let Some(seconds) = seconds {
        document.number_within(seconds, 0.0..=MOST_SECONDS)?;
    }
    if let Some(runs) = runs {
        document.number_within(runs, 1.0..=MOST_RUNS)?;
    }
    if let Some(frame_rate) = frame_rate {
        document.number_within(frame_rate, FRAME_RATES)?;
    }
    Ok(())
}

pub fn check_work(scene: &WrittenScene, staging: &Staging) -> Result<()> {
    if work(scene, staging) <= MOST_WORK {
        return Ok(());
    }
    let failure = Failure::new(
        format!("the scene is past the limit of {} million updates", MOST_WORK / 1e6),
        "lower its seconds, runs or cast",
    );
    Err(scene.document.failure_at(scene.file.seconds.span(), failure))
}

/// Estimates how many updates it takes to play the scene.
pub fn work(scene: &WrittenScene, staging: &Staging) -> f64 {
    let mut work = 0.0;
    for variant in scene.variants() {
        work += f64::from(variant.runs()) * work_of_one_run(variant, staging);
    }
    work
}

fn work_of_one_run(variant: Variant, staging: &Staging) -> f64 {
    // The player is there even if the file does not list one. If it does, the player is counted
    // twice, which is close enough for an estimate.
    let actors = 1 + variant.cast().len();
    let mut updates_in_a_frame = actors + variant.scene.file.measure.len();
    let mut loads = 1;
    for event in variant.events() {
        updates_in_a_frame += updates_in_each_frame(event.get_ref());
        loads += cost_in_loads(event.get_ref());
    }
    let frames = (SETTLING_SECONDS + variant.seconds()) * variant.frame_rate(staging);
    frames * count_to_f64(updates_in_a_frame) + WORK_OF_A_LOAD * count_to_f64(loads)
}

/// An event that repeats is counted as if it happened in every frame.
fn updates_in_each_frame(event: &EventFile) -> usize {
    if event.every.is_none() {
        return 0;
    }
    let actors = match &event.who {
        Some(who) => who.get_ref().names.len(),
        None => 1,
    };
    actors * (1 + event.console.len() + event.answers.len())
}

/// Returns the cost of one occurrence of the event, as a multiple of the cost of loading a game.
fn cost_in_loads(event: &EventFile) -> usize {
    let mut loads = event.console.len() / CONSOLE_LINES_IN_A_LOAD;
    if event.rests_or_loads() {
        loads += 1;
    }
    loads
}
