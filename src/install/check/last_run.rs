//! What the newest save proves. The mod's variables in it tell of the last time that it ran.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::ini::just_loaded;
use super::self_test;
use crate::base::FormId;
use crate::base::files::{self, shown};
use crate::base::number::rounded;
use crate::engine::Program;
use crate::generate::{INI_FILE, PLUGIN_FILE};
use crate::install::finding::Finding;
use crate::install::setup::Setup;
use crate::save::{self, Save};
use crate::settings::SIMPLE;
use crate::settings::ini::{LOADED_FLAG, QUEST};

const CHOICES: &str = "aaRFChoices";
const PLAY: &str = "Load a save, wait ten seconds, save, and check again.";

#[derive(Debug, serde::Serialize)]
pub struct LastRun {
    pub save: String,
    pub read_ini: bool,
    /// The three simple ones.
    pub settings: BTreeMap<&'static str, f64>,
}

pub fn check(
    setup: &Setup,
    program: &Program,
    findings: &mut Vec<Finding>,
) -> Result<Option<LastRun>> {
    let unproven = || {
        Finding::note(format!(
            "No save has been made since the install, so nothing proves yet that the mod runs. {PLAY}"
        ))
    };
    let Some((saved, path)) = setup.newest_save()? else {
        findings.extend(self_test::findings(setup, |_| 0.0)?);
        findings.push(match setup.user_files.save_folder() {
            Ok(_) => unproven(),
            Err(error) => {
                Finding::note(format!("No save was read: {}.", crate::base::Failure::from(error)))
            }
        });
        return Ok(None);
    };
    let (name, ini) = (
        shown(Path::new(path.file_name().unwrap_or_default())),
        setup.data.find_existing(INI_FILE)?,
    );
    let is_older = |file: Option<&Path>| {
        anyhow::Ok(
            file.map(files::metadata).transpose()?.flatten().and_then(|it| it.modified().ok())
                > Some(saved),
        )
    };
    let is_stale = is_older(Some(&setup.record()))? || is_older(ini.as_deref())?;
    let variables = match variables_in(&path, program) {
        Ok(variables) => variables,
        Err(error) => {
            findings.push(Finding::warning(format!("{name} was not read: {error:#}."), PLAY));
            return Ok(None);
        }
    };
    let of_quest = |quest: &str, name: &str| {
        let index = program.variable_index(quest, name)?;
        variables.as_ref()?.get(quest)?.get(&index.into()).copied()
    };
    let value = |name: &str| of_quest(QUEST, name).unwrap_or(0.0);
    findings.extend(self_test::findings(setup, |name| {
        of_quest(self_test::QUEST, name).unwrap_or(0.0)
    })?);
    // The quest sets its own pace once it has found OBSE.
    if value("fQuestDelayTime") == 0.0 {
        findings.push(match variables {
            _ if is_stale => unproven(),
            None => Finding::warning(
                format!("{PLUGIN_FILE} was not active when {name} was saved."),
                format!("If you have just activated it: {PLAY} If not, the game reads another list of plugins than {}.", shown(&setup.active_list)),
            ),
            Some(_) => Finding::warning(
                format!("{PLUGIN_FILE} was active in {name}, but its scripts had not started."),
                format!("Start the game with OBSE. {PLAY}"),
            ),
        });
        return Ok(None);
    }
    let settings = SIMPLE.map(|name| (name, value(name)));
    let told = settings.map(|(name, value)| format!("{name} {}", rounded(value, 4))).join(", ");
    let before = if is_stale { " That was before your last change to it." } else { "" };
    findings.push(Finding::note(format!("The mod ran in {name} with {told}.{before}")));
    let read_ini = value(LOADED_FLAG) != 0.0;
    if let Some(ini) = ini.filter(|_| !is_stale) {
        if read_ini {
            // A choice in the game's menu beats the INI, whose value is kept beside it.
            let in_ini = |name: &str| of_quest(CHOICES, &format!("{name}InIni"));
            // A save leaves out a 0, which not all three can be.
            let has_menu = SIMPLE.into_iter().any(|name| in_ini(name).is_some());
            let from_ini = settings.map(|(name, value)| {
                (name, if has_menu { in_ini(name).unwrap_or(0.0) } else { value })
            });
            findings.extend(other_ini(&ini, program, &from_ini, &name)?);
        } else if value("iniTriesLeft") <= 0.0 {
            findings.push(Finding::warning(
                format!(
                    "In {name} the game could not read {}, so the plugin's own values applied.",
                    shown(&ini)
                ),
                "Fix the problems above, or run `rf-gen install`.",
            ));
        }
    }
    let settings = settings.map(|(name, value)| (name, rounded(value, 4))).into();
    Ok(Some(LastRun { save: path.to_string_lossy().into_owned(), read_ini, settings }))
}

/// By quest, and then by index.
type Variables = BTreeMap<&'static str, BTreeMap<u32, f64>>;

/// Nothing if the plugin was not active.
fn variables_in(path: &Path, program: &Program) -> Result<Option<Variables>> {
    let bytes = files::read(path, save::LIMIT_MB)?;
    let save = Save::parse(&bytes)?;
    let Some(index) = save.plugins.iter().position(|it| it.eq_ignore_ascii_case(PLUGIN_FILE))
    else {
        return Ok(None);
    };
    let of_quest = |(name, id): (_, FormId)| {
        Ok((name, save.quest_variables(FormId::new(index.try_into()?, id.object()))?))
    };
    let quests = [QUEST, CHOICES, self_test::QUEST]
        .into_iter()
        .filter_map(|name| Some((name, program.quest_id(name)?)));
    quests.map(of_quest).collect::<Result<_>>().map(Some)
}

/// If the game had other values than this INI gives.
fn other_ini(
    ini: &Path,
    program: &Program,
    ran: &[(&str, f64)],
    save: &str,
) -> Result<Option<Finding>> {
    let bytes = files::read(ini, files::TEXT_LIMIT_MB)?;
    // An INI that cannot be simulated is reported with its lines.
    let Ok(world) = just_loaded(program, Some(&bytes)) else { return Ok(None) };
    let differs = |(name, value): &(&str, f64)| {
        let on_disk = world.quest_variable(QUEST, name).filter(|it| (it - value).abs() > 1e-4)?;
        Some(Finding::warning(
            format!(
                "{} gives {name} {}, but {save} is newer and has {}.",
                shown(ini),
                rounded(on_disk, 4),
                rounded(*value, 4)
            ),
            "Load a save again after an edit. If that does not help, the game reads another copy \
             of the file: look in your mod manager.",
        ))
    };
    Ok(ran.iter().find_map(differs))
}
