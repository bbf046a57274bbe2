//! What the engine does to actors.

use crate::worlds::*;

#[test]
fn the_unmodded_game_runs_at_the_measured_speed_and_charges_its_own_costs() {
    let program = Program::default();
    let mut world = World::new(&program, Actor::new(Species::Man, &[(AV::SPEED, 40.0)]), 1);
    let settings = world.settings.clone();
    assert_eq!(world[PLAYER].jump(&settings), 69.0);
    let is_power_attack = false;
    world[PLAYER].pay_for_blow(20.0, is_power_attack, &settings);
    world[PLAYER].heading = Some(Direction::Forward);
    world[PLAYER].is_running = true;
    world.frame(1.0).unwrap();
    assert!((world[PLAYER].speed - 355.6).abs() < 0.05);
    assert!((world[PLAYER].fatigue() - (200.0 - 30.0 - 9.0 - 8.0 + 10.0)).abs() < 0.001);
}

#[test]
fn a_base_value_and_an_ability_reach_every_actor_of_the_base_record() {
    let once = "if n == 0\nset n to 1\nset who to GetFirstRef 69\nwho.AddSpellNS Gift\nwho.SetAV Luck 7\nendif";
    let mut world = world(once, "set n to n + 1");
    world.actors.push(world[NPC].clone());
    let twin = NPC + 1;
    let stranger = world.add(Actor::new(Species::Man, &[]));
    world.frame(0.1).unwrap();
    world.frame(5.0).unwrap();
    let state = |world: &World| {
        [NPC, twin, stranger].map(|who| (world[who][AV::LUCK].base, world[who].effects.len()))
    };
    assert_eq!(state(&world), [(7.0, 1), (7.0, 0), (50.0, 0)]);

    // The ability starts on the twin only when the twin is next loaded.
    for is_unloaded in [true, false] {
        world[twin].is_unloaded = is_unloaded;
        world[stranger].is_unloaded = is_unloaded;
        world.frame(0.1).unwrap();
    }
    assert_eq!(state(&world), [(7.0, 1), (7.0, 1), (50.0, 0)]);
}

#[test]
fn the_two_commands_that_can_crash_the_game_are_faults() {
    let mut world =
        world("player.AddSpellNS Gift", "set n to IsRunning\nset who to GetCreatureSound 7");
    world[PLAYER].species = Species::Beast;
    world[PLAYER].sound_inheritance_depth = 1;
    world.frame(5.0).unwrap();
    world[PLAYER].lacks_process = true;
    world.frame(5.0).unwrap();
    let found: Vec<_> = world.faults.into_iter().map(|(_, fault)| fault).collect();
    assert_eq!(found, [Fault::RunningWithoutProcess, Fault::InheritedSound]);
}

#[test]
fn a_fortify_that_ends_takes_all_back_and_getting_up_takes_two_seconds() {
    let mut world = world("", "");
    world[NPC].receive(MagicSource::Spell, Magic::FORTIFY_FATIGUE, 100.0, 1.0);
    world[NPC].set_fatigue(80.0);
    world[NPC].speech_left = 9.0;
    let mut states = Vec::new();
    for _ in 0..5 {
        world.frame(1.0).unwrap();
        states.push((world[NPC].fatigue(), world[NPC].is_down, world[NPC].can_act()));
    }
    assert_eq!(
        states,
        [
            (-10.0, true, false),
            (0.0, false, false),
            (10.0, false, false),
            (20.0, false, true),
            (30.0, false, true)
        ]
    );
    assert!(world[NPC].speech_left <= 0.0);
}

#[test]
fn abilities_run_during_a_wait_and_quests_do_not() {
    let mut world =
        world("player.AddSpellNS Gift\nset n to n + 1", "if MenuMode\nModAV2 Luck -1\nendif");
    world.frame(5.0).unwrap();
    let is_asleep = true;
    world.rest(3, is_asleep).unwrap();
    assert_eq!(
        (variable(&world, "n"), world[PLAYER].current(AV::LUCK), world.hours_slept),
        (1.0, 47.0, 3.0)
    );
}

#[test]
fn an_idle_actor_off_camera_is_updated_every_one_or_two_seconds() {
    for (heading, updates) in [(None, 10.0..21.0), (Some(Direction::Forward), 200.0..202.0)] {
        let mut world = world("player.AddSpellNS Gift", "set n to n + 1");
        world[PLAYER].is_off_camera = true;
        world[PLAYER].heading = heading;
        world.frame(5.0).unwrap();
        play_frames(&mut world, 200, 0.1);
        assert!(updates.contains(&world[PLAYER].effects[0].variables[2]));
    }
}

#[test]
fn a_rested_swordsman_does_the_harm_of_the_games_formula() {
    // 0.5 * 14 * (0.75 + 50 / 200) * (0.2 + 0.015 * 50), less a quarter for armour, is 4.99.
    // A power attack does 2.5 times that, and a block stops a quarter.
    let mut world = world("", "");
    let mut harms = std::collections::BTreeSet::new();
    for who in [PLAYER, NPC] {
        world[who].gear = Gear {
            weapon: Some(Weapon { damage: 14.0, weight: 28.0 }),
            armour: 0.25,
            ..Gear::default()
        };
        world[who][AV::BLADE].base = 50.0;
        world[who][AV::BLOCK].base = 50.0;
    }
    let mut fight = Fight::new(1);
    fight.attack(&mut world, PLAYER, NPC);
    for _ in 0..4000 {
        fight.step(&mut world, 0.1);
        harms.insert(format!("{:.2}", world[NPC][AV::HEALTH].damage.abs()));
        for value in world.actors.iter_mut().flat_map(|actor| &mut actor.values) {
            value.damage = 0.0;
        }
    }
    assert!(
        harms.is_superset(&["4.99", "3.74", "12.47", "9.35"].map(String::from).into()),
        "{harms:?}"
    );
}

/// Returns the fatigue that the player and the NPC lose in three seconds, with none returning.
fn cost_of(act: fn(&mut Actor), marksman: f32) -> [f64; 2] {
    let mut world = after("");
    world.settings.set("fFatigueReturnBase", 0.0);
    world.settings.set("fFatigueCastMult", 0.5);
    for actor in &mut world.actors {
        actor[AV::MARKSMAN].base = marksman;
        act(actor);
    }
    for _ in 0..10 {
        world.frame(0.3).unwrap();
    }
    [PLAYER, NPC].map(|actor| (200.0 - world[actor].fatigue()).round())
}

#[test]
fn a_spell_costs_everyone_and_a_bow_only_novices() {
    assert_eq!(cost_of(Actor::cast, 5.0), [1.0 + 0.5 * 20.0; 2]);
    // The player also holds the bow drawn for 1.5 seconds, at 15 a second.
    let [player, npc] = cost_of(Actor::shoot, 24.0);
    assert!((player - 27.5).abs() <= 0.5);
    assert_eq!(npc, 5.0);
    assert_eq!(cost_of(Actor::shoot, 25.0), [0.0; 2]);
}

#[test]
fn scripts_see_a_cast_and_a_shot_until_a_fall_breaks_it_off() {
    let ask = "set Q.x to player.IsCasting + 2 * player.IsAttacking";
    for (act, answer) in [(Actor::cast as fn(&mut Actor), 1.0), (Actor::shoot, 2.0)] {
        let mut world = after("");
        act(&mut world[PLAYER]);
        world.console(ask).unwrap();
        assert_eq!(variable(&world, "x"), answer);
        world[PLAYER].set_fatigue(-50.0);
        world.frame(0.1).unwrap();
        world.frame(0.1).unwrap();
        world.console(ask).unwrap();
        assert_eq!(variable(&world, "x"), 0.0);
    }
}

#[test]
fn only_the_players_bar_follows_an_attribute_and_a_drain_stops_at_0() {
    let mut world = world("", "");
    for (who, drained_bar) in [(PLAYER, 150.0), (NPC, 200.0)] {
        world[who].start_magic(Magic {
            source: MagicSource::Spell,
            effect: Magic::DRAIN_ATTRIBUTE,
            attribute: Some(AV::AGILITY),
            magnitude: 100.0,
            seconds: 1.0,
            elapsed: 0.0,
        });
        assert_eq!([world[who].current(AV::AGILITY), world[who].fatigue()], [0.0, drained_bar]);
        world.frame(1.0).unwrap();
        assert_eq!([world[who].current(AV::AGILITY), world[who].fatigue()], [50.0, 200.0]);
    }
}

#[test]
fn a_creature_strikes_with_its_own_damage_and_a_novice_pays_to_block() {
    let mut world = world("", "");
    world[NPC].species = Species::Beast;
    world[NPC].gear.weapon = Some(Weapon { damage: 8.0, weight: 0.0 });
    world[PLAYER].gear.weapon = Some(Weapon { damage: 0.0, weight: 0.0 });
    world[PLAYER][AV::BLOCK].base = 20.0;
    let mut fight = Fight::new(1);
    fight.attack(&mut world, NPC, PLAYER);
    let mut blows = std::collections::BTreeSet::new();
    for _ in 0..4000 {
        fight.step(&mut world, 0.1);
        let [health, fatigue] = [AV::HEALTH, AV::FATIGUE].map(|value| -world[PLAYER][value].damage);
        blows.insert(format!("{health:.1} {fatigue:.1}"));
        for value in world.actors.iter_mut().flat_map(|actor| &mut actor.values) {
            value.damage = 0.0;
        }
    }
    // A block at skill 20 stops a tenth, and costs 20 plus that share.
    assert!(blows.contains("8.0 -0.0") && blows.contains("7.2 20.1"), "{blows:?}");
}
