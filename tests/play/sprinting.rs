//! The option sprinting, with which the player runs faster while a key is held.
//!
//! At level 40 the player runs at 369.05 units a second, pays 8 for it, and regains 4.4.

use crate::game::*;

/// The DirectInput code of the key V, which is the usual key for sprinting.
const V: i32 = 47;

fn sprinting(changes: &str) -> Game {
    let mut game = Game::new(&format!("sprinting=1 {changes}"), 0.0);
    game.keys_held.push(V);
    game.run(PLAYER).play(0.2);
    game
}

#[test]
fn the_pace_rises_by_the_gain_and_the_burn_by_its_cube_or_square() {
    for (changes, times) in [("", 1.3_f64.powi(3)), ("squareGait=1", 1.3 * 1.3)] {
        let mut game = sprinting(changes);
        assert_near(game[PLAYER].speed, 1.3 * 369.05, 1.0);
        assert_near(game.rate_at(100.0), 4.4 - 8.0 * times, 0.05);
    }
    let mut slowed = sprinting("slowing=1 slowGain=0.2");
    slowed.rate_at(100.0);
    let fast = slowed[PLAYER].speed;
    slowed.keys_held.clear();
    slowed.rate_at(100.0);
    assert_near(fast / slowed[PLAYER].speed, 1.3, 0.01);
}

#[test]
fn it_needs_the_option_the_key_and_a_forward_run_on_foot() {
    let stops: [fn(&mut Game); 6] = [
        |game| game.keys_held = vec![45],
        |game| {
            game.walk(PLAYER);
        },
        |game| {
            game.run_backward(PLAYER);
        },
        |game| game[PLAYER].posture = Posture::Swimming,
        |game| game[PLAYER].is_dead = true,
        |game| {
            game.reload("sprinting=0");
        },
    ];
    for (number, stop) in stops.into_iter().enumerate() {
        let mut game = sprinting("");
        stop(&mut game);
        assert_eq!(game.play(1.5).session.speed_bonus, 0.0, "{number}");
    }
    assert_eq!(sprinting("").without_the_plugin().play(0.1)[PLAYER].speed.round(), 369.0);
}

#[test]
fn nothing_of_it_stays_after_a_menu_or_a_wait() {
    let mut game = sprinting("");
    let fatigue = game[PLAYER].fatigue();
    game.keys_held.clear();
    assert_eq!(game.in_menu(5.0)[PLAYER].fatigue(), fatigue);
    assert_eq!(game.play(1.0 / 60.0).session.speed_bonus, 0.0);

    // The key stays held.
    let mut game = sprinting("");
    game.wait_in_menu(1);
    assert_eq!((game.session.speed_bonus, game[PLAYER].fatigue()), (0.0, 160.0));
}

#[test]
fn a_key_held_through_a_load_gives_one_bonus() {
    let mut game = sprinting("");
    let bonus = game.session.speed_bonus;
    assert_eq!(game.reload("sprinting=1 tripGain=0").play(0.2).session.speed_bonus, bonus);
}

#[test]
fn it_stops_near_an_empty_bar_until_a_quarter_is_back() {
    let mut game = sprinting("");
    game.until(20.0, |world| world.session.speed_bonus == 0.0).unwrap();
    assert_near(game[PLAYER].fatigue(), 4.8, 0.5);
    for (fatigue, is_sprinting) in [(35.0, false), (45.0, true)] {
        game.held_at(PLAYER, fatigue, 0.2);
        assert_eq!(game.session.speed_bonus > 0.0, is_sprinting);
    }
}

#[test]
fn a_key_that_the_game_uses_is_told_once() {
    let mut game = Game::new("", 0.0);
    game.keys_in_use.push(V);
    let events = game.reload("sprinting=1").play(2.0).reload("sprinting=1").play(2.0).take_events();
    let is_told =
        |event: &&Event| matches!(event, Event::Message(text) if text.words.contains("sprintKey"));
    assert_eq!(events.iter().filter(is_told).count(), 1);
}
