//! The TES4 record, with which every plugin starts. It lists the author, and the plugins that this
//! one depends on (its masters).

use super::field::{Field, size_bytes};
use super::record::Record;
use crate::base::cursor::{Damage, Problem};
use crate::base::text::game_name;

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub version: f32,
    pub author: String,
    pub description: String,
    /// The plugins that this one builds on. The top byte of a FormID is an index into this list,
    /// and the index after the last means the plugin itself.
    pub masters: Vec<String>,
}

impl Header {
    /// Returns the fields of the header. `next_object` is the number that the editor will give to
    /// the next new record.
    pub(super) fn to_fields(&self, records_and_groups: usize, next_object: u32) -> Vec<Field> {
        let version = self.version.to_le_bytes();
        let count = size_bytes(records_and_groups);
        let mut fields = vec![
            Field::new(b"HEDR", &[&version, &count, &next_object.to_le_bytes()]),
            Field::text(b"CNAM", &self.author),
            Field::text(b"SNAM", &self.description),
        ];
        for master in &self.masters {
            fields.push(Field::text(b"MAST", master));
            fields.push(Field::new(b"DATA", &[&[0; 8]]));
        }
        fields
    }

    pub(super) fn from_record(record: &Record) -> Result<Self, Damage> {
        if record.all(b"MAST").count() > u8::MAX.into() {
            let problem = Problem::Other("is past the limit of 255 masters");
            return Err(Damage { offset: 0, part: "the header", problem });
        }
        Ok(Self {
            version: record.required(b"HEDR")?.f32()?,
            author: record.text(b"CNAM"),
            description: record.text(b"SNAM"),
            masters: record.all(b"MAST").map(|field| game_name(&field.data)).collect(),
        })
    }
}
