//! Spells a command as the user could type it into a shell.

mod unix;
mod windows;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::CommandFactory;

use super::Cli;
use crate::base::text::printable;

/// This stands in place of a command that might name the wrong file. No shell runs anything for it.
const NO_COMMAND: &str = "# No command is shown, because a name in it cannot be typed safely. Rename that file or folder.";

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

    /// Adds a path that follows no flag.
    pub fn path(&mut self, path: &Path) {
        self.0.push(unlike_a_flag(path.as_os_str()));
    }

    pub fn extend(&mut self, more: impl IntoIterator<Item = OsString>) {
        self.0.extend(more);
    }

    pub fn into_vec(self) -> Vec<OsString> {
        self.0
    }
}

/// Returns `rf-gen` and the arguments on one line, each quoted as this system's shells need.
pub fn command_line(arguments: &[OsString]) -> String {
    let words = with_clear_values(arguments);
    let line = if cfg!(windows) { windows::command(&words) } else { unix::command(&words) };
    line.unwrap_or_else(|| NO_COMMAND.to_owned())
}

/// Returns a path or name as it must be typed after a flag, for advice that is no whole command.
pub fn quoted(value: impl AsRef<OsStr>) -> String {
    let value = value.as_ref();
    let word = if cfg!(windows) { windows::word(value) } else { unix::word(value) };
    word.unwrap_or_else(|| {
        let name = printable(&value.to_string_lossy());
        format!("{name} (rename it first, because this name cannot be typed safely)")
    })
}

/// Rewrites each value that starts with `-`. Quotes would not keep rf-gen from reading it as a flag.
fn with_clear_values(arguments: &[OsString]) -> Vec<OsString> {
    let program = Cli::command();
    let subcommand = arguments.first().and_then(|name| program.find_subcommand(name));
    let mut flags: Vec<&clap::Arg> = program.get_arguments().collect();
    flags.extend(subcommand.into_iter().flat_map(clap::Command::get_arguments));

    let mut words = Vec::new();
    let mut remaining = arguments.iter().peekable();
    while let Some(argument) = remaining.next() {
        let Some(flag) = flags.iter().find(|flag| is_spelling_of(flag, argument)) else {
            words.push(unlike_a_flag(argument));
            continue;
        };
        let mut word = argument.clone();
        if flag.get_action().takes_values()
            && let Some(value) = remaining.next_if(|value| looks_like_a_flag(value))
        {
            word.push("=");
            word.push(value);
        }
        words.push(word);
    }
    words
}

/// Tells whether `argument` is `--NAME` or `--NAME=VALUE`, with the name of `flag`.
fn is_spelling_of(flag: &clap::Arg, argument: &OsStr) -> bool {
    let text = argument.to_string_lossy();
    let before_value = text.split('=').next().unwrap_or_default();
    before_value.strip_prefix("--").is_some_and(|name| flag.get_long() == Some(name))
}

fn looks_like_a_flag(argument: &OsStr) -> bool {
    argument.as_encoded_bytes().starts_with(b"-")
}

fn unlike_a_flag(path: &OsStr) -> OsString {
    if looks_like_a_flag(path) { Path::new(".").join(path).into() } else { path.to_owned() }
}

/// Tells whether no shell gives `character` a meaning inside a word.
fn is_plain(character: char) -> bool {
    character.is_alphanumeric() || "-_=./:".contains(character)
}

/// Returns `None` if `word` would not come back whole when it is printed, copied and pasted.
fn as_visible_text(word: &OsStr) -> Option<&str> {
    let text = word.to_str()?;
    // A pasted tab makes a shell complete the word.
    let is_visible = printable(text) == text && !text.contains('\t');
    is_visible.then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_of(arguments: &[&str]) -> String {
        let arguments: Vec<OsString> = arguments.iter().map(OsString::from).collect();
        command_line(&arguments)
    }

    #[test]
    fn a_value_that_looks_like_a_flag_is_joined_to_its_own_flag() {
        let line = line_of(&["install", "--dry-run", "--profile", "--game", "--game", "-g"]);
        assert_eq!(line, "rf-gen install --dry-run --profile=--game --game=-g");
    }

    #[test]
    fn a_path_that_looks_like_a_flag_starts_with_the_current_folder() {
        let line = line_of(&["repair", "--undo", "-a.ess"]);
        assert_eq!(line.replace('\\', "/"), "rf-gen repair --undo ./-a.ess");

        let mut arguments = Arguments::of("repair");
        arguments.path(Path::new("--undo"));
        let line = command_line(&arguments.into_vec());
        assert_eq!(line.replace('\\', "/"), "rf-gen repair ./--undo");
    }
}
