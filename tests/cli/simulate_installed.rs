//! `simulate` with the choices that are installed.

use crate::games::{INI, SAVES};
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

const RUN: &str = "simulate --activity run --seconds 2 --format csv";
const STARTS_FROM: &str = "starting from the choices installed in game";

#[test]
fn simulate_starts_from_the_installed_choices_and_writes_nothing() {
    let sandbox = Sandbox::with_game();
    sandbox.write(&format!("{SAVES}/quicksave.ess"), TestSave::drained(40.0).bytes());
    let run = |flags: &str| sandbox.in_game(&format!("{RUN} {flags}"));
    run("--installed").fails("Realistic Fatigue is not installed in game");
    let normal = run("--latest").ok();
    assert!(!normal.stderr.contains("installed"));

    sandbox.in_game("install --preset hard --run-mult 5").ok();
    sandbox.edit(INI, "fatigueBurn to 10", "fatigueBurn to 20");
    let before = sandbox.tree("");
    let flags = "--preset hard --run-mult 5 --fatigue-burn 20";
    let installed = run("--installed").ok().complains(STARTS_FROM);
    assert_eq!(installed.stdout, run(flags).ok().stdout);
    let latest = run("--latest").ok().complains("(hard, with changes)");
    assert_eq!(latest.stdout, run(&format!("--latest {flags}")).ok().stdout);
    assert_ne!(latest.stdout, normal.stdout);
    assert_eq!(run("--latest --preset normal").ok().stdout, normal.stdout);
    assert!(sandbox.tree("") == before);
}

#[test]
fn an_install_of_game_settings_is_simulated_without_the_scripts() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --settings-only --preset hard").ok();
    let installed = sandbox.in_game(&format!("{RUN} --installed")).ok();
    let from_folder = sandbox.run(&format!("{RUN} --data game/data")).ok();
    let whole_mod = sandbox.run(&format!("{RUN} --preset hard")).ok();
    assert_eq!(installed.stdout, from_folder.stdout);
    assert_ne!(installed.stdout, whole_mod.stdout);
    installed.complains("(hard; game settings only)");
}
