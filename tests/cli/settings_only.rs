//! Installing the plugin of game settings alone, and switching between it and the whole mod.

use crate::games::{INI, LIST, PLUGIN};
use crate::plugins::plugin;
use crate::sandbox::Sandbox;

const HARD: &str = "game/data/RFSettings-hard.esp";

fn active(sandbox: &Sandbox) -> Vec<String> {
    let list = String::from_utf8_lossy(&sandbox.read(LIST)).into_owned();
    list.lines().skip(2).map(str::to_owned).collect()
}

#[test]
fn each_switch_leaves_one_plugin_and_uninstall_restores_the_game() {
    let sandbox = Sandbox::with_game();
    let before = [sandbox.tree("game"), sandbox.tree("me")];
    sandbox.in_game("install --preset hard --run-mult 5").ok();
    let place_in_order = sandbox.date(PLUGIN, 5);

    let switched = sandbox.in_game("install --settings-only").ok();
    assert_eq!(switched.stderr, "");
    switched.says("game settings only) in game").says("earlier choices: the whole mod.");
    assert_eq!(sandbox.names("game/data"), ["Oblivion.esm", "RFSettings-hard.esp"]);
    assert_eq!(active(&sandbox), ["RFSettings-hard.esp"]);
    assert_eq!(sandbox.modified(HARD), place_in_order);
    sandbox.run("build --settings-only --preset hard --run-mult 5").ok();
    assert!(sandbox.read(HARD) == sandbox.read("dist/RFSettings-hard.esp"));

    let updated = sandbox.in_game("install").ok();
    assert_eq!(updated.stderr, "");
    updated.says("Every file is already").says("the preset hard, runMult 5, game settings only.");

    assert_eq!(sandbox.in_game("install --preset easy --keep-changes").ok().stderr, "");
    assert_eq!(sandbox.names("game/data"), ["Oblivion.esm", "RFSettings-easy.esp"]);
    assert_eq!(active(&sandbox), ["RFSettings-easy.esp"]);
    sandbox.in_game("check").ok().says("Nothing is wrong");

    assert_eq!(sandbox.in_game("install --whole-mod").ok().stderr, "");
    assert_eq!(active(&sandbox), ["RealisticFatigue.esp"]);
    assert!(sandbox.text(INI).contains("runMult to 5\r\n"));
    sandbox.in_game("install --settings-only").ok();
    sandbox.in_game("uninstall").ok();
    assert!([sandbox.tree("game"), sandbox.tree("me")] == before);
}

#[test]
fn a_plugin_that_was_active_before_is_deactivated_until_the_uninstall() {
    for installs in
        [&["--settings-only"][..], &["", "--settings-only"], &["--settings-only", "--whole-mod"]]
    {
        let sandbox = Sandbox::with_game();
        for name in ["RealisticFatigue.esp", "RFSettings-easy.esp", "Lanterns.esp"] {
            sandbox.activate(name, plugin(&["Oblivion.esm"], &[]));
        }
        let before = [sandbox.tree("game"), sandbox.tree("me")];
        for flags in installs {
            sandbox.in_game(&format!("install {flags}")).ok();
            if *flags == "--settings-only" {
                assert_eq!(active(&sandbox), ["Lanterns.esp", "RFSettings-normal.esp"]);
            } else {
                let mut active = active(&sandbox);
                active.sort();
                assert_eq!(active, ["Lanterns.esp", "RealisticFatigue.esp"]);
            }
        }
        sandbox.in_game("uninstall").ok();
        assert_eq!(
            active(&sandbox),
            ["RealisticFatigue.esp", "RFSettings-easy.esp", "Lanterns.esp"]
        );
        assert!([sandbox.tree("game"), sandbox.tree("me")] == before, "{installs:?}");
    }
}

#[test]
fn a_switch_takes_out_a_ghosted_plugin_and_warns_of_plugins_that_need_the_one_that_goes() {
    let sandbox = Sandbox::installed();
    sandbox.activate("Patch.esp", plugin(&["RealisticFatigue.esp"], &[]));
    let switched = sandbox.in_game("install --settings-only --preset hard");
    switched.ok().complains("Patch.esp has RealisticFatigue.esp as a master");
    sandbox.rename(HARD, &format!("{HARD}.ghost")).in_game("install --preset easy").ok();
    assert_eq!(sandbox.names("game/data"), ["Oblivion.esm", "Patch.esp", "RFSettings-easy.esp"]);
}

#[test]
fn a_plugin_of_game_settings_that_vortex_deployed_is_left_alone() {
    let sandbox = Sandbox::with_game();
    sandbox.activate("RFSettings-hard.esp", plugin(&["Oblivion.esm"], &[]));
    let manifest = r#"{"files": [{"relPath": "RFSettings-hard.esp"}]}"#;
    sandbox.write("game/data/vortex.deployment.json", manifest);
    sandbox.in_game("install --settings-only").fails("Vortex put RFSettings-hard.esp into");
    assert_eq!(active(&sandbox), ["RFSettings-hard.esp"]);
}
