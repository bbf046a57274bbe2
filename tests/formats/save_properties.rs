//! Any save is either repaired to the right bytes or refused with the place of its damage.

use proptest::collection::vec;
use proptest::prelude::*;
use rf_gen::internals::base::Failure;
use rf_gen::internals::repair::{Request, plan};
use rf_gen::internals::save::Save;

use crate::saves::{INVENTORY_FLAG, PLACED_NPC, TestSave};
use crate::seeded;

/// An actor other than the player.
#[derive(Clone, Copy, Debug)]
struct Other {
    is_horse: bool,
    drain: f32,
}

fn drained_save(player_drain: f32, others: &[Other]) -> Vec<u8> {
    let is_dead = false;
    let mut save = TestSave::drained(player_drain);
    for (id, other) in (0x500..).zip(others) {
        save = save.actor(id, other.is_horse, is_dead, -other.drain);
    }
    save.bytes()
}

/// Returns a save with one NPC, whose change record has these `flags` and this `data`.
fn save_with_npc(flags: u32, data: Vec<u8>) -> Vec<u8> {
    TestSave::default().with(|save| save.records.push((0x500, PLACED_NPC, flags, data))).bytes()
}

fn all_actors() -> Request {
    Request { all_actors: true, ..Request::default() }
}

fn any_other() -> impl Strategy<Value = Other> {
    (any::<bool>(), 0.1..1e9_f32).prop_map(|(is_horse, drain)| Other { is_horse, drain })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_drains_come_out_to_the_undrained_bytes(
        player_drain in 0.1..1e9_f32,
        mut others in vec(any_other(), 0..9),
    ) {
        let mut bytes = drained_save(player_drain, &others);
        let repair = plan(&Save::parse(&bytes).unwrap(), &all_actors()).unwrap();
        repair.apply(&mut bytes).unwrap();

        // A drain is stored with its sign turned, so -0 gives the plain 0 that a repair writes.
        let no_drain = -0.0;
        for other in &mut others {
            other.drain = no_drain;
        }
        prop_assert_eq!(bytes, drained_save(no_drain, &others));
    }

    #[test]
    fn a_damaged_save_is_refused_or_repaired_to_one_that_needs_no_more(
        damage in vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), Just(0xFF)]), 1..12),
    ) {
        let others = [false, true].map(|is_horse| Other { is_horse, drain: 9.0 });
        let mut bytes = drained_save(40.0, &others);
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(save) = Save::parse(&bytes)
            && let Ok(first_repair) = plan(&save, &all_actors())
        {
            first_repair.apply(&mut bytes).unwrap();
            let second_repair = plan(&Save::parse(&bytes).unwrap(), &all_actors()).unwrap();
            prop_assert!(second_repair.changes.is_empty());
        }
    }
}

/// Returns the offset and the name of the part that an error says is cut short.
fn cut_part(failure: &Failure) -> Option<(usize, String)> {
    let from_offset = failure.message.strip_prefix("it is truncated or damaged: at byte ")?;
    let (offset, from_hexadecimal) = from_offset.split_once(' ')?;
    let (_, part) = from_hexadecimal.strip_suffix(" is cut short")?.split_once(", ")?;
    Some((offset.parse().ok()?, part.to_owned()))
}

#[test]
fn a_save_cut_anywhere_is_refused_with_the_part_that_is_cut_short() {
    let empty = Save::parse(&[]).unwrap_err();
    assert_eq!(empty, Failure::without_remedy("it is not an Oblivion save but an empty file"));

    let bytes = drained_save(40.0, &[Other { is_horse: true, drain: 9.0 }]);
    let mut parts = Vec::new();
    for length in 1..bytes.len() {
        let failure = Save::parse(&bytes[..length]).unwrap_err();
        let (offset, part) = cut_part(&failure).unwrap_or_else(|| panic!("{length}: {failure}"));
        assert!(offset <= length, "{length}: {failure}");
        assert_eq!(failure.remedy, Some("go back to an earlier save or a copy of this one".into()));
        parts.push(part);
    }
    parts.dedup();
    assert_eq!(
        parts,
        [
            "the header",
            "the list of plugins",
            "the state of the world",
            "the list of created forms",
            "the state of the interface",
            "the list of change records",
            "the list of temporary effects",
            "the table of forms",
            "the table of worlds"
        ]
    );
}

/// Returns filler bytes in a layout that the manual writes as `12` or as `list(4)`.
fn payload_with_layout(layout: &str) -> Vec<u8> {
    let Some(item_size) = layout.strip_prefix("list(") else {
        return vec![0xEE; layout.parse().unwrap()];
    };
    let item_size: usize = item_size.trim_end_matches(')').parse().unwrap();
    let two_items = vec![2, 0];
    [two_items, vec![0xEE; 2 * item_size]].concat()
}

/// Each row of the manual's table of plain extra data is put on an actor, who must then decode.
#[test]
fn extra_data_has_the_sizes_that_the_page_gives() {
    let page = include_str!("../../docs/save-format.md");
    let (_, from_table) = page.split_once("### Extra data of a plain shape").unwrap();
    let (table, _) = from_table.split_once("\n#").unwrap();
    let rows: Vec<&str> = table.lines().filter_map(|line| line.strip_prefix("| 0x")).collect();
    assert_eq!(rows.len(), 39);
    for row in rows {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let [tag, _name, layout, ..] = cells[..] else { panic!("{row}") };
        let no_process = vec![255];
        let one_extra = vec![1, 0, u8::from_str_radix(tag, 16).unwrap()];
        let rest_of_actor = vec![0; 7 + 2 + 8 + 29];
        let data = [no_process, one_extra, payload_with_layout(layout), rest_of_actor].concat();

        let bytes = save_with_npc(0, data);
        let save = Save::parse(&bytes).unwrap();
        let decoded: Vec<_> = save.other_actors().collect();
        assert!(matches!(decoded[..], [(_, Ok(_))]), "{row}: {decoded:?}");
    }
}

#[test]
fn items_nested_without_end_are_refused() {
    let form_and_count = vec![0; 8];
    let one_set_of_one_extra = vec![1, 0, 0, 0, 1, 0];
    let created_package = [vec![0x1F, 0, 0, 0, 0xFF], vec![0; 10]].concat();
    let start_of_combat = [vec![12], vec![0; 13 + 2 + 132]].concat();
    let one_magic_with_an_item = vec![1, 0, 1];
    let item_up_to_its_inner_item = [
        form_and_count,
        one_set_of_one_extra,
        created_package,
        start_of_combat,
        one_magic_with_an_item,
    ]
    .concat();
    let low_process_and_one_item = vec![3, 1, 0];
    let data = [low_process_and_one_item, item_up_to_its_inner_item.repeat(300)].concat();

    let bytes = save_with_npc(INVENTORY_FLAG, data);
    let notes = plan(&Save::parse(&bytes).unwrap(), &all_actors()).unwrap().notes;
    assert!(notes[0].message.contains("nests items past the limit of 8"), "{notes:?}");
}
