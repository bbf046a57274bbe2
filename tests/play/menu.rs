//! The mod's menu of settings in the game, and how long a choice in it lasts.

use crate::game::*;

// These are the numbers of buttons.
const SETTINGS: u8 = 1;
const TRIPS: u8 = 5;
const LESS: u8 = 0;
const MORE: u8 = 1;

/// Presses each button in turn, and returns the text of the last box that was shown.
pub fn press(game: &mut Game, buttons: &[u8]) -> String {
    for button in buttons {
        game.button = Some(*button);
        game.play(0.1);
    }
    let text = |event| if let Event::MessageBox(text) = event { Some(text.words) } else { None };
    game.take_events().into_iter().filter_map(text).next_back().unwrap_or_default()
}

fn opened(changes: &str) -> Game {
    let mut game = Game::new(changes, 0.0);
    game.console("startQuest aaRFMenu").unwrap();
    assert_eq!(press(game.play(0.1), &[]), "Fatigue settings");
    game
}

fn run_cost(game: &mut Game) -> f64 {
    game.settings.get("fFatigueRunBase").unwrap()
}

#[test]
fn a_choice_applies_at_once_and_lasts_until_the_inis_own_value_changes() {
    let mut game = opened("");
    assert_eq!(press(&mut game, &[SETTINGS, 0, MORE, MORE]), "Cost of effort: %.2f");
    assert_eq!((run_cost(&mut game), game.variable("fFatigueWalkBase")), (9.0, 2.25));
    let mut game = game.saved_and_loaded();
    assert_eq!(run_cost(game.play(1.0)), 9.0);
    assert_eq!(run_cost(game.reload("runMult=5").play(1.0)), 9.0);
    assert_eq!(run_cost(game.reload("fatigueBurn=6").play(1.0)), 6.0);
    assert_eq!(run_cost(game.reload("").play(1.0)), 8.0);
}

#[test]
fn presets_options_ranges_and_the_reset_all_work() {
    let mut game = opened("");
    press(&mut game, &[0, 3]);
    assert_eq!(["slopes", "slopeGain"].map(|name| game.variable(name)), [1.0, 0.5]);
    press(&mut game, &[0, 2]);
    assert_eq!((run_cost(&mut game), game.variable("slopes")), (10.0, 0.0));
    press(&mut game, &[SETTINGS, 1, MORE, MORE, MORE, MORE, MORE, MORE, 2]);
    assert_eq!(game.settings.get("fActorStrengthEncumbranceMult"), Some(10.0));
    assert_eq!(press(&mut game, &[8, 0, 1]), "Slowing: On");
    assert_eq!(game.variable("hasOptions"), 1.0);
    assert_eq!(press(&mut game, &[2, 9, 2]), "Fatigue settings");
    assert_eq!((run_cost(&mut game), game.variable("hasOptions")), (8.0, 0.0));
}

#[test]
fn a_lost_answer_or_a_load_closes_the_menu() {
    let mishaps: [fn(&mut Game); 3] = [
        |game| {
            game.play(1.2);
        },
        |game| *game = game.saved_and_loaded(),
        |game| {
            press(game, &[3]);
        },
    ];
    for mishap in mishaps {
        let mut game = opened("");
        mishap(&mut game);
        // These presses answer another mod's box, so the menu must not take them.
        assert_eq!(press(game.play(0.1), &[0, 0]), "");
        assert_eq!((game.button, run_cost(&mut game)), (Some(0), 8.0));
    }
}

#[test]
fn only_menu_power_gives_the_power_which_opens_the_menu() {
    let mut game = Game::new("", 0.0);
    for (changes, spells, text) in
        [("", 1, ""), ("menuPower=1", 2, "Fatigue settings"), ("", 1, "")]
    {
        assert_eq!(press(game.reload(changes).play(2.0), &[]), "");
        game.cast_powers();
        assert_eq!(press(game.play(0.1), &[]), text);
        assert_eq!(
            (game.base_record(PLAYER).abilities.len(), game[PLAYER].effects.len()),
            (spells, 1)
        );
    }
}

#[test]
fn a_change_by_link_counts_as_a_choice() {
    for (plugins, after_a_load) in [(vec!["LINK.esp".to_owned()], 5.0), (vec![], 8.0)] {
        let mut game = Game::new("", 0.0);
        game.other_plugins = plugins;
        game.reload("").play(1.0).console("set aaRF.fatigueBurn to 5").unwrap();
        assert_eq!(run_cost(game.play(1.5)), after_a_load);
        assert_eq!(run_cost(game.reload("").play(1.0)), after_a_load);
    }
}

fn with_link(changes: &str) -> Game {
    let mut game = Game::new("", 0.0);
    game.other_plugins.push("LINK.esp".to_owned());
    game.reload(changes).play(2.0);
    game
}

#[test]
fn a_change_in_links_menu_is_kept_by_a_save_that_is_made_at_once() {
    let mut game = with_link("");
    game.console("set aaRF.fatigueBurn to 5").unwrap();
    assert_eq!(run_cost(game.in_menu(1.5).saved_and_loaded().play(1.0)), 5.0);
}

#[test]
fn links_button_for_defaults_leaves_no_stale_derived_value() {
    let mut game = with_link("");
    // A player edits only this line, so the derived lines still hold the values for 8.
    game.add_to_ini("set aaRF.fatigueBurn to 4\r\n");
    game.session.scripts_told_of_load.clear();
    game.play(2.0).console("RunBatchScript \"Data\\RealisticFatigue.ini\"").unwrap();
    assert_eq!(game.variable("fFatigueWalkBase"), 2.0);
    assert_eq!(game.play(1.5).variable("fFatigueWalkBase"), 1.0);
}

#[test]
fn a_need_that_the_menu_turned_on_outlasts_a_load_in_any_order_of_the_quests() {
    let mut game = opened("");
    assert_eq!(press(&mut game, &[SETTINGS, 8, 4, 1]), "Hunger: On");
    game.play(60.0);
    for _ in 0..20 {
        let before = game.quest_variable("aaRFNeeds", "hungerHours").unwrap();
        game.shuffle_quests(0.0);
        game.reload("").play(6.0);
        let after = game.quest_variable("aaRFNeeds", "hungerHours").unwrap();
        assert!(before > 0.4 && after >= before, "{before}, then {after}");
    }
}

const CLUMSY: &str = "tripGain=0.02 staggerGain=0.07";

#[track_caller]
fn assert_gains(game: &mut Game, trips: f64, staggers: f64) {
    game.play(1.5);
    assert_near(game.variable("tripGain"), trips, 1e-6);
    assert_near(game.variable("staggerGain"), staggers, 1e-6);
}

fn with_no_trips_chosen() -> Game {
    let mut game = opened(CLUMSY);
    assert_eq!(press(&mut game, &[SETTINGS, TRIPS, LESS, LESS]), "Trips: %.2f");
    game
}

#[test]
fn a_choice_of_no_trips_stops_staggers_for_as_long_as_it_lasts() {
    let mut game = with_no_trips_chosen().saved_and_loaded();
    assert_gains(&mut game, 0.0, 0.0);
    assert_gains(game.reload("tripGain=0.02 staggerGain=0.05"), 0.0, 0.0);
    assert_gains(game.reload("tripGain=0.03 staggerGain=0.05"), 0.03, 0.05);
}

#[test]
fn more_trips_a_reset_or_a_preset_brings_staggers_back() {
    let ways: [(&[u8], f64, f64); 3] =
        [(&[MORE], 0.01, 0.07), (&[2, 9, 2], 0.02, 0.07), (&[2, 9, 0, 2], 0.04, 0.08)];
    for (buttons, trips, staggers) in ways {
        let mut game = with_no_trips_chosen();
        assert_eq!(game.variable("staggerGain"), 0.0);
        press(&mut game, buttons);
        assert_gains(&mut game, trips, staggers);
        assert_gains(game.reload(CLUMSY), trips, staggers);
    }
}

#[test]
fn no_trips_in_link_stops_staggers_too() {
    let mut game = with_link(CLUMSY);
    game.console("set aaRF.tripGain to 0").unwrap();
    assert_gains(&mut game.in_menu(1.5).saved_and_loaded(), 0.0, 0.0);
    assert_gains(&mut game, 0.0, 0.0);
    game.in_menu(1.5).console("set aaRF.tripGain to 0.01").unwrap();
    assert_gains(game.in_menu(1.5), 0.01, 0.07);
}

#[test]
fn no_trips_in_the_ini_leaves_staggers_alone() {
    assert_gains(&mut with_link("tripGain=0 staggerGain=0.07"), 0.0, 0.07);
    assert_gains(with_no_trips_chosen().reload("tripGain=0 staggerGain=0.07"), 0.0, 0.07);
}
