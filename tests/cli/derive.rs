//! `derive` gives the published figures, follows the formulas, and refuses bad values.

use std::process::Stdio;

use crate::sandbox::{RF_GEN, Run, Sandbox};

#[track_caller]
fn assert_derives(flags: &str, expected: &[(&str, f64)]) {
    let values = Sandbox::new().run(&format!("derive --format json {flags}")).json();
    for (name, expected) in expected {
        let value = values[name].as_f64().unwrap_or_else(|| panic!("no {name}"));
        assert!((value - expected).abs() < 5e-5, "{name} is {value}, not {expected}");
    }
}

#[test]
fn normal_gives_the_published_figures() {
    #[rustfmt::skip]
    assert_derives("", &[
        ("mode", 1.0), ("fatigueBurn", 8.0), ("encumbMult", 1.6), ("runMult", 4.0),
        ("tripGain", 0.02), ("staggerGain", 0.04), ("fFatigueMult", 0.8),
        ("fActorStrengthEncumbranceMult", 8.0), ("fMoveRunMult", 3.0),
        ("fMoveRunAthleticsMult", 1.0), ("fFatigueRunBase", 8.0), ("fFatigueRunMult", 10.88),
        ("fFatigueWalkBase", 2.0), ("fFatigueWalkMult", 2.24), ("fFatigueStandBase", 0.0),
        ("fFatigueStandMult", 6.4), ("fFatigueJumpBase", 25.2308), ("fFatigueJumpMult", 40.3692),
        ("fFatigueClimbBase", 4.0), ("fFatigueClimbMult", 6.4), ("fFatigueAttackWeaponBase", 4.0),
        ("fMarksmanFatigueBurnPerSecond", 8.0), ("fMarksmanFatigueBurnPerShot", 4.0),
        ("fFatigueBlockSkillBase", 8.0), ("fFatigueBase", 1.0), ("fMoveCharWalkMin", 90.0),
        ("fMoveCharWalkMax", 130.0), ("fJumpHeightMin", 64.0), ("fJumpHeightMax", 164.0),
        ("fFatigueReturnBase", 2.0), ("fFatigueReturnMult", 0.06),
        ("fFatigueAttackWeaponMult", 0.1), ("fPerkAthleticsNoviceFatigueMult", 1.0),
        ("fPerkAthleticsApprenticeFatigueMult", 0.95), ("fPerkAthleticsJourneymanFatigueMult", 0.9),
        ("fPerkAthleticsExpertFatigueMult", 0.85), ("fPerkAthleticsMasterFatigueMult", 0.8),
        ("fPerkHeavyArmorExpertSpeedMult", 0.5), ("fAIDefaultDodgeFatigueMult", -60.0),
        ("healthDrainGain", 1.05), ("encumbDrainGain", 1.0), ("blurGain", 2.0), ("pantGain", 1.0),
        ("npcPantGain", 1.0), ("fatigueTripGain", 1.0), ("moveTripGain", 1.0),
        ("tripFatigueDamage", 16.0), ("climbMult", 1.0), ("fSkillStrengthEncumb", 0.01),
        ("fSkillEnduranceFatigue", 0.01), ("fSkillAgilityTrip", 0.01), ("horseEncumbMult", 0.2),
        ("riderWeight", 500.0),
    ]);
}

#[test]
fn easy_and_hard_differ_in_burn_and_trips() {
    let names = ["fatigueBurn", "tripGain", "staggerGain", "fFatigueRunMult"];
    let figures = |values: [f64; 4]| names.into_iter().zip(values).collect::<Vec<_>>();
    assert_derives("--preset easy", &figures([5.0, 0.01, 0.02, 6.8]));
    assert_derives("--preset HARD", &figures([10.0, 0.04, 0.08, 13.6]));
}

#[test]
fn each_simple_setting_drives_its_formulas() {
    let expected = [
        ("fFatigueWalkBase", 0.768),
        ("fFatigueJumpMult", 18.1662),
        ("fMoveRunAthleticsMult", 1.25),
    ];
    assert_derives("--fatigue-burn 6 --encumb-mult 1.2 --run-mult 5", &expected);
}

#[test]
fn an_override_carries_on_and_selects_advanced_mode() {
    let expected = [
        ("mode", 0.0),
        ("fFatigueWalkBase", 5.0),
        ("fFatigueWalkMult", 5.6),
        ("fFatigueBlockSkillBase", 8.0),
    ];
    assert_derives("--set FFATIGUERUNBASE=20", &expected);
}

#[test]
fn each_layer_beats_the_one_before() {
    let sandbox = Sandbox::new();
    sandbox.write("my.toml", "fatigueBurn = 1\nrunMult = 5\nencumbMult = 1");
    let flags = "--preset hard --config my.toml --run-mult 6 --encumb-mult 1.5 --set encumbMult=2";
    let values = sandbox.run(&format!("derive --format json {flags}")).json();
    assert_eq!(values["tripGain"], 0.04, "from the preset");
    assert_eq!(values["fatigueBurn"], 1.0, "from the file");
    assert_eq!(values["runMult"], 6.0, "from its own flag");
    assert_eq!(values["encumbMult"], 2.0, "from --set");
}

#[test]
fn the_table_shows_vanilla_beside_game_settings() {
    Sandbox::new().run("derive").ok().prints_file("derive.txt");
}

#[test]
fn explain_fills_in_formulas_and_says_whose_they_are() {
    Sandbox::new()
        .run("derive --explain")
        .ok()
        .says("formula, the author's: 0.85 * encumbMult * fFatigueRunBase\n = 0.85 * 1.6 * 8\n")
        .says("formula, ours: fatigueBurn / 2\n = 8 / 2\n");
}

#[test]
fn printed_toml_reads_back_to_the_same_values() {
    for flags in
        ["--preset hard", "--set fFatigueWalkBase=1.234567891 --run-mult 3", "--set mode=0"]
    {
        let sandbox = Sandbox::new();
        let printed = sandbox.run(&format!("derive --format toml --explain {flags}")).ok().stdout;
        sandbox.write("out.toml", printed);
        let direct = sandbox.run(&format!("derive --format json {flags}")).json();
        assert_eq!(sandbox.run("derive --format json --config out.toml").json(), direct);
    }
}

#[test]
fn a_bad_value_gets_its_name_source_and_range() {
    for (flags, message) in [
        (
            "--fatigue-burn -1",
            "--fatigue-burn: `-1` for fatigueBurn is out of range; it takes 0 to 50",
        ),
        ("--run-mult NaN", "--run-mult: `NaN` for runMult is not finite; it takes 2 to 8"),
        (
            "--encumb-mult 1,5",
            "--encumb-mult: `1,5` for encumbMult has a comma, where a decimal point is needed; \
             it takes 0.5 to 2",
        ),
        (
            "--set tripGain=lots",
            "--set: `lots` for tripGain is not a number in plain digits, such as 0.5; it takes 0 \
             to 1",
        ),
        ("--set mode=0.5", "--set: `0.5` for mode is out of range; it takes 0 or 1"),
        (
            "--set fatigeBurn=1",
            "--set: no setting is called `fatigeBurn`; did you mean `fatigueBurn`?",
        ),
        (
            "--set fMoveRunMult=5",
            "fMoveRunAthleticsMult = runMult - fMoveRunMult: this works out to -1, but it takes \
             0 to 20; change a setting that it uses, or set it too",
        ),
    ] {
        Sandbox::new().run(&format!("derive {flags}")).fails_with(message);
    }
    Sandbox::new().run("derive --set tripGain").rejects(
        "invalid value 'tripGain' for '--set <NAME=VALUE>': write it as NAME=VALUE, \
            such as tripGain=0",
    );
}

#[test]
fn walking_that_costs_more_than_running_is_a_warning() {
    Sandbox::new().run("derive --run-mult 2.5").warns(
        "walking costs more than running (8.19 against 8 a second), as it does at a \
            runMult under about 2.52",
    );
    assert_eq!(Sandbox::new().run("derive --run-mult 2.53").ok().stderr, "");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::new();
    let output =
        sandbox.command(RF_GEN).arg("derive").stdout(writer).stderr(Stdio::piped()).output();
    assert_eq!(Run::from(output.unwrap()).ok().stderr, "");
}

#[test]
fn square_gait_swaps_three_formulas() {
    let expected = [
        ("mode", 1.0),
        ("fFatigueRunMult", 12.8),
        ("fFatigueWalkBase", 1.6),
        ("fFatigueWalkMult", 2.56),
    ];
    assert_derives("--run-mult 5 --set squareGait=on", &expected);
    Sandbox::new()
        .run("derive --explain --preset realism")
        .ok()
        .says("fFatigueRunBase / runMult\n = 8 / 4\n");
}

#[test]
fn options_are_off_but_for_the_four_of_realism() {
    let movement = ["squareGait", "muscleRecovery", "slowing", "slopes"];
    let others = ["needSleep", "needFood", "needDrink", "disease", "fright"];
    for preset in ["easy", "normal", "hard", "realism"] {
        let movement_switch = if preset == "realism" { 1.0 } else { 0.0 };
        let mut expected = movement.map(|name| (name, movement_switch)).to_vec();
        expected.extend(others.map(|name| (name, 0.0)));
        assert_derives(&format!("--preset {preset}"), &expected);
    }
}

#[test]
fn a_key_is_given_by_its_name_or_its_code() {
    // The codes are those of DirectInput's dinput.h, and OBSE's for the mouse.
    for (value, code) in [
        ("v", 47.0),
        ("left-alt", 56.0),
        ("Digit1", 2.0),
        ("1", 1.0),
        ("F12", 88.0),
        ("Mouse4", 259.0),
    ] {
        assert_derives(&format!("--set sprintKey={value}"), &[("sprintKey", code)]);
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "sprintKey = 'Caps Lock'");
    assert_eq!(sandbox.run("derive --config a.toml --format json").json()["sprintKey"], 58.0);
    sandbox.run("derive --set sprintKey=42").ok().says("set by you: LeftShift");
    sandbox
        .run("derive --set sprintKey=LeftShfit")
        .fails("`LeftShfit` for sprintKey is not the name of a key; did you mean `LeftShift`?");
    sandbox.run("derive --set sprintGain=V").fails("is not a number");
    sandbox.write("a.toml", "sprintKey = Tab");
    sandbox.run("derive --config a.toml").fails("write `sprintKey = \"Tab\"`");
}
