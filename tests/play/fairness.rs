//! Rare cases of the rules that keep the mod fair to the player. Scenes test the usual cases.

use crate::game::*;

/// The player has a bar of 160, and wears a ring that adds 100.
fn with_ring() -> Game {
    let mut game = Game::new("standGain=0", 0.0);
    game[PLAYER][AV::FATIGUE].max_modifier += 100.0;
    game.play(1.0);
    game
}

#[test]
fn taking_off_a_ring_fells_no_tired_player_and_putting_it_on_again_gains_nothing() {
    let mut game = with_ring();
    game.run(PLAYER).play(90.0)[PLAYER].heading = None;
    let before = game[PLAYER].fatigue();
    assert!(before < 5.0, "{before}");
    game.take_events();
    for _ in 0..5 {
        game[PLAYER][AV::FATIGUE].max_modifier -= 100.0;
        game.play(0.1)[PLAYER][AV::FATIGUE].max_modifier += 100.0;
        game.play(0.1);
    }
    assert_eq!(count(&game.take_events(), &Event::Fell(PLAYER)), 0.0);
    // One second has passed, in which 4 points return.
    assert_near(game[PLAYER].fatigue(), before + 4.0, 5.0);
}

#[test]
fn a_fortify_that_never_ends_gives_nothing_once_its_duration_has_passed() {
    let mut game = Game::new("", 0.0);
    game[PLAYER].receive(MagicSource::Ability, Magic::FORTIFY_FATIGUE, 100.0, 5.0);
    game.play(7.0)[PLAYER].set_fatigue(10.0);
    assert!(game.play(1.0)[PLAYER].fatigue() < 15.0);
}

#[test]
fn what_fells_an_actor_without_the_mod_keeps_it_down_for_as_long_at_least() {
    for who in [PLAYER, 1] {
        let mut game = Game::new("", 0.0);
        game.meet(actor(Species::Man, 40.0, 0.0));
        game.play(2.0)[who].set_fatigue(-300.0);
        game.play(0.1);
        // Without the mod 10 points return in a second, and with it 4.4.
        let seconds = game.until(80.0, |world| !world[who].is_down).unwrap();
        assert!((29.5..40.0).contains(&seconds), "{who}: {seconds}");
    }
}

#[test]
fn the_help_in_a_fight_ends_with_the_fight() {
    let regained = |game: &mut Game| {
        game[PLAYER].set_fatigue(10.0);
        game.play(5.0)[PLAYER].fatigue() - 10.0
    };
    let in_combat = |changes: &str| {
        let mut game = Game::new(changes, 0.0);
        game[PLAYER].is_in_combat = true;
        game
    };
    assert_near(regained(&mut Game::new("standGain=0", 0.0)), 22.0, 0.5);
    assert_near(regained(&mut in_combat("standGain=0")), 47.0, 0.5);
    assert_near(regained(&mut in_combat("standGain=0 playerCombatHelp=0")), 22.0, 0.5);
}
