//! What an install or uninstall will do, worked out before anything is touched.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::advice::GHOST;
use super::finding::Finding;
use super::record::{Installed, Record};
use super::setup::{List, Setup};
use crate::base::files::{self, shown};
use crate::base::write::{Contents, Fingerprint, Lock, Transaction};
use crate::generate::{PLUGIN_FILE, bulk_folder, handling};

#[derive(Debug)]
pub struct Step {
    pub verb: &'static str,
    pub what: String,
    /// The folder, as it is shown, if the step is on one of its many like files.
    pub bulk_folder: Option<String>,
}

#[derive(Debug, Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    pub findings: Vec<Finding>,
    pub(super) transaction: Transaction,
}

impl Plan {
    /// Plans again once no other rf-gen can change the game, and carries that out. A game that
    /// needs no change may be read-only.
    pub fn carry_out(
        setup: &Setup,
        make: impl Fn() -> Result<Option<Self>>,
    ) -> Result<Option<Self>> {
        let plan = make()?;
        if plan.as_ref().is_none_or(|it| it.transaction.is_empty()) {
            return Ok(plan);
        }
        let lock = Lock::take(setup.locked_folder())?;
        let plan = make()?;
        if let Some(plan) = &plan {
            plan.transaction.run(&lock)?;
        }
        Ok(plan)
    }

    /// Writes the `contents` of the file `name` to `copy`, which now holds `old`.
    pub(super) fn keep(
        &mut self,
        setup: &Setup,
        name: &str,
        copy: PathBuf,
        old: Option<Fingerprint>,
        contents: Contents,
    ) {
        let copy_name = shown(copy.strip_prefix(setup.locked_folder()).unwrap_or(&copy));
        let what = format!("the present {name} as {copy_name}");
        self.steps.push(Step { verb: "keep", what, bulk_folder: None });
        self.transaction.set(copy, old, Some(contents));
    }

    /// Keeps an installed file that has changed since, as an edited INI has.
    pub(super) fn keep_if_edited(
        &mut self,
        setup: &Setup,
        file: &Target,
        installed: Installed,
    ) -> Result<()> {
        if let Some(present) = &file.present
            && !installed.is(present)
        {
            let style = handling(&file.name).copy_name;
            let copy = self.transaction.name_for_copy(&setup.edited(&file.name), style)?;
            self.keep(setup, &file.name, copy, None, present.clone());
        }
        Ok(())
    }

    /// Removes an installed file, or puts back the one that it replaced. `ours` is what we wrote
    /// there, and `copy` is where the replaced file lies, if there was one.
    pub(super) fn take_out(
        &mut self,
        setup: &Setup,
        file: Target,
        ours: Installed,
        copy: Option<&Path>,
    ) -> Result<()> {
        let original = copy.map(Contents::of).transpose()?.flatten();
        if let Some(copy) = copy
            && original.is_none()
        {
            let name = &file.name;
            self.findings.push(Finding::warning(
                format!("{} is missing, so the earlier {name} cannot be put back.", shown(copy)),
                "If you want it, install that mod again.",
            ));
            // The player may have put it back by hand.
            if file.present.as_ref().is_some_and(|present| !ours.is(present)) {
                return Ok(());
            }
        }
        self.keep_if_edited(setup, &file, ours)?;
        let as_kept = original.as_ref().map(Contents::fingerprint);
        let verb = if original.is_some() { "restore" } else { "remove" };
        self.set_file(verb, file, original);
        if let Some(copy) = copy {
            self.remove_own_file(setup, copy, as_kept);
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
            self.transaction
                .remove_if_empty([files::join_ignoring_case(&setup.destination, folder)?]);
        }
        Ok(())
    }

    pub(super) fn set_file(&mut self, verb: &'static str, file: Target, new: Option<Contents>) {
        let in_folder = |name: &str| format!("{}/{name}", file.folder_shown);
        let (what, bulk_folder) = (in_folder(&file.name), bulk_folder(&file.name).map(in_folder));
        self.steps.push(Step { verb, what, bulk_folder });
        self.transaction.set(
            files::as_spelled(&file.path),
            file.present.as_ref().map(Contents::fingerprint),
            new,
        );
    }

    /// A list that is left empty goes, if the install made it.
    pub(super) fn set_list(
        &mut self,
        verb: &'static str,
        line: &str,
        path: &Path,
        list: &List,
        was_made: bool,
    ) {
        let what = format!("{} in {}", line.trim_start_matches('+'), shown(path));
        self.steps.push(Step { verb, what, bulk_folder: None });
        let bytes = Some(list.bytes()).filter(|bytes| !(bytes.is_empty() && was_made));
        self.transaction.set(files::as_spelled(path), list.as_read, bytes.map(Contents::new));
    }
}

/// The place of one of the mod's files, and what is there now.
pub struct Target {
    /// Its path below `Data`.
    pub name: String,
    pub path: PathBuf,
    pub present: Option<Contents>,
    folder_shown: String,
}

impl Target {
    pub fn of(setup: &Setup, name: &str) -> Result<Self> {
        let folder = &setup.destination;
        let folder_shown = match setup.instance {
            None => "Data".to_owned(),
            Some(_) => shown(folder.strip_prefix(setup.locked_folder()).unwrap_or(folder)),
        };
        let path = files::join_ignoring_case(folder, name)?;
        let remedy = "remove the mod there, or give that manager the zip of `rf-gen package`";
        ensure!(
            !files::is_link(&path)?,
            "{} is a link, such as Vortex makes; {remedy}",
            shown(&path)
        );
        Ok(Self { name: name.to_owned(), present: Contents::of(&path)?, path, folder_shown })
    }

    pub fn ghost(setup: &Setup) -> Result<Self> {
        Self::of(setup, &format!("{PLUGIN_FILE}{GHOST}"))
    }
}
