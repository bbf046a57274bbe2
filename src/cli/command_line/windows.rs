//! Quotes words for Windows, where the user may paste them into PowerShell or into cmd.
//!
//! Double quotes work in both shells, so they are used wherever they are safe. Other names need
//! PowerShell's single quotes, which cmd would take for a part of the name.

use std::ffi::{OsStr, OsString};

use super::{as_visible_text, is_plain};

/// Inside double quotes, PowerShell expands the first two, and ends the text at the other three.
const SPECIAL_IN_DOUBLE_QUOTES: [char; 5] = ['$', '`', '\u{201C}', '\u{201D}', '\u{201E}'];
/// PowerShell takes each of these for a single quote.
const SINGLE_QUOTES: [char; 5] = ['\'', '\u{2018}', '\u{2019}', '\u{201A}', '\u{201B}'];

#[derive(Clone, Copy)]
enum Shell {
    Either,
    PowerShell,
}

/// Returns `None` if one of the words cannot be spelled.
pub fn command(words: &[OsString]) -> Option<String> {
    let mut texts = Vec::new();
    for unquoted in words {
        texts.push(as_passable_text(unquoted)?);
    }
    let shell = shell_for(&texts.concat());
    let mut line = String::from("rf-gen");
    for text in texts {
        line.push(' ');
        line += &quoted(text, shell);
    }
    match shell {
        Shell::Either => Some(line),
        // In PowerShell, `&` runs the command. cmd refuses a line that starts with it.
        Shell::PowerShell => Some(format!("& {line} # for PowerShell only")),
    }
}

/// Returns `None` if `unquoted` cannot be spelled.
pub fn word(unquoted: &OsStr) -> Option<String> {
    let text = as_passable_text(unquoted)?;
    let shell = shell_for(text);
    let word = quoted(text, shell);
    match shell {
        Shell::Either => Some(word),
        Shell::PowerShell => Some(format!("{word} (in PowerShell only)")),
    }
}

/// Before version 7.3, PowerShell drops an empty argument, and the double quotes in any other.
fn as_passable_text(word: &OsStr) -> Option<&str> {
    as_visible_text(word).filter(|text| !text.is_empty() && !text.contains('"'))
}

fn shell_for(text: &str) -> Shell {
    // cmd replaces `%NAME%` even inside quotes. With delayed expansion on, it also replaces `!NAME!`.
    let may_name_a_variable = text.matches('%').count() > 1 || text.matches('!').count() > 1;
    if may_name_a_variable || text.contains(SPECIAL_IN_DOUBLE_QUOTES) {
        Shell::PowerShell
    } else {
        Shell::Either
    }
}

fn quoted(text: &str, shell: Shell) -> String {
    if text.chars().all(|character| is_plain(character) || character == '\\') {
        return text.to_owned();
    }
    // A program reads `\"` as a quote inside its argument, and `\\"` as a backslash at the end.
    // Where PowerShell passes both backslashes on, the path still names the same folder.
    let final_backslashes = text.len() - text.trim_end_matches('\\').len();
    let text = text.to_owned() + &"\\".repeat(final_backslashes);
    match shell {
        Shell::Either => format!("\"{text}\""),
        Shell::PowerShell => in_single_quotes(&text),
    }
}

fn in_single_quotes(text: &str) -> String {
    let mut word = String::from("'");
    for character in text.chars() {
        if SINGLE_QUOTES.contains(&character) {
            word.push(character);
        }
        word.push(character);
    }
    word + "'"
}

/// The expected lines follow PowerShell's `about_Quoting_Rules` and `about_Parsing`, `cmd /?`, and
/// the rules by which a C program splits its command line. No shell of Windows runs them here.
#[cfg(test)]
mod tests {
    use super::*;

    fn inspecting(name: &str) -> Option<String> {
        command(&["inspect".into(), name.into()])
    }

    #[test]
    fn a_plain_path_has_no_quotes() {
        for name in [r"C:\Games\a.ess", r"D:\", "Zo\u{EB}.ess"] {
            assert_eq!(inspecting(name).unwrap(), format!("rf-gen inspect {name}"));
        }
    }

    #[test]
    fn double_quotes_hide_what_either_shell_would_read_as_syntax() {
        let names = [
            "a b",
            "a,b",
            "@a",
            "a;b",
            "a&b",
            "a^b",
            "(a)",
            "{a}",
            "#a",
            "~",
            "a!",
            "100%",
            "Zoe's",
            "Zoe\u{2019}s",
            "\u{2013}a",
            "a\u{A0}b",
        ];
        for name in names {
            assert_eq!(inspecting(name).unwrap(), format!("rf-gen inspect \"{name}\""));
        }
    }

    #[test]
    fn a_name_that_double_quotes_cannot_keep_gives_a_line_for_powershell_alone() {
        for name in ["$a", "a`n", "%TEMP%", "!TEMP!", "\u{201C}a", "a\u{201D}", "\u{201E}a"] {
            let expected = format!("& rf-gen inspect '{name}' # for PowerShell only");
            assert_eq!(inspecting(name).unwrap(), expected);
        }
    }

    #[test]
    fn percent_signs_in_two_words_count_as_a_pair() {
        let line = command(&["a%".into(), "%b".into()]).unwrap();
        assert_eq!(line, "& rf-gen 'a%' '%b' # for PowerShell only");
    }

    #[test]
    fn each_kind_of_single_quote_is_doubled_inside_single_quotes() {
        let spelled = word("$'\u{2018}\u{2019}\u{201A}\u{201B}".as_ref()).unwrap();
        let doubled = "''\u{2018}\u{2018}\u{2019}\u{2019}\u{201A}\u{201A}\u{201B}\u{201B}";
        assert_eq!(spelled, format!("'${doubled}' (in PowerShell only)"));
    }

    #[test]
    fn a_backslash_at_the_end_does_not_swallow_the_quote() {
        assert_eq!(word(r"D:\My Games\".as_ref()).unwrap(), r#""D:\My Games\\""#);
        assert_eq!(word(r"D:\$ a\".as_ref()).unwrap(), r"'D:\$ a\\' (in PowerShell only)");
    }

    #[test]
    fn a_name_that_might_arrive_changed_gives_no_command() {
        for name in ["", "a\"b", "a\nb", "a\tb", "a\u{1B}b", "a\u{202E}b"] {
            assert_eq!(inspecting(name), None, "{name:?}");
        }
    }
}
