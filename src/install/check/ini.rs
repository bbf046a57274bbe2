//! Checks the installed RealisticFatigue.ini for lines that the game would refuse or ignore.
//!
//! These findings are warnings or notes, never problems. The plugin holds a value for every setting,
//! so the mod runs even with a faulty INI, or with none.
//!
//! The INI has two modes. In simple mode (`mode` is 1), the game works out the derived settings from
//! the three simple ones. In advanced mode (`mode` is 0), it takes each from its own line.

use anyhow::Result;

use crate::base::Remedy;
use crate::base::files::{self, shown};
use crate::base::number::rounded;
use crate::base::text::{self, counted};
use crate::engine::{Actor, Program, Species, World};
use crate::generate::ini::is_unedited;
use crate::generate::names::{INI_LOADED, LIP_SYNC, MAIN_QUEST, MODE};
use crate::generate::{INI_FILE, VOICE_FOLDER};
use crate::install::advice::AdviceContext;
use crate::install::finding::{Code, Finding};
use crate::settings::ini::{Ini, Line, MOST_FAULTS_SHOWN};
use crate::settings::{SIMPLE, Table};
use crate::simulate;

/// Two numbers count as the same if they differ by at most this share of the larger one. The game's
/// numbers have only 32 bits, and the INI has them rounded.
const RELATIVE_TOLERANCE: f64 = 1e-4;
/// The game stops reading a text file at this byte.
const END_OF_FILE_MARK: u8 = 0x1A;

/// `table` has the settings of the installed mod, and `program` is its plugin.
pub fn check(context: &AdviceContext, program: &Program, table: &Table) -> Result<Vec<Finding>> {
    let Some(path) = context.order.in_data.find(INI_FILE)? else {
        let path = context.setup.destination.join(INI_FILE);
        let message = format!("{} is missing, so the plugin's own values apply.", shown(&path));
        return Ok(vec![Finding::warning(Code::IniMissing, message, context.reinstall()?)]);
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
            context.reinstall_or("Fix the lines above, and check again to see the next ones.")?,
        ));
    }
    if !ini.is_complete {
        let last_line = format!("`set {MAIN_QUEST}.{INI_LOADED} to 1`");
        let remedy = if bytes.contains(&END_OF_FILE_MARK) {
            format!("Delete each Ctrl-Z character (SUB) in the file, and end it with {last_line}.")
        } else {
            format!("Add {last_line} as its last line.")
        };
        findings.push(Finding::warning(
            Code::IniCutShort,
            format!("{INI_FILE} is cut short, so the game ignores all of it."),
            remedy,
        ));
    }
    if turns_on_lip_sync(&ini) && !context.setup.data.contains(VOICE_FOLDER)? {
        findings.push(Finding::warning(
            Code::LipFilesMissing,
            format!("{LIP_SYNC} is on, but Data lacks {VOICE_FOLDER}, so no lips will move."),
            context.reinstall()?,
        ));
    }

    if !ini.is_simple() {
        findings.push(advanced_mode_finding(&ini, program));
        return Ok(findings);
    }
    // The search for edits runs the whole INI in the simulator. With more faults than a report
    // shows, the file may be any large text, and its faults must be mended first anyway.
    let is_worth_simulating = faults_not_shown == 0 && !is_unedited(&bytes);
    if is_worth_simulating {
        match ignored_edits(&ini, &bytes, program) {
            Ok(warnings) => findings.extend(warnings),
            Err(error) => findings.push(edits_not_checked_note(&error)),
        }
    }
    Ok(findings)
}

/// The player can do nothing about this, so it is a note and has no remedy.
fn edits_not_checked_note(error: &anyhow::Error) -> Finding {
    let message = format!(
        "The derived lines of {INI_FILE} were not checked: {error}. In simple mode, an edit of such \
         a line has no effect."
    );
    Finding::note(Code::IniEditsNotChecked, message)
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

/// In advanced mode, an edit of a simple setting changes nothing that is derived from that setting.
/// This warns of the first such edit. If there is none, it only notes the mode.
fn advanced_mode_finding(ini: &Ini, program: &Program) -> Finding {
    if let Ok(as_built) = world_after_load(program, None) {
        for line in &ini.lines {
            if let Some(setting) = line.setting
                && SIMPLE.contains(&setting.name.as_str())
                && let Ok(value) = line.value
                && let Some(built_value) = as_built.quest_variable(MAIN_QUEST, &setting.name)
                && !is_same_number(built_value, value)
            {
                return simple_edit_warning(line.number, &setting.name, built_value);
            }
        }
    }
    let simple_settings = SIMPLE.join(", ");
    let message = format!(
        "{INI_FILE} is in advanced mode (mode 0), so nothing is worked out from {simple_settings}."
    );
    Finding::note(Code::IniAdvancedMode, message)
}

fn simple_edit_warning(line_number: usize, setting: &str, built_value: f64) -> Finding {
    let message = format!(
        "{INI_FILE}, line {line_number}: {setting} was edited, but in advanced mode (mode 0) the \
         values that follow from it stay as they are."
    );
    let remedy = format!(
        "Change the line of the mode to `set {MAIN_QUEST}.{MODE} to 1`, which drops your changes to \
         those values. Or set {setting} back to {}, and edit those values yourself.",
        rounded(built_value, 5)
    );
    Finding::warning(Code::IniSimpleEditIgnored, message, remedy)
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
        "Delete that line, and change {first}, {second} or {third} instead. Or change the line of \
         the mode to `set {MAIN_QUEST}.{MODE} to 0`."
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
    in_world.is_some_and(|in_world| is_same_number(in_world, value))
}

pub fn is_same_number(first: f64, second: f64) -> bool {
    let larger = first.abs().max(second.abs());
    (first - second).abs() <= RELATIVE_TOLERANCE * larger
}

/// Starts the mod in the simulator, and plays the one frame in which it reads its settings.
pub fn world_after_load<'p>(program: &'p Program, ini: Option<&[u8]>) -> Result<World<'p>> {
    let mut world = simulate::start(program, ini, Actor::new(Species::Man, &[]), 0);
    world.frame(0.0)?;
    Ok(world)
}
