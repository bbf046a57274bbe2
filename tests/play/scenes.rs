//! The built-in scenes meet their goals on easy, normal, hard and realism, with casts that vary by
//! a tenth. `KNOWN_MISSES` lists the exceptions.

use rf_gen::internals::generate::Templates;
use rf_gen::internals::settings::Preset::{self, Easy, Hard, Normal, Original, Realism};
use rf_gen::internals::simulate::Build;
use rf_gen::internals::simulate::scenes::{MeasureResult, Staging, scene_named};

use crate::game::*;

pub const NO_RELIEF: &str = "npcTravelShare=0 npcSureFooting=0 npcIdleRest=0 npcCombatReturn=0 \
    npcRunRelief=0 npcWoundRelief=0 horseGallopTime=0 horseSureFooting=0 horseWarnShare=0 \
    fortifyGrace=0 holdKnockouts=0 longestStun=0 tripRecovery=0 playerCombatHelp=0 \
    creatureLoadRelief=0 fAIDefaultDodgeFatigueMult=-20 fAIDefaultPowerAttackFatigueMult=-10";

fn built(templates: &Templates, preset: Preset, changes: &str) -> Build {
    Build::Templates(Box::new(templates.clone()), settings_of(templates, preset, changes))
}

fn play(build: &Build, scene: &str, seed: u64, spread: f32) -> Vec<MeasureResult> {
    let staging = Staging { seed, spread, ..Staging::default() };
    scene_named(build, scene).unwrap().unwrap().play(build, &staging).unwrap().measures
}

fn value_of(measures: &[MeasureResult], name: &str) -> f64 {
    let measure = measures.iter().find(|measure| measure.name == name).unwrap();
    measure.value.unwrap()
}

/// The name of a measure, its least value and its most.
type Goal = (&'static str, f64, f64);

/// The goals are typed here too, so that a scene cannot loosen its own.
fn assert_goals(presets: &[Preset], seeds: u64, scene: &str, goals: &[Goal]) {
    for preset in presets {
        let build = built(&BUILT_IN, *preset, "");
        for seed in 0..seeds {
            // Each preset gets other luck.
            let measures = play(&build, scene, seed + *preset as u64 * 99, 0.1);
            let place = format!("{preset:?}, seed {seed}");
            assert!(measures.iter().all(|measure| measure.is_met), "{place}: {measures:#?}");
            for (name, least, most) in goals {
                let value = value_of(&measures, name);
                assert!((*least..=*most).contains(&value), "{place}: {name} is {value}");
            }
        }
    }
}

const ALL: &[Preset] = &[Easy, Normal, Hard, Realism];

/// These presets miss one goal of a scene by design. Each entry ends with the measure's name.
const KNOWN_MISSES: [(Preset, &str, &str); 2] =
    [(Easy, "ride", "percent_taken"), (Realism, "cost", "standing")];

#[test]
fn a_follower_keeps_up() {
    assert_goals(ALL, 2, "follow", &[("falls", 0.0, 0.0), ("breaths", 0.0, 120.0)]);
}

#[test]
fn a_pursuer_tires_but_arrives_able_to_fight() {
    assert_goals(&[Normal], 3, "chase", &[("percent_left", 20.0, 80.0)]);
    // On hard the goal leaves no room for a weaker pursuer than the scene's own.
    for preset in [Easy, Hard, Realism] {
        let measures = play(&built(&BUILT_IN, preset, ""), "chase", 1, 0.0);
        assert!(measures.iter().all(|measure| measure.is_met), "{preset:?}: {measures:#?}");
        assert!(value_of(&measures, "percent_left") >= 20.0, "{preset:?}: {measures:#?}");
    }
}

#[test]
fn a_horse_gallops_for_five_minutes_and_warns() {
    let goals = [
        ("spent_after", 300.0, 1200.0),
        ("warning", 10.0, 300.0),
        ("percent_taken", 50.0, 100.0),
        ("messages", 1.0, 5.0),
        ("stumbles", 0.0, 4.0),
        ("walking_stumbles", 0.0, 0.0),
    ];
    assert_goals(&[Normal], 1, "ride", &goals);
    assert_goals(&[Hard, Realism], 1, "ride", &goals[2..]);
}

#[test]
fn fights_do_not_drag() {
    assert_goals(ALL, 1, "duel", &[("times_as_long", 1.0, 1.6), ("percent_spent", 0.0, 25.0)]);
    assert_goals(ALL, 1, "brawl", &[("more_falls", -1.0, 2.0)]);
}

#[test]
fn nobody_falls_when_berserk_ends() {
    assert_goals(ALL, 1, "berserk", &[("falls", 0.0, 0.0), ("percent_left", 0.0, 50.0)]);
}

#[test]
fn a_potion_does_not_bounce_the_badly_hurt() {
    assert_goals(ALL, 1, "revive", &[("falls", 1.0, 3.0), ("player_falls", 1.0, 3.0)]);
}

#[test]
fn a_laden_shopkeeper_is_silent_and_upright() {
    assert_goals(ALL, 1, "laden", &[("breaths", 0.0, 0.0), ("falls", 0.0, 0.0)]);
}

#[test]
fn a_quests_knockout_holds_in_silence_until_it_is_undone() {
    let goals = [("got_up", 0.0, 0.0), ("breaths", 0.0, 0.0), ("stands_after", 0.0, 10.0)];
    assert_goals(ALL, 1, "knockout", &goals);
}

#[test]
fn no_new_game_says_that_obse_is_missing() {
    assert_goals(ALL, 1, "newgame", &[("false_alarms", 0.0, 0.0)]);
}

#[test]
fn the_scripts_are_cheap() {
    let goals = [("standing", 4.0, 10.0), ("running", 4.0, 22.0)];
    assert_goals(&[Easy, Normal, Hard], 1, "cost", &goals);
    let all_on = play(&built(&BUILT_IN, Realism, OTHER_OPTIONS), "cost", 1, 0.0);
    assert!(all_on.iter().all(|measure| measure.value.unwrap() <= 22.0), "{all_on:#?}");
}

#[test]
fn easy_and_realism_each_miss_one_goal_by_design() {
    for (preset, scene, name) in KNOWN_MISSES {
        let measures = play(&built(&BUILT_IN, preset, ""), scene, 1, 0.0);
        let missed: Vec<_> = measures.iter().filter(|measure| !measure.is_met).collect();
        assert_eq!(missed.len(), 1, "{measures:#?}");
        assert_eq!(missed[0].name, name);
        assert!(missed[0].excuse.is_some());
    }
}

/// The rules of fair play: each scene with its goals.
const FAIR_PLAY: [(&str, &[Goal]); 9] = [
    ("mirror", &[("wins", 0.4, 0.6)]),
    ("arrival", &[("wins", 0.95, 1.0)]),
    ("ambush", &[("bandit_wins", 0.75, 1.1), ("wolf_wins", 0.75, 1.1)]),
    ("bonus", &[("falls", 0.0, 0.0)]),
    ("stun", &[("down_for", 1.0, 10.0), ("down_for_attribute", 0.0, 1.0)]),
    ("spell-tricks", &[]),
    ("creatures", &[("force", 0.6, 1.0), ("down_for", 0.0, 0.0)]),
    ("slip", &[("left", 0.5, 0.9)]),
    ("hopping", &[("more_than_half", 0.0, 100.0)]),
];

#[test]
fn each_rule_of_fair_play_holds() {
    for (scene, goals) in FAIR_PLAY {
        assert_goals(&[Normal], 1, scene, goals);
    }
}

#[test]
fn each_rule_of_fair_play_holds_on_the_other_presets() {
    for (scene, goals) in FAIR_PLAY {
        assert_goals(&[Easy, Hard, Realism], 1, scene, goals);
    }
}

/// These show that the scenes can fail, and that each departure is off in this preset.
#[test]
fn the_original_rules_are_alike_for_all_and_hard_on_all() {
    let original = built(&BUILT_IN, Original, "");
    for (scene, name, least, most) in [
        ("mirror", "wins", 0.4, 0.6),
        ("duel", "times_as_long", 2.0, 3.0),
        ("bonus", "falls", 10.0, 140.0),
        ("stun", "down_for", 30.0, 100.0),
        ("creatures", "force", 0.15, 0.25),
        ("slip", "left", 0.0, 0.1),
    ] {
        let value = value_of(&play(&original, scene, 1, 0.0), name);
        assert!((least..=most).contains(&value), "{scene}: {name} is {value}");
    }
}

/// The figures are from an interpreter written apart from this one.
#[test]
fn the_first_release_misses_the_goals_and_so_does_this_one_without_its_relief() {
    let first = built(&Templates::format_1(Default::default()).unwrap(), Normal, NO_RELIEF);
    let unrelieved = built(&BUILT_IN, Normal, NO_RELIEF);
    // Settings can bring back these faults of the first release.
    for (scene, name, expected, tolerance) in [
        ("follow", "empty_after", 38.0, 1.0),
        ("chase", "percent_left", 0.0, 2.0),
        ("ride", "spent_after", 95.0, 3.0),
        ("duel", "times_as_long", 2.5, 0.25),
        ("brawl", "more_falls", 3.9, 1.2),
        ("berserk", "falls", 8.0, 0.0),
        ("knockout", "got_up", 2.0, 0.0),
    ] {
        assert_near(value_of(&play(&first, scene, 1, 0.0), name), expected, tolerance);
        assert_near(value_of(&play(&unrelieved, scene, 1, 0.0), name), expected, tolerance);
    }
    // No setting brings back these.
    for (scene, name, expected, tolerance) in [
        ("revive", "falls", 165.0, 10.0),
        ("laden", "breaths", 83.0, 6.0),
        ("newgame", "false_alarms", 10.0, 7.0),
    ] {
        assert_near(value_of(&play(&first, scene, 1, 0.0), name), expected, tolerance);
    }
}
