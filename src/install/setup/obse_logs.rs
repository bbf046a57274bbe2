//! Finds the logs that OBSE and its two loaders write anew at each start of the game.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;

use crate::base::files::{self, Layers};
use crate::base::text;

pub const LOADER_LOG: &str = "obse_loader.log";
const STEAM_LOADER_LOG: &str = "obse_steam_loader.log";

/// Logs compare by their time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Log {
    pub modified: SystemTime,
    pub path: PathBuf,
}

#[derive(Debug, Default)]
pub struct ObseLogs {
    /// The newest log of OBSE itself. It proves that OBSE started.
    pub of_obse: Option<Log>,
    /// The newest log of either loader.
    pub of_loader: Option<Log>,
}

impl ObseLogs {
    /// `root` has the folders that the game sees as the one of Oblivion.exe.
    pub fn find(root: &Layers) -> Result<Self> {
        let mut logs = Self::default();
        for folder in &root.0 {
            for path in files::list_if_present(folder)? {
                let name = files::lower_case_name(&path);
                // A digit is added to the name of a log that cannot be opened.
                let newest = match name.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
                    "obse.log" => &mut logs.of_obse,
                    LOADER_LOG | STEAM_LOADER_LOG => &mut logs.of_loader,
                    _ => continue,
                };
                let log = Log { modified: files::modified(&path)?, path };
                *newest = newest.take().max(Some(log));
            }
        }
        Ok(logs)
    }

    /// Returns when the player last tried to start the game with OBSE.
    pub fn last_start(&self) -> Option<SystemTime> {
        let newest = self.of_obse.as_ref().max(self.of_loader.as_ref())?;
        Some(newest.modified)
    }
}

impl Log {
    /// Reads the first few pages of the log.
    pub fn start(&self) -> Result<String> {
        Ok(text::from_game(&files::read_start(&self.path)?))
    }
}
