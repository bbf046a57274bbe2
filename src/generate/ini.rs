//! Writes RealisticFatigue.ini, and recognises one that rf-gen wrote.
//!
//! The mod has OBSE run the file as console commands. For that it must be ASCII with CRLF, and
//! start with a comment.

use super::names::{INI_LOADED, MAIN_QUEST, MODE};
use crate::base::number::script_literal;
use crate::base::seal::Seal;
use crate::base::text;
use crate::settings::ini::{LEFT_ALONE_MARK, names_left_alone};
use crate::settings::{Group, Preset, Resolved, SIMPLE, Settings};

/// The start of the first line. The preset's name and a closing bracket follow it.
const TITLE_START: &str = "; Realistic Fatigue (";
/// The file's second line, which holds a checksum of the rest.
pub(super) const SEAL: Seal =
    Seal { before: "; rf-gen sees by this number whether the file was edited: ", after: "\r\n" };

const INTRODUCTION: [&str; 4] = [
    ";",
    "; The game runs each line as a console command whenever a save is loaded.",
    "; Change only the numbers. Write them with a point (6.5), never a comma.",
    "; Save the file as ANSI or plain UTF-8. `rf-gen check` finds mistakes.",
];

const SIMPLE_SETTINGS_ARE_OFF: [&str; 2] = [
    "; mode is 0, so nothing is worked out from fatigueBurn, encumbMult and runMult.",
    "; Change the derived lines below instead. Or set mode to 1, and the game ignores those.",
];

const LEFT_ALONE_NOTE: &str =
    "; The plugin leaves this to the game and to other mods. Only rf-gen can change that.";

/// Returns an INI that sets each of `applied`, which are some or all of `settings`.
pub fn write(settings: &Settings, applied: &[Resolved]) -> Vec<u8> {
    let mut lines = INTRODUCTION.map(str::to_owned).to_vec();
    for group in &settings.table.groups {
        lines.extend(group_lines(group, settings, applied));
    }
    lines.push(String::new());
    lines.push("; Keep this line last. It tells the mod that the whole file ran.".to_owned());
    lines.push(assignment(INI_LOADED, 1.0));

    let title = title(&settings.label());
    let text = format!("{title}\r\n{}{}\r\n", SEAL.blank(), lines.join("\r\n"));
    SEAL.close(text.into_bytes())
}

fn group_lines(group: &Group, settings: &Settings, applied: &[Resolved]) -> Vec<String> {
    let is_applied = |name: &str| applied.iter().any(|resolved| resolved.setting.name == name);
    let written: Vec<_> =
        group.settings.iter().filter(|setting| is_applied(&setting.name)).collect();
    if written.is_empty() {
        return Vec::new();
    }

    let is_derived = group.settings.iter().all(|setting| setting.is_derived());
    let note = if is_derived { " (these count only if mode is 0)" } else { "" };
    let mut lines = vec![String::new(), format!(";;; {}{note}", group.title)];
    let has_simple_settings = written.iter().any(|setting| SIMPLE.contains(&setting.name.as_str()));
    if has_simple_settings && settings.value_of(MODE) == Ok(0.0) {
        lines.extend(SIMPLE_SETTINGS_ARE_OFF.map(str::to_owned));
    }
    for setting in written {
        lines.push(String::new());
        lines.push(format!("; {} ({})", setting.meaning, setting.range_text()));
        let resolved = settings.of(setting);
        if resolved.is_left_alone {
            lines.push(LEFT_ALONE_NOTE.to_owned());
            lines.push(format!("{LEFT_ALONE_MARK}{}", setting.name));
        } else {
            lines.push(assignment(&setting.name, resolved.value));
        }
    }
    lines
}

fn title(label: &str) -> String {
    format!("{TITLE_START}{label})")
}

/// Whether `bytes` are exactly as rf-gen wrote them, and so hold no edits by the player.
pub fn is_unedited(bytes: &[u8]) -> bool {
    SEAL.is_intact(bytes)
}

/// Returns the preset that the INI was built from, or `None` if rf-gen did not write it.
pub fn preset_in_title(bytes: &[u8]) -> Option<Preset> {
    let text = text::from_user(bytes);
    let label = text.lines().find_map(|line| line.strip_prefix(TITLE_START))?;
    let preset_name = label.split([',', ')']).next()?;
    preset_name.parse().ok()
}

/// Whether the INI was built from a preset with no changes, and has not been edited since.
pub fn is_plain_preset(bytes: &[u8]) -> bool {
    let Some(preset) = preset_in_title(bytes) else {
        return false;
    };
    is_unedited(bytes) && bytes.starts_with(title(preset.name()).as_bytes())
}

/// Whether two INIs leave the same settings to other mods. If not, each needs its own plugin.
pub fn leave_the_same_alone(first: &[u8], second: &[u8]) -> bool {
    names_left_alone(&text::from_user(first)) == names_left_alone(&text::from_user(second))
}

/// Whether the INI `present` began as another build's than `written`, and so is no edited copy of
/// `written`. An edit leaves the number in the seal as it was.
pub fn is_from_another_build(present: &[u8], written: &[u8]) -> bool {
    match seal_number(present) {
        Some(number) => Some(number) != seal_number(written),
        None => preset_in_title(present).is_some_and(|own| Some(own) != preset_in_title(written)),
    }
}

fn seal_number(bytes: &[u8]) -> Option<String> {
    let text = text::from_user(bytes);
    let number = text.lines().find_map(|line| line.strip_prefix(SEAL.before))?;
    Some(number.trim().to_owned())
}

/// Returns the line that gives the setting `name` its value.
pub fn assignment(name: &str, value: f64) -> String {
    format!("set {MAIN_QUEST}.{name} to {}", script_literal(value))
}
