//! What an install or uninstall will do, worked out before anything is touched.
//!
//! Each change is added twice: as a step for the player to read, and to the transaction that
//! carries it out.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::advice::AdviceContext;
use super::finding::{Code, Finding};
use super::record::{InstalledFile, Record};
use super::setup::Setup;
use super::target::Target;
use crate::base::files::{self, shown};
use crate::base::write::{Contents, Fingerprint, Transaction};
use crate::generate::{bulk_folder, handling};

#[derive(Debug, Default)]
pub struct Plan {
    pub steps: Vec<PlanStep>,
    pub findings: Vec<Finding>,
    pub(super) transaction: Transaction,
}

/// One line of a plan, such as "add Data/RealisticFatigue.esp".
#[derive(Debug)]
pub struct PlanStep {
    pub verb: Verb,
    pub object: String,
    /// The many sound files of one folder are shown as one line, under this name.
    pub bulk_folder: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Keep,
    Add,
    Replace,
    Remove,
    Restore,
    Enable,
    Order,
    Activate,
    Deactivate,
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Keep => "keep",
            Self::Add => "add",
            Self::Replace => "replace",
            Self::Remove => "remove",
            Self::Restore => "restore",
            Self::Enable => "enable",
            Self::Order => "order",
            Self::Activate => "activate",
            Self::Deactivate => "deactivate",
        }
    }
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.transaction.is_empty()
    }

    /// Adds what the advisers find in `context`, less what the plan says already.
    pub(super) fn add_findings(&mut self, context: AdviceContext) -> Result<()> {
        for finding in context.findings()? {
            if self.findings.iter().all(|known| known.message != finding.message) {
                self.findings.push(finding);
            }
        }
        Ok(())
    }

    /// Keeps the `contents` of the file `name` at the path `copy`, which now holds `old`.
    pub(super) fn keep(
        &mut self,
        setup: &Setup,
        name: &str,
        copy: PathBuf,
        old: Option<Fingerprint>,
        contents: Contents,
    ) {
        let object = format!("the present {name} as {}", shown_short(setup, &copy));
        self.steps.push(PlanStep { verb: Verb::Keep, object, bulk_folder: None });
        self.transaction.set(copy, old, Some(contents));
    }

    /// Keeps a copy of an installed file that has changed since, as an edited INI has.
    pub(super) fn keep_if_edited(
        &mut self,
        setup: &Setup,
        file: &Target,
        installed: InstalledFile,
    ) -> Result<()> {
        if let Some(present) = &file.present
            && !installed.matches(present)
        {
            let naming = handling(&file.name).copy_name;
            let copy = self.transaction.name_for_copy(&setup.edited_copy(&file.name), naming)?;
            self.keep(setup, &file.name, copy, None, present.clone());
        }
        Ok(())
    }

    /// Removes an installed file, or puts back the one that it replaced. `ours` is what we wrote
    /// there, and `replaced_copy` is where the replaced file lies, if there was one.
    pub(super) fn take_out(
        &mut self,
        setup: &Setup,
        file: Target,
        ours: InstalledFile,
        replaced_copy: Option<&Path>,
    ) -> Result<()> {
        let mut original = None;
        if let Some(copy) = replaced_copy {
            original = Contents::of(copy)?;
            if original.is_none() {
                self.findings.push(missing_copy(copy, &file.name));
                // The player may have put the original back by hand.
                if file.present.as_ref().is_some_and(|present| !ours.matches(present)) {
                    return Ok(());
                }
            }
        }
        self.keep_if_edited(setup, &file, ours)?;
        let copy_as_read = original.as_ref().map(Contents::fingerprint);
        let verb = if original.is_some() { Verb::Restore } else { Verb::Remove };
        self.set_file(setup, verb, file, original);
        if let Some(copy) = replaced_copy {
            self.remove_own_file(setup, copy, copy_as_read);
        }
        Ok(())
    }

    /// Removes a file below rf-gen's own folder, and the folders that are then empty.
    pub(super) fn remove_own_file(&mut self, setup: &Setup, path: &Path, old: Option<Fingerprint>) {
        let above = path.ancestors().skip(1);
        let own_folders = above.take_while(|folder| folder.starts_with(&setup.own_folder));
        self.transaction.remove_if_empty(own_folders.map(Path::to_owned));
        self.transaction.set(path.to_owned(), old, None);
    }

    /// Removes those folders that the install made, and that are empty in the end.
    pub(super) fn remove_empty_folders(&mut self, setup: &Setup, record: &Record) -> Result<()> {
        for folder in &record.folders {
            let path = files::join_ignoring_case(&setup.destination, folder)?;
            self.transaction.remove_if_empty([path]);
        }
        Ok(())
    }

    /// Gives one of the mod's files `new` contents, or removes it if that is `None`.
    pub(super) fn set_file(
        &mut self,
        setup: &Setup,
        verb: Verb,
        file: Target,
        new: Option<Contents>,
    ) {
        let folder = match setup.instance {
            None => "Data".to_owned(),
            Some(_) => shown_short(setup, &setup.destination),
        };
        self.steps.push(PlanStep {
            verb,
            object: format!("{folder}/{}", file.name),
            bulk_folder: bulk_folder(&file.name).map(|bulk| format!("{folder}/{bulk}")),
        });
        let old = file.present.as_ref().map(Contents::fingerprint);
        self.transaction.set(files::as_spelled(&file.path), old, new);
    }
}

/// Shows a path from the folder of the game or of Mod Organizer 2, which the plan's title names.
fn shown_short(setup: &Setup, path: &Path) -> String {
    shown(path.strip_prefix(setup.locked_folder()).unwrap_or(path))
}

fn missing_copy(copy: &Path, name: &str) -> Finding {
    Finding::warning(
        Code::ReplacedCopyMissing,
        format!("{} is missing, so the earlier {name} cannot be put back.", shown(copy)),
        "If you want it, install that mod again.",
    )
}
