//! The presets: named sets of values, from which the user's own settings start.
//!
//! Each is a file in `presets/`, which is built into the program.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::setting::Start;
use crate::base::Failure;
use crate::base::text::excerpt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    Easy,
    #[default]
    Normal,
    Hard,
    Realism,
    Original,
}

impl Preset {
    pub const ALL: [Self; 5] =
        [Self::Easy, Self::Normal, Self::Hard, Self::Realism, Self::Original];
    pub const DIFFICULTIES: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// Finds a preset by its name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Realism => "realism",
            Self::Original => "original",
        }
    }

    /// Returns the first comment of the preset's file, which says how it plays.
    pub fn summary(self) -> &'static str {
        let first_line = self.text().lines().next().unwrap_or_default();
        first_line.trim_start_matches("# ")
    }

    /// Returns the values in the preset's file. Some may belong to features that a build lacks.
    pub fn given(self) -> Result<BTreeMap<String, Start>, Failure> {
        toml::from_str(self.text())
            .map_err(|error| Failure::without_remedy(error.to_string()).at(&self.place()))
    }

    /// Returns the words with which an error names the preset.
    pub(super) fn place(self) -> String {
        format!("the {} preset", self.name())
    }

    fn text(self) -> &'static str {
        match self {
            Self::Easy => include_str!("../../presets/easy.toml"),
            Self::Normal => include_str!("../../presets/normal.toml"),
            Self::Hard => include_str!("../../presets/hard.toml"),
            Self::Realism => include_str!("../../presets/realism.toml"),
            Self::Original => include_str!("../../presets/original.toml"),
        }
    }
}

impl FromStr for Preset {
    type Err = Failure;

    fn from_str(name: &str) -> Result<Self, Failure> {
        Self::named(name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            let message = format!("no preset is called `{}`", excerpt(name));
            Failure::new(message, format!("the presets are {names}"))
        })
    }
}
