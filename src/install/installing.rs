//! The plan of an install.

use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};

use super::advice::{AdviceContext, Command, GHOST, ensure_not_deployed};
use super::choices::Remembered;
use super::finding::Finding;
use super::load_order::{ActivePlugin, LoadOrder, MOST_ACTIVE};
use super::plan::{Plan, Target};
use super::record::{Installed, ProfileLine, Record};
use super::setup::{InsertAt, Instance, List, MOD_NAME, Setup};
use crate::base::files;
use crate::base::write::{Contents, CopyName, Fingerprint};
use crate::generate::{ModFile, PLUGIN_FILE, handling};
use crate::plugin::vanilla::MASTER;

/// Mod Organizer 2 keeps the player's notes on the mod there too, so it is written only once.
const META_FILE: &str = "meta.ini";
/// As the tools that sort plugins step their times.
const ONE_PLACE: Duration = Duration::from_secs(60);

struct Installing<'a> {
    setup: &'a Setup,
    order: LoadOrder,
    record: Record,
    plan: Plan,
    /// These wait until the record is written.
    writes: Vec<(&'static str, Target, Option<Contents>)>,
    lists: Vec<(&'static str, String, std::path::PathBuf, List)>,
}

/// Copies come first, then the record, then the files, and activation last. So even a killed
/// install has lost nothing, and can be uninstalled.
pub fn install(setup: &Setup, mod_files: &[ModFile], choices: &Remembered) -> Result<Plan> {
    ensure_not_deployed(setup)?;
    let record = Record { choices: choices.clone(), ..Record::read(setup)?.unwrap_or_default() };
    let (order, plan) = (LoadOrder::of(setup)?, Plan::default());
    let mut work = Installing { setup, order, record, plan, writes: Vec::new(), lists: Vec::new() };

    let ghosts_time = work.lay_ghost()?;
    let before_patch = work.order.bashed_patch().and_then(|it| it.modified.checked_sub(ONE_PLACE));
    for file in mod_files {
        work.add(file, ghosts_time.or(before_patch).filter(|_| file.path == PLUGIN_FILE))?;
    }
    if setup.instance.is_some() && !files::contains(&setup.destination, META_FILE)? {
        let version = env!("CARGO_PKG_VERSION");
        let text = format!("[General]\r\ngameName=Oblivion\r\nmodid=0\r\nversion={version}\r\n");
        work.add(&ModFile { path: META_FILE.to_owned(), bytes: text.into_bytes() }, None)?;
    }
    work.activate()?;
    let obsolete = work.forget_obsolete(mod_files);
    work.finish(obsolete)
}

impl Installing<'_> {
    /// Wrye Bash cannot manage a plugin beside its own ghost. Returns the ghost's place in the order.
    fn lay_ghost(&mut self) -> Result<Option<SystemTime>> {
        let ghost = Target::ghost(self.setup)?;
        let Some(time) = ghost.present.as_ref().map(|it| it.modified) else { return Ok(None) };
        match self.record.files.get(PLUGIN_FILE) {
            Some(ours) => self.plan.keep_if_edited(self.setup, &ghost, *ours)?,
            None => {
                self.keep_theirs(&ghost)?;
                self.record
                    .files
                    .insert(ghost.name.clone(), Installed { crc32: 0, replaced: true });
            }
        }
        self.writes.push(("remove", ghost, None));
        Ok(time)
    }

    /// A new file gets `time`. A plugin that is replaced keeps its own.
    fn add(&mut self, ModFile { path, bytes }: &ModFile, time: Option<SystemTime>) -> Result<()> {
        let (file, earlier) = (Target::of(self.setup, path)?, self.record.files.get(path).copied());
        match earlier {
            Some(installed) => self.plan.keep_if_edited(self.setup, &file, installed)?,
            None => self.keep_theirs(&file)?,
        }
        let replaced = earlier.map_or(file.present.is_some(), |installed| installed.replaced);
        self.record
            .files
            .insert(path.clone(), Installed { crc32: crc32fast::hash(bytes), replaced });
        match &file.present {
            Some(present) if present.bytes == *bytes => {}
            Some(present) => {
                let new = handling(path).contents(bytes.clone(), Some(present));
                self.writes.push(("replace", file, Some(new)));
            }
            None => {
                // The empty name is the mod's own folder in Mod Organizer 2.
                let ends = [0].into_iter().chain(path.match_indices('/').map(|(end, _)| end));
                for folder in ends.filter_map(|end| path.get(..end)) {
                    if !files::contains(&self.setup.destination, folder)? {
                        self.record.folders.push(folder.to_owned());
                    }
                }
                let new = handling(path).contents(bytes.clone(), None);
                self.writes.push(("add", file, Some(Contents { modified: time, ..new })));
            }
        }
        Ok(())
    }

    fn keep_theirs(&mut self, file: &Target) -> Result<()> {
        let Some(theirs) = &file.present else { return Ok(()) };
        let copy = self.setup.replaced(&file.name)?;
        let earlier = Contents::of(&copy)?;
        let as_read = earlier.as_ref().map(Contents::fingerprint);
        if as_read == Some(theirs.fingerprint()) {
            return Ok(());
        }
        // An install that was killed has left its copy, and the file has changed since.
        if let Some(earlier) = earlier {
            let aside = self.plan.transaction.name_for_copy(&copy, CopyName::Kept)?;
            let name = format!("replaced/{}", file.name);
            self.plan.keep(self.setup, &name, aside, None, earlier);
        }
        self.plan.keep(self.setup, &file.name, copy, as_read, theirs.clone());
        Ok(())
    }

    fn activate(&mut self) -> Result<()> {
        let setup = self.setup;
        if !setup.data.contains(MASTER)? {
            self.plan.findings.push(Finding::problem(
                format!("{MASTER} is missing, as it is in Nehrim. Without it the mod would crash the game, so it was not activated."),
                "Verify or reinstall the game.",
            ));
            return Ok(());
        }
        ensure!(
            self.order.plugins.iter().filter(|it| !it.is_named(PLUGIN_FILE)).count() < MOST_ACTIVE,
            "{MOST_ACTIVE} plugins are active, which is the game's limit; deactivate one"
        );
        if let Some(instance) = &setup.instance {
            return self.enable_in(instance);
        }
        let mut list = setup.read_active_list()?;
        if !list.contains(PLUGIN_FILE) {
            list.insert(PLUGIN_FILE, InsertAt::End);
            self.record.activated = true;
            self.record.made_active_list |= list.as_read.is_none();
            self.lists.push(("activate", PLUGIN_FILE.to_owned(), setup.active_list.clone(), list));
        }
        Ok(())
    }

    fn enable_in(&mut self, instance: &Instance) -> Result<()> {
        let patch = self.order.bashed_patch().map(|it: &ActivePlugin| it.name.clone());
        let in_game = patch.as_ref().map(|it| self.setup.code_page.encode(it).0.into_owned());
        let before = |name: Option<_>| name.map_or(InsertAt::End, InsertAt::Before);
        for (verb, path, line, place) in [
            ("enable", instance.mod_list()?, format!("+{MOD_NAME}"), InsertAt::Top),
            (
                "order",
                instance.order_list()?,
                PLUGIN_FILE.to_owned(),
                before(patch.as_ref().map(String::as_bytes)),
            ),
            (
                "activate",
                self.setup.active_list.clone(),
                PLUGIN_FILE.to_owned(),
                before(in_game.as_deref()),
            ),
        ] {
            let (mut list, switched_off) = (List::read(&path)?, line.replace('+', "-"));
            // Until it has a list of the order, it goes by the files' times. One line would end that.
            let is_unwritten = verb == "order" && list.names(encoding_rs::UTF_8).next().is_none();
            if list.contains(&line) || is_unwritten {
                continue;
            }
            let was_switched_off = list.contains(&switched_off);
            if was_switched_off {
                list.set_sign(&switched_off, b'+');
            } else {
                list.insert(&line, place);
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = format!("{}/{name}", instance.profile_name());
            if !self.record.profile_lines.iter().any(|it| it.list == name) {
                let (line, made_list) = (line.clone(), list.as_read.is_none());
                self.record.profile_lines.push(ProfileLine {
                    list: name,
                    line,
                    made_list,
                    was_switched_off,
                });
            }
            self.lists.push((verb, line, path, list));
        }
        Ok(())
    }

    /// Takes the files that this build lacks out of the record, and returns them.
    fn forget_obsolete(&mut self, mod_files: &[ModFile]) -> Vec<(String, Installed)> {
        let is_obsolete = |name: &String, _: &mut Installed| {
            let is_built = mod_files.iter().any(|file| file.path.eq_ignore_ascii_case(name));
            // No build has these two, and they wait for the uninstall.
            let stays = name == META_FILE || name.ends_with(GHOST);
            !is_built && !stays
        };
        self.record.files.extract_if(.., is_obsolete).collect()
    }

    fn finish(self, obsolete: Vec<(String, Installed)>) -> Result<Plan> {
        let Self { setup, order, mut record, mut plan, writes, lists } = self;
        record.folders.sort();
        record.folders.dedup();
        let new = Some(Contents::new(record.to_bytes()?));
        plan.transaction.set(setup.record(), Fingerprint::of_file(&setup.record())?, new);
        for (verb, file, new) in writes {
            plan.set_file(verb, file, new);
        }
        for (name, ours) in obsolete {
            let copy = ours.replaced.then(|| setup.replaced(&name)).transpose()?;
            plan.take_out(setup, Target::of(setup, &name)?, ours, copy.as_deref())?;
        }
        plan.remove_empty_folders(setup, &record)?;
        for (verb, line, path, list) in lists {
            plan.set_list(verb, &line, &path, &list, false);
        }
        let context =
            AdviceContext { setup, order: &order, command: Command::Install, plugin: PLUGIN_FILE };
        plan.findings.extend(context.findings()?);
        Ok(plan)
    }
}
