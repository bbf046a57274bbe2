//! Decides which build of the mod `simulate` plays: a folder's, the installed one, or a new one.

use anyhow::{Result, bail};

use crate::base::Failure;
use crate::base::files::shown;
use crate::cli::game_args::{GameArgs, place};
use crate::cli::settings_args::SettingsArgs;
use crate::cli::{output, remedy};
use crate::generate::{Mod, Templates};
use crate::install::{Choices, LocateError, Setup};
use crate::simulate::{Build, Game};

pub struct ChosenMod {
    pub build: Build,
    has_user_templates: bool,
    is_settings_only: bool,
}

/// The install that a simulation starts from.
pub struct Install {
    choices: Choices,
    place: String,
}

impl Install {
    /// Returns the install that the user has asked for.
    pub fn required(game: &GameArgs) -> Result<Self> {
        let setup = game.setup_to_read()?;
        let Some(install) = Self::in_setup(&setup)? else {
            let message = format!("Realistic Fatigue is not installed in {}", place(&setup));
            bail!(Failure::new(message, "run `rf-gen install`, or leave out --installed"));
        };
        Ok(install)
    }

    /// Returns `None` if there is no game or no install. The user has not asked for the install, so
    /// one that cannot be read gives only a warning.
    pub fn if_present(game: &GameArgs) -> Option<Self> {
        Self::search(game).unwrap_or_else(|error| {
            let reason = remedy::explained(&error);
            output::warning(&format!("the installed choices were not read: {reason}"));
            None
        })
    }

    fn search(game: &GameArgs) -> Result<Option<Self>> {
        let setup = match game.setup_to_read() {
            Err(LocateError::NoUserFolder) => None,
            found => game.none_if_not_found(found)?,
        };
        match setup {
            Some(setup) => Self::in_setup(&setup),
            None => Ok(None),
        }
    }

    fn in_setup(setup: &Setup) -> Result<Option<Self>> {
        let choices = Choices::installed(setup)?;
        Ok(choices.map(|choices| Self { choices, place: place(setup) }))
    }
}

impl ChosenMod {
    pub fn of_build(build: Build) -> Self {
        Self { build, has_user_templates: false, is_settings_only: false }
    }

    pub fn of_flags(flags: &SettingsArgs) -> Result<Self> {
        let templates = flags.templates()?;
        let settings = flags.resolve(&templates)?;
        Ok(Self {
            build: Build::Templates(Box::new(templates), settings),
            has_user_templates: flags.templates.is_some(),
            is_settings_only: false,
        })
    }

    /// Applies `flags` to the install as `rf-gen install` would, and tells the user so.
    pub fn over_install(install: Install, flags: &SettingsArgs) -> Result<Self> {
        let Install { choices, place } = install;
        let is_settings_only = choices.is_settings_only;
        let keeps_changes = false;
        let (choices, templates, settings) = flags.over_install(Some(choices), keeps_changes)?;

        let mut label = settings.label();
        if let Some(folder) = choices.templates_folder() {
            label += &format!("; the templates of {}", shown(folder));
        }
        if is_settings_only {
            label += "; game settings only";
        }
        if flags.new_preset()?.is_some() {
            output::note(&format!("the preset replaces the choices installed in {place}"));
        } else {
            output::note(&format!("starting from the choices installed in {place} ({label})"));
        }
        Ok(Self {
            build: Build::Templates(Box::new(templates), settings),
            has_user_templates: choices.templates_folder().is_some(),
            is_settings_only,
        })
    }

    /// Returns the game in which a character runs, walks or stands, and prints the build's warnings.
    pub fn game(&self) -> Result<Game> {
        if self.is_settings_only
            && let Build::Templates(templates, settings) = &self.build
        {
            let name = format!("{}; game settings only", settings.label());
            return Ok(Game::of(&name, &Mod::settings_only(settings, templates)?)?);
        }
        let (game, warnings) = self.build.game()?;
        output::warnings(&warnings);
        Ok(game)
    }

    /// Returns the build for scenes, and prints its warnings.
    pub fn for_scenes(&self) -> Result<&Build> {
        if self.is_settings_only {
            output::warning("scenes are played with the whole mod, which is not what is installed");
        }
        let (_, warnings) = self.build.game()?;
        output::warnings(&warnings);
        Ok(&self.build)
    }

    /// Whether this is the whole mod with a preset, no changes, and no templates of the user's.
    pub fn is_plain_preset(&self) -> bool {
        match &self.build {
            Build::Templates(_, settings) => {
                self.built_in_templates().is_some() && !settings.is_changed()
            }
            Build::Folder(_) => false,
        }
    }

    /// Returns the templates if this is the whole mod, built from the built-in ones.
    pub fn built_in_templates(&self) -> Option<&Templates> {
        let is_built_in = !self.has_user_templates && !self.is_settings_only;
        match &self.build {
            Build::Templates(templates, _) if is_built_in => Some(templates),
            _ => None,
        }
    }
}
