//! The flag that chooses the language of the mod, shared by the subcommands that build it.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::command_line::Arguments;
use crate::generate::Language;

#[derive(Clone, Default, clap::Args)]
pub struct LanguageArgs {
    /// The language of your edition of the game, for all that the mod says there [default: en; an
    /// update keeps the installed one]
    #[arg(long, value_name = "CODE", value_parser = language_parser(), ignore_case = true)]
    pub language: Option<Language>,
}

impl LanguageArgs {
    pub fn add_to(&self, arguments: &mut Arguments) {
        arguments.option("--language", self.language.map(Language::code));
    }
}

fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(Language::code)).try_map(|code| code.parse())
}
