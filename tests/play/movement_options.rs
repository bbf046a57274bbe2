//! The options that change what movement costs: squareGait, muscleRecovery, slowing and slopes.

use rf_gen::internals::settings::Preset;

use crate::game::*;

struct Jump {
    height: f64,
    cost: f64,
}

/// Measures a jump of a copy of the player, so that the game is not changed.
fn jump(game: &Game) -> Jump {
    let mut player = game[PLAYER].clone();
    let height = player.jump(&game.settings);
    Jump { height, cost: game[PLAYER].fatigue() - player.fatigue() }
}

#[test]
fn square_gait_changes_the_walk_and_what_a_load_adds() {
    // At half load, standing burns 1.6. Walking: 8 / 2 * 1.8, or by the cube 16 * 1.56.
    for (switch, walking, running) in [(1, 7.2, 14.4), (0, 24.96, 13.44)] {
        let mut game = Game::new(&format!("runMult=2 squareGait={switch}"), 160.0);
        assert_near(game.walk(PLAYER).rate_at(60.0), 4.4 - 1.6 - walking, 0.01);
        assert_near(game.run(PLAYER).rate_at(60.0), 4.4 - 1.6 - running, 0.01);
    }
}

#[test]
fn muscle_recovery_closes_on_a_full_bar_exponentially() {
    let mut game = Game::new("muscleRecovery=1 npcTravelShare=0", 0.0);
    let npc = game.meet(actor(Species::Woman, 40.0, 0.0));
    game[PLAYER].set_fatigue(0.0);
    game[npc].set_fatigue(0.0);
    // One time constant, 160 / 4.4 seconds, closes all but 1 / e of the gap.
    game.play(36.36);
    assert_near(game[PLAYER].fatigue(), 101.1, 0.3);
    assert_near(game[npc].fatigue(), 101.1, 1.0);
    // A walker settles where 4.4 times the level is 2.
    assert_near(game.walk(PLAYER).play(300.0)[PLAYER].fatigue(), 87.3, 0.2);
}

#[test]
fn recovery_gain_scales_the_return_and_a_diver_gets_none() {
    let mut game = Game::new("muscleRecovery=1 recoveryGain=2", 0.0);
    assert_near(game.rate_at(40.0), 6.6, 0.02);
    game[PLAYER].posture = Posture::Diving;
    assert_near(game.rate_at(40.0), 0.0, 0.01);
}

#[test]
fn slowing_gives_the_ideal_pace_as_far_as_speed_can_fall() {
    // The pace before other factors is 110, and a point of Speed is 0.4 of it.
    for (fatigue, is_running, scale, burn) in [
        (160.0, true, 1.0, None),
        // A fatigue factor of 0.92 takes 22 points.
        (144.0, true, 0.92, Some(8.0 * 0.92)),
        // 0.8 would take 55 of the 50 that there are.
        (120.0, true, 90.0 / 110.0, Some(6.545)),
        // The cube root of 0.8 takes 20, and the burn falls by the cube.
        (120.0, false, 102.0 / 110.0, Some(1.595)),
    ] {
        let mut game = Game::new("slowing=1 slowGain=1", 0.0);
        let rate = game.go(PLAYER, Direction::Forward, is_running).rate_at(fatigue);
        assert_near(game[PLAYER].speed, scale * if is_running { 369.05 } else { 121.0 }, 0.05);
        if let Some(burn) = burn {
            assert_near(rate, 4.4 - burn, 0.02);
        }
    }
}

#[test]
fn with_a_square_gait_a_walk_slows_by_the_square_root() {
    // The root of 0.8 takes 29 points, and 2 * (98.4 / 110) squared is 1.6.
    let mut game = Game::new("slowing=1 slowGain=1 squareGait=1", 0.0);
    assert_near(game.walk(PLAYER).rate_at(120.0), 4.4 - 1.6, 0.01);
    assert_near(game[PLAYER].speed, 1.1 * 98.4, 0.05);
}

#[test]
fn slowing_lowers_a_jump_and_its_cost_but_not_to_nothing() {
    // At half load a jump is 69 high and costs 45.42. The scale is 0.8 / 1.8, then 0.3 / 1.8.
    for (fatigue, scale) in [(120.0, 0.4444), (20.0, 0.25)] {
        let mut game = Game::new("slowing=1 slowGain=1", 160.0);
        game.held_at(PLAYER, fatigue, 1.0);
        let Jump { height, cost } = jump(&game);
        assert_near(height, 69.0 * scale, 0.05);
        assert_near(cost, 45.42 * scale, 0.05);
    }
}

#[test]
fn slowing_alone_tells_a_rested_runner_from_a_spent_one() {
    // The load leaves 1 / 1.425 of a run and 1 / 1.5 of a jump, and a fifth of each loss applies.
    // The fatigue factors are 0.9 and 0.3, which take 20 and 43 points of Speed.
    for (fatigue, pace, height) in [(140.0, 102.0, 0.92), (20.0, 92.8, 0.84)] {
        let mut game = Game::new("slowing=1", 100.0);
        let full_height = jump(&Game::new("", 100.0)).height;
        game.run(PLAYER).held_at(PLAYER, fatigue, 1.0);
        assert_near(game[PLAYER].speed, 369.05 * pace / 110.0, 1.5);
        assert_near(jump(&game).height / full_height, height, 0.005);
    }
}

#[test]
fn only_the_player_is_slowed() {
    let mut game = Game::new("slowing=1 slowGain=1", 160.0);
    let npc = game.meet(actor(Species::Man, 40.0, 160.0));
    game.run(npc).run(PLAYER).play(3.0);
    assert_near(game[npc].speed, 369.05, 0.01);
    assert_near(game[PLAYER].speed, 301.95, 0.01);
}

#[test]
fn slowed_and_recovering_the_authors_runner_settles_at_a_quarter() {
    // The original author's example needs the full slowing, so Speed 0 must be nearly a standstill.
    let options = "slowing=1 slowGain=1 muscleRecovery=1 slowestShare=0.125";
    let wide = "fMoveCharWalkMin=10 fMoveCharWalkMax=210";
    let third = "encumbMult=2 fFatigueReturnBase=2.6667 fFatigueReturnMult=0";
    let mut game = Game::new(&format!("{options} {wide} {third}"), 0.0);
    assert_near(game.run(PLAYER).play(200.0)[PLAYER].fatigue(), 40.0, 1.5);
}

#[test]
fn slowing_is_undone_exactly_and_other_mods_keep_theirs() {
    let fresh_save = Game::new("", 160.0);
    let causes: [&dyn Fn(&mut Game); 5] = [
        &|game| {
            game.reload("");
        },
        // Another save brings its own variables, which know nothing of the slowing.
        &|game| game.reload("").quests = fresh_save.quests.clone(),
        &|game| game.is_god_mode = true,
        &|game| game[PLAYER][AV::STRENGTH].base = 0.0,
        &|game| game[PLAYER].receive(MagicSource::Spell, Magic::DRAIN_FATIGUE, 500.0, 60.0),
    ];
    for (number, cause) in causes.into_iter().enumerate() {
        let mut game = Game::new("", 160.0);
        game.session.speed_bonus = 7.5;
        game.settings.set("fJumpHeightMax", 200.0);
        game.reload("slowing=1 slowGain=1").run(PLAYER).play(3.0);
        assert_eq!(game.session.speed_bonus, 7.5 - 57.0);
        cause(&mut game);
        game.play(1.1);
        let heights =
            ["fJumpHeightMin", "fJumpHeightMax"].map(|name| game.settings.get(name).unwrap());
        assert_eq!((game.session.speed_bonus, heights), (7.5, [64.0, 200.0]), "cause {number}");
        assert!(game.settings.get("fFatigueJumpBase").unwrap() > 25.2, "cause {number}");
    }
}

#[test]
fn loading_again_and_again_slows_no_further() {
    let mut game = Game::new("slowing=1 slowGain=1", 160.0);
    for _ in 0..5 {
        game.reload("slowing=1 slowGain=1 tripGain=0").held_at(PLAYER, 120.0, 1.0);
        assert_near(jump(&game).height, 69.0 * 0.4444, 0.05);
    }
}

#[test]
fn slopes_replace_the_climb_burn() {
    for (changes, slope, is_running, burn) in [
        ("", 0.0, true, 8.0),
        ("", 0.2, true, 8.0 * (0.2 + 2.0)),
        ("", -0.1, true, 8.0 * (0.5 + 0.2)),
        ("", -0.3, true, 8.0 * (0.1 + 0.6)),
        // Running a walker's distance takes 1 / 3.05 of the time.
        ("", 0.1, false, 2.0 * 0.5 + 8.0 / 3.05),
        ("slopeGain=0.5", 0.2, true, 8.0 + 4.8),
        ("slopeGain=0", 0.2, true, 8.0),
    ] {
        for frames_per_second in [20.0, 60.0, 144.0] {
            let mut game =
                Game { frames_per_second, ..Game::new(&format!("slopes=1 {changes}"), 0.0) };
            game[PLAYER].slope = slope;
            assert_near(
                game.go(PLAYER, Direction::Forward, is_running).rate(PLAYER),
                4.4 - burn,
                0.05,
            );
        }
    }
}

#[test]
fn realism_with_every_other_option_adds_up() {
    let all = settings(Preset::Realism, &format!("tripGain=0 staggerGain=0 {OTHER_OPTIONS}"));
    let mut game = Game::new("", 100.0);
    game.reload("").set_ini(Some(ini_of(&all)));
    game[PLAYER].receive(MagicSource::Disease, Magic::DRAIN_ATTRIBUTE, 5.0, f64::INFINITY);
    game[PLAYER].slope = 0.1;
    // A run of 12 is slowed by a fifth of 1 - 0.6 / 1.5, or 33 points, to 10.56. The slope adds
    // a quarter of that, standing 0.625 and the disease 1. At half a bar the return is 4.4.
    assert_near(game.run(PLAYER).rate_at(80.0), 4.4 - 1.25 * 10.56 - 0.625 - 1.0, 0.02);
}
