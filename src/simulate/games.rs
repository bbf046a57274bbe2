//! A simulated game, ready to start: the mod's plugin and its INI.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::base::files::{self, shown};
use crate::engine::{Actor, Program, SimulationError, World};
use crate::generate::names::MAIN_QUEST;
use crate::generate::{self, INI_FILE, Mod, PLUGIN_FILE, Templates};
use crate::settings::Settings;

/// The default is the unmodded game.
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

    /// Builds the mod. Returns the game with it, and the warnings that building it gave.
    pub fn built(settings: &Settings, templates: &Templates) -> Result<(Self, Vec<String>)> {
        let built = Mod::without_sounds(settings, templates)?;
        Ok((Self::of(&settings.label(), &built)?, built.warnings))
    }

    /// Returns the game with other settings. `templates` must be those that it was built from. A
    /// build is slow, so the plugin is reused and only the INI is regenerated, unless the templates
    /// are a user's.
    pub fn with_settings(&self, settings: &Settings, templates: &Templates) -> Result<Self> {
        let old_ini = self.ini.as_deref().unwrap_or_default();
        let new_ini = Mod::ini_for_any_build(settings, templates);
        let fits_plugin = |ini: &Vec<u8>| generate::ini::leave_the_same_alone(old_ini, ini);
        let Some(ini) = new_ini.filter(fits_plugin) else {
            return Ok(Self::built(settings, templates)?.0);
        };
        Ok(Self { name: settings.label(), program: Arc::clone(&self.program), ini: Some(ini) })
    }

    /// Reads the mod from a folder that is laid out like `Data`.
    pub fn installed(folder: &Path) -> Result<Self> {
        let plugin_path = find_plugin(folder)?;
        let plugin = files::read(&plugin_path, Program::LIMIT_MB)?;
        let program =
            load_program(&plugin).with_context(|| format!("cannot run {}", shown(&plugin_path)))?;
        let ini_path = files::join_ignoring_case(folder, INI_FILE)?;
        let ini = files::read_if_present(&ini_path, files::TEXT_LIMIT_MB)?;
        Ok(Self { name: shown(folder), program: Arc::new(program), ini })
    }

    /// Returns whether the mod's scripts are in this game. A settings-only plugin has none.
    pub fn has_scripts(&self) -> bool {
        self.program.quest_id(MAIN_QUEST).is_some()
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

    /// Changes a setting by adding a line to the end of the INI.
    pub fn add_to_ini(&mut self, name: &str, value: f64) {
        let line = format!("\r\n{}\r\n", generate::ini::assignment(name, value));
        self.ini.get_or_insert_default().extend(line.bytes());
    }
}

/// Returns the scripted plugin, or else a settings-only one. If there is neither, it returns the
/// scripted plugin's path, so that the caller's "file not found" error is about that file.
fn find_plugin(folder: &Path) -> Result<PathBuf> {
    let scripted = files::join_ignoring_case(folder, PLUGIN_FILE)?;
    if files::exists(&scripted)? {
        return Ok(scripted);
    }
    let settings_only =
        files::list(folder)?.into_iter().find(|path| generate::is_settings_only(path));
    Ok(settings_only.unwrap_or(scripted))
}

fn load_program(plugin: &[u8]) -> Result<Program> {
    match Program::load(plugin) {
        Ok(program) => Ok(program),
        // The reader's error has a remedy, which would be lost inside the engine's error.
        Err(SimulationError::Plugin(failure)) => Err(failure.into()),
        Err(other) => Err(other.into()),
    }
}

/// Returns the world just after the game has loaded, before its first frame.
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
