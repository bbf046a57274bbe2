//! Scene files, character files and `rf-gen test`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::saves::TestSave;

const RAIN: &str = "[[group]]\ntitle = \"Rain\"\n[[group.setting]]\nname = \"myRain\"\n\
    meaning = \"rain\"\ndefault = 2\nrange = [0, 20]\n\
    [[vanilla]]\nid = \"Gold001\"\ntype = \"MISC\"\nform = 0xF\n\
    [[vanilla]]\nid = \"Lockpick\"\ntype = \"MISC\"\nform = 0xA\n\
    [[vanilla]]\nid = \"GameMonth\"\ntype = \"GLOB\"\nform = 0x36\n";

pub fn with_feature(burn: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine/rain/feature.toml", RAIN).write("mine/rain/burn.obscript", burn);
    sandbox
}

fn play(sandbox: &Sandbox, scene: &str, flags: &str) -> Value {
    sandbox.write("scene.toml", scene);
    let run = sandbox.run(&format!("simulate --scene scene.toml --format json {flags}"));
    run.json()["scenes"][0].take()
}

fn values(scene: &Value) -> Vec<f64> {
    let measures = scene["measures"].as_array().unwrap();
    measures.iter().map(|measure| measure["value"].as_f64().unwrap_or(f64::INFINITY)).collect()
}

/// Each of `bodies` is the keys of one measure.
fn measures(bodies: &[&str]) -> String {
    let measure = |(number, body)| format!("{{ name = \"m{number}\", {body} }},\n");
    format!("measure = [\n{}]\n", bodies.iter().enumerate().map(measure).collect::<String>())
}

#[test]
fn the_built_in_scenes_pass_and_a_broken_template_fails_them() {
    let sandbox = Sandbox::new();
    let results = sandbox.run("test --format json").json();
    let scenes = results["scenes"].as_array().unwrap();
    let options = "square-gait muscle-recovery slowing slopes sprinting fright lip-sync need-sleep \
                   need-food need-drink disease";
    for option in options.split_whitespace() {
        assert!(scenes.iter().any(|scene| scene["name"] == option), "{option}");
    }

    sandbox.run("templates --out all").ok();
    std::fs::create_dir(sandbox.path("mine")).unwrap();
    sandbox.rename("all/slopes", "mine/slopes").run("test --templates mine").ok().prints(&[
        "ok      slopes (2 goals met)",
        "",
        "1 scene: 1 passed, 0 failed (normal, simulated).",
    ]);
    sandbox.edit("mine/slopes/burn.obscript", "burn + aaRF.slopeGain", "burn - aaRF.slopeGain");
    let failed = sandbox.run("test --templates mine --seed 7").exits(1).says("FAILED slopes");
    failed.says("but the goal is at least 1").says("--seed 7 repeats this");
}

#[test]
fn an_answer_can_be_for_one_argument_one_actor_or_one_stretch_of_time() {
    let sandbox = with_feature("set burn to burn + (GetItemCount Gold001) + 0 * GameMonth");
    let scene = format!(
        r#"seconds = 2
        {}
        at = [{{ second = 1, answers = {{ "player.GetItemCount Gold001" = 9 }} }}]
        [settings]
        standGain = 0
        [cast.bandit]
        [answers]
        "GetItemCount Gold001" = 3
        GetItemCount = 1
        'IsModLoaded "Frost.esp"' = true
        GameMonth = 11
        GetCombatTarget = "bandit""#,
        measures(&[
            "second = 1, value = 'aaRF.playerBurn'",
            "value = 'aaRF.playerBurn'",
            "value = 'bandit.GetItemCount Gold001'",
            "value = 'GetItemCount Lockpick'",
            r#"value = '(IsModLoaded "FROST.ESP") + 2 * (IsModLoaded "Other.esp")'"#,
            "value = 'GameMonth'",
            "value = 'GetCombatTarget == bandit'",
        ])
    );
    let played = play(&sandbox, &scene, "--templates mine");
    assert_eq!(values(&played), [3.0, 9.0, 3.0, 1.0, 1.0, 11.0, 1.0]);
}

#[test]
fn each_kind_of_measure_reads_what_the_events_did() {
    let scene = format!(
        r#"seconds = 10
        {}
        at = [
            {{ second = 2, health = "60%" }},
            {{ second = 5, console = ["ModAV2 Health 30"] }},
            {{ second = 6, every = 1, until = 8.5, console = ['Message "Tick %.1f" m0'] }},
        ]"#,
        measures(&[
            "second = 2, value = 'GetAV Health'",
            "value = 'GetAV Health'",
            "lowest = 'GetAV Health'",
            "from = 3, highest = 'GetAV Health'",
            "from = 1, when = '(GetAV Health) < 70'",
            "when = '(GetAV Health) < 1'",
            "seconds_while = '(GetAV Health) < 70'",
            "count = 'messages', containing = 'Tick 100.0'",
            "from = 4, second = 7, count = 'seconds'",
        ])
    );
    let played = play(&Sandbox::new(), &scene, "");
    assert_eq!(values(&played), [100.0, 90.0, 60.0, 90.0, 1.05, f64::INFINITY, 3.0, 3.0, 3.0]);
    let first = played["messages"]
        .as_array()
        .unwrap()
        .iter()
        .find(|message| message["text"] == "Tick 100.0");
    assert_eq!(first.unwrap()["second"], 6.05);
}

#[test]
fn runs_draw_from_ranges_and_compare_with_the_game_without_the_mod() {
    let scene = format!(
        "seconds = 0\nruns = 200\n{}[cast.player]\nstrength = 40\nload = [0, 160]\n",
        measures(&[
            "value = 'GetAV Encumbrance'",
            "value = 'GetAV Encumbrance', take = 'least'",
            "value = 'GetAV Encumbrance', take = 'most'",
            "value = 'GetAV Encumbrance', versus = 'difference'",
            "value = 'GetGS fActorStrengthEncumbranceMult', versus = 'ratio'",
            "value = 'GetAV Encumbrance', take = 'least', only_if_without_mod = 'm0 > 150'",
        ])
    );
    let sandbox = Sandbox::new();
    let figures = values(&play(&sandbox, &scene, ""));
    assert!((70.0..90.0).contains(&figures[0]) && figures[1] < 8.0 && figures[2] > 152.0);
    // The normal preset lets a point of Strength carry 8, and the game 5.
    assert_eq!(figures[3..5], [0.0, 1.6]);
    assert!(figures[5] > 150.0);
    assert_eq!(values(&play(&sandbox, &scene, "")), figures);
    assert_ne!(values(&play(&sandbox, &scene, "--seed 2")), figures);
}

#[test]
fn a_goal_that_no_run_counts_toward_is_missed() {
    let sandbox = Sandbox::new();
    let goal = "count = 'falls', at_most = 0, only_if_without_mod = '0'";
    sandbox.write("a.toml", format!("seconds = 1\n{}", measures(&[goal])));
    sandbox.run("test a.toml").exits(1).says("m0: no run counts, but the goal is at most 0");
}

#[test]
fn events_start_effects_fights_rests_and_loads() {
    let scene = format!(
        r#"seconds = 300
        {}
        at = [
            {{ effect = {{ name = "Fortify Fatigue", magnitude = 50, seconds = 2 }} }},
            {{ second = 3, console = ["set aaRF.blurGain to 9"], answers = {{ GameHour = 1 }} }},
            {{ second = 4, wait = 2, save_and_load = true }},
            {{ second = 6, fights = "rat" }},
        ]
        cast.rat = {{ max_health = 5 }}"#,
        measures(&[
            "second = 1, value = 'GetMaxAV Fatigue'",
            "second = 3, value = 'GetMaxAV Fatigue'",
            "second = 4, value = 'aaRF.blurGain'",
            "second = 6, value = 'aaRF.blurGain'",
            "second = 6, value = 'GameHour > 3 && GameHour < 3.1'",
            "count = 'wins'",
            "count = 'wins', who = 'rat'",
            "count = 'seconds', at_most = 30",
        ])
    );
    let played = play(&Sandbox::new(), &scene, "");
    assert_eq!(values(&played)[..7], [210.0, 160.0, 9.0, 2.0, 1.0, 1.0, 0.0]);
    assert_eq!(played["measures"][7]["is_met"], true);
}

#[test]
fn a_trace_shows_in_the_chart_the_plot_and_csv() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "seconds = 1\nat = [{ second = 0.5, health = 0.5 }]");
    let traced = |more: &[&str]| {
        let start = ["simulate", "--scene", "a.toml", "--trace", "-(GetAV Health)"];
        sandbox.run_with(&[&start, more].concat()).ok()
    };
    traced(&["--trace", "aaRF.runMult", "--format", "csv"]).prints(&[
        "time,'-(GetAV Health),aaRF.runMult",
        "0,-100,4",
        "0.25,-100,4",
        "0.5,-100,4",
        "0.75,-50,4",
        "1,-50,4",
    ]);
    traced(&["--plot", "a.svg"]).says("-(GetAV Health): lowest -100, highest -50, at the end -50");
    assert!(sandbox.text("a.svg").contains("a: -(GetAV Health)"));
}

#[test]
fn a_character_file_a_save_or_a_flag_gives_the_player() {
    let sandbox = Sandbox::new();
    sandbox.write("orc.toml", "Strength = 70\nspeed = 30\nhealth = \"50%\"\nweapon_damage = 0\n");
    let trial =
        sandbox.run("simulate --activity sit --character orc.toml --strength 80 --format json");
    let character = &trial.json()["character"];
    let figures = ["strength", "speed", "health", "weapon"].map(|key| character[key].clone());
    assert_eq!(figures, [json!(80.0), json!(30.0), json!(0.5), Value::Null]);

    let bodies = ["value = 'GetAV Strength'", "value = 'GetAV Luck'"];
    let scene =
        format!("seconds = 0\n{}cast.player = {{ strength = 9, luck = 9 }}", measures(&bodies));
    assert_eq!(values(&play(&sandbox, &scene, "--strength 80")), [80.0, 9.0]);
    assert_eq!(values(&play(&sandbox, &scene, "--character orc.toml")), [70.0, 50.0]);
    sandbox.write("a.ess", TestSave::default().bytes());
    let saved = sandbox.run("simulate --activity sit --save a.ess --format json").json();
    let strength = saved["character"]["strength"].as_f64().unwrap();
    assert_eq!(values(&play(&sandbox, &scene, "--save a.ess"))[0], strength);
    sandbox.run("tune --runs-for 30 --character orc.toml").ok().says("Strength 70");
}

#[test]
fn a_scenes_settings_reach_a_mod_that_is_already_built() {
    let sandbox = Sandbox::new();
    sandbox.run("build").ok();
    let scene =
        format!("seconds = 0\n{}settings.runMult = 5", measures(&["value = 'aaRF.runMult'"]));
    assert_eq!(values(&play(&sandbox, &scene, "--data dist")), [5.0]);
}

#[test]
fn a_feature_may_have_more_scenes_than_the_machine_has_cores() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/idle/feature.toml", "");
    let count = std::thread::available_parallelism().unwrap().get() + 1;
    for number in 0..count {
        sandbox.write(&format!("mine/idle/scenes/scene{number}.toml"), "seconds = 1\n");
    }
    sandbox.run("test --templates mine").ok().says(&format!("{count} passed"));
}

#[test]
fn a_measure_may_not_hide_a_record() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "seconds = 1\n[[measure]]\nname = 'gamehour'\nvalue = '1'\n");
    let run = sandbox.run("simulate --scene a.toml");
    run.fails("a record has this name; choose another");
}
