//! The folders that the user has named.

use std::path::PathBuf;

/// Whatever is `None` is searched for.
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

    /// Whether there is nothing to choose. A profile still needs its instance to be found.
    pub(super) fn names_a_setup(&self) -> bool {
        self.mod_organizer.is_some() || (self.game.is_some() && self.profile.is_none())
    }
}
