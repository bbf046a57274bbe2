//! What a feature's `feature.toml` declares.

use serde::Deserialize;

use super::copies::Copies;
use crate::base::text::{fits_game, is_name};
use crate::plugin::Tag;
use crate::settings::Group;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// With a `/` at its end, so that it starts the path of each of its files.
    #[serde(skip)]
    pub folder: String,
    /// The setting that turns its part in the ability on, by not being 0.
    pub switch: Option<String>,
    #[serde(default, rename = "group")]
    pub groups: Vec<Group>,
    #[serde(default, rename = "record")]
    pub records: Vec<Declared>,
    #[serde(default)]
    pub vanilla: Vec<VanillaForm>,
    /// The names of the files that its scripts include from every feature.
    #[serde(default)]
    pub hooks: Vec<String>,
    /// The variables of its scripts that other features may use.
    #[serde(default)]
    pub offers: Vec<String>,
}

/// A record. A quest that `waits` does so for `StartQuest`.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Declared {
    Quest {
        id: EditorId,
        script: String,
        waits: Option<bool>,
        copies: Option<Copies>,
        variables_of: Option<EditorId>,
    },
    Ability {
        id: EditorId,
        name: GameText,
        script: String,
        variables_of: Option<EditorId>,
    },
    Power {
        id: EditorId,
        name: GameText,
        script: String,
    },
    Spell {
        id: EditorId,
        name: GameText,
        effect: Code,
        acts_on: String,
        magnitude: u32,
        seconds: u32,
    },
    Token {
        id: EditorId,
    },
    Caster {
        id: EditorId,
    },
    PantLine {
        id: EditorId,
    },
}

/// A record of Oblivion.esm that scripts may name.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VanillaForm {
    #[serde(rename = "type")]
    pub tag: Code,
    pub id: EditorId,
    pub form: VanillaNumber,
}

/// A FormID without a load-order byte.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "u32")]
pub struct VanillaNumber(pub u32);

impl TryFrom<u32> for VanillaNumber {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Self, Self::Error> {
        if number > 0x00FF_FFFF {
            return Err(
                "this form has a load-order byte, so it is not of Oblivion.esm; reach another \
                        mod's record from a script, with `IsModLoaded` and `GetFormFromMod`",
            );
        }
        Ok(Self(number))
    }
}

impl Declared {
    /// The record whose list in the identities numbers this one's variables, if not its own.
    pub fn variables_of(&self) -> Option<&str> {
        match self {
            Self::Quest { variables_of, .. } | Self::Ability { variables_of, .. } => {
                variables_of.as_ref().map(|id| id.0.as_str())
            }
            _ => None,
        }
    }
}

impl Feature {
    /// Each quest or ability, with its editor ID and the path of its script.
    pub fn scripted(&self) -> impl Iterator<Item = (&Declared, &str, String)> {
        self.records.iter().filter_map(|record| match record {
            Declared::Quest { id, script, .. }
            | Declared::Ability { id, script, .. }
            | Declared::Power { id, script, .. } => {
                Some((record, &*id.0, format!("{}{}", self.folder, script.to_lowercase())))
            }
            _ => None,
        })
    }
}

/// How many of each thing all features together may declare. Many are looked up by going through
/// all the others.
pub fn check_counts(features: &[Feature]) -> Result<(), String> {
    let total = |count: fn(&Feature) -> usize| features.iter().map(count).sum::<usize>();
    let limits = [
        (total(|it| it.groups.iter().map(|group| group.settings.len()).sum()), 1000, "settings"),
        (total(|it| it.groups.len()), 1000, "groups"),
        (total(|it| it.records.len() + it.vanilla.len()), 1000, "records"),
        (total(|it| it.scripted().count()), 64, "quests and abilities"),
        (total(|it| it.hooks.len()), 100, "hooks"),
        (total(|it| it.offers.len()), 1000, "offered variables"),
    ];
    limits.into_iter().find(|(count, most, _)| count > most).map_or(Ok(()), |(_, most, what)| {
        Err(format!("the features are past the limit of {most} {what}; declare fewer"))
    })
}

macro_rules! checked {
    ($name:ident($inner:ty), $convert:expr, $remedy:literal) => {
        #[derive(Clone, Debug, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(pub $inner);

        impl TryFrom<String> for $name {
            type Error = &'static str;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                $convert(text).map(Self).ok_or($remedy)
            }
        }
    };
}

checked!(
    EditorId(String),
    |it: String| is_name(&it).then_some(it),
    "write an id of plain letters and digits"
);
checked!(
    GameText(String),
    |it: String| (it.len() <= 1000 && fits_game(&it) && !it.contains('\0')).then_some(it),
    "write a short name in letters that the game has"
);
checked!(
    Code(Tag),
    |it: String| it.to_uppercase().into_bytes().try_into().ok(),
    "write a code of four letters"
);
