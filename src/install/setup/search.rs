//! The rules that choose one game folder, and one instance of Mod Organizer 2, among the candidates.

use std::path::{Path, PathBuf};

use super::error::LocateError;
use super::mod_organizer::{self, Candidate, Instance};
use super::user_folders::UserFolders;
use super::{game_folder, own_folder, shops};
use crate::base::{Failure, Flag, files};

/// The folders that the user has named. Whatever is `None` is searched for.
#[derive(Clone, Debug, Default)]
pub struct GameOptions {
    /// The folder of Oblivion.exe.
    pub game: Option<PathBuf>,
    /// The Windows user folder, or a Wine prefix that holds one.
    pub user: Option<PathBuf>,
    /// The folder of an instance of Mod Organizer 2.
    pub mod_organizer: Option<PathBuf>,
    /// The name of a profile of that instance.
    pub profile: Option<String>,
}

impl GameOptions {
    /// Whether the user has asked for a certain game, directly or through Mod Organizer 2.
    pub fn names_a_game(&self) -> bool {
        self.game.is_some() || self.mod_organizer.is_some() || self.profile.is_some()
    }
}

/// Returns the only candidate. Several candidates are an error, because the user must choose.
fn choose_game_folder(candidates: Vec<PathBuf>) -> Result<PathBuf, LocateError> {
    match candidates.as_slice() {
        [only] => Ok(only.clone()),
        [] if shops::has_remastered() => Err(LocateError::OnlyRemastered),
        [] => Err(LocateError::NotFound),
        _ => Err(LocateError::SeveralGames(candidates)),
    }
}

/// Returns the folder that the user named, or else the only one that the shops know of.
pub fn find_game_folder(options: &GameOptions) -> Result<PathBuf, LocateError> {
    match &options.game {
        Some(folder) => game_folder::named(folder),
        None => choose_game_folder(game_folder::candidates()),
    }
}

/// Returns the user folders that were named, or else those that go with the `nearby` folders.
pub fn find_user_folders(
    options: &GameOptions,
    nearby: &[&Path],
) -> Result<Option<UserFolders>, LocateError> {
    match &options.user {
        Some(folder) => Ok(Some(UserFolders::named(folder)?)),
        None => Ok(UserFolders::near(nearby)?),
    }
}

/// Searches for the instance through which the game is played, when the user has named none.
pub fn find_instance(
    options: &GameOptions,
    game: Option<&Path>,
) -> Result<Option<Instance>, LocateError> {
    let profile = options.profile.as_deref();
    if profile.is_none() && is_played_directly(options, game)? {
        return Ok(None);
    }
    let user = find_user_folders(options, game.as_slice())?;
    let candidates = mod_organizer::candidates(user.as_ref(), game)?;
    match choose_instance(candidates)? {
        Some(folder) => Ok(Some(Instance::open(&folder, profile)?)),
        None if profile.is_some() => {
            Err(Failure::new("cannot find Mod Organizer 2", Flag::Instance).into())
        }
        None => Ok(None),
    }
}

/// Whether to skip the search for Mod Organizer 2. It is skipped if the user specified the game's
/// folder. It is also skipped if the mod is already installed in that folder, because a second
/// install in Mod Organizer 2 would hide the first.
fn is_played_directly(options: &GameOptions, game: Option<&Path>) -> anyhow::Result<bool> {
    match game {
        Some(_) if options.game.is_some() => Ok(true),
        Some(game) => own_folder::game_has_install(game),
        None => Ok(false),
    }
}

/// Returns the instance that was last open, or else the only one. Several instances are an error,
/// because the user must choose.
fn choose_instance(candidates: Vec<Candidate>) -> Result<Option<PathBuf>, LocateError> {
    let mut folders: Vec<PathBuf> = candidates.into_iter().map(|found| found.folder).collect();
    if let Some(last_open) = mod_organizer::last_open_name() {
        let was_last_open = |folder: &PathBuf| files::lower_case_name(folder) == last_open;
        if folders.iter().any(was_last_open) {
            folders.retain(was_last_open);
        }
    }
    if folders.len() > 1 {
        return Err(LocateError::SeveralInstances(folders));
    }
    Ok(folders.pop())
}
