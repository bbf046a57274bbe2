//! Checks the installed RealisticFatigue.ini for lines that the game would refuse or ignore.
//!
//! Nothing here stops the mod: without its INI, it uses the values that are built into the plugin.
//!
//! The INI has two modes. In simple mode, the game works out the "derived" settings from three simple
//! ones. With mode 0, it takes each derived setting from its own line.

use anyhow::Result;

use crate::base::Remedy;
use crate::base::files::{self, shown};
use crate::base::text::{self, counted};
use crate::engine::{Actor, Program, Species, World};
use crate::generate::ini::is_unedited;
use crate::generate::names::{INI_LOADED, LIP_SYNC, MAIN_QUEST, MODE};
use crate::generate::{INI_FILE, VOICE_FOLDER};
use crate::install::advice::AdviceContext;
use crate::install::finding::{Code, Finding, REINSTALL};
use crate::settings::ini::{Ini, Line, MOST_FAULTS_SHOWN};
use crate::settings::{SIMPLE, Table};
use crate::simulate;

/// The game's numbers have only 32 bits, so values that are this close count as equal.
pub const TOLERANCE: f64 = 1e-4;

/// `table` has the settings of the installed mod, and `program` is its plugin.
pub fn check(context: &AdviceContext, program: &Program, table: &Table) -> Result<Vec<Finding>> {
    let Some(path) = context.order.in_data.find(INI_FILE)? else {
        let path = context.setup.destination.join(INI_FILE);
        let message = format!("{} is missing, so the plugin's own values apply.", shown(&path));
        return Ok(vec![Finding::warning(Code::IniMissing, message, REINSTALL)]);
    };
    let bytes = files::read(&path, files::TEXT_LIMIT_MB)?;
    let is_variable = |name: &str| program.has_variable(MAIN_QUEST, name);
    let ini = Ini::parse(table, &text::from_user(&bytes), is_variable);

    let mut findings = Vec::new();
    if let Some(warning) = encoding_warning(&bytes) {
        findings.push(warning);
    }
    findings.extend(ini.effective().filter_map(fault_warning).take(MOST_FAULTS_SHOWN));
    let faults = ini.effective().filter(|line| line.value.is_err()).count();
    let faults_not_shown = faults.saturating_sub(MOST_FAULTS_SHOWN);
    if faults_not_shown > 0 {
        findings.push(Finding::warning(
            Code::IniMoreFaults,
            format!("{INI_FILE} has {}.", counted(faults_not_shown, "more faulty line")),
            "Fix those above and check again, or run `rf-gen install`.",
        ));
    }
    if !ini.is_complete {
        findings.push(Finding::warning(
            Code::IniCutShort,
            format!("{INI_FILE} is cut short, so the game ignores all of it."),
            format!("Add `set {MAIN_QUEST}.{INI_LOADED} to 1` as its last line."),
        ));
    }
    if turns_on_lip_sync(&ini) && !context.setup.data.contains(VOICE_FOLDER)? {
        findings.push(Finding::warning(
            Code::LipFilesMissing,
            format!("{LIP_SYNC} is on, but Data lacks {VOICE_FOLDER}, so no lips will move."),
            REINSTALL,
        ));
    }

    if !ini.is_simple() {
        findings.push(mode_0_finding(&ini, program));
    } else if faults_not_shown == 0 && !is_unedited(&bytes) {
        match ignored_edits(&ini, &bytes, program) {
            Ok(warnings) => findings.extend(warnings),
            Err(error) => findings.push(Finding::warning(
                Code::IniEditsNotChecked,
                format!("The derived lines of {INI_FILE} were not checked: {error}."),
                "Nothing, unless you edited one: in simple mode that has no effect.",
            )),
        }
    }
    Ok(findings)
}

fn encoding_warning(bytes: &[u8]) -> Option<Finding> {
    let problem = if bytes.contains(&0) {
        "is saved as UTF-16 (\"Unicode\"), so the game reads none of it"
    } else if bytes.starts_with(b"\xEF\xBB\xBF") {
        "starts with a byte-order mark (BOM), which breaks its first line"
    } else {
        return None;
    };
    let remedy = "Save it as ANSI, or as UTF-8 without a BOM.";
    Some(Finding::warning(Code::IniEncoding, format!("{INI_FILE} {problem}."), remedy))
}

/// Returns `None` if the line has no fault.
fn fault_warning(line: &Line) -> Option<Finding> {
    let fault = line.value.as_ref().err()?;
    let message = format!("{INI_FILE}, line {}: {}.", line.number, fault.message);
    let remedy = fault.remedy.clone().unwrap_or(Remedy::from("Fix the line, or delete it."));
    Some(Finding::warning(Code::IniLineFaulty, message, remedy))
}

fn turns_on_lip_sync(ini: &Ini) -> bool {
    ini.lines.iter().any(|line| {
        line.setting.is_some_and(|setting| setting.name == LIP_SYNC) && line.value == Ok(1.0)
    })
}

/// With mode 0, an edit of a simple setting changes nothing that is derived from it. This warns of
/// the first such edit. If there is none, it only notes the mode.
fn mode_0_finding(ini: &Ini, program: &Program) -> Finding {
    if let Ok(as_built) = world_after_load(program, None) {
        for line in &ini.lines {
            if let Some(setting) = line.setting
                && SIMPLE.contains(&setting.name.as_str())
                && let Ok(value) = line.value
                && let Some(built_value) = as_built.quest_variable(MAIN_QUEST, &setting.name)
                && (built_value - value).abs() > TOLERANCE
            {
                return Finding::warning(
                    Code::IniSimpleEditIgnored,
                    format!(
                        "{INI_FILE}, line {}: {} was edited, but with mode 0 the values that \
                         follow from it stay as they are.",
                        line.number, setting.name
                    ),
                    format!(
                        "Write `set {MAIN_QUEST}.{MODE} to 1`, which drops your changes to those \
                         values, or edit them yourself."
                    ),
                );
            }
        }
    }
    let simple_settings = SIMPLE.join(", ");
    Finding::note(
        Code::IniAdvancedMode,
        format!("{INI_FILE} has mode 0, so nothing is worked out from {simple_settings}."),
    )
}

/// Warns of edits to derived settings, which the game ignores in simple mode.
///
/// A derived line goes out of date whenever the player edits a simple setting, and that is no
/// mistake. So a line counts as edited only if it has neither its built value nor its new one.
fn ignored_edits(ini: &Ini, bytes: &[u8], program: &Program) -> Result<Vec<Finding>> {
    let as_built = world_after_load(program, None)?;
    let with_this_ini = world_after_load(program, Some(bytes))?;
    let [first, second, third] = SIMPLE;
    let remedy = format!(
        "Change {first}, {second} or {third} instead, or write `set {MAIN_QUEST}.{MODE} to 0`."
    );
    let mut warnings = Vec::new();
    for line in &ini.lines {
        let Some(setting) = line.setting.filter(|setting| setting.is_derived()) else { continue };
        let name = &setting.name;
        if let Ok(value) = line.value
            && (has_value(&as_built, name, value) || has_value(&with_this_ini, name, value))
        {
            continue;
        }
        let message = format!(
            "{INI_FILE}, line {}: {name} was edited, but in simple mode that has no effect.",
            line.number
        );
        warnings.push(Finding::warning(Code::IniDerivedEditIgnored, message, remedy.as_str()));
        if warnings.len() == MOST_FAULTS_SHOWN {
            break;
        }
    }
    Ok(warnings)
}

fn has_value(world: &World, setting: &str, value: f64) -> bool {
    let in_world = world.quest_variable(MAIN_QUEST, setting);
    in_world.is_some_and(|in_world| (in_world - value).abs() <= TOLERANCE * in_world.abs())
}

/// Starts the mod in the simulator, and plays the one frame in which it reads its settings.
pub fn world_after_load<'p>(program: &'p Program, ini: Option<&[u8]>) -> Result<World<'p>> {
    let mut world = simulate::start(program, ini, Actor::new(Species::Man, &[]), 0);
    world.frame(0.0)?;
    Ok(world)
}
