//! Paths as players give them, and folders that Windows guards.

use crate::games::{LIST, PLUGIN};
use crate::plugins::plugin;
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

#[test]
fn a_path_is_taken_as_it_is_completed_pasted_or_dropped() {
    let sandbox = Sandbox::new();
    sandbox.write("home/My Saves/Zo\u{EB}'s.ess", TestSave::default().bytes());
    let root = sandbox.path("").to_str().unwrap().replace('\\', "/").replace(' ', "%20");
    let address = format!("file:///{}/home/My%20Saves/Zo%C3%AB's.ess", root.trim_matches('/'));
    let in_wine = format!("Z:{}", sandbox.path("home/My Saves").display()).replace('/', "\\");
    let mut spellings = vec![
        "home/My Saves\"",
        " \"home/My Saves/Zo\u{EB}'s.ess\" ",
        "& 'home/My Saves/Zo\u{EB}''s.ess'",
        "home/My` Saves",
        "\u{202A}home/My Saves",
        &address,
    ];
    // Only the terminals of Linux give these.
    if cfg!(unix) {
        spellings.extend(["~/My\\ Saves/Zo\u{EB}\\'s.ess", &in_wine]);
    }
    for path in spellings {
        sandbox.run_with(&["repair", "--dry-run", path]).ok().says("level 7");
    }
}

#[cfg(unix)]
#[test]
fn a_new_file_can_be_named_with_a_tilde_and_a_name_that_exists_is_never_changed() {
    let sandbox = Sandbox::new();
    sandbox.run("build --settings-only --out ~/new").ok();
    assert_eq!(sandbox.names("home"), ["new/RFSettings-normal.esp"]);
    sandbox.write("a\"", TestSave::drained(40.0).bytes()).write("a", "another file");
    sandbox.run("repair a\"").ok().says("Changed");
}

#[test]
fn a_new_folder_is_not_taken_for_an_old_one_with_a_shorter_name() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/a", "").run_with(&["build", "--settings-only", "--out", "mod #2"]).ok();
    assert_eq!(sandbox.names(""), ["mod #2/RFSettings-normal.esp", "mod/a"]);
}

#[test]
fn a_final_backslash_that_swallowed_the_other_flags_is_explained() {
    let sandbox = Sandbox::with_game();
    let run = sandbox.run_with(&["install", "--user-dir", "me", "--game", "game\" --dry-run"]);
    run.exits(2).complains("hid the closing quote").complains("without that backslash");
    assert!(!sandbox.path(PLUGIN).exists());
}

#[test]
fn the_program_and_the_folder_above_stand_for_the_games_folder() {
    let sandbox = Sandbox::with_game();
    sandbox.game_at("GOG/Oblivion");
    for path in ["GOG/Oblivion/Oblivion.exe", "GOG"] {
        let run = sandbox.run(&format!("install --dry-run --game {path} --user-dir me"));
        run.ok().says("in GOG/Oblivion:");
    }
}

#[test]
fn a_new_plugin_shares_its_second_with_no_other_even_an_inactive_or_ghosted_one() {
    let sandbox = Sandbox::with_game();
    sandbox.activate("Patch.esp", crate::games::bashed_patch(&["Oblivion.esm"], &[]));
    let patch_time = sandbox.date("game/data/Patch.esp", 9);
    let mut others = Vec::new();
    for seconds_before in 1..=60 {
        let ending = if seconds_before % 4 == 0 { "esp.ghost" } else { "esp" };
        let name = format!("game/data/{seconds_before}.{ending}");
        let file = std::fs::File::create(sandbox.path(&name)).unwrap();
        others.push(patch_time - std::time::Duration::from_secs(seconds_before));
        file.set_modified(*others.last().unwrap()).unwrap();
    }
    sandbox.in_game("install").ok();
    assert!(sandbox.modified(PLUGIN) < patch_time && !others.contains(&sandbox.modified(PLUGIN)));
}

#[test]
fn copies_in_the_virtual_store_are_named() {
    const GAME: &str = "Program Files (x86)/Oblivion";
    let sandbox = Sandbox::new();
    sandbox.game_at(GAME).write(LIST, "");
    let run = |command| sandbox.run_with(&[command, "--game", GAME, "--user-dir", "me"]);
    run("install").ok();
    let store = format!("me/AppData/Local/VirtualStore/{GAME}/Data");
    sandbox.write(&format!("{store}/RealisticFatigue.ini"), "");
    run("check")
        .ok()
        .says(&format!("warning: Windows shows the game {store}/RealisticFatigue.ini"));
    sandbox.write(&format!("{store}/RealisticFatigue.esp"), plugin(&[], &[]));
    run("check")
        .exits(1)
        .says(&format!("problem: Windows shows the game {store}/RealisticFatigue.esp"));
}
