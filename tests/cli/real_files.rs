//! Tests against real saves and independent checkers, which are not in this repository.
//!
//! `RF_GEN_SHARED` names a folder that holds `saves/*.ess`, `tools/esp_probe.py` and
//! `tools/ess_probe.py`. `RF_GEN_SAVES` may name another folder of healthy saves.

use std::path::PathBuf;

use crate::sandbox::{Run, Sandbox};

fn shared(name: &str) -> PathBuf {
    let folder = std::env::var_os("RF_GEN_SHARED").expect("set RF_GEN_SHARED");
    std::path::absolute(folder).unwrap().join(name)
}

fn probe(sandbox: &Sandbox, tool: &str, arguments: &str) -> Run {
    let mut command = sandbox.command("python3");
    command.arg("-B").arg(shared("tools").join(tool)).args(arguments.split(' '));
    Run::from(command.output().unwrap()).ok()
}

/// Where others in `real.ess` have a script modifier of 0, and whether a drain there must be spared:
/// on the dead, and on the actor whom Shivering Isles drains. The checker prints no life state.
fn empty_slots(sandbox: &Sandbox) -> Vec<(usize, bool)> {
    let program = "
import json, ess_probe as probe
save = probe.parse_save(open('real.ess', 'rb').read())
actors = [probe.parse_actor(save, it) for it in save.actor_records() if it.form_id != 0x14]
print(json.dumps([
    (slot.offset, actor.life_state == 2 or actor.record.form_id == 0x18C6A)
    for actor in actors if (slot := actor.script.get(probe.FATIGUE)) and slot.value == 0
]))";
    let mut command = sandbox.command("python3");
    command.env("PYTHONPATH", shared("tools")).args(["-B", "-c", program]);
    serde_json::from_str(&Run::from(command.output().unwrap()).ok().stdout).unwrap()
}

fn real_saves() -> impl Iterator<Item = Vec<u8>> {
    let folder = std::env::var_os("RF_GEN_SAVES").map_or_else(|| shared("saves"), PathBuf::from);
    rf_gen::internals::repair::saves::by_name(&folder)
        .unwrap()
        .into_iter()
        .map(|path| std::fs::read(path).unwrap())
}

#[test]
#[ignore = "needs RF_GEN_SHARED"]
fn the_independent_checker_accepts_every_plugin() {
    let sandbox = Sandbox::new();
    sandbox.run("build --all").ok();
    sandbox.run("build --all --settings-only").ok();
    sandbox.run("build --preset realism --out options").ok();
    for language in crate::languages::LANGUAGES {
        sandbox.run(&format!("build --language {language} --out {language}")).ok();
    }
    let plugins: Vec<_> =
        sandbox.names("").into_iter().filter(|name| name.ends_with(".esp")).collect();
    assert_eq!(plugins.len(), 13);
    probe(&sandbox, "esp_probe.py", &format!("--pedantic {}", plugins.join(" ")));
}

#[test]
#[ignore = "needs RF_GEN_SHARED"]
fn real_saves_stay_as_they_are_and_planted_drains_come_out() {
    for original in real_saves() {
        let sandbox = Sandbox::new();
        sandbox.write("real.ess", &original).run("repair real.ess").ok();
        assert!(sandbox.tree("") == [("real.ess".to_owned(), original.clone())].into());

        probe(&sandbox, "ess_probe.py", "--inject script 40 real.ess drained.ess");
        sandbox.run("repair drained.ess").ok().says("from -40 to 0");
        assert!(sandbox.read("drained.ess") == original);
    }
}

#[test]
#[ignore = "needs RF_GEN_SHARED"]
fn every_actor_decodes_and_drains_planted_on_others_come_out() {
    let (mut spared, mut cleared) = (0, 0);
    for original in real_saves() {
        let sandbox = Sandbox::new();
        let theirs = probe(sandbox.write("real.ess", &original), "ess_probe.py", "real.ess").json();
        let ours = &sandbox.run("repair real.ess --all-actors --format json").json()["saves"][0];
        assert_eq!((&ours["status"], &ours["undecoded"]), (&"unchanged".into(), &0.into()));
        assert_eq!(ours["actors"], theirs["counts"]["actors"]);

        let (mut drained, mut expected) = (original.clone(), original);
        for (at, is_spared) in empty_slots(&sandbox) {
            drained[at..at + 4].copy_from_slice(&(-30.0_f32).to_le_bytes());
            if is_spared {
                expected[at..at + 4].copy_from_slice(&drained[at..at + 4]);
            }
            (spared, cleared) =
                (spared + usize::from(is_spared), cleared + usize::from(!is_spared));
        }
        sandbox.write("real.ess", &drained).run("repair real.ess --all-actors").ok();
        assert!(sandbox.read("real.ess") == expected);
    }
    println!("drains planted on NPCs and creatures: cleared {cleared}, spared {spared}");
    assert!(cleared > 0 && spared > 0);
}

#[test]
#[ignore = "needs RF_GEN_SHARED"]
fn healthy_saves_get_no_note_and_harm_planted_on_each_value_comes_out() {
    let program = "
import json, struct, ess_probe as probe
data = bytearray(open('real.ess', 'rb').read())
player = probe.parse_player(probe.parse_save(bytes(data)))
for value in (0, 2, 3, 4, 5, 8, 10, 11, 13, 26, 48):
    slot = player.script[value]
    struct.pack_into('<f', data, slot.offset, slot.value + (17 if value in (11, 48) else -17))
    open(f'{value}.ess', 'wb').write(data)
    struct.pack_into('<f', data, slot.offset, slot.value)";
    let clear = "Strength,Willpower,Agility,Speed,Endurance,Health,Encumbrance,Athletics,Acrobatics,Paralysis";
    for original in real_saves() {
        let sandbox = Sandbox::new();
        let mut command = sandbox.write("real.ess", &original).command("python3");
        Run::from(
            command
                .env("PYTHONPATH", shared("tools"))
                .args(["-B", "-c", program])
                .output()
                .unwrap(),
        )
        .ok();
        let healthy = sandbox.run("repair real.ess --dry-run --format json").ok().json();
        assert_eq!(healthy["saves"][0]["notes"], serde_json::json!([]));
        sandbox.run(&format!("repair . --clear {clear}")).ok().says("12 saves: 11 changed");
        assert!(
            sandbox
                .tree("")
                .iter()
                .all(|(name, bytes)| !name.ends_with(".ess") || *bytes == original)
        );
    }
}
