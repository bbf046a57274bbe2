//! The languages in which the mod can be built, one for each edition of the game.

use std::str::FromStr;

use encoding_rs::{Encoding, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::base::Failure;
use crate::base::text::excerpt;

/// The folder of templates that holds a file of translations for each language.
pub const LANGUAGES_FOLDER: &str = "languages";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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

    /// Returns the two letters that identify the language on the command line and in file names.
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

    /// Returns the language's name in the language itself.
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

    /// Returns the encoding in which its edition of the game reads text.
    pub fn code_page(self) -> &'static Encoding {
        match self {
            Self::Pl => WINDOWS_1250,
            Self::Ru => WINDOWS_1251,
            _ => WINDOWS_1252,
        }
    }

    /// Returns the name of its file of translations.
    pub(super) fn file_name(self) -> String {
        format!("{}.toml", self.code())
    }

    /// Returns the path of that file in a folder of templates.
    pub(super) fn file_path(self) -> String {
        format!("{LANGUAGES_FOLDER}/{}", self.file_name())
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
