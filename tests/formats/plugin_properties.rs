//! Plugins come back from their bytes as they were written, and damage is refused with its place.

use std::io::Cursor;

use proptest::collection::vec;
use proptest::prelude::*;
use rf_gen::internals::base::{Failure, FormId};
use rf_gen::internals::plugin::{self, Entry, Field, Header, Reader, Record, RecordType, Tag};
use rf_gen::internals::script::{Script, ScriptKind, Strictness};

use crate::seeded;
use crate::world::{around, compile};

/// Each record and each group starts with this many bytes.
const HEADER_BYTES: usize = 20;

fn read(bytes: &[u8]) -> Result<(Header, Vec<Record>), Failure> {
    let (header, mut reader) = Reader::open(Cursor::new(bytes))?;
    let mut records = Vec::new();
    while reader.advance()?.is_some() {
        records.push(reader.record()?);
    }
    Ok((header, records))
}

fn write(header: &Header, records: &[Record]) -> Vec<u8> {
    let entries: Vec<Entry> = records.iter().cloned().map(Entry::Record).collect();
    plugin::write(header, &entries)
}

fn any_tag(pattern: &'static str) -> impl Strategy<Value = Tag> {
    pattern.prop_map(|tag| tag.as_bytes().try_into().unwrap())
}

fn any_field() -> impl Strategy<Value = Field> {
    let short_data = vec(any::<u8>(), 0..40);
    // These sizes lie on both sides of the largest that fits in 16 bits.
    let long_data = (65_534..65_538_usize).prop_map(|size| vec![7; size]);
    let data = prop_oneof![20 => short_data, 1 => long_data];
    (any_tag("[A-W]{4}"), data).prop_map(|(tag, data)| Field { tag, data })
}

fn any_plugin() -> impl Strategy<Value = (Header, Vec<Record>)> {
    let record = (any_tag("GMST|SCPT|NPC_"), any::<u32>(), vec(any_field(), 0..4))
        .prop_map(|(tag, id, fields)| Record::new(&tag, FormId(id), fields));
    let text = "[ -~\u{E9}\u{20AC}]{0,12}";
    let header = (text, text, vec(text, 0..3)).prop_map(|(author, description, masters)| Header {
        version: 1.0,
        author,
        description,
        masters,
    });
    (header, vec(record, 0..6))
}

/// Returns the offset that an error names, or `None` if the error is not about damage.
fn offset_of_damage(failure: &Failure) -> Option<usize> {
    let from_offset = failure.message.strip_prefix("it is damaged: at byte ")?;
    from_offset.split(' ').next()?.parse().ok()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_is_read_back_by_type((header, mut records) in any_plugin()) {
        let read_back = read(&write(&header, &records)).unwrap();
        let order_of_types = [*b"NPC_", *b"GMST", *b"SCPT"];
        records.sort_by_key(|record| order_of_types.iter().position(|tag| *tag == record.tag));
        prop_assert_eq!(read_back, (header, records));
    }

    #[test]
    fn damage_is_read_past_or_refused_at_a_place(
        (header, records) in any_plugin(),
        damage in vec(any::<(prop::sample::Index, u8)>(), 0..6),
        bytes_cut_off in 0..30_usize,
    ) {
        let mut bytes = write(&header, &records);
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(bytes.len() - bytes_cut_off);
        match read(&bytes) {
            Ok((_, records)) => prop_assert!(records.len() * HEADER_BYTES < bytes.len()),
            Err(failure) => match offset_of_damage(&failure) {
                Some(offset) => prop_assert!(offset <= bytes.len()),
                None => prop_assert!(failure.message.starts_with("it is not an Oblivion plugin")),
            },
        }
    }
}

#[test]
fn damage_has_its_remedy_apart() {
    let message = "it is damaged: at byte 4 (0x4), a record's header is cut short";
    assert_eq!(read(b"TES4").unwrap_err(), Failure::new(message, "install or build it again"));
}

#[test]
fn a_script_comes_back_from_its_record() {
    let source = around("who.PlaySound Bell");
    let script = compile(&source, ScriptKind::MagicEffect, Strictness::Safe).unwrap();
    assert_eq!(Script::from_record(&script.to_record(FormId(1))), Ok(script));
}

/// Describes one header: a group of one type by that type, any other group as `kind:label`, and a
/// record by its FormID.
fn outline_of(header: &[u8]) -> String {
    let word = |at: usize| u32::from_le_bytes(header[at..at + 4].try_into().unwrap());
    match (&header[..4], word(12)) {
        (b"GRUP", 0) => header[8..12].escape_ascii().to_string(),
        (b"GRUP", kind) => format!("{kind}:{}", word(8)),
        (_, id) => id.to_string(),
    }
}

#[test]
fn each_line_and_reference_is_filed_under_its_own_topic_or_cell() {
    let record = |tag, id| Record::new(tag, FormId(id), Vec::new());
    let topic = |id, lines: &[u32]| Entry::Topic {
        record: record(b"DIAL", id),
        lines: lines.iter().map(|id| record(b"INFO", *id)).collect(),
    };
    let cell = |id, placed| Entry::Cell {
        record: record(b"CELL", id),
        placed: vec![record(b"REFR", placed)],
    };
    let header = Header {
        version: 1.0,
        author: String::new(),
        description: String::new(),
        masters: Vec::new(),
    };
    let entries = [topic(1, &[2, 3]), cell(21, 6), topic(4, &[5]), cell(11, 7)];
    let bytes = plugin::write(&header, &entries);

    // The records have no fields, so from the first group on the file holds only headers.
    let first_group = bytes.windows(4).position(|tag| tag == b"GRUP").unwrap();
    let outline: Vec<String> = bytes[first_group..].chunks(HEADER_BYTES).map(outline_of).collect();
    assert_eq!(
        outline.join(" "),
        "CELL 2:1 3:1 11 6:11 8:11 7 3:2 21 6:21 8:21 6 DIAL 1 7:1 2 3 4 7:4 5"
    );
}
