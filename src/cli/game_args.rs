//! The flags that say where the game is, shared by every subcommand that needs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::output;
use crate::base::files::shown;
use crate::base::text::printable;
use crate::install::{Setup, Whereabouts};
use crate::repair::{Library, find};

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Where the game is (found by itself if left out)")]
pub struct GameArgs {
    /// The folder that holds Oblivion.exe
    #[arg(long, value_name = "DIR")]
    pub game: Option<PathBuf>,
    /// Your Windows user folder, such as C:\Users\Zoe, which holds AppData and Documents
    #[arg(long, value_name = "DIR")]
    pub user_dir: Option<PathBuf>,
    /// The instance of Mod Organizer 2 that you play through: the folder of ModOrganizer.ini
    #[arg(long, value_name = "DIR")]
    pub mo2: Option<PathBuf>,
    /// Its profile [default: the selected one]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

impl GameArgs {
    /// As they would be typed.
    pub fn flags(&self) -> Vec<OsString> {
        let all = [("--game", &self.game), ("--user-dir", &self.user_dir), ("--mo2", &self.mo2)];
        all.into_iter()
            .filter_map(|(flag, folder)| Some([flag.into(), folder.clone()?.into()]))
            .chain(self.profile.iter().map(|name| ["--profile".into(), name.into()]))
            .flatten()
            .collect()
    }

    /// Finds the game for a command that plans a change from what is installed there.
    pub fn setup_to_change(&self) -> Result<Setup> {
        let whereabouts = self.whereabouts();
        output::recovered(&whereabouts.recover()?);
        whereabouts.setup()
    }

    /// Finds the game for a command that must write nothing.
    pub fn setup_to_read(&self) -> Result<Setup> {
        let setup = self.whereabouts().setup()?;
        output::warn_if_unsettled(setup.locked_folder())?;
        Ok(setup)
    }

    pub fn save_folder(&self) -> Result<PathBuf> {
        self.whereabouts()
            .save_folder()
            .map_err(|error| anyhow!("{error:#}. Or name the save itself"))
    }

    pub fn newest_save(&self) -> Result<PathBuf> {
        let folder = self.save_folder()?;
        output::warn_if_unsettled(&folder)?;
        find::newest_in(&folder)
    }

    /// The plugins of `data`, or else of the game. A save can be read with no game at all.
    pub fn library(&self, data: Option<&Path>) -> Result<Option<Library>> {
        match data {
            Some(folder) => Library::open(folder).map(Some),
            None => {
                self.unless_not_found(self.whereabouts().data().and_then(|data| Library::of(&data)))
            }
        }
    }

    /// A command that needs no game goes on without one, unless the user has named one.
    pub fn unless_not_found<T>(&self, found: Result<T>) -> Result<Option<T>> {
        let is_named = self.game.is_some() || self.mo2.is_some() || self.profile.is_some();
        if is_named { found.map(Some) } else { Ok(found.ok()) }
    }

    pub fn whereabouts(&self) -> Whereabouts {
        let Self { game, user_dir: user, mo2: mod_organizer, profile } = self.clone();
        Whereabouts { game, user, mod_organizer, profile }
    }
}

/// As a title names it.
pub fn place(setup: &Setup) -> String {
    match &setup.instance {
        None => shown(&setup.game),
        Some(instance) => {
            let profile = printable(&instance.profile_name());
            format!("{} (Mod Organizer 2, profile {profile})", shown(&instance.folder))
        }
    }
}
