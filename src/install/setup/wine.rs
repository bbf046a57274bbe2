//! Finds Wine prefixes. A prefix is a folder that holds a Windows drive as `drive_c`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::shops;
use crate::base::files;

/// Returns any `drive_c` inside `folder`, or `folder` itself if it has that name. The result is
/// empty if `folder` is not a Wine prefix.
pub fn drives_of_prefix(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut drives = Vec::new();
    // Proton, Steam's version of Wine, keeps its prefix one level down, in `pfx`.
    for relative in ["drive_c", "pfx/drive_c"] {
        if let Some(drive) = files::find_existing(folder, relative)? {
            drives.push(drive);
        }
    }
    if files::lower_case_name(folder) == "drive_c" {
        drives.push(folder.to_owned());
    }
    Ok(drives)
}

/// Returns each `drive_c` that may go with one of the `nearby` folders. Some may not exist.
pub fn drives_near(nearby: &[&Path]) -> Result<Vec<PathBuf>> {
    let mut drives = Vec::new();
    for folder in nearby {
        for above in std::path::absolute(folder)?.ancestors() {
            match files::lower_case_name(above).as_str() {
                "drive_c" => drives.push(above.to_owned()),
                "steamapps" => drives.extend(proton_drives(above)),
                // Fluorine, a port of Mod Organizer 2, keeps one prefix beside its instances.
                "fluorine" => drives.push(above.join("Prefix/pfx/drive_c")),
                _ => {}
            }
        }
    }
    Ok(drives)
}

/// Returns where Proton would keep the game's drive: in the Steam library that holds the game, or
/// in any other library. A Steam Deck keeps the drive on its built-in disk, even if the game is on
/// an SD card.
fn proton_drives(own_library: &Path) -> Vec<PathBuf> {
    let mut libraries = vec![own_library.to_owned()];
    libraries.extend(shops::steam_libraries());
    let mut drives = Vec::new();
    for library in libraries {
        for app in shops::STEAM_APPS {
            drives.push(library.join(format!("compatdata/{app}/pfx/drive_c")));
        }
    }
    drives
}

/// Returns the folder of each user of these drives.
pub fn users_on(drives: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut users = Vec::new();
    for drive in drives {
        for folder in files::list_if_present(&files::join_ignoring_case(drive, "users")?)? {
            if files::is_folder(&folder)? && files::lower_case_name(&folder) != "public" {
                users.push(folder);
            }
        }
    }
    Ok(users)
}

/// Returns the drive of each prefix in the usual folders of Steam, Heroic, Lutris and Wine itself.
/// Steam makes a prefix of its own for each shortcut, such as one to a mod list.
pub fn known_drives() -> Vec<PathBuf> {
    if cfg!(windows) {
        return Vec::new();
    }
    let entries = |folder: PathBuf| files::list_if_present(&folder).unwrap_or_default();
    let mut prefixes = Vec::new();
    for library in shops::steam_libraries() {
        prefixes.extend(entries(library.join("compatdata")));
    }
    if let Some(home) = std::env::home_dir() {
        prefixes.push(home.join(".wine"));
        for parent in
            ["Games", "Games/gog", "Games/Heroic/Prefixes", "Games/Heroic/Prefixes/default"]
        {
            prefixes.extend(entries(home.join(parent)));
        }
    }
    prefixes.iter().flat_map(|prefix| drives_of_prefix(prefix).unwrap_or_default()).collect()
}
