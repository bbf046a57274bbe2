//! Plans an uninstall, which takes back what the record of the install lists, in reverse order.

use anyhow::Result;

use super::activation::deactivate;
use super::advice::{AdviceContext, Command, ensure_not_deployed};
use super::finding::Finding;
use super::load_order::LoadOrder;
use super::plan::Plan;
use super::record::Record;
use super::setup::Setup;
use super::target::Target;
use crate::base::write::Fingerprint;
use crate::generate::{GHOST, PLUGIN_FILE};

/// The plan is empty if rf-gen has installed nothing here.
pub fn plan_uninstall(setup: &Setup) -> Result<Plan> {
    let mut plan = Plan::default();
    let Some(record) = Record::read(setup)? else { return Ok(plan) };
    ensure_not_deployed(setup)?;
    plan.findings = warnings(setup, &record)?;
    for edit in deactivate(setup, &record)? {
        edit.add_to(&mut plan);
    }
    take_out_files(setup, &record, &mut plan)?;
    let record_as_read = Fingerprint::of_file(&setup.record())?;
    plan.remove_own_file(setup, &setup.record(), record_as_read);
    plan.remove_empty_folders(setup, &record)?;
    Ok(plan)
}

/// Warns of other plugins that need ours.
fn warnings(setup: &Setup, record: &Record) -> Result<Vec<Finding>> {
    let plugin = record.plugin().unwrap_or(PLUGIN_FILE);
    // If the replaced plugin is restored, its dependants keep their master, so do not warn.
    let plugin_goes = record.files.get(plugin).is_some_and(|installed| !installed.replaced);
    if !plugin_goes && setup.instance.is_none() {
        return Ok(Vec::new());
    }
    let order = LoadOrder::of(setup)?;
    AdviceContext { setup, order: &order, command: Command::Uninstall, plugin }.findings()
}

fn take_out_files(setup: &Setup, record: &Record, plan: &mut Plan) -> Result<()> {
    for (name, installed) in &record.files {
        // A ghosted file that the install replaced has its own entry, and its own turn here.
        let has_ghost_entry = record.files.contains_key(&format!("{name}{GHOST}"));
        let file = if has_ghost_entry {
            Target::of(setup, name)?
        } else {
            Target::installed(setup, name)?
        };
        // A ghosted file that is there now is our plugin, so it is compared with what we wrote.
        let unghosted_name = file.name.trim_end_matches(GHOST);
        let ours = record.files.get(unghosted_name).unwrap_or(installed);
        let copy = if installed.replaced { Some(setup.replaced_copy(name)?) } else { None };
        plan.take_out(setup, file, *ours, copy.as_deref())?;
    }
    Ok(())
}
