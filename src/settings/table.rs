//! The table of all the settings that the features of one build declare, in their groups.

use super::formula;
use super::setting::{Setting, Start};
use crate::base::text::{excerpt, is_name, printable};
use crate::base::{Failure, Remedy};

/// A meaning is a comment in the INI, and the game reads at most 511 characters of a line.
const LONGEST_MEANING: usize = 400;
/// No end of a range may be further from 0 than this.
const LARGEST_VALUE: f64 = 1e9;

/// Settings that are listed together under one title.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub title: String,
    /// Whether the group is listed after those of all other features.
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
    /// Checks the settings of `group` and adds them. Groups with the same title are joined.
    pub fn add(&mut self, group: Group) -> Result<(), Failure> {
        for (position, setting) in group.settings.iter().enumerate() {
            let mut earlier = self.all().chain(group.settings.iter().take(position));
            if earlier.any(|other| other.name.eq_ignore_ascii_case(&setting.name)) {
                let message = about(setting, "is declared twice");
                return Err(Failure::new(message, "give it another name"));
            }
            check_texts(setting, &group.title)?;
            check_values(setting)?;
            check_formulas(setting)?;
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

    /// Finds a setting by its name in any letter case, as the game does.
    pub fn named(&self, name: &str) -> Option<&Setting> {
        self.all().find(|setting| setting.name.eq_ignore_ascii_case(name))
    }

    /// Does the same as `named`, but an unknown name is an error.
    pub fn find(&self, name: &str) -> Result<&Setting, Failure> {
        self.named(name).ok_or_else(|| self.unknown_name(name))
    }

    /// Returns the error for a name that no setting has. It proposes a similar name, if one exists.
    pub(super) fn unknown_name(&self, name: &str) -> Failure {
        let known_names = self.all().map(|setting| setting.name.as_str());
        let remedy = Remedy::nearest(name, known_names)
            .unwrap_or_else(|| "`rf-gen derive` lists them all".into());
        Failure::new(format!("no setting is called `{}`", excerpt(name)), remedy)
    }
}

fn check_texts(setting: &Setting, group_title: &str) -> Result<(), Failure> {
    if !is_name(&setting.name) {
        return Err(needs(setting, "a name of plain letters and digits"));
    }
    let is_short_line = |text: &str| text.len() <= LONGEST_MEANING && printable(text) == text;
    if !is_short_line(&setting.meaning) || !is_short_line(group_title) {
        let need = "a meaning and a group title of one line each, and at most 400 characters";
        return Err(needs(setting, need));
    }
    Ok(())
}

fn check_values(setting: &Setting) -> Result<(), Failure> {
    let (least, most) = setting.range;
    let is_range = -LARGEST_VALUE <= least && least <= most && most <= LARGEST_VALUE;
    if !is_range {
        return Err(needs(setting, "a range such as [0, 10]"));
    }
    if setting.start.number().is_some_and(|default| !setting.accepts(default)) {
        let message = about(setting, "has a default outside its range");
        return Err(Failure::new(message, "write a range such as [0, 10]"));
    }
    if setting.start == Start::Vanilla && setting.vanilla().is_none() {
        let message = about(setting, "is not a game setting that rf-gen knows");
        return Err(Failure::new(message, "give it a number as its default"));
    }
    Ok(())
}

fn check_formulas(setting: &Setting) -> Result<(), Failure> {
    let alternative = setting.alternative.as_ref().map(|(_switch, formula)| formula.as_str());
    for text in [setting.formula(), alternative].into_iter().flatten() {
        if !formula::is_arithmetic(text) {
            let need = "a short formula of settings, numbers, + - * / and parentheses";
            return Err(needs(setting, need));
        }
    }
    if alternative.is_some() && !setting.is_derived() {
        let message = about(setting, "has an alternative, so its default must be a formula");
        return Err(Failure::without_remedy(message));
    }
    Ok(())
}

/// Returns an error that says what the declaration of `setting` lacks.
fn needs(setting: &Setting, need: &str) -> Failure {
    Failure::without_remedy(about(setting, &format!("needs {need}")))
}

fn about(setting: &Setting, fault: &str) -> String {
    format!("the setting `{}` {fault}", excerpt(&setting.name))
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    fn group(header: &str, name: &str) -> Group {
        let setting = format!("name = '{name}', meaning = '', default = false");
        toml::from_str(&format!("{header}\nsetting = [{{ {setting} }}]")).unwrap()
    }

    /// Returns a table with a switch, a plain setting and a derived one.
    pub fn small_table() -> Table {
        let group = r#"
            title = "All"
            setting = [
                { name = "mode", meaning = "", default = true },
                { name = "speed", meaning = "", default = 4, range = [2, 8] },
                { name = "half", meaning = "", default = { formula = "speed / 2" }, range = [0, 9] },
            ]"#;
        let mut table = Table::default();
        table.add(toml::from_str(group).unwrap()).unwrap();
        table
    }

    #[test]
    fn a_group_holds_options_by_its_key_or_its_title() {
        assert!(group("title = 'Weather'\noptions = true", "myRain").is_options());
        assert!(group("title = 'Options: weather'", "myRain").is_options());
        assert!(!group("title = 'Weather'", "myRain").is_options());
    }

    #[test]
    fn a_joined_group_holds_options_if_any_part_says_so() {
        let mut table = Table::default();
        table.add(group("title = 'Weather'", "myRain")).unwrap();
        table.add(group("title = 'Weather'\noptions = true", "mySnow")).unwrap();
        table.add(group("title = 'Weather'", "myFog")).unwrap();
        assert_eq!(table.groups.len(), 1);
        assert!(table.groups[0].is_options());
    }

    #[test]
    fn an_unknown_name_has_its_remedy_apart() {
        let expected =
            Failure::new("no setting is called `sped`", Remedy::DidYouMean("speed".into()));
        assert_eq!(small_table().find("sped").unwrap_err(), expected);
    }
}
