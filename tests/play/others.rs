//! The mod goes easy on NPCs, but they must still tire and fall. This file also has the cases of
//! knockouts, waits and old saves that no scene covers.

use rf_gen::internals::engine::World;
use rf_gen::internals::settings::Preset;

use crate::game::*;

fn fighting_npcs(load: f32) -> impl Iterator<Item = (Game, usize)> {
    let is_in_combat = true;
    npcs(load, is_in_combat)
}

fn peaceful_npcs(load: f32) -> impl Iterator<Item = (Game, usize)> {
    let is_in_combat = false;
    npcs(load, is_in_combat)
}

/// Returns eight games with one NPC each. The NPC has a bar of 200 and a capacity of 400, give or
/// take a tenth.
fn npcs(load: f32, is_in_combat: bool) -> impl Iterator<Item = (Game, usize)> {
    let settled = Game { frames_per_second: 20.0, ..Game::new("", 0.0) };
    (0..8).map(move |seed| {
        let mut game = settled.clone();
        game.random.seed(seed);
        let stray = 0.9 + 0.2 * game.random.f32();
        let npc =
            game.meet(Actor { is_in_combat, ..actor(Species::Man, 50.0 * stray, load * stray) });
        (game, npc)
    })
}

fn share(game: &Game, who: usize) -> f64 {
    game[who].fatigue() / game[who].maximum(AV::FATIGUE)
}

#[test]
fn wounds_and_load_still_tire_an_npc() {
    for (mut game, npc) in fighting_npcs(200.0) {
        assert!(share(game.wound(npc, 0.5).play(10.0), npc) < 0.8);
        assert!(!crate::senses::sounds(&game.held_at(npc, 10.0, 5.0)).is_empty());
    }
    for (mut game, npc) in peaceful_npcs(0.0) {
        assert!(share(game.wound(npc, 0.8).play(3.0), npc) <= 0.9);
    }
}

#[test]
fn fatigue_stays_a_weapon() {
    let attacks: [fn(&mut Actor, u32); 3] = [
        |victim, frame| {
            if frame == 0 {
                victim.receive(MagicSource::Spell, Magic::DAMAGE_FATIGUE, 40.0, 10.0);
            }
        },
        |victim, frame| {
            if frame == 0 {
                victim.set_fatigue(victim.maximum(AV::FATIGUE) / 2.0);
                victim.receive(MagicSource::Spell, Magic::DRAIN_FATIGUE, 160.0, 10.0);
            }
        },
        |victim, frame| victim.restore(AV::FATIGUE, if frame % 10 == 0 { -20.0 } else { 0.0 }),
    ];
    for (game, npc) in fighting_npcs(100.0).chain(peaceful_npcs(100.0)) {
        for (number, attack) in attacks.into_iter().enumerate() {
            let mut game = game.clone();
            let mut frame = 0;
            let mut frames_down = 0;
            game.run(npc).play_with(10.0, |world| {
                attack(&mut world[npc], frame);
                frame += 1;
                frames_down += u32::from(world[npc].is_down);
            });
            assert!(frames_down >= 20, "attack {number}: {frames_down}");
        }
    }
}

#[test]
fn load_alone_knocks_no_npc_down() {
    for (mut game, npc) in fighting_npcs(9999.0).chain(peaceful_npcs(400.0)) {
        assert_eq!(game.run(npc).until(30.0, |world| world[npc].is_down), None);
    }
}

#[test]
fn a_knockout_holds_off_camera_and_through_a_wait() {
    for (mut game, npc) in peaceful_npcs(160.0) {
        game[npc].is_off_camera = true;
        game[npc][AV::FATIGUE].script = -10.0 - game[npc].fatigue() as f32;
        game.play(5.0).wait_in_menu(8);
        assert!(game[npc].is_down);
        assert_eq!(game.until(30.0, |world| !world[npc].is_down), None);
    }
}

#[test]
fn a_tired_npc_is_held_until_its_bar_is_raised_and_a_swimmer_never() {
    let (mut game, npc) = peaceful_npcs(160.0).next().unwrap();
    let mut swimmer = game.clone();
    swimmer[npc].posture = Posture::Swimming;
    for game in [&mut game, &mut swimmer] {
        let fatigue = game.run(npc).play(60.0)[npc].fatigue();
        game[npc][AV::FATIGUE].script = -10.0 - fatigue as f32;
    }
    assert_eq!([&mut game, &mut swimmer].map(|game| game.play(9.0)[npc].is_down), [true, false]);
    game[npc].receive(MagicSource::Spell, Magic::FORTIFY_FATIGUE, 50.0, 60.0);
    assert!(!game.play(1.0)[npc].is_down);
}

#[test]
fn the_player_wakes_at_the_limit_or_sinks_to_it_within_a_second() {
    for (refills_before_effects, seconds) in [(true, 0.0), (false, 1.1)] {
        let mut game = Game::new("", 160.0);
        game.refills_before_effects = refills_before_effects;
        game.sleep_in_bed(8);
        assert_near(game.play(seconds)[PLAYER].fatigue(), 120.0, 0.01);
    }
}

#[test]
fn an_old_mods_drain_traps_nobody() {
    // Both actors settle at their limit with the drain on them, and are then knocked down.
    let mut game = Game::unstarted(
        &settings(Preset::Normal, "offerRepair=0"),
        actor(Species::Man, 40.0, 300.0),
    );
    let npc = game.add(actor(Species::Man, 40.0, 300.0));
    for actor in &mut game.actors {
        actor[AV::FATIGUE].script = -40.0;
    }
    for who in [PLAYER, npc] {
        game.play(9.0)[who].set_fatigue(-10.0);
        assert!(
            game.play(0.1)
                .until(5.0, |world| !world[who].is_down)
                .is_some_and(|seconds| seconds > 1.0)
        );
    }
}

#[test]
fn the_player_is_held_for_five_minutes_at_the_most() {
    let mut game = Game { frames_per_second: 10.0, ..Game::new("", 160.0) };
    game[PLAYER][AV::FATIGUE].script = -130.0;
    assert_near(game.play(1.0).until(400.0, |world| !world[PLAYER].is_down).unwrap(), 301.0, 2.0);
}

#[test]
fn a_load_a_wait_or_a_restart_does_not_cancel_a_reprieve() {
    let interruptions: [fn(&mut Game); 3] = [
        |game| *game = game.saved_and_loaded(),
        |game| game.wait_in_menu(24),
        |game| game[PLAYER].effects[0].variables.fill(0.0),
    ];
    for interrupt in interruptions {
        let mut game = Game::new("drainSpeed=100", 0.0);
        let is_down = |world: &World| world[PLAYER].is_down;
        game[PLAYER][AV::ENCUMBRANCE].base = 320.0;
        game.until(9.0, is_down).unwrap();
        game.until(20.0, |world| !is_down(world)).unwrap();
        interrupt(game.play(2.0));
        assert_near(game.until(20.0, is_down).unwrap(), 13.0, 0.3);
    }
}

#[test]
fn a_lasting_fortify_gives_nothing_and_one_that_ends_lifts_no_knockout() {
    let mut game = Game::new("", 0.0);
    game[PLAYER].receive(MagicSource::Spell, Magic::FORTIFY_FATIGUE, 100.0, f64::INFINITY);
    assert_near(game.rate(PLAYER), 4.4, 0.01);
    game[PLAYER].receive(MagicSource::Spell, Magic::FORTIFY_FATIGUE, 100.0, 2.0);
    game[PLAYER].set_fatigue(-60.0);
    assert!(game.play(1.0)[PLAYER].fatigue() < -50.0);
}

#[test]
fn neither_crash_can_happen_in_either_format() {
    for mut game in [Game::new("", 0.0), Game::first_release("", 0.0)] {
        let busy = Actor {
            is_in_combat: true,
            heading: Some(Direction::Forward),
            ..actor(Species::Beast, 40.0, 0.0)
        };
        game.meet(Actor { lacks_process: true, ..busy.clone() });
        for (sound_inheritance_depth, cries) in [(0, true), (1, true), (4, true), (9, false)] {
            let beast = game.meet(Actor { sound_inheritance_depth, ..busy.clone() });
            let events = game.held_at(beast, 10.0, 5.0);
            let is_its_sound =
                |event: &Event| matches!(event, Event::Sound { from, .. } if *from == Some(beast));
            assert_eq!(events.iter().any(is_its_sound), cries, "{sound_inheritance_depth}");
        }
    }
}

#[test]
fn a_save_of_the_first_release_plays_on_in_these_scripts() {
    let mut old = Game::first_release("needFood=1 staggerGain=1", 160.0);
    let npc = old.meet(Actor { has_weapon_out: true, ..actor(Species::Man, 40.0, 160.0) });
    old.play(60.0).run_backward(npc).until(30.0, |world| world[npc].is_frozen).unwrap();
    let hunger = old.quest_variable("aaRFNeeds", "hungerHours").unwrap();

    let mut game = old.saved_and_loaded();
    game.reload("needFood=1").play(1.0)[npc].heading = None;
    assert!(hunger > 0.5 && !game[npc].is_frozen);
    assert_near(game.quest_variable("aaRFNeeds", "hungerHours").unwrap(), hunger, 0.05);
    assert_near(game.play(40.0)[npc].fatigue(), 121.0, 1.5);
    assert_near(game[PLAYER].fatigue(), 120.0, 0.01);
    assert_eq!(game.told(), [""; 0]);
}
