//! Warns when the game will not load what its list of active plugins, Plugins.txt, seems to say.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::context::{AdviceContext, Command};
use crate::base::files::{self, shown};
use crate::base::text::{counted, excerpt, printable};
use crate::base::{Flag, Remedy};
use crate::install::finding::{Code, Finding};
use crate::install::load_order::MOST_ACTIVE;
use crate::install::record::Record;
use crate::install::setup::{List, Setup};
use crate::plugin::vanilla::MASTER;

pub fn advise(context: &AdviceContext) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if context.command == Command::Uninstall {
        return Ok(findings);
    }
    if let Some(warning) = second_list_warning(&context.setup.active_list)? {
        findings.push(warning);
    }
    findings.extend(never_played_warning(context.setup)?);
    if let Some(folder) = context.setup.user_files.unusual_master_path() {
        let folder = printable(folder);
        findings.push(Finding::warning(
            Code::MasterPathChanged,
            format!(
                "SLocalMasterPath in Oblivion.ini names {folder}, but the game loads plugins only \
                 from Data."
            ),
            "Set it back to `Data\\`, or Wrye Bash and the game may see different plugins.",
        ));
    }
    let count = context.order.plugins.len();
    if count > MOST_ACTIVE {
        findings.push(Finding::problem(
            Code::TooManyPlugins,
            format!("{count} plugins are active, and the game's limit is {MOST_ACTIVE}."),
            format!("Deactivate or merge {} of them.", count - MOST_ACTIVE),
        ));
    }
    if context.command == Command::Check
        && let Some(warning) = not_found_warning(context)
    {
        findings.push(warning);
    }
    Ok(findings)
}

/// A list of plugins that only rf-gen has written may be one that the game never reads.
fn never_played_warning(setup: &Setup) -> Result<Option<Finding>> {
    if setup.instance.is_some() || setup.user_files.has_folder_of_game()? {
        return Ok(None);
    }
    // A record that cannot be read is reported elsewhere.
    let record = Record::read(setup).unwrap_or_default();
    let is_our_list = record.is_some_and(|record| record.made_active_list);
    if files::exists(&setup.active_list)? && !is_our_list {
        return Ok(None);
    }
    let message = format!(
        "The game has never been started as the user whose list of plugins is {}.",
        shown(&setup.active_list)
    );
    Ok(Some(Finding::warning(Code::UserNeverPlayed, message, Flag::UserFolder)))
}

/// On Linux, a folder can hold both `Plugins.txt` and `plugins.txt`.
fn second_list_warning(list: &Path) -> Result<Option<Finding>> {
    let mut spellings = files::list_if_present(files::folder_of(list))?;
    spellings.retain(|path| files::lower_case_name(path) == "plugins.txt");
    // On Windows, the only list may be spelled in another way than `list` is.
    if spellings.len() < 2 {
        return Ok(None);
    }
    let Some(other) = spellings.iter().find(|path| *path != list) else { return Ok(None) };
    Ok(Some(Finding::warning(
        Code::TwoPluginLists,
        format!(
            "The game reads {}, but {} is beside it, and some programs write that.",
            shown(list),
            shown(other)
        ),
        "Keep the one that lists your plugins, and delete the other.",
    )))
}

/// Warns of listed plugins that are not in `Data`. Either they are gone, or their names were read
/// in the wrong code page. In that case the game loads them, but `check` has not seen them.
fn not_found_warning(context: &AdviceContext) -> Option<Finding> {
    let mut missing = Vec::new();
    for name in &context.order.listed {
        let path = Path::new(name);
        let is_plugin = files::has_plugin_extension(path);
        // `check` has more exact findings for these.
        let is_reported_elsewhere = name.starts_with('*')
            || name.eq_ignore_ascii_case(context.plugin)
            || name.eq_ignore_ascii_case(MASTER);
        if is_plugin && !is_reported_elsewhere && !context.order.in_data.has_name(name) {
            missing.push(name);
        }
    }
    let first_outside_ascii = missing.iter().find(|name| !name.is_ascii());
    let example = first_outside_ascii.or(missing.first())?;
    let remedy = match first_outside_ascii {
        Some(_) => Remedy::Give(Flag::CodePage),
        None => Remedy::from("Install what is missing, or take it off that list."),
    };
    let message = format!(
        "{} lists {} that cannot be found, such as {}.",
        shown(&context.setup.active_list),
        counted(missing.len(), "plugin"),
        excerpt(example)
    );
    Some(Finding::warning(Code::ListedPluginMissing, message, remedy))
}

/// Explains why the game does not load our plugin, which is in `Data`.
pub fn why_inactive(context: &AdviceContext) -> Result<Finding> {
    let AdviceContext { setup, order, plugin, .. } = context;
    let inactive = format!("{plugin} is not active in {}", shown(&setup.active_list));
    let with_star = format!("*{plugin}");
    if order.listed.iter().any(|line| line.eq_ignore_ascii_case(&with_star)) {
        return Ok(Finding::problem(
            Code::PluginLineStarred,
            format!(
                "{inactive}: its line starts with `*`, as in later games, but Oblivion cannot \
                 read that."
            ),
            "Take the `*` off each line, and check that your mod manager is set to Oblivion.",
        ));
    }
    // Unlike the game, `List::read` ignores spaces and a byte-order mark.
    if List::read(&setup.active_list)?.contains(plugin) {
        return Ok(Finding::problem(
            Code::PluginLinePadded,
            format!(
                "{inactive}: its line has a space or a byte-order mark, which the game takes for \
                 part of the name."
            ),
            context.reinstall_or("Delete the spaces in that line, and save the list as ANSI.")?,
        ));
    }
    if let Some(launchers_list) = unread_launchers_list(setup)?
        && List::read(&launchers_list)?.contains(plugin)
    {
        return Ok(Finding::problem(
            Code::PluginInUnreadList,
            format!(
                "{inactive}. It is in {}, which the launcher writes, but with \
                 bUseMyGamesDirectory=0 the game does not read that.",
                shown(&launchers_list)
            ),
            context.reinstall_or("Copy that list into the game's folder.")?,
        ));
    }
    let remedy = if setup.instance.is_some() {
        Remedy::from("Tick it in the right pane of Mod Organizer 2.")
    } else if setup.user_files.are_in_game_folder {
        // The launcher would write the list that this game does not read.
        context.reinstall_or(&format!("Add the line `{}` to that list.", printable(plugin)))?
    } else {
        Remedy::from("Tick it in the launcher's Data Files, or in your mod manager.")
    };
    Ok(Finding::problem(Code::PluginInactive, format!("{inactive}."), remedy))
}

/// Returns the list that the launcher writes, if the game reads one in its own folder instead.
fn unread_launchers_list(setup: &Setup) -> Result<Option<PathBuf>> {
    if setup.user_files.are_in_game_folder && setup.instance.is_none() {
        setup.user_files.launchers_list()
    } else {
        Ok(None)
    }
}
