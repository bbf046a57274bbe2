//! What the scripts cost the game, and how fast they simulate: `cargo bench --bench scripts`.
#![expect(clippy::print_stdout, reason = "it prints only its own figures")]

use std::time::Instant;

use anyhow::{Context, Result};
use rf_gen::internals::engine::{Actor, Direction, Species};
use rf_gen::internals::generate::{Templates, built_in_files};
use rf_gen::internals::settings::{Layer, Preset, Settings};
use rf_gen::internals::simulate::scenes::{Staging, scene_named};
use rf_gen::internals::simulate::{Build, Game};

fn main() -> Result<()> {
    let all = Templates::built_in()?;
    let mut core = built_in_files("");
    core.retain(|path, _| path.starts_with("core/"));
    let other_options = ["needSleep", "needFood", "needDrink", "disease", "fright"];
    let all_on = other_options.map(|switch| format!("{switch} = true\n")).concat();
    let normal = built(&all, Preset::Normal, "")?;

    println!("Statements for each actor and frame, standing and running (targets: 10 and 22):");
    for (name, build) in [
        ("core alone", &built(&Templates::with(core)?, Preset::Normal, "")?),
        ("normal", &normal),
        ("realism", &built(&all, Preset::Realism, "")?),
        ("all options", &built(&all, Preset::Realism, &all_on)?),
    ] {
        let cost = scene_named(build, "cost")?.context("there is no such scene")?;
        let played = cost.play(build, &Staging::default())?;
        let figures: Vec<f64> =
            played.measures.iter().filter_map(|measure| measure.value).collect();
        println!("  {name:12} {figures:?}");
    }

    println!("An hour of one runner:");
    let (normal, _) = normal.game()?;
    for (name, game) in [("no mod", &Game::default()), ("normal", &normal)] {
        let runner = Actor {
            heading: Some(Direction::Forward),
            is_running: true,
            ..Actor::new(Species::Man, &[])
        };
        let mut world = game.start(runner, 1);
        let start = Instant::now();
        for _ in 0..60 * 3600 {
            world.frame(1.0 / 60.0)?;
        }
        println!("  {name:12} {:.2?}", start.elapsed());
    }
    Ok(())
}

fn built(templates: &Templates, preset: Preset, changes: &str) -> Result<Build> {
    let layer = Layer::from_toml(&templates.table, changes, "the changes")?;
    let settings = Settings::resolve(&templates.table, preset, &[layer])?;
    Ok(Build::Templates(Box::new(templates.clone()), settings))
}
