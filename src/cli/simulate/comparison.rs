//! The unmodded game, the presets and the user's own settings, side by side.

use std::io::{self, Write};

use anyhow::{Context, Result};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use serde::Serialize;

use super::character::described;
use super::{Format, Game, Reports};
use crate::cli::output::{self, paragraph};
use crate::generate::Templates;
use crate::settings::{Preset, Settings};
use crate::simulate::{self, Stamina, Trial};

#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(flatten)]
    stamina: Stamina,
}

enum Entrant {
    Built(Box<Game>),
    Preset(Preset),
}

/// `chosen` has the name of a preset only if it is that preset.
fn entrants(chosen: Game) -> Vec<Entrant> {
    let vanilla = Game { name: "vanilla".to_owned(), ..Game::default() };
    let mut entrants = vec![Entrant::Built(Box::new(vanilla))];
    let mut chosen = Some(Box::new(chosen));
    for preset in Preset::DIFFICULTIES {
        let built = chosen.take_if(|game| game.name == preset.name());
        entrants.push(built.map_or(Entrant::Preset(preset), Entrant::Built));
    }
    entrants.extend(chosen.map(Entrant::Built));
    entrants
}

fn measure(entrant: Entrant, trial: &Trial, templates: &Templates) -> Result<Row> {
    let game = match entrant {
        Entrant::Built(game) => *game,
        Entrant::Preset(preset) => {
            let settings = Settings::resolve(&templates.table, preset, &[])?;
            Game::built(&settings, templates)?.0
        }
    };
    let stamina = simulate::stamina(trial, &game)
        .with_context(|| format!("cannot simulate {}", game.name))?;
    Ok(Row { name: game.name, stamina })
}

pub fn show(trial: &Trial, chosen: Game, format: Format, out: &mut dyn Write) -> Result<Reports> {
    let templates = Templates::built_in()?;
    let entrants = entrants(chosen).into_par_iter();
    // All are measured first, so that the error is always that of the first row that fails.
    let measured: Vec<_> = entrants.map(|entrant| measure(entrant, trial, &templates)).collect();
    let rows: Vec<Row> = measured.into_iter().collect::<Result<_>>()?;
    match format {
        Format::Table => print(trial, &rows, out)?,
        Format::Json => output::json(
            out,
            &serde_json::json!({ "character": trial.character, "comparison": rows }),
        )?,
        Format::Csv => {
            writeln!(out, "name,limit,exhausted_after,refills_in,walks_for_ever_with,capacity")?;
            for Row { name, stamina: Stamina { refills_in, capacity, walks_for_ever_with, run } } in
                &rows
            {
                let cell = |cell: Option<f64>| cell.map(|it| it.to_string()).unwrap_or_default();
                let cells = [run.exhausted_after, *refills_in, *walks_for_ever_with].map(cell);
                writeln!(out, "{name},{},{},{capacity}", run.limit, cells.join(","))?;
            }
        }
    }
    Ok(rows.into_iter().map(|row| (row.name, row.stamina.run)).collect())
}

fn print(trial: &Trial, rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    paragraph(out, "", &described(&trial.character))?;
    writeln!(out, "\n{}\n", stamina_table(rows.iter().map(|row| (&*row.name, &row.stamina))))?;
    paragraph(out, "", "Trips are off here. For those, and a chart, add --activity run.")?;
    paragraph(out, "", "`rf-gen install` and `rf-gen package` take the same settings.")
}

pub fn stamina_table<'a>(rows: impl IntoIterator<Item = (&'a str, &'a Stamina)>) -> String {
    let cells = |(name, stamina): (&str, &Stamina)| {
        let Stamina { refills_in, capacity, walks_for_ever_with, run } = stamina;
        let seconds = |time: f64| format!("{time:.1} s");
        let load = |load: f64| {
            format!("{load:.0} of {capacity:.0} ({:.0}%)", 100.0 * load / capacity.max(1.0))
        };
        // A bar that has stopped sinking will never be empty.
        let fatigue_at =
            |time: f64| run.samples.iter().rfind(|it| it.time <= time).map_or(0.0, |it| it.fatigue);
        let has_settled =
            run.seconds >= 10.0 && fatigue_at(run.seconds) >= fatigue_at(run.seconds - 10.0) - 0.01;
        let unspent =
            if has_settled { "for ever".to_owned() } else { format!("over {:.0} s", run.seconds) };
        vec![
            name.to_owned(),
            format!("{:.1}", run.limit),
            if run.is_overloaded {
                "cannot move".to_owned()
            } else {
                run.exhausted_after.map_or(unspent, seconds)
            },
            refills_in.map_or("never".to_owned(), seconds),
            walks_for_ever_with.map_or("no load".to_owned(), load),
        ]
    };
    let titles =
        ["", "Rested", "Runs for", "Refills in", "Walks for ever with"].map(str::to_owned).to_vec();
    output::table([titles].into_iter().chain(rows.into_iter().map(cells)), &[1, 2, 3, 4])
}
