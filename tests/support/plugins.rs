//! Builds small plugins byte by byte. Nothing here uses rf-gen, so tests can check its reader.

/// Each record and each group starts with this many bytes.
const HEADER_BYTES: usize = 20;
/// This flag of the first record marks a master file.
const MASTER_FLAG: u32 = 0x1;

pub fn field(tag: &str, data: &[u8]) -> Vec<u8> {
    let size = (data.len() as u16).to_le_bytes();
    [tag.as_bytes(), &size, data].concat()
}

/// Returns a field that holds `text` and a zero byte.
pub fn named(tag: &str, text: &str) -> Vec<u8> {
    field(tag, &[text.as_bytes(), b"\0"].concat())
}

pub fn flagged_record(tag: &str, id: u32, flags: u32, body: &[u8]) -> Vec<u8> {
    let size = (body.len() as u32).to_le_bytes();
    [tag.as_bytes(), &size, &flags.to_le_bytes(), &id.to_le_bytes(), &[0; 4], body].concat()
}

pub fn record(tag: &str, id: u32, fields: &[Vec<u8>]) -> Vec<u8> {
    flagged_record(tag, id, 0, &fields.concat())
}

pub fn group(label: &str, contents: &[u8]) -> Vec<u8> {
    let size = ((HEADER_BYTES + contents.len()) as u32).to_le_bytes();
    [b"GRUP", &size, label.as_bytes(), &[0; 8], contents].concat()
}

pub fn game_setting(id: u32, name: &str, value: f32) -> Vec<u8> {
    record("GMST", id, &[named("EDID", name), field("DATA", &value.to_le_bytes())])
}

/// Returns a plugin that has each record in a group of its own. If it has no masters, it is marked
/// as a master file itself.
pub fn plugin(masters: &[&str], records: &[Vec<u8>]) -> Vec<u8> {
    let version = 1.0_f32.to_le_bytes();
    let mut header = field("HEDR", &[version, [0; 4], [0; 4]].concat());
    for master in masters {
        header.extend(named("MAST", master));
        header.extend(field("DATA", &[0; 8]));
    }
    let flags = if masters.is_empty() { MASTER_FLAG } else { 0 };
    let mut bytes = flagged_record("TES4", 0, flags, &header);
    for record in records {
        let tag = str::from_utf8(&record[..4]).unwrap();
        bytes.extend(group(tag, record));
    }
    bytes
}
