//! Gathers every set-up that can be found on this computer.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::candidate::Candidate;
use super::options::GameOptions;
use super::remembered::Remembered;
use super::user_folders::UserFolders;
use super::{game_folder, mod_organizer, shops, wine};
use crate::base::files;

/// Returns the folder that holds rf-gen's executable.
pub fn program_folder() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.parent()?.to_owned())
}

pub fn current_folder() -> Option<PathBuf> {
    std::env::current_dir().ok()
}

/// Fails if the remembered folders hold no set-up any more.
pub fn remembered_candidate(remembered: &Remembered) -> Result<Candidate> {
    let GameOptions { game, user, mod_organizer: instance, .. } = remembered.options.clone();
    let game = match &instance {
        Some(instance) => mod_organizer::game_folder_of(instance)?,
        None => game_folder::named(&game.unwrap_or_default())?,
    };
    if let Some(user) = &user {
        UserFolders::named(user)?;
    }
    Ok(Candidate { game, instance, user, chosen_at: Some(remembered.chosen_at) })
}

/// Returns the `known` set-up and all others, each once. `user` is the user folder, if one was named.
pub fn all(known: Option<Candidate>, user: Option<&Path>) -> Vec<Candidate> {
    let mut found = Found(Vec::from_iter(known));
    for start in [program_folder(), current_folder()].into_iter().flatten() {
        for folder in start.ancestors() {
            // A folder with only a copy of `Data` is no game that can be played.
            if files::contains(folder, "Oblivion.exe").unwrap_or(false) {
                found.add_game(folder, user);
            }
            found.add_instance(folder, user);
        }
    }
    for folder in shops::game_folders() {
        found.add_game(&folder, user);
    }
    for drive in wine::known_drives() {
        found.add_game(&drive.join("GOG Games/Oblivion"), user);
    }

    found.add_instances_near(None, user);
    for candidate in found.0.clone() {
        found.add_instances_near(Some(&candidate.game), candidate.user.as_deref());
    }
    // The player may have given an instance up, and play its game directly.
    for candidate in found.0.clone() {
        found.add_game(&candidate.game, candidate.user.as_deref());
    }
    found.without_private_copies()
}

/// A place may be on a drive that is gone, or hold another game. So errors only skip that place.
struct Found(Vec<Candidate>);

impl Found {
    fn add_game(&mut self, folder: &Path, user: Option<&Path>) {
        if game_folder::is_usable(folder) {
            self.add(folder.to_owned(), None, user);
        }
    }

    fn add_instance(&mut self, folder: &Path, user: Option<&Path>) {
        if let Ok(game) = mod_organizer::game_folder_of(folder) {
            self.add(game, Some(folder.to_owned()), user);
        }
    }

    fn add_instances_near(&mut self, game: Option<&Path>, user: Option<&Path>) {
        let user_folders = UserFolders::find(user, game.as_slice()).unwrap_or_default();
        for folder in mod_organizer::places(user_folders.as_ref(), game) {
            self.add_instance(&folder, user);
        }
    }

    fn add(&mut self, game: PathBuf, instance: Option<PathBuf>, user: Option<&Path>) {
        let user = user.map(Path::to_owned);
        let candidate = Candidate { game, instance, user, chosen_at: None };
        if !self.0.iter().any(|known| known.is_same_setup(&candidate)) {
            self.0.push(candidate);
        }
    }

    /// A mod list keeps a copy of the game inside its instance, and that is never played directly.
    fn without_private_copies(self) -> Vec<Candidate> {
        let is_private_copy = |copy: &Candidate| {
            let game = files::identity(&copy.game);
            let managers = self.0.iter().filter(|other| other.has_same_game(copy));
            let mut instances = managers.filter_map(|manager| manager.instance.as_deref());
            instances.any(|instance| files::folder_of(&game).starts_with(files::identity(instance)))
        };
        let mut kept = self.0.clone();
        kept.retain(|candidate| {
            let is_played_directly = candidate.instance.is_none();
            !is_played_directly || candidate.chosen_at.is_some() || !is_private_copy(candidate)
        });
        kept
    }
}
