//! The values `vanilla` and `default`.

use crate::bytes::holds;
use crate::games::{INI, PLUGIN};
use crate::sandbox::Sandbox;

const NAMES: [&str; 2] = ["fMarksmanFatigueBurnPerShot", "fFatigueReturnBase"];
const FLAGS: &str = "--set fMarksmanFatigueBurnPerShot=vanilla --set fFatigueReturnBase=Vanilla";

fn has_record(plugin: &[u8], name: &str) -> bool {
    holds(plugin, format!("{name}\0DATA").as_bytes())
}

fn is_set_by_script(plugin: &[u8], name: &str) -> bool {
    holds(plugin, format!("SetNumericGameSetting \"{name}\"").as_bytes())
}

#[test]
fn no_record_script_or_ini_line_sets_it_and_the_ini_builds_the_same_again() {
    let sandbox = Sandbox::new();
    sandbox.run("build --out plain").ok();
    sandbox.run(&format!("build {FLAGS}")).ok().says("(normal, with changes)");
    sandbox.run(&format!("build {FLAGS} --settings-only --out only")).ok();
    let plain = sandbox.read("plain/RealisticFatigue.esp");
    let plugin = sandbox.read("dist/RealisticFatigue.esp");
    let ini = sandbox.text("dist/RealisticFatigue.ini");
    for name in NAMES {
        assert!(has_record(&plain, name) && is_set_by_script(&plain, name));
        assert!(!has_record(&plugin, name) && !is_set_by_script(&plugin, name));
        assert!(!has_record(&sandbox.read("only/RFSettings-normal.esp"), name));
        assert!(!ini.contains(&format!("aaRF.{name} ")));
    }
    assert!(ini.contains("set aaRF.mode to 1\r\n"));
    sandbox.run("build --config dist/RealisticFatigue.ini --out again").ok();
    assert!(sandbox.tree("again") == sandbox.tree("dist"));
}

#[test]
fn no_plugin_in_the_zip_has_its_record() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("package {FLAGS}")).ok();
    let mut plugins = crate::package::unzipped(&sandbox);
    plugins.retain(|name, _| name.ends_with(".esp"));
    assert_eq!(plugins.len(), 9);
    for plugin in plugins.values() {
        assert!(has_record(plugin, "fFatigueRunBase"));
        assert!(NAMES.iter().all(|name| !has_record(plugin, name)));
    }
}

#[test]
fn an_update_keeps_it_until_default_forgets_it() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game(&format!("install {FLAGS} --set blurGain=0")).ok();
    sandbox.in_game("check").ok().omits("warning");
    sandbox.edit(INI, "fatigueBurn to 8", "fatigueBurn to 6");
    sandbox.in_game("install").ok();
    assert!(NAMES.iter().all(|name| !has_record(&sandbox.read(PLUGIN), name)));
    assert!(sandbox.text(INI).contains("set aaRF.mode to 1\r\n"));

    sandbox.in_game("install --set fFatigueReturnBase=default --set blurGain=default").ok();
    sandbox.in_game("derive --installed --changes --format toml").ok().prints(&[
        "preset = \"normal\"",
        "fatigueBurn = 6",
        "fMarksmanFatigueBurnPerShot = \"vanilla\"",
    ]);
}

#[test]
fn only_a_setting_of_the_game_can_be_vanilla() {
    let sandbox = Sandbox::new();
    let error = "blurGain cannot be `vanilla`, because it is not one of the game's settings; it \
                 takes 0 to 10, or `default`";
    sandbox.run("derive --set blurGain=vanilla").fails(&format!("--set: {error}"));
    sandbox.write("a.toml", "blurGain = 'vanilla'");
    sandbox.run("derive --config a.toml").fails(&format!("a.toml, line 1: {error}"));
    sandbox.write("a.toml", "fFatigueMult = vanilla");
    sandbox.run("derive --config a.toml").fails("write `fFatigueMult = \"vanilla\"`");
}
