//! The option fright, with which a frightened foe flees and resists magic less.
//!
//! The player stands at the origin, and a fleeing actor runs away from there.

use crate::game::*;

const FOE: usize = 1;

type Cause = fn(&mut Game);

/// Returns a game in which a foe, 100 units away, is fighting the player.
fn fight(changes: &str, species: Species) -> Game {
    let mut game = Game::new(changes, 0.0);
    let foe = Actor { is_in_combat: true, enemy: Some(PLAYER), ..actor(species, 40.0, 0.0) };
    game.meet(Actor { position: [100.0, 0.0, 0.0], ..foe });
    game
}

impl Game {
    fn demoralize(&mut self, seconds: f64) -> &mut Self {
        self[FOE].receive(MagicSource::Spell, *b"DEMO", 20.0, seconds);
        self
    }

    fn resistance(&self, who: usize) -> f64 {
        self[who].current(AV::RESIST_MAGIC)
    }

    /// Returns whether the foe flees, and its resistance to magic.
    fn flight_and_resistance(&self) -> (bool, f64) {
        (self[FOE].is_fleeing, self.resistance(FOE))
    }
}

#[test]
fn fear_spells_and_being_spent_and_hurt_frighten_and_nothing_less_does() {
    let cases: [(Cause, bool); 6] = [
        (
            |game| {
                game.demoralize(30.0);
            },
            true,
        ),
        (|game| game[FOE].receive(MagicSource::Spell, *b"TURN", 20.0, 30.0), true),
        (|game| game.wound(FOE, 0.75)[FOE].set_fatigue(4.0), true),
        (|game| game.wound(FOE, 0.6)[FOE].set_fatigue(8.0), false),
        (|game| game.wound(FOE, 0.75)[FOE].set_fatigue(30.0), false),
        (|game| game[FOE].receive(MagicSource::Spell, *b"CALM", 20.0, 30.0), false),
    ];
    for (cause, frightens) in cases {
        for (species, switch) in [(Species::Woman, 1), (Species::Beast, 1), (Species::Man, 0)] {
            let mut game = fight(&format!("fright={switch}"), species);
            cause(&mut game);
            let expected = if frightens && switch == 1 { (true, -10.0) } else { (false, 0.0) };
            assert_eq!(game.play(0.4).flight_and_resistance(), expected);
        }
    }
}

#[test]
fn the_flight_is_unbroken_ends_at_five_metres_and_leaves_the_fight_on() {
    let mut game = fight("fright=1", Species::Man);
    game.demoralize(30.0).play(0.4).until(9.0, |world| !world[FOE].is_fleeing).unwrap();
    // It runs 369 units a second, and is looked at every 0.1 seconds at the latest.
    assert!((350.0..430.0).contains(&game.play(5.0)[FOE].position[0]));
    assert_eq!((game[FOE].enemy, game[FOE].is_in_combat), (Some(PLAYER), true));

    for (gap, flees) in [(300.0, false), (200.0, true)] {
        game[PLAYER].position[0] = game[FOE].position[0] - gap;
        assert_eq!(game.until(0.5, |world| world[FOE].is_fleeing).is_some(), flees);
    }
}

#[test]
fn it_flees_only_from_an_enemy_that_it_sees() {
    let mut game = fight("fright=1", Species::Man);
    game[FOE].is_line_of_sight_blocked = true;
    assert_eq!(game.demoralize(30.0).play(3.0).flight_and_resistance(), (false, -10.0));
    game[FOE].is_line_of_sight_blocked = false;
    assert!(game.until(0.4, |world| world[FOE].is_fleeing).is_some());
}

#[test]
fn a_sleeper_is_spared_until_woken_and_then_struck_at_once() {
    let mut game = fight("fright=1", Species::Man);
    game[FOE].posture = Posture::Asleep;
    assert_eq!(game.demoralize(30.0).play(5.0).flight_and_resistance(), (false, 0.0));
    game.wound(FOE, 0.1)[FOE].posture = Posture::Standing;
    assert_eq!(game.play(0.4).flight_and_resistance(), (true, -10.0));
}

#[test]
fn a_flight_from_low_confidence_is_left_alone() {
    let mut game = fight("fright=1", Species::Man);
    game[FOE].is_fleeing = true;
    assert_eq!(game.play(5.0).flight_and_resistance(), (true, 0.0));
}

#[test]
fn the_penalty_reaches_one_actor_never_stacks_and_ends_with_the_fright() {
    let mut game = fight("fright=1", Species::Man);
    game[FOE][AV::RESIST_MAGIC].base = 50.0;
    // The twin has the same base record, so an ability or a base value would reach it too.
    let twin = game.actors.len();
    let copy = game[FOE].clone();
    game.actors.push(copy);
    let mut frames_weakened = 0;
    game.demoralize(35.0).play_with(35.0, |world| {
        let resistance = |who: usize| world[who].current(AV::RESIST_MAGIC);
        assert!([40.0, 50.0].contains(&resistance(FOE)) && resistance(twin) == 50.0);
        frames_weakened += u32::from(resistance(FOE) == 40.0);
        world[twin].is_unloaded = world.time % 2.0 < 1.0;
    });
    assert!(frames_weakened > 34 * 60, "{frames_weakened}");
    assert_eq!(game.play(0.4).flight_and_resistance(), (false, 50.0));
}

#[test]
fn the_penalty_lapses_if_the_switch_or_the_plugin_goes() {
    let mut game = fight("fright=1 frightPenalty=25", Species::Man);
    assert_eq!(game.demoralize(99.0).play(0.4).flight_and_resistance(), (true, -25.0));
    assert_eq!(game.without_the_plugin().play(10.0).resistance(FOE), 0.0);
    assert_eq!(game.reload("").play(0.05).flight_and_resistance(), (false, 0.0));
    assert_eq!(game[FOE].enemy, Some(PLAYER));
}

#[test]
fn a_guard_is_never_frightened() {
    let mut game = fight("fright=1", Species::Man);
    game[FOE].is_guard = true;
    assert_eq!(game.demoralize(30.0).play(2.0).flight_and_resistance(), (false, 0.0));
}

#[test]
fn the_penalty_reaches_one_who_runs() {
    let mut game = fight("fright=1", Species::Man);
    assert_eq!(game.run(FOE).demoralize(1.0).play(0.4).resistance(FOE), -10.0);
    // In a save of the first release, the copied spell is not cast by touch.
    game.play(5.0).copied_spells[0].is_by_touch = false;
    assert_eq!(game.demoralize(1.0).play(0.4).resistance(FOE), -10.0);
}

#[test]
fn the_player_is_never_frightened() {
    let mut game = fight("fright=1", Species::Man);
    game[PLAYER].is_in_combat = true;
    game[PLAYER].enemy = Some(FOE);
    game[PLAYER].receive(MagicSource::Spell, *b"DEMO", 20.0, 30.0);
    assert_eq!((game.play(2.0)[PLAYER].is_fleeing, game.resistance(PLAYER)), (false, 0.0));
}

#[test]
fn a_cornered_actor_is_left_to_fight_between_tries() {
    let mut game = fight("fright=1", Species::Man);
    game[FOE].is_cornered = true;
    assert_eq!(
        count(&game.demoralize(30.0).play(11.0).take_events(), &Event::ToldToFlee(FOE)),
        4.0
    );
}
