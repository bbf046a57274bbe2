//! Shows one script of a plugin, with its source beside its disassembly.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::input::PluginSource;
use crate::base::files::shown;
use crate::base::text::{excerpt, printable};
use crate::base::{Failure, FormId, Remedy};
use crate::cli::output::{self, Format};
use crate::plugin::{Reader, RecordType, vanilla};
use crate::script::{self, Reference, Script};

/// The disassembly starts in this column.
const SOURCE_COLUMNS: usize = 44;

/// What `inspect` reports about a script. The field names are also the JSON keys.
#[derive(Serialize)]
struct ScriptSummary {
    name: String,
    source: String,
    disassembly: Vec<Statement>,
}

#[derive(Serialize)]
struct Statement {
    offset: usize,
    text: String,
}

pub fn show(
    path: &Path,
    plugin: &mut dyn PluginSource,
    name: &str,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    let cannot_read = || format!("cannot read {}", shown(path));
    let script = find_script(plugin, name).with_context(cannot_read)?;
    let names = names_of_forms(plugin, &script).with_context(cannot_read)?;
    let listing = script::listing(&script, &|id| names.get(&id).cloned())
        .with_context(|| format!("the script `{}` in {} is damaged", excerpt(name), shown(path)))?;
    let disassembly =
        listing.into_iter().map(|(offset, text)| Statement { offset, text }).collect();
    let summary = ScriptSummary { name: script.name, source: script.source, disassembly };
    match format {
        Format::Json => output::json(out, &summary),
        Format::Table => Ok(print(&summary, out)?),
    }
}

fn find_script(plugin: &mut dyn PluginSource, name: &str) -> Result<Script> {
    let (_, reader) = Reader::open(plugin)?;
    let mut reader = reader.only(&[Script::TAG]);
    let mut other_names = Vec::new();
    while reader.advance()?.is_some() {
        let found = reader.record()?.editor_id();
        if found.eq_ignore_ascii_case(name) {
            return Ok(reader.parse()?);
        }
        other_names.push(printable(&found));
    }
    let nearest = Remedy::nearest(name, other_names.iter().map(String::as_str));
    let remedy = nearest.unwrap_or("leave out --script to list them".into());
    bail!(Failure::new(format!("it has no script called `{}`", excerpt(name)), remedy))
}

/// Returns the editor IDs of the records that `script` refers to. Only this plugin's records and
/// the game's built-in globals are found.
fn names_of_forms(
    plugin: &mut dyn PluginSource,
    script: &Script,
) -> Result<HashMap<FormId, String>> {
    let mut names = HashMap::new();
    for (name, id) in vanilla::GLOBALS {
        names.insert(id, name.to_owned());
    }
    let mut wanted = HashSet::new();
    for reference in &script.references {
        if let Reference::Form(id) = reference {
            wanted.insert(*id);
        }
    }
    plugin.rewind()?;
    let (_, mut reader) = Reader::open(plugin)?;
    while let Some(head) = reader.advance()? {
        if wanted.contains(&head.id) {
            names.insert(head.id, reader.record()?.editor_id());
        }
    }
    names.retain(|_, name| !name.is_empty());
    Ok(names)
}

fn print(summary: &ScriptSummary, out: &mut dyn Write) -> io::Result<()> {
    let mut lines_with_statements = script::statement_lines(&summary.source);
    if lines_with_statements.len() != summary.disassembly.len() {
        output::warning(
            "the source does not match the bytecode line for line, so one follows the other",
        );
        lines_with_statements.clear();
    }
    let mut statements = summary.disassembly.iter();
    for (line, number) in summary.source.lines().zip(1..) {
        let line = printable(line.trim_end()).replace('\t', "  ");
        if lines_with_statements.binary_search(&number).is_ok()
            && let Some(statement) = statements.next()
        {
            print_side_by_side(&line, statement, out)?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    for statement in statements {
        writeln!(out, "{}", statement.listed())?;
    }
    Ok(())
}

/// A line of source that is too long gets its statement on the next line.
fn print_side_by_side(line: &str, statement: &Statement, out: &mut dyn Write) -> io::Result<()> {
    if line.len() < SOURCE_COLUMNS {
        writeln!(out, "{line:SOURCE_COLUMNS$}| {}", statement.listed())
    } else {
        writeln!(out, "{line}")?;
        writeln!(out, "{:SOURCE_COLUMNS$}| {}", "", statement.listed())
    }
}

impl Statement {
    fn listed(&self) -> String {
        format!("{:04X} {}", self.offset, printable(&self.text))
    }
}
