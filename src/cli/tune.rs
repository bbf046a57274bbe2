//! `rf-gen tune`

use std::io::Write;

use anyhow::{Result, anyhow};
use serde_json::json;

use super::command_line::command_line;
use super::derive::{self, Format};
use super::game_args::GameArgs;
use super::output::{self, say};
use super::settings_args::SettingsArgs;
use super::simulate::{CharacterArgs, described, ranged, stamina_table};
use crate::install::Choices;
use crate::simulate::{self, Character, DIALS, Figures, Game, Trial, Tuner};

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

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let Goals { runs_for, refills_in, walks_with } = args.goals;
    let goals = Figures { runs_for, refills_in, walks_with };
    // The command that is printed starts from the install, so that must be whole.
    let setup = args.game.setup_if_found()?.filter(|_| args.settings.preset.is_none());
    let installed = setup.as_ref().map(Choices::installed).transpose()?.flatten();
    let is_from_install = installed.is_some();
    let (choices, templates, start) = &args.settings.over_install(installed)?;
    let trial = Trial::running(args.character.resolve(&args.game, None)?);
    let tuned = Tuner { start, templates, trial, goals }.tune()?;

    let stamina = simulate::stamina(&trial, &Game::built(&tuned, templates)?.0)?;
    let measured = Figures {
        runs_for: stamina.run.exhausted_after,
        refills_in: stamina.refills_in,
        walks_with: stamina.walks_for_ever_with,
    };
    let mut changes =
        Vec::from_iter(DIALS.concat().into_iter().map(|it| (it, start.value(it), tuned.value(it))));
    changes.retain(|(_, old, new)| old != new);
    let command = command_line(
        &[vec!["install".into()], args.settings.flags_for(&tuned, choices), args.game.flags()]
            .concat(),
    );
    let missed = missed(goals, measured);
    match args.format {
        Format::Toml => derive::toml(&tuned, false, out)?,
        Format::Json => {
            let changes = serde_json::Map::from_iter(
                changes.iter().map(|(name, _, new)| ((*name).to_owned(), json!(new))),
            );
            let whole = json!({
                "character": trial.character,
                "goals": goals,
                "measured": measured,
                "met": missed.is_empty(),
                "changes": changes,
                "command": command,
            });
            output::json(out, &whole)?;
        }
        Format::Table => {
            say!(out, "{}", described(&trial.character))?;
            if trial.character == Character::BEGINNER {
                say!(out, "That is a beginner. Add --latest to tune for your own character.")?;
            }
            if is_from_install {
                say!(out, "It starts from the settings that are installed ({}).", start.label())?;
            }
            writeln!(out)?;
            let row = |(name, old, new): &(&str, f64, f64)| {
                vec![(*name).to_owned(), format!("from {old} to {new}")]
            };
            match changes.is_empty() {
                true => writeln!(out, "No setting was changed.")?,
                false => writeln!(out, "{}", output::table(changes.iter().map(row), &[]))?,
            }
            let name = if missed.is_empty() { "tuned" } else { "nearest" };
            writeln!(out, "\n{}\n\nTo play it:\n  {command}", stamina_table([(name, &stamina)]))?;
        }
    }
    if missed.is_empty() {
        Ok(())
    } else {
        Err(anyhow!("no settings were found for {}", missed.join("; ")))
    }
}

fn missed(goals: Figures, measured: Figures) -> Vec<String> {
    let flags =
        ["--runs-for", "--refills-in", "--walks-with"].into_iter().zip(goals.missed_by(measured));
    let mut missed = Vec::new();
    for ((flag, is_missed), (goal, found)) in
        flags.zip(goals.each().into_iter().zip(measured.each()))
    {
        let nearest =
            found.map_or("none came near".to_owned(), |it| format!("the nearest is {it}"));
        missed.extend(goal.filter(|_| is_missed).map(|goal| format!("{flag} {goal} ({nearest})")));
    }
    missed
}
