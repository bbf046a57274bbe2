//! Writes RealisticFatigue.cfg, our page for LINK. LINK is a third-party mod that gives other mods
//! a settings menu in the game.
//!
//! LINK runs the file as console commands. For each entry of the page, the file describes the entry
//! in variables of LINK's quest, and then submits it with `SetStage`.

use super::ini;
use super::names::MAIN_QUEST;
use super::phrases::Phrases;
use crate::base::number::script_literal;
use crate::base::seal::Seal;
use crate::base::text::to_game;
use crate::settings::Resolved;

pub const LINK_FILE: &str = "RealisticFatigue.cfg";

pub(super) const SEAL: Seal = ini::SEAL;

const TITLE: &str = "; Realistic Fatigue, for the menu of the mod LINK.";

// These are LINK's numbers for the types of entry.
const HEADING: &str = "0";
const CHOICE: &str = "1";
const SLIDER: &str = "2";

/// Returns a file with an entry for each setting that has a label and is not left to other mods.
pub fn write(settings: &[Resolved], phrases: &Phrases) -> Vec<u8> {
    let mut page = Page { phrases, lines: Vec::new() };
    page.start_entry(HEADING);
    page.set_text("title", "Fatigue settings");
    page.end_entry();

    for Resolved { setting, .. } in settings.iter().filter(|resolved| !resolved.is_left_alone) {
        let Some(label) = &setting.label else { continue };
        page.start_entry(if setting.is_switch() { CHOICE } else { SLIDER });
        page.set_text("name", &format!("{MAIN_QUEST}.{}", setting.name));
        page.set_text("title", label);
        page.set_text("description", &setting.name);
        if setting.is_switch() {
            page.set("options", "2");
            page.set("option1_value", "0");
            page.set_text("option1_description", "Off");
            page.set("option2_value", "1");
            page.set_text("option2_description", "On");
        } else {
            let (least, most) = setting.range;
            page.set("min", &script_literal(least));
            page.set("max", &script_literal(most));
            page.set("step", &script_literal(setting.step()));
            page.set("decimals", "2");
            page.set("percent", "0");
        }
        page.end_entry();
    }

    let text = format!("{TITLE}\r\n{}{}\r\n", SEAL.blank(), page.lines.join("\r\n"));
    SEAL.close(to_game(&text))
}

struct Page<'p> {
    phrases: &'p Phrases,
    lines: Vec<String>,
}

impl Page<'_> {
    fn start_entry(&mut self, entry_type: &str) {
        self.lines.push(String::new());
        self.set("type", entry_type);
    }

    fn set(&mut self, field: &str, value: &str) {
        self.lines.push(format!("set LINK.cfg_setting_{field} to {value}"));
    }

    fn set_text(&mut self, field: &str, english: &str) {
        self.set(field, &format!("sv_Construct \"{}\"", self.phrases.translate(english)));
    }

    fn end_entry(&mut self) {
        self.lines.push("SetStage LINK 10".to_owned());
    }
}
