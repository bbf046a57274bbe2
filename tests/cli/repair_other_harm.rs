//! Harm to other values than Fatigue, the animation timer, and saves where they really are.

use crate::games::SAVES;
use crate::plugins::plugin;
use crate::repairs::{DISEASE, spell, turns, with_max};
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

#[test]
fn each_harm_gets_a_note_whose_flag_clears_it() {
    let healthy = TestSave::default();
    for (index, name, harm) in [
        (0, "Strength", -20.0),
        (8, "Health", -9.0),
        (11, "Encumbrance", 60.0),
        (26, "Acrobatics", -3.0),
        (48, "Paralysis", 1.0),
        (61, "ResistFire", -50.0),
    ] {
        let flag = format!("--clear {name}");
        let script = healthy.clone().with(|save| save.script[index] = harm);
        for harmed in [script, healthy.clone().with(|save| save.max[index] = harm)] {
            turns(&harmed, "", &harmed).says(&format!("To fix it: {flag}"));
            turns(&harmed, &flag, &healthy).omits("To fix it");
        }
        let blessed = healthy.clone().with(|save| {
            save.script[index] = -harm;
            save.max[index] = -harm;
        });
        turns(&blessed, "", &blessed).says("Nothing to repair");
    }
    let damaged = healthy.clone().with(|save| {
        save.damage[3] = -4.0;
        save.damage[13] = -7.0;
    });
    turns(&damaged, "", &damaged).says("--clear Athletics").omits("Agility");
    turns(&damaged, "--clear Athletics,Agility", &healthy.with(|save| save.damage[3] = -4.0));
}

#[test]
fn what_the_game_itself_gives_stays() {
    let gift = TestSave::default()
        .with(|save| save.script[..7].copy_from_slice(&[2.0, 2.0, 0.0, 2.0, 0.0, 0.0, -2.0]));
    turns(&gift, "--clear Strength,Personality", &gift).says("Nothing to repair");
    let drained = gift.clone().with(|save| save.script[0] = -18.0);
    turns(&drained, "", &drained).says("Strength by -20");
    turns(&drained, "--clear Strength", &gift);
    let sandbox = Sandbox::new();
    sandbox.write("a.ess", drained.bytes()).run("repair a.ess --clear Strength").ok();
    sandbox.run("repair a.ess --undo").ok();
    assert!(sandbox.read("a.ess") == drained.bytes());
}

#[test]
fn the_share_of_an_effect_in_force_is_never_cleared() {
    let effects = [(0x902, 0, -5.0), (0x902, 1, 30.0), (0x902, 2, 0.0), (0x902, 3, -25.0)];
    let ill = with_max(0.0, &effects).with(|save| {
        save.max[0] = -5.0;
        save.max[11] = 30.0;
        save.max[48] = 1.0;
        save.max[61] = -25.0;
    });
    let all = "--clear Strength,Encumbrance,Paralysis,ResistFire";
    turns(&ill, &format!("--data Data {all}"), &ill).says("Nothing to repair");
    let worse = ill.clone().with(|save| {
        save.max[0] = -12.0;
        save.max[48] = 0.0;
    });
    turns(&worse, "", &worse).says("To fix it: --data DIR --clear Strength");
    turns(&worse, all, &worse).says("To fix it: --data DIR").omits("--clear");
    turns(&worse, &format!("--data Data {all}"), &ill.with(|save| save.max[48] = 0.0));
}

#[test]
fn the_games_plugins_are_used_unasked() {
    let sandbox = Sandbox::with_game();
    let path = format!("{SAVES}/a.ess");
    sandbox.write("game/data/Oblivion.esm", plugin(&[], &[spell(DISEASE, "Fever", 1, &["DRFA"])]));
    sandbox.write(&path, with_max(-30.0, &[(DISEASE, 0, -5.0)]).bytes());
    sandbox.in_game("inspect --latest").ok().says("Fever DRFA").omits("--data");
    sandbox.in_game("repair --latest").ok().says("To fix it: --fix-max");
    sandbox.in_game("repair --latest --fix-max").ok();
    assert!(sandbox.read(&path) == with_max(-5.0, &[(DISEASE, 0, -5.0)]).bytes());
    sandbox.run_with(&["repair", &path, "--fix-max"]).exits(2).complains("give --data");
}

#[test]
fn a_missing_plugin_cannot_make_an_ability_own_a_modifier() {
    let save =
        |max| with_max(max, &[(0x900, 0, 30.0)]).with(|save| save.plugins.push("Absent.esp"));
    turns(&save(30.0), "--data Data --fix-max", &save(0.0));
}

#[test]
fn a_lowered_base_shows_as_negative() {
    let save = TestSave::default().with(|save| save.stored_fatigue = -60);
    turns(&save, "", &save).says("a stored -60");
    let shown =
        Sandbox::new().write("a.ess", save.bytes()).run("inspect a.ess --format json").json();
    assert_eq!(shown["fatigue"]["base"], 170.0);
}

#[test]
fn the_animation_timer_is_reset_only_on_request_and_only_when_it_is_high() {
    let at = |seconds| TestSave::default().with(|save| save.timer = seconds);
    turns(&at(131_071.0), "--fix-animations", &at(131_071.0)).says("Nothing to repair");
    turns(&at(131_072.0), "", &at(131_072.0)).says("To fix it: --fix-animations");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ess", at(524_288.0).bytes())
        .run("repair a.ess --fix-animations")
        .ok()
        .says("from 524288 to 8 seconds");
    assert!(sandbox.read("a.ess") == at(8.0).bytes());
    sandbox.run("repair a.ess --undo").ok();
    assert!(sandbox.read("a.ess") == at(524_288.0).bytes());
}

#[test]
fn version_126_has_five_more_bytes_of_the_player() {
    let newer = |save: TestSave| {
        save.with(|save| {
            save.version = 126;
            save.player_tail = vec![1; 5];
        })
    };
    turns(&newer(TestSave::drained(40.0)), "", &newer(TestSave::default()));
}

#[test]
fn subfolders_are_named_or_entered() {
    let sandbox = Sandbox::new();
    let drained = TestSave::drained(40.0).bytes();
    sandbox.write("saves/Thief/old/a.ess", &drained).write("saves/Mage/a.ess", &drained);
    sandbox.run("repair saves --recursive --dry-run").ok().says("2 saves: 2 to change");
    let skipped = sandbox.write("saves/b.ess", &drained).run("repair saves").ok();
    skipped.complains("saves/Thief/old holds saves too, and was skipped; --recursive goes into it");
    sandbox.run("repair saves --recursive").ok().says("3 saves: 2 changed");
}

#[test]
fn a_russian_name_is_legible() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.ess",
        TestSave::default().with(|save| save.name = b"\xC7\xEE\xFF".to_vec()).bytes(),
    );
    sandbox.run("inspect a.ess --code-page 1251").ok().says("Зоя");
}
