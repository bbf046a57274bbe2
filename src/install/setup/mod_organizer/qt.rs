//! Reads an INI file in the format of the Qt library, which Mod Organizer 2 uses for all its INI
//! files.
//!
//! Qt puts quotes around some values, and writes backslashes and letters outside ASCII as escapes.

use std::path::Path;

use anyhow::Result;

use crate::install::setup::ini_file::IniFile;

pub struct QtSettings(IniFile);

impl QtSettings {
    /// Reads the file at `path`. A file that does not exist is treated as empty.
    pub fn read(path: &Path) -> Result<Self> {
        IniFile::read(path, encoding_rs::UTF_8).map(Self)
    }

    /// Returns a value without its quotes and escapes, or `None` if it is missing or empty.
    pub fn text(&self, section: &str, name: &str) -> Option<String> {
        let text = decoded(self.0.get(section, name)?);
        if text.is_empty() { None } else { Some(text) }
    }

    /// Returns whether a switch is on, or `None` if the file does not set it.
    pub fn switch(&self, section: &str, name: &str) -> Option<bool> {
        self.text(section, name).map(|value| value.eq_ignore_ascii_case("true"))
    }
}

/// One part of a value, after its escapes are read.
enum Piece {
    Letter(char),
    /// The number of an escape `\xNN`.
    Number(u16),
}

/// Undoes Qt's quoting. `\xNN` is a byte of UTF-8 inside `@ByteArray(...)`, and a unit of UTF-16
/// elsewhere.
fn decoded(value: &str) -> String {
    let pieces = pieces_of(value);
    let as_bytes = read_as_utf8(&pieces);
    match as_bytes.strip_prefix("@ByteArray(").and_then(|rest| rest.strip_suffix(')')) {
        Some(inside) => inside.to_owned(),
        None => read_as_utf16(&pieces),
    }
}

fn pieces_of(value: &str) -> Vec<Piece> {
    const REPLACEMENT_CHARACTER: u16 = 0xFFFD;

    let mut pieces = Vec::new();
    let mut letters = value.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' => {}
            '\\' if letters.next_if_eq(&'x').is_some() => {
                let mut digits = String::new();
                while let Some(digit) = letters.next_if(char::is_ascii_hexdigit) {
                    digits.push(digit);
                }
                let number = u16::from_str_radix(&digits, 16).unwrap_or(REPLACEMENT_CHARACTER);
                pieces.push(Piece::Number(number));
            }
            '\\' => pieces.push(Piece::Letter(letters.next().unwrap_or('\\'))),
            plain => pieces.push(Piece::Letter(plain)),
        }
    }
    pieces
}

fn read_as_utf8(pieces: &[Piece]) -> String {
    let mut bytes = Vec::new();
    for piece in pieces {
        match *piece {
            Piece::Letter(letter) => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
            Piece::Number(number) => bytes.push(u8::try_from(number).unwrap_or(b'?')),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn read_as_utf16(pieces: &[Piece]) -> String {
    let mut units = Vec::new();
    for piece in pieces {
        match *piece {
            Piece::Letter(letter) => units.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
            Piece::Number(number) => units.push(number),
        }
    }
    String::from_utf16_lossy(&units)
}

#[cfg(test)]
mod tests {
    use super::decoded;

    #[test]
    fn quotes_go_and_escaped_signs_stay() {
        assert_eq!(decoded("Default"), "Default");
        assert_eq!(decoded(r#""D:/Mods, big""#), "D:/Mods, big");
        assert_eq!(decoded(r#"C:\\xyz\\\"a\""#), r#"C:\xyz\"a""#);
    }

    #[test]
    fn numbers_in_plain_text_are_units_of_utf_16() {
        assert_eq!(decoded(r"Gr\xf6\xdf\x65"), "Größe");
        assert_eq!(decoded(r"\x41c\x43e\x434"), "Мод");
        assert_eq!(decoded(r"\xd83d\xde00"), "\u{1F600}");
    }

    #[test]
    fn numbers_in_a_byte_array_are_bytes_of_utf_8() {
        assert_eq!(decoded(r"@ByteArray(\xd0\x9c\xd0\xb0\xd0\xb3)"), "Маг");
        assert_eq!(decoded(r#""@ByteArray(C:\\Games (x86), old)""#), r"C:\Games (x86), old");
    }

    #[test]
    fn letters_that_are_not_escaped_stay_as_they_are() {
        assert_eq!(decoded("Маг"), "Маг");
        assert_eq!(decoded("@ByteArray(Маг)"), "Маг");
    }

    #[test]
    fn a_broken_escape_spoils_only_one_letter() {
        assert_eq!(decoded(r"a\xz"), "a\u{FFFD}z");
        assert_eq!(decoded(r"a\x12345z"), "a\u{FFFD}z");
        assert_eq!(decoded(r"@ByteArray(a\x100z)"), "a?z");
        assert_eq!(decoded(r"a\"), r"a\");
    }
}
