use crate::games::{DATA_SHOWN, INI, LIST, LIST_SHOWN, PLUGIN};
use crate::sandbox::Sandbox;

const CLOSING: &str = "If you uninstall it with rf-gen, everything is put back. The mod is tested in a \
    simulator, but not yet played in the game.";

#[test]
fn install_puts_in_what_build_writes_and_uninstall_leaves_no_trace() {
    let sandbox = Sandbox::with_game();
    let before = sandbox.write("game/data/sound/FX/other.wav", "").tree("");
    sandbox.in_game("install --dry-run").ok().prints(&[
        "Would install Realistic Fatigue (normal) in game:",
        "  add        Data/RealisticFatigue.esp",
        "  add        Data/RealisticFatigue.ini",
        "  add        Data/RealisticFatigue.cfg",
        "  add        Data/Sound/Voice/RealisticFatigue.esp/ (52 files)",
        "  add        Data/Sound/fx/RealisticFatigue/ (21 files)",
        &format!("  activate   RealisticFatigue.esp in {LIST_SHOWN}"),
        CLOSING,
    ]);
    assert_eq!(sandbox.tree(""), before);

    assert_eq!(sandbox.in_game("install --preset hard").ok().stderr, "");
    assert_eq!(sandbox.read(LIST), b"# Caf\xE9\r\nOblivion.esm\r\nRealisticFatigue.esp\r\n");
    let built = Sandbox::new();
    built.run("build --preset hard").ok();
    for (name, bytes) in built.tree("dist") {
        assert!(
            sandbox.read(&format!(
                "game/data/{}",
                name.replace("Sound/fx", "Sound/FX").replace("Sound/", "sound/")
            )) == bytes,
            "{name}"
        );
    }
    sandbox.in_game("install --preset hard").ok().prints(&[
        "Installed Realistic Fatigue (hard) in game:",
        "  Every file is already as it should be.",
        "Kept from your last install: the preset hard.",
        CLOSING,
    ]);

    sandbox.in_game("uninstall --dry-run").ok().prints(&[
        "Would remove Realistic Fatigue from game:",
        &format!("  deactivate RealisticFatigue.esp in {LIST_SHOWN}"),
        "  remove     Data/RealisticFatigue.cfg",
        "  remove     Data/RealisticFatigue.esp",
        "  remove     Data/RealisticFatigue.ini",
        "  remove     Data/Sound/Voice/RealisticFatigue.esp/ (52 files)",
        "  remove     Data/Sound/fx/RealisticFatigue/ (21 files)",
    ]);
    sandbox.in_game("uninstall").ok();
    assert_eq!(sandbox.tree(""), before);
    assert!(
        !sandbox.path("game/rf-gen-install").exists()
            && !sandbox.path("game/data/sound/FX/RealisticFatigue").exists()
    );
    sandbox
        .in_game("uninstall")
        .ok()
        .prints(&["Nothing to uninstall: `rf-gen install` has put nothing into game."]);
}

#[test]
fn the_old_mod_keeps_its_place_and_comes_back_even_after_a_second_install() {
    let sandbox = Sandbox::with_game();
    let old = "game/data/realisticfatigue.ESP";
    let time = sandbox
        .write(old, "2009")
        .write(INI, "old INI")
        .write("game/data/RealisticRunning.esp", "")
        .date(old, 5);
    let before = sandbox.write(LIST, "realisticfatigue.esp\nOther.esp").tree("");
    sandbox.in_game("install").ok().says("keep the present RealisticFatigue.esp").warns(
        "RealisticRunning.esp belongs to the mod of 2009, and does part of the same job. \
            Keep it deactivated.",
    );
    sandbox.in_game("install --preset easy").ok().omits("keep");
    assert!(sandbox.read(old).starts_with(b"TES4") && sandbox.modified(old) == time);
    sandbox.in_game("uninstall").ok().prints(&[
        "Removed Realistic Fatigue from game:",
        "  remove     Data/RealisticFatigue.cfg",
        "  restore    Data/RealisticFatigue.esp",
        "  restore    Data/RealisticFatigue.ini",
        "  remove     Data/Sound/Voice/RealisticFatigue.esp/ (52 files)",
        "  remove     Data/Sound/fx/RealisticFatigue/ (21 files)",
    ]);
    assert_eq!((sandbox.tree(""), sandbox.modified(old)), (before, time));
}

#[test]
fn an_edited_ini_outlives_reinstalling_and_uninstalling() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install").ok();
    for (number, command) in [(1, "install --preset normal"), (2, "uninstall")] {
        let edited =
            sandbox.edit(INI, "fatigueBurn to 8", &format!("fatigueBurn to {number}")).read(INI);
        let copy = format!("rf-gen-install/RealisticFatigue.edited-{number}.ini");
        sandbox.in_game(command).ok().says(&copy);
        assert_eq!(sandbox.read(&format!("game/{copy}")), edited);
    }
    assert_eq!(sandbox.names("game/data"), ["Oblivion.esm"]);
}

#[test]
fn the_list_of_active_plugins_comes_back_byte_for_byte() {
    for list in ["", "A.esp", "A.esp\n", "A.esp\r\nB.esp", "#RealisticFatigue.esp\r\n"] {
        let sandbox = Sandbox::with_game();
        sandbox.write(LIST, list).in_game("install").ok();
        assert!(sandbox.text(LIST).lines().any(|line| line == "RealisticFatigue.esp"));
        sandbox.in_game("uninstall").ok();
        assert_eq!(sandbox.text(LIST), list);
    }
}

#[test]
fn a_failure_leaves_the_game_as_it_was() {
    for (name, contents, message) in [
        (
            "game/data/Sound",
            &b"a file"[..],
            &*format!("cannot make the folder {DATA_SHOWN}/Sound/Voice: <OS error>"),
        ),
        (
            LIST,
            b"\xFF\xFEA\0",
            &*format!(
                "{LIST_SHOWN} is saved as UTF-16 (\"Unicode\"), which the game cannot read; save it as ANSI"
            ),
        ),
    ] {
        let sandbox = Sandbox::with_game();
        let before = sandbox.write(PLUGIN, "2009").write(name, contents).tree("");
        sandbox.in_game("install").fails_with(message);
        assert_eq!(sandbox.tree(""), before);
        assert!(!sandbox.path("game/rf-gen-install").exists());
    }
}

#[test]
fn the_program_its_plugin_and_its_record_state_one_version() {
    let sandbox = Sandbox::installed();
    let version = env!("CARGO_PKG_VERSION");
    sandbox.run("--version").ok().says(version);
    sandbox.run(&format!("inspect {PLUGIN}")).ok().says(&format!("Version: {version}"));
    let record = sandbox.read("game/rf-gen-install/record.json");
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&record).unwrap()["version"], version);
}
