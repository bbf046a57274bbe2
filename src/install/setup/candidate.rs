//! The set-ups that a search finds, and the reason why it took one of them.
//!
//! A set-up is one way to play: a copy of the game by itself, or an instance of Mod Organizer 2.

use std::path::PathBuf;
use std::time::SystemTime;

use super::options::GameOptions;
use crate::base::{SetupFolder, files};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// The folder of Oblivion.exe.
    pub game: PathBuf,
    /// The folder of the instance through which that game is started, if there is one.
    pub instance: Option<PathBuf>,
    /// The user folder that was named with this set-up.
    pub user: Option<PathBuf>,
    /// When the player chose this set-up in the menu, if it is the remembered one.
    pub chosen_at: Option<SystemTime>,
}

/// How a search ended.
#[derive(Clone, Debug)]
pub struct Selection {
    pub taken: Candidate,
    pub reason: Reason,
    pub others: Vec<Candidate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    OnlyOne,
    HoldsProgram,
    HoldsCurrentFolder,
    ChosenInMenu,
    PlayedLast,
    HasInstall,
    /// Mod Organizer 2 was last open with this instance.
    OpenedLast,
}

impl Candidate {
    pub fn folder(&self) -> SetupFolder {
        match &self.instance {
            Some(instance) => SetupFolder::Instance(instance.clone()),
            None => SetupFolder::Game(self.game.clone()),
        }
    }

    /// Returns the options that name this set-up.
    pub fn options(&self) -> GameOptions {
        GameOptions {
            game: if self.instance.is_none() { Some(self.game.clone()) } else { None },
            user: self.user.clone(),
            mod_organizer: self.instance.clone(),
            profile: None,
        }
    }

    pub(super) fn has_same_game(&self, other: &Self) -> bool {
        files::identity(&self.game) == files::identity(&other.game)
    }

    pub(super) fn is_same_setup(&self, other: &Self) -> bool {
        let identity = |candidate: &Self| candidate.instance.as_deref().map(files::identity);
        self.has_same_game(other) && identity(self) == identity(other)
    }
}
