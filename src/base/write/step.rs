//! The change of one file. Each part looks at what is on disk, so it can follow a kill at any point.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::contents::Fingerprint;
use super::deliver::name_for_copy;
use super::disk;
use crate::base::files::{self, shown};

/// `old` and `new` are nothing where there is no file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    /// Not a `PathBuf`, which JSON holds only if it is Unicode.
    pub path: OsString,
    pub old: Option<Fingerprint>,
    pub new: Option<Fingerprint>,
    /// The file of which the new one is a backup.
    pub copy_of: Option<OsString>,
}

impl Step {
    pub fn target(&self) -> &Path {
        Path::new(&self.path)
    }

    /// Holds the new file until the step is taken, and the old one after.
    pub fn spare(&self) -> PathBuf {
        self.beside("tmp")
    }

    /// Holds a file for an instant, where two cannot trade places at once.
    fn halfway(&self) -> PathBuf {
        self.beside("swap")
    }

    /// Its length does not grow with the target's name, which may be at the limit.
    fn beside(&self, extension: &str) -> PathBuf {
        let name = self.target().file_name().unwrap_or_default().as_encoded_bytes();
        self.target().with_file_name(format!(".rf-gen-{:08x}.{extension}", crc32fast::hash(name)))
    }

    pub fn take(&self) -> Result<()> {
        let changed = || {
            let remedy = "close the game and your mod manager, then try again";
            format!("{} changed meanwhile, and was left alone; {remedy}", shown(self.target()))
        };
        ensure!(files::is_taken(self.target())? == self.old.is_some(), changed());
        self.trade(self.old.is_some(), self.new.is_some())?;
        // Only now that the old file is out of everyone's reach is it safe to look.
        ensure!(self.old.is_none() || holds(&self.spare(), self.old)?, changed());
        Ok(())
    }

    pub fn is_taken(&self) -> Result<bool> {
        Ok(!files::is_taken(&self.halfway())? && holds(self.target(), self.new)?)
    }

    /// Puts the old file back if the step was taken, and lets the new one go.
    pub fn undo(&self) -> Result<()> {
        let (target, spare, halfway) = (self.target(), &self.spare(), &self.halfway());
        if files::is_taken(halfway)? {
            let free = if files::is_taken(target)? { spare } else { target };
            if files::is_taken(free)? {
                self.rescue(halfway)
            } else {
                disk::rename(halfway, free, target)
            }?;
        }
        // A backup that is a second name for its original changes with it.
        let original = self
            .copy_of
            .as_ref()
            .map(|it| Fingerprint::of_file(Path::new(it)))
            .transpose()?
            .flatten();
        let is_new = |path: &Path| {
            Ok::<_, anyhow::Error>(
                holds(path, self.new)? || (original.is_some() && holds(path, original)?),
            )
        };
        let has_spare = files::is_taken(spare)?;
        if has_spare == self.old.is_some() && is_new(target)? {
            self.trade(self.new.is_some(), has_spare)?;
        }
        if is_new(spare)? { disk::remove(spare) } else { self.rescue(spare) }
    }

    /// After a kill: lets the old file go, if it is the one that was meant.
    pub fn finish(&self) -> Result<()> {
        let spare = &self.spare();
        if holds(spare, self.old)? { disk::remove(spare) } else { self.rescue(spare) }
    }

    /// Gives a file that is not ours to drop a name that can be seen.
    pub fn rescue(&self, path: &Path) -> Result<()> {
        if files::is_taken(path)? {
            disk::rename(path, &name_for_copy(self.target())?, self.target())?;
        }
        Ok(())
    }

    fn trade(&self, has_target: bool, has_spare: bool) -> Result<()> {
        let (target, spare, halfway) = (self.target(), &self.spare(), &self.halfway());
        let moves: &[(&Path, &Path)] = match (has_target, has_spare) {
            (true, true) if disk::exchange(target, spare)? => &[],
            (true, true) => &[(target, halfway), (spare, target), (halfway, spare)],
            (true, false) => &[(target, spare)],
            (false, _) => &[(spare, target)],
        };
        moves.iter().try_for_each(|(from, to)| disk::rename(from, to, target))
    }
}

fn holds(path: &Path, contents: Option<Fingerprint>) -> Result<bool> {
    match files::metadata(path)? {
        Some(found) if found.is_file() => {
            Ok(contents.is_some() && Fingerprint::of_file(path)? == contents)
        }
        found => Ok(found.is_none() && contents.is_none()),
    }
}
