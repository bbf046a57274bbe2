//! Spells a command as the user could type it into a shell.

use std::ffi::{OsStr, OsString};

use crate::base::text::printable;

/// The arguments of a command, put together one flag at a time.
#[derive(Clone, Debug, Default)]
pub struct Arguments(Vec<OsString>);

impl Arguments {
    pub fn of(subcommand: &str) -> Self {
        Self(vec![subcommand.into()])
    }

    /// Adds a flag that takes no value, if it is on.
    pub fn switch(&mut self, flag: &str, is_on: bool) {
        if is_on {
            self.0.push(flag.into());
        }
    }

    /// Adds a flag with its value, if there is a value.
    pub fn option(&mut self, flag: &str, value: Option<impl AsRef<OsStr>>) {
        if let Some(value) = value {
            self.0.push(flag.into());
            self.0.push(value.as_ref().to_owned());
        }
    }

    pub fn extend(&mut self, more: impl IntoIterator<Item = OsString>) {
        self.0.extend(more);
    }

    pub fn into_vec(self) -> Vec<OsString> {
        self.0
    }
}

/// Returns `rf-gen` and the arguments, each quoted as this system's shells need.
pub fn command_line(arguments: &[OsString]) -> String {
    let mut line = String::from("rf-gen");
    for argument in arguments {
        let text = printable(&argument.to_string_lossy());
        line.push(' ');
        if cfg!(windows) {
            line += &quoted_for_windows(&text);
        } else {
            line += &quoted_for_unix(&text);
        }
    }
    line
}

fn is_plain(character: char) -> bool {
    character.is_alphanumeric() || "-_=./:".contains(character)
}

fn quoted_for_unix(text: &str) -> String {
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// The old command prompt knows only double quotes, so those are used wherever they are safe.
fn quoted_for_windows(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| is_plain(c) || c == '\\') {
        return text.to_owned();
    }
    // Inside double quotes, PowerShell gives these characters a meaning.
    if text.contains(['$', '`', '"']) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    // A backslash before the closing quote would make that quote part of the text.
    format!("\"{}\"", text.trim_end_matches('\\'))
}
