//! The names in the game's `Data` folder, listed once.
//!
//! On Linux, each search for a missing name would otherwise list `Data` and every mod again.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::base::files::{self, Layers};

pub struct DataListing {
    /// The keys are the names in lower case. Only the top level of `Data` is listed.
    paths: BTreeMap<String, PathBuf>,
}

impl DataListing {
    pub fn of(data: &Layers) -> Result<Self> {
        Ok(Self { paths: data.by_name()? })
    }

    /// Returns the file that the game would open for `name`, or `None` if there is none.
    pub fn find(&self, name: &str) -> Result<Option<PathBuf>> {
        let Some(listed) = self.paths.get(&name.to_lowercase()) else { return Ok(None) };
        // On Linux, two names may differ only in letter case. The exact spelling then wins.
        let exact = listed.with_file_name(name);
        if !cfg!(windows) && exact != *listed && files::exists(&exact)? {
            return Ok(Some(exact));
        }
        // The name may be that of a link that leads nowhere.
        if files::exists(listed)? { Ok(Some(listed.clone())) } else { Ok(None) }
    }

    /// Whether anything has this name, in any letter case. Unlike `find`, this asks the disk nothing.
    pub fn has_name(&self, name: &str) -> bool {
        self.paths.contains_key(&name.to_lowercase())
    }

    /// Leaves out a file that is about to be removed.
    pub fn forget(&mut self, name: &str) {
        self.paths.remove(&name.to_lowercase());
    }

    /// Returns each name as it is spelled on disk, in the order of the alphabet.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.paths.values().filter_map(|path| path.file_name()?.to_str())
    }
}
