//! What a user can give for a setting: a number, or one of two words.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Given {
    Number(f64),
    /// The mod leaves this setting of the game to other mods.
    Vanilla,
    /// An earlier choice for the setting is forgotten.
    Default,
}

impl Given {
    /// Reads `vanilla` or `default`, in any letter case. Returns `None` for any other text.
    pub(super) fn from_word(text: &str) -> Option<Self> {
        let words = [Self::Vanilla, Self::Default];
        words.into_iter().find(|word| word.to_string().eq_ignore_ascii_case(text))
    }

    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Vanilla | Self::Default => None,
        }
    }
}

/// `Layer::add` reads this text back as the same value.
impl fmt::Display for Given {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Vanilla => formatter.pad("vanilla"),
            Self::Default => formatter.pad("default"),
        }
    }
}
