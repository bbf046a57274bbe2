//! Shows what a plugin holds: its header, its counts of records, its game settings and its scripts.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use super::input::PluginSource;
use crate::base::files::shown;
use crate::base::text::{excerpt, from_game, printable};
use crate::cli::output::{self, Format, heading, paragraph};
use crate::plugin::{GameSetting, Reader, RecordType, SettingValue, vanilla};
use crate::script::Script;

/// What `inspect` reports about a plugin. The field names are also the JSON keys.
#[derive(Default, Serialize)]
struct PluginSummary {
    version: f32,
    author: String,
    description: String,
    masters: Vec<String>,
    /// The count of the records of each type.
    records: BTreeMap<String, usize>,
    game_settings: Vec<SettingRow>,
    scripts: Vec<String>,
}

#[derive(Serialize)]
struct SettingRow {
    name: String,
    value: SettingValue,
    /// The value in the game without mods, if rf-gen knows it.
    vanilla: Option<f64>,
}

pub fn show(
    path: &Path,
    plugin: &mut dyn PluginSource,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    let summary = summarise(plugin).with_context(|| format!("cannot read {}", shown(path)))?;
    match format {
        Format::Json => output::json(out, &summary),
        Format::Table => Ok(print(path, &summary, out)?),
    }
}

/// Reads every record to its last field, so that damage anywhere is found.
fn summarise(plugin: &mut dyn PluginSource) -> Result<PluginSummary> {
    let (header, mut reader) = Reader::open(plugin)?;
    let mut summary = PluginSummary {
        version: header.version,
        author: header.author,
        description: header.description,
        masters: header.masters,
        ..PluginSummary::default()
    };
    while let Some(head) = reader.advance()? {
        *summary.records.entry(from_game(&head.tag)).or_default() += 1;
        let record = reader.record()?;
        // A plugin deletes a record by overriding it with an empty one.
        if record.fields.is_empty() {
            continue;
        }
        match head.tag {
            GameSetting::TAG => {
                let GameSetting { name, value } = reader.parse()?;
                let vanilla = vanilla::setting(&name).map(|vanilla| vanilla.value);
                summary.game_settings.push(SettingRow { name, value, vanilla });
            }
            Script::TAG => summary.scripts.push(record.editor_id()),
            _ => {}
        }
    }
    Ok(summary)
}

fn print(path: &Path, summary: &PluginSummary, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}: an Oblivion plugin, format {:.1}", heading(shown(path)), summary.version)?;
    paragraph(out, "Author:  ", &printable(&summary.author))?;
    let masters = if summary.masters.is_empty() { "none" } else { &summary.masters.join(", ") };
    paragraph(out, "Masters: ", &printable(masters))?;
    for line in summary.description.lines() {
        paragraph(out, "  ", &printable(line))?;
    }

    let total: usize = summary.records.values().sum();
    writeln!(out, "\n{}", heading(format!("Records ({total})")))?;
    let counts: Vec<String> =
        summary.records.iter().map(|(tag, count)| format!("{tag} {count}")).collect();
    paragraph(out, "  ", &counts.join(", "))?;

    if !summary.game_settings.is_empty() {
        writeln!(out, "\n{}", settings_table(&summary.game_settings))?;
    }
    if !summary.scripts.is_empty() {
        writeln!(out, "\n{} (show one with --script NAME)", heading("Scripts"))?;
        paragraph(out, "  ", &printable(&summary.scripts.join(", ")))?;
    }
    Ok(())
}

fn settings_table(settings: &[SettingRow]) -> String {
    let titles = ["Game settings", "value", "vanilla"];
    let mut rows = vec![titles.map(str::to_owned).to_vec()];
    for setting in settings {
        let name = format!("  {}", printable(&setting.name));
        let value = excerpt(&setting.value.to_string());
        let vanilla = match setting.vanilla {
            Some(vanilla) => vanilla.to_string(),
            None => "?".to_owned(),
        };
        rows.push(vec![name, value, vanilla]);
    }
    output::table(rows, &[1, 2])
}
