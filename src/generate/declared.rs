//! What a `feature.toml` can declare besides settings: the feature's own records, the records of
//! Oblivion.esm that its scripts refer to, and its checks in the in-game self-test. docs/scripts.md
//! explains each key.

use std::num::NonZeroUsize;

use serde::Deserialize;

use crate::base::text::{fits_game, is_name, printable};
use crate::plugin::Tag;

const LONGEST_GAME_TEXT: usize = 1000;
const LONGEST_MEANING: usize = 400;

/// A `[[record]]`. Each `script` is the name of a file in the feature's folder.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum DeclaredRecord {
    Quest {
        id: EditorId,
        script: String,
        /// Whether the quest waits for `StartQuest` instead of starting with the game.
        #[serde(default)]
        waits: bool,
        copies: Option<CopyRule>,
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
        effect: FourLetters,
        acts_on: String,
        magnitude: u32,
        seconds: u32,
    },
    /// An invisible item. A script can keep a number in its weight, which the game does not save.
    Token {
        id: EditorId,
    },
    /// An invisible object to cast spells from.
    Caster {
        id: EditorId,
    },
    /// A silent line of dialogue that moves an NPC's lips.
    PantLine {
        id: EditorId,
    },
}

/// How many copies of a quest are built. With `per = 32` and `of = "labels"`, there is one copy for
/// every 32 settings that have a label.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CopyRule {
    pub per: NonZeroUsize,
    pub of: Counted,
    /// The quest is not built at all unless the count is above this.
    pub above: Option<usize>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Counted {
    Settings,
    Labels,
}

/// A `[[vanilla]]`: a record of Oblivion.esm that scripts may refer to.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VanillaForm {
    #[serde(rename = "type")]
    pub tag: FourLetters,
    pub id: EditorId,
    pub form: VanillaNumber,
}

/// A `[[check]]`: one result of the self-test.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SelfTestCheck {
    /// The variable of the self-test's quest that holds the result.
    pub name: EditorId,
    /// What it means for the player if the check fails.
    pub meaning: OneLine,
}

/// A short text that is safe to print.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct OneLine(pub String);

impl TryFrom<String> for OneLine {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.len() > LONGEST_MEANING || printable(&text) != text {
            return Err("write one line of at most 400 characters");
        }
        Ok(Self(text))
    }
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

/// The name by which scripts know a record or a variable.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct EditorId(pub String);

impl TryFrom<String> for EditorId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if !is_name(&text) {
            return Err("write an id of plain letters and digits");
        }
        Ok(Self(text))
    }
}

/// A name that the player sees.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct GameText(pub String);

impl TryFrom<String> for GameText {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.len() > LONGEST_GAME_TEXT || !fits_game(&text) || text.contains('\0') {
            return Err("write a short name in letters that the game has");
        }
        Ok(Self(text))
    }
}

/// The code of a record's type or of a magic effect, such as `MISC`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct FourLetters(pub Tag);

impl TryFrom<String> for FourLetters {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let tag = Tag::try_from(text.to_uppercase().into_bytes());
        tag.map(Self).map_err(|_| "write a code of four letters")
    }
}
