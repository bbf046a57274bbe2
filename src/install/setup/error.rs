//! The reasons why the game, or a folder that belongs to it, cannot be found.

use std::path::PathBuf;

use crate::base::files::shown;
use crate::base::{Failure, Flag, SetupFolder};

const IS_REMASTERED: &str = "is Oblivion Remastered, and was left alone. Its script extender \
    cannot run this mod, and its fatigue works differently: rf-gen works only with the original \
    game of 2006";

/// This type deliberately does not implement `Error`. That forces `?` to convert it through
/// `Failure`, which adds the advice on what the user should do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LocateError {
    /// No shop or launcher knows of the game.
    NotFound,
    /// The game was not found, but Steam has Oblivion Remastered.
    OnlyRemastered,
    /// Nothing shows which of these set-ups is played.
    Several(Vec<SetupFolder>),
    /// The user named this folder, and the game is not in it.
    NotAGame(PathBuf),
    /// This folder belongs to Oblivion Remastered.
    Remastered(PathBuf),
    /// The game was found, but the Windows user folder with its saves and list of plugins was not.
    NoUserFolder,
    Other(Failure),
}

impl LocateError {
    /// Whether the search found no game or several. Every other error means that something is wrong.
    pub fn is_none_or_several(&self) -> bool {
        matches!(self, Self::NotFound | Self::OnlyRemastered | Self::Several(_))
    }
}

impl From<LocateError> for Failure {
    fn from(error: LocateError) -> Self {
        match error {
            LocateError::NotFound => Self::new("cannot find Oblivion", Flag::GameFolder),
            LocateError::OnlyRemastered => {
                Self::without_remedy(format!("the only Oblivion that Steam has {IS_REMASTERED}"))
            }
            LocateError::Several(folders) => Self::new(
                "Oblivion is set up more than once, and nothing shows which one you play",
                Flag::OneSetupOf(folders),
            ),
            LocateError::NotAGame(folder) => Self::new(
                format!("{} is not the game's folder", shown(&folder)),
                Flag::RightGameFolder,
            ),
            LocateError::Remastered(folder) => {
                Self::without_remedy(format!("{} {IS_REMASTERED}", shown(&folder)))
            }
            LocateError::NoUserFolder => {
                Self::new("cannot tell where the game keeps your files", Flag::UserFolder)
            }
            LocateError::Other(failure) => failure,
        }
    }
}

impl From<LocateError> for anyhow::Error {
    fn from(error: LocateError) -> Self {
        Self::new(Failure::from(error))
    }
}

impl From<Failure> for LocateError {
    fn from(failure: Failure) -> Self {
        Self::Other(failure)
    }
}

impl From<anyhow::Error> for LocateError {
    fn from(error: anyhow::Error) -> Self {
        Self::Other(Failure::of(&error))
    }
}
