//! Builds each preset and measures its stamina, so that a player can choose between them.

use anyhow::{Context, Result};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::games::Game;
use super::stamina::{Stamina, stamina};
use super::trial::Trial;
use crate::generate::Templates;
use crate::settings::{Preset, Settings};

#[derive(Clone, Debug)]
pub struct MeasuredPreset {
    /// These are the preset's settings, with no changes.
    pub settings: Settings,
    pub stamina: Stamina,
}

/// Measures each of `presets` with `templates`, and returns them in the same order.
///
/// A build is slow, so the presets share one plugin where they can. `already_built` may be a game
/// that was built from the same `templates`, with any settings.
pub fn compare_presets(
    trial: &Trial,
    presets: &[Preset],
    templates: &Templates,
    already_built: Option<&Game>,
) -> Result<Vec<MeasuredPreset>> {
    let mut games: Vec<(Settings, Game)> = Vec::new();
    for preset in presets {
        let settings = Settings::resolve(&templates.table, *preset, &[])?;
        let first_game = games.first().map(|(_, game)| game);
        let game = match already_built.or(first_game) {
            Some(built) => built.with_settings(&settings, templates)?,
            None => Game::built(&settings, templates)?.0,
        };
        games.push((settings, game));
    }

    // The presets are measured in parallel. All results are collected before any error is returned,
    // so that the error always comes from the first failing preset in the list.
    let results: Vec<Result<MeasuredPreset>> =
        games.into_par_iter().map(|(settings, game)| measure(trial, settings, &game)).collect();
    results.into_iter().collect()
}

fn measure(trial: &Trial, settings: Settings, game: &Game) -> Result<MeasuredPreset> {
    let stamina = stamina(trial, game).with_context(|| format!("cannot simulate {}", game.name))?;
    Ok(MeasuredPreset { settings, stamina })
}
