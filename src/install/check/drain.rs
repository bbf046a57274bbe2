//! Warns of a drain on the player's fatigue bar in the newest save.
//!
//! It reports exactly the drains that `repair` clears when it is given no flag.

use std::path::{self, Path};

use anyhow::Result;

use crate::base::number::rounded;
use crate::base::text::printable;
use crate::base::{ActorValue, Remedy, Task, files};
use crate::install::finding::{Code, Finding};
use crate::install::setup::Setup;
use crate::repair::{Diagnosis, Request, plan_for_player};
use crate::save::{self, Save};

pub fn check(setup: &Setup) -> Result<Option<Finding>> {
    let Some(save) = setup.newest_save()? else { return Ok(None) };
    // `last_run` reports a save that cannot be read.
    let Ok(Some(drain)) = drain_in(&save.path) else { return Ok(None) };
    let save_name = printable(&files::name_of(&save.path));
    let message = format!(
        "In {save_name}, a mod has left a drain of {} on your fatigue. Rest does not end it.",
        rounded(drain, 1)
    );
    // A whole path cannot be taken for a flag.
    let repair = Remedy::Run(Task::Repair(path::absolute(&save.path)?));
    Ok(Some(Finding::warning(Code::DrainInSave, message, repair)))
}

/// Returns the points of fatigue that a repair would give back, or `None` if it would give none.
fn drain_in(path: &Path) -> Result<Option<f64>> {
    let bytes = files::read(path, save::LIMIT_MB)?;
    let save = Save::parse(&bytes)?;
    // The default repair needs no plugins, so none are read.
    let diagnosis = Diagnosis::of(&save, None)?;
    let plan = plan_for_player(&save, &diagnosis, &Request::default());
    let on_fatigue = plan.changes.iter().filter(|change| change.actor_value == ActorValue::FATIGUE);
    let points: f64 = on_fatigue.map(|change| f64::from(change.new - change.old)).sum();
    if points > 0.0 { Ok(Some(points)) } else { Ok(None) }
}
