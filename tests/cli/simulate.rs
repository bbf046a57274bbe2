//! `rf-gen simulate`: the comparison, single activities, and their formats.

use crate::sandbox::Sandbox;
use crate::saves::{FATIGUE, TestSave};

const STRENGTH: usize = 0;
const RUN: &str = "simulate --activity run --format json";

#[track_caller]
fn assert_near(found: &serde_json::Value, expected: f64) {
    assert!((found.as_f64().unwrap() / expected - 1.0).abs() < 0.02, "{found} is not {expected}");
}

#[test]
fn the_comparison_has_a_row_for_the_users_own_settings() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate --load 150 --fatigue-burn 6").ok().prints_file("simulate.txt");
    sandbox.run("simulate --fatigue-burn 6 --seconds 30 --format csv").ok().says("\nyours,144.38,");
    sandbox.run("simulate").ok().omits("yours");
}

#[test]
fn the_cost_of_travel_is_in_json_and_last_in_csv() {
    let sandbox = Sandbox::new();
    // Normal runs for 18.9 s and refills in 38.2, so six minutes hold 18 rests.
    let table = sandbox.run("simulate --format json").json();
    assert_near(&table["comparison"][2]["travel_takes"], 1.0 + 18.05 * 38.2 / 360.0);
    // Only the mod lets anyone move with this load.
    let laden = sandbox.run("simulate --load 210 --format json").json();
    assert!(laden["comparison"][0]["travel_takes"].is_null());
    assert!(laden["comparison"][1]["travel_takes"].as_f64().unwrap() > 2.0);
    let csv = sandbox.run("simulate --format csv").ok();
    csv.says(",capacity,travel_takes\nvanilla,").says(",200,1\neasy,");
}

#[test]
fn the_users_settings_leave_the_rows_of_the_presets_alone() {
    let sandbox = Sandbox::new();
    let presets = |flags: &str| {
        let table = sandbox.run(&format!("simulate --seconds 20 --format json {flags}")).json();
        table["comparison"].as_array().unwrap()[..4].to_vec()
    };
    let changes = "--preset realism --set fMoveCharWalkMax=200 --set fFatigueRunBase=1";
    sandbox.run(&format!("build {changes}")).ok();
    let plain = presets("");
    assert!(presets(changes) == plain);
    assert!(presets("--data dist") == plain);
}

#[test]
fn an_activity_is_drawn_as_a_chart() {
    let run = Sandbox::new().run("simulate --activity run --preset easy --set tripGain=0");
    run.ok().prints_file("simulate-run.txt");
}

#[test]
fn an_activity_reports_exhaustion_recovery_and_samples() {
    let character =
        "--strength 60 --endurance 60 --agility 60 --willpower 60 --athletics 50 --load 150";
    let report =
        Sandbox::new().run(&format!("{RUN} {character} --set tripGain=0 --seconds 50")).json();
    assert_near(&report["exhausted_after"], 41.0);
    assert_near(&report["recovered_after"], 43.5);
    assert_near(&report["samples"][0]["fatigue"], 216.6);
    assert!(Sandbox::new().run(&format!("{RUN} --seconds 5")).json()["exhausted_after"].is_null());
}

#[test]
fn each_activity_changes_fatigue_at_its_own_rate() {
    // In 3 s from 144.4, with a return of 4.4 and a standing burn of 0.625.
    for (activity, fatigue) in [
        ("stand", 144.4),
        ("sit", 160.0),
        ("run", 121.5),
        ("swim", 121.5),
        ("walk --slope 30%", 135.4),
    ] {
        let report = Sandbox::new()
            .run(&format!("simulate --format json --seconds 3 --activity {activity}"))
            .json();
        assert_near(&report["samples"][6]["fatigue"], fatigue);
    }
    // A blow with a sword of weight 28 costs 6.8, or 34 if it is a power attack.
    let unhelped = "simulate --format json --activity fight --set playerCombatHelp=off";
    let fight = Sandbox::new().run(unhelped).json();
    assert!((8.0..40.0).contains(&fight["exhausted_after"].as_f64().unwrap()), "{fight}");
    Sandbox::new()
        .run("simulate --activity ride --seconds 5")
        .ok()
        .says("The horse's fatigue")
        .says("of 355");
}

#[test]
fn the_seed_picks_the_trips() {
    let trips = |seed: u8| {
        Sandbox::new().run(&format!("{RUN} --seconds 200 --preset hard --seed {seed}")).json()["trips"].clone()
    };
    assert!(trips(1) == trips(1) && trips(1) != trips(2));
}

#[test]
fn a_built_folder_is_run_with_its_edited_ini() {
    let sandbox = Sandbox::new();
    sandbox.run("build --set tripGain=0").ok();
    sandbox.edit("dist/RealisticFatigue.ini", "fatigueBurn to 8", "fatigueBurn to 5");
    assert_near(&sandbox.run(&format!("{RUN} --data dist")).json()["exhausted_after"], 46.3);
    sandbox.write("dist/RealisticFatigue.ini", "");
    let run = sandbox.run(&format!("{RUN} --data dist")).warns(
        "the mod says: Realistic Fatigue could not read Data\\RealisticFatigue.ini to its \
            last line, and uses its built-in settings. Run rf-gen check to learn why.",
    );
    assert_near(&run.json()["exhausted_after"], 18.9);
    sandbox.run("simulate --data dist --preset hard").rejects(
        "the argument '--data <DIR>' cannot be used with:\n  --templates <DIR>\n  --preset <PRESET>\n  \
            --config <FILE>\n  --fatigue-burn <X>\n  --encumb-mult <X>\n  --run-mult <X>\n  \
            --set <NAME=VALUE>\n\nUsage: rf-gen simulate --data <DIR>",
    );
    sandbox
        .run("simulate --data .")
        .fails_with("cannot read ./RealisticFatigue.esp: <OS error>; check the path");
}

#[test]
fn a_save_gives_the_character_and_flags_beat_it() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.ess",
        TestSave::default()
            .with(|save| {
                save.max[STRENGTH] = 10.0;
                save.max[FATIGUE] = 25.0;
            })
            .bytes(),
    );
    let report = sandbox
        .run(&format!("{RUN} --save a.ess --agility 30 --health 50"))
        .warns("a load of 100 is assumed, since the game's plugins were not found; give --load the weight that you carry")
        .json();
    let character = ["strength", "agility", "athletics", "health"]
        .map(|name| report["character"][name].as_f64().unwrap());
    assert_eq!(character, [60.0, 30.0, 55.0, 0.5]);
    assert_eq!(report["maximum"], 235.0);
}

#[test]
fn a_plot_keeps_a_users_text_as_text() {
    let sandbox = Sandbox::new();
    sandbox.run("build --out R&D").ok();
    sandbox.run("simulate --data R&D --activity run --plot a.svg").ok().says("█");
    let svg = sandbox.text("a.svg");
    assert!(svg.starts_with("<svg") && svg.contains("R&amp;D") && svg.contains("<polyline"));
}

#[test]
fn a_character_out_of_range_is_wrong_usage() {
    for (flag, kind, value, range) in [
        ("--strength", "N", "NaN", "a number from 0 to 255"),
        ("--health", "SHARE", "101", "0 to 1, or 0% to 100%"),
        ("--slope", "SLOPE", "6,5", "-1 to 1, or -100% to 100%"),
        ("--seconds", "N", "0", "a number from 0.1 to 86400"),
        ("--seconds", "N", "1e9", "a number from 0.1 to 86400"),
    ] {
        Sandbox::new()
            .run(&format!("simulate {flag} {value}"))
            .rejects(&format!("invalid value '{value}' for '{flag} <{kind}>': it takes {range}"));
    }
}

#[test]
fn speed_is_shown_beside_fatigue_only_with_slowing() {
    let sandbox = Sandbox::new();
    // When spent, a fifth of 1 - 0.2 / 1.5 is 48 points, which leaves 90.8 / 110 of 369.
    sandbox
        .run("simulate --activity run --preset realism --plot a.svg")
        .ok()
        .says("Speed, in units")
        .says("305 at last");
    assert!(sandbox.text("a.svg").contains("speed"));
    sandbox.run("simulate --activity run --plot a.svg").ok().omits("Speed");
    assert!(!sandbox.text("a.svg").contains("speed"));
}

#[test]
fn with_muscle_recovery_the_rested_bar_is_where_return_meets_burn() {
    let report =
        Sandbox::new().run(&format!("{RUN} --set muscleRecovery=1 --set tripGain=0")).json();
    // 160 * (1 - 0.625 / 4.4), and three time constants of 36.4 s to come within 5% of it.
    assert_near(&report["limit"], 137.3);
    assert_near(&report["recovered_after"], 108.9);
}

#[test]
fn a_folder_that_is_named_like_a_preset_keeps_its_row() {
    let sandbox = Sandbox::new();
    sandbox.run("build --out normal").ok();
    let rows = sandbox.run("simulate --data normal --format json").json()["comparison"].clone();
    let names: Vec<_> = rows.as_array().unwrap().iter().map(|row| row["name"].clone()).collect();
    assert_eq!(names, ["vanilla", "easy", "normal", "hard", "yours"]);
}

#[test]
fn a_scene_is_held_to_its_goals_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate --scene Follow").prints(&[
        "follow: A follower runs behind the player for 10 minutes",
        "  seconds until its bar is empty  never",
        "  falls                               0  at most 0",
        "  breaths                             0  at most 120",
        "",
        "Goals met: 2 of 2 (normal, simulated).",
    ]);
    sandbox.run("build --set npcIdleRest=off").ok();
    let scenes = sandbox.run("simulate --scene laden --data dist --format json").json();
    let breaths = &scenes["scenes"][0]["measures"][0];
    assert_eq!(breaths["name"], "breaths");
    assert_eq!(breaths["is_met"], false);
    assert_eq!(breaths["goal"], serde_json::json!({ "at_most": 0.0 }));
    sandbox
        .run("simulate --scene brawl --format csv")
        .ok()
        .says("scene,measure,value,is_met\nbrawl,more_falls,");
    sandbox.run("simulate --scene all --seconds 5").exits(2);
}

#[test]
fn a_jump_costs_its_burn_a_sneak_that_of_a_walk_and_a_backpedal_that_of_a_run() {
    let sandbox = Sandbox::new();
    let after = |activity: &str, seconds: f64| {
        let flags = "--load 0 --set tripGain=0 --set staggerGain=0 --set fFatigueReturnBase=0 --set fFatigueReturnMult=0 --format json";
        let run =
            sandbox.run(&format!("simulate --activity {activity} --seconds {seconds} {flags}"));
        let report = run.ok().complains("fatigue never returns").json();
        let samples = report["samples"].as_array().unwrap();
        samples.iter().find(|sample| sample["time"] == seconds).unwrap().clone()
    };
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    assert!((number(&after("jump", 0.5)["fatigue"]) - (160.0 - 25.23)).abs() < 0.1);
    assert!((number(&after("backpedal", 2.0)["fatigue"]) - (160.0 - 2.0 * 8.0)).abs() < 0.2);
    let sneak = after("sneak", 2.0);
    let walk = after("walk", 2.0);
    assert_eq!(number(&sneak["fatigue"]), number(&walk["fatigue"]));
    assert!((number(&sneak["speed"]) - 0.6 * number(&walk["speed"])).abs() < 0.1);
}

#[test]
fn who_is_overloaded_cannot_move_and_a_health_of_2_is_not_guessed_at() {
    let sandbox = Sandbox::new();
    sandbox
        .run("simulate --load 250 --plot a.svg")
        .ok()
        .says("vanilla 160.0 cannot move")
        .says("normal 62.3 3.");
    for label in ["time (seconds)", "fatigue (points)", "\nlimit\n"] {
        assert!(sandbox.text("a.svg").contains(label), "{label}");
    }
    sandbox.run("simulate --health 2").exits(2).complains("such as 0.5").complains("such as 50%");
}

#[test]
fn a_mage_pays_for_each_spell_and_an_archer_for_each_draw_and_arrow() {
    let sandbox = Sandbox::new();
    let spent = |activity: &str| {
        let flags = "--load 0 --set tripGain=0 --set staggerGain=0 --set standGain=0 --set fFatigueReturnBase=0 --set fFatigueReturnMult=0 --format json";
        let run = sandbox.run(&format!("simulate --activity {activity} --seconds 6 {flags}"));
        let report = run.ok().complains("fatigue never returns").json();
        160.0 - report["samples"].as_array().unwrap().last().unwrap()["fatigue"].as_f64().unwrap()
    };
    assert!((spent("cast") - 4.0).abs() < 0.05);
    assert!((spent("shoot") - 2.0 * (1.5 * 8.0 + 4.0)).abs() < 0.05);
}

#[test]
fn a_fall_that_a_script_causes_is_no_trip() {
    let sandbox = Sandbox::new();
    let faint = "if fatigueNow > 0 && fatigueNow < 100\n\tModAVMod Fatigue \"damage\" -110\n\
        \tset aaRF.faintSeconds to 30\nendif\n";
    sandbox.write("mine/faint/feature.toml", "").write("mine/faint/player-frame.obscript", faint);
    let run = "simulate --activity run --seconds 9 --templates mine";
    let fainted = sandbox.run(&format!("{run} --set tripGain=0 --format json")).ok().json();
    assert_eq!(fainted["trips"], serde_json::json!([]));
    assert_eq!(fainted["other_falls"].as_array().unwrap().len(), 1);
    sandbox.run(&format!("{run} --set tripGain=0")).ok().says("from a blow or a script");

    let tripped =
        sandbox.run("simulate --activity backpedal --seconds 120 --format json").ok().json();
    assert_ne!(tripped["trips"], serde_json::json!([]));
    assert_eq!(tripped["other_falls"], serde_json::json!([]));
}

#[test]
fn a_sprint_is_an_error_in_a_mod_that_lacks_the_feature() {
    let sandbox = Sandbox::new();
    sandbox.run("templates --out all").ok();
    sandbox.write("bare/features.toml", "features = [\"core\"]");
    sandbox.rename("all/core", "bare/core");
    let error = "this mod cannot sprint without the settings sprinting and sprintKey; build it \
        with the feature `sprinting`, or choose another activity";
    let sprint = sandbox.run("simulate --templates bare --activity sprint");
    sprint.fails_with(&format!("cannot simulate normal: {error}"));
    sandbox.write("a.toml", "seconds = 1\nat = [{ does = 'sprint' }]");
    sandbox.run("simulate --templates bare --scene a.toml").fails(error).complains("a.toml:2:");
    sandbox.run("simulate --templates bare --activity run").ok();
}

#[test]
fn trips_that_cannot_be_turned_off_are_an_error() {
    let sandbox = Sandbox::new();
    sandbox.run("build").ok();
    let path = sandbox.path("dist/RealisticFatigue.esp");
    let mut plugin = std::fs::read(&path).unwrap();
    let name = b"staggerGain\0";
    let start = plugin.windows(name.len()).position(|bytes| bytes == name).unwrap();
    plugin[start] = b'x';
    std::fs::write(&path, plugin).unwrap();
    let run = sandbox.run("simulate --data dist");
    run.fails("cannot simulate yours: the plugin has no variable `aaRF.staggerGain`");
}
