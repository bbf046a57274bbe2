//! Trips and staggers: how often they happen, and how they end.
//!
//! With Agility 40 and Luck 50, the agility modifier is 66 / 73.

use crate::game::*;

/// Returns the trip level that each debug line gives. With a gain of 1, most rolls print one.
fn levels(events: &[Event]) -> Vec<f64> {
    let level = |event: &Event| match event {
        Event::Console(text) if text.words.contains("at level") => Some(text.values[1]),
        _ => None,
    };
    events.iter().filter_map(level).collect()
}

#[test]
fn over_a_long_run_the_rates_match_the_formula() {
    const SECONDS: f64 = 12_000.0;
    // The level is (66 / 73) * (tiredness^4 + direction), and a quarter of that at a walk.
    for (heading, is_running, fatigue, is_npc, level) in [
        (Direction::Backward, true, 160.0, false, 0.9041),
        (Direction::Left, true, 40.0, false, 0.5121),
        (Direction::Forward, true, 16.0, true, 0.6022),
        (Direction::Backward, false, 16.0, false, 0.3743),
    ] {
        let changes = "tripGain=0.2 staggerGain=0.4 fatigueBurn=0 debug=1 npcSureFooting=0 blurGain=0 pantGain=0 npcPantGain=0";
        let mut game = Game { frames_per_second: 20.0, ..Game::new(changes, 0.0) };
        let who = if is_npc { game.meet(actor(Species::Man, 40.0, 0.0)) } else { PLAYER };
        game[who].has_weapon_out = true;
        let events = game.go(who, heading, is_running).held_at(who, fatigue, SECONDS);
        let trips = events
            .iter()
            .filter(|event| matches!(event, Event::Console(text) if text.words.contains("trips")))
            .count();
        let staggers = count(&events, &Event::Staggered(who));
        for (found, gain) in [(trips as f64, 0.2), (staggers, 0.4)] {
            // Nothing is rolled in a stagger, nor for two seconds of getting up and two of grace.
            // An NPC has no time of grace here, because holding its fatigue lifts it before its
            // script has seen the fall.
            let after_trip = if is_npc { 2.0 } else { 4.0 };
            let expected = gain * level * (SECONDS - 0.8 * staggers - after_trip * trips as f64);
            assert_near(found, expected, 3.5 * expected.sqrt());
        }
    }
}

#[test]
fn gains_of_zero_a_still_actor_and_a_sheathed_weapon_each_rule_something_out() {
    let clumsy = "tripGain=0.2 staggerGain=0.2";
    let no_causes = format!("{clumsy} moveTripGain=0 fatigueTripGain=0");
    let player = Actor {
        heading: Some(Direction::Backward),
        is_running: true,
        has_weapon_out: true,
        ..Actor::default()
    };
    let sheathed = Actor { has_weapon_out: false, ..player.clone() };
    let still = Actor { heading: None, ..player.clone() };
    assert_eq!(mishaps(clumsy, &player), ["trip", "stagger"]);
    assert_eq!(mishaps(clumsy, &sheathed), ["trip"]);
    assert_eq!(mishaps(clumsy, &still), [""; 0]);
    assert_eq!(mishaps("", &player), [""; 0]);
    assert_eq!(mishaps(&no_causes, &player), [""; 0]);
}

/// Returns what happens in two minutes to a player who moves and holds a weapon as `model` does.
fn mishaps(changes: &str, model: &Actor) -> Vec<&'static str> {
    let mut game = Game::new(changes, 0.0);
    game[PLAYER].heading = model.heading;
    game[PLAYER].is_running = model.is_running;
    game[PLAYER].has_weapon_out = model.has_weapon_out;
    let events = game.play(120.0).take_events();
    let mut mishaps = Vec::new();
    if events.contains(&Event::Fell(PLAYER)) {
        mishaps.push("trip");
    }
    if events.contains(&Event::Staggered(PLAYER)) {
        mishaps.push("stagger");
    }
    mishaps
}

#[test]
fn the_tired_stay_down_longer() {
    for (fatigue, falls_to) in [(160.0, -2.1), (16.0, -16.0 * 0.81)] {
        let mut game = Game::new("tripGain=1 moveTripGain=10 fatigueBurn=0", 0.0);
        game.run_backward(PLAYER);
        while game[PLAYER].fatigue() >= 0.0 {
            assert!(game.time < 60.0, "the player has not tripped within a minute");
            game[PLAYER].set_fatigue(fatigue);
            game.play(1.0 / 60.0);
        }
        assert_near(game[PLAYER].fatigue(), falls_to, 0.05);
        assert_near(
            game.play(0.02).until(9.0, |world| !world[PLAYER].is_down).unwrap(),
            -falls_to / 4.4,
            0.05,
        );
    }
}

#[test]
fn a_hard_landing_is_rolled_at_once_and_a_jump_on_the_spot_is_not() {
    let landing_from = |height: f64| {
        let mut game = Game::new("tripGain=1 moveTripGain=10 debug=1", 0.0);
        game[PLAYER].airborne = Some(Airborne { height, upward_speed: 0.0 });
        game.until(9.0, |world| world[PLAYER].airborne.is_none()).unwrap();
        levels(&game.run_backward(PLAYER).play(0.2).take_events())
    };
    // The player lands at 1015 units a second, of which the script's average has seen 963.
    // The level is 0.9041 * 10 * (0.1 + 963 / 512)
    assert_near(landing_from(1000.0)[0], 17.9, 0.3);
    assert_eq!(landing_from(100.0), [0.0; 0]);
}

#[test]
fn a_stagger_ends_whatever_happens_to_the_ability() {
    let mishaps: [fn(&mut Game, usize); 5] = [
        |_, _| (),
        |game, who| game[who].effects[0].variables.fill(0.0),
        |game, who| game[who].is_off_camera = true,
        |game, who| {
            game[who].is_unloaded = true;
            game[who].effects.clear();
        },
        |game, _| {
            // The load must take effect while the actor is still frozen.
            game.reload("staggerGain=0").play(1.0 / 60.0);
            assert_eq!(game.variable("staggerGain"), 0.0);
        },
    ];
    for mishap in mishaps {
        let mut game = Game::new("staggerGain=1 npcSureFooting=0", 0.0);
        let npc = game.meet(Actor { has_weapon_out: true, ..actor(Species::Man, 40.0, 0.0) });
        game.run_backward(npc).until(30.0, |world| world[npc].is_frozen).unwrap();
        mishap(&mut game, npc);
        assert_near(game.until(5.0, |world| !world[npc].is_frozen).unwrap(), 0.8, 0.05);
    }
}

#[test]
fn a_stagger_whose_actor_vanishes_does_not_block_the_next() {
    let mut game = Game::new("staggerGain=1 moveTripGain=10 npcSureFooting=0", 0.0);
    let summoned = game.meet(Actor { has_weapon_out: true, ..actor(Species::Beast, 40.0, 0.0) });
    game.run_backward(summoned).until(9.0, |world| world[summoned].is_frozen).unwrap();
    game[summoned].is_deleted = true;
    game[summoned].is_unloaded = true;
    game[PLAYER].has_weapon_out = true;
    assert!(game.run_backward(PLAYER).until(9.0, |world| world[PLAYER].is_frozen).is_some());
}

#[test]
fn whoever_has_fallen_has_time_to_get_up_before_the_next_trip() {
    for is_npc in [false, true] {
        let mut game = Game::new("tripGain=1 moveTripGain=10 npcSureFooting=0", 0.0);
        let who = if is_npc { game.meet(actor(Species::Man, 40.0, 0.0)) } else { PLAYER };
        game.run_backward(who).until(9.0, |world| world[who].is_down).unwrap();
        game.until(20.0, |world| !world[who].is_down).unwrap();
        // Two seconds to get up, two of grace, and one to the next roll.
        assert_near(
            game.until(9.0, |world| world[who].is_down).unwrap(),
            5.0,
            if is_npc { 0.4 } else { 0.1 },
        );
    }
}
