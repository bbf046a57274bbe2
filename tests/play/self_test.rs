//! Each check of the self-test passes in the model, and fails in a game that differs from it.

use rf_gen::internals::base::FormId;
use rf_gen::internals::engine::World;

use crate::game::*;

const NEIGHBOUR: usize = 1;
pub const ALE: FormId = FormId(0xB1200);
pub const WINE: FormId = FormId(0x37F7F);

/// Makes the game differ from the model in one way. It is applied after every frame.
type Quirk = fn(&mut World);

fn started(changes: &str, quirk: Quirk) -> Game {
    let mut game = Game::new(changes, 100.0);
    game.meet(actor(Species::Woman, 40.0, 0.0));
    game[PLAYER][AV::HEALTH].damage = -5.0;
    game[PLAYER][AV::FATIGUE].damage = -50.0;
    game[PLAYER].has_weapon_out = true;
    game.potions.extend([(ALE, vec![0.0, 300.0]), (WINE, vec![300.0])]);
    quirk(&mut game);
    game.console("startQuest aaRFSelfTest").unwrap();
    game.play_with(0.1, quirk).button = Some(0);
    game
}

/// Returns the names of the checks that the self-test has logged as failed.
fn failures(game: &mut Game) -> Vec<String> {
    let failed = |event| match event {
        Event::Console(text) if text.values == [2.0] => {
            Some(text.words.split(' ').nth(3)?.to_owned())
        }
        _ => None,
    };
    game.take_events().into_iter().filter_map(failed).collect()
}

#[test]
fn all_pass_within_half_a_minute_and_the_player_is_as_before() {
    for (changes, count) in [
        ("", 14.0),
        ("lipSync=0", 13.0),
        ("muscleRecovery=1 recoveryGain=8 slowing=1 sprinting=1 fatigueBurn=20 fright=1", 16.0),
    ] {
        let mut game = started(changes, |_| ());
        let fatigue = game[PLAYER].fatigue();
        let has_ended = |world: &World| {
            world.events.iter().any(
                |(_, event)| matches!(event, Event::MessageBox(text) if text.values == [count, count]),
            )
        };
        assert!(game.until(30.0, has_ended).is_some(), "{:?}", failures(&mut game));
        assert_eq!(game[PLAYER][AV::HEALTH].damage, -5.0);
        assert_eq!(game[PLAYER].current(AV::RESIST_MAGIC), 0.0);
        assert_eq!(game.copied_spells.len(), usize::from(changes.contains("fright")));
        assert_near(game[PLAYER].fatigue(), fatigue, 0.3);
        assert_eq!(
            ["standGain", "encumbDrainGain"].map(|name| game.play(1.5).variable(name)),
            [1.0, 1.0]
        );
    }
}

#[test]
fn each_check_can_fail() {
    let quirks: [(&str, Quirk); 18] = [
        ("iniRan", |world| {
            world.broken_command = Some("RunBatchScript");
            world.session.scripts_told_of_load.remove("aaRFScript");
        }),
        ("settingsTake", |world| world.broken_command = Some("SetNumericGameSetting")),
        ("speedAndWeight", |world| world.broken_command = Some("ModPCMovementSpeed")),
        ("references", |world| world.broken_command = Some("IsFormValid")),
        ("onPlayer", |world| {
            world.broken_command = Some("AddSpellNS");
            world[PLAYER].effects.clear();
        }),
        ("onNeighbour", |world| {
            world.broken_command = Some("AddSpellNS");
            world[NEIGHBOUR].effects.clear();
        }),
        ("limitHolds", |world| world.broken_command = Some("ModAVMod")),
        ("returnRate", |world| {
            world.settings.set("fFatigueReturnBase", 4.0);
        }),
        ("burnRate", |world| world.broken_command = Some("ModAVMod")),
        ("tripFalls", |world| world[PLAYER].lacks_ragdoll = true),
        ("tripEnds", |world| {
            if world[PLAYER].is_down {
                world[PLAYER].set_fatigue(-9.0);
            }
        }),
        ("staggerEnds", |world| world[PLAYER].is_frozen = true),
        ("drinksLast", |world| {
            world.potions.insert(WINE, vec![0.0]);
        }),
        ("lineIsSaid", |world| world.broken_command = Some("Say")),
        ("lineIsSaid", |world| world.lacks_voice_files = true),
        ("spellLands", |world| world.broken_command = Some("MoveToMarker")),
        ("spellLands", |world| world[NEIGHBOUR].magic = world[PLAYER].magic.clone()),
        ("spellEnds", |world| world.broken_command = Some("Dispel")),
    ];
    for (name, quirk) in quirks {
        let failed = failures(started("fright=1", quirk).play_with(30.0, quirk));
        assert!(failed.iter().any(|check| check == name), "{name} is not among {failed:?}");
    }
}

#[test]
fn combat_water_a_horse_or_a_load_ends_it_and_leaves_no_wound() {
    let mishaps: [fn(&mut Game); 4] = [
        |game| game[PLAYER].is_in_combat = true,
        |game| game[PLAYER].posture = Posture::Swimming,
        |game| game[PLAYER].posture = Posture::Mounted,
        |game| *game = game.saved_and_loaded(),
    ];
    for mishap in mishaps {
        for seconds in [0.0, 0.5, 3.0] {
            let mut game = started("fright=1", |_| ());
            mishap(game.play(seconds));
            assert_eq!(game.play(0.1)[PLAYER].current(AV::RESIST_MAGIC), 0.0);
            let events = game.play(30.0).take_events();
            assert!(events.iter().any(
                |event| matches!(event, Event::Message(text) if text.words.contains("stand still"))
            ));
            assert!(
                !events.contains(&Event::Fell(PLAYER)) && game[PLAYER][AV::HEALTH].damage == -5.0
            );
            assert_eq!(game.quest_variable("aaRFSelfTest", "lineIsSaid"), Some(0.0));
        }
    }
}

#[test]
fn a_bonus_to_health_that_ends_meanwhile_does_not_kill() {
    let mut game = started("healthDrainGain=0", |_| ());
    game[PLAYER][AV::HEALTH].max_modifier = 100.0;
    game[PLAYER][AV::HEALTH].damage = -150.0;
    game.play(3.0)[PLAYER][AV::HEALTH].max_modifier = 0.0;
    assert_eq!(game.play(27.0)[PLAYER].current(AV::HEALTH), 1.0);
}

#[test]
fn what_a_script_has_put_on_the_bar_fails_no_check() {
    for amount in [40.0, -40.0] {
        let mut game = started("", |_| ());
        game[PLAYER][AV::FATIGUE].script = amount;
        assert_eq!(failures(game.play(30.0)), [""; 0], "{amount}");
    }
}

/// Returns the checks that were left untried. It asserts that none failed, and that the player
/// was told the right number of untried checks.
fn left_untried(game: &mut Game) -> Vec<String> {
    let mut untried = Vec::new();
    let mut told = None;
    for (_, event) in &game.events {
        match event {
            Event::Console(text) if text.values == [3.0] => {
                untried.push(text.words.split(' ').nth(3).unwrap().to_owned());
            }
            Event::MessageBox(text) => told = text.values.get(2).copied(),
            _ => {}
        }
    }
    assert_eq!(failures(game), [""; 0]);
    assert_eq!(told, Some(untried.len() as f64));
    untried
}

#[test]
fn magic_that_acts_on_fatigue_leaves_the_rates_untried() {
    for (effect, magnitude) in [
        (Magic::RESTORE_FATIGUE, 2.0),
        (Magic::RESTORE_FATIGUE, 500.0),
        (Magic::DAMAGE_FATIGUE, 6.0),
    ] {
        let mut game = started("", |_| ());
        game[PLAYER].receive(MagicSource::Potion, effect, magnitude, 60.0);
        let untried = left_untried(game.play(30.0));
        assert!(untried.contains(&"returnRate".to_owned()), "{magnitude}: {untried:?}");
    }
}

#[test]
fn fast_healing_leaves_the_limit_untried() {
    let mut game = started("", |_| ());
    game.play_with(30.0, |world| world[PLAYER].restore(AV::HEALTH, 10.0 / 60.0));
    assert_eq!(left_untried(&mut game), ["limitHolds"]);
}
