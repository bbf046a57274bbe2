//! The flag `--code-page`, which says how the names in saves, plugins and lists are encoded.

use encoding_rs::Encoding;

use crate::base::text;
use crate::generate::Language;
use crate::install::CodePageChoice;

/// The code pages that Windows uses for text.
const PAGES: [u16; 15] =
    [874, 932, 936, 949, 950, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258, 65001];

/// Parses the value of the flag.
pub fn numbered(text: &str) -> Result<&'static Encoding, &'static str> {
    let number = text.trim().parse().ok().filter(|number| PAGES.contains(number));
    number
        .and_then(codepage::to_encoding)
        .ok_or("give a code page of Windows: 1252 is western, 1250 Polish or Czech, 1251 Russian")
}

/// Sets the code page for reading saves and plugins, at the start of a run. `GameArgs` chooses again
/// when it finds a game, because the language of the mod there counts too.
pub fn choose(code_page: Option<&'static Encoding>, language: Option<Language>) {
    text::set_code_page(CodePageChoice { code_page, language }.resolve(None));
}
