//! The ways in which a list of active plugins says one thing, and the game does another.

use anyhow::Result;

use super::{AdviceContext, Command};
use crate::base::files::{self, shown};
use crate::base::text::printable;
use crate::install::finding::Finding;
use crate::install::load_order::MOST_ACTIVE;
use crate::install::setup::List;

pub fn advise(AdviceContext { setup, order, command, .. }: &AdviceContext) -> Result<Vec<Finding>> {
    let (mut findings, list) = (Vec::new(), &setup.active_list);
    if *command == Command::Uninstall {
        return Ok(findings);
    }
    let mut twins = files::list_if_present(files::folder_of(list))?;
    twins.retain(|it| files::lower_case_name(it) == "plugins.txt");
    if let Some(twin) = twins.iter().find(|it| *it != list).filter(|_| twins.len() > 1) {
        findings.push(Finding::warning(
            format!(
                "The game reads {}, but {} is beside it, and some programs write that.",
                shown(list),
                shown(twin)
            ),
            "Keep the one that lists your plugins, and delete the other.",
        ));
    }
    findings.extend(setup.user_files.unusual_master_path().map(|folder| {
        Finding::warning(
            format!("SLocalMasterPath in Oblivion.ini names {}, but the game loads plugins only from Data.", printable(folder)),
            "Set it back to `Data\\`, or Wrye Bash and the game may see different plugins.",
        )
    }));
    let count = order.plugins.len();
    if count > MOST_ACTIVE {
        findings.push(Finding::problem(
            format!("{count} plugins are active, and the game's limit is {MOST_ACTIVE}."),
            format!("Deactivate or merge {} of them.", count - MOST_ACTIVE),
        ));
    }
    Ok(findings)
}

pub fn why_inactive(AdviceContext { setup, order, plugin, .. }: &AdviceContext) -> Result<Finding> {
    let inactive = format!("{plugin} is not active in {}", shown(&setup.active_list));
    if order.listed.iter().any(|line| line.eq_ignore_ascii_case(&format!("*{plugin}"))) {
        return Ok(Finding::problem(
            format!(
                "{inactive}: its line starts with `*`, as in later games, but Oblivion cannot read that."
            ),
            "Take the `*` off each line, and check that your mod manager is set to Oblivion.",
        ));
    }
    if List::read(&setup.active_list)?.contains(plugin) {
        return Ok(Finding::problem(
            format!(
                "{inactive}: its line has a space or a byte-order mark, which the game takes for part of the name."
            ),
            "Run `rf-gen install`.",
        ));
    }
    if let Some(other) = setup
        .user_files
        .launchers_list()?
        .filter(|_| setup.user_files.are_in_game_folder && setup.instance.is_none())
        && List::read(&other)?.contains(plugin)
    {
        return Ok(Finding::problem(
            format!(
                "{inactive}. It is in {}, which the launcher writes, but with bUseMyGamesDirectory=0 \
                 the game does not read that.",
                shown(&other)
            ),
            "Run `rf-gen install`, or copy that list into the game's folder.",
        ));
    }
    let remedy = "Tick it in the launcher's Data Files, or in your mod manager.";
    Ok(Finding::problem(format!("{inactive}."), remedy))
}
