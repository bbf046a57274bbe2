//! Chooses the Windows code page (text encoding) of the game's plugins, saves and list files such
//! as Plugins.txt.
//!
//! None of those files says which code page it uses.

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::generate::Language;

/// The code page and the language that the user specified for this run, if any.
#[derive(Clone, Copy, Debug, Default)]
pub struct CodePageChoice {
    pub code_page: Option<&'static Encoding>,
    pub language: Option<Language>,
}

impl CodePageChoice {
    /// Returns the code page from the first of these that is known: the specified code page, the
    /// specified language, the language of the installed mod, and the system's locale.
    pub fn resolve(self, installed: Option<Language>) -> &'static Encoding {
        // An install records the default language when the user specifies none, so that value says
        // nothing about the game.
        let installed = installed.filter(|language| *language != Language::default());
        let language = self.language.or(installed);
        self.code_page
            .or(language.map(Language::code_page))
            .or_else(|| of_locale(&sys_locale::get_locale()?))
            .unwrap_or(WINDOWS_1252)
    }
}

/// Returns the code page for a locale such as `ru-RU`, or `None` for a western or unknown one.
fn of_locale(locale: &str) -> Option<&'static Encoding> {
    let locale = locale.to_lowercase();
    let language = locale.split('-').next()?;
    let has_traditional_script = locale.split('-').any(|part| matches!(part, "tw" | "hk" | "hant"));
    let number = match language {
        "ru" | "uk" | "be" | "bg" | "mk" | "kk" => 1251,
        "pl" | "cs" | "sk" | "hu" | "sl" | "hr" | "ro" => 1250,
        "el" => 1253,
        "tr" => 1254,
        "et" | "lv" | "lt" => 1257,
        "ja" => 932,
        "ko" => 949,
        "zh" if has_traditional_script => 950,
        "zh" => 936,
        _ => return None,
    };
    codepage::to_encoding(number)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};

    use super::*;

    #[test]
    fn a_given_code_page_beats_a_given_language_which_beats_the_installed_one() {
        let installed = Some(Language::Ru);
        let mut choice = CodePageChoice::default();
        assert_eq!(choice.resolve(installed), WINDOWS_1251);
        choice.language = Some(Language::Pl);
        assert_eq!(choice.resolve(installed), WINDOWS_1250);
        choice.code_page = Some(SHIFT_JIS);
        assert_eq!(choice.resolve(installed), SHIFT_JIS);
    }

    #[test]
    fn a_locale_gives_the_code_page_of_its_script() {
        assert_eq!(of_locale("ru-RU"), Some(WINDOWS_1251));
        assert_eq!(of_locale("cs"), Some(WINDOWS_1250));
        assert_eq!(of_locale("zh-Hant-MO"), Some(BIG5));
        assert_eq!(of_locale("zh-CN"), Some(GBK));
        assert_eq!(of_locale("en-US"), None);
    }
}
