//! `rf-gen derive` prints the final value of every setting, as a table, as JSON or as TOML.

use std::io::{self, Write};

use anyhow::Result;

use super::output::{self, heading, paragraph};
use super::settings_args::SettingsArgs;
use crate::base::number::rounded;
use crate::settings::{Resolved, Settings, Start};

#[derive(clap::Args)]
pub struct Args {
    /// How to print: `toml` gives a file for --config
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Show each setting's meaning, range and formula, and who chose it
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Toml,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let templates = args.settings.templates()?;
    let settings = args.settings.resolve(&templates)?;
    match args.format {
        Format::Table if args.explain => print_explanations(&settings, out)?,
        Format::Table => print_table(&settings, out)?,
        Format::Toml => toml(&settings, args.explain, out)?,
        Format::Json => {
            if args.explain {
                output::warning("JSON holds only numbers; leave out --format to see --explain");
            }
            output::json(out, &as_json(&settings))?;
        }
    }
    Ok(())
}

fn as_json(settings: &Settings) -> serde_json::Map<String, serde_json::Value> {
    let entry = |resolved: Resolved| (resolved.setting.name.clone(), resolved.value.into());
    settings.iter().map(entry).collect()
}

/// Rounds a value for people to read. A tiny value keeps more decimals.
fn readable(value: f64) -> String {
    let decimals = if value.abs() < 0.01 { 8 } else { 4 };
    rounded(value, decimals).to_string()
}

fn print_table(settings: &Settings, out: &mut dyn Write) -> io::Result<()> {
    const NUMBER_COLUMNS: [usize; 2] = [1, 2];
    let title = format!("Realistic Fatigue ({})", settings.label());
    let mut rows = vec![vec![title, "value".to_owned(), "vanilla".to_owned(), String::new()]];
    for group in &settings.table.groups {
        rows.push(vec![String::new()]);
        rows.push(vec![group.title.clone()]);
        for setting in &group.settings {
            rows.push(table_row(settings.of(setting)));
        }
    }
    for line in output::table(rows, &NUMBER_COLUMNS).lines() {
        // Only the rows of settings are indented.
        let is_title = !line.starts_with(' ');
        if is_title {
            writeln!(out, "{}", heading(line))?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}

fn table_row(resolved: Resolved) -> Vec<String> {
    let name = format!("  {}", resolved.setting.name);
    let vanilla = resolved.setting.vanilla().map(readable).unwrap_or_default();
    let note = if resolved.is_overridden { "set by you" } else { "" };
    vec![name, readable(resolved.value), vanilla, note.to_owned()]
}

fn print_explanations(settings: &Settings, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Realistic Fatigue ({}). The author is Donovan Baarda.", settings.label())?;
    for group in &settings.table.groups {
        writeln!(out, "\n{}", heading(&group.title))?;
        for setting in &group.settings {
            let resolved = settings.of(setting);
            writeln!(out, "\n  {} = {}", setting.name, readable(resolved.value))?;
            for line in explanation(settings, resolved) {
                paragraph(out, "      ", &line)?;
            }
        }
    }
    Ok(())
}

/// Returns the lines that say what a setting means and where its value comes from.
fn explanation(settings: &Settings, resolved: Resolved) -> Vec<String> {
    let setting = resolved.setting;
    let range = setting.range_text();
    let mut lines = vec![match setting.vanilla() {
        Some(vanilla) => format!("{} ({range}; vanilla {})", setting.meaning, readable(vanilla)),
        None => format!("{} ({range})", setting.meaning),
    }];
    let origin = setting.origin.label();
    if let Some(formula) = resolved.formula {
        lines.push(format!("formula, {origin}: {formula}"));
        lines.push(format!("= {}", settings.fill_in(formula)));
    } else if resolved.is_overridden {
        lines.push("set by you".to_owned());
    } else if setting.start == Start::Preset {
        lines.push(format!("the preset's value, {origin}"));
    } else {
        lines.push(format!("default, {origin}"));
    }
    lines
}

/// Prints the settings as a file for `--config`. With `explain`, comments explain each setting.
pub fn toml(settings: &Settings, explain: bool, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "# Realistic Fatigue ({}), for `rf-gen build --config FILE`.", settings.label())?;
    writeln!(
        out,
        "# Derived settings are comments: each follows its formula until you remove its `#`."
    )?;
    for group in &settings.table.groups {
        writeln!(out, "\n# {}", group.title)?;
        for setting in &group.settings {
            let resolved = settings.of(setting);
            if explain {
                writeln!(out)?;
                for line in explanation(settings, resolved) {
                    writeln!(out, "# {line}")?;
                }
            }
            let comment_mark = if resolved.formula.is_some() { "# " } else { "" };
            writeln!(out, "{comment_mark}{} = {}", setting.name, resolved.value)?;
        }
    }
    Ok(())
}
