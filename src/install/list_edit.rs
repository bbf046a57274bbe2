//! Collects the changes that one plan makes to lists such as Plugins.txt.
//!
//! A plan can write a file only once, so all changes to one list are made to one copy in memory.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::plan::{Plan, PlanStep, Verb};
use super::setup::{InsertAt, List, Setup};
use crate::base::files::{self, shown};
use crate::base::text::printable;
use crate::base::write::Contents;

/// One list, with the changes that have been made to it so far.
pub struct ListEdit {
    path: PathBuf,
    pub list: List,
    changes: Vec<LineChange>,
    /// The file is removed if the changes leave it empty. That is right for one that we made.
    pub remove_if_empty: bool,
}

struct LineChange {
    verb: Verb,
    line: String,
}

impl ListEdit {
    pub fn insert(&mut self, verb: Verb, line: &str, place: InsertAt) {
        self.list.insert(line, place);
        self.note(verb, line);
    }

    /// Removes `line`, if the list has it.
    pub fn remove(&mut self, line: &str) {
        if self.list.contains(line) {
            self.list.remove(line);
            self.note(Verb::Deactivate, line);
        }
    }

    /// Adds a step to the plan, for a change that the caller has made to `list`.
    pub fn note(&mut self, verb: Verb, line: &str) {
        self.changes.push(LineChange { verb, line: line.to_owned() });
    }

    pub fn add_to(&self, plan: &mut Plan) {
        for change in &self.changes {
            let name = printable(change.line.trim_start_matches('+'));
            let object = format!("{name} in {}", shown(&self.path));
            plan.steps.push(PlanStep { verb: change.verb, object, bulk_folder: None });
        }
        let bytes = self.list.bytes();
        let is_removed = bytes.is_empty() && self.remove_if_empty;
        let new = if is_removed { None } else { Some(Contents::new(bytes)) };
        plan.transaction.set(files::as_spelled(&self.path), self.list.as_read, new);
    }
}

pub struct ListEdits<'a> {
    setup: &'a Setup,
    edits: Vec<ListEdit>,
}

impl<'a> ListEdits<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self { setup, edits: Vec::new() }
    }

    /// Returns the list at `path`, which is read the first time that it is asked for.
    pub fn open(&mut self, path: &Path) -> Result<&mut ListEdit> {
        let spelled = files::as_spelled(path);
        let is_wanted = |edit: &ListEdit| files::as_spelled(&edit.path) == spelled;
        if !self.edits.iter().any(is_wanted) {
            let is_active_list = path == self.setup.active_list;
            let list =
                if is_active_list { self.setup.read_active_list()? } else { List::read(path)? };
            let path = path.to_owned();
            self.edits.push(ListEdit { path, list, changes: Vec::new(), remove_if_empty: false });
        }
        let edit = self.edits.iter_mut().find(|edit| is_wanted(edit));
        edit.context("a list changed its name while it was being read")
    }

    /// Returns the lists that have changed, in the order in which they were opened.
    pub fn into_changed(mut self) -> Vec<ListEdit> {
        self.edits.retain(|edit| !edit.changes.is_empty());
        self.edits
    }
}
