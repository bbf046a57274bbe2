//! The plan of an uninstall: that of `install`, backwards.

use anyhow::Result;

use super::advice::{AdviceContext, Command, GHOST, ensure_not_deployed};
use super::load_order::LoadOrder;
use super::plan::{Plan, Target};
use super::record::{ProfileLine, Record};
use super::setup::{List, Setup};
use crate::base::files;
use crate::base::write::Fingerprint;
use crate::generate::PLUGIN_FILE;

/// Nothing if rf-gen has installed nothing here.
pub fn uninstall(setup: &Setup) -> Result<Option<Plan>> {
    let Some(record) = Record::read(setup)? else { return Ok(None) };
    ensure_not_deployed(setup)?;
    let mut plan = Plan::default();
    // An earlier plugin that comes back serves those that need it.
    if record.files.get(PLUGIN_FILE).is_some_and(|it| !it.replaced) || setup.instance.is_some() {
        let (order, command) = (&LoadOrder::of(setup)?, Command::Uninstall);
        plan.findings = AdviceContext { setup, order, command, plugin: PLUGIN_FILE }.findings()?;
    }
    deactivate(setup, &record, &mut plan)?;

    let ghost = Target::ghost(setup)?;
    let is_ghosted = ghost.present.is_some() && !record.files.contains_key(&ghost.name);
    for (name, installed) in &record.files {
        let mut file = Target::of(setup, name)?;
        if name == PLUGIN_FILE && is_ghosted && file.present.is_none() {
            file = Target::ghost(setup)?;
        }
        // Whatever has the ghost's name now is our plugin.
        let ours = record.files.get(file.name.trim_end_matches(GHOST)).unwrap_or(installed);
        let copy = installed.replaced.then(|| setup.replaced(name)).transpose()?;
        plan.take_out(setup, file, *ours, copy.as_deref())?;
    }
    plan.remove_own_file(setup, &setup.record(), Fingerprint::of_file(&setup.record())?);
    plan.remove_empty_folders(setup, &record)?;
    Ok(Some(plan))
}

fn deactivate(setup: &Setup, record: &Record, plan: &mut Plan) -> Result<()> {
    let mut list = setup.read_active_list()?;
    if record.activated && list.contains(PLUGIN_FILE) {
        list.remove(PLUGIN_FILE);
        plan.set_list(
            "deactivate",
            PLUGIN_FILE,
            &setup.active_list,
            &list,
            record.made_active_list,
        );
    }
    let Some(instance) = &setup.instance else { return Ok(()) };
    for ProfileLine { list, line, made_list, was_switched_off } in record.profile_lines.iter().rev()
    {
        let path = files::join_ignoring_case(&instance.profiles, list)?;
        let mut list = List::read(&path)?;
        let before = list.bytes();
        if *was_switched_off {
            list.set_sign(line, b'-');
        } else {
            list.remove(line);
            list.remove(&line.replace('+', "-"));
        }
        if list.bytes() != before {
            plan.set_list("deactivate", line, &path, &list, *made_list);
        }
    }
    Ok(())
}
