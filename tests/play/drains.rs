//! Wounds and load limit how far the fatigue bar fills, but never keep an actor down for good.

use rf_gen::internals::engine::World;

use crate::game::*;

#[test]
fn half_health_and_half_load_each_cost_about_a_quarter() {
    let limit = |changes: &str, load, wound| {
        Game::new(changes, load).wound(PLAYER, wound).play(5.0)[PLAYER].fatigue()
    };
    assert_near(limit("", 0.0, 0.5), 118.0, 0.01);
    assert_near(limit("", 160.0, 0.0), 120.0, 0.01);
    assert_near(limit("", 160.0, 0.5), 78.0, 0.01);
    assert_near(limit("healthDrainGain=0", 160.0, 0.5), 120.0, 0.01);
    assert_near(limit("encumbDrainGain=0", 160.0, 0.5), 118.0, 0.01);
}

#[test]
fn fortify_effects_count_in_the_maximum() {
    let mut game = Game::new("", 0.0);
    game[PLAYER][AV::FATIGUE].max_modifier = 40.0;
    game[PLAYER][AV::HEALTH].max_modifier = 100.0;
    assert_near(
        game.wound(PLAYER, 1.0).play(5.0)[PLAYER].fatigue(),
        200.0 * (1.0 - 1.05 * 0.25),
        0.01,
    );
}

#[test]
fn a_wound_lowers_fatigue_gradually_and_healing_lifts_the_limit_at_once() {
    let mut game = Game::new("", 0.0);
    assert_near(game.wound(PLAYER, 0.99).play(1.0)[PLAYER].fatigue(), 120.0, 1.0);
    assert!(game.play(4.0)[PLAYER].is_down);
    assert_eq!(game.wound(PLAYER, 0.0).play(0.02).variable("playerLimit"), 160.0);
    assert!(!game.play(1.0)[PLAYER].is_down);
}

#[test]
fn the_bar_stands_still_at_its_limit_however_the_frames_vary() {
    let mut game = Game::new("", 160.0);
    for _ in 0..2000 {
        let seconds = 0.005 + 0.1 * game.random.f64();
        game.frame(seconds).unwrap();
        assert_near(game[PLAYER].fatigue(), 120.0, 0.01);
    }
}

#[test]
fn hud_mods_can_read_why_the_bar_will_not_fill() {
    let mut game = Game::new("", 160.0);
    game.wound(PLAYER, 0.5).play(1.0);
    for (name, value) in [
        ("playerLimit", 78.0),
        ("playerLoadShare", 0.25),
        ("playerWoundShare", 0.2625),
        ("playerBurn", 1.6),
    ] {
        assert_near(game.variable(name), value, 1e-4);
    }
}

#[test]
fn the_player_is_told_once_of_each_cause() {
    let mut game = Game::new("", 160.0);
    game.play(700.0).assert_told_once("Your load takes %.0f percent of your fatigue. [25.00]");
    for posture in [Posture::Seated, Posture::Standing] {
        game[PLAYER].posture = posture;
        assert!(game.play(5.0).told().is_empty());
    }
    game.wound(PLAYER, 0.5).play(3.0).assert_told_once("Your wounds");
    assert!(game.wound(PLAYER, 0.0).play(3.0).wound(PLAYER, 0.5).play(3.0).told().is_empty());
    assert!(
        Game::new("", 100.0).told().is_empty() && Game::new("hintShare=0", 300.0).told().is_empty()
    );
}

#[test]
fn an_overloaded_player_falls_stays_down_ten_seconds_and_gets_time_to_drop_something() {
    let mut game = Game::new("", 0.0);
    game[PLAYER][AV::ENCUMBRANCE].base = 320.0;
    game.until(9.0, |world| world[PLAYER].is_down).unwrap();
    assert_near(game.until(20.0, |world| !world[PLAYER].is_down).unwrap(), 10.5, 0.5);
    assert_near(game.until(20.0, |world| world[PLAYER].is_down).unwrap(), 15.0, 0.5);
    game[PLAYER][AV::ENCUMBRANCE].base = 100.0;
    assert!(game.walk(PLAYER).play(3.0)[PLAYER].speed > 0.0);
}

#[test]
fn a_wounded_and_loaded_follower_falls_only_in_combat_and_gets_up() {
    let mut game = Game::new("", 0.0);
    let follower = game.meet(Actor { is_in_combat: true, ..actor(Species::Woman, 40.0, 9999.0) });
    let is_down = |world: &World| world[follower].is_down;
    assert_eq!(game.until(30.0, is_down), None, "load alone");
    game[follower].is_in_combat = false;
    assert_eq!(game.wound(follower, 0.99).until(30.0, is_down), None, "outside combat");
    game[follower].is_in_combat = true;
    game.until(5.0, is_down).unwrap();
    assert_near(game.until(20.0, |world| !is_down(world)).unwrap(), 10.5, 0.7);
}

#[test]
fn a_swimmer_is_never_felled_and_a_spent_diver_swims_on() {
    let mut game = Game::new("tripGain=1 staggerGain=1", 300.0);
    game[PLAYER].posture = Posture::Diving;
    game[PLAYER].has_weapon_out = true;
    let events = game.wound(PLAYER, 0.99).run_backward(PLAYER).play(60.0).take_events();
    assert_eq!(
        count(&events, &Event::Fell(PLAYER)) + count(&events, &Event::Staggered(PLAYER)),
        0.0
    );
    game[PLAYER].set_fatigue(-22.0);
    assert!(game.play(7.5)[PLAYER].speed > 0.0);
}

#[test]
fn a_knockout_by_quest_or_spell_lasts_as_long_as_without_the_mod() {
    for (script, max, damage) in [(-500.0, 0.0, 0.0), (0.0, -500.0, 0.0), (0.0, 0.0, -500.0)] {
        let mut game = Game::new("", 0.0);
        let victim = game.meet(actor(Species::Man, 40.0, 400.0));
        let fatigue = &mut game[victim][AV::FATIGUE];
        fatigue.script = script;
        fatigue.max_modifier = max;
        fatigue.damage += damage;
        // Without the mod, the damage would have healed after 34 seconds.
        let seconds = if damage < 0.0 { 33.0 } else { 60.0 };
        assert!(game.wound(victim, 0.99).play(seconds)[victim].fatigue() < -75.0);
    }
}

#[test]
fn actors_without_a_pool_strength_or_ragdoll_and_gods_are_left_alone() {
    let mut game = Game::new("", 0.0);
    game.is_god_mode = true;
    for lack in [AV::FATIGUE, AV::STRENGTH] {
        game.add(Actor::new(Species::Beast, &[(lack, 0.0)]));
    }
    game.meet(Actor { lacks_ragdoll: true, ..actor(Species::Beast, 40.0, 0.0) });
    for who in 0..4 {
        assert_eq!(game.wound(who, 0.9).walk(who).play(2.0)[who][AV::FATIGUE].damage, 0.0);
    }
}

#[test]
fn death_refills_the_bar_and_the_resurrected_tire_again() {
    for (changes, is_refilled) in [("", true), ("deathRefill=0", false)] {
        let mut game = Game::new(changes, 0.0);
        let npc = game.meet(actor(Species::Man, 40.0, 160.0));
        game[npc].set_fatigue(5.0);
        game[npc].is_dead = true;
        game.play(0.1).take_events();
        assert_eq!(game.play(5.0).take_events(), []);
        assert_eq!(game[npc].fatigue() == 160.0, is_refilled);
        game[npc].is_dead = false;
        assert_near(game.play(60.0)[npc].fatigue(), 121.1, 1.2);
    }
}

#[test]
fn a_bonus_from_another_script_stays_on_top_of_the_limit() {
    let mut game = Game::new("", 160.0);
    game[PLAYER][AV::FATIGUE].script = 1000.0;
    assert_near(game.play(5.0)[PLAYER].fatigue(), 1120.0 - 5.0 * 1.6, 0.1);
}
