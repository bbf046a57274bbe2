//! The fatigue that standing, walking, running and climbing burn each second.
//!
//! A load of 160 is half of the capacity. With it, standing costs 1.6, walking 3.12 and running
//! 13.44.

use crate::game::*;

const WATER_BREATHING: AV = AV(55);

#[test]
fn standing_and_walking_burn_unless_turned_off() {
    assert_near(Game::new("", 160.0).rate(PLAYER), 4.4 - 1.6, 0.01);
    assert_near(Game::new("standGain=0", 160.0).rate(PLAYER), 4.4, 0.01);
    assert_near(Game::new("", 160.0).walk(PLAYER).rate(PLAYER), 4.4 - 1.6 - 3.12, 0.01);
    assert_near(Game::new("walkGain=0", 160.0).walk(PLAYER).rate(PLAYER), 4.4 - 1.6, 0.01);
}

#[test]
fn running_is_not_charged_twice_and_the_run_flag_alone_costs_nothing() {
    let mut game = Game::new("", 160.0);
    game[PLAYER].is_running = true;
    assert_near(game.rate(PLAYER), 2.8, 0.01);
    assert_near(game.run(PLAYER).rate(PLAYER), 2.8 - 13.44, 0.01);
}

#[test]
fn no_burn_fells_anyone() {
    let mut game = Game::new("fatigueBurn=50 npcTravelShare=0", 250.0);
    let npc = game.meet(actor(Species::Beast, 40.0, 250.0));
    let events = game.walk(PLAYER).run(npc).play(30.0).take_events();
    assert!(game[PLAYER].fatigue() < 1.0 && game[npc].fatigue() < 1.0);
    assert!(!events.iter().any(|event| matches!(event, Event::Fell(_))));
}

/// Returns a game in which the player stands at half load, on ground with this slope.
fn on_slope(changes: &str, slope: f64) -> Game {
    let mut game = Game::new(changes, 160.0);
    game[PLAYER].slope = slope;
    game
}

#[test]
fn climbing_burns_by_vertical_speed() {
    // (4 + 6.4 * 0.5) * 10 * 24.2 / 520
    assert_near(on_slope("", 0.2).walk(PLAYER).rate(PLAYER), -0.32 - 3.3508, 0.02);
    assert_near(on_slope("climbMult=0", 0.2).walk(PLAYER).rate(PLAYER), -0.32, 0.01);
}

#[test]
fn downhill_gives_back_a_fifth_but_at_most_half_the_gait() {
    assert_near(on_slope("", -0.2).walk(PLAYER).rate(PLAYER), -0.32 + 0.6702, 0.02);
    assert_near(on_slope("", -0.8).walk(PLAYER).rate(PLAYER), -0.32 + 1.56, 0.02);
    assert_near(on_slope("", -0.8).run(PLAYER).rate(PLAYER), -10.64 + 6.72, 0.02);
    assert_near(on_slope("downhillCredit=0", -0.2).walk(PLAYER).rate(PLAYER), -0.32, 0.01);
}

#[test]
fn lifts_doors_jumps_and_swimming_are_no_climb() {
    let gain_over = |mut game: Game, each_frame: fn(&mut Actor)| {
        game.play(1.0)[PLAYER].set_fatigue(60.0);
        game.play_with(2.0, |world| each_frame(&mut world[PLAYER]))[PLAYER].fatigue() - 60.0
    };
    let standing = Game::new("", 160.0);
    let walking = standing.clone().walk(PLAYER).clone();
    let ride_a_lift = |player: &mut Actor| player.position[2] += 3.0;
    let pass_a_door = |player: &mut Actor| player.position[2] += 500.0;
    let keep_jumping = |player: &mut Actor| {
        if player.airborne.is_none() {
            player.airborne = Some(Airborne { height: 0.0, upward_speed: 300.0 });
        }
    };
    let swim_upward = |player: &mut Actor| {
        player.posture = Posture::Swimming;
        player.slope = 1.0;
    };
    assert_near(gain_over(standing, ride_a_lift), 5.6, 0.02);
    assert_near(gain_over(walking.clone(), pass_a_door), -0.64, 0.02);
    assert_near(gain_over(walking.clone(), keep_jumping), -0.64, 0.02);
    assert_near(gain_over(walking, swim_upward), -0.64, 0.02);
}

#[test]
fn a_seat_takes_the_load_off() {
    for (changes, limit, rate) in [("", 160.0, 4.4), ("seatedRest=0", 120.0, 2.8)] {
        for posture in [Posture::Seated, Posture::Mounted] {
            let mut game = Game::new(changes, 160.0);
            game[PLAYER].posture = posture;
            assert_near(game.play(10.0)[PLAYER].fatigue(), limit, 0.01);
            assert_near(game.rate(PLAYER), rate, 0.01);
        }
    }
}

#[test]
fn nothing_returns_under_water_but_for_those_who_breathe_it() {
    let rate = |changes: &str, species: Species, water_breathing: f32| {
        let mut game = Game::new(changes, 0.0);
        let diver = game.meet(Actor { posture: Posture::Diving, ..actor(species, 40.0, 0.0) });
        game[diver][WATER_BREATHING].max_modifier = water_breathing;
        game.rate(diver)
    };
    assert_near(rate("", Species::Man, 0.0), 0.0, 0.3);
    assert_near(rate("", Species::Beast, 0.0), 0.0, 0.3);
    assert_near(rate("", Species::Man, 1.0), 4.4, 0.01);
    assert_near(rate("", Species::Fish, 0.0), 4.4, 0.01);
    assert_near(rate("holdBreath=0", Species::Man, 0.0), 4.4, 0.01);
}
