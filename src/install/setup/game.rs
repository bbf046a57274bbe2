//! The result of the search for the player's game: its folder, its mod manager and its user folder.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::Encoding;

use super::candidate::Candidate;
use super::code_page::CodePageChoice;
use super::edition::Edition;
use super::error::LocateError;
use super::game_folder;
use super::layout::Setup;
use super::mod_organizer::{self, Instance};
use super::obse_logs::ObseLogs;
use super::options::GameOptions;
use super::own_folder::{self, RecordSummary};
use super::traces::Traces;
use super::user_folders::{DocumentsOrigin, UserFolders};
use super::user_game_files::UserGameFiles;
use crate::base::files::{self, Layers};
use crate::base::write::{Kept, Lock};
use crate::repair::saves;

/// Where the game is. This holds nothing that an install changes, so one search serves a whole run.
/// Files that an install does change, such as Plugins.txt and the install's record, are read again
/// at each call of a method.
#[derive(Clone, Debug)]
pub struct Game {
    /// The folder of Oblivion.exe, or why it is not known. Saves can be found without it.
    folder: Result<PathBuf, LocateError>,
    /// The instance of Mod Organizer 2 through which the game is played, if there is one.
    instance: Option<Instance>,
    user: Option<UserFolders>,
    /// The user named only their user folder, so no Oblivion.ini beside a game may lead away from it.
    ignores_ini_of_game: bool,
}

impl Game {
    /// Opens the folders in `options`, and searches for no game. A wrong folder is an error.
    pub(super) fn named(options: &GameOptions) -> Result<Self, LocateError> {
        let named_folder = options.game.as_deref().map(game_folder::named).transpose()?;
        let instance = match &options.mod_organizer {
            Some(named) => Some(Instance::open(named, options.profile.as_deref())?),
            None => None,
        };
        let folder = match (named_folder, &instance) {
            (Some(folder), _) => Ok(folder),
            (None, Some(instance)) => instance.game_folder().map_err(LocateError::from),
            (None, None) => Err(LocateError::NotFound),
        };

        // An instance starts the game in its own Wine prefix, so that is looked at first.
        let mut nearby = Vec::new();
        nearby.extend(instance.as_ref().map(|instance| instance.folder.as_path()));
        nearby.extend(folder.as_deref().ok());
        let user = UserFolders::find(options.user.as_deref(), &nearby)?;
        let ignores_ini_of_game = options.user.is_some() && !options.names_a_game();
        Ok(Self { folder, instance, user, ignores_ini_of_game })
    }

    /// Opens the set-up that a search with `options` has chosen.
    pub(super) fn found(candidate: &Candidate, options: &GameOptions) -> Result<Self, LocateError> {
        let profile = options.profile.clone();
        let game = Self::named(&GameOptions { profile, ..candidate.options() })?;
        let ignores_ini_of_game = options.user.is_some() && candidate.instance.is_none();
        Ok(Self { ignores_ini_of_game, ..game })
    }

    pub(super) fn missing_because(self, reason: LocateError) -> Self {
        Self { folder: Err(reason), ..self }
    }

    /// Reads what playing has left in a set-up. What cannot be read counts as never written.
    pub(super) fn traces_of(candidate: &Candidate) -> Traces {
        let mut traces = Traces {
            game: files::identity(&candidate.game),
            manager_opened: candidate.instance.as_deref().and_then(mod_organizer::last_opened),
            ..Traces::default()
        };
        let Ok(game) = Self::named(&candidate.options()) else { return traces };
        traces.has_borrowed_folder =
            game.user.as_ref().is_some_and(|user| user.origin == DocumentsOrigin::Borrowed);
        if let Ok(folder) = game.save_folder(CodePageChoice::default().resolve(None)) {
            let saves = saves::list(&folder).unwrap_or_default();
            traces.newest_save = saves.first().map(|save| save.modified);
            traces.save_folder = Some(files::identity(&folder));
        }
        let mut log_folders = vec![candidate.game.clone()];
        log_folders.extend(game.instance.and_then(|instance| instance.caught_root_files().ok()));
        let logs = ObseLogs::find(&Layers(log_folders)).unwrap_or_default();
        traces.newest_obse_log = logs.last_start();
        traces
    }

    pub fn user_folders(&self) -> Option<&UserFolders> {
        self.user.as_ref()
    }

    /// Names the other profile of Mod Organizer 2 that was played last, if it has saves of its own
    /// that are newer than all in `save_folder`.
    pub fn profile_played_later(&self, save_folder: &Path) -> Option<String> {
        let instance = self.instance.as_ref()?;
        let newest_in = |folder: &Path| Some(saves::list(folder).ok()?.first()?.modified);
        let mut with_own_saves = Vec::new();
        for name in instance.other_profile_names().ok()? {
            if let Ok(other) = Instance::open(&instance.folder, Some(&name))
                && other.profile_has_own_saves
            {
                with_own_saves.push((newest_in(&other.profile.join("saves")), name));
            }
        }
        let (time, name) = with_own_saves.into_iter().max()?;
        (time > newest_in(save_folder)).then_some(name)
    }

    /// Recovers from an install or uninstall that was killed partway. Returns the files that had
    /// to be renamed.
    pub fn recover(&self) -> anyhow::Result<Vec<Kept>> {
        match self.own_folder() {
            Ok(own_folder) => Lock::recover(files::folder_of(&own_folder)),
            Err(_) => Ok(Vec::new()),
        }
    }

    /// Returns the folder of Oblivion.exe.
    pub fn folder(&self) -> Result<&Path, LocateError> {
        self.folder.as_deref().map_err(LocateError::clone)
    }

    /// Returns the code page of the names in this game's files.
    pub fn code_page(&self, choice: CodePageChoice) -> anyhow::Result<&'static Encoding> {
        let installed = match self.own_folder() {
            Ok(own_folder) => {
                RecordSummary::read(&own_folder)?.map(|record| record.choices.language)
            }
            Err(_) => None,
        };
        Ok(choice.resolve(installed))
    }

    /// Returns `Data` as the running game sees it, with the mods of Mod Organizer 2 laid over it.
    pub fn data(&self) -> Result<Layers, LocateError> {
        let data = files::join_ignoring_case(self.folder()?, "Data")?;
        let mut layers = match &self.instance {
            Some(instance) => instance.enabled_mods()?,
            None => Vec::new(),
        };
        layers.push(data);
        Ok(Layers(layers))
    }

    /// Returns the folder of the saves. It can be found from the Windows user folder alone, even if
    /// the game is gone.
    pub fn save_folder(&self, code_page: &'static Encoding) -> Result<PathBuf, LocateError> {
        let game = if self.ignores_ini_of_game {
            None
        } else if self.instance.is_some() || self.user.is_some() {
            self.folder().ok()
        } else {
            // Under Wine, only the game's folder leads to the user folder.
            Some(self.folder()?)
        };
        self.user_files(game, code_page)?.save_folder()
    }

    /// Reads where each of the game's files is now.
    pub fn setup(&self, code_page: &'static Encoding) -> Result<Setup, LocateError> {
        let game = self.folder()?;
        let user_files = self.user_files(Some(game), code_page)?;
        let data = self.data()?;
        let own_folder = self.own_folder()?;
        let mut root_layers = Vec::new();
        let active_list;
        let destination;
        if let Some(instance) = &self.instance {
            // Root Builder, a plugin of Mod Organizer 2, puts each mod's `Root` beside Oblivion.exe.
            root_layers = data.below("Root")?.0;
            active_list = instance.active_list()?;
            destination = mod_organizer::our_mod(instance, RecordSummary::read(&own_folder)?)?;
        } else {
            active_list = user_files.active_list()?;
            destination = files::join_ignoring_case(game, "Data")?;
        }
        root_layers.push(game.to_owned());
        Ok(Setup {
            game: game.to_owned(),
            edition: Edition::of(game)?,
            instance: self.instance.clone(),
            user_files,
            code_page,
            active_list,
            root: Layers(root_layers),
            data,
            destination,
            own_folder,
            newest_save: OnceLock::new(),
        })
    }

    fn user_files(
        &self,
        game: Option<&Path>,
        code_page: &'static Encoding,
    ) -> anyhow::Result<UserGameFiles> {
        UserGameFiles::read(game, self.user.clone(), self.instance.as_ref(), code_page)
    }

    /// Returns the folder in which an install keeps its record and its backups.
    fn own_folder(&self) -> Result<PathBuf, LocateError> {
        match &self.instance {
            Some(instance) => Ok(own_folder::in_instance(&instance.folder)),
            None => Ok(own_folder::in_game(self.folder()?)),
        }
    }
}
