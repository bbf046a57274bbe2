//! Text on its way between users, the game's files and the terminal.

use std::borrow::Cow;
use std::sync::{PoisonError, RwLock};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// No file of the game names its code page, so the readers of saves and plugins all use this one.
static CODE_PAGE: RwLock<&'static Encoding> = RwLock::new(WINDOWS_1252);

pub fn set_code_page(encoding: &'static Encoding) {
    *CODE_PAGE.write().unwrap_or_else(PoisonError::into_inner) = encoding;
}

fn code_page() -> &'static Encoding {
    *CODE_PAGE.read().unwrap_or_else(PoisonError::into_inner)
}

/// Decodes a file that a user saved: UTF-8, or whatever its byte-order mark says.
pub fn from_user(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into_owned()
}

/// Decodes the game's Windows-1252, in which every byte is a character.
pub fn from_game(bytes: &[u8]) -> String {
    WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
}

/// Decodes a name from a game file, which is in the player's code page and may end in a zero byte.
pub fn game_name(bytes: &[u8]) -> String {
    let name = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    code_page().decode_without_bom_handling(name).0.into_owned()
}

pub fn to_game(text: &str) -> Vec<u8> {
    WINDOWS_1252.encode(text).0.into_owned()
}

/// Whether Windows-1252 has every character of `text`.
pub fn fits_game(text: &str) -> bool {
    !WINDOWS_1252.encode(text).2
}

/// Whether scripts can use `text` as the name of a variable or record.
pub fn is_name(text: &str) -> bool {
    let is_plain = text.len() <= 60 && text.chars().all(|c| c.is_ascii_alphanumeric());
    is_plain && text.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// A space that looks plain and is not, such as web pages and word processors leave.
pub fn is_odd_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

pub fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace(is_odd_space, " ").into() }
}

/// A control character, or one that reorders the text around it.
pub fn drives_terminal(c: char) -> bool {
    (c.is_control() && c != '\t') || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Spells out control characters, so that a name from a file cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if drives_terminal(c) {
            safe.extend(c.escape_unicode());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    console::truncate_str(&printable(text.trim()), 60, "...").into_owned()
}

/// "; did you mean `x`?" for the candidate nearest to `name`, or `remedy` if none is near.
pub fn suggestion<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    remedy: &str,
) -> String {
    nearest(name, candidates).map_or(remedy.to_owned(), |name| format!("; did you mean `{name}`?"))
}

/// Returns the candidate that `name` is most likely a misspelling of, if any is near enough.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = excerpt(name).to_ascii_lowercase();
    let mut best = None;
    let mut best_likeness = 0.6;
    for candidate in candidates {
        // The comparison is slow, and names of very different lengths cannot be near.
        if 2 * candidate.len().abs_diff(name.len()) > candidate.len().max(name.len()) {
            continue;
        }
        let lower_case = candidate.to_ascii_lowercase();
        let likeness = strsim::normalized_damerau_levenshtein(&name, &lower_case);
        if likeness >= best_likeness {
            best = Some(candidate);
            best_likeness = likeness;
        }
    }
    best
}

/// "1 save", "2 saves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
