//! Wrye Bash, Vortex, odd lists and other plugins. Mod Organizer 2 and OBSE have their own files.

use crate::games::{GAME_INI, LIST, PLUGIN, bashed_patch, groups_of};
use crate::plugins::{game_setting, plugin};
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

const GHOST: &str = "game/data/RealisticFatigue.esp.ghost";
const PATCH: &str = "Bashed Patch, 0.esp";

fn small_plugin() -> Vec<u8> {
    plugin(&["Oblivion.esm"], &[])
}

#[test]
fn our_ghost_is_named_brought_back_and_uninstalled() {
    let sandbox = Sandbox::with_game();
    let before = sandbox.tree("");
    sandbox.in_game("install").ok();
    let time = sandbox.rename(PLUGIN, GHOST).date(GHOST, 7);
    sandbox.in_game("check").exits(1).says("Wrye Bash has renamed");
    sandbox.in_game("install").ok();
    assert!(!sandbox.path(GHOST).exists() && sandbox.modified(PLUGIN) == time);
    sandbox.rename(PLUGIN, GHOST).in_game("uninstall").ok();
    assert!(sandbox.tree("") == before);
}

#[test]
fn the_ghost_of_the_old_mod_comes_back() {
    let sandbox = Sandbox::with_game();
    let before = sandbox.write(GHOST, "2009").tree("");
    sandbox.in_game("install").ok();
    assert!(!sandbox.path(GHOST).exists());
    sandbox.rename(PLUGIN, GHOST).in_game("uninstall").ok();
    assert!(sandbox.tree("") == before);
}

#[test]
fn the_bashed_patch_stays_last_and_is_named_when_it_holds_the_mod() {
    let sandbox = Sandbox::with_game();
    let path = format!("game/data/{PATCH}");
    let time = sandbox.activate(PATCH, bashed_patch(&["Oblivion.esm"], &[])).date(&path, 20);
    sandbox.in_game("install").ok();
    assert!(sandbox.modified(PLUGIN) < time && sandbox.modified(&path) == time);
    sandbox.date(PLUGIN, 21);
    sandbox.in_game("check").ok().says("loads after Bashed Patch, 0.esp");

    sandbox.write(&path, bashed_patch(&["Oblivion.esm", "RealisticFatigue.esp"], &[]));
    sandbox.in_game("uninstall --dry-run").ok().complains("has RealisticFatigue.esp as a master");
    sandbox.write(&path, bashed_patch(&["Oblivion.esm"], groups_of(&sandbox.read(PLUGIN))));
    sandbox.in_game("uninstall").ok().complains("has copied the mod's game settings");
}

#[test]
fn merged_settings_count_as_working() {
    let sandbox = Sandbox::with_game();
    sandbox.run("build --settings-only --out game/data").ok();
    sandbox.in_game("check").exits(1).says("RFSettings-normal.esp is not active");
    let merged = bashed_patch(&[], groups_of(&sandbox.read("game/data/RFSettings-normal.esp")));
    sandbox
        .activate("Mine.esp", merged)
        .in_game("check")
        .ok()
        .says("Mine.esp holds all its settings");
}

#[test]
fn what_vortex_deployed_is_left_to_it() {
    let sandbox = Sandbox::with_game();
    let manifest = "game/data/vortex.deployment.json";
    sandbox.write(
        manifest,
        r#"{"version":1,"files":[{"relPath":"realisticfatigue.esp","source":"RF"}]}"#,
    );
    sandbox.in_game("install --dry-run").ok().complains("Vortex manages this game");
    std::fs::hard_link(sandbox.write("staged.esp", "x").path("staged.esp"), sandbox.path(PLUGIN))
        .unwrap();
    let before = sandbox.tree("");
    sandbox.in_game("install").fails("Vortex put").complains("rf-gen package");
    assert!(sandbox.tree("") == before);
}

#[test]
fn each_reason_for_being_inactive_is_told_apart() {
    let sandbox = Sandbox::installed();
    sandbox.write(LIST, "*Oblivion.esm\r\n*RealisticFatigue.esp\r\n");
    sandbox.in_game("check").exits(1).says("its line starts with `*`");
    sandbox.write(GAME_INI, "[General]\nSTestFile1=\nSTestFile7=realisticfatigue.esp\n");
    sandbox.in_game("check").ok().says("Nothing is wrong");
    sandbox
        .write(LIST, "RealisticFatigue.esp")
        .write("game/Oblivion.ini", "[General]\nbUseMyGamesDirectory=0");
    sandbox
        .in_game("check")
        .exits(1)
        .says("with bUseMyGamesDirectory=0 the game does not read that");
}

#[test]
fn the_plugin_goes_into_data_whatever_the_master_path_says() {
    let sandbox = Sandbox::with_game();
    sandbox.write(GAME_INI, "[General]\r\nSLocalMasterPath=Mods\\\r\n");
    sandbox.in_game("install").ok().complains("SLocalMasterPath in Oblivion.ini names Mods");
    assert!(sandbox.path(PLUGIN).exists());
}

#[test]
fn the_game_takes_each_line_literally_and_loads_masters_unasked() {
    let sandbox = Sandbox::installed();
    for list in ["RealisticFatigue.esp \r\n", "\u{FEFF}RealisticFatigue.esp\r\n"] {
        sandbox.write(LIST, list).in_game("check").exits(1).says("a space or a byte-order mark");
        sandbox.in_game("install").ok();
        assert_eq!(sandbox.text(LIST), format!("{list}RealisticFatigue.esp\r\n"));
    }
    sandbox.write(LIST, "").activate("Patch.esp", plugin(&["RealisticFatigue.esp"], &[]));
    sandbox.in_game("check").ok();
}

#[test]
fn only_plugins_that_are_there_count_against_the_limit() {
    let sandbox = Sandbox::with_game();
    for number in 1..=254 {
        sandbox.activate(&format!("{number}.esp"), small_plugin());
    }
    sandbox
        .in_game("install")
        .fails_with("255 plugins are active, which is the game's limit; deactivate one");
    sandbox.remove(&["game/data/1.esp"]).in_game("install").ok();
    sandbox.in_game("check").ok();
    sandbox
        .write("game/data/1.esp", small_plugin())
        .in_game("check")
        .exits(1)
        .says("256 plugins are active");
}

#[test]
fn without_its_master_the_plugin_is_not_activated() {
    let sandbox = Sandbox::with_game();
    sandbox.rename("game/data/Oblivion.esm", "game/data/Nehrim.esm").write(LIST, "Nehrim.esm\r\n");
    sandbox.in_game("install").ok().complains("Oblivion.esm is missing");
    assert_eq!(sandbox.text(LIST), "Nehrim.esm\r\n");
}

#[test]
fn a_conflicting_plugin_and_one_that_lacks_its_master_are_named() {
    let sandbox = Sandbox::installed();
    sandbox.activate("RealisticHealth.esp", small_plugin());
    sandbox.in_game("check").ok().says("Nothing is wrong");
    sandbox.activate("FatigueRun.esp", small_plugin());
    sandbox.in_game("check").ok().says("FatigueRun.esp also drains");
    sandbox.activate("Orphan.esp", plugin(&["Gone.esm"], &[]));
    sandbox.in_game("check").exits(1).says("Orphan.esp needs Gone.esm");
}

#[test]
fn names_are_in_the_chosen_code_page_and_other_lines_stay_as_bytes() {
    let sandbox = Sandbox::with_game();
    let line = b"Oblivion.esm\r\n\xCD\xEE\xF8\xE0\x98.esp\r\n\xCD\xEE\xF8\xE0.esp\r\n";
    let heavy = plugin(&["Oblivion.esm"], &[game_setting(9, "fFatigueRunBase", 3.0)]);
    sandbox.write("game/data/Ноша.esp", heavy).write(LIST, line);
    sandbox.in_game("install --code-page 932").ok();
    assert!(sandbox.read(LIST).starts_with(line));
    sandbox.in_game("check --code-page 1251").ok().says("Ноша.esp also sets");
    sandbox.in_game("check --code-page 1252").ok().omits("also sets").says("give --code-page");
    sandbox.in_game("check --code-page 1200").exits(2).complains("1251 Russian");
}

#[test]
fn the_installed_language_gives_the_code_page_unless_the_flag_does() {
    let sandbox = Sandbox::with_game();
    sandbox.write("game/data/Мод.esp", plugin(&["Gone.esm"], &[]));
    sandbox.write(LIST, b"Oblivion.esm\r\n\xCC\xEE\xE4.esp\r\n");
    sandbox.in_game("install --language ru").ok();
    sandbox.in_game("check").exits(1).says("Мод.esp needs Gone.esm");
    sandbox.in_game("check --code-page 1252").ok().says("cannot be found, such as Ìîä.esp");
}

#[test]
fn saves_are_read_in_the_code_page_of_the_installed_language() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --language ru").ok();
    let mut save = TestSave::default().bytes();
    let name = save.windows(12).position(|bytes| bytes == b"Oblivion.esm").unwrap();
    save[name..name + 8].copy_from_slice(b"\xCE\xE1\xEB\xE8\xE2\xE8\xEE\xED");
    sandbox.write("a.ess", save);
    sandbox.in_game("inspect a.ess --format json").ok().says("Обливион.esm");
}

#[cfg(target_os = "linux")]
#[test]
fn prefixes_old_and_new_have_their_one_list_changed() {
    for list in ["AppData/Local", "Local Settings/Application Data"] {
        for named in ["22330", "22330/pfx", "22330/pfx/drive_c", "22330/pfx/drive_c/users/zoe"] {
            let sandbox = Sandbox::new();
            let user = "22330/pfx/drive_c/users/zoe";
            let list = format!("{user}/{list}/Oblivion/Plugins.txt");
            sandbox.game_at("game").write(&list, "").write(&format!("{user}/AppData/Local/x"), "");
            sandbox.run(&format!("install --game game --user-dir {named}")).ok();
            assert_eq!(sandbox.text(&list), "RealisticFatigue.esp\r\n");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn two_lists_that_differ_in_case_are_both_named() {
    let sandbox = Sandbox::installed();
    sandbox.write("me/AppData/Local/Oblivion/Plugins.txt", "").in_game("check").exits(1).says(
        "The game reads me/AppData/Local/Oblivion/Plugins.txt, but \
         me/AppData/Local/Oblivion/plugins.txt is beside it",
    );
}
