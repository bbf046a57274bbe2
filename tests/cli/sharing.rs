//! Seeing the installed choices, and passing choices on in a TOML file.

use crate::games::INI;
use crate::sandbox::Sandbox;

#[test]
fn both_kinds_of_toml_read_back_to_the_same_values() {
    let sandbox = Sandbox::new();
    for flags in [
        "--preset hard --set blurGain=0",
        "--preset realism --set fFatigueJumpBase=20 --set slowing=off --fatigue-burn 6.123456789",
        "--preset original --set mode=0 --set sprintKey=Tab",
        "--set fFatigueRunBase=vanilla --set fFatigueBase=vanilla --fatigue-burn 5",
    ] {
        let values = sandbox.run(&format!("derive {flags} --format json")).json();
        for kind in ["", "--changes", "--changes --explain"] {
            let printed = sandbox.run(&format!("derive {flags} --format toml {kind}")).ok();
            sandbox.write("mine.toml", printed.stdout);
            let read_back = sandbox.run("derive --config mine.toml --format json").json();
            assert_eq!(read_back, values, "{flags} {kind}");
        }
    }
}

#[test]
fn changes_are_only_the_preset_and_what_differs_from_it() {
    let sandbox = Sandbox::new();
    let derive = "derive --preset hard --set blurGain=0 --fatigue-burn 10 --changes";
    let toml = sandbox.run(&format!("{derive} --format toml"));
    toml.ok().prints(&["preset = \"hard\"", "blurGain = 0"]);
    let json = sandbox.run(&format!("{derive} --format json")).json();
    assert_eq!(json, serde_json::json!({"preset": "hard", "blurGain": 0.0}));
    sandbox.run(derive).ok().says("blurGain").omits("fatigueBurn");
}

#[test]
fn a_file_names_the_preset_and_the_language_and_the_flags_beat_it() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "Preset = 'Hard'\nlanguage = \"de\"\nblurGain = 0\n");
    for (with_file, without) in [
        ("", "--preset hard --language de"),
        ("--preset easy --language fr", "--preset easy --language fr"),
    ] {
        sandbox.run(&format!("build --config mine.toml {with_file} --out file")).ok();
        sandbox.run(&format!("build --set blurGain=0 {without} --out flags")).ok();
        assert!(sandbox.tree("file") == sandbox.tree("flags"));
    }
    sandbox.run("simulate --config mine.toml --activity stand").ok().says("hard, with changes");
}

#[test]
fn a_faulty_preset_or_language_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    for (text, error) in [
        ("\npreset = 'tough'", "a.toml, line 2: no preset is called `tough`"),
        ("language = 'xx'", "a.toml, line 1: no language is called `xx`"),
        ("preset = hard", "a.toml, line 1: preset takes one word in quotes"),
        ("language = 3", "a.toml, line 1: language takes one word in quotes"),
    ] {
        sandbox.write("a.toml", text).run("derive --config a.toml").fails(error);
    }
}

#[test]
fn the_installed_choices_are_shown_and_can_be_installed_elsewhere() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("derive --installed").fails("Realistic Fatigue is not installed in");
    sandbox.in_game("derive").fails("add --installed");
    sandbox.in_game("install --preset hard --language de --set blurGain=0").ok();
    sandbox.edit(INI, "runMult to 4", "runMult to 5");
    let before = sandbox.tree("");
    let shared = sandbox.in_game("derive --installed --changes --format toml").ok().prints(&[
        "preset = \"hard\"",
        "language = \"de\"",
        "runMult = 5",
        "blurGain = 0",
    ]);
    let values = sandbox.in_game("derive --installed --set pantGain=3 --format json").json();
    assert_eq!([&values["fatigueBurn"], &values["pantGain"]], [10.0, 3.0]);
    assert!(sandbox.tree("") == before);

    // The file's preset starts again, so the friend's own change is gone.
    let friend = Sandbox::with_game();
    friend.in_game("install --preset easy --set pantGain=0").ok();
    friend.write("shared.toml", &shared.stdout).in_game("install --config shared.toml").ok();
    let installed = friend.in_game("derive --installed --changes --format toml").ok();
    assert_eq!(installed.stdout, shared.stdout);
}
