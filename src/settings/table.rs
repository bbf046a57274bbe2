//! All the settings that one build of the mod has.

use super::formula;
use super::setting::{Setting, Start};
use crate::base::text::{excerpt, is_name, printable, suggestion};

/// The setting that says whether the game works out the derived ones.
pub const MODE: &str = "mode";
/// A meaning is a comment in the INI, and the game reads at most 511 characters of a line.
const LONGEST_MEANING: usize = 400;

#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub title: String,
    #[serde(default)]
    comes_last: bool,
    #[serde(default)]
    options: bool,
    #[serde(rename = "setting")]
    pub settings: Vec<Setting>,
}

impl Group {
    /// Whether the group holds options, which a player turns on one by one.
    pub fn is_options(&self) -> bool {
        // Folders of templates that are older than the key say it by the title alone.
        self.options || self.title.starts_with("Options")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub groups: Vec<Group>,
}

impl Table {
    /// Groups of the same title are one.
    pub fn add(&mut self, group: Group) -> Result<(), String> {
        for (number, setting) in group.settings.iter().enumerate() {
            let mut earlier = self.all().chain(group.settings.iter().take(number));
            let is_twice = earlier.any(|it| it.name.eq_ignore_ascii_case(&setting.name));
            let twice = is_twice.then_some("is declared twice; give it another name");
            if let Some(fault) = twice.or(fault(setting, &group.title)) {
                return Err(format!("the setting `{}` {fault}", excerpt(&setting.name)));
            }
        }
        match self.groups.iter_mut().find(|known| known.title == group.title) {
            Some(known) => {
                known.options |= group.options;
                known.settings.extend(group.settings);
            }
            None => self.groups.push(group),
        }
        self.groups.sort_by_key(|group| group.comes_last);
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = &Setting> {
        self.groups.iter().flat_map(|group| &group.settings)
    }

    /// Names ignore letter case, as in the game.
    pub fn named(&self, name: &str) -> Option<&Setting> {
        self.all().find(|setting| setting.name.eq_ignore_ascii_case(name))
    }

    pub fn find(&self, name: &str) -> Result<&Setting, String> {
        self.named(name).ok_or_else(|| self.unknown(name))
    }

    /// What to say of a name that no setting has.
    pub(super) fn unknown(&self, name: &str) -> String {
        let names = self.all().map(|setting| &*setting.name);
        let hint = suggestion(name, names, "; `rf-gen derive` lists them all");
        format!("no setting is called `{}`{hint}", excerpt(name))
    }
}

fn fault(setting: &Setting, title: &str) -> Option<&'static str> {
    let is_line = |text: &str| text.len() <= LONGEST_MEANING && printable(text) == text;
    let (least, most) = setting.range;
    let mut formulas =
        setting.formula().into_iter().chain(setting.alternative.iter().map(|it| &*it.1));
    Some(match () {
        () if !is_name(&setting.name) => "needs a name of plain letters and digits",
        () if !is_line(&setting.meaning) || !is_line(title) => {
            "needs a meaning and a group title of one line each, and at most 400 characters"
        }
        () if !(least <= most && least >= -1e9 && most <= 1e9) => "needs a range such as [0, 10]",
        () if setting.start.number().is_some_and(|it| !setting.accepts(it)) => {
            "has a default outside its range; write a range such as [0, 10]"
        }
        () if setting.start == Start::Vanilla && setting.vanilla().is_none() => {
            "is not a game setting that rf-gen knows; give it a number as its default"
        }
        () if !formulas.all(formula::is_arithmetic) => {
            "needs a short formula of settings, numbers, + - * / and parentheses"
        }
        () if setting.alternative.is_some() && !setting.is_derived() => {
            "has an alternative, so its default must be a formula"
        }
        () => return None,
    })
}
/// From which the derived settings are worked out.
pub const SIMPLE: [&str; 3] = ["fatigueBurn", "encumbMult", "runMult"];
