//! Writes a whole plugin: its header, and then its records in the groups where the game expects them.

use super::field::{Tag, size_bytes};
use super::header::Header;
use super::record::{GROUP, HEADER_BYTES, Record};
use crate::base::FormId;

/// The game reserves the object numbers below this. An object number is the low three bytes of a
/// FormID.
const FIRST_FREE_OBJECT: u32 = 0x800;

/// The editor writes the types of record that we use in this order.
const TYPE_ORDER: [&Tag; 9] =
    [b"GMST", b"SOUN", b"SCPT", b"SPEL", b"ACTI", b"CLOT", b"CELL", b"DIAL", b"QUST"];

// These are the kinds of group that we write.
const RECORDS_OF_ONE_TYPE: u32 = 0;
const BLOCK_OF_CELLS: u32 = 2;
const SUB_BLOCK_OF_CELLS: u32 = 3;
const CELL_CONTENTS: u32 = 6;
const TOPIC_CONTENTS: u32 = 7;
const PERSISTENT_OBJECTS: u32 = 8;

/// A record to write, with the records that belong inside it.
#[derive(Clone, Debug)]
pub enum Entry {
    Record(Record),
    /// A topic of dialogue, and its lines.
    Topic {
        record: Record,
        lines: Vec<Record>,
    },
    /// An interior, and the persistent objects that are placed in it.
    Cell {
        record: Record,
        placed: Vec<Record>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    kind: u32,
    /// Depending on `kind`, this is a type of record, the number of a block, or a FormID.
    label: [u8; 4],
}

/// A record with its place in the file.
struct GroupedRecord<'r> {
    /// The groups around the record, outermost first.
    groups: Vec<Group>,
    record: &'r Record,
}

impl Entry {
    /// Returns the entry's own record, and then those inside it.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        std::iter::once(self.parent()).chain(self.children())
    }

    fn parent(&self) -> &Record {
        match self {
            Self::Record(record) | Self::Topic { record, .. } | Self::Cell { record, .. } => record,
        }
    }

    fn children(&self) -> &[Record] {
        match self {
            Self::Record(_) => &[],
            Self::Topic { lines, .. } => lines,
            Self::Cell { placed, .. } => placed,
        }
    }

    fn groups_around_parent(&self) -> Vec<Group> {
        let mut groups = vec![Group { kind: RECORDS_OF_ONE_TYPE, label: self.parent().tag }];
        if let Self::Cell { record, .. } = self {
            // The game groups interior cells by the last two decimal digits of their object
            // numbers.
            let ones = record.id.object() % 10;
            let tens = record.id.object() / 10 % 10;
            groups.push(Group { kind: BLOCK_OF_CELLS, label: ones.to_le_bytes() });
            groups.push(Group { kind: SUB_BLOCK_OF_CELLS, label: tens.to_le_bytes() });
        }
        groups
    }

    fn groups_around_children(&self) -> Vec<Group> {
        let mut groups = self.groups_around_parent();
        let label = self.parent().id.0.to_le_bytes();
        match self {
            Self::Record(_) => {}
            Self::Topic { .. } => groups.push(Group { kind: TOPIC_CONTENTS, label }),
            Self::Cell { .. } => {
                groups.push(Group { kind: CELL_CONTENTS, label });
                groups.push(Group { kind: PERSISTENT_OBJECTS, label });
            }
        }
        groups
    }
}

/// Returns the bytes of a plugin. Entries that belong in the same group keep their order.
pub fn write(header: &Header, entries: &[Entry]) -> Vec<u8> {
    let records = in_file_order(entries);
    let mut body = Vec::new();
    let group_count = write_groups(&records, 0, &mut body);

    let next_object = next_free_object(header, &records);
    let header_fields = header.to_fields(records.len() + group_count, next_object);
    let mut plugin = Vec::new();
    write_record(&Record::new(b"TES4", FormId(0), header_fields), &mut plugin);
    plugin.extend(body);
    plugin
}

fn in_file_order(entries: &[Entry]) -> Vec<GroupedRecord<'_>> {
    let mut sorted: Vec<&Entry> = entries.iter().collect();
    sorted.sort_by_cached_key(|entry| {
        let rank_of_type = TYPE_ORDER.iter().position(|tag| **tag == entry.parent().tag);
        (rank_of_type, entry.groups_around_parent())
    });
    let mut records = Vec::new();
    for entry in sorted {
        records
            .push(GroupedRecord { groups: entry.groups_around_parent(), record: entry.parent() });
        for child in entry.children() {
            records.push(GroupedRecord { groups: entry.groups_around_children(), record: child });
        }
    }
    records
}

/// Returns the object number after the highest among the plugin's own records.
fn next_free_object(header: &Header, records: &[GroupedRecord]) -> u32 {
    let mut next = FIRST_FREE_OBJECT;
    for GroupedRecord { record, .. } in records {
        let is_own = usize::from(record.id.plugin()) == header.masters.len();
        if is_own {
            next = next.max(record.id.object() + 1);
        }
    }
    next
}

/// Writes `records` and the groups around them, except the outermost `depth` groups, which the
/// caller writes. Returns the number of groups written.
fn write_groups(records: &[GroupedRecord], depth: usize, out: &mut Vec<u8>) -> usize {
    let next_group = |grouped: &GroupedRecord| grouped.groups.get(depth).copied();
    let mut group_count = 0;
    for neighbours in records.chunk_by(|a, b| next_group(a) == next_group(b)) {
        if let Some(group) = neighbours.first().and_then(next_group) {
            let mut contents = Vec::new();
            group_count += 1 + write_groups(neighbours, depth + 1, &mut contents);
            write_group(group, &contents, out);
        } else {
            for grouped in neighbours {
                write_record(grouped.record, out);
            }
        }
    }
    group_count
}

fn write_group(group: Group, contents: &[u8], out: &mut Vec<u8>) {
    let date_stamp = [0; 4];
    out.extend(GROUP);
    out.extend(size_bytes(HEADER_BYTES + contents.len()));
    out.extend(group.label);
    out.extend(group.kind.to_le_bytes());
    out.extend(date_stamp);
    out.extend(contents);
}

fn write_record(record: &Record, out: &mut Vec<u8>) {
    let mut body = Vec::new();
    for field in &record.fields {
        field.write(&mut body);
    }
    let version_control = [0; 4];
    out.extend(record.tag);
    out.extend(size_bytes(body.len()));
    out.extend(record.flags.to_le_bytes());
    out.extend(record.id.0.to_le_bytes());
    out.extend(version_control);
    out.extend(body);
}
