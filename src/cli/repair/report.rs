//! What `repair` prints: all about one save, or a line for each of many that needs attention.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::base::FormId;
use crate::base::files::shown;
use crate::base::text::{counted, printable};
use crate::cli::command_line::command_line;
use crate::cli::output::{self, Format, heading, paragraph, say};
use crate::repair::{ModifierChange, Outcome, SavePlan, TimerChange};

pub struct Entry {
    pub path: PathBuf,
    pub result: Result<Done>,
}

pub enum Done {
    Repair(Box<Outcome>),
    /// The backup, if there was one.
    Undo(Option<PathBuf>),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Changed,
    WouldChange,
    Unchanged,
    Failed,
}

#[derive(Serialize)]
struct JsonEntry<'a> {
    path: String,
    status: Status,
    error: Option<String>,
    backup: Option<String>,
    written: Vec<String>,
    #[serde(flatten)]
    plan: Option<&'a SavePlan>,
}

impl Entry {
    fn outcome(&self) -> Option<&Outcome> {
        if let Ok(Done::Repair(outcome)) = &self.result { Some(outcome) } else { None }
    }

    fn backup(&self) -> Option<&PathBuf> {
        match self.result.as_ref().ok()? {
            Done::Repair(outcome) => outcome.backup.as_ref(),
            Done::Undo(backup) => backup.as_ref(),
        }
    }

    fn status(&self, is_dry_run: bool) -> Status {
        let has_changes =
            self.outcome().map_or(self.backup().is_some(), |it| it.plan.changes_anything());
        match (&self.result, has_changes, is_dry_run) {
            (Err(_), ..) => Status::Failed,
            (_, true, false) => Status::Changed,
            (_, true, true) => Status::WouldChange,
            (_, false, _) => Status::Unchanged,
        }
    }

    fn json(&self, is_dry_run: bool) -> JsonEntry<'_> {
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        JsonEntry {
            path: text(&self.path),
            status: self.status(is_dry_run),
            error: self.result.as_ref().err().map(|error| format!("{error:#}")),
            backup: self.backup().map(text),
            written: self.outcome().iter().flat_map(|outcome| &outcome.written).map(text).collect(),
            plan: self.outcome().map(|outcome| &outcome.plan),
        }
    }

    /// Nothing for a save that needs no attention.
    fn sentences(&self, is_dry_run: bool) -> Vec<String> {
        let Some(Outcome { plan, backup, written }) = self.outcome() else {
            let verb = if is_dry_run { "Would put back" } else { "Put back" };
            return Vec::from_iter(self.backup().map(|it| format!("{verb} {}.", shown(it))));
        };
        let verb = if is_dry_run { "Would change" } else { "Changed" };
        let change =
            |ModifierChange { actor, actor_value, modifier, old, new, reason, .. }: &Change| {
                let whose = if *actor == FormId::PLAYER {
                    "the player's".to_owned()
                } else {
                    format!("actor {actor}'s")
                };
                format!(
                    "{verb} the {} modifier on {whose} {} from {old} to {new}: {reason}.",
                    modifier.name(),
                    actor_value.name()
                )
            };
        let timer = plan.timer.map(|TimerChange { old, new, .. }| {
            format!("{verb} the animation timer from {old} to {new} seconds.")
        });
        let notes = timer.into_iter().chain(plan.notes.iter().map(ToString::to_string));
        let backup = backup.iter().map(|backup| format!("Backup: {}", shown(backup)));
        let written = written.iter().map(|path| format!("Wrote {}", shown(path)));
        plan.changes.iter().map(change).chain(notes).chain(backup).chain(written).collect()
    }
}

pub fn print(
    entries: &[Entry],
    is_dry_run: bool,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    match (format, entries) {
        (Format::Json, _) => {
            let saves: Vec<_> = entries.iter().map(|entry| entry.json(is_dry_run)).collect();
            output::json(out, &std::collections::BTreeMap::from([("saves", saves)]))?;
        }
        (Format::Table, [only]) => one(only, is_dry_run, out)?,
        (Format::Table, _) => many(entries, is_dry_run, out)?,
    }
    out.flush()?;
    let plans = entries.iter().filter_map(Entry::outcome).map(|outcome| &outcome.plan);
    for plugin in plans.flat_map(|plan| &plan.realistic_fatigue_plugins).collect::<BTreeSet<_>>() {
        output::warning(&format!(
            "{} was still active. Versions before 2.0 drain again, or leave a bonus when they give \
             back what was cleared: remove those before you repair. rf-gen's own build is safe.",
            printable(plugin)
        ));
    }
    // All the saves of a locked folder fail with one error.
    let mut printed = BTreeSet::new();
    for error in entries.iter().filter_map(|entry| entry.result.as_ref().err()) {
        if printed.insert(format!("{error:#}")) {
            output::error(error);
        }
    }
    Ok(())
}

fn one(entry: &Entry, is_dry_run: bool, out: &mut dyn Write) -> io::Result<()> {
    let (mut lines, mut advised) = (entry.sentences(is_dry_run), None);
    match &entry.result {
        Err(_) => return Ok(()),
        Ok(Done::Undo(backup)) => {
            writeln!(out, "{}", heading(shown(&entry.path)))?;
            lines.extend(backup.is_none().then(|| "Nothing to undo: it has no backup.".to_owned()));
        }
        Ok(Done::Repair(outcome)) => {
            let SavePlan { character, level, location, causes, .. } = &outcome.plan;
            output::save_title(out, &entry.path, character, *level, location)?;
            let healthy = match outcome.plan.is_in_doubt {
                true => "Nothing was changed, but the save may not be healthy.",
                false if !outcome.plan.notes.is_empty() => "Nothing was changed, but see below.",
                false => "Nothing to repair.",
            };
            lines.splice(0..0, (!outcome.plan.changes_anything()).then(|| healthy.to_owned()));
            for cause in causes {
                lines.push(format!(
                    "Active effect on the bar: {}, {:+}",
                    cause.label(),
                    cause.magnitude
                ));
            }
            let Outcome { plan, backup, .. } = &**outcome;
            if backup.is_some() {
                lines.push(
                    "Keep it until the save has loaded in the game. This puts it back:".into(),
                );
                advised = Some(vec!["repair".into(), "--undo".into()]);
            } else if !plan.changes_anything() && !plan.is_in_doubt && plan.notes.is_empty() {
                lines.push("If the bar seems short, this says why:".into());
                advised = Some(vec!["inspect".into()]);
            }
        }
    }
    lines.iter().try_for_each(|line| paragraph(out, "  ", line))?;
    // Never wrapped, so that it can be copied.
    let whole = advised.map(|it| command_line(&[it, vec![entry.path.clone().into()]].concat()));
    whole.map_or(Ok(()), |command| writeln!(out, "    {command}"))
}

fn many(entries: &[Entry], is_dry_run: bool, out: &mut dyn Write) -> io::Result<()> {
    for entry in entries {
        let sentences = entry.sentences(is_dry_run);
        if !sentences.is_empty() {
            say!(out, "{}: {}", heading(shown(&entry.path)), sentences.join(" "))?;
        }
    }
    let count = |status| entries.iter().filter(|entry| entry.status(is_dry_run) == status).count();
    let (changed, verb) =
        if is_dry_run { (Status::WouldChange, "to change") } else { (Status::Changed, "changed") };
    let (saves, unchanged, failed) =
        (counted(entries.len(), "save"), count(Status::Unchanged), count(Status::Failed));
    write!(out, "{saves}: {} {verb}, {unchanged} unchanged, {failed} failed.", count(changed))?;
    let plans = || entries.iter().filter_map(Entry::outcome).map(|outcome| &outcome.plan);
    if let actors @ 1.. = plans().map(|plan| plan.actors).sum::<usize>() {
        let decoded = actors - plans().map(|plan| plan.undecoded).sum::<usize>();
        write!(out, " Decoded {decoded} of {actors} actors.")?;
    }
    writeln!(out)
}
