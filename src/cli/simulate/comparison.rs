//! The unmodded game, the presets and the user's own settings, side by side.

use std::io::{self, Write};

use anyhow::{Context, Result};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use serde::Serialize;

use super::character::described;
use super::{Format, Game, Reports};
use crate::cli::output::{self, paragraph};
use crate::generate::Templates;
use crate::settings::Preset;
use crate::simulate::{self, Stamina, Trial};

#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(flatten)]
    stamina: Stamina,
}

/// Returns the rows in the order of the table. `chosen` has the name of a preset only if it is
/// that preset. If it was built from `our_templates`, the presets share its plugin.
fn measure_all(
    trial: &Trial,
    chosen: &Game,
    our_templates: Option<&Templates>,
) -> Result<Vec<Row>> {
    let vanilla = Game { name: "vanilla".to_owned(), ..Game::default() };
    let mut other_games = vec![&vanilla];
    if !Preset::DIFFICULTIES.iter().any(|preset| preset.name() == chosen.name) {
        other_games.push(chosen);
    }
    let (presets, others) = rayon::join(
        || measure_presets(trial, chosen, our_templates),
        || other_games.par_iter().map(|game| measure(game, trial)).collect::<Vec<_>>(),
    );
    let presets = presets?;
    let mut rows = others.into_iter().collect::<Result<Vec<Row>>>()?;
    // The presets stand between the unmodded game and the user's own.
    rows.splice(1..1, presets);
    Ok(rows)
}

fn measure_presets(
    trial: &Trial,
    chosen: &Game,
    our_templates: Option<&Templates>,
) -> Result<Vec<Row>> {
    let presets = &Preset::DIFFICULTIES;
    let measured = match our_templates {
        Some(templates) => simulate::compare_presets(trial, presets, templates, Some(chosen))?,
        None => simulate::compare_presets(trial, presets, &Templates::built_in()?, None)?,
    };
    let rows = measured
        .into_iter()
        .map(|preset| Row { name: preset.settings.label(), stamina: preset.stamina });
    Ok(rows.collect())
}

fn measure(game: &Game, trial: &Trial) -> Result<Row> {
    let stamina =
        simulate::stamina(trial, game).with_context(|| format!("cannot simulate {}", game.name))?;
    Ok(Row { name: game.name.clone(), stamina })
}

pub fn show(
    trial: &Trial,
    chosen: Game,
    our_templates: Option<&Templates>,
    format: Format,
    out: &mut dyn Write,
) -> Result<Reports> {
    let rows = measure_all(trial, &chosen, our_templates)?;
    match format {
        Format::Table => print(trial, &rows, out)?,
        Format::Json => output::json(
            out,
            &serde_json::json!({ "character": trial.character, "comparison": rows }),
        )?,
        Format::Csv => write_csv(&rows, out)?,
    }
    Ok(rows.into_iter().map(|row| (row.name, row.stamina.run)).collect())
}

fn write_csv(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "name,limit,exhausted_after,refills_in,walks_for_ever_with,capacity,travel_takes"
    )?;
    for Row { name, stamina } in rows {
        let figures = [
            Some(stamina.run.limit),
            stamina.run.exhausted_after,
            stamina.refills_in,
            stamina.walks_for_ever_with,
            Some(stamina.capacity),
            stamina.travel_takes,
        ];
        let cells = figures.map(|cell| cell.map(|figure| figure.to_string()).unwrap_or_default());
        writeln!(out, "{name},{}", cells.join(","))?;
    }
    Ok(())
}

fn print(trial: &Trial, rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    paragraph(out, "", &described(&trial.character))?;
    writeln!(out, "\n{}\n", stamina_table(rows.iter().map(|row| (&*row.name, &row.stamina))))?;
    paragraph(out, "", "Trips are off here. For those, and a chart, add --activity run.")?;
    paragraph(out, "", "`rf-gen install` and `rf-gen package` take the same settings.")
}

pub fn stamina_table<'a>(rows: impl IntoIterator<Item = (&'a str, &'a Stamina)>) -> String {
    let cells = |(name, stamina): (&str, &Stamina)| {
        let Stamina { refills_in, capacity, walks_for_ever_with, travel_takes, run } = stamina;
        let seconds = |time: f64| format!("{time:.1} s");
        let load = |load: f64| {
            format!("{load:.0} of {capacity:.0} ({:.0}%)", 100.0 * load / capacity.max(1.0))
        };
        let unspent = if stamina.runs_for_ever() {
            "for ever".to_owned()
        } else {
            format!("over {:.0} s", run.seconds)
        };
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
            travel_takes.map_or("-".to_owned(), |times| format!("{times:.1} times")),
        ]
    };
    let titles = ["", "Rested", "Runs for", "Refills in", "Walks for ever with", "Travel takes"]
        .map(str::to_owned)
        .to_vec();
    output::table([titles].into_iter().chain(rows.into_iter().map(cells)), &[1, 2, 3, 4, 5])
}
