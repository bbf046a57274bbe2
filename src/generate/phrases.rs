//! Translates the English text that the player reads in the game.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use toml::Spanned;

use super::file::File;
use super::language::Language;
use crate::base::Failure;
use crate::base::text::{self, excerpt};

/// The translations of one language, by their English text.
///
/// A plugin is always written as Windows-1252, in which every byte is a character. So a translation
/// is encoded in its own code page first, and is kept here as the Windows-1252 reading of those
/// bytes. Russian text looks like nonsense here, and comes out right in the plugin.
#[derive(Clone, Debug, Default)]
pub struct Phrases(BTreeMap<String, String>);

impl Phrases {
    /// Adds the lines `"English" = "translation"` of a TOML file.
    pub fn add_file(&mut self, file: &File, language: Language) -> Result<()> {
        let lines: BTreeMap<String, Spanned<String>> = file.parse_toml()?;
        for (english, translation) in lines {
            let place =
                || format!("{}, line {}", file.place, line_at(file, translation.span().start));
            let bytes = encode(&english, translation.get_ref(), language.code_page())
                .with_context(place)?;
            self.0.insert(english, text::from_game(&bytes));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Translates `english`. If the whole text has no translation, it is split at `: `, as in
    /// "Blur: Off", and each part is translated alone. A part with no translation stays English.
    pub fn translate(&self, english: &str) -> String {
        if let Some(translation) = self.0.get(english) {
            return translation.clone();
        }
        let mut parts = Vec::new();
        for part in english.split(": ") {
            match self.0.get(part) {
                Some(translation) => parts.push(translation.as_str()),
                None => parts.push(part),
            }
        }
        parts.join(": ")
    }

    /// Translates the quoted text of each `Message`, `MessageBox` and the like in a script.
    pub fn translate_script(&self, script: &str) -> String {
        let mut translated = String::new();
        for line in script.split_inclusive('\n') {
            if shows_message(line) {
                translated += &self.translate_quotes(line);
            } else {
                translated += line;
            }
        }
        translated
    }

    fn translate_quotes(&self, line: &str) -> String {
        let mut pieces = Vec::new();
        for (index, piece) in line.split('"').enumerate() {
            let is_quoted = index % 2 == 1;
            pieces.push(if is_quoted { self.translate(piece) } else { piece.to_owned() });
        }
        pieces.join("\"")
    }
}

fn shows_message(line: &str) -> bool {
    const COMMAND: &str = "message";
    let start = line.trim_start().get(..COMMAND.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(COMMAND))
}

fn line_at(file: &File, offset: usize) -> usize {
    file.text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}

/// Returns the bytes of `translation`, or fails if it cannot take the place of `english`.
fn encode(english: &str, translation: &str, code_page: &'static Encoding) -> Result<Vec<u8>> {
    if let Some(letter) = translation.chars().find(|letter| is_missing(*letter, code_page)) {
        let letter = excerpt(&letter.to_string());
        let message = format!("the game cannot show `{letter}` in {}", code_page.name());
        bail!(Failure::new(message, "write it with other letters"));
    }
    if translation.contains(|letter: char| letter == '"' || letter == ';' || letter.is_control()) {
        let message = "a script cannot hold a double quote, a semicolon or a line break";
        bail!(Failure::new(message, "leave it out"));
    }
    // With an extra placeholder, the game would read an argument that the script does not pass.
    if placeholders(translation) != placeholders(english) {
        bail!("keep each `%.0f` of the English line, and use no other `%`");
    }
    let (bytes, _, _) = code_page.encode(translation);
    Ok(bytes.into_owned())
}

fn is_missing(letter: char, code_page: &'static Encoding) -> bool {
    let mut buffer = [0; 4];
    let (_, _, had_errors) = code_page.encode(letter.encode_utf8(&mut buffer));
    had_errors
}

/// Returns the type letter of each `%` placeholder, such as the `f` of `%.0f`.
fn placeholders(text: &str) -> Vec<Option<char>> {
    let mut letters = Vec::new();
    for after_percent in text.split('%').skip(1) {
        letters.push(after_percent.chars().find(|c| !c.is_ascii_digit() && *c != '.'));
    }
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn german(lines: &str) -> Result<Phrases> {
        let mut phrases = Phrases::default();
        phrases.add_file(&File::new(lines, "de.toml".to_owned()), Language::De)?;
        Ok(phrases)
    }

    #[test]
    fn a_whole_line_wins_over_its_parts_and_a_missing_part_stays_english() {
        let phrases = german("Wind = 'Böe'\nOff = 'Aus'\n'Wind: On' = 'Es weht'").unwrap();
        assert_eq!(phrases.translate("Wind: On"), "Es weht");
        assert_eq!(phrases.translate("Wind: Off"), "Böe: Aus");
        assert_eq!(phrases.translate("Rain: Off"), "Rain: Aus");
    }

    #[test]
    fn only_the_quoted_text_of_messages_is_translated() {
        let phrases = german("Off = 'Aus'").unwrap();
        let script = "\tmessageBox \"Off\" Off \"Off\"\r\nIsModLoaded \"Off\"\r\n";
        let expected = "\tmessageBox \"Aus\" Off \"Aus\"\r\nIsModLoaded \"Off\"\r\n";
        assert_eq!(phrases.translate_script(script), expected);
    }

    #[test]
    fn a_translation_keeps_the_places_of_numbers() {
        assert!(german("'%.0f left' = 'noch %.2f'").is_ok());
        for line in ["'%.0f left' = 'noch'", "left = '%.0f'", "'%.0f' = '%.0g'", "a = '5%'"] {
            let error = german(&format!("\n{line}")).unwrap_err();
            assert!(format!("{error:#}").starts_with("de.toml, line 2: keep each"), "{line}");
        }
    }
}
