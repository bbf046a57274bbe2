//! Finds the two Windows folders below which the game writes: the user's AppData and Documents.
//!
//! Where there are several users or several Documents, it takes the one that was played last.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::{documents, wine};
use crate::base::files::{self, shown};
use crate::base::{Failure, Flag};

const LOCAL_APP_DATA: &str = "AppData/Local";
/// Older Wine prefixes have the name of Windows XP.
const OLD_LOCAL_APP_DATA: &str = "Local Settings/Application Data";

#[derive(Clone, Debug)]
pub struct UserFolders {
    /// This is an error if the user named a folder that belongs to no Windows user. Saves may be
    /// there, but a list of plugins there would never be read.
    pub local_app_data: Result<PathBuf, Failure>,
    pub documents: PathBuf,
    pub origin: DocumentsOrigin,
    /// These hold saves too.
    pub other_documents: Vec<PathBuf>,
}

/// Why a folder of Documents was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentsOrigin {
    /// No other has a newer save.
    Newest,
    /// It is in the set-up's own Wine prefix, but another prefix has a newer save.
    OwnButOlder,
    /// No Wine prefix is known to belong to the set-up, so it is in the one that was played last.
    Borrowed,
}

impl UserFolders {
    /// Returns the folders that were `named`, or else those that go with the `nearby` folders.
    pub fn find(named: Option<&Path>, nearby: &[&Path]) -> Result<Option<Self>> {
        match named {
            Some(folder) => Self::named(folder).map(Some),
            None => Self::near(nearby),
        }
    }

    /// `folder` may be a Windows user's folder, one of its parts, or a Wine prefix that holds one.
    pub fn named(folder: &Path) -> Result<Self> {
        if !files::is_folder(folder)? {
            let message = format!("{} is not a folder", shown(folder));
            bail!(Failure::new(message, Flag::RightUserFolder));
        }
        let drives = wine::drives_of_prefix(folder)?;
        if !drives.is_empty() {
            return Self::played_last(&wine::users_on(&drives)?)?.with_context(|| {
                let message = format!("the prefix {} has no user's folder", shown(folder));
                Failure::new(message, Flag::RightUserFolder)
            });
        }
        if is_user_folder(folder)? { Self::of_user(folder) } else { Self::of_part(folder) }
    }

    /// Asks Windows for the folders, as the game does. Returns `None` on other systems.
    fn of_present_user() -> Option<Self> {
        if !cfg!(windows) {
            return None;
        }
        Some(Self::new(dirs::data_local_dir()?, dirs::document_dir()?))
    }

    /// Under Wine, this looks in the prefixes of the first of the `nearby` folders that has one.
    fn near(nearby: &[&Path]) -> Result<Option<Self>> {
        if cfg!(windows) {
            return Ok(Self::of_present_user());
        }
        let played_last = Self::played_last_in_any_prefix();
        for folder in nearby {
            let users = wine::users_on(&wine::drives_near(&[folder])?)?;
            let Some(mut own) = Self::played_last(&users)? else { continue };
            if let Some(other) = played_last.filter(|other| other.newest_save() > own.newest_save())
            {
                own.origin = DocumentsOrigin::OwnButOlder;
                own.other_documents.insert(0, other.documents);
            }
            return Ok(Some(own));
        }
        Ok(played_last.map(|found| Self { origin: DocumentsOrigin::Borrowed, ..found }))
    }

    /// Most prefixes belong to other games, so only a user with a save of this one counts.
    fn played_last_in_any_prefix() -> Option<Self> {
        let mut users = Vec::new();
        for drive in wine::known_drives() {
            users.extend(wine::users_on(&[drive]).unwrap_or_default());
        }
        users.retain(|user| Self::of_user(user).is_ok_and(|found| found.newest_save().is_some()));
        Self::played_last(&users).ok()?
    }

    fn newest_save(&self) -> Option<SystemTime> {
        documents::last_use(&self.documents).save
    }

    fn new(local_app_data: PathBuf, documents: PathBuf) -> Self {
        Self {
            local_app_data: Ok(local_app_data),
            documents,
            origin: DocumentsOrigin::Newest,
            other_documents: Vec::new(),
        }
    }

    fn of_user(user: &Path) -> Result<Self> {
        // Windows knows where its present user's Documents are, even on another drive.
        if let Some(present_user) = Self::of_present_user()
            && let Ok(app_data) = &present_user.local_app_data
            && files::identity(app_data) == files::identity(&local_app_data_of(user)?)
        {
            return Ok(present_user);
        }
        Self::played_last(&[user.to_owned()])?.context("a user has no folder of Documents")
    }

    /// Players give the folder in which they see their saves or their Plugins.txt.
    fn of_part(folder: &Path) -> Result<Self> {
        let whole_path = std::path::absolute(folder)?;
        let named_documents = documents::around(&whole_path)?;
        let user = match named_documents {
            Some(documents) => user_above(documents)?,
            None => user_of_app_data_or_one_drive(&whole_path)?,
        };
        let mut found = Self::of_user(user.unwrap_or(folder))?;
        if let Some(documents) = named_documents {
            found.documents = documents.to_owned();
            found.other_documents.clear();
        }
        if user.is_none() {
            let message = format!("{} is no Windows user's folder", shown(folder));
            found.local_app_data = Err(Failure::new(message, Flag::RightUserFolder));
        }
        Ok(found)
    }

    /// Returns `None` if there are no `users`.
    fn played_last(users: &[PathBuf]) -> Result<Option<Self>> {
        let mut ranked = Vec::new();
        for user in users {
            let local_app_data = local_app_data_of(user)?;
            let has_list_folder = files::contains(&local_app_data, "Oblivion")?;
            for documents in documents::candidates(user)? {
                let last_use = documents::last_use(&documents);
                let rank = (last_use.save, has_list_folder, last_use);
                ranked.push((rank, Self::new(local_app_data.clone(), documents)));
            }
        }
        ranked.sort_by_key(|(rank, _)| Reverse(*rank));

        let mut ranked = ranked.into_iter();
        let Some((_, mut best)) = ranked.next() else { return Ok(None) };
        // Wine links the Documents of several prefixes to one folder.
        let mut seen = vec![files::identity(&best.documents)];
        for ((newest_save, ..), other) in ranked {
            let identity = files::identity(&other.documents);
            if newest_save.is_some() && !seen.contains(&identity) {
                seen.push(identity);
                best.other_documents.push(other.documents);
            }
        }
        Ok(Some(best))
    }
}

/// Windows makes AppData for each user. Some Wine prefixes make it only when it is needed.
fn is_user_folder(folder: &Path) -> Result<bool> {
    let whole_path = std::path::absolute(folder)?;
    let names_above: Vec<String> =
        whole_path.ancestors().skip(1).take(2).map(files::lower_case_name).collect();
    let is_shared_by_all = files::lower_case_name(&whole_path) == "public";
    Ok((names_above == ["users", "drive_c"] && !is_shared_by_all)
        || files::contains(folder, "AppData")?
        || files::contains(folder, "Local Settings")?)
}

/// Documents lies in the user's folder, or one level lower in OneDrive.
fn user_above(documents: &Path) -> Result<Option<&Path>> {
    let mut above = files::folder_of(documents);
    if documents::is_one_drive(above) {
        above = files::folder_of(above);
    }
    Ok(is_user_folder(above)?.then_some(above))
}

fn user_of_app_data_or_one_drive(folder: &Path) -> Result<Option<&Path>> {
    let is_part = |above: &&Path| {
        files::lower_case_name(above) == "appdata" || documents::is_one_drive(above)
    };
    // The deepest such folder that a player would give is `AppData/Local/Oblivion`.
    let Some(part) = folder.ancestors().take(3).find(is_part) else { return Ok(None) };
    let user = files::folder_of(part);
    Ok(is_user_folder(user)?.then_some(user))
}

/// Prefers the name that the game has used, then the one that exists, and then the modern one.
fn local_app_data_of(user: &Path) -> Result<PathBuf> {
    let modern = files::join_ignoring_case(user, LOCAL_APP_DATA)?;
    if files::contains(&modern, "Oblivion")? {
        return Ok(modern);
    }
    let old = files::join_ignoring_case(user, OLD_LOCAL_APP_DATA)?;
    let is_only_one = files::exists(&old)? && !files::exists(&modern)?;
    if is_only_one || files::contains(&old, "Oblivion")? { Ok(old) } else { Ok(modern) }
}
