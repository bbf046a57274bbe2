//! Reads RealisticFatigue.ini as the game does: as console commands, one to a line.
//!
//! A line that sets a value has the form `set aaRF.NAME to NUMBER`. Comments start with `;`.

use super::names::MODE;
use super::setting::Setting;
use super::table::Table;
use crate::base::Failure;
use crate::base::number::is_script_number;
use crate::base::text::{excerpt, is_odd_space};

/// The settings are variables of this quest.
pub const QUEST: &str = "aaRF";
/// The last line sets this variable, by which the mod knows that the whole file ran.
pub const LOADED_FLAG: &str = "iniLoaded";

/// A comment that starts like this names a game setting that the plugin leaves to other mods.
pub const LEFT_ALONE_MARK: &str = "; vanilla: ";

/// A report lists at most this many faulty lines. For that reason only this many unknown names get
/// the slow search for a similar name.
pub const MOST_FAULTS_SHOWN: usize = 20;

/// The game reads the file as C text, which ends at this mark from the days of DOS.
const END_OF_FILE_MARK: char = '\u{1A}';

/// A line that is not blank or a comment.
#[derive(Debug)]
pub struct Line<'t> {
    /// The first line of the file has the number 1.
    pub number: usize,
    /// The setting that the line names, even if its value is faulty.
    pub setting: Option<&'t Setting>,
    pub value: Result<f64, Failure>,
}

#[derive(Debug)]
pub struct Ini<'t> {
    pub lines: Vec<Line<'t>>,
    /// Whether the line that sets `LOADED_FLAG` is there.
    pub is_complete: bool,
}

impl<'t> Ini<'t> {
    /// Whether `text` is console commands rather than TOML.
    pub fn recognises(text: &str) -> bool {
        text.lines().any(|line| normalize_line(line).is_some())
    }

    /// Whether `text` is console commands of which none sets a variable of our quest, as in the
    /// INI of the mod of 2009.
    pub(super) fn is_old_style(text: &str) -> bool {
        let has_our_lines = text.lines().any(|line| Assignment::parse(line).is_some());
        !has_our_lines && Self::recognises(text)
    }

    /// Reads every line of `text`. A line may also set a variable of the quest that is not a
    /// setting. `is_variable` says whether the quest has a variable of some name.
    pub fn parse(table: &'t Table, text: &str, is_variable: impl Fn(&str) -> bool) -> Self {
        let mut ini = Self { lines: Vec::new(), is_complete: false };
        let mut unknown_names = 0;
        let text = text.split(END_OF_FILE_MARK).next().unwrap_or_default();
        for (line, number) in text.lines().zip(1..) {
            let assignment = match read_line(line) {
                Ok(Some(assignment)) => assignment,
                Ok(None) => continue,
                Err(failure) => {
                    ini.lines.push(Line { number, setting: None, value: Err(failure) });
                    continue;
                }
            };
            if assignment.name.eq_ignore_ascii_case(LOADED_FLAG) {
                // The flag is a whole number, so the game stores 0.5 as 0.
                ini.is_complete = assignment.number().is_some_and(|flag| flag.abs() >= 1.0);
                continue;
            }

            let setting = table.named(assignment.name);
            let value = if let Some(setting) = setting {
                setting.check(assignment.number(), &assignment.value)
            } else if is_variable(assignment.name) {
                assignment.number().ok_or_else(|| unreadable(line))
            } else if unknown_names < MOST_FAULTS_SHOWN {
                unknown_names += 1;
                Err(table.unknown_name(assignment.name))
            } else {
                Err(unreadable(line))
            };
            ini.lines.push(Line { number, setting, value });
        }
        ini
    }

    /// Whether the file leaves the mod in simple mode. The game then works out the derived
    /// settings, and their lines have no effect.
    pub fn is_simple(&self) -> bool {
        let sets_mode = |line: &&Line| line.setting.is_some_and(|setting| setting.name == MODE);
        self.lines.iter().rfind(sets_mode).is_none_or(|line| line.value != Ok(0.0))
    }

    /// Returns the lines, less those that simple mode overrules.
    pub fn effective(&self) -> impl Iterator<Item = &Line<'t>> {
        let is_simple = self.is_simple();
        self.lines.iter().filter(move |line| {
            let is_overruled = is_simple && line.setting.is_some_and(Setting::is_derived);
            !is_overruled
        })
    }
}

/// Returns the names that follow `LEFT_ALONE_MARK` in `text`.
pub fn names_left_alone(text: &str) -> Vec<&str> {
    let marked = text.lines().filter_map(|line| line.trim_start().strip_prefix(LEFT_ALONE_MARK));
    marked.map(str::trim).collect()
}

/// The command `set aaRF.NAME to VALUE`.
struct Assignment<'a> {
    name: &'a str,
    value: String,
}

impl<'a> Assignment<'a> {
    fn parse(code: &'a str) -> Option<Self> {
        let mut words = code.split([' ', '\t']).filter(|word| !word.is_empty());
        let command = words.next()?;
        let (quest, name) = words.next()?.split_once('.')?;
        let keyword = words.next()?;
        let is_assignment = command.eq_ignore_ascii_case("set")
            && quest.eq_ignore_ascii_case(QUEST)
            && keyword.eq_ignore_ascii_case("to");
        if !is_assignment {
            return None;
        }
        let value_words: Vec<&str> = words.collect();
        Some(Self { name, value: value_words.join(" ") })
    }

    /// Returns the value, or `None` if the game would not read it as a number.
    fn number(&self) -> Option<f64> {
        let unsigned = self.value.strip_prefix('-').unwrap_or(&self.value);
        if !is_script_number(unsigned) {
            return None;
        }
        self.value.parse().ok()
    }
}

/// Returns the assignment on `line`, or `None` if the line is blank or a comment.
fn read_line(line: &str) -> Result<Option<Assignment<'_>>, Failure> {
    if line.trim_ascii_end().contains('\r') {
        let message = "its lines end in CR alone, so the game sees just one";
        return Err(Failure::new(message, "save it with Windows line ends"));
    }
    let code = without_comment(line);
    // The game fails on a comment in another language's style and goes on, so it does no harm.
    if code.is_empty() || code.starts_with('#') || code.starts_with("//") {
        return Ok(None);
    }
    if code.contains(is_odd_space) {
        let message =
            format!("`{}` has a no-break space, as text from a web page may", excerpt(code));
        return Err(Failure::new(message, "type the line again"));
    }
    match Assignment::parse(code) {
        Some(assignment) => Ok(Some(assignment)),
        None => Err(unreadable(line)),
    }
}

fn without_comment(line: &str) -> &str {
    line.split(';').next().unwrap_or_default().trim_ascii()
}

fn unreadable(line: &str) -> Failure {
    Failure::new(
        format!("cannot read `{}`", excerpt(without_comment(line))),
        format!("write `set {QUEST}.NAME to NUMBER`, and start comments with `;`"),
    )
}

/// Rewrites `set AnyQuest.NAME to VALUE` or `setGS NAME VALUE` as `set aaRF.NAME to VALUE`.
/// Returns `None` for any other line.
pub(super) fn normalize_line(line: &str) -> Option<String> {
    let words: Vec<&str> = without_comment(line).split_ascii_whitespace().collect();
    let (command, arguments) = words.split_first()?;
    let (name, value) = match (command.to_ascii_lowercase().as_str(), arguments) {
        ("set", [variable, keyword, value @ ..]) if keyword.eq_ignore_ascii_case("to") => {
            let (_quest, name) = variable.split_once('.')?;
            (name, value)
        }
        (
            "setgs" | "setgamesetting" | "setnumericgamesetting" | "con_setgamesetting",
            [name, value @ ..],
        ) => (name.trim_matches('"'), value),
        _ => return None,
    };
    Some(format!("set {QUEST}.{name} to {}", value.join(" ")))
}

#[cfg(test)]
mod tests {
    use super::super::table::tests::small_table;
    use super::*;

    #[test]
    fn a_line_that_the_game_would_misread_is_faulty() {
        for (text, expected) in [
            (
                "; a\rset aaRF.speed to 5\r",
                "its lines end in CR alone, so the game sees just one; save it with Windows line \
                 ends",
            ),
            (
                "set aaRF.speed to\u{A0}5",
                "`set aaRF.speed to\u{A0}5` has a no-break space, as text from a web page may; \
                 type the line again",
            ),
            (
                "set aaRF.speed to 5\u{A0}",
                "`set aaRF.speed to 5` has a no-break space, as text from a web page may; type \
                 the line again",
            ),
            (
                "set aaRF.speed to 5e0",
                "`5e0` for speed is not a number in plain digits, such as 0.5; it takes 2 to 8",
            ),
            (
                "speed = 6 ; mine",
                "cannot read `speed = 6`; write `set aaRF.NAME to NUMBER`, and start comments \
                 with `;`",
            ),
        ] {
            let table = small_table();
            let ini = Ini::parse(&table, text, |_| false);
            assert_eq!(ini.lines[0].value.as_ref().unwrap_err().in_words(), expected);
        }
    }

    #[test]
    fn nothing_after_the_end_of_file_mark_is_read() {
        let table = small_table();
        let is_complete = |text| Ini::parse(&table, text, |_| false).is_complete;
        assert!(is_complete("set aaRF.iniLoaded to 1\n\u{1A}"));
        assert!(!is_complete("\u{1A}\nset aaRF.iniLoaded to 1"));
    }

    #[test]
    fn lines_of_the_old_mod_are_rewritten_as_ours() {
        for line in ["Set Old.speed To 5 ; fast", "setGS speed 5", "SetGameSetting \"speed\" 5"] {
            assert_eq!(normalize_line(line).as_deref(), Some("set aaRF.speed to 5"));
        }
        for line in ["", "; setGS speed 5", "set speed to 5", "speed = 5"] {
            assert_eq!(normalize_line(line), None);
        }
    }
}
