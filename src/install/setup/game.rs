//! The result of the search for the player's game: its folder, its mod manager and its user folder.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::Encoding;

use super::code_page::{self, CodePageChoice};
use super::edition::Edition;
use super::error::LocateError;
use super::layout::Setup;
use super::mod_organizer::Instance;
use super::own_folder;
use super::search::{self, GameOptions};
use super::user_folders::UserFolders;
use super::user_game_files::UserGameFiles;
use crate::base::files::{self, Layers};
use crate::base::write::{Kept, Lock};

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
    options: GameOptions,
}

impl Game {
    /// Searches for the game, and writes nothing. Returns an error if `options` has a wrong folder.
    pub fn locate(options: &GameOptions) -> Result<Self, LocateError> {
        Self::search(options, |_| Ok(()))
    }

    /// Searches like `locate`, and also recovers from any install or uninstall that was killed
    /// partway. Files that the recovery had to rename are added to `kept`.
    pub fn locate_and_recover(
        options: &GameOptions,
        kept: &mut Vec<Kept>,
    ) -> Result<Self, LocateError> {
        Self::search(options, |folder| {
            kept.extend(Lock::recover(folder)?);
            Ok(())
        })
    }

    /// Calls `prepare` with each folder that may hold an install, before that install is looked at.
    fn search(
        options: &GameOptions,
        mut prepare: impl FnMut(&Path) -> anyhow::Result<()>,
    ) -> Result<Self, LocateError> {
        let mut folder = search::find_game_folder(options);
        // A wrong folder from the user is an error at once. A failed search is not, because Mod
        // Organizer 2 may still know where the game is.
        if options.game.is_some()
            && let Err(wrong_folder) = folder
        {
            return Err(wrong_folder);
        }
        let instance = match &options.mod_organizer {
            Some(named) => Some(Instance::open(named, options.profile.as_deref())?),
            None => {
                // `find_instance` checks whether the game's folder has an install, so that folder
                // must be prepared first.
                if let Ok(folder) = &folder {
                    prepare(folder)?;
                }
                search::find_instance(options, folder.as_deref().ok())?
            }
        };
        if let Some(instance) = &instance {
            prepare(&instance.folder)?;
            if options.game.is_none() {
                folder = instance.game_folder().map_err(LocateError::from);
            }
        }

        let mut nearby = Vec::new();
        if let Ok(folder) = &folder {
            nearby.push(folder.as_path());
        }
        if let Some(instance) = &instance {
            nearby.push(instance.folder.as_path());
        }
        let user = search::find_user_folders(options, &nearby)?;
        Ok(Self { folder, instance, user, options: options.clone() })
    }

    /// Recovers from an install or uninstall that was killed after the game was located.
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
            Ok(own_folder) => code_page::installed_language(&own_folder::record_in(&own_folder))?,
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
        let game = if self.instance.is_some() || self.options.game.is_some() {
            self.folder().ok()
        } else if self.options.user.is_some() {
            // The user specified only the user folder. A game that the search found is ignored,
            // because its Oblivion.ini could redirect the saves away from that folder.
            None
        } else if cfg!(windows) {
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
        let mut root_layers = Vec::new();
        let active_list;
        let destination;
        if let Some(instance) = &self.instance {
            // Root Builder, a plugin of Mod Organizer 2, puts each mod's `Root` beside Oblivion.exe.
            root_layers = data.below("Root")?.0;
            active_list = instance.active_list()?;
            destination = instance.our_mod()?;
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
            own_folder: self.own_folder()?,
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
