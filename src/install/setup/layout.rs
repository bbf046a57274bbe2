//! The locations of the game's files that `install`, `uninstall` and `check` need.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use encoding_rs::Encoding;

use super::edition::Edition;
use super::list::List;
use super::mod_organizer::{self, Instance};
use super::obse_logs::ObseLogs;
use super::user_game_files::UserGameFiles;
use super::{own_folder, traces};
use crate::base::files::{self, Layers};
use crate::repair::saves::{self, SaveFile};

#[derive(Clone, Debug)]
pub struct Setup {
    /// The folder of Oblivion.exe.
    pub game: PathBuf,
    pub edition: Edition,
    /// The instance of Mod Organizer 2 through which the game is played, if there is one.
    pub instance: Option<Instance>,
    pub user_files: UserGameFiles,
    /// The code page of the names in the game's lists and plugins.
    pub code_page: &'static Encoding,
    /// The path of `Plugins.txt`, which may not exist yet.
    pub active_list: PathBuf,
    /// The folder of Oblivion.exe as the running game sees it, with any mods laid over it.
    pub root: Layers,
    /// `Data` as the running game sees it, with any mods laid over it.
    pub data: Layers,
    /// The folder into which an install puts the mod's files.
    pub destination: PathBuf,
    /// The folder in which an install keeps its record, and its copies of replaced files.
    pub own_folder: PathBuf,
    /// This caches the result of `newest_save`, so that the saves are listed only once.
    pub(super) newest_save: OnceLock<Option<SaveFile>>,
}

impl Setup {
    /// Returns the folder that a command locks, so that no two commands change this game at once.
    pub fn locked_folder(&self) -> &Path {
        files::folder_of(&self.own_folder)
    }

    /// Returns the path of the install's record, which may not exist.
    pub fn record(&self) -> PathBuf {
        own_folder::record_in(&self.own_folder)
    }

    /// Returns `None` if there is no save, or if the folder of saves is not known.
    pub fn newest_save(&self) -> Result<Option<&SaveFile>> {
        if let Some(known) = self.newest_save.get() {
            return Ok(known.as_ref());
        }
        let Ok(folder) = self.user_files.save_folder() else { return Ok(None) };
        let newest = saves::list(&folder)?.into_iter().next();
        Ok(self.newest_save.get_or_init(|| newest).as_ref())
    }

    /// Reads `Plugins.txt` as the program that uses it would. Mod Organizer 2 ignores spaces around
    /// a name and a byte-order mark, but the game treats them as part of the name.
    pub fn read_active_list(&self) -> Result<List> {
        let list = List::read(&self.active_list)?;
        Ok(if self.instance.is_some() { list } else { list.into_literal() })
    }

    /// Returns the name of our mod in Mod Organizer 2.
    pub fn mod_name(&self) -> String {
        files::name_of(&self.destination)
    }

    /// Returns this set-up with another profile of its instance, for reading that profile's lists.
    pub fn in_profile(&self, instance: &Instance, name: &str) -> Result<Self> {
        let instance = Instance::open(&instance.folder, Some(name))?;
        let mut data = instance.enabled_mods()?;
        data.push(files::join_ignoring_case(&self.game, "Data")?);
        let active_list = instance.active_list()?;
        Ok(Self { instance: Some(instance), data: Layers(data), active_list, ..self.clone() })
    }

    /// Returns the instances of Mod Organizer 2 that manage this game, if this setup uses none. One
    /// that was given up before the game was last played is left out.
    pub fn unused_instances(&self) -> Result<Vec<PathBuf>> {
        let mut unused: Vec<PathBuf> = Vec::new();
        if self.instance.is_some() {
            return Ok(unused);
        }
        let game = files::resolved(&self.game)?;
        for folder in mod_organizer::places(self.user_files.user.as_ref(), Some(&self.game)) {
            let managed_game = mod_organizer::game_folder_of(&folder);
            let is_for_game = managed_game.is_ok_and(|managed| files::identity(&managed) == game);
            let is_new =
                || unused.iter().all(|known| files::identity(known) != files::identity(&folder));
            if is_for_game && is_new() && !self.was_played_without(&folder)? {
                unused.push(folder);
            }
        }
        Ok(unused)
    }

    fn was_played_without(&self, instance: &Path) -> Result<bool> {
        let newest_save = self.newest_save()?.map(|save| save.modified);
        let last_played = newest_save.max(ObseLogs::find(&self.root)?.last_start());
        let opened = mod_organizer::last_opened(instance);
        Ok(last_played.is_some_and(|time| !traces::may_have_run_at(opened, time)))
    }

    /// Whether the game is started by Mod Organizer 2, or may be. Advice on how to start the game
    /// must not lead the player past it.
    pub fn may_start_through_mod_organizer(&self) -> Result<bool> {
        Ok(self.instance.is_some()
            || files::contains(&self.game, mod_organizer::INSTANCE_PATH_FILE)?
            || !self.unused_instances()?.is_empty())
    }
}
