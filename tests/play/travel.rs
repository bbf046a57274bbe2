//! Checks the cost of travel that `simulate` works out against journeys that are played in full.

use rf_gen::internals::settings::Preset::{self, Easy, Hard, Normal, Realism};
use rf_gen::internals::simulate::{self, Character, Trial};

use crate::game::*;

const FRAME: f64 = 0.05;

fn warrior() -> Character {
    Character {
        strength: 55.0,
        endurance: 50.0,
        agility: 45.0,
        willpower: 30.0,
        athletics: 20.0,
        load: 180.0,
        ..Character::BEGINNER
    }
}

fn built(preset: Preset, changes: &str) -> simulate::Game {
    let settings = settings(preset, &format!("tripGain=0 staggerGain=0 {changes}"));
    simulate::Game::built(&settings, &BUILT_IN).unwrap().0
}

fn worked_out(game: &simulate::Game, seconds: Option<f64>) -> Option<f64> {
    let trial = Trial { seconds, ..Trial::running(warrior()) };
    simulate::stamina(&trial, game).unwrap().travel_takes
}

/// How the traveller gets fatigue back between runs.
#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Standing,
    Walking,
}

/// Plays a journey, and returns how many times longer it takes than an unbroken run.
///
/// Each rest lasts until the share `refill` of the limit is back. A standing rest ends sooner if
/// the distance left needs less.
fn played(game: simulate::Game, refill: f64, rest: Rest) -> f64 {
    let world = Box::leak(Box::new(game)).start(warrior().actor(), 1);
    let mut game = Game { world, frames_per_second: 1.0 / FRAME };
    let rested = refill * game.play(60.0)[PLAYER].fatigue();
    let start = game.time;
    // Speed 50 walks at 121 units a second, and Athletics 20 runs 3.2 times as fast.
    let mut distance_left = 360.0 * 121.0 * 3.2;
    while distance_left > 0.0 {
        let before = distance_left;
        game.run(PLAYER);
        while distance_left > 0.0 && game[PLAYER].fatigue() >= 1.0 {
            distance_left -= game.play(FRAME)[PLAYER].speed * FRAME;
        }
        let mut needed = rested;
        if rest == Rest::Walking {
            game.walk(PLAYER);
        } else {
            game[PLAYER].heading = None;
            needed = rested.min(1.5 + rested * distance_left / (before - distance_left));
        }
        while distance_left > 0.0 && game[PLAYER].fatigue() < needed {
            distance_left -= game.play(FRAME)[PLAYER].speed * FRAME;
        }
    }
    (game.time - start) / 360.0
}

#[test]
fn the_figure_is_within_three_percent_of_a_whole_journey() {
    for (preset, changes, refill) in [
        (Easy, "", 0.999),
        (Normal, "", 0.999),
        (Hard, "", 0.999),
        (Realism, "", 0.95),
        (Normal, "slowing=1 fatigueBurn=1", 0.999),
    ] {
        let game = built(preset, changes);
        let figure = worked_out(&game, None).unwrap();
        let whole = played(game, refill, Rest::Standing);
        println!("{preset:?} {changes}: {figure} and {whole}");
        assert_near(figure, whole, 0.03 * whole);
    }
}

#[test]
fn walking_through_the_rests_is_quicker() {
    assert_near(played(built(Normal, ""), 0.999, Rest::Walking), 2.6, 0.06);
    assert_near(played(built(Easy, ""), 0.999, Rest::Walking), 1.6, 0.06);
}

#[test]
fn a_run_of_a_set_length_gives_the_same_figure_or_none() {
    let game = built(Normal, "");
    assert_near(worked_out(&game, Some(60.0)).unwrap(), worked_out(&game, None).unwrap(), 0.011);
    assert_eq!(worked_out(&game, Some(12.0)), None);
    assert_eq!(worked_out(&simulate::Game::default(), Some(12.0)), Some(1.0));
}
