//! Decodes and encodes the text of users' files and of the game's, and makes it safe to print.

use std::borrow::Cow;
use std::sync::{PoisonError, RwLock};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The game's files do not state their code page, so the readers of saves and plugins all use this
/// one.
static CODE_PAGE: RwLock<&'static Encoding> = RwLock::new(WINDOWS_1252);

pub fn set_code_page(encoding: &'static Encoding) {
    *CODE_PAGE.write().unwrap_or_else(PoisonError::into_inner) = encoding;
}

fn code_page() -> &'static Encoding {
    *CODE_PAGE.read().unwrap_or_else(PoisonError::into_inner)
}

/// Decodes a file that a user saved: UTF-8, or whatever its byte-order mark says.
pub fn from_user(bytes: &[u8]) -> String {
    let (text, _encoding, _had_errors) = UTF_8.decode(bytes);
    text.into_owned()
}

/// Decodes the game's Windows-1252, in which every byte is a character.
pub fn from_game(bytes: &[u8]) -> String {
    let (text, _had_errors) = WINDOWS_1252.decode_without_bom_handling(bytes);
    text.into_owned()
}

/// Decodes a name from a game file, which is in the player's code page and may end in a zero byte.
pub fn game_name(bytes: &[u8]) -> String {
    let name = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    code_page().decode_without_bom_handling(name).0.into_owned()
}

/// Encodes text as Windows-1252. [`fits_game`] tells whether that keeps every character.
pub fn to_game(text: &str) -> Vec<u8> {
    let (bytes, _encoding, _lacks_characters) = WINDOWS_1252.encode(text);
    bytes.into_owned()
}

/// Tells whether Windows-1252 has every character of `text`.
pub fn fits_game(text: &str) -> bool {
    let (_bytes, _encoding, lacks_characters) = WINDOWS_1252.encode(text);
    !lacks_characters
}

/// Tells whether scripts can use `text` as the name of a variable or record.
pub fn is_name(text: &str) -> bool {
    const LONGEST_NAME: usize = 60;
    let is_plain = text.len() <= LONGEST_NAME && text.chars().all(|c| c.is_ascii_alphanumeric());
    is_plain && text.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// Tells whether `c` is a space from outside ASCII. Web pages and word processors leave such spaces
/// in copied text, where they look like plain ones.
pub fn is_odd_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

pub fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace(is_odd_space, " ").into() }
}

/// Tells whether `c` is a control character other than a tab, or reorders the text around it.
pub fn drives_terminal(c: char) -> bool {
    (c.is_control() && c != '\t') || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Escapes control characters, so that text from a file cannot send commands to the terminal.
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

/// Returns the start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const MOST_COLUMNS: usize = 60;
    console::truncate_str(&printable(text.trim()), MOST_COLUMNS, "...").into_owned()
}

/// Returns the candidate that `name` is most likely a misspelling of, if any is similar enough.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Similarity runs from 0, for names with nothing in common, to 1, for equal names.
    const MIN_SIMILARITY: f64 = 0.6;
    let name = excerpt(name).to_ascii_lowercase();
    let mut best = None;
    let mut best_similarity = MIN_SIMILARITY;
    for candidate in candidates {
        // The comparison is slow, and names of very different lengths cannot be similar.
        if 2 * candidate.len().abs_diff(name.len()) > candidate.len().max(name.len()) {
            continue;
        }
        let lower_case = candidate.to_ascii_lowercase();
        let similarity = strsim::normalized_damerau_levenshtein(&name, &lower_case);
        if similarity >= best_similarity {
            best = Some(candidate);
            best_similarity = similarity;
        }
    }
    best
}

/// Returns a count with its noun, such as "1 save" or "2 saves".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
