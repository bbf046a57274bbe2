//! Asks Steam, Heroic and the registry of Windows where the game is installed.

use std::path::PathBuf;

use crate::base::files;

/// Steam's app IDs for the plain edition and the Deluxe one.
pub const STEAM_APPS: [u32; 2] = [22_330, 900_883];
const REMASTERED_STEAM_APP: u32 = 2_623_190;

/// Returns every folder in which a shop may have put the game. Some may not hold it,
/// and there may be duplicates.
pub fn game_folders() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for app in STEAM_APPS {
        folders.extend(steam_folders(app));
    }
    folders.extend(registry_folders());
    // Heroic, a launcher for GOG and Epic, proposes this folder.
    if let Some(home) = std::env::home_dir() {
        folders.extend(files::list_if_present(&home.join("Games/Heroic")).unwrap_or_default());
    }
    folders
}

pub fn has_remastered() -> bool {
    !steam_folders(REMASTERED_STEAM_APP).is_empty()
}

/// Returns the `steamapps` folder of each of Steam's libraries.
pub fn steam_libraries() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for steam in steamlocate::locate_all().unwrap_or_default() {
        for library in steam.library_paths().unwrap_or_default() {
            folders.push(library.join("steamapps"));
        }
    }
    folders
}

/// Steam itself may be installed more than once, as a package and as a Flatpak for example.
fn steam_folders(app_number: u32) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for steam in steamlocate::locate_all().unwrap_or_default() {
        if let Ok(Some((app, library))) = steam.find_app(app_number) {
            folders.push(library.resolve_app_dir(&app));
        }
    }
    folders
}

/// Returns the folders that the installers of GOG and of the disc have recorded.
#[cfg(windows)]
fn registry_folders() -> Vec<PathBuf> {
    const KEYS_AND_VALUE_NAMES: [(&str, &str); 3] = [
        (r"GOG.com\Games\1458058109", "path"),
        (r"GOG.com\Games\1242989820", "path"),
        (r"Bethesda Softworks\Oblivion", "Installed Path"),
    ];
    let machine = winreg::RegKey::predef(winreg::enums::HKEY_LOCAL_MACHINE);
    let mut folders = Vec::new();
    // The game is 32-bit, so 64-bit Windows keeps its keys below `Wow6432Node`.
    for software in [r"Software\Wow6432Node", "Software"] {
        for (key, value_name) in KEYS_AND_VALUE_NAMES {
            if let Ok(key) = machine.open_subkey(format!(r"{software}\{key}"))
                && let Ok(folder) = key.get_value::<String, _>(value_name)
            {
                folders.push(PathBuf::from(folder));
            }
        }
    }
    folders
}

#[cfg(not(windows))]
fn registry_folders() -> Vec<PathBuf> {
    Vec::new()
}
