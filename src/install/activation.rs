//! Switches the mod on and off in the lists of the game and of Mod Organizer 2 (MO2).
//!
//! Only one plugin of ours may be active: the whole mod, or one that has only game settings. Each
//! line that an install adds or removes is noted in its record, so that an uninstall can undo that.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::list_edit::{ListEdit, ListEdits};
use super::load_order::{LoadOrder, MOST_ACTIVE};
use super::plan::Verb;
use super::record::{ProfileLine, Record, RemovedLine};
use super::setup::{InsertAt, Instance, Setup};
use crate::base::{Failure, files};
use crate::generate::is_our_plugin;

/// Returns the changes that make the game load `plugin` and no other plugin of ours, and notes them
/// in `record`.
pub fn activate(
    setup: &Setup,
    order: &LoadOrder,
    plugin: &str,
    record: &mut Record,
) -> Result<Vec<ListEdit>> {
    let others = order.plugins.iter().filter(|other| !is_our_plugin(&other.name));
    ensure!(
        others.count() < MOST_ACTIVE,
        Failure::new(
            format!("{MOST_ACTIVE} plugins are active, which is the game's limit"),
            "deactivate one",
        )
    );
    let mut activation = Activation { setup, plugin, record, lists: ListEdits::new(setup) };
    match &setup.instance {
        Some(instance) => activation.activate_in_profile(instance, order)?,
        None => activation.activate_in_game()?,
    }
    Ok(activation.lists.into_changed())
}

struct Activation<'a> {
    setup: &'a Setup,
    plugin: &'a str,
    record: &'a mut Record,
    lists: ListEdits<'a>,
}

/// A line that one of the profile's lists must have.
struct WantedLine<'a> {
    verb: Verb,
    path: PathBuf,
    line: String,
    place: InsertAt<'a>,
}

impl Activation<'_> {
    fn activate_in_game(&mut self) -> Result<()> {
        let path = &self.setup.active_list;
        if let Some(earlier) = self.record.added_plugin()
            && earlier != self.plugin
        {
            self.lists.open(path)?.remove(earlier);
            self.record.set_added_plugin(None);
        }
        self.deactivate_our_other_plugins(None)?;
        self.undo_removal(path, None)?;

        let edit = self.lists.open(path)?;
        if !edit.list.contains(self.plugin) {
            edit.insert(Verb::Activate, self.plugin, InsertAt::End);
            self.record.set_added_plugin(Some(self.plugin));
            self.record.made_active_list |= edit.list.as_read.is_none();
        }
        Ok(())
    }

    fn activate_in_profile(&mut self, instance: &Instance, order: &LoadOrder) -> Result<()> {
        self.replace_earlier_plugin_in_profiles(instance)?;
        // The plugin goes before a Bashed Patch. MO2 writes that patch's name as UTF-8 in its list
        // of the order, and in the game's code page in its list of active plugins.
        let patch = order.bashed_patch().map(|patch| patch.name.as_str());
        let patch_in_code_page = patch.map(|name| self.setup.code_page.encode(name).0);
        let in_mod_list = WantedLine {
            verb: Verb::Enable,
            path: instance.mod_list()?,
            line: format!("+{}", self.setup.mod_name()),
            place: InsertAt::Top,
        };
        let in_order_list = WantedLine {
            verb: Verb::Order,
            path: instance.order_list()?,
            line: self.plugin.to_owned(),
            place: patch.map(str::as_bytes).map_or(InsertAt::End, InsertAt::Before),
        };
        let in_active_list = WantedLine {
            verb: Verb::Activate,
            path: self.setup.active_list.clone(),
            line: self.plugin.to_owned(),
            place: patch_in_code_page.as_deref().map_or(InsertAt::End, InsertAt::Before),
        };
        self.add_line(instance, in_mod_list)?;
        self.add_line(instance, in_order_list)?;

        let active_list_name = name_in_record(instance, &in_active_list.path);
        self.deactivate_our_other_plugins(Some(&active_list_name))?;
        self.undo_removal(&in_active_list.path, Some(&active_list_name))?;
        self.add_line(instance, in_active_list)
    }

    /// Gives the plugin the place of the one that an earlier install added. All profiles share the
    /// mod's folder, so the earlier plugin is gone from each of them.
    fn replace_earlier_plugin_in_profiles(&mut self, instance: &Instance) -> Result<()> {
        for added in std::mem::take(&mut self.record.profile_lines) {
            if !is_our_plugin(&added.line) || added.line == self.plugin {
                self.record.profile_lines.push(added);
                continue;
            }
            let path = files::join_ignoring_case(&instance.profiles, &added.list)?;
            self.undo_removal(&path, Some(&added.list))?;
            let edit = self.lists.open(&path)?;
            if edit.list.contains(&added.line) && !edit.list.contains(self.plugin) {
                let is_order_list = files::lower_case_name(&path) == "loadorder.txt";
                let verb = if is_order_list { Verb::Order } else { Verb::Activate };
                edit.insert(verb, self.plugin, InsertAt::Before(added.line.as_bytes()));
                let line = self.plugin.to_owned();
                self.record.profile_lines.push(ProfileLine { line, ..added.clone() });
            }
            edit.remove(&added.line);
        }
        Ok(())
    }

    /// Deactivates the plugins of ours that the player has activated, such as one from a zip.
    /// `profile_list` is the record's name for the list of active plugins under MO2.
    fn deactivate_our_other_plugins(&mut self, profile_list: Option<&str>) -> Result<()> {
        let edit = self.lists.open(&self.setup.active_list)?;
        let names: Vec<String> = edit.list.names(self.setup.code_page).collect();
        for (index, name) in names.iter().enumerate() {
            let is_rival = is_our_plugin(name) && !name.eq_ignore_ascii_case(self.plugin);
            if !is_rival || !edit.list.contains(name) {
                continue;
            }
            edit.remove(name);
            self.record.take_removed_line(profile_list, name);
            self.record.removed_lines.push(RemovedLine {
                profile_list: profile_list.map(str::to_owned),
                line: name.clone(),
                next_line: names.get(index + 1).cloned(),
            });
        }
        Ok(())
    }

    /// Puts the plugin's line back into the list at `path`, if an earlier install removed it.
    fn undo_removal(&mut self, path: &Path, profile_list: Option<&str>) -> Result<()> {
        if let Some(mut removed) = self.record.take_removed_line(profile_list, self.plugin) {
            removed.next_line = self.record.next_line_that_stayed(&removed);
            put_back(self.setup, self.lists.open(path)?, &removed);
        }
        Ok(())
    }

    fn add_line(&mut self, instance: &Instance, wanted: WantedLine) -> Result<()> {
        let WantedLine { verb, path, line, place } = wanted;
        let edit = self.lists.open(&path)?;
        // MO2 sorts by file time while loadorder.txt is empty. Adding a line would change the
        // order, so it is left empty.
        let is_empty = edit.list.names(encoding_rs::UTF_8).next().is_none();
        if edit.list.contains(&line) || (verb == Verb::Order && is_empty) {
            return Ok(());
        }
        let was_switched_off = edit.list.contains(&switched_off(&line));
        if was_switched_off {
            edit.list.set_sign(&switched_off(&line), b'+');
            edit.note(verb, &line);
        } else {
            edit.insert(verb, &line, place);
        }
        let list = name_in_record(instance, &path);
        // An earlier install knows better how the list first was.
        if self.record.profile_lines.iter().all(|recorded| recorded.list != list) {
            let made_list = edit.list.as_read.is_none();
            self.record.profile_lines.push(ProfileLine { list, line, made_list, was_switched_off });
        }
        Ok(())
    }
}

/// Returns the changes that take back what `activate` noted in `record`.
pub fn deactivate(setup: &Setup, record: &Record) -> Result<Vec<ListEdit>> {
    let mut lists = ListEdits::new(setup);
    for removed in record.removed_lines.iter().rev() {
        let path = match (&setup.instance, &removed.profile_list) {
            (Some(instance), Some(list)) => files::join_ignoring_case(&instance.profiles, list)?,
            _ => setup.active_list.clone(),
        };
        let edit = lists.open(&path)?;
        // A list that is gone, as that of a deleted profile is, must not be made again.
        if edit.list.as_read.is_some() {
            put_back(setup, edit, removed);
        }
    }
    if let Some(plugin) = record.added_plugin() {
        let edit = lists.open(&setup.active_list)?;
        edit.remove(plugin);
        edit.remove_if_empty = record.made_active_list;
    }
    if let Some(instance) = &setup.instance {
        for added in record.profile_lines.iter().rev() {
            let path = files::join_ignoring_case(&instance.profiles, &added.list)?;
            take_back(lists.open(&path)?, added);
        }
    }
    Ok(lists.into_changed())
}

fn put_back(setup: &Setup, edit: &mut ListEdit, removed: &RemovedLine) {
    if edit.list.contains(&removed.line) {
        return;
    }
    let next_line = removed.next_line.as_ref().map(|line| setup.code_page.encode(line).0);
    let place = next_line.as_deref().map_or(InsertAt::End, InsertAt::Before);
    edit.insert(Verb::Activate, &removed.line, place);
}

fn take_back(edit: &mut ListEdit, added: &ProfileLine) {
    let before = edit.list.bytes();
    if added.was_switched_off {
        edit.list.set_sign(&added.line, b'-');
    } else {
        edit.list.remove(&added.line);
        edit.list.remove(&switched_off(&added.line));
    }
    if edit.list.bytes() != before {
        edit.note(Verb::Deactivate, &added.line);
        edit.remove_if_empty = added.made_list;
    }
}

/// Returns the path below the folder of the profiles, for a list of the profile that is in use.
fn name_in_record(instance: &Instance, list: &Path) -> String {
    let file_name = files::name_of(list);
    format!("{}/{file_name}", instance.profile_name())
}

/// In MO2's list of mods, `+` starts the line of a mod that is on, and `-` of one that is off.
fn switched_off(line: &str) -> String {
    match line.strip_prefix('+') {
        Some(name) => format!("-{name}"),
        None => line.to_owned(),
    }
}
