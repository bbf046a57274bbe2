//! The remedies for the INI, and for the player's own templates.

use super::Step::{ByHand, RunCommand};
use super::{Case, IN_GAME, follow_each, installed_and};
use crate::games::INI;
use crate::sandbox::Sandbox;

#[test]
fn each_remedy_ends_its_finding() {
    follow_each(CASES);
}

pub(super) const CASES: &[Case] = &[
    Case {
        code: "ini_missing",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.remove(&[INI]);
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "ini_encoding",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.edit(INI, ";", "\u{FEFF};");
            })
        },
        steps: &[ByHand("without a BOM", |sandbox| {
            sandbox.edit(INI, "\u{FEFF}", "");
        })],
    },
    Case {
        code: "ini_cut_short",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.edit(INI, "set aaRF.iniLoaded to 1", "");
            })
        },
        steps: &[ByHand("Add `set aaRF.iniLoaded to 1`", |sandbox| {
            add_lines(sandbox, "set aaRF.iniLoaded to 1");
        })],
    },
    Case {
        code: "ini_cut_short",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.edit(INI, "set aaRF.iniLoaded to 1", "\u{1A}set aaRF.iniLoaded to 1");
            })
        },
        steps: &[ByHand("Delete each Ctrl-Z", |sandbox| {
            sandbox.edit(INI, "\u{1A}", "");
        })],
    },
    Case {
        code: "ini_line_faulty",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.edit(INI, "aaRF.blurGain", "aaRF.blurGian");
            })
        },
        steps: &[ByHand("Did you mean `blurGain`", |sandbox| {
            sandbox.edit(INI, "blurGian", "blurGain");
        })],
    },
    Case {
        code: "ini_line_faulty",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.edit(INI, "runMult to 4", "runMult to 40");
            })
        },
        steps: &[ByHand("2 to 8", |sandbox| {
            sandbox.edit(INI, "runMult to 40", "runMult to 8");
        })],
    },
    Case {
        code: "ini_more_faults",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                add_lines(sandbox, &"nonsense\r\n".repeat(50));
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "ini_derived_edit_ignored",
        flags: IN_GAME,
        game: with_derived_edit,
        steps: &[ByHand("Delete that line", |sandbox| {
            sandbox.edit(INI, "set aaRF.fFatigueWalkBase to 1", "");
        })],
    },
    Case {
        code: "ini_derived_edit_ignored",
        flags: IN_GAME,
        game: with_derived_edit,
        steps: &[ByHand("`set aaRF.mode to 0`", |sandbox| {
            sandbox.edit(INI, "aaRF.mode to 1", "aaRF.mode to 0");
        })],
    },
    Case {
        code: "ini_simple_edit_ignored",
        flags: IN_GAME,
        game: with_simple_edit,
        steps: &[ByHand("`set aaRF.mode to 1`", |sandbox| {
            sandbox.edit(INI, "aaRF.mode to 0", "aaRF.mode to 1");
        })],
    },
    Case {
        code: "ini_simple_edit_ignored",
        flags: IN_GAME,
        game: with_simple_edit,
        steps: &[ByHand("set encumbMult back to 1.6,", |sandbox| {
            sandbox.edit(INI, "encumbMult to 1.9", "encumbMult to 1.6");
        })],
    },
    Case {
        code: "templates_unreadable",
        flags: IN_GAME,
        game: with_broken_templates,
        steps: &[ByHand("Mend your templates", |sandbox| {
            sandbox.write(FEATURE, "");
        })],
    },
];

const FEATURE: &str = "mine/rain/feature.toml";

fn add_lines(sandbox: &Sandbox, lines: &str) {
    sandbox.write(INI, sandbox.text(INI) + lines);
}

fn with_derived_edit() -> Sandbox {
    installed_and(|sandbox| _ = sandbox.edit(INI, "WalkBase to 2", "WalkBase to 1"))
}

fn with_simple_edit() -> Sandbox {
    let sandbox = Sandbox::installed();
    sandbox.edit(INI, "aaRF.mode to 1", "aaRF.mode to 0");
    sandbox.edit(INI, "encumbMult to 1.6", "encumbMult to 1.9");
    sandbox
}

fn with_broken_templates() -> Sandbox {
    let sandbox = Sandbox::with_game();
    sandbox.write(FEATURE, "").in_game("install --templates mine").ok();
    sandbox.write(FEATURE, "[[group");
    sandbox
}
