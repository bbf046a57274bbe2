//! DIAL and INFO: a topic with one wordless line, which only the command `Say` brings up.

use super::record::{Field, Record};
use super::write::Entry;
use crate::base::FormId;

/// Topics of this type are never offered to the player.
const CONVERSATION: u8 = 1;

pub struct Topic<'a> {
    pub editor_id: &'a str,
    pub id: FormId,
    pub line: FormId,
    /// The line can be said only while this quest runs.
    pub quest: (&'a str, FormId),
}

impl Topic<'_> {
    pub fn to_entry(&self) -> Entry {
        let quest = Field::new(b"QSTI", &[&self.quest.1.0.to_le_bytes()]);
        let topic = vec![
            Field::name(b"EDID", self.editor_id),
            quest.clone(),
            Field::name(b"FULL", self.editor_id),
            Field::new(b"DATA", &[&[CONVERSATION]]),
        ];
        let (neutral, half_strength, response_number) = ([0; 4], 50_i32.to_le_bytes(), 1);
        let line = vec![
            Field::new(b"DATA", &[&[CONVERSATION, 0, 0]]),
            quest,
            Field::new(b"PNAM", &[&[0; 4]]),
            Field::new(b"TRDT", &[&neutral, &half_strength, &[0; 4], &[response_number, 0, 0, 0]]),
            // Any text, even a space, would replace the subtitle that is showing.
            Field::name(b"NAM1", ""),
            Field::name(b"NAM2", ""),
            Field::new(b"SCHR", &[&[0; 20]]),
        ];
        let lines = vec![Record::new(b"INFO", self.line, line)];
        Entry::Topic { record: Record::new(b"DIAL", self.id, topic), lines }
    }

    /// What the game calls the line's voice and lip files, less the extension.
    pub fn file_stem(&self) -> String {
        format!("{}_{}_{:08X}_1", self.quest.0, self.editor_id, self.line.object())
    }
}
