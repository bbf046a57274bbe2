//! The files that the game keeps for a player: Oblivion.ini, the list of plugins and the saves.
//!
//! Oblivion.ini and Mod Organizer 2 can each move these away from their usual places.

use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs::Encoding;

use super::documents;
use super::error::LocateError;
use super::ini_file::IniFile;
use super::mod_organizer::Instance;
use super::user_folders::UserFolders;
use crate::base::{Failure, Flag, files};
use crate::repair::saves;

const GAME_INI: &str = "Oblivion.ini";
const LAUNCHERS_LIST: &str = "Oblivion/Plugins.txt";
const USUAL_SAVES: &str = "Saves";
/// Mod Organizer 2 writes this save path into Oblivion.ini. The folder is virtual: only programs
/// that Mod Organizer 2 starts can see saves in it.
const VIRTUAL_SAVES: &str = "__MO_Saves";

#[derive(Clone, Debug)]
pub struct UserGameFiles {
    pub(super) user: Option<UserFolders>,
    /// The folder of Oblivion.ini and the saves: `My Games/Oblivion`, or the game's own folder.
    folder: Option<PathBuf>,
    /// Whether an Oblivion.ini beside Oblivion.exe makes the game keep all these files in that
    /// folder.
    pub are_in_game_folder: bool,
    ini: IniFile,
    /// The saves of the Mod Organizer 2 profile, if it has saves of its own.
    profile_saves: Option<PathBuf>,
    /// The save path that Oblivion.ini had before Mod Organizer 2 changed it.
    original_save_path: Option<String>,
}

impl UserGameFiles {
    pub(super) fn read(
        game: Option<&Path>,
        user: Option<UserFolders>,
        instance: Option<&Instance>,
        code_page: &'static Encoding,
    ) -> Result<Self> {
        let ini_beside_game = read_game_ini(game, code_page)?;
        let use_my_games = ini_beside_game.general("bUseMyGamesDirectory");
        let are_in_game_folder = use_my_games.is_some_and(|value| value.starts_with('0'));
        let folder = if are_in_game_folder {
            game.map(Path::to_owned)
        } else if let Some(user) = &user {
            Some(files::join_ignoring_case(&user.documents, documents::GAME_FOLDER)?)
        } else {
            None
        };

        let mut ini_folder = folder.as_deref();
        let mut profile_saves = None;
        let mut original_save_path = None;
        if let Some(instance) = instance {
            if instance.profile_has_own_ini {
                ini_folder = Some(&instance.profile);
            }
            if instance.profile_has_own_saves {
                profile_saves = Some(files::join_ignoring_case(&instance.profile, "saves")?);
            }
            let backup = files::join_ignoring_case(&instance.profile, "savepath.ini")?;
            let backup = IniFile::read(&backup, code_page)?;
            let original = Some(save_path(&backup)).filter(|path| !is_virtual(path));
            original_save_path = Some(original.unwrap_or(USUAL_SAVES).to_owned());
        }
        let ini = read_game_ini(ini_folder, code_page)?;
        Ok(Self { user, folder, are_in_game_folder, ini, profile_saves, original_save_path })
    }

    /// Returns the `Plugins.txt` that the game reads when it is started without a mod manager.
    pub(super) fn active_list(&self) -> Result<PathBuf, LocateError> {
        if self.are_in_game_folder
            && let Some(game) = &self.folder
        {
            return Ok(files::join_ignoring_case(game, "Plugins.txt")?);
        }
        let user = self.user.as_ref().ok_or(LocateError::NoUserFolder)?;
        Ok(files::join_ignoring_case(&user.local_app_data.clone()?, LAUNCHERS_LIST)?)
    }

    /// Returns the `Plugins.txt` that the game's launcher writes, whatever Oblivion.ini says.
    pub fn launchers_list(&self) -> Result<Option<PathBuf>> {
        let app_data = self.local_app_data();
        app_data.map(|folder| files::join_ignoring_case(folder, LAUNCHERS_LIST)).transpose()
    }

    /// The game makes the folder of its INI and its saves when it is first started.
    pub fn has_folder_of_game(&self) -> Result<bool> {
        self.folder.as_deref().map_or(Ok(false), files::exists)
    }

    pub fn local_app_data(&self) -> Option<&Path> {
        self.user.as_ref()?.local_app_data.as_deref().ok()
    }

    pub fn save_folder(&self) -> Result<PathBuf, LocateError> {
        if let Some(saves) = &self.profile_saves {
            return Ok(saves.clone());
        }
        let folder = self.folder.as_ref().ok_or(LocateError::NoUserFolder)?;
        if !files::exists(folder)? {
            let my_games = files::folder_of(folder);
            if let Some(remastered) = files::find_existing(my_games, "Oblivion Remastered")? {
                return Err(LocateError::Remastered(remastered));
            }
        }

        let save_path = save_path(&self.ini);
        let is_virtual = is_virtual(save_path);
        if is_virtual && let Some(original) = &self.original_save_path {
            // Mod Organizer 2 puts the original path back when it next starts the game.
            return Ok(files::join_ignoring_case(folder, original)?);
        }
        let saves = files::join_ignoring_case(folder, save_path)?;
        if is_virtual && saves::list(&saves)?.is_empty() {
            let message = format!(
                "{GAME_INI} names {VIRTUAL_SAVES}, so Mod Organizer 2 keeps your saves in one of \
                 its profiles"
            );
            return Err(Failure::new(message, Flag::InstanceWithSaves).into());
        }
        Ok(saves)
    }

    /// Returns `SLocalMasterPath` if it is set to a folder other than `Data`. Some tools look for
    /// plugins there, but the game never does.
    pub fn unusual_master_path(&self) -> Option<&str> {
        let path = self.ini.general("SLocalMasterPath")?.trim_end_matches(['\\', '/']);
        let is_data = path.trim_start_matches(['.', '\\', '/']).eq_ignore_ascii_case("Data");
        if is_data { None } else { Some(path) }
    }

    /// Returns the plugins that Oblivion.ini makes the game load, even if they are not active.
    pub fn test_files(&self) -> impl Iterator<Item = &str> {
        (1..=10).filter_map(|number| self.ini.general(&format!("STestFile{number}")))
    }
}

fn save_path(ini: &IniFile) -> &str {
    ini.general("SLocalSavePath").unwrap_or(USUAL_SAVES)
}

fn is_virtual(save_path: &str) -> bool {
    save_path.split(['/', '\\']).any(|name| name.eq_ignore_ascii_case(VIRTUAL_SAVES))
}

/// Reads the Oblivion.ini in `folder`. With no folder or no file, the result is empty.
fn read_game_ini(folder: Option<&Path>, code_page: &'static Encoding) -> Result<IniFile> {
    match folder {
        Some(folder) => IniFile::read(&files::join_ignoring_case(folder, GAME_INI)?, code_page),
        None => Ok(IniFile::default()),
    }
}
