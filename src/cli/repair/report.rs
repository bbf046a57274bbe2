//! What `repair` prints. A single save gets a full report. With several saves, there is one line
//! for each that has a change or a note.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};

use super::json::JsonReport;
use super::note::WordedNote;
use super::outcome::{Mode, SaveOutcome, Status, Work};
use crate::base::FormId;
use crate::base::files::shown;
use crate::base::text::{counted, printable};
use crate::cli::command_line::{Arguments, command_line};
use crate::cli::output::{self, Format, heading, paragraph, say};
use crate::cli::{Reported, remedy};
use crate::repair::{ModifierChange, Note, Repair, SavePlan, TimerChange};

const INDENT: &str = "  ";

/// What a run of `repair` did to its saves, or what it would do.
pub struct RepairReport {
    pub(super) outcomes: Vec<SaveOutcome>,
    pub(super) mode: Mode,
    pub(super) format: Format,
}

impl RepairReport {
    /// Tells whether there is nothing to do: every save is unchanged, and none has failed.
    pub fn is_empty(&self) -> bool {
        self.count(Status::Unchanged) == self.outcomes.len()
    }

    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.plans().flat_map(|plan| &plan.notes)
    }

    /// Prints the report with its warnings and errors. Fails with [`Reported`] if any save failed.
    pub fn print(&self, out: &mut dyn Write) -> Result<()> {
        match (self.format, self.outcomes.as_slice()) {
            (Format::Json, all) => output::json(out, &JsonReport::of(all, self.mode))?,
            (Format::Table, [only]) => print_one_save(only, self.mode, out)?,
            (Format::Table, _) => self.print_many_saves(out)?,
        }
        out.flush()?;
        self.warn_of_active_mod();
        self.fail_if_any_failed()
    }

    /// Prints only what changes, for a caller that has already shown the save and its notes.
    pub fn print_changes(&self, out: &mut dyn Write) -> Result<()> {
        for outcome in &self.outcomes {
            let sentences = match &outcome.result {
                Ok(Work::Repair(repair)) => change_sentences(&repair.plan, self.mode),
                Ok(Work::Undo { backup }) => vec![undo_sentence(backup, self.mode)],
                Ok(Work::NothingToUndo) | Err(_) => Vec::new(),
            };
            for sentence in sentences {
                say!(out, "{sentence}")?;
            }
        }
        self.warn_of_active_mod();
        Ok(())
    }

    /// Returns the backups that the repairs have made.
    pub fn new_backups(&self) -> impl Iterator<Item = &Path> {
        self.outcomes.iter().filter_map(|outcome| outcome.repair()?.backup.as_deref())
    }

    /// Prints the errors, and fails with [`Reported`] if there are any.
    pub fn fail_if_any_failed(&self) -> Result<()> {
        self.print_errors();
        if self.count(Status::Failed) > 0 {
            bail!(Reported);
        }
        Ok(())
    }

    fn plans(&self) -> impl Iterator<Item = &SavePlan> {
        self.outcomes.iter().filter_map(SaveOutcome::plan)
    }

    fn count(&self, status: Status) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.status(self.mode) == status).count()
    }

    fn print_many_saves(&self, out: &mut dyn Write) -> io::Result<()> {
        for outcome in &self.outcomes {
            let sentences = match &outcome.result {
                Ok(Work::Repair(repair)) => repair_sentences(repair, self.mode),
                Ok(Work::Undo { backup }) => vec![undo_sentence(backup, self.mode)],
                Ok(Work::NothingToUndo) | Err(_) => Vec::new(),
            };
            if !sentences.is_empty() {
                say!(out, "{}: {}", heading(shown(&outcome.path)), sentences.join(" "))?;
            }
        }

        let saves = counted(self.outcomes.len(), "save");
        let changed = match self.mode {
            Mode::DryRun => format!("{} to change", self.count(Status::WouldChange)),
            Mode::Write => format!("{} changed", self.count(Status::Changed)),
        };
        let unchanged = self.count(Status::Unchanged);
        let failed = self.count(Status::Failed);
        write!(out, "{saves}: {changed}, {unchanged} unchanged, {failed} failed.")?;

        let actors: usize = self.plans().map(|plan| plan.actors).sum();
        let undecoded: usize = self.plans().map(|plan| plan.undecoded).sum();
        if actors > 0 {
            write!(out, " Decoded {} of {actors} actors.", actors - undecoded)?;
        }
        writeln!(out)
    }

    fn warn_of_active_mod(&self) {
        let plugins: BTreeSet<&String> =
            self.plans().flat_map(|plan| &plan.realistic_fatigue_plugins).collect();
        for plugin in plugins {
            output::warning(&format!(
                "{} was still active. Versions before 2.0 drain again, or leave a bonus when they \
                 give back what was cleared: remove those before you repair. rf-gen's own build is \
                 safe.",
                printable(plugin)
            ));
        }
    }

    /// Prints each error once. Duplicates are common, because all the saves in a locked folder fail
    /// with the same error.
    fn print_errors(&self) {
        let mut printed = BTreeSet::new();
        for outcome in &self.outcomes {
            if let Err(failure) = &outcome.result
                && printed.insert(remedy::joined(failure))
            {
                output::error(&failure.clone().into());
            }
        }
    }
}

fn print_one_save(outcome: &SaveOutcome, mode: Mode, out: &mut dyn Write) -> io::Result<()> {
    let sentence = match &outcome.result {
        // The error goes to standard error, after the report.
        Err(_) => return Ok(()),
        Ok(Work::Repair(repair)) => return print_repair(&outcome.path, repair, mode, out),
        Ok(Work::Undo { backup }) => undo_sentence(backup, mode),
        Ok(Work::NothingToUndo) => "Nothing to undo: it has no backup.".to_owned(),
    };
    writeln!(out, "{}", heading(shown(&outcome.path)))?;
    paragraph(out, INDENT, &sentence)
}

fn print_repair(save: &Path, repair: &Repair, mode: Mode, out: &mut dyn Write) -> io::Result<()> {
    let plan = &repair.plan;
    let is_healthy = !plan.changes_anything() && !plan.is_in_doubt && plan.notes.is_empty();
    output::save_title(out, save, &plan.character, plan.level, &plan.location)?;
    if !plan.changes_anything() {
        let verdict = if is_healthy {
            "Nothing to repair."
        } else if plan.is_in_doubt {
            "Nothing was changed, but the save may not be healthy."
        } else {
            "Nothing was changed, but see below."
        };
        paragraph(out, INDENT, verdict)?;
    }
    for sentence in repair_sentences(repair, mode) {
        paragraph(out, INDENT, &sentence)?;
    }
    for effect in &plan.bar_effects {
        let line = format!("Active effect on the bar: {}, {:+}", effect.label(), effect.magnitude);
        paragraph(out, INDENT, &line)?;
    }
    if repair.backup.is_some() {
        paragraph(
            out,
            INDENT,
            "Keep it until the save has loaded in the game. This puts it back:",
        )?;
        let mut undo = Arguments::of("repair");
        undo.switch("--undo", true);
        print_command(undo, save, out)?;
    } else if is_healthy {
        paragraph(out, INDENT, "If the bar seems short, this says why:")?;
        print_command(Arguments::of("inspect"), save, out)?;
    }
    Ok(())
}

/// Prints a command for `save` on one line, however long it is, so that it can be copied.
fn print_command(mut arguments: Arguments, save: &Path, out: &mut dyn Write) -> io::Result<()> {
    arguments.path(save);
    writeln!(out, "{INDENT}{INDENT}{}", command_line(&arguments.into_vec()))
}

fn undo_sentence(backup: &Path, mode: Mode) -> String {
    match mode {
        Mode::DryRun => format!("Would put back {}.", shown(backup)),
        Mode::Write => format!("Put back {}.", shown(backup)),
    }
}

fn change_sentences(plan: &SavePlan, mode: Mode) -> Vec<String> {
    let verb = match mode {
        Mode::DryRun => "Would change",
        Mode::Write => "Changed",
    };
    let mut sentences = Vec::new();
    for change in &plan.changes {
        sentences.push(change_sentence(verb, change));
    }
    if let Some(TimerChange { old, new, .. }) = plan.timer {
        sentences.push(format!("{verb} the animation timer from {old} to {new} seconds."));
    }
    sentences
}

/// Returns a sentence for each change, note and written file. A healthy save has none.
fn repair_sentences(repair: &Repair, mode: Mode) -> Vec<String> {
    let mut sentences = change_sentences(&repair.plan, mode);
    for note in &repair.plan.notes {
        sentences.push(WordedNote::of(note).to_string());
    }
    if let Some(backup) = &repair.backup {
        sentences.push(format!("Backup: {}", shown(backup)));
    }
    for path in &repair.written {
        sentences.push(format!("Wrote {}", shown(path)));
    }
    sentences
}

fn change_sentence(verb: &str, change: &ModifierChange) -> String {
    let ModifierChange { actor, old, new, reason, .. } = change;
    let whose = if *actor == FormId::PLAYER {
        "the player's".to_owned()
    } else {
        format!("actor {actor}'s")
    };
    let kind = change.modifier.name();
    let value = change.actor_value.name();
    format!("{verb} the {kind} modifier on {whose} {value} from {old} to {new}: {reason}.")
}
