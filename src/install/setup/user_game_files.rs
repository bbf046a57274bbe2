//! The player's Oblivion.ini, and the places that follow from it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::game_folder::REMASTERED;
use super::ini_file::IniFile;
use super::mod_organizer::Instance;
use super::user_folders::UserFolders;
use crate::base::files::{self, shown};
use crate::base::text;

const NO_USER_FOLDER: &str = "cannot tell where the game keeps your files; start it once, or give \
                              --user-dir the Windows profile folder, which holds AppData and Documents";

#[derive(Clone, Debug)]
pub struct Home {
    pub(super) user: Option<UserFolders>,
    /// `My Games/Oblivion`, or the game's own folder.
    folder: Option<PathBuf>,
    /// Whether it is the game's. Only an INI there can say so.
    pub is_in_game: bool,
    ini: IniFile,
    /// A mod manager's, in place of the game's.
    own_saves: Option<PathBuf>,
    /// Where the saves were before Mod Organizer 2 took them over.
    path_before_manager: Option<String>,
}

impl Home {
    pub(super) fn find(
        game: Option<&Path>,
        user: Option<UserFolders>,
        instance: Option<&Instance>,
    ) -> Result<Self> {
        let beside_game = read_ini(game)?;
        let is_in_game =
            beside_game.general("bUseMyGamesDirectory").is_some_and(|it| it.starts_with('0'));
        let folder = match &user {
            _ if is_in_game => game.map(Path::to_owned),
            Some(user) => Some(files::join_ignoring_case(&user.documents, "My Games/Oblivion")?),
            None => None,
        };
        let own_ini = instance.filter(|it| it.has_own_ini).map(|it| it.profile.as_path());
        let own_saves = instance.filter(|it| it.has_own_saves);
        Ok(Self {
            ini: read_ini(own_ini.or(folder.as_deref()))?,
            own_saves: own_saves
                .map(|it| files::join_ignoring_case(&it.profile, "saves"))
                .transpose()?,
            user,
            folder,
            is_in_game,
            path_before_manager: instance.map(save_path_kept_by).transpose()?,
        })
    }

    pub(super) fn active_list(&self) -> Result<PathBuf> {
        match self.folder.as_deref().filter(|_| self.is_in_game) {
            Some(game) => files::join_ignoring_case(game, "Plugins.txt"),
            None => self.launchers_list()?.context(NO_USER_FOLDER),
        }
    }

    /// The launcher writes this one, whatever Oblivion.ini says.
    pub fn launchers_list(&self) -> Result<Option<PathBuf>> {
        let list = |user: &UserFolders| {
            files::join_ignoring_case(&user.local_app_data, "Oblivion/Plugins.txt")
        };
        self.user.as_ref().map(list).transpose()
    }

    pub fn save_folder(&self) -> Result<PathBuf> {
        if let Some(saves) = &self.own_saves {
            return Ok(saves.clone());
        }
        let folder = self.folder.as_ref().context(NO_USER_FOLDER)?;
        let remastered =
            files::join_ignoring_case(files::folder_of(folder), "Oblivion Remastered")?;
        let has_only_remastered = !files::exists(folder)? && files::exists(&remastered)?;
        ensure!(!has_only_remastered, "{} {REMASTERED}", shown(&remastered));
        let named = self.ini.general("SLocalSavePath").unwrap_or("Saves");
        if !named.starts_with("__MO_Saves") {
            return files::join_ignoring_case(folder, named);
        } else if let Some(earlier) = &self.path_before_manager {
            // Mod Organizer 2 puts that back when it next starts the game.
            return files::join_ignoring_case(folder, earlier);
        }
        // It has files only for a program that Mod Organizer 2 started.
        let made_up = files::join_ignoring_case(folder, named)?;
        ensure!(
            !files::list_if_present(&made_up)?.is_empty(),
            "Oblivion.ini names __MO_Saves, so Mod Organizer 2 keeps your saves in one of its \
             profiles; give --mo2 its folder"
        );
        Ok(made_up)
    }

    /// If it is not `Data`. Some tools look for plugins there, but the game never does.
    pub fn master_path(&self) -> Option<&str> {
        let named = self.ini.general("SLocalMasterPath")?.trim_end_matches(['\\', '/']);
        Some(named)
            .filter(|it| !it.trim_start_matches(['.', '\\', '/']).eq_ignore_ascii_case("Data"))
    }

    /// The game loads these whether or not they are in its list.
    pub fn test_files(&self) -> impl Iterator<Item = &str> {
        (1..=10).filter_map(|number| self.ini.general(&format!("STestFile{number}")))
    }
}

fn save_path_kept_by(instance: &Instance) -> Result<String> {
    let kept = IniFile::read(
        &files::join_ignoring_case(&instance.profile, "savepath.ini")?,
        text::code_page(),
    )?;
    Ok(kept.general("SLocalSavePath").unwrap_or("Saves").to_owned())
}

fn read_ini(folder: Option<&Path>) -> Result<IniFile> {
    let read =
        |it| IniFile::read(&files::join_ignoring_case(it, "Oblivion.ini")?, text::code_page());
    folder.map_or(Ok(IniFile::default()), read)
}
