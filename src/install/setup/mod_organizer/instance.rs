//! One instance of Mod Organizer 2: its folders, the chosen profile, and that profile's lists.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use encoding_rs::UTF_8;

use super::qt::QtSettings;
use super::windows_path;
use crate::base::files::{self, shown};
use crate::base::text::printable;
use crate::base::{Failure, Flag, Remedy};
use crate::install::setup::game_folder::is_game;
use crate::install::setup::list::List;

/// The name of our mod in Mod Organizer 2, and of its folder there.
pub const MOD_NAME: &str = "Realistic Fatigue";
const INI: &str = "ModOrganizer.ini";

#[derive(Clone, Debug)]
pub struct Instance {
    /// The folder that holds ModOrganizer.ini.
    pub folder: PathBuf,
    /// The folder that holds all profiles.
    pub profiles: PathBuf,
    /// The folder of the chosen profile.
    pub profile: PathBuf,
    pub profile_has_own_saves: bool,
    pub profile_has_own_ini: bool,
    mods: PathBuf,
    /// The folder that catches the files which programs write into `Data`. It wins over every mod.
    overwrite: PathBuf,
}

impl Instance {
    /// Whether `folder` holds an instance, for any game.
    pub fn is_in(folder: &Path) -> Result<bool> {
        files::contains(folder, INI)
    }

    /// Opens the instance in `folder` with the named profile, or else with its selected one.
    pub fn open(folder: &Path, profile_name: Option<&str>) -> Result<Self> {
        let Some(ini_path) = files::find_existing(folder, INI)? else {
            bail!(Failure::new(format!("{} has no {INI}", shown(folder)), Flag::RightInstance));
        };
        let ini = QtSettings::read(&ini_path)?;
        let game_name = ini.text("General", "gameName").unwrap_or_default();
        if !is_our_game(&game_name) {
            let message =
                format!("{} manages `{}`, not Oblivion", shown(folder), printable(&game_name));
            bail!(Failure::new(message, Flag::AnotherInstance));
        }

        let base = match ini.text("Settings", "base_directory") {
            Some(path) => windows_path::resolve(&path, folder)?,
            None => folder.to_owned(),
        };
        let directory = |setting: &str, usual_name: &str| {
            let Some(path) = ini.text("Settings", setting) else {
                return files::join_ignoring_case(&base, usual_name);
            };
            match path.strip_prefix("%BASE_DIR%") {
                Some(rest) => files::join_ignoring_case(&base, rest),
                None => windows_path::resolve(&path, folder),
            }
        };
        let profiles = directory("profiles_directory", "profiles")?;
        let selected = ini.text("General", "selected_profile");
        let profile_name = profile_name.or(selected.as_deref()).unwrap_or("Default");
        let profile = find_profile(&profiles, profile_name)?;
        let settings = QtSettings::read(&files::join_ignoring_case(&profile, "settings.ini")?)?;
        Ok(Self {
            folder: folder.to_owned(),
            profile_has_own_saves: settings.is_on("LocalSaves"),
            profile_has_own_ini: settings.is_on("LocalSettings")
                && files::contains(&profile, "Oblivion.ini")?,
            mods: directory("mod_directory", "mods")?,
            overwrite: directory("overwrite_directory", "overwrite")?,
            profiles,
            profile,
        })
    }

    /// Returns the folder of the Oblivion.exe that this instance manages.
    pub fn game_folder(&self) -> Result<PathBuf> {
        game_folder_of(&self.folder)
    }

    pub fn profile_name(&self) -> String {
        self.profile.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Returns the path of the profile's list of mods.
    pub fn mod_list(&self) -> Result<PathBuf> {
        files::join_ignoring_case(&self.profile, "modlist.txt")
    }

    /// Returns the path of the profile's list of all plugins, active or not, in their order.
    pub fn order_list(&self) -> Result<PathBuf> {
        files::join_ignoring_case(&self.profile, "loadorder.txt")
    }

    /// Returns the path of the profile's list of active plugins.
    pub fn active_list(&self) -> Result<PathBuf> {
        files::join_ignoring_case(&self.profile, "plugins.txt")
    }

    /// Returns the folder of our mod, which may not exist yet.
    pub fn our_mod(&self) -> Result<PathBuf> {
        files::join_ignoring_case(&self.mods, MOD_NAME)
    }

    /// Returns `overwrite`, and then the folder of each enabled mod. If several have the same file,
    /// the game sees the one in the earliest folder.
    pub fn enabled_mods(&self) -> Result<Vec<PathBuf>> {
        let mut folders = vec![self.overwrite.clone()];
        for line in List::read(&self.mod_list()?)?.names(UTF_8) {
            // A `-` marks a disabled mod, and a `*` marks a mod that is installed directly in the
            // game's own `Data`.
            if line.starts_with(['-', '*']) {
                continue;
            }
            let name = line.strip_prefix('+').unwrap_or(&line).trim();
            folders.push(files::join_ignoring_case(&self.mods, name)?);
        }
        Ok(folders)
    }
}

/// Nehrim is another game on Oblivion's engine, with the same folders and lists.
fn is_our_game(name: &str) -> bool {
    name.eq_ignore_ascii_case("Oblivion") || name.eq_ignore_ascii_case("Nehrim")
}

/// Returns the folder of the Oblivion.exe that the instance in the folder `instance` manages.
pub fn game_folder_of(instance: &Path) -> Result<PathBuf> {
    let ini_path = files::join_ignoring_case(instance, INI)?;
    let ini = QtSettings::read(&ini_path)?;
    let game_name = ini.text("General", "gameName").unwrap_or_default();
    let game = match ini.text("General", "gamePath") {
        Some(path) if is_our_game(&game_name) => windows_path::resolve(&path, instance)?,
        _ => bail!(Failure::new(format!("{} names no game", shown(&ini_path)), Flag::GameFolder)),
    };
    if !is_game(&game)? {
        let message =
            format!("{} names {}, but the game is not there", shown(&ini_path), shown(&game));
        bail!(Failure::new(message, Flag::GameFolder));
    }
    Ok(game)
}

fn find_profile(profiles: &Path, name: &str) -> Result<PathBuf> {
    let mut other_names = Vec::new();
    for folder in files::list_if_present(profiles)? {
        if !files::is_folder(&folder)? {
            continue;
        }
        if files::lower_case_name(&folder) == name.to_lowercase() {
            return Ok(folder);
        }
        other_names.push(folder.file_name().unwrap_or_default().to_string_lossy().into_owned());
    }
    let remedy = if other_names.is_empty() {
        Remedy::from("start Mod Organizer 2 once")
    } else {
        Remedy::Give(Flag::OneProfileOf(other_names))
    };
    bail!(Failure::new(format!("{} has no profile `{}`", shown(profiles), printable(name)), remedy))
}
