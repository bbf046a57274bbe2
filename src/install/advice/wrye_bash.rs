//! Wrye Bash and its Bashed Patch, which takes in what loads before it.

use anyhow::Result;

use super::{AdviceContext, Command};
use crate::install::finding::Finding;
use crate::install::load_order::merged_into;

/// Wrye Bash adds this to the name of an inactive plugin, so that the game does not open it.
pub const GHOST: &str = ".ghost";

pub fn advise(
    AdviceContext { setup, order, command, plugin }: &AdviceContext,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    let (Some(patch), Some(path)) = (order.bashed_patch(), setup.data.find_existing(plugin)?)
    else {
        return Ok(findings);
    };
    if *command == Command::Uninstall {
        if !patch.needs(plugin)
            && merged_into(&path, order).is_some_and(|it| it.is_named(&patch.name))
        {
            findings.push(Finding::warning(
                format!(
                    "{} has copied the mod's game settings, so they still apply.",
                    patch.shown()
                ),
                "Rebuild it in Wrye Bash.",
            ));
        }
    } else if order.position(plugin) > order.position(&patch.name) {
        findings.push(Finding::warning(
            format!("{plugin} loads after {}, which should come last.", patch.shown()),
            "Move it up in Wrye Bash, and rebuild the patch.",
        ));
    }
    Ok(findings)
}
