//! The GMST record, which gives a value to one of the game's own settings.
//!
//! The game finds the setting by its name, whatever FormID the record has.

use super::field::{Field, Tag};
use super::record::{Record, RecordType};
use crate::base::cursor::Damage;

#[derive(Clone, Debug, PartialEq)]
pub struct GameSetting {
    pub name: String,
    pub value: SettingValue,
}

/// The value of a game setting. The first letter of the setting's name fixes its type.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum SettingValue {
    Float(f32),
    Integer(i32),
    Text(String),
}

impl RecordType for GameSetting {
    const TAG: Tag = *b"GMST";

    fn to_fields(&self) -> Vec<Field> {
        let data = match &self.value {
            SettingValue::Float(value) => Field::new(b"DATA", &[&value.to_le_bytes()]),
            SettingValue::Integer(value) => Field::new(b"DATA", &[&value.to_le_bytes()]),
            SettingValue::Text(text) => Field::text(b"DATA", text),
        };
        vec![Field::text(b"EDID", &self.name), data]
    }

    fn from_record(record: &Record) -> Result<Self, Damage> {
        let name = record.editor_id();
        let value = match name.as_bytes() {
            [b'f' | b'F', ..] => SettingValue::Float(record.required(b"DATA")?.f32()?),
            [b'i' | b'I', ..] => SettingValue::Integer(record.required(b"DATA")?.i32()?),
            _ => SettingValue::Text(record.text(b"DATA")),
        };
        Ok(Self { name, value })
    }
}

impl std::fmt::Display for SettingValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Float(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
        }
    }
}
