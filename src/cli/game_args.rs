//! The flags that say where the game is, shared by every subcommand that needs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use encoding_rs::Encoding;

use super::{found_game, output, remedy};
use crate::base::Failure;
use crate::base::files::shown;
use crate::base::text::{self, printable};
use crate::generate::Language;
use crate::install::{
    self, Candidate, CodePageChoice, Game, GameOptions, Instance, LocateError, Located, Selection,
    Setup, remembered,
};
use crate::repair::{PluginIndex, saves};

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Where the game is (found by itself if left out)")]
pub struct GameArgs {
    /// The folder that holds Oblivion.exe
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
    /// Your Windows user folder, such as C:\Users\Zoe, which holds AppData and Documents
    #[arg(long, value_name = "DIR")]
    user_dir: Option<PathBuf>,
    /// The instance of Mod Organizer 2 that you play through: the folder of ModOrganizer.ini
    #[arg(long, value_name = "DIR")]
    mo2: Option<PathBuf>,
    /// Its profile [default: the selected one]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    #[arg(from_global)]
    code_page: Option<&'static Encoding>,
    /// The language that the command was given, if it takes one.
    #[arg(skip)]
    language: Option<Language>,
    /// The menu names the game itself, so it needs no note on how the game was chosen.
    #[arg(skip)]
    is_quiet: bool,
    /// The game is searched for once, when it is first needed.
    #[arg(skip)]
    located: OnceLock<Located>,
    /// The user is told only once which saves were taken.
    #[arg(skip)]
    saves_are_named: OnceLock<()>,
}

impl GameArgs {
    /// Returns no flags, and leaves it to the caller to say which game was found.
    pub fn quiet() -> Self {
        Self { is_quiet: true, ..Self::default() }
    }

    /// Returns `--mo2` if `folder` holds an instance of Mod Organizer 2, and otherwise `--game`.
    pub fn of_folder(folder: PathBuf) -> Result<Self> {
        if Instance::is_in(&folder)? {
            Ok(Self { mo2: Some(folder), ..Self::default() })
        } else {
            Ok(Self { game: Some(folder), ..Self::default() })
        }
    }

    /// Returns the flags that name a set-up which a search has found.
    pub fn of_candidate(candidate: &Candidate) -> Self {
        let GameOptions { game, user, mod_organizer, .. } = candidate.options();
        Self { game, user_dir: user, mo2: mod_organizer, ..Self::default() }
    }

    pub fn with_user_dir(self, folder: PathBuf) -> Self {
        Self { user_dir: Some(folder), located: OnceLock::new(), ..self }
    }

    pub fn user_dir(&self) -> Option<&Path> {
        self.user_dir.as_deref()
    }

    /// Stores these folders, for later runs that are given none.
    pub fn remember(&self) -> Result<()> {
        remembered::write(&self.options())
    }

    /// Lets the command's `--language` choose the code page, unless `--code-page` is given.
    pub fn with_language(self, language: Option<Language>) -> Self {
        Self { language, ..self }
    }

    /// Returns the flags that say where the game is, as the user would type them.
    pub fn flags(&self) -> Vec<OsString> {
        let mut flags = Vec::new();
        let folders =
            [("--game", &self.game), ("--user-dir", &self.user_dir), ("--mo2", &self.mo2)];
        for (flag, folder) in folders {
            if let Some(folder) = folder {
                flags.extend([flag.into(), folder.into()]);
            }
        }
        if let Some(name) = &self.profile {
            flags.extend(["--profile".into(), name.into()]);
        }
        flags
    }

    /// Fails if a flag names a wrong folder or profile. With no flag, this does not search.
    pub fn verify(&self) -> Result<()> {
        if !self.flags().is_empty() {
            self.none_if_not_found(self.locate())?;
        }
        Ok(())
    }

    /// Finds the game for a command that will change it. First recovers from any killed run.
    pub fn setup_to_change(&self) -> Result<Setup, LocateError> {
        let game = self.locate()?;
        output::recovered(&game.recover()?);
        game.setup(self.choose_code_page(game)?)
    }

    /// Finds the game for a command that must write nothing.
    pub fn setup_to_read(&self) -> Result<Setup, LocateError> {
        let game = self.locate()?;
        let setup = game.setup(self.choose_code_page(game)?)?;
        output::warn_if_unsettled(setup.locked_folder())?;
        Ok(setup)
    }

    /// Does as `setup_to_change`, for a command that also works with no game or no user folder.
    pub fn setup_if_found(&self) -> Result<Option<Setup>> {
        match self.setup_to_change() {
            Err(LocateError::NoUserFolder) => Ok(None),
            found => self.none_if_not_found(found),
        }
    }

    /// Returns the game's folder of saves, for a command that was given no save.
    pub fn save_folder(&self) -> Result<PathBuf> {
        self.find_save_folder().map_err(|error| or_name_the_save(error.into()).into())
    }

    fn find_save_folder(&self) -> Result<PathBuf, LocateError> {
        let game = self.locate()?;
        let folder = game.save_folder(self.choose_code_page(game)?)?;
        let is_profile_named = self.profile.is_some();
        self.saves_are_named
            .get_or_init(|| found_game::say_which_saves(game, &folder, is_profile_named));
        Ok(folder)
    }

    /// Says which saves count, if others may be meant. The list of plugins goes with them.
    pub fn say_which_saves(&self) {
        // A folder of saves that cannot be found is reported by whatever needs it.
        self.find_save_folder().ok();
    }

    pub fn newest_save(&self) -> Result<PathBuf> {
        let folder = self.save_folder()?;
        output::warn_if_unsettled(&folder)?;
        Ok(saves::newest(&folder)?.path)
    }

    /// Returns the plugins in the folder `data`, or else those of the game. Returns `None` if there
    /// is no game, because a save can be read without one.
    pub fn plugins(&self, data: Option<&Path>) -> Result<Option<PluginIndex>> {
        if let Some(folder) = data {
            return Ok(Some(PluginIndex::open(folder)?));
        }
        match self.plugins_of_game() {
            // If the user named no game, a failure to read its plugins is only a warning.
            Err(error) if self.flags().is_empty() => {
                output::warning(&format!("no plugins were read: {}", remedy::explained(&error)));
                Ok(None)
            }
            found => found,
        }
    }

    fn plugins_of_game(&self) -> Result<Option<PluginIndex>> {
        let Some(game) = self.none_if_not_found(self.locate())? else { return Ok(None) };
        let Some(data) = self.none_if_not_found(game.data())? else { return Ok(None) };
        self.choose_code_page(game)?;
        Ok(Some(PluginIndex::of(&data)?))
    }

    /// Turns "no game" and "several games" into `None`, unless the user has asked for a game.
    pub fn none_if_not_found<T>(&self, found: Result<T, LocateError>) -> Result<Option<T>> {
        match found {
            Ok(found) => Ok(Some(found)),
            Err(error) if error.is_none_or_several() && !self.options().names_a_game() => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// Returns how the search ended, or `None` if the flags name the set-up.
    pub fn selection(&self) -> Option<&Selection> {
        self.located.get()?.selection.as_ref()
    }

    fn locate(&self) -> Result<&Game, LocateError> {
        if let Some(located) = self.located.get() {
            return Ok(&located.game);
        }
        let located = install::locate(&self.options())?;
        found_game::warn_of_remembered(&located);
        if !self.is_quiet {
            found_game::say_which_setup(&located);
        }
        Ok(&self.located.get_or_init(|| located).game)
    }

    /// Returns the code page of `game`, and makes the readers of saves and plugins use it too.
    fn choose_code_page(&self, game: &Game) -> Result<&'static Encoding> {
        let choice = CodePageChoice { code_page: self.code_page, language: self.language };
        let code_page = game.code_page(choice)?;
        text::set_code_page(code_page);
        Ok(code_page)
    }

    fn options(&self) -> GameOptions {
        GameOptions {
            game: self.game.clone(),
            user: self.user_dir.clone(),
            mod_organizer: self.mo2.clone(),
            profile: self.profile.clone(),
        }
    }
}

/// Adds the other way out, for when the folder of saves cannot be found.
fn or_name_the_save(failure: Failure) -> Failure {
    const OTHER_WAY: &str = "Or name the save itself";
    match &failure.remedy {
        Some(first_way) => {
            Failure::new(failure.message, format!("{}. {OTHER_WAY}", remedy::worded(first_way)))
        }
        None => Failure::without_remedy(format!("{}. {OTHER_WAY}", failure.message)),
    }
}

/// Names the game, or the instance and its profile, for the title of a report.
pub fn place(setup: &Setup) -> String {
    match &setup.instance {
        None => shown(&setup.game),
        Some(instance) => {
            let profile = printable(&instance.profile_name());
            format!("{} (Mod Organizer 2, profile {profile})", shown(&instance.folder))
        }
    }
}
