//! Learns from the newest save whether the mod ran when the player last played, and with which
//! settings. The save holds the variables of the mod's quests.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::ini::{is_same_number, world_after_load};
use super::saved_variables::SavedVariables;
use super::self_test;
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::number::rounded;
use crate::base::text::printable;
use crate::engine::Program;
use crate::generate::names::{
    self, CHOICES_QUEST, INI_LOADED, INI_TRIES_LEFT, MAIN_QUEST, QUEST_DELAY, SELF_TEST_QUEST,
};
use crate::generate::{INI_FILE, PLUGIN_FILE};
use crate::install::advice::AdviceContext;
use crate::install::finding::{Code, Finding};
use crate::install::setup::Setup;
use crate::repair::saves::SaveFile;
use crate::settings::SIMPLE;

const PLAY_AND_CHECK: &str = "Load a save, wait ten seconds, save, and check again.";

/// The proof that the mod ran, as the JSON report gives it.
#[derive(Debug, serde::Serialize)]
pub struct LastRun {
    /// The path of the save.
    pub save: String,
    /// Whether the game ran the INI to its last line.
    pub read_ini: bool,
    /// The values of the three simple settings.
    pub settings: BTreeMap<&'static str, f64>,
}

/// Adds what the newest save shows to `findings`. Returns `None` if it does not prove that the mod ran.
pub fn check(
    context: &AdviceContext,
    program: &Program,
    findings: &mut Vec<Finding>,
) -> Result<Option<LastRun>> {
    let setup = context.setup;
    let Some(save) = setup.newest_save()? else {
        findings.extend(self_test::findings(setup, |_| 0.0)?);
        findings.push(no_save_note(setup));
        return Ok(None);
    };
    let save_name = printable(&files::name_of(&save.path));
    let saved = match SavedVariables::read(&save.path, program) {
        Ok(saved) => saved,
        Err(error) => {
            let warning = Finding::warning(
                Code::SaveUnreadable,
                format!("{save_name} was not read"),
                PLAY_AND_CHECK,
            );
            findings.push(warning.with_cause(&error));
            return Ok(None);
        }
    };
    findings.extend(self_test::findings(setup, |name| saved.value(SELF_TEST_QUEST, name))?);

    let ini = context.order.in_data.find(INI_FILE)?;
    let is_outdated = is_older_than_install(save, setup, ini.as_deref())?;
    // The main quest sets its own delay as soon as it has found OBSE.
    let has_run = saved.value(MAIN_QUEST, QUEST_DELAY) != 0.0;
    if !has_run {
        if is_outdated {
            findings.push(not_played_yet_note());
        } else {
            findings.push(not_started_warning(setup, &saved, &save_name));
        }
        return Ok(None);
    }

    let settings = SIMPLE.map(|name| (name, rounded(saved.value(MAIN_QUEST, name), 4)));
    let listed = settings.map(|(name, value)| format!("{name} {value}")).join(", ");
    let mut message = format!("The mod ran in {save_name} with {listed}.");
    if is_outdated {
        message += " That was before your last change to it.";
    }
    findings.push(Finding::note(Code::ModRan, message));
    if !is_outdated
        && let Some(ini) = &ini
        && let Some(warning) = ini_warning(ini, program, &saved, &save_name)?
    {
        findings.push(warning);
    }
    Ok(Some(LastRun {
        save: save.path.to_string_lossy().into_owned(),
        read_ini: saved.value(MAIN_QUEST, INI_LOADED) != 0.0,
        settings: BTreeMap::from(settings),
    }))
}

/// Whether the mod was installed, or its INI was edited, after the save was made.
fn is_older_than_install(save: &SaveFile, setup: &Setup, ini: Option<&Path>) -> Result<bool> {
    let is_newer_than_save =
        |path: &Path| anyhow::Ok(files::exists(path)? && files::modified(path)? > save.modified);
    if is_newer_than_save(&setup.record())? {
        return Ok(true);
    }
    match ini {
        Some(ini) => is_newer_than_save(ini),
        None => Ok(false),
    }
}

fn no_save_note(setup: &Setup) -> Finding {
    let Err(error) = setup.user_files.save_folder() else { return not_played_yet_note() };
    let Failure { message, remedy } = error.into();
    let note = Finding::note(Code::SavesNotFound, format!("No save was read: {message}."));
    Finding { remedy, ..note }
}

fn not_played_yet_note() -> Finding {
    Finding::note(
        Code::NotPlayedYet,
        format!(
            "No save has been made since the install, so nothing proves yet that the mod runs. \
         {PLAY_AND_CHECK}"
        ),
    )
}

/// Explains why the mod did not run in a save that was made after the install.
fn not_started_warning(setup: &Setup, saved: &SavedVariables, save_name: &str) -> Finding {
    if saved.plugin_was_active {
        return Finding::warning(
            Code::ScriptsNotStarted,
            format!("{PLUGIN_FILE} was active in {save_name}, but its scripts had not started."),
            format!("Start the game with OBSE. {PLAY_AND_CHECK}"),
        );
    }
    Finding::warning(
        Code::InactiveInSave,
        format!("{PLUGIN_FILE} was not active when {save_name} was saved."),
        format!(
            "If you have just activated it: {PLAY_AND_CHECK} If not, the game reads another list \
             of plugins than {}.",
            shown(&setup.active_list)
        ),
    )
}

/// Warns if the game could not read the INI at `ini`, or if it read one with other values.
fn ini_warning(
    ini: &Path,
    program: &Program,
    saved: &SavedVariables,
    save_name: &str,
) -> Result<Option<Finding>> {
    if saved.value(MAIN_QUEST, INI_LOADED) != 0.0 {
        return other_values_warning(ini, program, saved, save_name);
    }
    let was_still_trying = saved.value(MAIN_QUEST, INI_TRIES_LEFT) > 0.0;
    if was_still_trying {
        return Ok(None);
    }
    Ok(Some(Finding::warning(
        Code::IniNotRead,
        format!(
            "In {save_name} the game could not read {}, so the plugin's own values applied.",
            shown(ini)
        ),
        format!("Mend each fault that this report finds in the INI. {PLAY_AND_CHECK}"),
    )))
}

/// Warns of the first simple setting for which the game read another value than `ini` gives.
fn other_values_warning(
    ini: &Path,
    program: &Program,
    saved: &SavedVariables,
    save_name: &str,
) -> Result<Option<Finding>> {
    let bytes = files::read(ini, files::TEXT_LIMIT_MB)?;
    // The check of the INI reports one that cannot be simulated.
    let Ok(world) = world_after_load(program, Some(&bytes)) else { return Ok(None) };
    for name in SIMPLE {
        let Some(on_disk) = world.quest_variable(MAIN_QUEST, name) else { continue };
        let in_save = value_read_from_ini(saved, name);
        if !is_same_number(on_disk, in_save) {
            return Ok(Some(Finding::warning(
                Code::IniDiffersFromSave,
                format!(
                    "{} gives {name} {}, but {save_name} is newer and has {}.",
                    shown(ini),
                    rounded(on_disk, 4),
                    rounded(in_save, 4)
                ),
                format!(
                    "{PLAY_AND_CHECK} If that does not help, the game reads another copy of the \
                     file: find that copy in your mod manager, and delete it."
                ),
            )));
        }
    }
    Ok(None)
}

/// Returns the value that the game got from its INI for a simple setting.
///
/// A choice in the mod's menu in the game overrides the INI. So where the mod has that menu, the
/// INI's value is not in the setting itself, but in a variable of the menu's quest.
fn value_read_from_ini(saved: &SavedVariables, setting: &str) -> f64 {
    // A variable that is 0 is left out of a save. Two of the simple settings are never 0, so a save
    // from a mod with the menu always holds those two.
    let is_kept_by_menu =
        |name: &&str| saved.stored_value(CHOICES_QUEST, &names::value_in_ini(name)).is_some();
    if SIMPLE.iter().any(is_kept_by_menu) {
        saved.value(CHOICES_QUEST, &names::value_in_ini(setting))
    } else {
        saved.value(MAIN_QUEST, setting)
    }
}
