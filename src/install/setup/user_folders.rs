//! The two Windows folders below which the game writes, on Windows or in a Wine prefix.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::base::files::{self, shown};

#[derive(Clone, Debug)]
pub struct UserFolders {
    pub local_app_data: PathBuf,
    pub documents: PathBuf,
}

impl UserFolders {
    /// `folder` is a profile, or a prefix that holds one.
    pub fn named(folder: &Path) -> Result<Self> {
        let remedy = "--user-dir takes the one that holds AppData and Documents";
        ensure!(files::is_folder(folder)?, "{} is not a folder; {remedy}", shown(folder));
        let mut drives = Vec::new();
        for below in ["drive_c", "pfx/drive_c"] {
            drives.extend(files::find_existing(folder, below)?);
        }
        drives.extend((files::lower_case_name(folder) == "drive_c").then(|| folder.to_owned()));
        if drives.is_empty() {
            return Self::in_profile(folder);
        }
        Self::on_drives(drives)?
            .with_context(|| format!("the prefix {} has no user's folder; {remedy}", shown(folder)))
    }

    /// Windows is asked, for either folder can be moved, as OneDrive does.
    #[cfg(windows)]
    pub fn near(_: &[&Path]) -> Result<Option<Self>> {
        let folders = dirs::data_local_dir().zip(dirs::document_dir());
        Ok(folders.map(|(local_app_data, documents)| Self { local_app_data, documents }))
    }

    /// In a prefix that goes with one of these folders.
    #[cfg(not(windows))]
    pub fn near(clues: &[&Path]) -> Result<Option<Self>> {
        Self::on_drives(drives_near(clues)?)
    }

    /// The first user who has played, or else the first.
    fn on_drives(drives: Vec<PathBuf>) -> Result<Option<Self>> {
        let mut players = Vec::new();
        for drive in drives {
            for profile in files::list_if_present(&files::join_ignoring_case(&drive, "users")?)? {
                if files::is_folder(&profile)? && files::lower_case_name(&profile) != "public" {
                    let folders = Self::in_profile(&profile)?;
                    players.push((!files::contains(&folders.local_app_data, "Oblivion")?, folders));
                }
            }
        }
        Ok(players.into_iter().min_by_key(|(has_not_played, _)| *has_not_played).map(|it| it.1))
    }

    fn in_profile(profile: &Path) -> Result<Self> {
        // Older prefixes have the names of Windows XP. The one that the game has used wins.
        let either = |names: [&str; 2], used: &str| {
            let (new, old) = (
                files::join_ignoring_case(profile, names[0])?,
                files::join_ignoring_case(profile, names[1])?,
            );
            let rank = |it| anyhow::Ok((files::contains(it, used)?, files::exists(it)?));
            anyhow::Ok(if rank(&old)? > rank(&new)? { old.clone() } else { new.clone() })
        };
        Ok(Self {
            local_app_data: either(
                ["AppData/Local", "Local Settings/Application Data"],
                "Oblivion",
            )?,
            documents: either(["Documents", "My Documents"], "My Games")?,
        })
    }
}

/// The `drive_c` that a folder lies in, or Proton's for a folder in a library of Steam. A Steam
/// Deck keeps that on its built-in drive, wherever the game is.
#[cfg(not(windows))]
pub fn drives_near(clues: &[&Path]) -> Result<Vec<PathBuf>> {
    use super::shops::{STEAM_APPS, steam_libraries};

    let mut drives = Vec::new();
    for clue in clues {
        for folder in std::path::absolute(clue)?.ancestors() {
            match &*files::lower_case_name(folder) {
                "drive_c" => drives.push(folder.to_owned()),
                "steamapps" => {
                    for library in [folder.to_owned()].into_iter().chain(steam_libraries()) {
                        let drive = |app| library.join(format!("compatdata/{app}/pfx/drive_c"));
                        drives.extend(STEAM_APPS.map(drive));
                    }
                }
                _ => {}
            }
        }
    }
    Ok(drives)
}
