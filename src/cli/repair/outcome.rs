//! What one run of `repair` did to each save, or would do.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::base::Failure;
use crate::repair::{Repair, SavePlan};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    DryRun,
    Write,
}

pub struct SaveOutcome {
    pub path: PathBuf,
    pub result: Result<Work, Failure>,
}

pub enum Work {
    Repair(Box<Repair>),
    Undo { backup: PathBuf },
    NothingToUndo,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Changed,
    WouldChange,
    Unchanged,
    Failed,
}

impl SaveOutcome {
    /// Returns `None` for an undo, and for a save that failed.
    pub fn repair(&self) -> Option<&Repair> {
        match &self.result {
            Ok(Work::Repair(repair)) => Some(repair),
            _ => None,
        }
    }

    pub fn plan(&self) -> Option<&SavePlan> {
        Some(&self.repair()?.plan)
    }

    /// Returns the backup that a repair made, or that an undo puts back.
    pub fn backup(&self) -> Option<&Path> {
        match &self.result {
            Ok(Work::Repair(repair)) => repair.backup.as_deref(),
            Ok(Work::Undo { backup }) => Some(backup),
            Ok(Work::NothingToUndo) | Err(_) => None,
        }
    }

    pub fn status(&self, mode: Mode) -> Status {
        let has_changes = match &self.result {
            Err(_) => return Status::Failed,
            Ok(Work::Repair(repair)) => repair.plan.changes_anything(),
            Ok(Work::Undo { .. }) => true,
            Ok(Work::NothingToUndo) => false,
        };
        if !has_changes {
            return Status::Unchanged;
        }
        match mode {
            Mode::DryRun => Status::WouldChange,
            Mode::Write => Status::Changed,
        }
    }
}
