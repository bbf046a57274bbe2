//! A horse gets a fatigue bar of a fitting size, and tires under its rider.

use crate::game::*;

/// The horse has level 40 and 100 health, and carries 50. Its rider, the player, carries 250.
fn with_horse(changes: &str) -> (Game, usize) {
    let mut game = Game::new(changes, 250.0);
    let horse = game.meet(Actor { partner: Some(PLAYER), ..actor(Species::Horse, 40.0, 50.0) });
    (game, horse)
}

#[test]
fn a_horse_gets_a_bar_that_fits_it() {
    for (changes, pool) in [("", 210.0), ("horseFatigue=0", 50.0)] {
        let (game, horse) = with_horse(changes);
        assert_eq!(game[horse][AV::FATIGUE].base, pool);
    }
}

#[test]
fn a_horse_feels_its_rider_only_once_he_is_in_the_saddle() {
    // 0.2 * (50 + 250 + 500) is half its capacity; 0.2 * 50 is next to nothing.
    for (changes, posture, is_unloaded, limit) in [
        ("", Posture::Mounted, false, 157.5),
        ("", Posture::Standing, false, 209.8),
        ("", Posture::Mounted, true, 209.8),
        ("horseEncumbMult=0", Posture::Mounted, false, 210.0),
    ] {
        let (mut game, horse) = with_horse(changes);
        let rider = game.meet(Actor { posture, is_unloaded, ..actor(Species::Man, 40.0, 250.0) });
        game[horse].partner = Some(rider);
        assert_near(game.play(20.0)[horse].fatigue(), limit + 1.1, 1.2);
    }
}

#[test]
fn a_tripped_horse_recovers_on_the_next_frame() {
    let (mut game, horse) = with_horse("tripGain=1 horseSureFooting=0");
    game.run_backward(horse).until(30.0, |world| world[horse].is_down).unwrap();
    game[PLAYER].posture = Posture::Mounted;
    assert!(game.play(1.0 / 60.0)[horse].fatigue() > 150.0 && !game[horse].is_down);
    assert_eq!(game[PLAYER].posture, Posture::Mounted);
}

#[test]
fn a_horse_that_levels_with_the_player_keeps_its_bar_and_still_tires() {
    let mut game = Game::new("", 0.0);
    let horse = game.meet(Actor { levels_with_player: true, ..actor(Species::Horse, 40.0, 0.0) });
    assert_eq!(game[horse][AV::FATIGUE].base, 50.0);
    assert_near(
        game.wound(horse, 0.5).play(5.0)[horse].fatigue(),
        50.0 * (1.0 - 1.05 / 4.0) + 1.1,
        1.2,
    );
}
