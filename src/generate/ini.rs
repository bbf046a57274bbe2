//! Writes RealisticFatigue.ini: ASCII with CRLF, starting with a comment, as OBSE needs it.

use clap::ValueEnum;

use crate::base::number::script_literal;
use crate::base::seal::Seal;
use crate::base::text;
use crate::settings::ini::{LOADED_FLAG, QUEST};
use crate::settings::{Preset, Resolved, SIMPLE, Settings};

const TITLE: &str = "; Realistic Fatigue (";
/// This is the file's second line.
pub(super) const SEAL: Seal =
    Seal { before: "; rf-gen sees by this number whether the file was edited: ", after: "\r\n" };

const IDLE: [&str; 2] = [
    "; mode is 0, so nothing is worked out from fatigueBurn, encumbMult and runMult.",
    "; Change the derived lines below instead. Or set mode to 1, and the game ignores those.",
];

/// With a line for each of `applied`.
pub fn write(settings: &Settings, applied: &[Resolved]) -> Vec<u8> {
    let mut lines = vec![
        ";".to_owned(),
        "; The game runs each line as a console command whenever a save is loaded.".to_owned(),
        "; Change only the numbers. Write them with a point (6.5), never a comma.".to_owned(),
        "; Save the file as ANSI or plain UTF-8. `rf-gen check` finds mistakes.".to_owned(),
    ];
    for group in &settings.table.groups {
        let is_applied = |name: &str| applied.iter().any(|it| it.setting.name == name);
        let own: Vec<_> = group.settings.iter().filter(|it| is_applied(&it.name)).collect();
        if own.is_empty() {
            continue;
        }
        let is_derived = group.settings.iter().all(|setting| setting.is_derived());
        let note = if is_derived { " (these count only if mode is 0)" } else { "" };
        lines.extend([String::new(), format!(";;; {}{note}", group.title)]);
        if settings.value_of("mode") == Ok(0.0) && own.iter().any(|it| SIMPLE.contains(&&*it.name))
        {
            lines.extend(IDLE.map(str::to_owned));
        }
        for setting in own {
            lines.extend([
                String::new(),
                format!("; {} ({})", setting.meaning, setting.range_text()),
                assignment(&setting.name, settings.of(setting).value),
            ]);
        }
    }
    lines.extend([
        String::new(),
        "; Keep this line last. It tells the mod that the whole file ran.".to_owned(),
        assignment(LOADED_FLAG, 1.0),
    ]);
    let title = format!("{TITLE}{})", settings.label());
    let text = format!("{title}\r\n{}{}\r\n", SEAL.blank(), lines.join("\r\n"));
    SEAL.close(text.into_bytes())
}

/// Whether `bytes` are as some build wrote them, and so hold nothing of the player's.
pub fn is_unedited(bytes: &[u8]) -> bool {
    SEAL.is_intact(bytes)
}

/// Nothing if no build of ours wrote it.
pub fn preset_in_title(bytes: &[u8]) -> Option<Preset> {
    let text = text::from_user(bytes);
    let label = text.lines().find_map(|line| line.strip_prefix(TITLE))?;
    Preset::from_str(label.split([',', ')']).next()?, true).ok()
}

/// Whether it holds a preset and no more.
pub fn is_plain_preset(bytes: &[u8]) -> bool {
    let title = |preset: Preset| format!("{TITLE}{})", preset.name());
    is_unedited(bytes)
        && preset_in_title(bytes).is_some_and(|it| bytes.starts_with(title(it).as_bytes()))
}

pub fn assignment(name: &str, value: f64) -> String {
    format!("set {QUEST}.{name} to {}", script_literal(value))
}
