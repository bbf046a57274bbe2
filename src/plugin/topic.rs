//! Writes a topic of dialogue (DIAL) with one line (INFO) that has no words.
//!
//! A script makes an actor speak the line with the command `Say`, so that the actor's lips move.

use super::field::Field;
use super::record::Record;
use super::write::Entry;
use crate::base::FormId;

/// Topics of this type are never offered to the player.
const CONVERSATION: u8 = 1;
/// A line is made of numbered responses. Ours has only this one.
const RESPONSE_NUMBER: u8 = 1;

pub struct Topic<'a> {
    pub editor_id: &'a str,
    pub id: FormId,
    pub line: FormId,
    /// The editor ID and the FormID of a quest. The line can be said only while that quest runs.
    pub quest: (&'a str, FormId),
}

impl Topic<'_> {
    pub fn to_entry(&self) -> Entry {
        Entry::Topic { record: self.topic_record(), lines: vec![self.line_record()] }
    }

    /// Returns the name, without its extension, under which the game looks for the line's voice
    /// file and lip file.
    pub fn file_stem(&self) -> String {
        let (quest_name, _) = self.quest;
        format!("{quest_name}_{}_{:08X}_{RESPONSE_NUMBER}", self.editor_id, self.line.object())
    }

    fn topic_record(&self) -> Record {
        let fields = vec![
            Field::text(b"EDID", self.editor_id),
            self.quest_field(),
            Field::text(b"FULL", self.editor_id),
            Field::new(b"DATA", &[&[CONVERSATION]]),
        ];
        Record::new(b"DIAL", self.id, fields)
    }

    fn line_record(&self) -> Record {
        let no_previous_line = [0; 4];
        let neutral_emotion = [0; 4];
        let emotion_percent = 50_i32.to_le_bytes();
        let response_number = [RESPONSE_NUMBER, 0, 0, 0];
        let empty_script_header = [0; 20];
        let fields = vec![
            Field::new(b"DATA", &[&[CONVERSATION, 0, 0]]),
            self.quest_field(),
            Field::new(b"PNAM", &[&no_previous_line]),
            Field::new(b"TRDT", &[&neutral_emotion, &emotion_percent, &[0; 4], &response_number]),
            // Any text, even a space, would replace the subtitle that is showing.
            Field::text(b"NAM1", ""),
            Field::text(b"NAM2", ""),
            Field::new(b"SCHR", &[&empty_script_header]),
        ];
        Record::new(b"INFO", self.line, fields)
    }

    fn quest_field(&self) -> Field {
        let (_, quest_id) = self.quest;
        Field::new(b"QSTI", &[&quest_id.0.to_le_bytes()])
    }
}
