//! What `check` says of a game in which one thing is wrong.

use crate::games::{DATA_SHOWN, INI, LIST, LIST_SHOWN, PLUGIN, SAVES};
use crate::plugins::{game_setting, plugin, record};
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

type Mishap = fn(&Sandbox);

const REINSTALL: &str = "Run `rf-gen install --game game --user-dir me`.";
const GET_OBSE: &str = "Install xOBSE from https://github.com/llde/xOBSE beside Oblivion.exe, and \
    start the game as its instructions say.";

const UNPROVEN: &str = "   note: No save has been made since the install, so nothing proves yet that \
    the mod runs. Load a save, wait ten seconds, save, and check again.";

#[track_caller]
fn assert_all_is_well(sandbox: &Sandbox) {
    sandbox.in_game("check").ok().prints(&["Checked game", "", UNPROVEN, "", "Nothing is wrong."]);
}

#[track_caller]
fn assert_warns(sandbox: &Sandbox, warning: &str, remedy: &str) {
    let warning = format!("warning: {warning}");
    let remedy = format!("     do: {remedy}");
    let note = if sandbox.path(PLUGIN).exists() { &[UNPROVEN, ""][..] } else { &[] };
    let verdict = ["Nothing stops the mod from working (1 warning)."];
    let lines = [&["Checked game", "", &warning, &remedy, ""], note, &verdict].concat();
    sandbox.in_game("check").ok().prints(&lines);
}

#[test]
fn a_sound_install_and_a_changed_simple_setting_raise_nothing() {
    let sandbox = Sandbox::installed();
    assert_all_is_well(&sandbox);
    assert_all_is_well(sandbox.edit(INI, "fatigueBurn to 8", "fatigueBurn to 6.5"));
}

#[test]
fn what_stops_the_mod_gives_status_one_and_a_remedy() {
    let cases: [(Mishap, &str, &str); 6] = [
        (
            |sandbox| _ = sandbox.remove(&["game/obse_1_2_416.dll", "game/obse_loader.exe"]),
            "OBSE is missing, and the mod's scripts need it.",
            GET_OBSE,
        ),
        (
            |sandbox| _ = sandbox.remove(&[PLUGIN]),
            &format!("RealisticFatigue.esp is not in {DATA_SHOWN}."),
            &format!("{REINSTALL} If you play through Mod Organizer 2, give --mo2 its folder."),
        ),
        (
            |sandbox| _ = sandbox.write(crate::games::GAME_INI, "").remove(&[LIST]),
            "RealisticFatigue.esp is not active in me/AppData/Local/Oblivion/Plugins.txt.",
            "Tick it in the launcher's Data Files, or in your mod manager.",
        ),
        (
            |sandbox| _ = sandbox.remove(&["game/data/Oblivion.esm"]),
            "Its master Oblivion.esm is missing.",
            "Verify or reinstall the game.",
        ),
        (
            |sandbox| _ = sandbox.write(PLUGIN, &plugin(&[], &[game_setting(9, "fA", 1.0)])[..70]),
            "RealisticFatigue.esp cannot run: it is damaged: at byte 38 (0x26), a group is cut \
             short.",
            REINSTALL,
        ),
        (
            |sandbox| _ = sandbox.write(PLUGIN, plugin(&["Oblivion.esm"], &[])),
            "RealisticFatigue.esp cannot run: rf-gen did not build it; it may be the mod of 2009.",
            REINSTALL,
        ),
    ];
    for (mishap, problem, remedy) in cases {
        let sandbox = Sandbox::installed();
        mishap(&sandbox);
        sandbox.in_game("check").exits(1).prints(&[
            "Checked game",
            "",
            &format!("problem: {problem}"),
            &format!("     do: {remedy}"),
            "",
            "The mod cannot work (1 problem).",
        ]);
    }
}

#[test]
fn what_only_spoils_something_is_one_warning() {
    let cases: [(Mishap, &str, &str); 9] = [
        (
            |sandbox| _ = sandbox.remove(&["game/data/Sound/fx/RealisticFatigue/choke-2.wav"]),
            "Data lacks 1 sound, such as Sound\\fx\\RealisticFatigue\\choke-2.wav. Panting will \
             be silent.",
            REINSTALL,
        ),
        (
            |sandbox| _ = sandbox.remove(&[INI]),
            &format!(
                "{DATA_SHOWN}/RealisticFatigue.ini is missing, so the plugin's own values apply."
            ),
            REINSTALL,
        ),
        (
            |sandbox| _ = sandbox.edit(INI, ";", "\u{FEFF};"),
            "RealisticFatigue.ini starts with a byte-order mark (BOM), which breaks its first \
             line.",
            "Save it as ANSI, or as UTF-8 without a BOM.",
        ),
        (
            |sandbox| {
                _ = sandbox.write(
                    INI,
                    format!("\u{FEFF}{}", sandbox.text(INI))
                        .encode_utf16()
                        .flat_map(u16::to_le_bytes)
                        .collect::<Vec<_>>(),
                )
            },
            "RealisticFatigue.ini is saved as UTF-16 (\"Unicode\"), so the game reads none of it.",
            "Save it as ANSI, or as UTF-8 without a BOM.",
        ),
        (
            |sandbox| _ = sandbox.edit(INI, "set aaRF.iniLoaded to 1", ""),
            "RealisticFatigue.ini is cut short, so the game ignores all of it.",
            "Add `set aaRF.iniLoaded to 1` as its last line.",
        ),
        (
            |sandbox| _ = sandbox.activate("SM_EncumbranceAndFatigue.esp", plugin(&[], &[])),
            "SM_EncumbranceAndFatigue.esp also drains fatigue for load, so load would count twice.",
            "Deactivate SM_EncumbranceAndFatigue.esp.",
        ),
        (
            |sandbox| _ = sandbox.activate("RealisticFatigue-hard.esp", plugin(&[], &[])),
            "RealisticFatigue-hard.esp belongs to the mod of 2009, and does part of the same job.",
            "Deactivate RealisticFatigue-hard.esp.",
        ),
        (
            |sandbox| {
                _ = sandbox.activate(
                    "Patch.esp",
                    plugin(&["RealisticFatigue.esp"], &[record("GMST", 0x7F_0000, &[])]),
                )
            },
            "Patch.esp has RealisticFatigue.esp as a master, and overrides 1 record of it.",
            "Deactivate Patch.esp. Keep it only if it was made for this mod, not for the one of \
             2009.",
        ),
        (
            |sandbox| {
                _ = sandbox
                    .activate("Jump.esp", plugin(&[], &[game_setting(9, "FFATIGUERUNBASE", 1.0)]))
            },
            "Jump.esp also sets fFatigueRunBase to 1 (ours wins, 8 unless the INI says otherwise).",
            "Run `rf-gen install --set fFatigueRunBase=vanilla --game game --user-dir me`. That \
             lets Jump.esp decide.",
        ),
    ];
    for (mishap, warning, remedy) in cases {
        let sandbox = Sandbox::installed();
        mishap(&sandbox);
        assert_warns(&sandbox, warning, remedy);
    }
}

#[test]
fn a_bad_line_of_the_ini_is_named_by_its_number() {
    for (old, new, problem, remedy) in [
        (
            "encumbMult to 1.6",
            "encumbMult to 1,6",
            "`1,6` for encumbMult has a comma, where a decimal point is needed.",
            "It takes 0.5 to 2.",
        ),
        (
            "runMult to 4",
            "runMult to <runMult>",
            "`<runMult>` for runMult looks like a tag that OBMM should have filled in.",
            "It takes 2 to 8.",
        ),
        (
            "aaRF.blurGain",
            "aaRF.blurGian",
            "no setting is called `blurGian`.",
            "Did you mean `blurGain`?",
        ),
        (
            "WalkBase to 2",
            "WalkBase to 1",
            "fFatigueWalkBase was edited, but in simple mode that has no effect.",
            "Delete that line, and change fatigueBurn, encumbMult or runMult instead. Or change the \
             line of the mode to `set aaRF.mode to 0`.",
        ),
    ] {
        let sandbox = Sandbox::installed();
        let line = sandbox.text(INI).lines().position(|line| line.contains(old)).unwrap() + 1;
        let warning = format!("RealisticFatigue.ini, line {line}: {problem}");
        assert_warns(sandbox.edit(INI, old, new), &warning, remedy);
    }
}

#[test]
fn without_scripts_no_obse_is_needed_and_the_last_plugin_wins() {
    let sandbox = Sandbox::with_game();
    sandbox.remove(&["game/obse_1_2_416.dll", "game/obse_loader.exe"]);
    sandbox.run("build --settings-only").ok();
    sandbox.activate("RFSettings-normal.esp", sandbox.read("dist/RFSettings-normal.esp"));
    sandbox.activate(
        "Other.esp",
        plugin(&["Oblivion.esm"], &[game_setting(9, "fFatigueRunBase", 1.0)]),
    );
    sandbox.date("game/data/RFSettings-normal.esp", 2);
    for (day, winner) in [(1, "(8 of RFSettings-normal.esp wins)"), (3, "(1 of Other.esp wins)")] {
        sandbox.date("game/data/Other.esp", day);
        assert_warns(
            &sandbox,
            &format!("Other.esp also sets fFatigueRunBase to 1 {winner}."),
            "Run `rf-gen install --settings-only --preset normal --set fFatigueRunBase=vanilla \
             --game game --user-dir me`. That lets Other.esp decide.",
        );
    }
}

#[test]
fn lip_sync_without_its_files_is_a_warning() {
    let sandbox = Sandbox::installed();
    std::fs::remove_dir_all(sandbox.path("game/data/Sound/Voice")).unwrap();
    assert_warns(
        &sandbox,
        "lipSync is on, but Data lacks Sound/Voice/RealisticFatigue.esp, so no lips will move.",
        REINSTALL,
    );
    sandbox.in_game("install").ok().says("(52 files)");
    assert_all_is_well(&sandbox);
}

const RAIN_FEATURE: &str = r#"
[[group]]
title = "Rain"

[[group.setting]]
name = "myRainBurn"
meaning = "fatigue per second in the rain"
default = 2
range = [0, 20]
"#;

#[test]
fn a_setting_of_the_users_own_templates_is_held_to_its_range() {
    let sandbox = Sandbox::with_game();
    sandbox.write("mine/rain/feature.toml", RAIN_FEATURE);
    sandbox.in_game("install --templates mine").ok();
    assert_all_is_well(&sandbox);
    sandbox.edit(INI, "myRainBurn to 2", "myRainBurn to 999");
    sandbox.in_game("check").ok().says("myRainBurn").says("0 to 20").says("(1 warning)");

    // The record of the install has a copy of the templates.
    sandbox.rename("mine", "moved");
    sandbox.in_game("check").ok().says("myRainBurn").says("0 to 20").says("(1 warning)");
}

#[test]
fn templates_that_no_longer_build_do_not_end_the_check() {
    let sandbox = Sandbox::with_game();
    sandbox.write("mine/rain/feature.toml", RAIN_FEATURE);
    sandbox.in_game("install --templates mine").ok();
    sandbox.write("mine/rain/feature.toml", "[[group");
    let checked = sandbox.in_game("check").ok();
    checked.says("Only the built-in settings were checked").says("feature.toml");
}

#[test]
fn a_listed_plugin_that_is_gone_is_a_warning() {
    let sandbox = Sandbox::installed();
    sandbox.activate("Gone.esp", plugin(&[], &[])).remove(&["game/data/Gone.esp"]);
    assert_warns(
        &sandbox,
        &format!("{LIST_SHOWN} lists 1 plugin that cannot be found, such as Gone.esp."),
        "Install what is missing, or take it off that list.",
    );
}

#[test]
fn a_drain_is_reported_only_in_the_newest_save_and_even_without_the_mod() {
    let sandbox = Sandbox::with_game();
    let drained = format!("{SAVES}/drained.ess");
    let healthy = format!("{SAVES}/healthy.ess");
    sandbox.write(&drained, TestSave::drained(40.0).bytes()).date(&drained, 2);
    sandbox.write(&healthy, TestSave::default().bytes()).date(&healthy, 1);
    sandbox.in_game("check").says("In drained.ess, a mod has left a drain of 40 on your fatigue");
    sandbox.date(&healthy, 3);
    sandbox.in_game("check").omits("drain");
}

#[test]
fn an_empty_plugin_is_not_taken_for_an_inactive_one() {
    let sandbox = Sandbox::installed();
    sandbox.write(PLUGIN, "").in_game("check").exits(1).says("cannot run").omits("not active");
}
