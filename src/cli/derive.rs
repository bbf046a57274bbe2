//! `rf-gen derive` prints the final value of every setting, as a table, as JSON or as TOML.

use std::io::{self, Write};

use anyhow::{Result, bail};

use super::game_args::{GameArgs, place};
use super::output::{self, heading, paragraph};
use super::settings_args::SettingsArgs;
use crate::base::Failure;
use crate::base::number::rounded;
use crate::generate::Language;
use crate::install::Choices;
use crate::settings::{Given, LANGUAGE_KEY, PRESET_KEY, Resolved, Settings, Start};

#[derive(clap::Args)]
pub struct Args {
    /// How to print: `toml` gives a file for --config
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Show each setting's meaning, range and formula, and who chose it
    #[arg(long)]
    explain: bool,
    /// Print only the preset and what differs from it
    #[arg(long)]
    changes: bool,
    /// Start from the choices that are installed in your game
    #[arg(long)]
    installed: bool,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Toml,
}

/// The settings to print, and which of them.
struct Listing<'s> {
    settings: &'s Settings,
    language: Language,
    is_changes_only: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (settings, language) = if args.installed { over_install(args)? } else { afresh(args)? };
    let listing = Listing { settings: &settings, language, is_changes_only: args.changes };
    match args.format {
        Format::Table if args.explain => print_explanations(&listing, out)?,
        Format::Table => print_table(&listing, out)?,
        Format::Toml if args.changes => print_changes_as_toml(&listing, args.explain, out)?,
        Format::Toml => toml(&settings, args.explain, out)?,
        Format::Json => {
            if args.explain {
                output::warning("JSON holds only numbers; leave out --format to see --explain");
            }
            let object = if args.changes { changes_as_json(&listing) } else { as_json(&settings) };
            output::json(out, &object)?;
        }
    }
    Ok(())
}

fn afresh(args: &Args) -> Result<(Settings, Language)> {
    if !args.game.flags().is_empty() {
        let message = "a game is named, but its settings were not asked for";
        bail!(Failure::new(message, "add --installed"));
    }
    let templates = args.settings.templates()?;
    let settings = args.settings.resolve(&templates)?;
    Ok((settings, args.settings.language_in_file()?.unwrap_or_default()))
}

/// Returns the settings and the language that `install` would use with the same flags.
fn over_install(args: &Args) -> Result<(Settings, Language)> {
    let setup = args.game.setup_to_read()?;
    let Some(installed) = Choices::installed(&setup)? else {
        let message = format!("Realistic Fatigue is not installed in {}", place(&setup));
        bail!(Failure::new(message, "run `rf-gen install`, or leave out --installed"));
    };
    let language = args.settings.language_in_file()?.unwrap_or(installed.language);
    let keeps_changes = false;
    let (_, _, settings) = args.settings.over_install(Some(installed), keeps_changes)?;
    Ok((settings, language))
}

impl<'s> Listing<'s> {
    /// Returns the title and the listed settings of each group that has any.
    fn groups(&self) -> Vec<(&'s str, Vec<Resolved<'s>>)> {
        let changes = self.settings.changes();
        let is_change = |name: &str| changes.iter().any(|(changed, _)| *changed == name);
        let mut groups = Vec::new();
        for group in &self.settings.table.groups {
            let mut listed = Vec::new();
            for setting in &group.settings {
                if !self.is_changes_only || is_change(&setting.name) {
                    listed.push(self.settings.of(setting));
                }
            }
            if !listed.is_empty() {
                groups.push((group.title.as_str(), listed));
            }
        }
        groups
    }

    /// Returns `None` for English, so that a shared file leaves its reader's language as it is.
    fn other_language(&self) -> Option<Language> {
        Some(self.language).filter(|language| *language != Language::default())
    }

    fn title(&self) -> String {
        let label = self.settings.label();
        match self.other_language() {
            Some(language) => format!("Realistic Fatigue ({label}; {})", language.own_name()),
            None => format!("Realistic Fatigue ({label})"),
        }
    }
}

type JsonObject = serde_json::Map<String, serde_json::Value>;

fn as_json(settings: &Settings) -> JsonObject {
    let entry = |resolved: Resolved| (resolved.setting.name.clone(), resolved.value.into());
    settings.iter().map(entry).collect()
}

fn changes_as_json(listing: &Listing) -> JsonObject {
    let mut object = JsonObject::new();
    object.insert(PRESET_KEY.to_owned(), listing.settings.preset.name().into());
    if let Some(language) = listing.other_language() {
        object.insert(LANGUAGE_KEY.to_owned(), language.code().into());
    }
    for (name, given) in listing.settings.changes() {
        let value = match given {
            Given::Number(number) => number.into(),
            word => word.to_string().into(),
        };
        object.insert(name.to_owned(), value);
    }
    object
}

/// Rounds a value for people to read. A tiny value keeps more decimals.
fn readable(value: f64) -> String {
    let decimals = if value.abs() < 0.01 { 8 } else { 4 };
    rounded(value, decimals).to_string()
}

fn print_table(listing: &Listing, out: &mut dyn Write) -> io::Result<()> {
    const NUMBER_COLUMNS: [usize; 2] = [1, 2];
    let title = listing.title();
    let mut rows = vec![vec![title, "value".to_owned(), "vanilla".to_owned(), String::new()]];
    for (group_title, listed) in listing.groups() {
        rows.push(vec![String::new()]);
        rows.push(vec![group_title.to_owned()]);
        rows.extend(listed.into_iter().map(table_row));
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
    let note = note_on_choice(resolved).unwrap_or_default();
    vec![name, readable(resolved.value), vanilla, note]
}

/// Says what the user chose for a setting. Returns `None` if they chose nothing.
fn note_on_choice(resolved: Resolved) -> Option<String> {
    if !resolved.is_overridden {
        return None;
    }
    if resolved.is_left_alone {
        return Some("left to other mods".to_owned());
    }
    match resolved.setting.key_name(resolved.value) {
        Some(key) => Some(format!("set by you: {key}")),
        None => Some("set by you".to_owned()),
    }
}

fn print_explanations(listing: &Listing, out: &mut dyn Write) -> io::Result<()> {
    let settings = listing.settings;
    writeln!(out, "{}. The author is Donovan Baarda.", listing.title())?;
    for (group_title, listed) in listing.groups() {
        writeln!(out, "\n{}", heading(group_title))?;
        for resolved in listed {
            writeln!(out, "\n  {} = {}", resolved.setting.name, readable(resolved.value))?;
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
    } else if let Some(note) = note_on_choice(resolved) {
        lines.push(note);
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
            print_toml_entry(settings, settings.of(setting), explain, out)?;
        }
    }
    Ok(())
}

/// Prints the shortest file from which `--config` reads the same settings.
fn print_changes_as_toml(listing: &Listing, explain: bool, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{PRESET_KEY} = \"{}\"", listing.settings.preset.name())?;
    if let Some(language) = listing.other_language() {
        writeln!(out, "{LANGUAGE_KEY} = \"{}\"", language.code())?;
    }
    for (_, listed) in listing.groups() {
        for resolved in listed {
            print_toml_entry(listing.settings, resolved, explain, out)?;
        }
    }
    Ok(())
}

fn print_toml_entry(
    settings: &Settings,
    resolved: Resolved,
    explain: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    if explain {
        writeln!(out)?;
        for line in explanation(settings, resolved) {
            writeln!(out, "# {line}")?;
        }
    }
    let comment_mark = if resolved.formula.is_some() { "# " } else { "" };
    let value = match resolved.as_given() {
        Given::Number(number) => number.to_string(),
        word => format!("\"{word}\""),
    };
    writeln!(out, "{comment_mark}{} = {value}", resolved.setting.name)
}
