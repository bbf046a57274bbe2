//! `rf-gen tune`, and the `install` command that it prints.

use std::ops::Range;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// A flag of `tune`, and the JSON field in which `simulate` reports the same figure.
#[derive(Clone, Copy)]
struct Goal {
    flag: &'static str,
    field: &'static str,
}

const RUN: Goal = Goal { flag: "--runs-for", field: "exhausted_after" };
const REFILL: Goal = Goal { flag: "--refills-in", field: "refills_in" };
const WALK: Goal = Goal { flag: "--walks-with", field: "walks_for_ever_with" };
const SETS_OF_GOALS: [&[Goal]; 7] = [
    &[RUN],
    &[REFILL],
    &[RUN, REFILL],
    &[WALK],
    &[RUN, WALK],
    &[REFILL, WALK],
    &[RUN, REFILL, WALK],
];
const STARTS: [&str; 3] = ["--preset normal", "--set muscleRecovery=on", "--preset realism"];

/// Returns the last row of `simulate`, which is that of the user's own settings.
fn simulated(sandbox: &Sandbox, flags: &str) -> Value {
    let table = sandbox.run(&format!("simulate {flags} --format json")).ok().json();
    table["comparison"].as_array().unwrap().last().unwrap().clone()
}

/// Runs the command that `tune` printed last, and returns it.
fn run_printed_command(sandbox: &Sandbox, printed: &str) -> String {
    let command = printed.lines().last().unwrap().trim().strip_prefix("rf-gen ").unwrap();
    sandbox.run(command).ok().says("Installed");
    command.to_owned()
}

#[track_caller]
fn assert_installed_run_lasts(sandbox: &Sandbox, seconds: f64) {
    let measured = simulated(sandbox, "--data game/data")["exhausted_after"].as_f64().unwrap();
    assert!((measured / seconds - 1.0).abs() <= 0.02, "{measured}");
}

fn between(range: Range<f64>, random: &mut fastrand::Rng) -> f64 {
    range.start + (range.end - range.start) * random.f64()
}

fn random_character(random: &mut fastrand::Rng) -> String {
    let strength = between(35.0..100.0, random);
    let endurance = between(30.0..100.0, random);
    let athletics = between(5.0..100.0, random);
    let load = between(0.0..120.0, random);
    format!(
        "--strength {strength:.0} --endurance {endurance:.0} --athletics {athletics:.0} --load {load:.0}"
    )
}

fn random_settings(random: &mut fastrand::Rng) -> String {
    let return_factor = between(0.5..2.0, random);
    let burn = between(4.0..16.0, random);
    let encumbrance = between(1.0..2.0, random);
    format!(
        "--fatigue-burn {burn} --encumb-mult {encumbrance} --set fFatigueReturnBase={} --set fFatigueReturnMult={}",
        2.0 * return_factor,
        0.06 * return_factor
    )
}

/// Takes its goals from random settings, so that they are known to be reachable. This tests the
/// search, and not the simulator's figures.
fn assert_meets_random_goals(seed: usize) {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let who = random_character(&mut random);
    let start = STARTS[seed % STARTS.len()];
    let goals = SETS_OF_GOALS[seed % SETS_OF_GOALS.len()];

    // Some settings give no figure, such as those with which a run never ends. Others are drawn then.
    let draws = (0..20)
        .map(|_| simulated(&sandbox, &format!("{who} {start} {}", random_settings(&mut random))));
    let mut usable = draws.filter(|row| goals.iter().all(|goal| row[goal.field].is_number()));
    let wanted = usable.next().unwrap_or_else(|| panic!("seed {seed} gives no goals"));

    let mut command = format!("tune {who} {start} --format toml");
    for goal in goals {
        command += &format!(" {} {}", goal.flag, wanted[goal.field]);
    }
    sandbox.write("tuned.toml", sandbox.run(&command).ok().stdout);
    assert!(sandbox.text("tuned.toml").contains("\nmode = 1\n"));
    let found = simulated(&sandbox, &format!("{who} --config tuned.toml"));
    for Goal { field, .. } in goals {
        let ratio = found[field].as_f64().unwrap() / wanted[field].as_f64().unwrap();
        assert!((ratio - 1.0).abs() <= 0.02, "seed {seed}: {field}");
    }
}

#[test]
fn reachable_goals_are_met_within_two_percent() {
    for seed in 0..7 {
        assert_meets_random_goals(seed);
    }
}

/// With the first seven seeds, these try each set of goals from each start five times.
#[test]
#[ignore = "takes minutes without --release"]
fn many_more_reachable_goals_are_met() {
    for seed in 7..105 {
        assert_meets_random_goals(seed);
    }
}

/// The expected burn is worked out by hand, so this holds the figures as well as the search.
#[test]
fn the_tuned_burn_is_the_one_that_the_formulas_give() {
    // With no load the bar is 160, a run burns `fatigueBurn` a second, and 4.4 a second return.
    // Exhaustion is at 1, so 159 points must go in 30 seconds.
    let tuned = Sandbox::new().run("tune --runs-for 30 --load 0 --format json").json();
    let burn = tuned["changes"]["fatigueBurn"].as_f64().unwrap();
    assert!((burn - (159.0 / 30.0 + 4.4)).abs() < 0.11, "{burn}");
}

#[test]
fn one_goal_turns_one_dial_and_the_command_installs_it() {
    let sandbox = Sandbox::with_game();
    let tuned =
        sandbox.run("tune --preset hard --set blurGain=0 --runs-for 60 --format json").ok().json();
    let changed: Vec<_> = tuned["changes"].as_object().unwrap().keys().collect();
    assert_eq!(changed, ["fatigueBurn"]);
    let burn = &tuned["changes"]["fatigueBurn"];
    let command = format!("install --preset hard --fatigue-burn {burn} --set blurGain=0");
    assert_eq!(tuned["command"], format!("rf-gen {command}"));
    sandbox.in_game(&command).ok();
    assert_installed_run_lasts(&sandbox, 60.0);
    sandbox.run("tune --runs-for 19").ok().says("No setting was changed.");
    sandbox.run("tune").exits(2);
}

#[test]
fn a_goal_out_of_reach_is_named_with_the_nearest() {
    // Strength 40 carries 400 at the most.
    let run = Sandbox::new().run("tune --walks-with 900").exits(1);
    run.says("nearest").complains("no settings were found for --walks-with 900 (the nearest is 39");
}

/// Returns the figure that `tune` calls the nearest to a goal that it cannot meet.
fn nearest_to(goal: &str, field: &str) -> f64 {
    let tuned = Sandbox::new().run(&format!("tune {goal} --format json")).exits(1);
    let tuned: Value = serde_json::from_str(&tuned.stdout).unwrap();
    assert_eq!(tuned["met"], false);
    tuned["measured"][field].as_f64().unwrap()
}

#[test]
fn the_nearest_to_a_short_time_is_as_short_as_the_ends_of_the_ranges_give() {
    let sandbox = Sandbox::new();
    // With a load, a low `encumbMult` shrinks the bar so far that even these goals are met.
    let fastest =
        simulated(&sandbox, "--load 0 --set fFatigueReturnBase=100 --set fFatigueReturnMult=3");
    let nearest = nearest_to("--refills-in 0.1 --load 0", "refills_in");
    assert!(nearest <= fastest["refills_in"].as_f64().unwrap(), "{nearest}");

    let hardest = simulated(&sandbox, "--load 0 --fatigue-burn 50");
    let nearest = nearest_to("--runs-for 0.1 --load 0", "runs_for");
    assert!(nearest <= hardest["exhausted_after"].as_f64().unwrap(), "{nearest}");
}

#[test]
fn the_nearest_to_a_long_time_is_the_longest_that_is_measured() {
    for (goal, field) in [("--runs-for 5000", "runs_for"), ("--refills-in 5000", "refills_in")] {
        let nearest = nearest_to(goal, field);
        assert!((580.0..=600.0).contains(&nearest), "{goal}: {nearest}");
    }
}

#[test]
fn the_lightest_load_that_can_be_a_goal_is_met() {
    let tuned = Sandbox::new().run("tune --walks-with 1 --format json").ok().json();
    assert_eq!(tuned["measured"]["walks_with"], 1.0);
}

#[test]
fn a_figure_that_gets_much_worse_is_named_with_both_values() {
    let sandbox = Sandbox::new();
    let table = sandbox.run("simulate --format json").ok().json();
    let rows = table["comparison"].as_array().unwrap();
    let normal = rows.iter().find(|row| row["name"] == "normal").unwrap();
    let before = normal["walks_for_ever_with"].as_f64().unwrap();

    let run = sandbox.run("tune --runs-for 8 --format json").ok();
    let warnings = run.stderr.clone();
    let tuned = run.json();
    let after = tuned["measured"]["walks_with"].as_f64().unwrap();
    let effects = tuned["side_effects"].as_array().unwrap();
    let columns: Vec<&Value> = effects.iter().map(|effect| &effect["column"]).collect();
    assert_eq!(columns, ["walks_with", "travel_takes"]);
    assert_eq!(effects[0]["before"], before);
    assert_eq!(effects[0]["after"], after);
    let message = format!(
        "these settings cut the load that you can walk with for ever from {before:.0} to \
         {after:.0}; choose a goal nearer to what you have now, or add --walks-with with a figure \
         that you accept"
    );
    assert_eq!(effects[0]["message"], message);
    assert!(warnings.contains(&format!("warning: {message}\n")), "{warnings}");
}

#[test]
fn a_strong_walker_is_warned_that_a_lighter_load_costs_most_of_the_bar() {
    let command = "tune --walks-with 350 --strength 100 --endurance 80 --load 300";
    Sandbox::new().run(command).ok().complains("warning: these settings cut your rested bar from ");
}

#[test]
fn a_setting_that_is_left_to_other_mods_is_not_tuned() {
    let command = "tune --refills-in 10 --set fFatigueReturnBase=vanilla";
    let run = Sandbox::new().run(command).ok().says("--set fFatigueReturnMult=");
    run.says("--set fFatigueReturnBase=vanilla");
}

#[test]
fn its_command_forgets_what_the_user_gave_as_default() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --set blurGain=0 --set fFatigueRunBase=20 --set tripGain=0").ok();
    let tune = "tune --runs-for 45 --set blurGain=default --set fFatigueRunBase=default";
    let run = sandbox.in_game(tune).ok().omits("mode=").omits("tripGain");
    run_printed_command(&sandbox, &run.stdout);
    assert_installed_run_lasts(&sandbox, 45.0);
    let ini = sandbox.text("game/data/RealisticFatigue.ini");
    assert!(ini.contains("blurGain to 2") && ini.contains("tripGain to 0"), "{ini}");
}

#[test]
fn a_goal_that_harms_nothing_gives_no_warning() {
    let run = Sandbox::new().run("tune --runs-for 40 --format json").ok();
    assert_eq!(run.stderr, "");
    assert_eq!(run.json()["side_effects"], serde_json::json!([]));
}

#[test]
fn it_says_whom_it_tunes_for_and_its_command_finds_the_same_game() {
    let sandbox = Sandbox::with_game();
    let run = sandbox.in_game("tune --runs-for 45").ok().says("Add --latest");
    run_printed_command(&sandbox, &run.stdout);
    sandbox.run("tune --runs-for 45 --strength 60").ok().omits("beginner");
}

#[test]
fn it_starts_from_what_is_installed_unless_a_preset_is_given() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --preset hard --set blurGain=0").ok();
    sandbox.in_game("install --preset hard --set blurGain=0").ok().omits("replaces");
    sandbox.in_game("tune --runs-for 45 --preset easy").ok().says("from 5 to").omits("blurGain");

    let run = sandbox.in_game("tune --runs-for 45 --set tripGain=0").ok();
    let run = run.says("installed (hard, with changes)").says("from 10 to");
    let run = run.says("rf-gen install --fatigue-burn").says("--set tripGain=0");
    let run = run.omits("--preset").omits("blurGain");
    run_printed_command(&sandbox, &run.stdout);
    assert_installed_run_lasts(&sandbox, 45.0);
    let ini = sandbox.text("game/data/RealisticFatigue.ini");
    assert!(ini.contains("blurGain to 0") && ini.contains("tripGain to 0"), "{ini}");
}

#[test]
fn its_command_works_when_the_folder_of_the_installed_templates_has_moved() {
    let sandbox = Sandbox::with_game();
    sandbox.write("mine/heavy/feature.toml", "");
    sandbox.write("mine/heavy/burn.obscript", "set burn to burn + 1");
    sandbox.in_game("install --templates mine").ok();
    sandbox.rename("mine", "moved");

    let run = sandbox.in_game("tune --runs-for 45").ok().omits("--templates");
    run_printed_command(&sandbox, &run.stdout);
    assert_installed_run_lasts(&sandbox, 45.0);

    let run = sandbox.in_game("tune --runs-for 30 --templates moved").ok();
    run.says("rf-gen install --templates moved --fatigue-burn");
}

#[test]
fn its_command_frees_a_derived_setting_that_the_install_had_fixed() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --set fFatigueRunBase=20").ok();
    let run = sandbox.in_game("tune --runs-for 45 --set mode=1 --set fFatigueJumpBase=9").ok();
    let command = run_printed_command(&sandbox, &run.stdout);
    assert!(command.contains("mode=1") && command.contains("fFatigueJumpBase=9"), "{command}");
    assert_installed_run_lasts(&sandbox, 45.0);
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
