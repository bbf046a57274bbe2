//! `rf-gen tune` searches for settings that meet the player's goals, and prints the `install`
//! command that plays them.

use std::io::Write;

use anyhow::{Result, bail};
use serde_json::json;

use super::command_line::{Arguments, command_line};
use super::derive::{self, Format};
use super::game_args::GameArgs;
use super::output::{self, say};
use super::settings_args::{SIMPLE_FLAGS, SettingsArgs};
use super::simulate::{CharacterArgs, described, ranged, stamina_table};
use crate::generate::Templates;
use crate::generate::names::MODE;
use crate::install::Choices;
use crate::settings::{Given, Resolved, SIMPLE, Settings};
use crate::simulate::{
    self, Character, Column, Figure, Figures, Game, Miss, SideEffect, Stamina, TUNED_SETTINGS,
    Trial, Tuner,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    goals: Goals,
    /// How to print: `toml` gives a file for --config
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    character: CharacterArgs,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Goals {
    /// How long a run lasts, from rested to exhausted
    #[arg(long, value_name = "SECONDS", value_parser = ranged(0.1, 86_400.0))]
    runs_for: Option<f64>,
    /// How long an empty bar takes to fill, standing
    #[arg(long, value_name = "SECONDS", value_parser = ranged(0.1, 86_400.0))]
    refills_in: Option<f64>,
    /// The heaviest load with which you can walk for ever
    #[arg(long, value_name = "LOAD", value_parser = ranged(1.0, 100_000.0))]
    walks_with: Option<f64>,
}

/// All that a finished search has to tell.
struct Tuning {
    character: Character,
    goals: Figures,
    /// This names the settings that the search started from, if they were the installed ones.
    installed_label: Option<String>,
    changes: Vec<ChangedSetting>,
    /// This is the character's stamina with the tuned settings.
    stamina: Stamina,
    side_effects: Vec<SideEffect>,
    command: String,
}

struct ChangedSetting {
    name: &'static str,
    old: f64,
    new: f64,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let Goals { runs_for, refills_in, walks_with } = args.goals;
    let goals = Figures { runs_for, refills_in, walks_with };
    let installed = install_to_start_from(args)?;
    let is_from_install = installed.is_some();
    let (choices, templates, start) = args.settings.over_install(installed, false)?;
    let character = args.character.resolve(&args.game, None)?;
    let trial = Trial::running(character);

    let tuner = Tuner { start: &start, templates: &templates, trial, goals };
    // The search mostly keeps one core busy, so the start is measured on another meanwhile.
    let (tuned, start_with_stamina) =
        rayon::join(|| tuner.tune(), || build_and_measure(&start, &templates, &trial));
    let tuned = tuned?;
    let (game_at_start, stamina_at_start) = start_with_stamina?;
    let stamina = simulate::stamina(&trial, &game_at_start.with_settings(&tuned, &templates)?)?;
    let side_effects = simulate::side_effects(&stamina_at_start, &stamina, goals);
    let command = if is_from_install {
        update_command(args, &tuned, &installed_settings(&choices, &templates)?)
    } else {
        fresh_install_command(args, &tuned)
    };
    let tuning = Tuning {
        character,
        goals,
        installed_label: if is_from_install { Some(start.label()) } else { None },
        changes: changed_settings(&start, &tuned)?,
        stamina,
        side_effects,
        command,
    };

    match args.format {
        Format::Table => tuning.write_table(out)?,
        Format::Json => tuning.write_json(out)?,
        Format::Toml => derive::toml(&tuned, false, out)?,
    }
    // The warnings are about the table, so they must come out after it.
    out.flush()?;
    for effect in &tuning.side_effects {
        output::warning(&side_effect_text(effect));
    }
    let misses: Vec<String> = tuning.misses().iter().map(miss_text).collect();
    if !misses.is_empty() {
        bail!("no settings were found for {}", misses.join("; "));
    }
    Ok(())
}

fn build_and_measure(
    settings: &Settings,
    templates: &Templates,
    trial: &Trial,
) -> Result<(Game, Stamina)> {
    let (game, _warnings) = Game::built(settings, templates)?;
    let stamina = simulate::stamina(trial, &game)?;
    Ok((game, stamina))
}

/// Returns `None` if the mod is not installed, or if `--preset` asks for a fresh start.
fn install_to_start_from(args: &Args) -> Result<Option<Choices>> {
    // The game is looked for even with `--preset`, so that a wrong `--game` is never printed.
    let setup = args.game.setup_if_found()?;
    match setup {
        Some(setup) if args.settings.new_preset()?.is_none() => Choices::installed(&setup),
        _ => Ok(None),
    }
}

/// Returns the settings that `install` would keep if it got no flag for any setting.
fn installed_settings(choices: &Choices, templates: &Templates) -> Result<Settings> {
    let changes = choices.changes(templates)?;
    Ok(Settings::resolve(&templates.table, choices.preset, &[changes])?)
}

fn changed_settings(start: &Settings, tuned: &Settings) -> Result<Vec<ChangedSetting>> {
    let mut changes = Vec::new();
    for name in TUNED_SETTINGS.concat() {
        let old = start.value_of(name)?;
        let new = tuned.value_of(name)?;
        if old != new {
            changes.push(ChangedSetting { name, old, new });
        }
    }
    Ok(changes)
}

/// Returns the command that installs `tuned`, whatever is installed now.
fn fresh_install_command(args: &Args, tuned: &Settings) -> String {
    let mut arguments = Arguments::of("install");
    arguments.option("--preset", Some(tuned.preset.name()));
    arguments.option("--templates", args.settings.templates.as_ref());
    for (name, value) in tuned.changes() {
        add_setting(&mut arguments, name, value);
    }
    arguments.extend(args.game.flags());
    command_line(&arguments.into_vec())
}

/// Returns the command that turns the `installed` settings into the `tuned` ones.
///
/// It has no `--preset`, so `install` keeps all else. That includes its copy of the user's
/// templates, whose folder may be gone.
fn update_command(args: &Args, tuned: &Settings, installed: &Settings) -> String {
    let mut arguments = Arguments::of("install");
    arguments.option("--templates", args.settings.templates.as_ref());

    // `mode=1` makes `install` forget every number of a derived setting, not only the dropped ones.
    let is_dropped = |old: &Resolved| old.is_overridden && !tuned.of(old.setting).is_overridden;
    let is_fixed_derived = |value: &Resolved| value.setting.is_derived() && !value.is_left_alone;
    let has_mode = tuned.chosen().iter().any(|(name, _)| *name == MODE);
    let frees_derived =
        has_mode && installed.iter().any(|old| is_dropped(&old) && is_fixed_derived(&old));
    if frees_derived {
        add_setting(&mut arguments, MODE, Given::Number(1.0));
    }
    for old in installed.iter().filter(is_dropped) {
        let is_forgotten = frees_derived && is_fixed_derived(&old);
        if !is_forgotten {
            add_setting(&mut arguments, &old.setting.name, Given::Default);
        }
    }
    for new in tuned.iter().filter(|new| new.is_overridden) {
        let old = installed.of(new.setting);
        let is_forgotten = frees_derived && is_fixed_derived(&new);
        let is_kept = old.is_overridden && old.as_given() == new.as_given() && !is_forgotten;
        let is_added_above = frees_derived && new.setting.name == MODE;
        if !is_kept && !is_added_above {
            add_setting(&mut arguments, &new.setting.name, new.as_given());
        }
    }
    arguments.extend(args.game.flags());
    command_line(&arguments.into_vec())
}

/// Adds the setting's own flag, such as `--fatigue-burn`, or else `--set`.
fn add_setting(arguments: &mut Arguments, name: &str, value: Given) {
    match SIMPLE.into_iter().zip(SIMPLE_FLAGS).find(|(simple, _)| *simple == name) {
        Some((_, flag)) => arguments.option(flag, Some(value.to_string())),
        None => arguments.option("--set", Some(format!("{name}={value}"))),
    }
}

impl Tuning {
    fn measured(&self) -> Figures {
        Figures {
            runs_for: self.stamina.run.exhausted_after,
            refills_in: self.stamina.refills_in,
            walks_with: self.stamina.walks_for_ever_with,
        }
    }

    fn misses(&self) -> Vec<Miss> {
        self.goals.missed_by(self.measured())
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let mut changes = serde_json::Map::new();
        for change in &self.changes {
            changes.insert(change.name.to_owned(), json!(change.new));
        }
        let mut side_effects = Vec::new();
        for effect in &self.side_effects {
            side_effects.push(json!({
                "column": effect.column,
                "before": effect.before,
                "after": effect.after,
                "message": side_effect_text(effect),
            }));
        }
        let json = json!({
            "character": self.character,
            "goals": self.goals,
            "measured": self.measured(),
            "met": self.misses().is_empty(),
            "changes": changes,
            "command": self.command,
            "side_effects": side_effects,
        });
        output::json(out, &json)
    }

    fn write_table(&self, out: &mut dyn Write) -> Result<()> {
        say!(out, "{}", described(&self.character))?;
        if self.character == Character::BEGINNER {
            say!(out, "That is a beginner. Add --latest to tune for your own character.")?;
        }
        if let Some(label) = &self.installed_label {
            say!(out, "It starts from the settings that are installed ({label}).")?;
        }
        writeln!(out, "\n{}", self.table_of_changes())?;
        let name = if self.misses().is_empty() { "tuned" } else { "nearest" };
        writeln!(out, "\n{}", stamina_table([(name, &self.stamina)]))?;
        writeln!(out, "\nTo play it:\n  {}", self.command)?;
        Ok(())
    }

    fn table_of_changes(&self) -> String {
        if self.changes.is_empty() {
            return "No setting was changed.".to_owned();
        }
        let mut rows = Vec::new();
        for ChangedSetting { name, old, new } in &self.changes {
            rows.push(vec![name.to_string(), format!("from {old} to {new}")]);
        }
        output::table(rows, &[])
    }
}

/// Returns a missed goal as it was typed, with the nearest figure that was found.
fn miss_text(miss: &Miss) -> String {
    let flag = flag_of(miss.figure);
    let goal = miss.goal;
    match miss.measured {
        Some(nearest) => format!("{flag} {goal} (the nearest is {nearest})"),
        None => format!("{flag} {goal} (none came near)"),
    }
}

fn flag_of(figure: Figure) -> &'static str {
    match figure {
        Figure::RunsFor => "--runs-for",
        Figure::RefillsIn => "--refills-in",
        Figure::WalksWith => "--walks-with",
    }
}

/// Returns the warning about a figure that became much worse, with what to do about it.
fn side_effect_text(effect: &SideEffect) -> String {
    let change = match effect.column {
        Column::Rested => "cut your rested bar",
        Column::RunsFor => "cut your run",
        Column::RefillsIn => "slow the refill of your bar",
        Column::WalksWith => "cut the load that you can walk with for ever",
        Column::Capacity => "cut the most that you can carry",
        Column::TravelTakes => "slow your travel",
    };
    let before = figure_text(effect.column, effect.before);
    let after = figure_text(effect.column, effect.after);
    let mut text = format!(
        "these settings {change} from {before} to {after}; choose a goal nearer to what you have now"
    );
    if let Some(figure) = effect.column.figure() {
        text += &format!(", or add {} with a figure that you accept", flag_of(figure));
    }
    text
}

fn figure_text(column: Column, value: f64) -> String {
    match column {
        Column::RunsFor if value.is_infinite() => "\"for ever\"".to_owned(),
        Column::RefillsIn if value.is_infinite() => "\"never\"".to_owned(),
        Column::RunsFor | Column::RefillsIn => format!("{value:.1} s"),
        Column::Rested | Column::WalksWith | Column::Capacity => format!("{value:.0}"),
        Column::TravelTakes => format!("{value:.1} times"),
    }
}
