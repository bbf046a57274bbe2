//! Installing over an install of ours.

use crate::games::{INI, PLUGIN};
use crate::sandbox::Sandbox;

#[track_caller]
fn assert_is_built_by(sandbox: &Sandbox, flags: &str) {
    sandbox.run(&format!("build {flags}")).ok();
    assert_eq!(sandbox.text(INI), sandbox.text("dist/RealisticFatigue.ini"));
    assert!(sandbox.read(PLUGIN) == sandbox.read("dist/RealisticFatigue.esp"));
}

#[test]
fn an_update_keeps_the_preset_and_the_edits_and_applies_only_its_flags() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --preset hard --set tripGain=0").ok();
    sandbox.edit(INI, "fatigueBurn to 10", "fatigueBurn to 6.5").edit(
        INI,
        "blurGain to",
        "blurGian to",
    );
    let updated = sandbox.in_game("install --run-mult 5");
    updated
        .ok()
        .says("Kept from your last install: the preset hard, fatigueBurn 6.5, tripGain 0.")
        .complains("was skipped: no setting is called `blurGian`");
    assert_is_built_by(&sandbox, "--preset hard --set tripGain=0 --fatigue-burn 6.5 --run-mult 5");
    sandbox
        .in_game("install --preset easy")
        .ok()
        .says("earlier choices: the preset hard, fatigueBurn 6.5, runMult 5, tripGain 0.");
    assert_is_built_by(&sandbox, "--preset easy");
    sandbox.remove(&[INI]).in_game("install").ok().says("(easy)");
}

#[test]
fn one_override_stays_one_and_its_effect_on_the_simple_settings_is_told() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --set fFatigueJumpBase=20").ok();
    assert!(sandbox.text(INI).contains("; mode is 0, so nothing is worked out from fatigueBurn"));
    sandbox
        .in_game("check")
        .ok()
        .says("note: RealisticFatigue.ini is in advanced mode")
        .omits("warning");
    sandbox.in_game("install --fatigue-burn 5").ok();
    assert_is_built_by(&sandbox, "--set fFatigueJumpBase=20 --fatigue-burn 5");
    sandbox.edit(INI, "fatigueBurn to 5", "fatigueBurn to 20");
    sandbox.in_game("check").ok().says("fatigueBurn was edited, but in advanced mode");
}

#[test]
fn own_templates_are_kept_even_when_their_folder_is_gone() {
    let sandbox = Sandbox::with_game();
    let declaration = "[[group]]\ntitle = \"Rain\"\n[[group.setting]]\nname = \"rainBurn\"\ndefault = 2\nrange = [0, 9]\nmeaning = \"Burn\"\n";
    sandbox.write("mine/rain/feature.toml", declaration);
    sandbox.in_game("install --templates mine --set rainBurn=3").ok();
    sandbox.edit("mine/rain/feature.toml", "\"Burn\"", "\"Wet\"");
    sandbox.in_game("install").ok().says("rainBurn 3, the templates of");
    sandbox.rename("mine", "moved").in_game("install").ok().says("Every file is already");
    assert_is_built_by(&sandbox, "--templates moved --set rainBurn=3");
    sandbox
        .in_game("install --preset normal")
        .ok()
        .says("earlier choices: rainBurn 3, the templates of");
    assert_is_built_by(&sandbox, "");
}

#[test]
fn an_ini_of_2009_is_read_as_far_as_its_names_are_ours() {
    let sandbox = Sandbox::new();
    let old = "; mine\r\nset aaOld.fatigueBurn to 6\r\nset aaOld.encumbMult to <encumbMult>\r\n\
               setGS fFatigueReturnBase 3 ; slow\r\nset aaOld.unheardOf to 1\r\n";
    let derived = sandbox.write("old.txt", old).run("derive --config old.txt --format toml");
    derived
        .ok()
        .says("fatigueBurn = 6")
        .says("fFatigueReturnBase = 3")
        .complains("old.txt, line 3 was skipped")
        .complains("old.txt, line 5 was skipped");
}

#[test]
fn an_update_takes_out_the_files_that_the_new_build_lacks() {
    const LINK_FILE: &str = "game/data/RealisticFatigue.cfg";
    let sandbox = Sandbox::with_game();
    let first = sandbox.write(LINK_FILE, "from before").tree("game/data");
    sandbox.in_game("install").ok();
    sandbox.run("templates --out all").ok();
    std::fs::create_dir(sandbox.path("bare")).unwrap();
    sandbox.rename("all/core", "bare/core").write(LINK_FILE, "edited");

    sandbox.in_game("install --templates bare").ok().says("restore Data/RealisticFatigue.cfg");
    assert_eq!(sandbox.text(LINK_FILE), "from before");
    assert_eq!(sandbox.text("game/rf-gen-install/RealisticFatigue.cfg.kept-1"), "edited");
    assert!(!sandbox.path("game/data/Sound/Voice").exists());
    sandbox.in_game("uninstall").ok();
    assert_eq!(sandbox.tree("game/data"), first);
}

const RAIN: &str = "[[group]]\ntitle = \"Rain\"\n\
    [[group.setting]]\nname = \"rainBurn\"\ndefault = 2\nrange = [0, 9]\nmeaning = \"Rain\"\n\
    [[group.setting]]\nname = \"snowBurn\"\ndefault = 4\nrange = [0, 9]\nmeaning = \"Snow\"\n";
const FEATURE: &str = "mine/rain/feature.toml";

#[test]
fn a_new_default_reaches_everyone_who_did_not_choose_that_setting() {
    let sandbox = Sandbox::with_game();
    sandbox.write(FEATURE, RAIN).in_game("install --templates mine --set rainBurn=2").ok();
    sandbox.edit(INI, "fatigueBurn to 8", "fatigueBurn to 7");
    sandbox.edit(FEATURE, "default = 2", "default = 3").edit(FEATURE, "default = 4", "default = 5");
    sandbox.in_game("install").ok().says("last install: fatigueBurn 7, rainBurn 2, the templates");
    assert!(sandbox.text(INI).contains("rainBurn to 2\r\n"));
    assert!(sandbox.text(INI).contains("snowBurn to 5\r\n"));
}

#[test]
fn a_choice_that_the_templates_no_longer_accept_is_named_and_left_out() {
    let sandbox = Sandbox::with_game();
    sandbox.write(FEATURE, RAIN).in_game("install --templates mine --set rainBurn=3").ok();
    sandbox.edit(FEATURE, "rainBurn", "wetness").edit(FEATURE, "snowBurn", "coldness");
    sandbox
        .in_game("install")
        .ok()
        .says("Kept from your last install: the templates of")
        .says("This replaces your earlier choices: rainBurn 3.")
        .warns("your choice rainBurn 3 is left out: no setting is called `rainBurn`");
}

#[test]
fn the_choices_outlive_the_ini() {
    let sandbox = Sandbox::with_game();
    let flags = "--preset hard --set tripGain=0 --set fMoveRunMult=vanilla --language fr";
    sandbox.in_game(&format!("install {flags}")).ok();
    sandbox.remove(&[INI]).in_game("install").ok().says("fMoveRunMult vanilla").omits("replaces");
    assert_is_built_by(&sandbox, flags);
}

#[test]
fn an_ini_from_another_build_takes_the_place_of_the_recorded_choices() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --preset hard --set tripGain=0").ok();
    let flags = "--preset easy --set blurGain=0 --set fMoveRunMult=vanilla";
    sandbox.run(&format!("build {flags}")).ok();
    sandbox.write(INI, sandbox.read("dist/RealisticFatigue.ini"));
    sandbox.in_game("install").ok().says("last install: the preset easy,").omits("tripGain");
    assert_is_built_by(&sandbox, flags);
}

#[test]
fn an_edit_of_a_derived_line_counts_only_outside_simple_mode() {
    let sandbox = Sandbox::installed();
    sandbox.edit(INI, "fFatigueRunBase to 8", "fFatigueRunBase to 3");
    sandbox.in_game("install").ok().omits("Kept from");

    sandbox.edit(INI, "fFatigueRunBase to 8", "fFatigueRunBase to 3");
    sandbox.edit(INI, "aaRF.mode to 1", "aaRF.mode to 0");
    sandbox.in_game("install").ok().says("last install: mode 0, fFatigueRunBase 3.");
    assert_is_built_by(&sandbox, "--set fFatigueRunBase=3");

    sandbox.edit(INI, "aaRF.mode to 0", "aaRF.mode to 1");
    sandbox.in_game("install").ok().says("last install: mode 1.");
    assert_is_built_by(&sandbox, "");
}

#[test]
fn install_names_what_it_kept_apart_from_what_it_replaced() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --set tripGain=0 --set blurGain=0 --run-mult 5 --language de").ok();
    sandbox
        .in_game("install --preset hard --keep-changes --run-mult 6 --set tripGain=default")
        .ok()
        .says("Kept from your last install: blurGain 0, the language Deutsch.")
        .says("This replaces your earlier choices: the preset normal, runMult 5, tripGain 0.");
    assert_is_built_by(&sandbox, "--preset hard --set blurGain=0 --run-mult 6 --language de");
}
