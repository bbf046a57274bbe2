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

fn nonsensical_ini(random: &mut Rng) -> Vec<u8> {
    let mut lines = String::new();
    for setting in BUILT_IN.table.all() {
        let (least, most) = (setting.range.0.to_string(), setting.range.1.to_string());
        let huge = "9".repeat(45) + ".0";
        let value = pick(
            random,
            &[
                &*least,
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
            ],
        );
        lines += &format!("set aaRF.{} to {value}\n", setting.name);
    }
    lines += "set aaRF.iniLoaded to 1";
    lines.truncate(if random.u8(..4) == 0 { random.usize(..lines.len()) } else { lines.len() });
    lines.into_bytes()
}

/// It follows the four of the core.
const NEEDS_QUEST: usize = 4;

fn disturb(game: &mut Game, random: &mut Rng) {
    let (who, count) = (random.usize(..game.actors.len()), game.actors.len());
    let values = [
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
    let postures = [
        Posture::Standing,
        Posture::Standing,
        Posture::Seated,
        Posture::Asleep,
        Posture::Mounted,
        Posture::Diving,
    ];
    let actor = &mut game[who];
    match random.u8(..15) {
        0 | 1 => {
            let value = &mut actor[pick(random, &values)];
            value.max = pick(
                random,
                &[0.0, 0.0, -value.base, 0.001 - value.base, -33.0 - value.base, -1e6, 1e6],
            );
        }
        2 => actor
            .restore(pick(random, &[AV::HEALTH, AV::FATIGUE]), pick(random, &[-1e4, -95.0, 1e4])),
        3 => actor.position = [(); 3].map(|()| 4e5 * (random.f64() - 0.5)),
        4 => actor.posture = pick(random, &postures),
        5 => {
            (actor.heading, actor.is_running, actor.slope) =
                (Some(Direction::Backward), random.bool(), 2.0 * random.f64() - 1.0)
        }
        6 => (actor.is_in_combat, actor.has_weapon_out) = (random.bool(), true),
        7 if who != PLAYER => {
            (actor.is_unloaded, actor.is_dead, actor.effects) =
                (random.bool(), random.u8(..5) == 0, Vec::new())
        }
        8 => actor.partner = Some(random.usize(..count)),
        9 => actor.flight = Some((3000.0 * random.f64(), 0.0)),
        11 => {
            let source = pick(random, &[Source::Spell, Source::Disease, Source::Potion]);
            actor.receive(source, *b"DEMO", 20.0, 100.0 * random.f64());
        }
        12 => actor.enemy = random.bool().then(|| random.usize(..count)),
        13 => {
            game.time_scale = pick(random, &[0.0, -30.0, 30.0, 1e6]);
            game.hours_slept += pick(random, &[0.0, 1.0, 24.0]);
        }
        10 => game.pass_hours(30.0 * random.f64()),
        _ => {
            let all_on = ini_of(&settings(Preset::Realism, OTHER_OPTIONS));
            let files = [None, Some(all_on), Some(nonsensical_ini(random))];
            game.set_ini(random.choice(files).flatten());
            game.session.told_of_load.clear();
        }
    }
}

#[test]
fn no_script_stops_and_nothing_is_left_but_tiredness() {
    let mut unstarted =
        Game::unstarted(&settings(Preset::Hard, "offerRepair=0"), actor(Species::Man, 40.0, 100.0));
    SPECIES.into_iter().for_each(|species| _ = unstarted.add(actor(species, 40.0, 50.0)));
    for seed in 0..40 {
        let (mut game, random) = (unstarted.clone(), &mut Rng::with_seed(seed));
        game.precision = pick(random, &[Precision::Single, Precision::Double]);
        for _ in 0..120 {
            disturb(&mut game, random);
            let before = game.actors.clone();
            let is_on =
                |game: &Game, switches: &[&str]| switches.iter().any(|it| game.variable(it) != 0.0);
            let needs = ["needSleep", "needFood", "needDrink", "disease"];
            let had_needs = is_on(&game, &needs) || game.quests[NEEDS_QUEST].is_running;
            for _ in 0..12 {
                game.frame(pick(random, &[0.0, 1e-9, 0.016, 0.016, 0.1, 0.3, 10.0])).unwrap();
            }
            assert!(game.faults.is_empty(), "seed {seed}: {:?}", game.faults);
            for (who, (mut old, mut new)) in before.into_iter().zip(game.actors.clone()).enumerate()
            {
                assert!(new.values.iter().all(|it| it.damage.is_finite()), "seed {seed}");
                old[AV::FATIGUE].damage = new[AV::FATIGUE].damage;
                if who == PLAYER && (had_needs || is_on(&game, &needs)) {
                    old[AV::HEALTH].damage = new[AV::HEALTH].damage;
                    old[MAGICKA].damage = new[MAGICKA].damage;
                }
                // A weakness in force accounts for its share, and gives it back when it runs out.
                for actor in [&mut old, &mut new] {
                    let weaknesses = actor.magic.iter().filter(|it| &it.effect == b"WKMA");
                    let taken: f64 = weaknesses.map(|it| it.magnitude).sum();
                    actor[AV::RESIST_MAGIC].max += taken as f32;
                }
                // The player's bar follows the attributes.
                if who == PLAYER || old.species == Species::Horse {
                    old[AV::FATIGUE].base = new[AV::FATIGUE].base;
                }
                assert_eq!(old.values, new.values, "seed {seed}");
            }
        }
        game.reload("staggerGain=0").play(2.0);
        assert!(
            game.actors.iter().all(|actor| !actor.is_frozen || actor.is_unloaded && actor.is_dead),
            "seed {seed}"
        );
    }
}

#[test]
fn a_setting_zeroed_in_the_console_stops_no_script() {
    let mut game =
        Game::new(&format!("slowing=1 slopes=1 muscleRecovery=1 {OTHER_OPTIONS}"), 100.0);
    game.walk(PLAYER)[PLAYER].slope = 0.1;
    // Backwards, so that each tuning value is zeroed while its option is still on.
    for setting in BUILT_IN.table.all().collect::<Vec<_>>().into_iter().rev() {
        game.console(&format!("set aaRF.{} to 0", setting.name)).unwrap();
        game[PLAYER].receive(Source::Potion, *b"FOFA", 20.0, 2.0);
        assert!(game.play(1.1)[PLAYER].fatigue().is_finite());
    }
}
