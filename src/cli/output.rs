//! How results, warnings and errors reach the user.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use comfy_table::{CellAlignment, Table, presets};
use console::{StyledObject, Term, style};

use super::terminal::escape_controls;
use crate::base::files::shown;
use crate::base::text::{drives_terminal, printable};
use crate::base::write::{Kept, Lock};

/// This is said wherever the mod's files are handed over.
pub const UNPLAYED: &str = "The mod is tested in a simulator, but not yet played in the game.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
}

pub fn error(error: &anyhow::Error) {
    print_to_stderr(style("error:").red(), &super::remedy::explained(error));
}

pub fn warning(message: &str) {
    print_to_stderr(style("warning:").yellow(), message);
}

pub fn note(message: &str) {
    print_to_stderr(style("note:"), message);
}

/// Prints each warning once, though several builds may give the same one.
pub fn warnings<'a>(messages: impl IntoIterator<Item = &'a String>) {
    let mut printed = HashSet::new();
    for message in messages {
        if printed.insert(message) {
            warning(message);
        }
    }
}

fn print_to_stderr(label: StyledObject<&str>, message: &str) {
    let mut text = format!("{} {}", label.bold().for_stderr(), escape_controls(message));
    // A message of several lines has a layout of its own.
    if !message.contains('\n') {
        text = wrapped(&text, "", &Term::stderr());
    }
    // With standard error closed there is nobody left to tell.
    writeln!(io::stderr(), "{text}").ok();
}

/// Prints prose after `indent`, broken at spaces if a terminal is showing it.
pub fn paragraph(out: &mut dyn Write, indent: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{}", wrapped(text, indent, &Term::stdout()))
}

/// Works as `writeln!` does, and breaks the line to fit the terminal.
macro_rules! say {
    ($out:expr, $($text:tt)*) => { $crate::cli::output::paragraph($out, "", &format!($($text)*)) };
}
pub(super) use say;

fn wrapped(text: &str, indent: &str, terminal: &Term) -> String {
    match line_width(terminal) {
        Some(width) => wrapped_to(width, text, indent),
        None => format!("{indent}{text}"),
    }
}

/// Returns the most characters to put on a line, or `None` if the output goes to no terminal.
pub fn line_width(terminal: &Term) -> Option<usize> {
    let (_, columns) = terminal.size_checked()?;
    // Some terminals start a new line by themselves after the last column.
    Some(usize::from(columns).clamp(40, 80) - 1)
}

/// Breaks `text` at spaces. The first line starts with `indent`, and the others with as many spaces.
pub fn wrapped_to(width: usize, text: &str, indent: &str) -> String {
    let hanging = " ".repeat(indent.len());
    // Paths must stay whole, to be copied.
    let options = textwrap::Options::new(width)
        .initial_indent(indent)
        .subsequent_indent(&hanging)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

pub fn heading(text: impl Display) -> StyledObject<String> {
    style(text.to_string()).bold()
}

/// Names the copies that were made of edited files.
pub fn kept(copies: &[Kept]) {
    for Kept { original, copy } in copies {
        warning(&format!(
            "{} was edited, or is not from this rf-gen, and is kept as {}",
            shown(original),
            shown(copy)
        ));
    }
}

/// Names the files that had to take another name when a killed run's work was settled.
pub fn recovered(copies: &[Kept]) {
    for Kept { original, copy } in copies {
        warning(&format!(
            "an earlier run was cut short, and files have changed since. What it held for {} is \
             kept as {}",
            shown(original),
            shown(copy)
        ));
    }
}

/// A command that writes nothing cannot settle a killed run's work, so it warns of it.
pub fn warn_if_unsettled(folder: &Path) -> anyhow::Result<()> {
    if Lock::is_present(folder)? {
        unsettled(folder);
    }
    Ok(())
}

pub fn unsettled(folder: &Path) {
    warning(&format!(
        "another rf-gen is at work in {}, or was cut short there, so files may be missing. The \
         next command that writes there puts that right",
        shown(folder)
    ));
}

/// Prints whose save this is, and where it was made.
pub fn save_title(
    out: &mut dyn Write,
    path: &Path,
    character: &str,
    level: u16,
    location: &str,
) -> io::Result<()> {
    let about = printable(&format!("{character}, level {level}, {location}"));
    paragraph(out, "", &format!("{}: {about}", heading(shown(path))))
}

/// Lays out rows as a table with no borders. The columns in `numeric` are aligned to the right.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>, numeric: &[usize]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        let gap_before = if index == 0 { 0 } else { 2 };
        column.set_padding((gap_before, 0));
        if numeric.contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// Quotes a user's text for CSV, and keeps a spreadsheet from taking it for a formula.
pub fn csv_text(text: &str) -> String {
    let mut text = printable(text);
    if text.starts_with(['=', '+', '-', '@', '\t']) {
        text.insert(0, '\'');
    }
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

pub fn json(out: &mut dyn Write, value: &impl serde::Serialize) -> anyhow::Result<()> {
    // JSON leaves some characters as they are that can drive a terminal, so they get its escapes.
    let mut text = String::new();
    for c in serde_json::to_string_pretty(value)?.chars() {
        if c != '\n' && drives_terminal(c) {
            text += &format!("\\u{:04x}", u32::from(c))
        } else {
            text.push(c)
        }
    }
    Ok(writeln!(out, "{text}")?)
}
