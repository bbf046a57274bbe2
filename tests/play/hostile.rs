//! Whatever the game throws at the scripts, they keep running and leave nothing behind.

use fastrand::Rng;
use rf_gen::internals::engine::Precision;
use rf_gen::internals::settings::Preset;

use crate::game::*;

const SPECIES: [Species; 5] =
    [Species::Man, Species::Woman, Species::Beast, Species::Horse, Species::Fish];

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Returns an INI with extreme and senseless values. One in four is cut short.
fn nonsensical_ini(random: &mut Rng) -> Vec<u8> {
    let huge = "9".repeat(45) + ".0";
    let mut lines = String::new();
    for setting in BUILT_IN.table.all() {
        let least = setting.range.0.to_string();
        let most = setting.range.1.to_string();
        // The ends of the range are listed twice, so that they are picked more often.
        let values: [&str; 12] = [
            &least,
            &least,
            &most,
            &most,
            "0",
            "1",
            "-1",
            "0.0000001",
            "6,5",
            &huge,
            "1 / 0",
            "<tag>",
        ];
        lines += &format!("set aaRF.{} to {}\n", setting.name, pick(random, &values));
    }
    lines += "set aaRF.iniLoaded to 1";
    if random.u8(..4) == 0 {
        lines.truncate(random.usize(..lines.len()));
    }
    lines.into_bytes()
}

const VALUES: [AV; 9] = [
    AV::STRENGTH,
    AV::HEALTH,
    AV::FATIGUE,
    AV::ENCUMBRANCE,
    AV::ENDURANCE,
    AV::AGILITY,
    AV::LUCK,
    AV::SPEED,
    MAGICKA,
];

const POSTURES: [Posture; 6] = [
    Posture::Standing,
    Posture::Standing,
    Posture::Seated,
    Posture::Asleep,
    Posture::Mounted,
    Posture::Diving,
];

/// Makes one random change to an actor, to the clock or to the INI.
fn disturb(game: &mut Game, random: &mut Rng) {
    let count = game.actors.len();
    let who = random.usize(..count);
    let actor = &mut game[who];
    match random.u8(..15) {
        0 | 1 => {
            let value = &mut actor[pick(random, &VALUES)];
            let base = value.base;
            value.max_modifier =
                pick(random, &[0.0, 0.0, -base, 0.001 - base, -33.0 - base, -1e6, 1e6]);
        }
        2 => {
            let value = pick(random, &[AV::HEALTH, AV::FATIGUE]);
            actor.restore(value, pick(random, &[-1e4, -95.0, 1e4]));
        }
        3 => {
            for coordinate in &mut actor.position {
                *coordinate = 4e5 * (random.f64() - 0.5);
            }
        }
        4 => actor.posture = pick(random, &POSTURES),
        5 => {
            actor.heading = Some(Direction::Backward);
            actor.is_running = random.bool();
            actor.slope = 2.0 * random.f64() - 1.0;
        }
        6 => {
            actor.is_in_combat = random.bool();
            actor.has_weapon_out = true;
        }
        7 if who != PLAYER => {
            actor.is_unloaded = random.bool();
            actor.is_dead = random.u8(..5) == 0;
            actor.effects.clear();
        }
        8 => actor.partner = Some(random.usize(..count)),
        9 => actor.airborne = Some(Airborne { height: 3000.0 * random.f64(), upward_speed: 0.0 }),
        10 => game.pass_hours(30.0 * random.f64()),
        11 => {
            let source =
                pick(random, &[MagicSource::Spell, MagicSource::Disease, MagicSource::Potion]);
            actor.receive(source, *b"DEMO", 20.0, 100.0 * random.f64());
        }
        12 => actor.enemy = if random.bool() { Some(random.usize(..count)) } else { None },
        13 => {
            game.time_scale = pick(random, &[0.0, -30.0, 30.0, 1e6]);
            game.hours_slept += pick(random, &[0.0, 1.0, 24.0]);
        }
        _ => {
            let all_on = ini_of(&settings(Preset::Realism, OTHER_OPTIONS));
            let files = [None, Some(all_on), Some(nonsensical_ini(random))];
            game.set_ini(random.choice(files).flatten());
            game.session.scripts_told_of_load.clear();
        }
    }
}

fn is_a_need_on(game: &Game) -> bool {
    let switches = ["needSleep", "needFood", "needDrink", "disease"];
    switches.iter().any(|switch| game.variable(switch) != 0.0)
}

/// Takes back what each Weakness to Magic has changed, as the game will when it runs out.
fn undo_weaknesses(actor: &mut Actor) {
    let weaknesses = actor.magic.iter().filter(|magic| magic.effect == Magic::WEAKNESS_TO_MAGIC);
    let taken: f64 = weaknesses.map(|magic| magic.magnitude).sum();
    actor[AV::RESIST_MAGIC].max_modifier += taken as f32;
}

/// Plays frames of odd lengths. No script may fail, or change a value that it has no right to.
fn play_and_check(game: &mut Game, random: &mut Rng, seed: u64) {
    let before = game.actors.clone();
    let had_needs = is_a_need_on(game) || game.is_quest_running("aaRFNeeds").unwrap();
    for _ in 0..12 {
        game.frame(pick(random, &[0.0, 1e-9, 0.016, 0.016, 0.1, 0.3, 10.0])).unwrap();
    }
    assert!(game.faults.is_empty(), "seed {seed}: {:?}", game.faults);

    for (who, mut old) in before.into_iter().enumerate() {
        let mut new = game[who].clone();
        assert!(new.values.iter().all(|value| value.damage.is_finite()), "seed {seed}");
        // Each change that is allowed is copied to the old actor, and the rest must be equal.
        old[AV::FATIGUE].damage = new[AV::FATIGUE].damage;
        if who == PLAYER && (had_needs || is_a_need_on(game)) {
            old[AV::HEALTH].damage = new[AV::HEALTH].damage;
            old[MAGICKA].damage = new[MAGICKA].damage;
        }
        // The player's bar follows the attributes, and the mod gives a horse a larger bar.
        if who == PLAYER || old.species == Species::Horse {
            old[AV::FATIGUE].base = new[AV::FATIGUE].base;
        }
        undo_weaknesses(&mut old);
        undo_weaknesses(&mut new);
        assert_eq!(old.values, new.values, "seed {seed}");
    }
}

#[test]
fn no_script_stops_and_nothing_is_left_but_tiredness() {
    let mut unstarted =
        Game::unstarted(&settings(Preset::Hard, "offerRepair=0"), actor(Species::Man, 40.0, 100.0));
    for species in SPECIES {
        unstarted.add(actor(species, 40.0, 50.0));
    }
    for seed in 0..40 {
        let mut game = unstarted.clone();
        let random = &mut Rng::with_seed(seed);
        game.precision = pick(random, &[Precision::Single, Precision::Double]);
        for _ in 0..120 {
            disturb(&mut game, random);
            play_and_check(&mut game, random, seed);
        }
        game.reload("staggerGain=0").play(2.0);
        for actor in &game.actors {
            let is_gone = actor.is_unloaded && actor.is_dead;
            assert!(is_gone || !actor.is_frozen, "seed {seed}");
        }
    }
}

#[test]
fn a_setting_zeroed_in_the_console_stops_no_script() {
    let mut game =
        Game::new(&format!("slowing=1 slopes=1 muscleRecovery=1 {OTHER_OPTIONS}"), 100.0);
    game.walk(PLAYER)[PLAYER].slope = 0.1;
    // The settings are taken in reverse, so that each number is zeroed while its option is on.
    for setting in BUILT_IN.table.all().collect::<Vec<_>>().into_iter().rev() {
        game.console(&format!("set aaRF.{} to 0", setting.name)).unwrap();
        game[PLAYER].receive(MagicSource::Potion, Magic::FORTIFY_FATIGUE, 20.0, 2.0);
        assert!(game.play(1.1)[PLAYER].fatigue().is_finite());
    }
}
