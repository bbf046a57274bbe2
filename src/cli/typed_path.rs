//! Reads a path as players type, paste or drop it.
//!
//! A path that exists as it was given is never changed.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use percent_encoding::percent_decode_str;

use super::exit::Usage;
use crate::base::files;
use crate::base::text::printable;

/// Windows puts these invisible marks around a path that is copied from a file's properties.
const DIRECTION_MARKS: [char; 2] = ['\u{202A}', '\u{202C}'];

/// Makes every argument of `command` that takes a path read it with [`meant_by`].
pub fn in_every_argument(command: clap::Command) -> clap::Command {
    let path_type = clap::value_parser!(PathBuf).type_id();
    let command = command.mut_args(|argument| {
        if argument.get_value_parser().type_id() != path_type {
            return argument;
        }
        argument.value_parser(PathBufValueParser::new().map(|path| meant_by(&path)))
    });
    command.mut_subcommands(in_every_argument)
}

pub fn meant_by(typed: &Path) -> PathBuf {
    let Some(text) = typed.to_str().filter(|_| !exists(typed)) else { return typed.to_owned() };
    let trimmed = text.trim().trim_matches(DIRECTION_MARKS);
    // Tab in PowerShell ends a folder with a backslash. Inside quotes, that arrives as a quote.
    let unquoted = trimmed.trim_matches('"');
    let readings = [
        Some(unquoted.to_owned()),
        as_in_powershell(trimmed),
        as_in_sh(trimmed),
        as_in_wine(unquoted),
    ];
    let mut paths = readings.iter().flatten().map(|reading| expanded(reading));
    // A file that is still to be made does not exist in any reading. No name on Windows has a quote.
    let of_new_file = if cfg!(windows) { unquoted } else { text };
    paths.find(|path| exists(path)).unwrap_or_else(|| expanded(of_new_file))
}

/// Refuses an argument that has swallowed those after it, as `"D:\My Game\" --dry-run` does.
pub fn refuse_swallowed(arguments: &[OsString]) -> Result<(), Usage> {
    let Some(folder) = arguments.iter().find_map(|argument| swallowing_folder(argument)) else {
        return Ok(());
    };
    Err(Usage(format!(
        "the backslash at the end of {}\\ hid the closing quote, so the rest of the command was taken \
         for a part of that path; type it again without that backslash",
        printable(folder)
    )))
}

fn swallowing_folder(argument: &OsStr) -> Option<&str> {
    let text = argument.to_str()?;
    let value = text
        .strip_prefix("--")
        .and_then(|flag| flag.split_once('='))
        .map_or(text, |(_, value)| value);
    let (folder, _swallowed) = value.split_once("\" ")?;
    let is_path = cfg!(windows) && folder.contains('\\') || exists(Path::new(folder));
    (is_path && !exists(Path::new(value))).then_some(folder)
}

fn exists(path: &Path) -> bool {
    files::entry_exists(path).unwrap_or(false)
}

/// A drop on PowerShell gives `& 'a b'`, and its Tab can give ``a` b``.
fn as_in_powershell(text: &str) -> Option<String> {
    let text = text.strip_prefix("& ").unwrap_or(text);
    match text.strip_prefix('\'') {
        Some(quoted) => Some(quoted.strip_suffix('\'')?.replace("''", "'")),
        None => Some(text.replace('`', "")),
    }
}

/// A drop on a terminal of Linux gives `a\ b` or `'a b'`.
fn as_in_sh(text: &str) -> Option<String> {
    // On Windows a backslash is part of the path. Anywhere, `sh` would cut `a #2` down to `a`.
    if cfg!(windows) || (text.contains(" #") && !text.starts_with('\'')) {
        return None;
    }
    let [only_word] = <[String; 1]>::try_from(shlex::split(text)?).ok()?;
    Some(only_word)
}

/// A program under Wine shows the root folder of Linux as the drive `Z:`.
fn as_in_wine(text: &str) -> Option<String> {
    let from_root = text.strip_prefix("Z:").filter(|_| !cfg!(windows))?;
    Some(from_root.replace('\\', "/"))
}

/// Reads an address that starts with `file://`, and a `~` for the home folder.
fn expanded(text: &str) -> PathBuf {
    if let Some(address) = text.strip_prefix("file://") {
        return of_address(&percent_decode_str(address).decode_utf8_lossy());
    }
    match (Path::new(text).strip_prefix("~"), std::env::home_dir()) {
        (Ok(below_home), Some(home)) => home.join(below_home),
        _ => PathBuf::from(text),
    }
}

/// An address has a computer's name before its path. That name is mostly empty.
fn of_address(address: &str) -> PathBuf {
    let path = address.strip_prefix("localhost").unwrap_or(address);
    match path.strip_prefix('/') {
        Some(from_drive_letter) if cfg!(windows) => PathBuf::from(from_drive_letter),
        Some(_) => PathBuf::from(path),
        None => PathBuf::from(format!("//{path}")),
    }
}
