//! RealisticFatigue.cfg, from which the mod LINK makes a page of its menu. It runs as console lines.

use super::language::Phrases;
use crate::base::number::script_literal;
use crate::base::seal::Seal;
use crate::base::text::to_game;
use crate::settings::Resolved;
use crate::settings::ini::QUEST;

pub const LINK_FILE: &str = "RealisticFatigue.cfg";

pub(super) const SEAL: Seal = super::ini::SEAL;

const TITLE: &str = "; Realistic Fatigue, for the menu of the mod LINK.";
const HEADING: &str = "0";
const CHOICE: &str = "1";
const SLIDER: &str = "2";

pub fn write(settings: &[Resolved], phrases: &Phrases) -> Vec<u8> {
    let text = |english: &str| format!("sv_Construct \"{}\"", phrases.of(english));
    let mut lines = Vec::new();
    let mut add = |fields: &[(&str, String)]| {
        lines.push(String::new());
        lines.extend(
            fields.iter().map(|(field, value)| format!("set LINK.cfg_setting_{field} to {value}")),
        );
        lines.push("SetStage LINK 10".to_owned());
    };
    add(&[("type", HEADING.to_owned()), ("title", text("Fatigue settings"))]);
    for Resolved { setting, .. } in settings {
        let Some(label) = &setting.label else { continue };
        let mut fields = vec![
            ("type", if setting.is_switch() { CHOICE } else { SLIDER }.to_owned()),
            ("name", text(&format!("{QUEST}.{}", setting.name))),
            ("title", text(label)),
            ("description", text(&setting.name)),
        ];
        fields.extend(match setting.is_switch() {
            true => [
                ("options", "2".to_owned()),
                ("option1_value", "0".to_owned()),
                ("option1_description", text("Off")),
                ("option2_value", "1".to_owned()),
                ("option2_description", text("On")),
            ],
            false => [
                ("min", script_literal(setting.range.0)),
                ("max", script_literal(setting.range.1)),
                ("step", script_literal(setting.step())),
                ("decimals", "2".to_owned()),
                ("percent", "0".to_owned()),
            ],
        });
        add(&fields);
    }
    let text = format!("{TITLE}\r\n{}{}\r\n", SEAL.blank(), lines.join("\r\n"));
    SEAL.close(to_game(&text))
}
