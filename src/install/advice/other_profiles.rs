//! Names the other profiles of Mod Organizer 2 that an install or uninstall changes.
//!
//! All profiles share one folder for each mod, so each that has our mod switched on is affected.

use anyhow::Result;

use super::context::{AdviceContext, Command};
use crate::base::text::printable;
use crate::install::finding::{Code, Finding};
use crate::install::load_order::LoadOrder;
use crate::install::setup::Setup;

pub fn advise(context: &AdviceContext) -> Result<Vec<Finding>> {
    let setup = context.setup;
    let mut findings = Vec::new();
    let Some(instance) = setup.instance.as_ref().filter(|_| context.command != Command::Check)
    else {
        return Ok(findings);
    };
    for name in instance.other_profile_names()? {
        let profile = printable(&name);
        let about_profile = setup
            .in_profile(instance, &name)
            .and_then(|other| findings_in_profile(context, &other, &profile));
        // A damaged profile must not stop the work on another.
        findings.extend(about_profile.unwrap_or_else(|error| {
            let message = format!("The profile {profile} may use this mod too, but was not read");
            vec![Finding::note(Code::Mo2OtherProfiles, message).because_of(&error)]
        }));
    }
    Ok(findings)
}

fn findings_in_profile(
    context: &AdviceContext,
    other: &Setup,
    profile: &str,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if !other.data.0.contains(&context.setup.destination) {
        return Ok(findings);
    }
    let message = format!("The profile {profile} uses the same mod, so it changes too.");
    findings.push(Finding::note(Code::Mo2OtherProfiles, message));

    let ours = context.plugin;
    let order = LoadOrder::of(other)?;
    for dependant in order.plugins.iter().filter(|plugin| plugin.needs(ours)) {
        let needs = format!("In the profile {profile}, {} needs {ours}", dependant.shown());
        findings.push(if context.command == Command::Uninstall {
            Finding::warning(
                Code::NeededAsMaster,
                format!("{needs}, and without it the game crashes as it starts."),
                "Deactivate it in that profile. If it is a Bashed Patch, rebuild it.",
            )
        } else {
            Finding::note(Code::Mo2OtherProfiles, format!("{needs}."))
        });
    }
    Ok(findings)
}
