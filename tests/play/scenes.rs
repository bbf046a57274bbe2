//! Every scene meets its goals, whatever the luck, with casts that stray by a tenth.

use rf_gen::internals::generate::Templates;
use rf_gen::internals::settings::Preset::{self, Easy, Hard, Normal, Realism};
use rf_gen::internals::simulate::Build;
use rf_gen::internals::simulate::scenes::{Measure, Staging, scene_named};

use crate::game::*;

pub const NO_RELIEF: &str = "npcTravelShare=0 npcSureFooting=0 npcIdleRest=0 npcCombatReturn=0 \
    npcRunRelief=0 npcWoundRelief=0 horseGallopTime=0 horseSureFooting=0 horseWarnShare=0 \
    fortifyGrace=0 holdKnockouts=0 fAIDefaultDodgeFatigueMult=-20 fAIDefaultPowerAttackFatigueMult=-10";

fn built(templates: &Templates, preset: Preset, changes: &str) -> Build {
    Build::Templates(Box::new(templates.clone()), settings_of(templates, preset, changes))
}

fn play(build: &Build, scene: &str, seed: u64, spread: f32) -> Vec<Measure> {
    let staging = Staging { seed, spread, ..Staging::default() };
    scene_named(build, scene).unwrap().unwrap().play(build, &staging).unwrap().measures
}

/// The goals are typed here too, so that a scene cannot loosen its own.
fn assert_goals(presets: &[Preset], seeds: u64, scene: &str, goals: &[(&str, f64, f64)]) {
    for (preset, seed) in presets.iter().flat_map(|it| (0..seeds).map(move |seed| (it, seed))) {
        let measures = play(&built(&BUILT_IN, *preset, ""), scene, seed + *preset as u64 * 99, 0.1);
        assert!(measures.iter().all(|it| it.is_met), "{preset:?}, seed {seed}: {measures:#?}");
        for (name, least, most) in goals {
            let value = measures.iter().find(|it| it.name == *name).unwrap().value.unwrap();
            assert!(
                (*least..=*most).contains(&value),
                "{preset:?}, seed {seed}: {name} is {value}"
            );
        }
    }
}

const ALL: &[Preset] = &[Easy, Normal, Hard, Realism];

#[test]
fn a_follower_keeps_up() {
    assert_goals(ALL, 2, "follow", &[("falls", 0.0, 0.0), ("breaths", 0.0, 120.0)]);
}

#[test]
fn a_pursuer_tires_but_arrives_able_to_fight() {
    assert_goals(&[Normal], 3, "chase", &[("percent_left", 20.0, 80.0)]);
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
    assert_goals(&[Normal], 2, "ride", &goals);
}

#[test]
fn fights_do_not_drag() {
    assert_goals(
        &[Normal],
        2,
        "duel",
        &[("times_as_long", 1.0, 1.6), ("percent_spent", 0.0, 25.0)],
    );
    assert_goals(&[Normal], 2, "brawl", &[("more_falls", -1.0, 2.0)]);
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
    assert_goals(&[Normal], 1, "cost", &[("standing", 4.0, 10.0), ("running", 4.0, 22.0)]);
    let all_on = play(&built(&BUILT_IN, Realism, OTHER_OPTIONS), "cost", 1, 0.0);
    assert!(all_on[1].value.unwrap() <= 22.0, "{all_on:#?}");
}

/// The figures are from an interpreter written apart from this one.
#[test]
fn the_first_release_misses_the_goals_and_so_does_this_one_without_its_relief() {
    let first = built(&Templates::format_1(Default::default()).unwrap(), Normal, NO_RELIEF);
    let unrelieved = built(&BUILT_IN, Normal, NO_RELIEF);
    for (scene, name, expected, tolerance, is_setting) in [
        ("follow", "empty_after", 38.0, 1.0, true),
        ("chase", "percent_left", 0.0, 2.0, true),
        ("ride", "spent_after", 95.0, 3.0, true),
        ("duel", "times_as_long", 2.5, 0.25, true),
        ("brawl", "more_falls", 3.9, 1.2, true),
        ("berserk", "falls", 8.0, 0.0, true),
        ("knockout", "got_up", 2.0, 0.0, true),
        ("revive", "falls", 165.0, 10.0, false),
        ("laden", "breaths", 83.0, 6.0, false),
        ("newgame", "false_alarms", 10.0, 7.0, false),
    ] {
        for game in [&first].into_iter().chain(is_setting.then_some(&unrelieved)) {
            let measure = play(game, scene, 1, 0.0).into_iter().find(|it| it.name == name).unwrap();
            assert_near(measure.value.unwrap(), expected, tolerance);
        }
    }
}
