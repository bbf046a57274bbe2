//! The figures that the manual publishes hold at slow, usual and fast frame rates.

use rf_gen::internals::engine::Precision;
use rf_gen::internals::settings::Preset::{self, Easy, Hard, Normal};

use crate::game::*;

/// A player, and what the manual says of them.
struct Figures {
    preset: Preset,
    /// Each of the four attributes behind fatigue has this value.
    level: f32,
    athletics: f32,
    load: f32,
    /// The level to which the bar fills.
    limit: f64,
    /// The seconds of running that empty the bar. With `None`, the player can run for ever.
    runs_for: Option<f64>,
    /// The seconds of rest that fill an empty bar.
    refills_in: f64,
    /// The largest share of their capacity with which the player can walk for ever.
    walks_with: f32,
}

const FIGURES: [Figures; 6] = [
    Figures {
        preset: Easy,
        level: 40.0,
        athletics: 5.0,
        load: 100.0,
        limit: 144.4,
        runs_for: Some(46.3),
        refills_in: 36.0,
        walks_with: 0.730,
    },
    Figures {
        preset: Normal,
        level: 40.0,
        athletics: 5.0,
        load: 100.0,
        limit: 144.4,
        runs_for: Some(18.9),
        refills_in: 38.2,
        walks_with: 0.462,
    },
    Figures {
        preset: Hard,
        level: 40.0,
        athletics: 5.0,
        load: 100.0,
        limit: 144.4,
        runs_for: Some(13.6),
        refills_in: 39.9,
        walks_with: 0.343,
    },
    Figures {
        preset: Normal,
        level: 60.0,
        athletics: 50.0,
        load: 150.0,
        limit: 216.6,
        runs_for: Some(41.0),
        refills_in: 43.5,
        walks_with: 0.595,
    },
    Figures {
        preset: Normal,
        level: 100.0,
        athletics: 100.0,
        load: 300.0,
        limit: 343.8,
        runs_for: Some(134.1),
        refills_in: 48.4,
        walks_with: 0.809,
    },
    Figures {
        preset: Normal,
        level: 100.0,
        athletics: 100.0,
        load: 40.0,
        limit: 399.0,
        runs_for: None,
        refills_in: 50.0,
        walks_with: 0.809,
    },
];

/// Whether the player, moving as they do now, gains fatigue while carrying `share` of the capacity.
fn gains_with(game: &Game, share: f32) -> bool {
    let mut game = game.clone();
    game[PLAYER][AV::ENCUMBRANCE].base = share * 8.0 * game[PLAYER][AV::STRENGTH].base;
    game[PLAYER].set_fatigue(20.0);
    game.play(5.0)[PLAYER].fatigue() > 20.0
}

#[track_caller]
fn assert_breaks_even_at(game: &Game, share: f32) {
    assert!(gains_with(game, 0.98 * share));
    assert!(!gains_with(game, 1.02 * share));
}

fn assert_figures(mut rested: Game, expected: &Figures) {
    assert_near(rested.play(3.0)[PLAYER].fatigue(), expected.limit, 0.06);

    let ran = rested.clone().run(PLAYER).until(150.0, |world| world[PLAYER].fatigue() < 1.0);
    if let Some(seconds) = expected.runs_for {
        assert_near(ran.unwrap(), seconds, 0.02 * seconds);
    } else {
        assert_eq!(ran, None);
        assert_breaks_even_at(rested.clone().run(PLAYER), 0.164);
    }

    let mut spent = rested.clone();
    spent[PLAYER].set_fatigue(0.0);
    let refilled = spent.until(99.0, |world| world[PLAYER].fatigue() > expected.limit - 0.1);
    assert_near(refilled.unwrap(), expected.refills_in, 0.02 * expected.refills_in);

    assert_breaks_even_at(rested.walk(PLAYER), expected.walks_with);
}

#[test]
fn each_holds_within_two_percent() {
    for expected in FIGURES {
        let mut player = actor(Species::Man, expected.level, expected.load);
        player[AV::ATHLETICS].base = expected.athletics;
        let settings = settings(expected.preset, "tripGain=0 staggerGain=0");
        let unstarted = Game::unstarted(&settings, player);
        for frames_per_second in [20.0, 60.0, 144.0] {
            for precision in [Precision::Single, Precision::Double] {
                let mut game = Game { frames_per_second, ..unstarted.clone() };
                game.precision = precision;
                assert_figures(game, &expected);
            }
        }
    }
}

#[test]
fn without_its_relief_an_npc_tires_as_the_player_does() {
    for rate in [20.0, 60.0, 144.0] {
        let mut game = Game { frames_per_second: rate, ..Game::new(crate::scenes::NO_RELIEF, 0.0) };
        let npc = game.meet(actor(Species::Woman, 40.0, 100.0));
        assert_near(game[npc].fatigue(), 144.4 + 0.8, 0.9);
        assert_near(
            game.run(npc).until(30.0, |world| world[npc].fatigue() < 1.0).unwrap(),
            18.9,
            0.378,
        );
    }
}
