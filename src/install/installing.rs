//! Plans an install or an update.
//!
//! The plan keeps copies first, then writes the record, then the mod's files, and activates the
//! plugin last. So even a killed install has lost nothing, and can be uninstalled.

use std::time::SystemTime;

use anyhow::Result;

use super::activation::activate;
use super::advice::{AdviceContext, Command, ensure_not_deployed};
use super::finding::{Code, Finding};
use super::list_edit::ListEdit;
use super::load_order::LoadOrder;
use super::plan::{Plan, Verb};
use super::plugin_time;
use super::record::{InstalledFile, Record, RecordedChoices};
use super::setup::Setup;
use super::target::Target;
use crate::base::files;
use crate::base::write::{Contents, CopyName, Fingerprint};
use crate::generate::{GHOST, ModFile, PLUGIN_FILE, VERSION, handling, is_our_plugin};
use crate::plugin::vanilla::MASTER;

/// Mod Organizer 2 keeps the player's notes on the mod in this file, so it is written only once.
const META_FILE: &str = "meta.ini";

/// What an install puts into the game.
pub struct Payload {
    pub files: Vec<ModFile>,
    pub choices: RecordedChoices,
}

impl Payload {
    /// Returns the name of the plugin among the files.
    fn plugin(&self) -> &str {
        let mut paths = self.files.iter().map(|file| file.path.as_str());
        paths.find(|path| is_our_plugin(path)).unwrap_or(PLUGIN_FILE)
    }
}

struct Planner<'a> {
    setup: &'a Setup,
    plugin: &'a str,
    record: Record,
    plan: Plan,
    /// These join the plan only after the record, which is complete once they are all known.
    file_changes: Vec<FileChange>,
}

struct FileChange {
    verb: Verb,
    file: Target,
    /// This is `None` for a file that is removed.
    new: Option<Contents>,
}

pub fn plan_install(setup: &Setup, payload: &Payload) -> Result<Plan> {
    ensure_not_deployed(setup)?;
    let mut record = Record::read(setup)?.unwrap_or_default();
    record.choices = payload.choices.clone();
    record.version = Some(VERSION.to_owned());
    let mut order = LoadOrder::of(setup)?;
    let plugin = payload.plugin();
    let mut planner =
        Planner { setup, plugin, record, plan: Plan::default(), file_changes: Vec::new() };

    let time_of_ghost = planner.remove_ghosted_plugin()?;
    let leaving = [plugin, planner.record.plugin().unwrap_or(plugin)];
    let time_of_plugin = plugin_time::for_new_plugin(&order, time_of_ghost, &leaving)?;
    for file in &payload.files {
        let time = if file.path == plugin { Some(time_of_plugin) } else { None };
        planner.put_file(file, time)?;
    }
    if setup.instance.is_some() && !files::contains(&setup.destination, META_FILE)? {
        planner.put_file(&meta_file(), None)?;
    }
    let list_edits = planner.activate(&order)?;
    let obsolete = planner.forget_obsolete(&payload.files);
    let deleted_plugin = deleted_plugin(&obsolete);

    let mut plan = planner.finish(obsolete)?;
    for edit in &list_edits {
        edit.add_to(&mut plan);
    }
    if let Some(deleted) = &deleted_plugin {
        let command = Command::Uninstall;
        plan.add_findings(AdviceContext { setup, order: &order, command, plugin: deleted })?;
        order.in_data.forget(deleted);
    }
    plan.add_findings(AdviceContext { setup, order: &order, command: Command::Install, plugin })?;
    if plan.is_empty() {
        plan.findings.retain(|finding| finding.code != Code::Mo2OtherProfiles);
    }
    Ok(plan)
}

/// Returns the plugin of an earlier install, if it goes and no replaced file returns in its place.
fn deleted_plugin(obsolete: &[(String, InstalledFile)]) -> Option<String> {
    let (name, _) = obsolete.iter().find(|(name, file)| is_our_plugin(name) && !file.replaced)?;
    Some(name.clone())
}

fn meta_file() -> ModFile {
    let text = format!("[General]\r\ngameName=Oblivion\r\nmodid=0\r\nversion={VERSION}\r\n");
    ModFile { path: META_FILE.to_owned(), bytes: text.into_bytes() }
}

impl Planner<'_> {
    /// Wrye Bash cannot manage a plugin beside a ghosted copy of it. Returns that copy's file
    /// time, which is its place in the load order.
    fn remove_ghosted_plugin(&mut self) -> Result<Option<SystemTime>> {
        let ghost = Target::ghost_of(self.setup, self.plugin)?;
        let Some(present) = &ghost.present else { return Ok(None) };
        let time = present.modified;
        if let Some(ours) = self.record.files.get(self.plugin) {
            self.plan.keep_if_edited(self.setup, &ghost, *ours)?;
        } else {
            self.keep_replaced(&ghost)?;
            // We write nothing under this name. The entry only makes an uninstall restore it.
            let entry = InstalledFile { crc32: 0, replaced: true };
            self.record.files.insert(ghost.name.clone(), entry);
        }
        self.file_changes.push(FileChange { verb: Verb::Remove, file: ghost, new: None });
        Ok(time)
    }

    /// Adds or replaces one file. Only one that is new gets `time`.
    fn put_file(&mut self, mod_file: &ModFile, time: Option<SystemTime>) -> Result<()> {
        let ModFile { path, bytes } = mod_file;
        let file = Target::of(self.setup, path)?;
        let replaced = if let Some(installed) = self.record.files.get(path) {
            self.plan.keep_if_edited(self.setup, &file, *installed)?;
            installed.replaced
        } else {
            self.keep_replaced(&file)?;
            file.present.is_some()
        };
        let entry = InstalledFile { crc32: crc32fast::hash(bytes), replaced };
        self.record.files.insert(path.clone(), entry);

        if file.present.as_ref().is_some_and(|present| present.bytes == *bytes) {
            return Ok(());
        }
        let mut new = handling(path).contents(bytes.clone(), file.present.as_ref());
        let mut verb = Verb::Replace;
        if file.present.is_none() {
            verb = Verb::Add;
            new.modified = time;
            self.record_new_folders(path)?;
        }
        self.file_changes.push(FileChange { verb, file, new: Some(new) });
        Ok(())
    }

    /// Notes the folders above `path` that do not exist yet, so that an uninstall removes them.
    fn record_new_folders(&mut self, path: &str) -> Result<()> {
        let mut rest = path;
        // The last turn has the empty name, which is the mod's own folder in Mod Organizer 2.
        while !rest.is_empty() {
            let (folder, _) = rest.rsplit_once('/').unwrap_or_default();
            if !files::contains(&self.setup.destination, folder)? {
                self.record.folders.push(folder.to_owned());
            }
            rest = folder;
        }
        Ok(())
    }

    /// Keeps a copy of another mod's file that is about to be replaced.
    fn keep_replaced(&mut self, file: &Target) -> Result<()> {
        let Some(theirs) = &file.present else { return Ok(()) };
        let copy = self.setup.replaced_copy(&file.name)?;
        let earlier_copy = Contents::of(&copy)?;
        let copy_as_read = earlier_copy.as_ref().map(Contents::fingerprint);
        if copy_as_read == Some(theirs.fingerprint()) {
            return Ok(());
        }
        // An install that was killed has left its copy, and the file has changed since.
        if let Some(earlier_copy) = earlier_copy {
            let aside = self.plan.transaction.name_for_copy(&copy, CopyName::Kept)?;
            let name = format!("replaced/{}", file.name);
            self.plan.keep(self.setup, &name, aside, None, earlier_copy);
        }
        self.plan.keep(self.setup, &file.name, copy, copy_as_read, theirs.clone());
        Ok(())
    }

    fn activate(&mut self, order: &LoadOrder) -> Result<Vec<ListEdit>> {
        if self.setup.data.contains(MASTER)? {
            return activate(self.setup, order, self.plugin, &mut self.record);
        }
        self.plan.findings.push(Finding::problem(
            Code::GameMasterMissing,
            format!(
                "{MASTER} is missing, as it is in Nehrim. Without it the mod would crash the \
                 game, so it was not activated."
            ),
            "Verify or reinstall the game.",
        ));
        Ok(Vec::new())
    }

    /// Takes the files that this build lacks out of the record, and returns them by name.
    fn forget_obsolete(&mut self, mod_files: &[ModFile]) -> Vec<(String, InstalledFile)> {
        let is_obsolete = |name: &String, _: &mut InstalledFile| {
            let is_built = mod_files.iter().any(|file| file.path.eq_ignore_ascii_case(name));
            // No build has these two files, and they stay in the record until the uninstall.
            let stays = name == META_FILE || name.ends_with(GHOST);
            !is_built && !stays
        };
        self.record.files.extract_if(.., is_obsolete).collect()
    }

    /// Adds the record to the plan, and then the changes to the mod's files.
    fn finish(self, obsolete: Vec<(String, InstalledFile)>) -> Result<Plan> {
        let Self { setup, mut record, mut plan, file_changes, .. } = self;
        record.folders.sort();
        record.folders.dedup();
        let old_record = Fingerprint::of_file(&setup.record())?;
        let new_record = Contents::new(record.to_bytes()?);
        plan.transaction.set(setup.record(), old_record, Some(new_record));

        for change in file_changes {
            plan.set_file(setup, change.verb, change.file, change.new);
        }
        for (name, ours) in obsolete {
            let copy = if ours.replaced { Some(setup.replaced_copy(&name)?) } else { None };
            plan.take_out(setup, Target::installed(setup, &name)?, ours, copy.as_deref())?;
        }
        plan.remove_empty_folders(setup, &record)?;
        Ok(plan)
    }
}
