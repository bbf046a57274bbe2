//! Limits the time and memory that reading one plugin may take. `docs/limits.md` states the figures.
//!
//! A compressed record can unpack to a thousand times its size. So most limits grow with the size
//! of the file, and a small file is allowed only a little.

use super::field::Tag;
use super::magic_item::MagicItem;
use crate::base::cursor::Problem;

const MB: usize = 1 << 20;
const LARGEST_FILE: usize = 2048 * MB;
/// This limit counts records and groups together. Oblivion.esm has over a million.
const MOST_HEADERS: usize = 10_000_000;

/// Some of rf-gen's commands keep every record of these types in memory, as they do magic items.
/// Such records are also charged to `KEPT_BYTES`.
const KEPT_TYPES: [&Tag; 6] = [b"TES4", b"GMST", b"SCPT", b"QUST", b"SOUN", b"MISC"];
/// A record that is kept in memory takes about this many bytes beyond its fields.
const OVERHEAD_OF_KEPT_RECORD: usize = 100;

const UNPACKED_BYTES: Limit = Limit { base: 64 * MB, per_byte_of_file: 64, most: LARGEST_FILE };
const KEPT_BYTES: Limit = Limit { base: MB, per_byte_of_file: 16, most: 128 * MB };
const FIELDS: Limit = Limit { base: 1_000_000, per_byte_of_file: 1, most: 100_000_000 };

/// A limit that grows with the size of the file.
struct Limit {
    base: usize,
    per_byte_of_file: usize,
    most: usize,
}

impl Limit {
    fn for_file(&self, file_size: usize) -> usize {
        let growth = file_size.saturating_mul(self.per_byte_of_file);
        self.base.saturating_add(growth).min(self.most)
    }
}

/// How much is left of each limit.
pub struct Budget {
    headers: usize,
    unpacked_bytes: usize,
    kept_bytes: usize,
    fields: usize,
}

impl Budget {
    pub fn for_file(file_size: usize) -> Result<Self, Problem> {
        if file_size > LARGEST_FILE {
            return Err(Problem::Other("is over the limit of 2 GB"));
        }
        Ok(Self {
            headers: MOST_HEADERS,
            unpacked_bytes: UNPACKED_BYTES.for_file(file_size),
            kept_bytes: KEPT_BYTES.for_file(file_size),
            fields: FIELDS.for_file(file_size),
        })
    }

    /// Counts the header of one record or group.
    pub fn spend_header(&mut self) -> Result<(), Problem> {
        spend(&mut self.headers, 1, "is past the limit of 10 million records and groups")
    }

    /// Counts the body of one record.
    pub fn spend_record(&mut self, tag: &Tag, unpacked_size: usize) -> Result<(), Problem> {
        let refusal = "is past the limit on what a file of this size may unpack to";
        if KEPT_TYPES.contains(&tag) || MagicItem::TAGS.contains(tag) {
            spend(&mut self.kept_bytes, unpacked_size + OVERHEAD_OF_KEPT_RECORD, refusal)?;
        }
        spend(&mut self.unpacked_bytes, unpacked_size, refusal)
    }

    pub fn spend_fields(&mut self, count: usize) -> Result<(), Problem> {
        spend(&mut self.fields, count, "is past the limit on fields in a file of this size")
    }
}

fn spend(left: &mut usize, amount: usize, refusal: &'static str) -> Result<(), Problem> {
    *left = left.checked_sub(amount).ok_or(Problem::Other(refusal))?;
    Ok(())
}
