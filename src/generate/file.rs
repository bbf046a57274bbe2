//! One text file of the templates, which is either built into rf-gen or a user's.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;

use crate::base::text::{printable, with_plain_spaces};

pub const SCRIPT_ENDING: &str = ".obscript";
/// A line of a TOML error quotes the file, whose lines may be very long.
const LONGEST_ERROR_LINE: usize = 500;

/// The path and the text of each file below `templates/`. The build script lists them.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

#[derive(Clone, Debug)]
pub struct File {
    pub text: Cow<'static, str>,
    /// The file's path, as error messages show it.
    pub place: String,
    pub origin: FileOrigin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileOrigin {
    BuiltIn,
    User,
}

/// Files by their path in a folder of templates, in lower case and with `/` between the parts.
pub type Files = BTreeMap<String, File>;

impl File {
    /// Makes a user's file.
    pub fn new(text: &str, place: String) -> Self {
        // Without a final newline, an included file would run into the next line of its parent.
        let text = format!("{}\n", text.trim_end());
        Self { text: text.into(), place, origin: FileOrigin::User }
    }

    pub(super) fn built_in(path: &str, text: &'static str) -> Self {
        Self { text: text.into(), place: format!("{path} (built in)"), origin: FileOrigin::BuiltIn }
    }

    pub(super) fn parse_toml<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&with_plain_spaces(&self.text)).map_err(|error| {
            let lines: Vec<String> = error.to_string().lines().map(shortened).collect();
            anyhow!("{}: {}", self.place, lines.join("\n"))
        })
    }
}

fn shortened(line: &str) -> String {
    console::truncate_str(&printable(line), LONGEST_ERROR_LINE, "...").into_owned()
}

/// Returns the built-in files whose path starts with `prefix`, by the rest of their path.
pub fn built_in_files(prefix: &str) -> Files {
    let mut files = Files::new();
    for (path, text) in BUILT_IN {
        if let Some(rest) = path.strip_prefix(prefix) {
            files.insert(rest.to_owned(), File::built_in(rest, text));
        }
    }
    files
}

pub fn built_in_file(path: &str) -> Option<File> {
    let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == path)?;
    Some(File::built_in(path, text))
}

pub fn has_user_files(files: &Files) -> bool {
    files.values().any(|file| file.origin == FileOrigin::User)
}

/// Whether `name` ends in `ending`, with or without the `.txt` that Notepad may append when saving.
/// Such a `.txt` file is matched so that the user gets an error about it, instead of having it
/// silently ignored.
pub fn has_ending(name: &str, ending: &str) -> bool {
    name.strip_suffix(".txt").unwrap_or(name).ends_with(ending)
}
