//! Updating what earlier releases installed. `fixtures/installs/README.md` says how they did it.

use std::fs;
use std::path::Path;

use crate::games::{INI, LIST, PLUGIN};
use crate::sandbox::Sandbox;

const RECORD: &str = "game/rf-gen-install/record.json";
const RELEASES: [&str; 2] = ["release-1", "release-2"];

fn fixture(install: &str, file: &str) -> Vec<u8> {
    let installs = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/installs");
    fs::read(installs.join(install).join(file)).unwrap()
}

fn put_install(sandbox: &Sandbox, install: &str) {
    sandbox.write(INI, fixture(install, "RealisticFatigue.ini"));
    sandbox.write(RECORD, fixture(install, "record.json"));
    sandbox.activate("RealisticFatigue.esp", b"the old plugin".to_vec());
}

/// Checks that the update gives what `flags` build today, and that the game is then restored.
#[track_caller]
fn assert_updates(sandbox: &Sandbox, install: &str, kept: &str, flags: &str) {
    let data_before = sandbox.tree("game/data");
    let list_before = sandbox.read(LIST);
    put_install(sandbox, install);

    let update = sandbox.in_game("install").ok();
    assert_eq!(update.stderr, "", "{install}");
    update.says(&format!("Kept from your last install: {kept}")).omits("replaces");
    sandbox.run(&format!("build {flags}")).ok();
    assert_eq!(sandbox.text(INI), sandbox.text("dist/RealisticFatigue.ini"), "{install}");
    assert!(sandbox.read(PLUGIN) == sandbox.read("dist/RealisticFatigue.esp"), "{install}");

    sandbox.in_game("uninstall").ok();
    assert_eq!(sandbox.tree("game/data"), data_before, "{install}");
    assert_eq!(sandbox.read(LIST), list_before, "{install}");
    assert!(!sandbox.path(RECORD).exists(), "{install}");
}

#[track_caller]
fn assert_both_update(kind: &str, kept: &str, flags: &str) {
    for release in RELEASES {
        assert_updates(&Sandbox::with_game(), &format!("{release}-{kind}"), kept, flags);
    }
}

#[test]
fn a_plain_preset_gets_todays_defaults() {
    assert_both_update("plain", "the preset hard.", "--preset hard");
}

#[test]
fn values_that_were_set_stay_and_all_others_get_todays_defaults() {
    // These releases stored only the INI, so a value that equalled its default left no trace.
    assert_both_update("changed", "the preset easy, tripGain 0.", "--preset easy --set tripGain=0");
}

#[test]
fn edits_of_the_ini_stay() {
    let kept = "fatigueBurn 6.5, blurGain 0.";
    assert_both_update("edited", kept, "--fatigue-burn 6.5 --set blurGain=0");
}

#[test]
fn one_derived_value_stays_one() {
    let flags = "--set fFatigueJumpBase=20 --set slowGain=0.5";
    assert_both_update("derived", "fFatigueJumpBase 20, slowGain 0.5.", flags);
}

#[test]
fn the_language_and_the_templates_stay_and_a_new_default_of_the_templates_applies() {
    let sandbox = Sandbox::with_game();
    let record: serde_json::Value =
        serde_json::from_slice(&fixture("release-2-templates", "record.json")).unwrap();
    let feature = record["choices"]["templates"]["copy"]["rain/feature.toml"].as_str().unwrap();
    sandbox.write("gone/mine/rain/feature.toml", feature.replace("default = 4", "default = 5"));
    let flags = "--language de --templates gone/mine --set rainBurn=3";
    assert_updates(&sandbox, "release-2-templates", "rainBurn 3, the templates of", flags);
}

#[test]
fn the_ini_of_an_earlier_zip_is_read_with_no_record_and_also_over_todays_install() {
    for release in RELEASES {
        for sandbox in [Sandbox::with_game(), Sandbox::installed()] {
            sandbox.write(INI, fixture(&format!("{release}-changed"), "RealisticFatigue.ini"));
            let kept = "Kept from your last install: the preset easy, tripGain 0.";
            sandbox.in_game("install --dry-run").ok().says(kept);
        }
    }
}

#[test]
fn todays_default_is_a_choice_if_it_was_not_the_default_then() {
    let sandbox = Sandbox::with_game();
    put_install(&sandbox, "release-1-plain");
    sandbox.edit(INI, "lipSync to 0", "lipSync to 1");
    sandbox.in_game("install --dry-run").ok().says("last install: the preset hard, lipSync 1.");
}
