//! The remedies for players who use Mod Organizer 2, Vortex or Wrye Bash.

use super::Step::{ByHand, CheckAsPrinted, Give, RunCommand};
use super::{Case, IN_GAME, IN_INSTANCE, follow_each, installed_and};
use std::fs::File;

use crate::games::{LIST, PLUGIN, bashed_patch};
use crate::mod_organizer::{add_instance, in_instance, with_instance};
use crate::plugins::{game_setting, plugin};
use crate::sandbox::Sandbox;

#[test]
fn each_remedy_ends_its_finding() {
    follow_each(CASES);
}

pub(super) const CASES: &[Case] = &[
    Case {
        code: "mo2_not_used",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                add_instance(sandbox, GLOBAL_INSTANCE, GLOBAL_INSTANCE, "");
            })
        },
        steps: &[CheckAsPrinted],
    },
    Case {
        code: "mo2_lists_not_read",
        flags: IN_INSTANCE,
        game: || {
            in_instance_and(|sandbox| {
                sandbox.write(ROOT_INI, "[General]\nbUseMyGamesDirectory=0");
            })
        },
        steps: &[ByHand("Set it to 1", |sandbox| {
            sandbox.edit(ROOT_INI, "=0", "=1");
        })],
    },
    Case {
        code: "mo2_mod_off",
        flags: IN_INSTANCE,
        game: || {
            in_instance_and(|sandbox| {
                sandbox.edit(MOD_LIST, "+Real", "-Real");
            })
        },
        steps: &[ByHand("Tick it in the left pane", |sandbox| {
            sandbox.edit(MOD_LIST, "-Real", "+Real");
        })],
    },
    Case {
        code: "mo2_file_hidden",
        flags: IN_INSTANCE,
        game: || {
            in_instance_and(|sandbox| {
                sandbox.write(HIDING_COPY, "x");
            })
        },
        steps: &[ByHand("Delete that file", |sandbox| {
            sandbox.remove(&[HIDING_COPY]);
        })],
    },
    Case {
        code: "plugin_cannot_run",
        flags: IN_INSTANCE,
        game: || {
            in_instance_and(|sandbox| {
                sandbox.write(HIDING_COPY, "x");
            })
        },
        steps: &[
            ByHand("Delete mo2/overwrite/RealisticFatigue.esp", |sandbox| {
                sandbox.remove(&[HIDING_COPY]);
            }),
            RunCommand,
        ],
    },
    Case { code: "plugin_missing", flags: IN_INSTANCE, game: with_instance, steps: &[RunCommand] },
    Case {
        code: "plugin_missing",
        flags: IN_GAME,
        game: || {
            in_instance_and(|sandbox| {
                sandbox.game_at("game");
            })
        },
        steps: &[Give("give --mo2 its folder", "--mo2 mo2")],
    },
    Case {
        code: "sounds_missing",
        flags: IN_INSTANCE,
        game: in_own_mod_without_sounds,
        steps: &[RunCommand],
    },
    Case {
        code: "setting_clash",
        flags: IN_GAME,
        game: deployed_by_vortex_with_clash,
        steps: &[
            RunCommand,
            ByHand("install that zip in Vortex", |sandbox| {
                install_zip(sandbox, "game/data", "Custom");
            }),
        ],
    },
    Case {
        code: "plugin_ghosted",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.rename(PLUGIN, &format!("{PLUGIN}.ghost"));
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "after_bashed_patch",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox
                    .activate("Patch.esp", bashed_patch(&[], &[]))
                    .date("game/data/Patch.esp", 5);
            })
        },
        steps: &[ByHand("move RealisticFatigue.esp above the patch", |sandbox| {
            sandbox.date(PLUGIN, 4);
        })],
    },
];

const GLOBAL_INSTANCE: &str = "me/AppData/Local/ModOrganizer/Zoe's $game";
const HIDING_COPY: &str = "mo2/overwrite/RealisticFatigue.esp";
const MOD_LIST: &str = "mo2/profiles/Default/modlist.txt";
const ROOT_INI: &str = "game/Oblivion.ini";

fn in_instance_and(change: impl FnOnce(&Sandbox)) -> Sandbox {
    let sandbox = with_instance();
    in_instance(&sandbox, "install").ok();
    change(&sandbox);
    sandbox
}

fn in_own_mod_without_sounds() -> Sandbox {
    let sandbox = with_instance();
    sandbox.run("build --out mo2/mods/Old").ok();
    std::fs::remove_dir_all(sandbox.path("mo2/mods/Old/Sound")).unwrap();
    sandbox.edit(MOD_LIST, "-Old", "+Old");
    sandbox
}

fn deployed_by_vortex_with_clash() -> Sandbox {
    let sandbox = Sandbox::with_game();
    sandbox.run("build --out game/data").ok();
    let manifest = r#"{"files":[{"relPath":"RealisticFatigue.esp"}]}"#;
    sandbox.write("game/data/vortex.deployment.json", manifest);
    sandbox.write(LIST, "RealisticFatigue.esp\r\n");
    sandbox.activate("Run.esp", plugin(&[], &[game_setting(9, "fFatigueRunBase", 1.0)]));
    sandbox
}

/// Unpacks the zip's core, and then each folder that has `choice` in its name, into `destination`.
fn install_zip(sandbox: &Sandbox, destination: &str, choice: &str) {
    let file = File::open(sandbox.path("RealisticFatigue.zip")).unwrap();
    zip::ZipArchive::new(file).unwrap().extract(sandbox.path("unpacked")).unwrap();
    for (name, bytes) in sandbox.tree("unpacked") {
        let Some((folder, path)) = name.split_once('/') else { continue };
        if folder == "00 Core" || folder.contains(choice) {
            sandbox.write(&format!("{destination}/{path}"), bytes);
        }
    }
}
