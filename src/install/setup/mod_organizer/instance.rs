//! One instance of Mod Organizer 2: its folders, the chosen profile, and that profile's lists.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};
use encoding_rs::UTF_8;

use super::qt::QtSettings;
use super::windows_path;
use crate::base::files::{self, shown};
use crate::base::text::printable;
use crate::base::{Failure, Flag, Remedy};
use crate::install::setup::game_folder::is_game;
use crate::install::setup::list::List;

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
    pub(super) mods: PathBuf,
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
        let folder = files::folder_for(folder)?;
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

        let base = base_folder(&ini, folder)?;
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
        // A profile that lacks a switch follows the instance's.
        let switch = |of_profile: &str, of_instance: &str| {
            settings.switch("General", of_profile).or(ini.switch("Settings", of_instance))
        };
        let wants_own_ini = switch("LocalSettings", "profile_local_inis").unwrap_or(true);
        Ok(Self {
            folder: folder.to_owned(),
            profile_has_own_saves: switch("LocalSaves", "profile_local_saves").unwrap_or(false),
            profile_has_own_ini: wants_own_ini && files::contains(&profile, "Oblivion.ini")?,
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
        files::name_of(&self.profile)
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

    /// Returns the names of the profiles that were not chosen.
    pub fn other_profile_names(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for folder in files::list_if_present(&self.profiles)? {
            if folder != self.profile && files::is_folder(&folder)? {
                names.push(files::name_of(&folder));
            }
        }
        Ok(names)
    }

    /// Returns where Root Builder, a plugin of the manager, puts the files that the game writes
    /// beside Oblivion.exe.
    pub fn caught_root_files(&self) -> Result<PathBuf> {
        files::join_ignoring_case(&self.overwrite, "Root")
    }

    /// Returns `overwrite`, and then the folder of each enabled mod. If several have the same file,
    /// the game sees the one in the earliest folder.
    pub fn enabled_mods(&self) -> Result<Vec<PathBuf>> {
        self.enabled_among(List::read(&self.mod_list()?)?.names(UTF_8))
    }

    /// Returns the folders that win over the mod `name` once that is switched on. A mod that is
    /// not listed yet will be put at the top.
    pub fn enabled_mods_above(&self, name: &str) -> Result<Vec<PathBuf>> {
        let lines: Vec<String> = List::read(&self.mod_list()?)?.names(UTF_8).collect();
        let is_own_line =
            |line: &String| line.trim_start_matches(['+', '-']).eq_ignore_ascii_case(name);
        let own_place = lines.iter().position(is_own_line).unwrap_or(0);
        self.enabled_among(lines.into_iter().take(own_place))
    }

    fn enabled_among(&self, lines: impl Iterator<Item = String>) -> Result<Vec<PathBuf>> {
        // The mods are listed once, because a list can name thousands that are gone.
        let mut by_name = HashMap::new();
        for folder in files::list_if_present(&self.mods)? {
            by_name.insert(files::lower_case_name(&folder), folder);
        }
        let mut folders = vec![self.overwrite.clone()];
        for line in lines {
            // A `-` marks a disabled mod, and a `*` marks a mod that is installed directly in the
            // game's own `Data`.
            if line.starts_with(['-', '*']) {
                continue;
            }
            let name = line.strip_prefix('+').unwrap_or(&line).trim();
            folders.extend(by_name.remove(&name.to_lowercase()));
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

/// Returns the folder that holds the mods and profiles, unless each has a setting of its own.
pub fn base_folder_of(instance: &Path) -> Result<PathBuf> {
    base_folder(&QtSettings::read(&files::join_ignoring_case(instance, INI)?)?, instance)
}

fn base_folder(ini: &QtSettings, instance: &Path) -> Result<PathBuf> {
    match ini.text("Settings", "base_directory") {
        Some(path) => windows_path::resolve(&path, instance),
        None => Ok(instance.to_owned()),
    }
}

/// Returns when the manager was last open with this instance. It writes its logs while it runs, and
/// its INI when it exits.
pub fn last_opened(instance: &Path) -> Option<SystemTime> {
    let log_folder = files::join_ignoring_case(instance, "logs").ok()?;
    let mut written = files::list_if_present(&log_folder).unwrap_or_default();
    written.extend(files::join_ignoring_case(instance, INI).ok());
    written.iter().filter_map(|path| files::modified(path).ok()).max()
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
        other_names.push(files::name_of(&folder));
    }
    let remedy = if other_names.is_empty() {
        Remedy::from("start Mod Organizer 2 once")
    } else {
        Remedy::Give(Flag::OneProfileOf(other_names))
    };
    bail!(Failure::new(format!("{} has no profile `{}`", shown(profiles), printable(name)), remedy))
}
