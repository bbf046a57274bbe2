//! Plays a scene file: every run of every case, frame by frame, on all CPU cores.

use anyhow::{Context, Result};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::acting::Cue;
use super::case::{Case, cannot_trace};
use super::gauges::Gauge;
use super::limits;
use super::results::{Message, MessageKind, SceneResult, Trace, TraceSample};
use super::run::{ModState, Run, RunPlan};
use super::staging::Staging;
use super::summary::{self, Outcome, OutcomePair};
use super::written::WrittenScene;
use crate::base::Failure;
use crate::base::number::rounded;
use crate::base::text::excerpt;
use crate::engine::Event;
use crate::simulate::build::Build;

/// No more messages than this are kept, because a script may write one in every frame.
const MOST_MESSAGES: usize = 200;
/// A trace has about this many samples at the most.
const MOST_SAMPLES: f64 = 2000.0;
const LEAST_SECONDS_BETWEEN_SAMPLES: f64 = 0.25;

pub fn play_scene(scene: &WrittenScene, build: &Build, staging: &Staging) -> Result<SceneResult> {
    // `staging`, the caller's options, may raise the frame rate, so the limit on work is checked
    // again.
    limits::check_work(scene, staging)?;
    let cases = Case::compile_all(scene, build, staging)?;
    let mut seeds = fastrand::Rng::with_seed(staging.seed);
    let mut plans = Vec::new();
    for case in &cases {
        for number in 1..=case.runs {
            plans.push(RunPlan { case, staging, number, seed: seeds.u64(..) });
        }
    }
    // The runs are played in parallel. All results are collected before any error is returned, so
    // that the error always comes from the first failing run in the list.
    let results: Vec<Result<OutcomePair>> = plans.par_iter().map(play_pair).collect();
    let pairs = results.into_iter().collect::<Result<_>>()?;
    Ok(summary::sum_up(&scene.file, pairs))
}

/// Plays a run with the mod. If a measure needs it, this plays the same run without the mod too.
fn play_pair<'c>(plan: &RunPlan<'c>) -> Result<OutcomePair<'c>> {
    let play =
        |mod_state| play_run(plan, mod_state).map_err(|error| name_the_run(error, plan, mod_state));
    let with_mod = play(ModState::On)?;
    let mut without_mod = None;
    if plan.case.measures.iter().any(|measure| measure.needs_run_without_mod()) {
        without_mod = Some(play(ModState::Off)?);
    }
    Ok(OutcomePair { case: plan.case, with_mod, without_mod })
}

/// Adds a line to `error` that says which run failed, unless the scene has only one.
fn name_the_run(error: anyhow::Error, plan: &RunPlan, mod_state: ModState) -> anyhow::Error {
    let case = plan.case;
    if case.name.is_none() && case.runs == 1 && mod_state == ModState::On {
        return error;
    }
    let mut which = format!("run {}", plan.number);
    if let Some(name) = &case.name {
        which += &format!(" of the case `{}`", excerpt(name));
    }
    if mod_state == ModState::Off {
        which += ", without the mod";
    }
    let mut failure = Failure::of(&error);
    failure.message += &format!("\nThis was {which}.");
    failure.into()
}

fn play_run(plan: &RunPlan, mod_state: ModState) -> Result<Outcome> {
    // Only this run's messages and traces are shown to the user.
    let is_shown = plan.number == 1 && mod_state == ModState::On;
    let mut outcome = Outcome::default();
    let mut run = Run::start(plan, mod_state);
    let mut cues = Cue::draw_all(&mut run);
    let mut gauges = Vec::new();
    for measure in &plan.case.measures {
        gauges.push(Gauge::new(measure, &mut run));
    }

    loop {
        // The frames before second 0 only let the mod start up. Nothing is measured, and no event
        // happens.
        if run.frame_number >= 0.0 {
            let is_over = run.is_over();
            for gauge in &mut gauges {
                gauge.update(&mut run, is_over)?;
            }
            if is_shown && !plan.case.traced.is_empty() && (is_over || is_sample_due(&run)) {
                sample_traces(&mut run, &mut outcome.traces)?;
            }
            if is_over {
                break;
            }
            for cue in &mut cues {
                cue.happen_if_due(&mut run)?;
            }
        }
        run.play_frame()?;
        if is_shown {
            note_messages(&run, &mut outcome.messages);
        }
    }

    for gauge in &gauges {
        outcome.readings.push(gauge.finish(&mut run)?);
    }
    Ok(outcome)
}

fn note_messages(run: &Run, messages: &mut Vec<Message>) {
    for event in &run.last_events {
        let (kind, text) = match event {
            Event::Message(text) => (MessageKind::Message, text),
            Event::MessageBox(text) => (MessageKind::MessageBox, text),
            Event::Console(text) => (MessageKind::Console, text),
            _ => continue,
        };
        if messages.len() < MOST_MESSAGES {
            let case = run.case.name.clone();
            let second = rounded(run.now(), 2);
            messages.push(Message { case, second, kind, text: text.to_string() });
        }
    }
}

fn is_sample_due(run: &Run) -> bool {
    let seconds_apart = (run.case.seconds / MOST_SAMPLES).max(LEAST_SECONDS_BETWEEN_SAMPLES);
    let frames_apart = (seconds_apart / run.case.frame_seconds).round().max(1.0);
    run.frame_number % frames_apart == 0.0
}

fn sample_traces(run: &mut Run, traces: &mut Vec<Trace>) -> Result<()> {
    let case = run.case;
    if traces.is_empty() {
        for traced in &case.traced {
            traces.push(Trace { expression: traced.text.clone(), samples: Vec::new() });
        }
    }
    let second = rounded(run.now(), 2);
    for (traced, trace) in case.traced.iter().zip(traces) {
        let value = run
            .world
            .evaluate(&traced.expression, case.main_actor)
            .with_context(|| cannot_trace(&traced.text))?;
        trace.samples.push(TraceSample { second, value: rounded(value, 4) });
    }
    Ok(())
}
