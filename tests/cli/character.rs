//! The character that `simulate` takes from a save.

use std::io::Write;

use serde_json::Value;

use crate::games::SAVES;
use crate::plugins::{field, flagged_record, plugin, record};
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

const ENCUMBRANCE: usize = 11;
const SIMULATE: &str = "simulate --latest --activity stand --seconds 1 --format json";

/// Returns a DATA field that has `weight` at `offset`, and other bytes around it.
fn data(offset: usize, weight: f32) -> Vec<u8> {
    field("DATA", &[&vec![7; offset][..], &weight.to_le_bytes(), &[7; 2]].concat())
}

fn item(tag: &str, id: u32, offset: usize, weight: f32) -> Vec<u8> {
    record(tag, id, &[data(offset, weight)])
}

/// Returns the character of `save`, in a game whose master has `records` and whose last plugin has `patch`.
fn character(records: &[Vec<u8>], patch: &[Vec<u8>], save: TestSave) -> Value {
    let sandbox = Sandbox::with_game();
    sandbox.write("game/data/Oblivion.esm", plugin(&[], records));
    sandbox.write("game/data/Other.esp", plugin(&["Oblivion.esm"], &[]));
    sandbox.write("game/data/Patch.esp", plugin(&["Oblivion.esm"], patch));
    let save = save.with(|save| save.plugins.extend(["Other.esp", "Patch.esp"]));
    let run = sandbox.write(&format!("{SAVES}/a.ess"), save.bytes()).in_game(SIMULATE).ok();
    run.complains("is an estimate").json()["character"].clone()
}

#[test]
fn each_kind_of_item_has_its_weight_in_its_own_place() {
    let kinds = [
        ("ALCH", 0),
        ("INGR", 0),
        ("CLOT", 4),
        ("MISC", 4),
        ("KEYM", 4),
        ("SLGM", 4),
        ("APPA", 5),
        ("SGST", 5),
        ("BOOK", 6),
        ("ARMO", 10),
        ("AMMO", 12),
        ("WEAP", 24),
        ("LIGH", 28),
    ];
    let mut records = Vec::new();
    let mut save = TestSave::default();
    for ((tag, offset), id) in kinds.into_iter().zip(0x800..) {
        records.push(item(tag, id, offset, 1.5));
        save.inventory.push((id, 2, false));
    }
    let found = character(&records, &[], save);
    assert_eq!(found["load"], 39.0);
    assert_eq!(found["weapon"], Value::Null);
}

#[test]
fn overrides_starting_items_quest_items_and_made_things_all_count_as_in_the_game() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&data(24, 30.0)).unwrap();
    let packed =
        [&(data(24, 30.0).len() as u32).to_le_bytes()[..], &packer.finish().unwrap()].concat();
    let starts_with =
        |id: u32, count: u32| field("CNTO", [id, count].map(u32::to_le_bytes).as_flattened());
    let master = [
        item("WEAP", 0x800, 24, 9.0),
        item("CLOT", 0x801, 4, 1000.0),
        flagged_record("MISC", 0x802, 0x400, &data(4, 500.0)),
        record("NPC_", 7, &[starts_with(0x801, 5)]),
    ];
    let patch = [
        flagged_record("WEAP", 0x800, 0x4_0000, &packed),
        item("MISC", 0x0100_0900, 4, 4.0),
        record("NPC_", 7, &[starts_with(0x801, 1), starts_with(0x0100_0900, 3)]),
    ];
    let save = TestSave::default().with(|save| {
        save.inventory = vec![
            (0x800, 1, true),
            (0x801, -1, false),
            (0x802, 1, false),
            (0x0200_0900, 2, false),
            (0xFF00_0001, 4, false),
        ];
        save.created.push((*b"ALCH", 0xFF00_0001, data(0, 0.5)));
        save.max[ENCUMBRANCE] = -10.0;
        save.health_damage = -30.0;
    });
    let found = character(&master, &patch, save);
    // The sword, five of the patch's things, four potions and a Feather. Health is twice Endurance.
    assert_eq!(
        [&found["load"], &found["weapon"], &found["health"]],
        [30.0 + 20.0 + 2.0 - 10.0, 30.0, 0.75]
    );
}

#[test]
fn skill_lightens_one_worn_piece_of_armour() {
    let armour = |id, flags, weight| {
        record("ARMO", id, &[field("BMDT", &[0, 0, flags, 0]), data(10, weight)])
    };
    for (skills, load) in [(74, 88.0), (75, 60.0), (100, 40.0)] {
        let save = TestSave::default().with(|save| {
            save.skills = skills;
            save.inventory = vec![(0x800, 2, true), (0x801, 1, true)];
        });
        assert_eq!(
            character(&[armour(0x800, 0x80, 40.0), armour(0x801, 0, 8.0)], &[], save)["load"],
            load
        );
    }
}

#[test]
fn without_a_plugin_the_load_is_assumed() {
    let sandbox = Sandbox::with_game();
    let save = TestSave::default().with(|save| save.plugins.push("Gone.esp"));
    sandbox.write(&format!("{SAVES}/a.ess"), save.bytes()).in_game(SIMULATE).ok().warns(
        "a load of 100 is assumed, since the Data folder lacks Gone.esp, which the save uses; give \
         --load the weight that you carry",
    );
}
