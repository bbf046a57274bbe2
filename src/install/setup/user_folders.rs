//! Finds the two Windows folders below which the game writes: the user's AppData and Documents.
//!
//! On Linux they lie in a Wine prefix, which is a folder that holds a Windows drive as `drive_c`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::base::files::{self, shown};
use crate::base::{Failure, Flag};

#[derive(Clone, Debug)]
pub struct UserFolders {
    pub local_app_data: PathBuf,
    pub documents: PathBuf,
}

/// How to find one of the two folders below a user's folder.
struct FolderNames {
    modern: &'static str,
    /// Older Wine prefixes have the names of Windows XP.
    windows_xp: &'static str,
    /// The game makes a folder of this name inside it.
    made_by_game: &'static str,
}

const LOCAL_APP_DATA: FolderNames = FolderNames {
    modern: "AppData/Local",
    windows_xp: "Local Settings/Application Data",
    made_by_game: "Oblivion",
};
const DOCUMENTS: FolderNames =
    FolderNames { modern: "Documents", windows_xp: "My Documents", made_by_game: "My Games" };

impl UserFolders {
    /// Finds the two folders in the `folder` that the user specified. That may be a Windows user's
    /// folder, or a Wine prefix that contains one.
    pub fn named(folder: &Path) -> Result<Self> {
        if !files::is_folder(folder)? {
            let message = format!("{} is not a folder", shown(folder));
            bail!(Failure::new(message, Flag::RightUserFolder));
        }
        let drives = drives_of_prefix(folder)?;
        if drives.is_empty() {
            return Self::of_user(folder);
        }
        Self::on_drives(&drives)?.with_context(|| {
            let message = format!("the prefix {} has no user's folder", shown(folder));
            Failure::new(message, Flag::RightUserFolder)
        })
    }

    /// Asks Windows for the folders, because either can be moved, as OneDrive does.
    #[cfg(windows)]
    pub fn near(_nearby: &[&Path]) -> Result<Option<Self>> {
        let folders = dirs::data_local_dir().zip(dirs::document_dir());
        Ok(folders.map(|(local_app_data, documents)| Self { local_app_data, documents }))
    }

    /// Looks in the Wine prefixes that go with the `nearby` folders, such as that of the game.
    #[cfg(not(windows))]
    pub fn near(nearby: &[&Path]) -> Result<Option<Self>> {
        Self::on_drives(&drives_near(nearby)?)
    }

    /// Returns the folders of the first user who has played the game, or else of the first user
    /// found.
    fn on_drives(drives: &[PathBuf]) -> Result<Option<Self>> {
        let mut first_user = None;
        for drive in drives {
            for folder in files::list_if_present(&files::join_ignoring_case(drive, "users")?)? {
                if !files::is_folder(&folder)? || files::lower_case_name(&folder) == "public" {
                    continue;
                }
                let user = Self::of_user(&folder)?;
                if files::contains(&user.local_app_data, LOCAL_APP_DATA.made_by_game)? {
                    return Ok(Some(user));
                }
                first_user.get_or_insert(user);
            }
        }
        Ok(first_user)
    }

    fn of_user(user: &Path) -> Result<Self> {
        Ok(Self { local_app_data: LOCAL_APP_DATA.find(user)?, documents: DOCUMENTS.find(user)? })
    }
}

impl FolderNames {
    /// Chooses between the modern path and the Windows XP one. It prefers the one that the game has
    /// used, then the one that exists, and then the modern one.
    fn find(&self, user: &Path) -> Result<PathBuf> {
        let modern = files::join_ignoring_case(user, self.modern)?;
        let old = files::join_ignoring_case(user, self.windows_xp)?;
        if files::contains(&modern, self.made_by_game)? {
            return Ok(modern);
        }
        let is_only_one = files::exists(&old)? && !files::exists(&modern)?;
        if is_only_one || files::contains(&old, self.made_by_game)? {
            return Ok(old);
        }
        Ok(modern)
    }
}

/// Returns any `drive_c` inside `folder`, or `folder` itself if it has that name. The result is
/// empty if `folder` is not a Wine prefix.
fn drives_of_prefix(folder: &Path) -> Result<Vec<PathBuf>> {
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
#[cfg(not(windows))]
pub fn drives_near(nearby: &[&Path]) -> Result<Vec<PathBuf>> {
    let mut drives = Vec::new();
    for folder in nearby {
        for above in std::path::absolute(folder)?.ancestors() {
            match files::lower_case_name(above).as_str() {
                "drive_c" => drives.push(above.to_owned()),
                "steamapps" => drives.extend(proton_drives(above)),
                _ => {}
            }
        }
    }
    Ok(drives)
}

/// Returns where Proton would keep the game's drive: in the Steam library that holds the game, or
/// in any other library. A Steam Deck keeps the drive on its built-in disk, even if the game is on
/// an SD card.
#[cfg(not(windows))]
fn proton_drives(own_library: &Path) -> Vec<PathBuf> {
    use super::shops::{STEAM_APPS, steam_libraries};

    let mut libraries = vec![own_library.to_owned()];
    libraries.extend(steam_libraries());
    let mut drives = Vec::new();
    for library in libraries {
        for app in STEAM_APPS {
            drives.push(library.join(format!("compatdata/{app}/pfx/drive_c")));
        }
    }
    drives
}
