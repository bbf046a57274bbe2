//! The lines of RealisticFatigue.ini that the game would not take, or would ignore.

use anyhow::Result;

use crate::base::files::{self, shown};
use crate::base::text::{self, counted};
use crate::engine::{Actor, Program, Species, World};
use crate::generate::{INI_FILE, LIP_SYNC, Templates, VOICE_FOLDER, ini::is_unedited};
use crate::install::finding::{Finding, REINSTALL};
use crate::install::setup::Setup;
use crate::settings::SIMPLE;
use crate::settings::ini::{Ini, LOADED_FLAG, Line, MOST_FAULTS_SHOWN, QUEST};
use crate::simulate;

const PLAIN_TEXT: &str = "Save it as ANSI, or as UTF-8 without a BOM.";

/// None of this is fatal: without its INI the mod uses the values built into the plugin.
pub fn check(setup: &Setup, program: &Program) -> Result<Vec<Finding>> {
    let path = &setup
        .data
        .find_existing(INI_FILE)?
        .map_or_else(|| files::join_ignoring_case(&setup.destination, INI_FILE), Ok)?;
    let Some(bytes) = files::read_if_present(path, files::TEXT_LIMIT_MB)? else {
        let problem = format!("{} is missing, so the plugin's own values apply.", shown(path));
        return Ok(vec![Finding::warning(problem, REINSTALL)]);
    };
    let mut findings = Vec::new();
    let mut warn = |problem: String, remedy: &str| findings.push(Finding::warning(problem, remedy));
    if bytes.contains(&0) {
        let problem = "is saved as UTF-16 (\"Unicode\"), so the game reads none of it";
        warn(format!("{INI_FILE} {problem}."), PLAIN_TEXT);
    } else if bytes.starts_with(b"\xEF\xBB\xBF") {
        let problem = "starts with a byte-order mark (BOM), which breaks its first line";
        warn(format!("{INI_FILE} {problem}."), PLAIN_TEXT);
    }
    let table = Templates::built_in()?.table;
    let ini =
        Ini::parse(&table, &text::from_user(&bytes), |name| program.has_variable(QUEST, name));
    let mut faults = ini.effective().filter_map(|it| Some((it.number, it.value.as_ref().err()?)));
    for (number, problem) in faults.by_ref().take(MOST_FAULTS_SHOWN) {
        let problem = problem.in_words();
        warn(
            format!(
                "{INI_FILE}, line {number}: {problem}{}",
                if problem.ends_with('?') { "" } else { "." }
            ),
            "Fix the line, or delete it.",
        );
    }
    let not_shown = faults.count();
    if not_shown > 0 {
        let problem = format!("{INI_FILE} has {}.", counted(not_shown, "more faulty line"));
        warn(problem, "Fix those above and check again, or run `rf-gen install`.");
    }
    if !ini.is_complete {
        let remedy = format!("Add `set {QUEST}.{LOADED_FLAG} to 1` as its last line.");
        warn(format!("{INI_FILE} is cut short, so the game ignores all of it."), &remedy);
    }
    let wants_lips =
        |line: &Line| line.setting.is_some_and(|it| it.name == LIP_SYNC) && line.value == Ok(1.0);
    if ini.lines.iter().any(wants_lips) && !setup.data.contains(VOICE_FOLDER)? {
        warn(
            format!("{LIP_SYNC} is on, but Data lacks {VOICE_FOLDER}, so no lips will move."),
            REINSTALL,
        );
    }
    if not_shown == 0 && ini.is_simple() && !is_unedited(&bytes) {
        match idle_edits(&ini, &bytes, program) {
            Ok(edits) => findings.extend(edits),
            Err(error) => warn(
                format!("The derived lines of {INI_FILE} were not checked: {error}."),
                "Nothing, unless you edited one: in simple mode that has no effect.",
            ),
        }
    }
    if !ini.is_simple() {
        findings.push(idle_simple_settings(&ini, program));
    }
    Ok(findings)
}

fn idle_simple_settings(ini: &Ini, program: &Program) -> Finding {
    let built = just_loaded(program, None).ok();
    let edited = |Line { number, setting, value }: &Line| {
        let name = &setting.filter(|it| SIMPLE.contains(&&*it.name))?.name;
        let (built, value) = (built.as_ref()?.quest_variable(QUEST, name)?, value.as_ref().ok()?);
        ((built - value).abs() > 1e-4).then(|| {
            Finding::warning(
                format!("{INI_FILE}, line {number}: {name} was edited, but with mode 0 the values that follow from it stay as they are."),
                format!("Write `set {QUEST}.mode to 1`, which drops your changes to those values, or edit them yourself."),
            )
        })
    };
    ini.lines.iter().find_map(edited).unwrap_or_else(|| {
        Finding::note(format!(
            "{INI_FILE} has mode 0, so nothing is worked out from {}.",
            SIMPLE.join(", ")
        ))
    })
}

/// A derived line is stale as soon as a simple setting changes, which is no mistake. It was edited
/// if it holds neither what was built nor what the game now works out.
fn idle_edits(ini: &Ini, bytes: &[u8], program: &Program) -> Result<Vec<Finding>> {
    let worlds = [just_loaded(program, None)?, just_loaded(program, Some(bytes))?];
    let finding = |Line { number, setting, value }: &Line| {
        let name = &setting.filter(|setting| setting.is_derived())?.name;
        let has = |world: &World| {
            let both = world.quest_variable(QUEST, name).zip(value.as_ref().ok());
            both.is_some_and(|(a, b)| (a - b).abs() <= 1e-4 * a.abs())
        };
        let problem = format!(
            "{INI_FILE}, line {number}: {name} was edited, but in simple mode that has no effect."
        );
        let remedy = format!(
            "Change fatigueBurn, encumbMult or runMult instead, or write `set {QUEST}.mode to 0`."
        );
        (!worlds.iter().any(has)).then(|| Finding::warning(problem, remedy))
    };
    Ok(ini.lines.iter().filter_map(finding).take(MOST_FAULTS_SHOWN).collect())
}

/// After the one frame in which the mod reads its settings.
pub(super) fn just_loaded<'p>(program: &'p Program, ini: Option<&[u8]>) -> Result<World<'p>> {
    let mut world = simulate::start(program, ini, Actor::new(Species::Man, &[]), 0);
    world.frame(0.0)?;
    Ok(world)
}
