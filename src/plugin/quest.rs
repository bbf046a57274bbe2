//! The QUST record of a quest that has no stages. Such a quest exists only to run its script.

use super::field::{Field, Tag};
use super::record::{Record, RecordType};
use crate::base::FormId;
use crate::base::cursor::Damage;

const START_GAME_ENABLED: u8 = 0x01;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quest {
    pub editor_id: String,
    pub script: Option<FormId>,
    pub starts_with_game: bool,
}

impl RecordType for Quest {
    const TAG: Tag = *b"QUST";

    fn to_fields(&self) -> Vec<Field> {
        let flags = if self.starts_with_game { START_GAME_ENABLED } else { 0 };
        let priority = 0;
        let mut fields = vec![Field::text(b"EDID", &self.editor_id)];
        if let Some(script) = self.script {
            fields.push(Field::new(b"SCRI", &[&script.0.to_le_bytes()]));
        }
        fields.push(Field::new(b"DATA", &[&[flags, priority]]));
        fields
    }

    fn from_record(record: &Record) -> Result<Self, Damage> {
        let script = match record.field(b"SCRI") {
            Some(field) => Some(FormId(field.cursor().u32()?)),
            None => None,
        };
        let flags = record.required(b"DATA")?.u8()?;
        let starts_with_game = flags & START_GAME_ENABLED != 0;
        Ok(Self { editor_id: record.editor_id(), script, starts_with_game })
    }
}
