//! Does the natural thing with each file or folder that is dropped on the program.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::session::Menu;
use super::{game, installing, saves};
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::signature::FileKind;
use crate::cli::inspect;
use crate::cli::output::say;
use crate::install::{self, Instance, LocateError};
use crate::repair::{self, save_of_backup};

const WHAT_TO_DROP: &str = "drop a save, a folder of saves, the game's folder, or a .toml file of settings. Or start rf-gen with nothing";

#[derive(PartialEq)]
pub enum Dropped {
    Save(PathBuf),
    /// A save with another ending than `.ess`, such as the `.bak` that the game keeps.
    HiddenSave(PathBuf),
    /// This is the save whose backup was dropped.
    BackupOf(PathBuf),
    SaveFolder(PathBuf),
    /// The folder of the game, or of an instance of Mod Organizer 2.
    Setup(PathBuf),
    /// The program of Mod Organizer 2, whose instances lie in another folder.
    ManagerWithoutInstance,
    Plugin(PathBuf),
    Settings(PathBuf),
}

impl Dropped {
    pub fn at(path: &Path) -> Result<Self> {
        if files::is_folder(path)? {
            return Self::of_folder(path);
        }
        if files::has_extension(path, "ess") {
            return Ok(Self::Save(path.to_owned()));
        }
        if let Some(save) = save_of_backup(path) {
            return Ok(Self::BackupOf(save));
        }
        match FileKind::of(&files::read_start(path)?) {
            FileKind::Save => Ok(Self::HiddenSave(path.to_owned())),
            FileKind::CoSave => Ok(Self::Save(save_of_co_save(path))),
            FileKind::Plugin => Ok(Self::Plugin(path.to_owned())),
            FileKind::Unknown | FileKind::Empty => Self::of_other_file(path),
            other => bail!(other.refusal(&format!("{} is", shown(path)))),
        }
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        if is_setup(folder)? {
            return Ok(Self::Setup(folder.to_owned()));
        }
        // Players drop the folder of the saves, or one of those above it.
        for below in ["", "Saves", "Oblivion/Saves", "My Games/Oblivion/Saves"] {
            let save_folder = files::join_ignoring_case(folder, below)?;
            if !repair::saves::list(&save_folder)?.is_empty() {
                return Ok(Self::SaveFolder(save_folder));
            }
        }
        bail!(Failure::new(format!("{} holds no game and no saves", shown(folder)), WHAT_TO_DROP))
    }

    fn of_other_file(path: &Path) -> Result<Self> {
        if files::has_extension(path, "toml") {
            return Ok(Self::Settings(path.to_owned()));
        }
        let folder = files::folder_of(path);
        if is_setup(folder)? {
            return Ok(Self::Setup(folder.to_owned()));
        }
        if files::lower_case_name(path) == "modorganizer.exe" {
            return Ok(Self::ManagerWithoutInstance);
        }
        bail!(Failure::new(format!("rf-gen has no use for {}", shown(path)), WHAT_TO_DROP))
    }

    pub fn chooses_the_game(&self) -> bool {
        matches!(self, Self::Setup(_) | Self::ManagerWithoutInstance)
    }

    pub fn open(&self, menu: &mut Menu) -> Result<()> {
        match self {
            Self::Save(save) => saves::look_at(menu, save),
            Self::HiddenSave(save) => {
                let name = shown(save);
                say!(
                    menu.out,
                    "{name} is a save, but the game lists it only if its name ends in .ess."
                )?;
                saves::look_at(menu, save)
            }
            Self::BackupOf(save) => {
                say!(
                    menu.out,
                    "That is a backup of {}. Only the newest backup can be put back.",
                    shown(save)
                )?;
                saves::offer_undo(menu, save)
            }
            Self::SaveFolder(folder) => saves::look_at_folder(menu, folder),
            Self::Setup(folder) => game::take_folder(menu, folder.clone()),
            Self::ManagerWithoutInstance => game::choose_another(menu),
            Self::Plugin(plugin) => inspect::show_plugin_file(plugin, menu.out),
            Self::Settings(file) => installing::install_settings(menu, file),
        }
    }
}

fn is_setup(folder: &Path) -> Result<bool> {
    match install::game_folder_at(folder) {
        Ok(_) => Ok(true),
        Err(LocateError::NotAGame(_)) => Instance::is_in(folder),
        Err(other) => Err(other.into()),
    }
}

/// OBSE names its file `NAME.obse`, and its own older copy `NAME.obse.bak`.
fn save_of_co_save(path: &Path) -> PathBuf {
    let co_save =
        if files::has_extension(path, "bak") { path.with_extension("") } else { path.to_owned() };
    co_save.with_extension("ess")
}
