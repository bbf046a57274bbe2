//! What is changed by default, what on request, and what never.

use crate::plugins::{named, plugin};
use crate::repairs::{DISEASE, effect, turns, with_max};
use crate::sandbox::Sandbox;
use crate::saves::{FATIGUE, TestSave};

const SPEED: usize = 4;
const ENCUMBRANCE: usize = 11;

#[test]
fn a_bonus_and_drains_on_other_values_are_cleared_only_by_name() {
    let save = TestSave::default().with(|save| {
        save.script[FATIGUE] = 9.0;
        save.script[SPEED] = -20.0;
        save.script[0] = -3.0;
        save.script[1] = 5.0;
    });
    turns(&save, "", &save)
        .says("Speed by -20")
        .says("--clear Speed")
        .says("--clear Fatigue")
        .omits("Intelligence");
    let cleared = save.clone().with(|save| {
        save.script[FATIGUE] = 0.0;
        save.script[SPEED] = 0.0;
    });
    turns(&save, "--clear speed,Intelligence --clear Fatigue", &cleared).says("--clear Strength");
    Sandbox::new().run("repair a.ess --clear Sped").rejects(
        "invalid value 'Sped' for '--clear <NAME>': no attribute, skill or other value \
            has this name; did you mean `Speed`?",
    );
}

#[test]
fn tiredness_is_refilled_only_on_request_and_the_base_never_changes() {
    let save = TestSave::default().with(|save| save.stored_fatigue = 7);
    turns(&save, "--restore", &save.clone().with(|save| save.fatigue_damage = 0.0))
        .says("a stored +7");
}

#[test]
fn other_actors_are_cleared_on_request_but_for_the_dead_and_the_games_own() {
    let with_drains = |amount: f32| {
        let spared = TestSave::default().actor(0x500, false, true, -9.0).actor(
            0x0001_8C6A,
            false,
            false,
            -200.0,
        );
        spared
            .actor(0x501, false, false, 110.0)
            .actor(0x502, false, false, amount)
            .actor(0x503, true, false, amount)
    };
    turns(&with_drains(-30.0), "", &with_drains(-30.0))
        .says("2 living actors")
        .says("--all-actors");
    turns(&with_drains(-30.0), "--all-actors", &with_drains(0.0))
        .says("actor 00000503's Fatigue from -30 to 0");
}

#[test]
fn a_record_that_does_not_decode_is_reported_and_never_written_to() {
    let with_drain = |amount| {
        TestSave::drained(amount)
            .actor(0x500, false, false, -9.0)
            .with(|save| save.records[0].3.push(0))
    };
    turns(&with_drain(40.0), "--all-actors", &with_drain(-0.0))
        .says("Could not decode 1 actor")
        .says("00000500");
}

#[test]
fn a_max_modifier_is_cleared_by_default_only_if_no_effect_can_own_it() {
    let feather = (0x901, 0, -50.0);
    let disease = (DISEASE, 0, -5.0);
    turns(&with_max(-30.0, &[]), "", &with_max(0.0, &[])).says("no active effect explains");
    let healthy = with_max(-5.0, &[feather, disease]);
    turns(&healthy, "", &healthy).says("Nothing to repair");
    for (save, words) in [
        (with_max(-30.0, &[feather]), "no active effects add up to that"),
        (with_max(-30.0, &[disease]), "no active effects add up to that"),
        (with_max(30.0, &[]), "the active effects add up to +0"),
    ] {
        turns(&save, "", &save).says(words).says("--data DIR --fix-max");
    }
}

#[test]
fn the_plugins_name_the_rightful_causes_and_give_the_right_value() {
    let effects = [
        (DISEASE, 0, -5.0),
        (0x900, 0, 30.0),
        (0x901, 0, -50.0),
        (0x901, 1, 10.0),
        (0xFF00_0001, 0, 40.0),
    ];
    let save = |max| {
        with_max(max, &effects).with(|save| {
            save.plugins.push("Patch.esp");
            save.created.push((
                *b"ALCH",
                0xFF00_0001,
                [named("FULL", "Brew"), effect("FOFA")].concat(),
            ));
        })
    };
    (turns(&save(45.0), "--data Data --fix-max", &save(45.0)))
        .says("Porphyric Hemophilia, -5")
        .says("Vigour, +10")
        .says("Brew, +40")
        .omits("Warrior");
    turns(&save(20.0), "--data Data", &save(20.0)).says("add up to +45. To fix it: --fix-max");
    turns(&save(20.0), "--data Data --fix-max", &save(45.0));
}

#[test]
fn nothing_is_corrected_while_an_effect_is_unknown() {
    for (plugin, item, words) in [
        ("Absent.esp", 0x0100_0800, "the Data folder lacks Absent.esp"),
        ("Patch.esp", 0x0100_0800, "01000800 in Patch.esp"),
        ("Broken.esp", DISEASE, "cannot read Data/Broken.esp"),
    ] {
        let save = with_max(-30.0, &[(item, 0, -5.0)]).with(|save| save.plugins.push(plugin));
        turns(&save, "--data Data --fix-max", &save).says("cannot be checked").says(words);
    }
}

#[test]
fn an_active_realistic_fatigue_plugin_is_a_warning() {
    let save = TestSave::default().with(|save| save.plugins.push("Realistic Fatigue-hard.esp"));
    turns(&save, "", &save).warns(
        "Realistic Fatigue-hard.esp was still active. Versions before 2.0 drain again, or \
            leave a bonus when they give back what was cleared: remove those before you repair. \
            rf-gen's own build is safe.",
    );
}

#[test]
fn clear_takes_the_harm_on_a_value_and_leaves_its_bonus() {
    // Each value has its number, and an amount that hurts.
    let values = [
        ("Speed", SPEED, -20.0),
        ("Encumbrance", ENCUMBRANCE, 20.0),
        ("Athletics", 13, -20.0),
        ("CastingPenalty", 44, 20.0),
        ("Blindness", 45, 20.0),
        ("Paralysis", 48, 1.0),
        ("Silence", 49, 1.0),
        ("Confusion", 50, 20.0),
        ("StuntedMagicka", 57, 1.0),
        ("ResistFire", 61, -20.0),
        ("Darkness", 70, 20.0),
    ];
    for (name, index, harm) in values {
        let flag = format!("--clear {name}");
        let script_bonus = TestSave::default().with(|save| save.script[index] = -harm);
        turns(&script_bonus.clone().with(|save| save.max[index] = harm), &flag, &script_bonus);

        let other_bonuses = TestSave::default().with(|save| {
            save.max[index] = -harm;
            save.damage[index] = -harm;
        });
        turns(&other_bonuses.clone().with(|save| save.script[index] = harm), &flag, &other_bonuses);
    }
}

#[test]
fn clear_leaves_the_values_that_only_keep_count() {
    let flag = "--clear Aggression,Confidence,Energy,Responsibility,Bounty,Fame,Infamy,Vampirism";
    for amount in [-3.0, 3.0] {
        let save = TestSave::default().with(|save| {
            for index in (33..=39).chain([69]) {
                save.script[index] = amount;
                save.max[index] = amount;
                save.damage[index] = amount;
            }
        });
        turns(&save, flag, &save).says("Nothing to repair");
    }
}

/// The script modifiers are those on Strength, Intelligence, Agility and Personality.
fn with_four(amounts: [f32; 4]) -> TestSave {
    let mut save = TestSave::default();
    for (index, amount) in [0, 1, 3, 6].into_iter().zip(amounts) {
        save.script[index] = amount;
    }
    save
}

/// Checks that the flags which the notes offer, all together, turn `before` into `after`.
#[track_caller]
fn advice_turns(before: &TestSave, after: &TestSave) {
    let sandbox = Sandbox::new();
    sandbox.write("a.ess", before.bytes());
    let report = sandbox.run("repair a.ess --dry-run --format json").json();
    let notes = report["saves"][0]["notes"].as_array().unwrap();
    let flags: Vec<&str> = notes.iter().map(|note| note["flag"].as_str().unwrap()).collect();
    turns(before, &flags.join(" "), after);
}

#[test]
fn the_advice_keeps_the_games_own_modifiers_beneath_drains() {
    let gift = [2.0, 2.0, 2.0, -2.0];
    advice_turns(&with_four([-8.0, 2.0, -8.0, -12.0]), &with_four(gift));
    advice_turns(&with_four([-10.0; 4]), &TestSave::default());
    // This drain of 2 hides the game's +2 on Strength.
    advice_turns(&with_four([0.0, 2.0, 2.0, -2.0]), &with_four(gift));
    advice_turns(&with_four([0.0, 0.0, 0.0, -2.0]), &TestSave::default());
}

#[test]
fn clearing_some_of_the_four_values_keeps_the_games_share_of_each() {
    let drained = with_four([-8.0, -3.0, 7.0, -2.0]);
    turns(&drained, "--clear Strength,Agility,Personality", &with_four([2.0, -3.0, 7.0, -2.0]))
        .says("Intelligence by -5");
}

/// The effects are a disease of -5 on the bar, a Feather of 50, and four abilities.
fn with_many_effects(max: f32) -> TestSave {
    let mut effects = vec![(DISEASE, 0, -5.0), (0x901, 0, -50.0)];
    effects.extend([5.0, 10.0, 20.0, 40.0].map(|magnitude| (0x900, 0, magnitude)));
    with_max(max, &effects)
}

#[test]
fn among_many_effects_a_short_bar_is_judged_only_with_the_plugins() {
    let healthy = with_many_effects(-5.0);
    for max in [-5.0, -30.0, -50.0] {
        let save = with_many_effects(max);
        turns(&save, "", &save)
            .says("may not be healthy")
            .says("cannot be judged without the game's plugins: among 6 active effects")
            .says("To fix it: --data DIR --fix-max");
        turns(&save, "--data Data --fix-max", &healthy).omits("cannot be");
    }
    for max in [0.0, 30.0] {
        let save = with_many_effects(max);
        turns(&save, "", &save).says("Nothing to repair");
    }
}

#[test]
fn among_many_effects_other_harm_passes_only_if_one_effect_has_its_size() {
    let slowed_by = |amount: f32| with_many_effects(0.0).with(|save| save.max[SPEED] = -amount);
    turns(&slowed_by(5.0), "", &slowed_by(5.0)).says("Nothing to repair");
    turns(&slowed_by(30.0), "", &slowed_by(30.0))
        .says("Speed is -30. That cannot be judged")
        .says("To fix it: --data DIR --clear Speed");

    let burdened = with_many_effects(0.0).with(|save| save.max[ENCUMBRANCE] = 30.0);
    turns(&burdened, "", &burdened).says("Encumbrance is +30. That cannot be judged");
}

#[test]
fn many_effects_do_not_hide_a_drain_when_the_game_lacks_a_plugin() {
    let save = with_many_effects(-30.0).with(|save| save.plugins.push("Absent.esp"));
    let sandbox = Sandbox::with_game();
    sandbox.write("game/data/Oblivion.esm", plugin(&[], &[]));
    sandbox.write("a.ess", save.bytes());
    sandbox.in_game("repair a.ess").ok().says("may not be healthy").says("lacks Absent.esp");
}
