//! What `repair --format json` prints. Other programs rely on the names of these fields.

use std::path::Path;

use serde::Serialize;

use super::note::WordedNote;
use super::outcome::{Mode, SaveOutcome, Status};
use crate::cli::remedy;
use crate::repair::{ModifierChange, PlayerEffect, SavePlan, TimerChange};

#[derive(Serialize)]
pub struct JsonReport<'a> {
    saves: Vec<JsonSave<'a>>,
}

#[derive(Serialize)]
struct JsonSave<'a> {
    path: String,
    status: Status,
    error: Option<String>,
    backup: Option<String>,
    written: Vec<String>,
    #[serde(flatten)]
    plan: Option<JsonPlan<'a>>,
}

#[derive(Serialize)]
struct JsonPlan<'a> {
    character: &'a str,
    level: u16,
    location: &'a str,
    changes: &'a [ModifierChange],
    animation_timer: Option<TimerChange>,
    notes: Vec<WordedNote>,
    causes: &'a [PlayerEffect],
    realistic_fatigue_plugins: &'a [String],
    actors: usize,
    undecoded: usize,
}

impl<'a> JsonReport<'a> {
    pub fn of(outcomes: &'a [SaveOutcome], mode: Mode) -> Self {
        Self { saves: outcomes.iter().map(|outcome| JsonSave::of(outcome, mode)).collect() }
    }
}

impl<'a> JsonSave<'a> {
    fn of(outcome: &'a SaveOutcome, mode: Mode) -> Self {
        let written = match outcome.repair() {
            Some(repair) => repair.written.iter().map(|path| as_text(path)).collect(),
            None => Vec::new(),
        };
        Self {
            path: as_text(&outcome.path),
            status: outcome.status(mode),
            error: outcome.result.as_ref().err().map(remedy::joined),
            backup: outcome.backup().map(as_text),
            written,
            plan: outcome.plan().map(JsonPlan::of),
        }
    }
}

impl<'a> JsonPlan<'a> {
    fn of(plan: &'a SavePlan) -> Self {
        Self {
            character: &plan.character,
            level: plan.level,
            location: &plan.location,
            changes: &plan.changes,
            animation_timer: plan.timer,
            notes: plan.notes.iter().map(WordedNote::of).collect(),
            causes: &plan.bar_effects,
            realistic_fatigue_plugins: &plan.realistic_fatigue_plugins,
            actors: plan.actors,
            undecoded: plan.undecoded,
        }
    }
}

/// The conversion is lossy, because JSON requires valid Unicode and a path may not be.
fn as_text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
