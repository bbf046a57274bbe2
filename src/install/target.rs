//! One of the mod's files in the player's game: where it belongs, and what is there now.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::setup::Setup;
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::write::Contents;
use crate::generate::{GHOST, is_our_plugin};

pub struct Target {
    /// This is the path below `Data`, with `/` between the parts.
    pub name: String,
    pub path: PathBuf,
    /// This is `None` if no file is there yet.
    pub present: Option<Contents>,
}

impl Target {
    pub fn of(setup: &Setup, name: &str) -> Result<Self> {
        let path = files::join_ignoring_case(&setup.destination, name)?;
        ensure!(
            !files::is_link(&path)?,
            Failure::new(
                format!("{} is a link, such as Vortex makes", shown(&path)),
                "remove the mod there, or give that manager the zip of `rf-gen package`",
            )
        );
        let present = Contents::of(&path)?;
        Ok(Self { name: name.to_owned(), path, present })
    }

    /// Wrye Bash hides an inactive plugin from the game by adding `.ghost` to its name.
    pub fn ghost_of(setup: &Setup, plugin: &str) -> Result<Self> {
        Self::of(setup, &format!("{plugin}{GHOST}"))
    }

    /// Finds a file that an install wrote. A plugin may have been ghosted since.
    pub fn installed(setup: &Setup, name: &str) -> Result<Self> {
        let file = Self::of(setup, name)?;
        if file.present.is_some() || !is_our_plugin(name) {
            return Ok(file);
        }
        let ghost = Self::ghost_of(setup, name)?;
        if ghost.present.is_some() { Ok(ghost) } else { Ok(file) }
    }
}
