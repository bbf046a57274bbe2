//! The remedies for our plugin and its files, and for other plugins.

use super::Step::{ByHand, RunCommand};
use super::{Case, IN_GAME, deactivate, follow_each, installed_and};
use std::fs;

use crate::games::{INI, LIST, PLUGIN};
use crate::plugins::{game_setting, plugin};
use crate::sandbox::Sandbox;

#[test]
fn each_remedy_ends_its_finding() {
    follow_each(CASES);
}

pub(super) const CASES: &[Case] = &[
    Case { code: "plugin_missing", flags: IN_GAME, game: Sandbox::with_game, steps: &[RunCommand] },
    Case {
        code: "plugin_inactive",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(LIST, "");
            })
        },
        steps: &[ByHand("Tick it", |sandbox| {
            sandbox.write(LIST, "RealisticFatigue.esp");
        })],
    },
    Case {
        code: "plugin_inactive",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(LIST, "").write("game/Oblivion.ini", OWN_LIST);
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "plugin_line_starred",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(LIST, "*RealisticFatigue.esp");
            })
        },
        steps: &[ByHand("Take the `*` off", |sandbox| {
            sandbox.edit(LIST, "*", "");
        })],
    },
    Case {
        code: "plugin_line_padded",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(LIST, " RealisticFatigue.esp");
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "plugin_in_unread_list",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write("game/Oblivion.ini", OWN_LIST);
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "plugin_cannot_run",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(PLUGIN, "");
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "plugin_cannot_run",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(PLUGIN, plugin(&["Oblivion.esm"], &[]));
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "plugin_cannot_run",
        flags: IN_GAME,
        game: || {
            settings_only_and(|sandbox| {
                sandbox.write("game/data/RFSettings-hard.esp", "TES4");
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "sounds_missing",
        flags: IN_GAME,
        game: || installed_and(delete_sounds),
        steps: &[RunCommand],
    },
    Case {
        code: "lip_files_missing",
        flags: IN_GAME,
        game: || installed_and(delete_sounds),
        steps: &[RunCommand],
    },
    Case {
        code: "other_master_missing",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.activate("A.esp", plugin(&["Gone.esm"], &[]));
            })
        },
        steps: &[ByHand("Deactivate A.esp", |sandbox| {
            deactivate(sandbox, "A.esp");
        })],
    },
    Case {
        code: "other_plugin_unreadable",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.activate("A.esp", b"TES4".to_vec());
            })
        },
        steps: &[ByHand("Install or build it again", |sandbox| {
            sandbox.write("game/data/A.esp", plugin(&[], &[]));
        })],
    },
    Case {
        code: "same_job",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.activate("FatigueRun.esp", plugin(&[], &[]));
                sandbox.activate("A.esp", plugin(&["FatigueRun.esp"], &[]));
            })
        },
        steps: &[
            ByHand("Deactivate FatigueRun.esp", |sandbox| {
                deactivate(sandbox, "FatigueRun.esp");
            }),
            ByHand("that needs it (A.esp)", |sandbox| {
                deactivate(sandbox, "A.esp");
            }),
        ],
    },
    Case {
        code: "needs_twice",
        flags: IN_GAME,
        game: || installed_and(add_hunger_twice),
        steps: &[RunCommand],
    },
    Case {
        code: "needs_twice",
        flags: IN_GAME,
        game: || installed_and(add_hunger_twice),
        steps: &[ByHand("Deactivate RealHunger.esp", |sandbox| {
            deactivate(sandbox, "RealHunger.esp");
        })],
    },
    Case {
        code: "setting_clash",
        flags: IN_GAME,
        game: || installed_and(add_clashes),
        steps: &[RunCommand],
    },
    Case {
        code: "setting_clash",
        flags: IN_GAME,
        game: || settings_only_and(add_clashes),
        steps: &[RunCommand],
    },
    Case {
        code: "setting_clash",
        flags: IN_GAME,
        game: || installed_and(clash_with_every_setting),
        steps: &[RunCommand],
    },
    Case {
        code: "records_overridden",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.activate("A.esp", plugin(&["RealisticFatigue.esp"], &[]));
            })
        },
        steps: &[ByHand("Deactivate A.esp", |sandbox| {
            deactivate(sandbox, "A.esp");
        })],
    },
];

const OWN_LIST: &str = "[General]\nbUseMyGamesDirectory=0";

/// Returns a game into which the player has copied the plugin of settings alone, after `change`.
fn settings_only_and(change: impl FnOnce(&Sandbox)) -> Sandbox {
    let sandbox = Sandbox::with_game();
    sandbox.run("build --settings-only --preset hard").ok();
    sandbox.activate("RFSettings-hard.esp", sandbox.read("dist/RFSettings-hard.esp"));
    change(&sandbox);
    sandbox
}

fn delete_sounds(sandbox: &Sandbox) {
    fs::remove_dir_all(sandbox.path("game/data/Sound")).unwrap();
}

fn add_hunger_twice(sandbox: &Sandbox) {
    sandbox.edit(INI, "needFood to 0", "needFood to 1");
    sandbox.activate("RealHunger.esp", plugin(&[], &[]));
}

fn add_clashes(sandbox: &Sandbox) {
    let run = game_setting(9, "fFatigueRunBase", 1.0);
    let jump = game_setting(10, "fFatigueJumpBase", 1.0);
    sandbox.activate("A.esp", plugin(&[], &[run, jump]));
}

fn clash_with_every_setting(sandbox: &Sandbox) {
    let values = sandbox.run("derive --format json").json();
    let names = values.as_object().unwrap().keys();
    let settings: Vec<Vec<u8>> = names.map(|name| game_setting(9, name, 12345.0)).collect();
    sandbox.activate("A.esp", plugin(&[], &settings));
}
