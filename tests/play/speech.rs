//! Moving lips, cries in a fight, and who counts as talking or as knocked out.

use rf_gen::internals::engine::Fight;

use crate::game::*;
use crate::senses::sounds;

fn man() -> Actor {
    actor(Species::Man, 40.0, 0.0)
}

fn fighter() -> Actor {
    Actor { is_in_combat: true, ..man() }
}

fn lines_said(changes: &str, actor: Actor) -> f64 {
    let mut game = Game::new(&format!("npcIdleRest=0 {changes}"), 0.0);
    let npc = game.meet(actor);
    count(&game.held_at(npc, 80.0, 50.0), &Event::Spoke(npc))
}

#[test]
fn a_panting_person_speaks_but_never_over_a_line_or_in_a_fight() {
    // At half a bar, two beats take 1.67 seconds.
    assert_near(lines_said("", man()), 30.0, 1.0);
    assert_eq!(lines_said("lipSync=0", man()), 0.0);
    assert_eq!(lines_said("", actor(Species::Beast, 40.0, 0.0)), 0.0);
    assert_eq!(lines_said("", Actor { speech_left: 99.0, ..man() }), 0.0);
    assert_eq!(lines_said("", Actor { is_in_conversation: true, ..man() }), 0.0);
    assert_eq!(lines_said("", fighter()), 0.0);
}

#[test]
fn the_silent_line_leaves_the_subtitle_alone() {
    let mut game = Game::new("npcIdleRest=0", 0.0);
    let npc = game.meet(man());
    game.subtitle = "Stop right there!".to_owned();
    assert!(game.held_at(npc, 40.0, 10.0).contains(&Event::Spoke(npc)));
    assert_eq!(game.subtitle, "Stop right there!");
}

#[test]
fn a_fighter_is_talking_from_its_first_cry_until_it_falls() {
    let mut game = Game::new("", 0.0);
    let npc = game.meet(man());
    let mut fight = Fight::new(1);
    fight.attack(&mut game, PLAYER, npc);
    assert!(!game[npc].is_talking());
    game.play_with(3.0, |world| fight.step(world, 1.0 / 60.0));
    assert!(game.play(60.0)[npc].is_talking());
    game[npc].set_fatigue(-20.0);
    assert!(!game.play(0.1)[npc].is_talking());
}

fn trips(actor: Actor) -> bool {
    let mut game = Game::new("tripGain=1 moveTripGain=10 npcSureFooting=0 npcIdleRest=0", 0.0);
    let npc = game.meet(actor);
    game.held_at(npc, 20.0, 3.0);
    game.run_backward(npc);
    game.until(2.0, |world| world[npc].is_down).is_some()
}

#[test]
fn nobody_trips_while_talking_but_a_pant_or_a_cry_is_no_talk() {
    assert!(!trips(Actor { speech_left: 999.0, ..man() }));
    assert!(!trips(Actor { is_in_conversation: true, ..fighter() }));
    assert!(trips(man()));
    assert!(trips(Actor { is_talking_stuck: true, ..fighter() }));
    assert!(trips(Actor { is_talking_stuck: true, ..actor(Species::Beast, 40.0, 0.0) }));
}

#[test]
fn an_essential_actor_is_silent_while_it_is_down_even_if_its_wounds_empty_the_bar() {
    for changes in ["", "healthDrainGain=2 npcWoundRelief=0"] {
        let mut game = Game::new(changes, 0.0);
        let npc = game.meet(Actor { is_essential: true, ..fighter() });
        assert!(!sounds(&game.held_at(npc, 40.0, 5.0)).is_empty());
        let events = game.wound(npc, 1.0).play(9.5).take_events();
        assert!(game[npc].is_down);
        assert_near(game[npc].current(AV::HEALTH), 30.0, 0.01);
        assert_eq!(sounds(&events), [""; 0], "{changes}");

        game.wound(npc, 0.0);
        assert!(!sounds(&game.held_at(npc, 40.0, 5.0)).is_empty());
        assert!(!game[npc].is_down);
    }
}
