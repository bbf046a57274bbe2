//! A game setting that is given as `vanilla` keeps the value of another mod, and the scripts use
//! that value.

use rf_gen::internals::engine::World;
use rf_gen::internals::generate::Templates;
use rf_gen::internals::settings::Preset;
use rf_gen::internals::simulate;

use crate::game::*;
use crate::menu::press;
use crate::self_test::{ALE, WINE};

/// Plays five seconds of a build with `changes`, in a game where another plugin has set `theirs`.
fn beside_another_mod(changes: &str, theirs: &[(&str, f64)]) -> Game {
    let settings = settings(Preset::Normal, &format!("tripGain=0 staggerGain=0 {changes}"));
    let mut game = Game::unstarted(&settings, actor(Species::Man, 40.0, 0.0));
    for (name, value) in theirs {
        assert!(game.settings.set(name, *value));
    }
    game.play(5.0);
    game
}

#[test]
fn the_return_rate_is_the_other_mods_and_the_limit_still_holds() {
    let theirs = [("fFatigueReturnBase", 20.0)];
    assert_near(beside_another_mod("", &theirs).rate(PLAYER), 2.0 + 2.4, 0.01);

    let mut game = beside_another_mod("fFatigueReturnBase=vanilla", &theirs);
    assert_near(game.rate(PLAYER), 20.0 + 2.4, 0.01);
    assert_near(game.effect_variable(PLAYER, "returnRate").unwrap(), 22.4, 0.001);
    game.wound(PLAYER, 0.5).play(30.0);
    assert!(game.variable("playerLimit") < 130.0);
    assert_near(game[PLAYER].fatigue(), game.variable("playerLimit"), 1.0);

    // The other mod's script changes the setting later, to a value beyond our range.
    game.settings.set("fFatigueReturnBase", 150.0);
    game.take_events();
    game.session.scripts_told_of_load.clear();
    game.play(2.0);
    assert_near(game.effect_variable(PLAYER, "returnRate").unwrap(), 152.4, 0.001);
    assert!(game.told().is_empty());
}

#[test]
fn formulas_use_the_other_mods_value_but_stay_in_their_range() {
    let changes = "fFatigueRunBase=vanilla fMoveRunMult=vanilla fMoveCharWalkMax=vanilla";
    let theirs = [("fFatigueRunBase", 12.0), ("fMoveRunMult", 6.0), ("fMoveCharWalkMax", 0.0)];
    let mut game = beside_another_mod(changes, &theirs);
    assert_eq!(game.variable("mode"), 1.0);
    assert_eq!(game.settings.get("fFatigueRunBase"), Some(12.0));
    // A walk costs a quarter of a run. By its formula, Athletics would add 4 - 6.
    assert_near(game.variable("fFatigueWalkBase"), 3.0, 0.001);
    assert_eq!(game.settings.get("fMoveRunAthleticsMult"), Some(0.0));
}

#[test]
fn no_option_menu_or_self_test_sets_a_setting_that_is_left_alone() {
    let of_the_game = BUILT_IN.table.all().filter(|setting| setting.vanilla().is_some());
    let all: Vec<&str> = of_the_game.map(|setting| setting.name.as_str()).collect();
    for names in [all, vec!["fFatigueRunBase", "fFatigueJumpBase"]] {
        let mut changes = "slowing=1 sprinting=1".to_owned();
        let mut theirs = Vec::new();
        for name in &names {
            changes += &format!(" {name}=vanilla");
            let vanilla = BUILT_IN.table.named(name).unwrap().vanilla().unwrap();
            theirs.push((*name, f64::from(vanilla as f32 + 0.125)));
        }
        let mut game = beside_another_mod(&changes, &theirs);
        let assert_untouched = |world: &mut World| {
            for (name, value) in &theirs {
                assert_eq!(world.settings.get(name), Some(*value), "{name}");
            }
        };
        game.wound(PLAYER, 0.4).run(PLAYER).play_with(5.0, assert_untouched);
        game[PLAYER].heading = None;

        game.console("startQuest aaRFMenu").unwrap();
        // These buttons choose the hard preset.
        press(game.play(0.1), &[0, 2]);
        game.play_with(2.0, assert_untouched);
        assert_eq!(game.variable("fatigueBurn"), 10.0);

        let mut game = beside_another_mod(&changes, &theirs);
        game.potions.extend([(ALE, vec![0.0, 300.0]), (WINE, vec![300.0])]);
        game.console("startQuest aaRFSelfTest").unwrap();
        game.play(0.1).button = Some(0);
        game.play_with(2.0, assert_untouched);
        // The result is 1 if the check has passed, and 0 if it was left out.
        let expected = if names.len() == 2 { 1.0 } else { 0.0 };
        assert_eq!(game.quest_variable("aaRFSelfTest", "settingsTake"), Some(expected));
    }
}

#[test]
fn slowing_leaves_jumps_as_they_are_if_their_height_is_another_mods() {
    let theirs = [("fJumpHeightMax", 328.0)];
    let mut game = beside_another_mod("slowing=1 slowGain=1 fJumpHeightMax=vanilla", &theirs);
    game.held_at(PLAYER, 20.0, 1.0);
    assert_eq!(game.settings.get("fJumpHeightMin"), Some(64.0));
    assert_eq!(game.settings.get("fJumpHeightMax"), Some(328.0));
    // The cost is 10 * 8 * 328 / (130 * 4).
    assert_near(game.settings.get("fFatigueJumpBase").unwrap(), 50.46, 0.01);
}

#[test]
fn a_plugin_is_not_used_again_for_settings_that_leave_more_alone() {
    let (plain, _) = simulate::Game::built(&settings(Preset::Normal, ""), &BUILT_IN).unwrap();
    let changed = settings(Preset::Normal, "fFatigueReturnBase=vanilla");
    let game = plain.with_settings(&changed, &BUILT_IN).unwrap();
    let mut world = game.start(actor(Species::Man, 40.0, 0.0), 1);
    world.frame(0.1).unwrap();
    assert_eq!(world.settings.get("fFatigueReturnBase"), Some(10.0));
}

#[test]
fn the_scripts_of_format_1_do_not_set_it_and_a_warning_says_what_they_lack() {
    let templates = Templates::format_1(Default::default()).unwrap();
    let settings = settings_of(&templates, Preset::Normal, "fMarksmanFatigueBurnPerShot=vanilla");
    let (_, warnings) = simulate::Game::built(&settings, &templates).unwrap();
    assert!(warnings.iter().any(|warning| warning.contains("does not test `left_alone`")));
    let mut game = Game::built(&settings, &templates, actor(Species::Man, 40.0, 0.0));
    game.settings.set("fMarksmanFatigueBurnPerShot", 1.0);
    assert_eq!(game.play(5.0).settings.get("fMarksmanFatigueBurnPerShot"), Some(1.0));
}
