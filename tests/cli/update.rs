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
    updated.ok().says("Kept from your last install, unless a flag changed it: the preset hard, fatigueBurn 6.5, tripGain 0.").complains("was skipped: no setting is called `blurGian`");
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
    sandbox.in_game("check").ok().says("note: RealisticFatigue.ini has mode 0").omits("warning");
    sandbox.in_game("install --fatigue-burn 5").ok();
    assert_is_built_by(&sandbox, "--set fFatigueJumpBase=20 --fatigue-burn 5");
    sandbox.edit(INI, "fatigueBurn to 5", "fatigueBurn to 20");
    sandbox.in_game("check").ok().says("fatigueBurn was edited, but with mode 0");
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
