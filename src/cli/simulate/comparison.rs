//! `rf-gen simulate` with no activity and no scene: a table that compares stamina in the unmodded
//! game, with the presets, and with the user's own settings.

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;

use super::format::SimulationFormat;
use super::plot::NamedReport;
use super::wording::described;
use crate::cli::output::{self, say};
use crate::generate::Templates;
use crate::settings::Preset;
use crate::simulate::{self, Game, Stamina, Trial};

const TITLES: [&str; 6] =
    ["", "Rested", "Runs for", "Refills in", "Walks for ever with", "Travel takes"];

#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(flatten)]
    stamina: Stamina,
}

/// Measures and prints each row, and returns the run of each.
///
/// `chosen` gets a row of its own unless it has the name of one of the compared presets. If it was
/// built from the built-in templates, pass those as `built_in`, and the presets share its plugin.
pub fn show(
    trial: &Trial,
    chosen: &Game,
    built_in: Option<&Templates>,
    format: SimulationFormat,
    out: &mut dyn Write,
) -> Result<Vec<NamedReport>> {
    let rows = measure_rows(trial, chosen, built_in)?;
    match format {
        SimulationFormat::Table => write_table(trial, &rows, out)?,
        SimulationFormat::Json => {
            let json = serde_json::json!({ "character": trial.character, "comparison": rows });
            output::json(out, &json)?;
        }
        SimulationFormat::Csv => write_csv(&rows, out)?,
    }
    let runs = rows.into_iter().map(|row| NamedReport { name: row.name, report: row.stamina.run });
    Ok(runs.collect())
}

fn measure_rows(trial: &Trial, chosen: &Game, built_in: Option<&Templates>) -> Result<Vec<Row>> {
    let vanilla_game = Game { name: "vanilla".to_owned(), ..Game::default() };
    let (presets, (vanilla, own)) = rayon::join(
        || measure_presets(trial, chosen, built_in),
        || (measure(trial, &vanilla_game), measure_unless_preset(trial, chosen)),
    );
    let mut rows = vec![vanilla?];
    rows.extend(presets?);
    if let Some(own) = own? {
        rows.push(own);
    }
    Ok(rows)
}

fn measure_presets(trial: &Trial, chosen: &Game, built_in: Option<&Templates>) -> Result<Vec<Row>> {
    let presets = &Preset::DIFFICULTIES;
    let measured = match built_in {
        Some(templates) => simulate::compare_presets(trial, presets, templates, Some(chosen))?,
        None => simulate::compare_presets(trial, presets, &Templates::built_in()?, None)?,
    };
    let mut rows = Vec::new();
    for preset in measured {
        rows.push(Row { name: preset.settings.label(), stamina: preset.stamina });
    }
    Ok(rows)
}

fn measure_unless_preset(trial: &Trial, game: &Game) -> Result<Option<Row>> {
    if Preset::DIFFICULTIES.iter().any(|preset| preset.name() == game.name) {
        return Ok(None);
    }
    Ok(Some(measure(trial, game)?))
}

fn measure(trial: &Trial, game: &Game) -> Result<Row> {
    let stamina =
        simulate::stamina(trial, game).with_context(|| format!("cannot simulate {}", game.name))?;
    Ok(Row { name: game.name.clone(), stamina })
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

fn write_table(trial: &Trial, rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let table = stamina_table(rows.iter().map(|row| (row.name.as_str(), &row.stamina)));
    say!(out, "{}", described(&trial.character))?;
    writeln!(out, "\n{table}\n")?;
    say!(out, "Trips are off here. For those, and a chart, add --activity run.")?;
    say!(out, "`rf-gen install` and `rf-gen package` take the same settings.")
}

/// Returns a table with a line for each name and its stamina.
pub fn stamina_table<'a>(rows: impl IntoIterator<Item = (&'a str, &'a Stamina)>) -> String {
    let mut lines = vec![TITLES.map(str::to_owned).to_vec()];
    for (name, stamina) in rows {
        lines.push(vec![
            name.to_owned(),
            format!("{:.1}", stamina.run.limit),
            run_cell(stamina),
            refill_cell(stamina),
            walk_cell(stamina),
            travel_cell(stamina),
        ]);
    }
    let numeric_columns = [1, 2, 3, 4, 5];
    output::table(lines, &numeric_columns)
}

fn run_cell(stamina: &Stamina) -> String {
    if stamina.run.is_overloaded {
        "cannot move".to_owned()
    } else if let Some(seconds) = stamina.run.exhausted_after {
        format!("{seconds:.1} s")
    } else if stamina.runs_for_ever() {
        "for ever".to_owned()
    } else {
        format!("over {:.0} s", stamina.run.seconds)
    }
}

fn refill_cell(stamina: &Stamina) -> String {
    match stamina.refills_in {
        Some(seconds) => format!("{seconds:.1} s"),
        None => "never".to_owned(),
    }
}

fn walk_cell(stamina: &Stamina) -> String {
    let Some(load) = stamina.walks_for_ever_with else { return "no load".to_owned() };
    let capacity = stamina.capacity;
    let percent = 100.0 * load / capacity.max(1.0);
    format!("{load:.0} of {capacity:.0} ({percent:.0}%)")
}

fn travel_cell(stamina: &Stamina) -> String {
    match stamina.travel_takes {
        Some(times) => format!("{times:.1} times"),
        None => "-".to_owned(),
    }
}
