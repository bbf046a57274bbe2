//! `Record` is a plugin's record as a plain list of fields. `RecordType` converts between that list
//! and a typed struct.

use super::field::{Field, Tag};
use crate::base::FormId;
use crate::base::cursor::{Cursor, Damage, Problem};
use crate::base::text::game_name;

/// Each record and each group starts with a header of this size.
pub(super) const HEADER_BYTES: usize = 20;
/// A header with this tag starts a group of records instead of a record.
pub(super) const GROUP: Tag = *b"GRUP";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub tag: Tag,
    pub id: FormId,
    /// The flag for compression is never set here, because the reader has unpacked the fields.
    pub flags: u32,
    pub fields: Vec<Field>,
}

/// A type of record whose fields we understand.
pub trait RecordType: Sized {
    const TAG: Tag;

    fn to_fields(&self) -> Vec<Field>;

    fn from_record(record: &Record) -> Result<Self, Damage>;

    fn to_record(&self, id: FormId) -> Record {
        Record::new(&Self::TAG, id, self.to_fields())
    }
}

impl Record {
    pub fn new(tag: &Tag, id: FormId, fields: Vec<Field>) -> Self {
        Self { tag: *tag, id, flags: 0, fields }
    }

    /// Returns every field that has `tag`.
    pub fn all<'a>(&'a self, tag: &'a Tag) -> impl Iterator<Item = &'a Field> {
        self.fields.iter().filter(move |field| field.tag == *tag)
    }

    /// Returns the first field that has `tag`.
    pub fn field(&self, tag: &Tag) -> Option<&Field> {
        self.fields.iter().find(|field| field.tag == *tag)
    }

    /// Returns the data of a field that the record must have.
    pub fn required(&self, tag: &Tag) -> Result<Cursor<'_>, Damage> {
        let Some(field) = self.field(tag) else {
            let problem = Problem::Other("lacks a field that its type requires");
            return Err(Damage { offset: 0, part: "the record", problem });
        };
        Ok(field.cursor())
    }

    /// Returns the text of a field. It is empty if the record lacks the field.
    pub fn text(&self, tag: &Tag) -> String {
        self.field(tag).map(|field| game_name(&field.data)).unwrap_or_default()
    }

    /// Returns the name by which scripts and the editor know the record.
    pub fn editor_id(&self) -> String {
        self.text(b"EDID")
    }
}
