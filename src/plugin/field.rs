//! A field, the smallest part of a plugin: a tag of four letters, a 16-bit size, and its data.

use crate::base::cursor::{Cursor, Damage, Problem};
use crate::base::number::stored_size;
use crate::base::text::to_game;

/// The four letters that name a type of record or field.
pub type Tag = [u8; 4];

/// A field with this tag holds the size of the next field, when that size does not fit in 16 bits.
const OVERSIZE: &Tag = b"XXXX";

// `docs/limits.md` states these limits. Names are limited because each is copied wherever its
// record is used, and bytecode because it grows many times when it is decoded.
const MOST_FIELDS_IN_RECORD: usize = 65_536;
const LONGEST_INTERNAL_NAME: usize = 512;
const LONGEST_SHOWN_NAME: usize = 4096;
const LARGEST_BYTECODE: usize = 128 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub tag: Tag,
    pub data: Vec<u8>,
}

impl Field {
    /// Makes a field whose data is `parts`, one after the other.
    pub fn new(tag: &Tag, parts: &[&[u8]]) -> Self {
        Self { tag: *tag, data: parts.concat() }
    }

    /// Makes a field that holds `text` in the game's encoding, with a zero byte at its end.
    pub fn text(tag: &Tag, text: &str) -> Self {
        Self::new(tag, &[&to_game(text), &[0]])
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.data, 0, "a field of the record")
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let short_size = u16::try_from(self.data.len());
        if short_size.is_err() {
            Self::new(OVERSIZE, &[&size_bytes(self.data.len())]).write(out);
        }
        out.extend(self.tag);
        out.extend(short_size.unwrap_or(0).to_le_bytes());
        out.extend(&self.data);
    }

    /// Reads the fields of a record's body. A save uses the same layout for the records that were
    /// created during play.
    pub fn read_all(mut body: Cursor) -> Result<Vec<Self>, Damage> {
        let mut fields = Vec::new();
        let mut announced_size = None;
        while !body.is_empty() || announced_size.is_some() {
            let tag = body.array()?;
            let own_size = body.size16()?;
            let size = announced_size.take().unwrap_or(own_size);
            let mut data = body.take(size)?;
            if tag == *OVERSIZE {
                announced_size = Some(data.size32()?);
                continue;
            }
            if let Some(excess) = exceeded_limit(&tag, size, fields.len()) {
                return Err(data.damage(Problem::Other(excess)));
            }
            fields.push(Self { tag, data: data.rest().to_vec() });
        }
        Ok(fields)
    }
}

/// Returns the message for the limit that a field exceeds, or `None` if it exceeds no limit.
fn exceeded_limit(tag: &Tag, size: usize, fields_before: usize) -> Option<&'static str> {
    if fields_before >= MOST_FIELDS_IN_RECORD {
        return Some("is past the limit of 65,536 in one record");
    }
    match tag {
        b"EDID" | b"MAST" | b"SCVR" | b"FNAM" if size > LONGEST_INTERNAL_NAME => {
            Some("holds a name over the limit of 512 bytes")
        }
        b"FULL" if size > LONGEST_SHOWN_NAME => Some("holds a name over the limit of 4,096 bytes"),
        b"SCDA" if size > LARGEST_BYTECODE => Some("holds a script over the limit of 128 KB"),
        _ => None,
    }
}

/// Returns a count or a size as the four bytes that a plugin stores.
pub(super) fn size_bytes(size: usize) -> [u8; 4] {
    stored_size(size).to_le_bytes()
}
