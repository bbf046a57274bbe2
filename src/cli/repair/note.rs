//! Formats a note (a finding that the repair did not act on), with the flags that would fix it.

use serde::Serialize;

use super::args::flag_for;
use crate::cli::remedy;
use crate::repair::Note;

/// A note as `repair` and `inspect` show it: serialised for JSON, or through `Display` for text.
#[derive(Serialize)]
pub struct WordedNote {
    message: String,
    #[serde(rename = "flag")]
    flags: Option<String>,
}

impl WordedNote {
    pub fn of(note: &Note) -> Self {
        let mut message = note.message.clone();
        if let Some(obstacle) = &note.obstacle {
            message += &format!(" It cannot be checked: {}.", remedy::joined(obstacle));
        }
        let mut words = Vec::new();
        if note.needs_plugins {
            words.extend(["--data", "DIR"]);
        }
        if let Some(fix) = note.fix {
            words.extend(flag_for(fix));
        }
        let flags = if words.is_empty() { None } else { Some(words.join(" ")) };
        Self { message, flags }
    }
}

impl std::fmt::Display for WordedNote {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.flags {
            Some(flags) => write!(f, "{} To fix it: {flags}", self.message),
            None => write!(f, "{}", self.message),
        }
    }
}
