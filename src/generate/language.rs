//! What the player reads in the game, in the language and the code page of their edition.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::templates::{File, Templates, built_in_files};
use crate::base::Failure;
use crate::base::text::{self, excerpt};

pub const LANGUAGES: &str = "languages";

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    clap::ValueEnum,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    De,
    Fr,
    Es,
    It,
    Pl,
    Ru,
}

impl Language {
    pub const ALL: [Self; 7] =
        [Self::En, Self::De, Self::Fr, Self::Es, Self::It, Self::Pl, Self::Ru];

    /// Returns the two letters that name it on the command line and in file names.
    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::De => "de",
            Self::Fr => "fr",
            Self::Es => "es",
            Self::It => "it",
            Self::Pl => "pl",
            Self::Ru => "ru",
        }
    }

    /// As its speakers call it.
    pub fn own_name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::De => "Deutsch",
            Self::Fr => "Français",
            Self::Es => "Español",
            Self::It => "Italiano",
            Self::Pl => "Polski",
            Self::Ru => "Русский",
        }
    }

    pub fn code_page(self) -> &'static Encoding {
        match self {
            Self::Pl => WINDOWS_1250,
            Self::Ru => WINDOWS_1251,
            _ => WINDOWS_1252,
        }
    }
}

impl FromStr for Language {
    type Err = Failure;

    fn from_str(code: &str) -> Result<Self, Failure> {
        let mut all = Self::ALL.into_iter();
        all.find(|language| language.code().eq_ignore_ascii_case(code)).ok_or_else(|| {
            let codes = Self::ALL.map(Self::code).join(", ");
            let message = format!("no language is called `{}`", excerpt(code));
            Failure::new(message, format!("the languages are {codes}"))
        })
    }
}

/// By the English line. Plugins are written as Windows-1252, in which every byte is a character. So
/// each translation is kept as the characters that give its bytes in its own code page.
#[derive(Clone, Debug, Default)]
pub struct Phrases(BTreeMap<String, String>);

impl Templates {
    /// A user's file for the language adds to ours.
    pub fn in_language(mut self, language: Language) -> Result<Self> {
        let name = format!("{LANGUAGES}/{}.toml", language.code());
        let ours = built_in_files("").remove(&name);
        for file in ours.iter().chain(self.own_languages.get(&name)) {
            for (english, line) in file.parse::<BTreeMap<String, toml::Spanned<String>>>()? {
                let bytes = checked(file, &english, &line, language)?;
                self.phrases.0.insert(english, text::from_game(&bytes));
            }
        }
        Ok(Self { language, ..self })
    }
}

impl Phrases {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A line that is not there whole may be two, as "Blur: Off" is. What is missing stays English.
    pub fn of(&self, english: &str) -> String {
        let part = |part: &'_ str| self.0.get(part).cloned().unwrap_or_else(|| part.to_owned());
        self.0
            .get(english)
            .cloned()
            .unwrap_or_else(|| Vec::from_iter(english.split(": ").map(part)).join(": "))
    }

    /// With the text of each message translated.
    pub fn in_script(&self, source: &str) -> String {
        let translated = |line: &str| {
            let is_message =
                line.trim_start().get(..7).is_some_and(|it| it.eq_ignore_ascii_case("message"));
            let pieces = line.split('"').zip([false, is_message].into_iter().cycle());
            Vec::from_iter(
                pieces.map(|(it, is_text)| if is_text { self.of(it) } else { it.to_owned() }),
            )
            .join("\"")
        };
        source.split_inclusive('\n').map(translated).collect()
    }
}

fn checked(
    file: &File,
    english: &str,
    line: &toml::Spanned<String>,
    language: Language,
) -> Result<Vec<u8>> {
    let number = file.text.bytes().take(line.span().start).filter(|it| *it == b'\n').count() + 1;
    let (place, line, page) =
        (format!("{}, line {number}", file.place), line.get_ref(), language.code_page());
    let lacking = line.chars().find(|it| page.encode(it.encode_utf8(&mut [0; 4])).2);
    if let Some(letter) = lacking {
        anyhow::bail!(
            "{place}: the game cannot show `{}` in {}; write it with other letters",
            excerpt(&letter.to_string()),
            page.name()
        );
    }
    ensure!(
        !line.contains(|it: char| it == '"' || it == ';' || it.is_control()),
        "{place}: a script cannot hold a double quote, a semicolon or a line break; leave it out"
    );
    // The game would read a number that is not there.
    let slots = |text: &str| {
        Vec::from_iter(
            text.split('%')
                .skip(1)
                .map(|it| it.chars().find(|it| !it.is_ascii_digit() && *it != '.')),
        )
    };
    ensure!(
        slots(line) == slots(english),
        "{place}: keep each `%.0f` of the English line, and use no other `%`"
    );
    Ok(page.encode(line).0.into_owned())
}
