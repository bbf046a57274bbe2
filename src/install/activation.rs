//! Switches the mod on and off in the lists of the game and of Mod Organizer 2 (MO2).
//!
//! Each line that an install adds is noted in its record, so that an uninstall removes only those.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::load_order::{LoadOrder, MOST_ACTIVE};
use super::plan::{ListChange, Verb};
use super::record::{ProfileLine, Record};
use super::setup::{InsertAt, Instance, List, MOD_NAME, Setup};
use crate::base::{Failure, files};
use crate::generate::PLUGIN_FILE;

/// Returns the changes that make the game load the plugin, and notes them in `record`.
pub fn activate(setup: &Setup, order: &LoadOrder, record: &mut Record) -> Result<Vec<ListChange>> {
    let others = order.plugins.iter().filter(|plugin| !plugin.is_named(PLUGIN_FILE));
    ensure!(
        others.count() < MOST_ACTIVE,
        Failure::new(
            format!("{MOST_ACTIVE} plugins are active, which is the game's limit"),
            "deactivate one",
        )
    );
    match &setup.instance {
        Some(instance) => activate_in_profile(setup, instance, order, record),
        None => activate_in_game(setup, record),
    }
}

fn activate_in_game(setup: &Setup, record: &mut Record) -> Result<Vec<ListChange>> {
    let mut list = setup.read_active_list()?;
    if list.contains(PLUGIN_FILE) {
        return Ok(Vec::new());
    }
    list.insert(PLUGIN_FILE, InsertAt::End);
    record.activated = true;
    record.made_active_list |= list.as_read.is_none();
    Ok(vec![ListChange {
        verb: Verb::Activate,
        line: PLUGIN_FILE.to_owned(),
        path: setup.active_list.clone(),
        list,
        remove_if_empty: false,
    }])
}

/// A line that one of the profile's lists must have.
struct WantedLine<'a> {
    verb: Verb,
    path: PathBuf,
    line: String,
    place: InsertAt<'a>,
}

fn activate_in_profile(
    setup: &Setup,
    instance: &Instance,
    order: &LoadOrder,
    record: &mut Record,
) -> Result<Vec<ListChange>> {
    // The plugin goes before a Bashed Patch. MO2 writes that patch's name as UTF-8 in its list of
    // the order, and in the game's code page in its list of active plugins.
    let patch = order.bashed_patch().map(|patch| patch.name.as_str());
    let patch_in_code_page = patch.map(|name| setup.code_page.encode(name).0);
    let wanted_lines = [
        WantedLine {
            verb: Verb::Enable,
            path: instance.mod_list()?,
            line: format!("+{MOD_NAME}"),
            place: InsertAt::Top,
        },
        WantedLine {
            verb: Verb::Order,
            path: instance.order_list()?,
            line: PLUGIN_FILE.to_owned(),
            place: patch.map(str::as_bytes).map_or(InsertAt::End, InsertAt::Before),
        },
        WantedLine {
            verb: Verb::Activate,
            path: setup.active_list.clone(),
            line: PLUGIN_FILE.to_owned(),
            place: patch_in_code_page.as_deref().map_or(InsertAt::End, InsertAt::Before),
        },
    ];
    let mut changes = Vec::new();
    for wanted in wanted_lines {
        let list = List::read(&wanted.path)?;
        // MO2 sorts by file time while loadorder.txt is empty. Adding a line would change the
        // order, so it is left empty.
        let is_empty = list.names(encoding_rs::UTF_8).next().is_none();
        if list.contains(&wanted.line) || (wanted.verb == Verb::Order && is_empty) {
            continue;
        }
        changes.push(add_line(instance, list, wanted, record));
    }
    Ok(changes)
}

fn add_line(
    instance: &Instance,
    mut list: List,
    wanted: WantedLine,
    record: &mut Record,
) -> ListChange {
    let WantedLine { verb, path, line, place } = wanted;
    let was_switched_off = list.contains(&switched_off(&line));
    if was_switched_off {
        list.set_sign(&switched_off(&line), b'+');
    } else {
        list.insert(&line, place);
    }
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let list_name = format!("{}/{file_name}", instance.profile_name());
    // An earlier install knows better how the list first was.
    if record.profile_lines.iter().all(|recorded| recorded.list != list_name) {
        record.profile_lines.push(ProfileLine {
            list: list_name,
            line: line.clone(),
            made_list: list.as_read.is_none(),
            was_switched_off,
        });
    }
    ListChange { verb, line, path, list, remove_if_empty: false }
}

/// Returns the changes that take back what `activate` noted in `record`.
pub fn deactivate(setup: &Setup, record: &Record) -> Result<Vec<ListChange>> {
    let mut changes = Vec::new();
    let mut list = setup.read_active_list()?;
    if record.activated && list.contains(PLUGIN_FILE) {
        list.remove(PLUGIN_FILE);
        changes.push(ListChange {
            verb: Verb::Deactivate,
            line: PLUGIN_FILE.to_owned(),
            path: setup.active_list.clone(),
            list,
            remove_if_empty: record.made_active_list,
        });
    }
    let Some(instance) = &setup.instance else { return Ok(changes) };
    for added in record.profile_lines.iter().rev() {
        let path = files::join_ignoring_case(&instance.profiles, &added.list)?;
        let mut list = List::read(&path)?;
        let before = list.bytes();
        if added.was_switched_off {
            list.set_sign(&added.line, b'-');
        } else {
            list.remove(&added.line);
            list.remove(&switched_off(&added.line));
        }
        if list.bytes() != before {
            changes.push(ListChange {
                verb: Verb::Deactivate,
                line: added.line.clone(),
                path,
                list,
                remove_if_empty: added.made_list,
            });
        }
    }
    Ok(changes)
}

/// In MO2's list of mods, `+` starts the line of a mod that is on, and `-` of one that is off.
fn switched_off(line: &str) -> String {
    line.replace('+', "-")
}
