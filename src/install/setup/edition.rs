//! Which shop's game it is, and how it is started. That decides what OBSE needs.

use std::path::Path;

use anyhow::Result;

use crate::base::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    Steam,
    /// Steam's, on Linux.
    Proton,
    GamePass,
    /// GOG's, the disc's, or a copy of any.
    Other,
}

impl Edition {
    pub(super) fn of(game: &Path) -> Result<Self> {
        let game = std::path::absolute(game)?;
        // Game Pass has a folder for each language, and the manifest lies beside those.
        for folder in game.ancestors().take(2) {
            if files::contains(folder, "appxmanifest.xml")? {
                return Ok(Self::GamePass);
            }
        }
        let is_below = |name| game.ancestors().any(|it| files::lower_case_name(it) == name);
        Ok(match is_below("steamapps") {
            true if cfg!(windows) || is_below("drive_c") => Self::Steam,
            true => Self::Proton,
            false => Self::Other,
        })
    }
}
