//! Tells which shop the game is from, and how it is started. That decides how OBSE, the script
//! extender that the mod needs, must be installed.

use std::path::Path;

use anyhow::Result;

use crate::base::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    /// Steam's game, started by the Windows version of Steam. That may itself run under Wine.
    Steam,
    /// Steam's game, started by the Linux version of Steam.
    Proton,
    GamePass,
    /// The GOG edition, the disc edition, or any edition that was copied out of its shop's folder.
    Other,
}

impl Edition {
    pub(super) fn of(game: &Path) -> Result<Self> {
        let game = std::path::absolute(game)?;
        // Game Pass has a game folder for each language, and its manifest is in their parent
        // folder.
        for folder in game.ancestors().take(2) {
            if files::contains(folder, "appxmanifest.xml")? {
                return Ok(Self::GamePass);
            }
        }
        let is_below = |name| game.ancestors().any(|above| files::lower_case_name(above) == name);
        if !is_below("steamapps") {
            Ok(Self::Other)
        } else if cfg!(windows) || is_below("drive_c") {
            Ok(Self::Steam)
        } else {
            Ok(Self::Proton)
        }
    }
}
