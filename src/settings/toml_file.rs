//! Reads a user's settings file in TOML, which has a plain `name = value` line for each setting.
//!
//! The file may also name a preset and a language.

use std::str::FromStr;

use toml::de::{DeTable, DeValue};

use super::given::Given;
use super::keys;
use super::layer::Layer;
use super::setting::Setting;
use super::table::Table;
use crate::base::Failure;
use crate::base::text::{excerpt, with_plain_spaces};

pub const PRESET_KEY: &str = "preset";
pub const LANGUAGE_KEY: &str = "language";
/// These keys are not settings. Each takes a word, such as the example beside it.
const WORD_KEYS: [(&str, &str); 2] = [(PRESET_KEY, "hard"), (LANGUAGE_KEY, "de")];

/// Reads the word in quotes that the `text` of a TOML file gives to `key`. Errors call it `file`.
///
/// Returns `None` if there is no such word. All other mistakes are left to `Layer::from_toml`,
/// which knows the settings and so can explain them.
pub fn word_in_toml<T>(text: &str, file: &str, key: &str) -> Result<Option<T>, Failure>
where
    T: FromStr<Err = Failure>,
{
    let lower_case = with_plain_spaces(text).to_ascii_lowercase();
    let Ok(document) = DeTable::parse(&lower_case) else { return Ok(None) };
    let Some(value) = document.get_ref().get(key) else { return Ok(None) };
    let DeValue::String(word) = value.get_ref() else { return Ok(None) };
    match T::from_str(word.trim()) {
        Ok(parsed) => Ok(Some(parsed)),
        Err(failure) => Err(failure.at(&place(file, &lower_case, value.span().start))),
    }
}

impl Layer {
    /// Reads the `text` of a TOML file. Errors call it `file`.
    pub fn from_toml(table: &Table, text: &str, file: &str) -> Result<Self, Failure> {
        let text = &*with_plain_spaces(text);
        let place_of = |offset: usize| place(file, text, offset);

        // Letter case is ignored, so the parser must see `a` and `A` as one name given twice.
        let lower_case = text.to_ascii_lowercase();
        let document = DeTable::parse(&lower_case).map_err(|error| {
            let offset = error.span().unwrap_or_default().start;
            let line = text.lines().nth(line_index(text, offset)).unwrap_or_default();
            explain_syntax_error(table, line, error.message()).at(&place_of(offset))
        })?;

        // The entries are taken in the file's order, so that the first mistake is the one reported.
        let mut entries: Vec<_> = document.get_ref().iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);

        let mut layer = Self::default();
        for (key, value) in entries {
            let is_word_key = WORD_KEYS.iter().any(|(name, _)| *name == key.get_ref());
            if is_word_key && value.get_ref().is_str() {
                continue;
            }
            let typed_name = text.get(key.span()).unwrap_or_default();
            let typed_value = text.get(value.span()).unwrap_or_default();
            let entry = read_entry(table, typed_name, typed_value, value.get_ref())
                .map_err(|failure| failure.at(&place_of(key.span().start)))?;
            layer.values.push(entry);
        }
        Ok(layer)
    }
}

fn place(file: &str, text: &str, offset: usize) -> String {
    format!("{file}, line {}", line_index(text, offset) + 1)
}

/// Returns how many lines come before the one that holds the byte at `offset`.
fn line_index(text: &str, offset: usize) -> usize {
    let before = text.get(..offset).unwrap_or(text);
    before.matches('\n').count()
}

/// Returns the name and the value of the setting that one line sets.
fn read_entry(
    table: &Table,
    typed_name: &str,
    typed_value: &str,
    parsed_value: &DeValue,
) -> Result<(String, Given), Failure> {
    if parsed_value.is_table() {
        let message = format!("`{}` is a section or prefix", excerpt(typed_name));
        return Err(Failure::new(message, "write plain `name = value` lines"));
    }
    let name = typed_name.trim_matches(['"', '\'']);
    let setting = table.find(name).map_err(|unknown| misused_word_key(name).unwrap_or(unknown))?;
    let given = read_value(setting, typed_value, parsed_value)?;
    Ok((setting.name.clone(), given))
}

fn read_value(setting: &Setting, typed: &str, parsed: &DeValue) -> Result<Given, Failure> {
    if let DeValue::String(text) = parsed {
        if let Some(word) = Given::from_word(text) {
            return setting.check_word(word);
        }
        let is_number = text.parse::<f64>().is_ok();
        if setting.is_key && !is_number {
            return setting.read_key_name(typed.trim_matches(['"', '\'']));
        }
    }
    setting.check(as_number(setting, parsed), typed).map(Given::Number)
}

/// Returns the error for a faulty line that starts with `name`, if that is one of `WORD_KEYS`.
fn misused_word_key(name: &str) -> Option<Failure> {
    let (key, example) = WORD_KEYS.into_iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    let remedy = format!("write one line such as `{key} = \"{example}\"`");
    Some(Failure::new(format!("{key} takes one word in quotes"), remedy))
}

fn as_number(setting: &Setting, value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().parse().ok(),
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Boolean(is_on) if setting.is_switch() => Some(f64::from(*is_on)),
        _ => None,
    }
}

/// Says what is wrong with a line that is not valid TOML. If the line names a setting, the error
/// speaks of that setting instead of repeating the parser's message.
fn explain_syntax_error(table: &Table, line: &str, parser_message: &str) -> Failure {
    if let Some((name, rest)) = line.split_once('=')
        && let Some(setting) = table.named(name.trim())
    {
        if parser_message.contains("duplicate") {
            return Failure::new(format!("{} is given twice", setting.name), "keep one");
        }
        let before_comment = rest.split('#').next().unwrap_or_default();
        return explain_faulty_value(setting, before_comment.trim());
    }
    if let Some((name, _)) = line.split_once('=')
        && let Some(failure) = misused_word_key(name.trim())
    {
        return failure;
    }
    Failure::new(
        format!("cannot read `{}` ({parser_message})", excerpt(line)),
        "write `name = value`, and start comments with `#`",
    )
}

fn explain_faulty_value(setting: &Setting, value: &str) -> Failure {
    let is_key_name = setting.is_key && keys::code_of(value).is_some();
    if is_key_name || Given::from_word(value).is_some() {
        let name = &setting.name;
        let message = format!("`{value}` for {name} needs quotes");
        return Failure::new(message, format!("write `{name} = \"{value}\"`"));
    }
    setting.not_a_number(value)
}

#[cfg(test)]
mod tests {
    use super::super::table::tests::small_table;
    use super::*;

    #[test]
    fn a_value_that_could_be_misread_is_refused_with_its_reason() {
        for (value, fault) in [
            ("6,5", "has a comma, where a decimal point is needed"),
            ("\"4\"", "is in quotes, and a number has none"),
            ("inf", "is not finite"),
            ("", "is empty"),
            ("9", "is out of range"),
            ("0x4", "is not a number in plain digits, such as 0.5"),
            ("true", "is not a number in plain digits, such as 0.5"),
            ("<Speed>", "looks like a tag that OBMM should have filled in"),
        ] {
            let text = format!("\nspeed = {value}");
            let message = format!("a.toml, line 2: `{value}` for speed {fault}");
            let failure = Layer::from_toml(&small_table(), &text, "a.toml").unwrap_err();
            assert_eq!(failure, Failure::new(message, "it takes 2 to 8"));
        }
    }

    #[test]
    fn a_line_that_sets_no_one_setting_is_refused() {
        for (text, expected) in [
            ("speed = 3\nSPEED = 4", "line 2: speed is given twice; keep one"),
            (
                "[Simple]\nspeed = 4",
                "line 1: `Simple` is a section or prefix; write plain `name = value` lines",
            ),
            (
                "speed: 4",
                "line 1: cannot read `speed: 4` (key with no value, expected `=`); write `name = \
                 value`, and start comments with `#`",
            ),
        ] {
            let failure = Layer::from_toml(&small_table(), text, "a.toml").unwrap_err();
            assert_eq!(failure.in_words(), format!("a.toml, {expected}"));
        }
    }
}
