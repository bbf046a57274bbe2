use serde_json::Value;

use crate::sandbox::Sandbox;

const GOALS: [(&str, &str); 3] = [
    ("--runs-for", "exhausted_after"),
    ("--refills-in", "refills_in"),
    ("--walks-with", "walks_for_ever_with"),
];

/// The last row of `simulate`, which is that of the user's own settings.
fn simulated(sandbox: &Sandbox, flags: &str) -> Value {
    let table = sandbox.run(&format!("simulate {flags} --format json")).ok().json();
    table["comparison"].as_array().unwrap().last().unwrap().clone()
}

/// Goals that some random settings meet, and so are known to be reachable.
fn meets_random_goals(seeds: std::ops::Range<u64>) {
    let sandbox = Sandbox::new();
    for seed in seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut between = |least: f64, most: f64| least + (most - least) * random.f64();
        let who = format!(
            "--strength {:.0} --endurance {:.0} --athletics {:.0} --load {:.0}",
            between(35.0, 100.0),
            between(30.0, 100.0),
            between(5.0, 100.0),
            between(0.0, 120.0)
        );
        let (options, factor) = (
            ["--preset normal", "--set muscleRecovery=on", "--preset realism"][seed as usize % 3],
            between(0.5, 2.0),
        );
        let secret = format!(
            "--fatigue-burn {} --encumb-mult {} --set fFatigueReturnBase={} --set fFatigueReturnMult={}",
            between(4.0, 16.0),
            between(1.0, 2.0),
            2.0 * factor,
            0.06 * factor
        );
        let row = simulated(&sandbox, &format!("{who} {options} {secret}"));
        let chosen = GOALS.iter().zip([1, 2, 4]).filter(|(_, bit)| (seed % 7 + 1) & bit != 0);
        let goals = Vec::from_iter(
            chosen.filter_map(|((flag, field), _)| Some((flag, field, row[field].as_f64()?))),
        );
        let wishes =
            String::from_iter(goals.iter().map(|(flag, _, goal)| format!("{flag} {goal} ")));
        if !goals.is_empty() {
            sandbox.write(
                "tuned.toml",
                sandbox.run(&format!("tune {wishes}{who} {options} --format toml")).ok().stdout,
            );
            assert!(sandbox.text("tuned.toml").contains("\nmode = 1\n"));
            let found = simulated(&sandbox, &format!("{who} --config tuned.toml"));
            for (_, field, goal) in goals {
                assert!(
                    (found[field].as_f64().unwrap() / goal - 1.0).abs() <= 0.02,
                    "seed {seed}: {field}"
                );
            }
        }
    }
}

#[test]
fn reachable_goals_are_met_within_two_percent() {
    meets_random_goals(0..7);
}

#[test]
#[ignore = "takes minutes without --release"]
fn many_more_reachable_goals_are_met() {
    meets_random_goals(7..105);
}

#[test]
fn one_goal_turns_one_dial_and_the_command_installs_it() {
    let sandbox = Sandbox::with_game();
    let tuned =
        sandbox.run("tune --preset hard --set blurGain=0 --runs-for 60 --format json").ok().json();
    assert_eq!(Vec::from_iter(tuned["changes"].as_object().unwrap().keys()), ["fatigueBurn"]);
    let command = format!(
        "install --preset hard --fatigue-burn {} --set blurGain=0",
        tuned["changes"]["fatigueBurn"]
    );
    assert_eq!(tuned["command"], format!("rf-gen {command}"));
    sandbox.in_game(&command).ok();
    assert!(
        (simulated(&sandbox, "--data game/data")["exhausted_after"].as_f64().unwrap() - 60.0).abs()
            < 1.2
    );
    sandbox.run("tune --runs-for 19").ok().says("No setting was changed.");
    sandbox.run("tune").exits(2);
}

#[test]
fn a_goal_out_of_reach_is_named_with_the_nearest() {
    // Strength 40 carries 400 at the most.
    let run = Sandbox::new().run("tune --walks-with 900").exits(1);
    run.says("nearest").complains("no settings were found for --walks-with 900 (the nearest is 39");
}

#[test]
fn it_says_whom_it_tunes_for_and_its_command_finds_the_same_game() {
    let sandbox = Sandbox::with_game();
    let run = sandbox.in_game("tune --runs-for 45").ok().says("Add --latest");
    let command = run.stdout.lines().last().unwrap().trim().strip_prefix("rf-gen ").unwrap();
    sandbox.run(command).ok().says("Installed");
    sandbox.run("tune --runs-for 45 --strength 60").ok().omits("beginner");
}

#[test]
fn it_starts_from_what_is_installed_unless_a_preset_is_given() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --preset hard --set blurGain=0").ok();
    let run = sandbox.in_game("tune --runs-for 45").ok().says("installed (hard, with changes)");
    run.says("from 10 to").says("install --preset hard --fatigue-burn").says("--set blurGain=0");
    sandbox.in_game("install --preset hard --set blurGain=0").ok().omits("replaces");
    sandbox.in_game("tune --runs-for 45 --preset easy").ok().says("from 5 to").omits("blurGain");
}

#[test]
fn a_value_that_a_template_writes_into_its_script_is_tuned_too() {
    let sandbox = Sandbox::new();
    let drain = "{% for setting in settings if setting.name == \"fatigueBurn\" %}\n\
        set myLoss to -dt * isMoving * {{ setting.value }}\n{% endfor %}\n\
        ModAVMod Fatigue \"damage\" myLoss\n";
    sandbox.write("mine/drain/feature.toml", "");
    sandbox.write("mine/drain/player-frame.obscript", format!("float myLoss\n{drain}"));
    let tuned = sandbox.run("tune --templates mine --runs-for 30 --format json").ok().json();
    assert!((tuned["measured"]["runs_for"].as_f64().unwrap() - 30.0).abs() < 0.6);
}
