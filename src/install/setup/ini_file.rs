//! Reads an INI file of the game or of a mod manager. rf-gen never writes these files.

use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use ini::{Ini, ParseOption};

use crate::base::Failure;
use crate::base::files::{self, shown};

#[derive(Clone, Debug, Default)]
pub struct IniFile(Ini);

impl IniFile {
    /// Reads the file at `path`. A file that does not exist is treated as empty.
    pub fn read(path: &Path, encoding: &'static Encoding) -> Result<Self> {
        let bytes = files::read_if_present(path, files::LIST_LIMIT_MB)?.unwrap_or_default();
        let (text, ..) = encoding.decode(&bytes);
        // The game gives quotes and backslashes no special meaning.
        let options =
            ParseOption { enabled_quote: false, enabled_escape: false, ..ParseOption::default() };
        let ini =
            Ini::load_from_str_opt(&prepared_for_parser(&text), options).with_context(|| {
                Failure::new(format!("cannot read {}", shown(path)), "fix that line")
            })?;
        Ok(Self(ini))
    }

    /// Returns the value on the first line that sets `name`. Returns `None` for an empty value.
    pub fn get(&self, section: &str, name: &str) -> Option<&str> {
        let value = self.0.section_all(Some(section)).find_map(|section| section.get(name))?;
        if value.is_empty() { None } else { Some(value) }
    }

    /// Returns a value of the section `[General]`.
    pub fn general(&self, name: &str) -> Option<&str> {
        self.get("General", name)
    }
}

/// Keeps only the headings and the assignments, and ends each with CR LF.
///
/// The parser would join a line without `=` to the next one. It would also treat a backslash right
/// before LF as a line continuation, and `SLocalSavePath=Saves\` ends in one. The CR prevents that.
fn prepared_for_parser(text: &str) -> String {
    let mut prepared = String::new();
    for line in text.lines().map(str::trim) {
        let is_assignment = line.contains('=') && !line.starts_with('=');
        let is_heading = line.starts_with('[') && line.contains(']');
        if is_assignment || is_heading {
            prepared.push_str(line);
            prepared.push_str("\r\n");
        }
    }
    prepared
}
