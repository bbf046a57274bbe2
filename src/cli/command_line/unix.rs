//! Quotes words for `sh`, and for the shells that follow its rules.

use std::ffi::{OsStr, OsString};

use super::{as_visible_text, is_plain};

/// Returns `None` if one of the words cannot be spelled.
pub fn command(words: &[OsString]) -> Option<String> {
    let mut line = String::from("rf-gen");
    for unquoted in words {
        line.push(' ');
        line += &word(unquoted)?;
    }
    Some(line)
}

/// Returns `None` if `unquoted` cannot be spelled on one line.
pub fn word(unquoted: &OsStr) -> Option<String> {
    let Some(text) = as_visible_text(unquoted) else {
        return through_printf(unquoted.as_encoded_bytes());
    };
    // zsh replaces `=NAME` with the path of a program.
    if text.is_empty() || text.starts_with('=') || !text.chars().all(is_plain) {
        return Some(format!("'{}'", text.replace('\'', r"'\''")));
    }
    Some(text.to_owned())
}

/// Spells bytes by their octal numbers, since not every `sh` knows `$'...'`.
fn through_printf(bytes: &[u8]) -> Option<String> {
    // The shell drops line breaks from the end of what `printf` prints.
    if bytes.ends_with(b"\n") {
        return None;
    }
    let mut spelled = String::new();
    for byte in bytes {
        if byte.is_ascii_alphanumeric() || b" ./_".contains(byte) {
            spelled.push(char::from(*byte));
        } else {
            spelled += &format!("\\{byte:03o}");
        }
    }
    Some(format!("\"$(printf '{spelled}')\""))
}
