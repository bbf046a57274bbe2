//! The CLOT record of a token: an item that scripts give to actors, and that nobody can see or wear.
//!
//! A token is clothing that is marked as not playable, as it is in released mods.

use super::field::{Field, Tag};
use super::record::{Record, RecordType};
use crate::base::cursor::Damage;

const NOT_PLAYABLE: u8 = 0x40;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub editor_id: String,
    pub weight: f32,
}

impl RecordType for Token {
    const TAG: Tag = *b"CLOT";

    fn to_fields(&self) -> Vec<Field> {
        let body_slots = [0; 2];
        let price = [0; 4];
        vec![
            Field::text(b"EDID", &self.editor_id),
            Field::new(b"BMDT", &[&body_slots, &[NOT_PLAYABLE, 0]]),
            Field::new(b"DATA", &[&price, &self.weight.to_le_bytes()]),
        ]
    }

    fn from_record(record: &Record) -> Result<Self, Damage> {
        let mut data = record.required(b"DATA")?;
        let _price = data.u32()?;
        let weight = data.f32()?;
        Ok(Self { editor_id: record.editor_id(), weight })
    }
}
