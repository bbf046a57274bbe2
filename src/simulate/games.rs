//! The game with some build of the mod in it, or none.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::base::files::{self, shown};
use crate::engine::{Actor, Program, SimulationError, World};
use crate::generate::{self, INI_FILE, Mod, PLUGIN_FILE, Templates};
use crate::settings::Settings;

#[derive(Default)]
pub struct Game {
    pub name: String,
    pub program: Arc<Program>,
    pub ini: Option<Vec<u8>>,
}

impl Game {
    pub fn of(name: &str, built: &Mod) -> Result<Self, SimulationError> {
        let program = Arc::new(Program::load(&built.plugin.bytes)?);
        let ini = built.ini.as_ref().map(|ini| ini.bytes.clone());
        Ok(Self { name: name.to_owned(), program, ini })
    }

    /// With the warnings of the build.
    pub fn built(settings: &Settings, templates: &Templates) -> Result<(Self, Vec<String>)> {
        let built = Mod::without_sounds(settings, templates)?;
        Ok((Self::of(&settings.label(), &built)?, built.warnings))
    }

    /// Returns the game with other settings. `templates` must be those that it was built from.
    /// Only the INI is made anew where that is enough, because a build is slow.
    pub fn with_settings(&self, settings: &Settings, templates: &Templates) -> Result<Self> {
        let Some(ini) = Mod::ini_for_any_build(settings, templates) else {
            return Ok(Self::built(settings, templates)?.0);
        };
        Ok(Self { name: settings.label(), program: Arc::clone(&self.program), ini: Some(ini) })
    }

    /// The mod as it lies in a folder that is laid out like `Data`.
    pub fn installed(folder: &Path) -> Result<Self> {
        let mut plugin = files::join_ignoring_case(folder, PLUGIN_FILE)?;
        if !files::exists(&plugin)? {
            let mut present = files::list(folder)?.into_iter();
            plugin = present.find(|path| generate::is_settings_only(path)).unwrap_or(plugin);
        }
        let program = Program::load(&files::read(&plugin, Program::LIMIT_MB)?);
        let program = program.map_err(|error| match error {
            // The reader's error has a remedy, which would be lost inside the engine's error.
            SimulationError::Plugin(failure) => anyhow::Error::from(failure),
            other => other.into(),
        });
        let program = program.with_context(|| format!("cannot run {}", shown(&plugin)))?;
        let ini = files::read_if_present(
            &files::join_ignoring_case(folder, INI_FILE)?,
            files::TEXT_LIMIT_MB,
        )?;
        Ok(Self { name: shown(folder), program: Arc::new(program), ini })
    }

    pub fn start(&self, player: Actor, seed: u64) -> World<'_> {
        start(&self.program, self.ini.as_deref(), player, seed)
    }

    /// Saves `world`, quits, and loads that save.
    pub fn load(&self, world: &World) -> World<'_> {
        let mut loaded = world.loaded_with(&self.program);
        put_ini(&mut loaded, self.ini.as_deref());
        loaded
    }

    /// Sets a setting by a last line in the INI.
    pub fn add_to_ini(&mut self, name: &str, value: f64) {
        let line = format!("\r\n{}\r\n", generate::ini::assignment(name, value));
        self.ini.get_or_insert_default().extend(line.bytes());
    }
}

/// The game just after it has loaded, before its first frame.
pub fn start<'p>(program: &'p Program, ini: Option<&[u8]>, player: Actor, seed: u64) -> World<'p> {
    let mut world = World::new(program, player, seed);
    put_ini(&mut world, ini);
    world
}

fn put_ini(world: &mut World, ini: Option<&[u8]>) {
    if let Some(ini) = ini {
        world.files.put(&format!("Data/{INI_FILE}"), ini.to_vec());
    }
}

/// Until the next load.
pub fn turn_off_trips(world: &mut World) -> Result<(), SimulationError> {
    world.console("set aaRF.tripGain to 0")?;
    world.console("set aaRF.staggerGain to 0")
}
