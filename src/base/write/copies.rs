//! Chooses the name under which an old file is kept when a new file replaces it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::base::Failure;
use crate::base::files::{self, shown};

const MOST_COPIES: u32 = 9_999;

/// Says that the file which was at `original` is now at `copy`, so that the user can be told.
#[derive(Debug)]
pub struct Kept {
    pub original: PathBuf,
    pub copy: PathBuf,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CopyName {
    /// The copy is `NAME.EXT.kept-1`, which the game ignores.
    #[default]
    Kept,
    /// The copy is `NAME.edited-1.EXT`, which keeps its extension and so opens in the same program.
    Edited,
}

impl CopyName {
    /// Returns the first name beside `path` that is neither on disk nor `is_reserved`.
    pub(super) fn first_free(
        self,
        path: &Path,
        is_reserved: impl Fn(&Path) -> bool,
    ) -> Result<PathBuf> {
        for number in 1..=MOST_COPIES {
            let name = self.numbered(path, number);
            if !is_reserved(&name) && !files::entry_exists(&name)? {
                return Ok(name);
            }
        }
        bail!(Failure::new(format!("{} has too many copies", shown(path)), "remove some"))
    }

    fn numbered(self, path: &Path, number: u32) -> PathBuf {
        match self {
            Self::Kept => path.with_added_extension(format!("kept-{number}")),
            Self::Edited => {
                let marked = path.with_extension(format!("edited-{number}"));
                marked.with_added_extension(path.extension().unwrap_or_default())
            }
        }
    }
}
