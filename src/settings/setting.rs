//! One setting, as a `[[group.setting]]` in a feature's `feature.toml` declares it.
//!
//! Everything that rf-gen prints, checks or writes about a setting follows from this declaration.

use serde::Deserialize;

use super::given::Given;
use super::keys;
use crate::base::text::excerpt;
use crate::base::{Failure, Remedy};
use crate::plugin::vanilla;

/// If a setting names no step, a menu crosses its range in this many steps.
const DEFAULT_STEP_COUNT: f64 = 20.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub name: String,
    pub meaning: String,
    /// The menus in the game show the setting under this name. With `None` they leave it out.
    pub label: Option<String>,
    step: Option<f64>,
    /// Whether the value is the code of a key, for which a user may give the key's name.
    #[serde(default, rename = "key")]
    pub is_key: bool,
    #[serde(rename = "default")]
    pub start: Start,
    /// The name of a switch, and the formula that replaces the usual one while that switch is on.
    pub alternative: Option<(String, String)>,
    /// The least and the most value that the setting takes.
    #[serde(default = "zero_to_one")]
    pub range: (f64, f64),
    #[serde(default)]
    pub origin: Origin,
}

fn zero_to_one() -> (f64, f64) {
    (0.0, 1.0)
}

/// Where a setting's value comes from if the user gives none.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    rename_all = "lowercase",
    expecting = "write a number, true, false or { formula = \"...\" }"
)]
pub enum Start {
    /// Each preset gives its own value.
    Preset,
    /// The value is the game's own. Until the user changes it, the mod leaves it to other mods.
    Vanilla,
    /// The value is worked out from other settings. Such a setting is called derived.
    Formula(String),
    #[serde(untagged)]
    Fixed(f64),
    #[serde(untagged)]
    Switch(bool),
}

impl Start {
    /// Returns the value if it is written out, with 1 or 0 for a switch.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Fixed(value) => Some(value),
            Self::Switch(is_on) => Some(is_on.into()),
            Self::Preset | Self::Vanilla | Self::Formula(_) => None,
        }
    }
}

/// Who chose a setting's default value or formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// Donovan Baarda, the author of the original mod, documented it for version 2.
    Author,
    /// It is the last figure in the author's change log.
    ChangeLog,
    /// We chose it, because the author gave none.
    #[default]
    Ours,
    /// The author gave the total of two settings, and we split it as the game does.
    SplitByUs,
}

impl Origin {
    pub fn label(self) -> &'static str {
        match self {
            Self::Author => "the author's",
            Self::ChangeLog => "the author's last logged figure",
            Self::Ours => "ours",
            Self::SplitByUs => "the author's sum, our split",
        }
    }
}

impl Setting {
    /// Returns how much one click in a menu adds or takes away.
    pub fn step(&self) -> f64 {
        let (least, most) = self.range;
        match self.step {
            Some(step) if step.is_finite() => step,
            _ => (most - least) / DEFAULT_STEP_COUNT,
        }
    }

    pub fn is_switch(&self) -> bool {
        matches!(self.start, Start::Switch(_))
    }

    /// Returns the name of the key that `value` stands for, if the setting holds a key.
    pub fn key_name(&self, value: f64) -> Option<&'static str> {
        if self.is_key { keys::name_of(value) } else { None }
    }

    pub fn is_derived(&self) -> bool {
        self.formula().is_some()
    }

    /// Returns the usual formula of a derived setting, never its alternative.
    pub fn formula(&self) -> Option<&str> {
        match &self.start {
            Start::Formula(formula) => Some(formula),
            _ => None,
        }
    }

    /// Returns the value in the unmodded game, or `None` if this is not one of the game's own
    /// settings but a variable of the mod.
    pub fn vanilla(&self) -> Option<f64> {
        vanilla::setting(&self.name).map(|vanilla| vanilla.value)
    }

    /// Whether `value` is the declared default or, if that is no number, the game's own value.
    pub(super) fn is_default(&self, value: f64) -> bool {
        self.start.number().or_else(|| self.vanilla()) == Some(value)
    }

    pub fn accepts(&self, value: f64) -> bool {
        let (least, most) = self.range;
        let is_half_on = self.is_switch() && value.fract() != 0.0;
        (least..=most).contains(&value) && !is_half_on
    }

    /// Returns the range in words, such as "0 to 50" or "0 or 1".
    pub fn range_text(&self) -> String {
        let (least, most) = self.range;
        let joint = if self.is_switch() { "or" } else { "to" };
        format!("{least} {joint} {most}")
    }

    /// Reads a value as a user types it: a number, `vanilla` or `default`. A switch also takes on,
    /// off, true or false, and a key takes its name.
    pub(super) fn read(&self, text: &str) -> Result<Given, Failure> {
        if let Some(word) = Given::from_word(text) {
            return self.check_word(word);
        }
        let number = match text.to_ascii_lowercase().as_str() {
            "true" | "on" if self.is_switch() => Some(1.0),
            "false" | "off" if self.is_switch() => Some(0.0),
            _ => text.parse().ok(),
        };
        if self.is_key && number.is_none() {
            return self.read_key_name(text);
        }
        self.check(number, text).map(Given::Number)
    }

    pub(super) fn read_key_name(&self, name: &str) -> Result<Given, Failure> {
        if let Some(code) = keys::code_of(name) {
            return self.check(Some(code), name).map(Given::Number);
        }
        let remedy = Remedy::nearest(name, keys::names()).unwrap_or_else(|| {
            let range = self.range_text();
            format!("it takes a name such as V, LeftAlt or Mouse4, or a code from {range}").into()
        });
        let message = format!("`{}` for {} is not the name of a key", excerpt(name), self.name);
        Err(Failure::new(message, remedy))
    }

    /// Returns `word` if the setting accepts it.
    pub(super) fn check_word(&self, word: Given) -> Result<Given, Failure> {
        if word == Given::Vanilla && self.vanilla().is_none() {
            let name = &self.name;
            let message =
                format!("{name} cannot be `vanilla`, because it is not one of the game's settings");
            let remedy = format!("it takes {}, or `default`", self.range_text());
            return Err(Failure::new(message, remedy));
        }
        Ok(word)
    }

    /// Returns `number` if the setting accepts it. `number` is what the user's `text` was read as,
    /// or `None` if it could not be read.
    pub(super) fn check(&self, number: Option<f64>, text: &str) -> Result<f64, Failure> {
        match number {
            // Adding zero turns -0 into 0.
            Some(value) if self.accepts(value) => Ok(value + 0.0),
            Some(value) if value.is_finite() => Err(self.refusal(text, "is out of range")),
            Some(_) => Err(self.refusal(text, "is not finite")),
            None => Err(self.not_a_number(text)),
        }
    }

    /// Returns the error for a value that is no number, with the likeliest reason.
    pub(super) fn not_a_number(&self, text: &str) -> Failure {
        let is_installer_tag =
            text.contains(['<', '{', '[', '%', '$']) && text.contains(char::is_alphabetic);
        let fault = if text.contains(',') {
            "has a comma, where a decimal point is needed"
        } else if is_installer_tag {
            "looks like a tag that OBMM should have filled in"
        } else if text.is_empty() {
            "is empty"
        } else if text.starts_with(['"', '\'']) {
            "is in quotes, and a number has none"
        } else if self.is_switch() {
            "is not a number"
        } else {
            "is not a number in plain digits, such as 0.5"
        };
        self.refusal(text, fault)
    }

    fn refusal(&self, text: &str, fault: &str) -> Failure {
        let message = format!("`{}` for {} {fault}", excerpt(text), self.name);
        Failure::new(message, format!("it takes {}", self.range_text()))
    }
}
