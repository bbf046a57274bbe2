//! The SOUN record, which names a sound file and says how the game plays it.

use super::field::{Field, Tag};
use super::record::{Record, RecordType};
use crate::base::cursor::Damage;

const RANDOM_PITCH: u16 = 0x01;
/// A sound with this flag does not come from a position in the world.
const TWO_DIMENSIONAL: u16 = 0x40;

// A creature's voice in Bethesda's add-ons has these figures. It fades between 300 and 2000 units
// of distance, and the record stores the first distance divided by 5 and the second divided by 100.
const FADE_START: u8 = 60;
const FADE_END: u8 = 20;
const PITCH_VARIATION_PERCENT: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    pub editor_id: String,
    /// The path of the sound file, starting from `Data\Sound`.
    pub path: String,
    /// Whether the sound comes from a place in the world, rather than from the player's own head.
    pub is_positional: bool,
    /// How much quieter than its file the sound plays, in hundredths of a decibel.
    pub attenuation: u16,
}

impl RecordType for Sound {
    const TAG: Tag = *b"SOUN";

    fn to_fields(&self) -> Vec<Field> {
        let mut fade_and_pitch = [0; 4];
        let mut flags = TWO_DIMENSIONAL;
        if self.is_positional {
            fade_and_pitch = [FADE_START, FADE_END, PITCH_VARIATION_PERCENT, 0];
            flags = RANDOM_PITCH;
        }
        let flags = flags.to_le_bytes();
        let attenuation = self.attenuation.to_le_bytes();
        vec![
            Field::text(b"EDID", &self.editor_id),
            Field::text(b"FNAM", &self.path),
            Field::new(b"SNDX", &[&fade_and_pitch, &flags, &[0; 2], &attenuation, &[0; 2]]),
        ]
    }

    fn from_record(record: &Record) -> Result<Self, Damage> {
        let mut data = record.required(b"SNDX")?;
        let _fade_and_pitch = data.u32()?;
        let flags = data.u16()?;
        let _padding = data.u16()?;
        let attenuation = data.u16()?;
        Ok(Self {
            editor_id: record.editor_id(),
            path: record.text(b"FNAM"),
            is_positional: flags & TWO_DIMENSIONAL == 0,
            attenuation,
        })
    }
}
