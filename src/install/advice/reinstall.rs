//! Says how to install the mod again, in the way that fits whoever put it into the game.
//!
//! `rf-gen install` leaves alone the files that Vortex or a link has put there, so their user needs a new zip.

use std::path::{self, PathBuf};

use anyhow::Result;

use super::context::AdviceContext;
use super::mod_organizer::files_that_hide_ours;
use super::vortex::ensure_not_deployed;
use crate::base::files::{self, shown};
use crate::base::{Build, Remedy, Task};
use crate::generate::INI_FILE;
use crate::install::setup::Edition;
use crate::settings::Preset;

impl AdviceContext<'_> {
    /// Returns the remedy that puts the mod's files back as the player chose them.
    pub fn reinstall(&self) -> Result<Remedy> {
        self.reinstall_with(Build::default())
    }

    /// Returns the remedy that installs the mod with the changes in `build`, and keeps the
    /// player's other choices.
    pub fn reinstall_with(&self, mut build: Build) -> Result<Remedy> {
        build.is_settings_only |= !self.has_scripts() || self.setup.edition == Edition::GamePass;
        let has_record = files::exists(&self.setup.record())?;
        // With no record and no INI, only the plugin's name tells which preset the player chose.
        if !has_record && build.preset.is_none() {
            build.preset = settings_only_preset(self.plugin).map(Preset::name);
        }
        if let Some(manager) = self.manager_of_plugin()? {
            return self.new_zip(manager, build);
        }

        let mut sentences = Vec::new();
        for copy in files_that_hide_ours(self)? {
            sentences.push(Remedy::from(format!("Delete {}.", shown(&copy))));
        }
        sentences.push(Remedy::Run(Task::Install(Box::new(build))));
        Ok(Remedy::Sentences(sentences))
    }

    /// Returns `reinstall`, or `by_hand` if a mod manager has put the plugin there. That is for a
    /// fault that a new zip would not mend.
    pub fn reinstall_or(&self, by_hand: &str) -> Result<Remedy> {
        match self.manager_of_plugin()? {
            Some(_) => Ok(Remedy::from(by_hand)),
            None => self.reinstall(),
        }
    }

    /// Names the mod manager that has put our plugin into the game. Returns `None` if none has.
    fn manager_of_plugin(&self) -> Result<Option<&'static str>> {
        if ensure_not_deployed(self.setup).is_err() {
            return Ok(Some("Vortex"));
        }
        let Some(plugin) = self.order.in_data.find(self.plugin)? else { return Ok(None) };
        if files::is_link(&plugin)? { Ok(Some("your mod manager")) } else { Ok(None) }
    }

    fn new_zip(&self, manager: &str, mut build: Build) -> Result<Remedy> {
        let choice = if build.is_settings_only {
            "a plugin of game settings alone"
        } else {
            build.ini = self.installed_ini()?;
            "its default choice"
        };
        // Every zip has the plugins of settings alone.
        build.is_settings_only = false;
        let install = format!("Then install that zip in {manager} over the mod, with {choice}.");
        Ok(Remedy::Run(Task::Package(Box::new(build))).followed_by(install))
    }

    fn installed_ini(&self) -> Result<Option<PathBuf>> {
        let Some(ini) = self.order.in_data.find(INI_FILE)? else { return Ok(None) };
        Ok(Some(path::absolute(ini)?))
    }
}

/// Returns the preset in a name like `RFSettings-hard.esp`, or `None` if the name has none.
fn settings_only_preset(plugin: &str) -> Option<Preset> {
    let name = plugin.to_lowercase();
    let (_, preset) = name.strip_suffix(".esp")?.split_once('-')?;
    Preset::named(preset)
}
