//! Warns of trouble with the Bashed Patch. That is a plugin which the mod manager Wrye Bash builds
//! by copying records from the plugins that load before it.

use anyhow::Result;

use super::context::{AdviceContext, Command};
use crate::install::finding::{Code, Finding};
use crate::install::game_settings::merged_into;

pub fn advise(context: &AdviceContext) -> Result<Vec<Finding>> {
    let AdviceContext { order, plugin: ours, .. } = *context;
    let mut findings = Vec::new();
    let Some(patch) = order.bashed_patch() else { return Ok(findings) };
    let Some(our_path) = order.in_data.find(ours)? else { return Ok(findings) };
    let patch_name = patch.shown();

    if context.command == Command::Uninstall {
        // A patch that has our plugin as a master gets its warning from `other_plugins`.
        if !patch.needs(ours)
            && merged_into(&our_path, order).is_some_and(|other| other.is_named(&patch.name))
        {
            findings.push(Finding::warning(
                Code::SettingsInBashedPatch,
                format!("{patch_name} has copied the mod's game settings, so they still apply."),
                "Rebuild it in Wrye Bash.",
            ));
        }
    } else if let Some(our_place) = order.position(ours)
        && order.position(&patch.name).is_some_and(|patch_place| our_place > patch_place)
    {
        findings.push(Finding::warning(
            Code::AfterBashedPatch,
            format!("{ours} loads after {patch_name}, which should come last."),
            format!("In Wrye Bash, move {ours} above the patch, and rebuild the patch."),
        ));
    }
    Ok(findings)
}
