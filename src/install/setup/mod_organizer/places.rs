//! Where instances usually are, and where the Windows paths in them lead.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::base::files;
use crate::install::setup::user_folders::UserFolders;

/// Global instances, a portable one around the game, and the places that installers choose.
pub fn usual(user: Option<&UserFolders>, game: Option<&Path>) -> Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    if let Some(user) = user {
        folders = files::list_if_present(&files::join_ignoring_case(
            &user.local_app_data,
            "ModOrganizer",
        )?)?;
    }
    if let Some(game) = game {
        folders.extend(std::path::absolute(game)?.ancestors().take(4).map(Path::to_owned));
    }
    let linux = |home: PathBuf| home.join("Games/mod-organizer-2-oblivion/modorganizer2");
    folders.extend(if cfg!(windows) {
        Some(r"C:\Modding\MO2".into())
    } else {
        std::env::home_dir().map(linux)
    });
    Ok(folders)
}

/// Of the global instance that was last open, in lower case.
#[cfg(windows)]
pub fn current_name() -> Option<String> {
    let user = winreg::RegKey::predef(winreg::enums::HKEY_CURRENT_USER);
    let key = user.open_subkey(r"Software\Mod Organizer Team\Mod Organizer").ok()?;
    key.get_value::<String, _>("CurrentInstance").ok().map(|name| name.to_lowercase())
}

#[cfg(not(windows))]
pub fn current_name() -> Option<String> {
    None
}

#[cfg(windows)]
pub fn on_this_system(named: &str, instance: &Path) -> Result<PathBuf> {
    Ok(instance.join(named))
}

/// Wine's `Z:` is the root. Its other drives are links beside `drive_c`.
#[cfg(not(windows))]
pub fn on_this_system(named: &str, instance: &Path) -> Result<PathBuf> {
    use crate::base::text::printable;
    use crate::install::setup::{shops, user_folders::drives_near};

    let Some((letter, below)) = named.split_once(':').filter(|(letter, _)| letter.len() == 1)
    else {
        return files::join_ignoring_case(
            if named.starts_with('/') { Path::new("/") } else { instance },
            named,
        );
    };
    let letter = letter.to_lowercase();
    if letter == "z" {
        return files::join_ignoring_case(Path::new("/"), below);
    }
    let libraries = shops::steam_libraries();
    let clues = [instance].into_iter().chain(libraries.iter().map(PathBuf::as_path));
    for drive_c in drives_near(&Vec::from_iter(clues))? {
        let link = drive_c.with_file_name(format!("dosdevices/{letter}:"));
        let drive = if letter == "c" { drive_c } else { link };
        if files::is_folder(&drive)? {
            return files::join_ignoring_case(&drive, below);
        }
    }
    anyhow::bail!(
        "{} names {}, but no Wine prefix with that drive was found; run rf-gen.exe in that prefix",
        files::shown(instance),
        printable(named)
    )
}
