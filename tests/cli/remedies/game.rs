//! The remedies for OBSE, the game's edition and its lists.

use super::Step::{ByHand, Give, RunCommand};
use super::{Case, IN_GAME, deactivate, follow_each, installed_and};
use crate::games::{GAME_INI, LIST, PLUGIN, SAVES};
use crate::plugins::plugin;
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

#[test]
fn each_remedy_ends_its_finding() {
    follow_each(CASES);
}

pub(super) const CASES: &[Case] = &[
    Case {
        code: "obse_missing",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.remove(&["game/obse_1_2_416.dll"]);
            })
        },
        steps: &[ByHand("xOBSE from https://github.com/llde/xOBSE", |sandbox| {
            sandbox.game_at("game");
        })],
    },
    Case {
        code: "obse_loader_missing",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.remove(&["game/obse_loader.exe"]);
            })
        },
        steps: &[ByHand("xOBSE from https://github.com/llde/xOBSE", |sandbox| {
            sandbox.game_at("game");
        })],
    },
    Case {
        code: "obse_loader_not_renamed",
        flags: "--game steamapps/Oblivion --user-dir me",
        game: under_proton,
        steps: &[ByHand("rename obse_loader.exe to OblivionLauncher.exe", |sandbox| {
            sandbox.rename(PROTON_LOADER, "steamapps/Oblivion/OblivionLauncher.exe");
        })],
    },
    Case {
        code: "obse_too_old",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                start_with_obse(sandbox, "19.2");
            })
        },
        steps: &[ByHand("xOBSE from https://github.com/llde/xOBSE", |sandbox| {
            start_with_obse(sandbox, "22.11");
        })],
    },
    Case {
        code: "obse_not_started",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(&format!("{SAVES}/a.ess"), TestSave::default().bytes());
            })
        },
        steps: &[ByHand("Start the game with obse_loader.exe", |sandbox| {
            start_with_obse(sandbox, "22.11");
        })],
    },
    Case {
        code: "obse_refused",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write("game/obse_loader.log", "checksum not found");
            })
        },
        steps: &[ByHand("Then start the game once", |sandbox| {
            start_with_obse(sandbox, "22.11");
        })],
    },
    Case {
        code: "virtual_store_copy",
        flags: "--game 'Program Files/Oblivion' --user-dir me",
        game: || {
            installed_and(|sandbox| {
                sandbox.game_at("Program Files/Oblivion").write(VIRTUAL_COPY, "");
            })
        },
        steps: &[ByHand("Move that file", |sandbox| {
            sandbox.rename(VIRTUAL_COPY, "elsewhere.esp");
        })],
    },
    Case {
        code: "game_pass",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write("appxmanifest.xml", "");
            })
        },
        steps: &[RunCommand],
    },
    Case { code: "game_pass", flags: IN_GAME, game: copied_into_game_pass, steps: &[RunCommand] },
    Case { code: "mod_outdated", flags: IN_GAME, game: with_older_plugin, steps: &[RunCommand] },
    Case {
        code: "game_master_missing",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.remove(&["game/data/Oblivion.esm"]);
            })
        },
        steps: &[ByHand("reinstall the game", |sandbox| {
            sandbox.game_at("game");
        })],
    },
    Case {
        code: "master_path_changed",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(GAME_INI, "[General]\nSLocalMasterPath=Mods\\");
            })
        },
        steps: &[ByHand("back to `Data\\`", |sandbox| {
            sandbox.edit(GAME_INI, "Mods", "Data");
        })],
    },
    Case {
        code: "user_never_played",
        flags: IN_GAME,
        game: || {
            let sandbox = Sandbox::with_game();
            sandbox.remove(&[LIST]).in_game("install").ok().complains("never been started");
            sandbox
        },
        steps: &[ByHand("Start it once", |sandbox| {
            sandbox.write(GAME_INI, "");
        })],
    },
    Case {
        code: "two_plugin_lists",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(OTHER_LIST, "");
            })
        },
        steps: &[ByHand("delete the other", |sandbox| {
            sandbox.remove(&[OTHER_LIST]);
        })],
    },
    Case {
        code: "too_many_plugins",
        flags: IN_GAME,
        game: || installed_and(activate_254_more),
        steps: &[ByHand("Deactivate or merge 1 of", |sandbox| {
            deactivate(sandbox, "254.esp");
        })],
    },
    Case {
        code: "listed_plugin_missing",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(LIST, "Gone.esp\r\n");
            })
        },
        steps: &[ByHand("take it off that list", |sandbox| {
            deactivate(sandbox, "Gone.esp");
        })],
    },
    Case {
        code: "listed_plugin_missing",
        flags: IN_GAME,
        game: || installed_and(activate_russian_name),
        steps: &[Give("--code-page", "--code-page 1251")],
    },
];

const OTHER_LIST: &str = "me/AppData/Local/Oblivion/Plugins.txt";
const VIRTUAL_COPY: &str =
    "me/AppData/Local/VirtualStore/Program Files/Oblivion/Data/RealisticFatigue.esp";
const PROTON_LOADER: &str = "steamapps/Oblivion/obse_loader.exe";

fn start_with_obse(sandbox: &Sandbox, version: &str) {
    sandbox.write("game/obse.log", format!("OBSE: initialize (version = {version} 010201A0)"));
}

fn with_older_plugin() -> Sandbox {
    let sandbox = Sandbox::installed();
    let mut plugin = sandbox.read(PLUGIN);
    let version = plugin.windows(9).position(|bytes| bytes == b"Version: ").unwrap() + 9;
    plugin[version..version + 5].copy_from_slice(b"0.1.0");
    sandbox.write(PLUGIN, plugin);
    sandbox
}

fn under_proton() -> Sandbox {
    let sandbox = Sandbox::with_game();
    sandbox.game_at("steamapps/Oblivion").write(PROTON_LOADER, "MZ obse_loader.log");
    sandbox
}

fn copied_into_game_pass() -> Sandbox {
    let sandbox = Sandbox::with_game();
    sandbox.run("build --out game/data").ok();
    sandbox.write(LIST, "RealisticFatigue.esp\r\n").write("appxmanifest.xml", "");
    sandbox
}

fn activate_254_more(sandbox: &Sandbox) {
    for number in 1..=254 {
        sandbox.activate(&format!("{number}.esp"), plugin(&["Oblivion.esm"], &[]));
    }
}

fn activate_russian_name(sandbox: &Sandbox) {
    sandbox.write("game/data/Мод.esp", plugin(&[], &[])).write(LIST, b"\xCC\xEE\xE4.esp\r\n");
}
