//! The version of rf-gen, as a plugin's description states it.

use std::fmt;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The mod manager Wrye Bash shows the text after this as the plugin's version.
const LABEL: &str = "Version: ";

/// Versions compare by their numbers, from the left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(Vec<u64>);

/// Returns the line that a plugin's description has for this rf-gen.
pub fn description_line() -> String {
    format!("{LABEL}{VERSION}")
}

impl Version {
    /// Returns `None` if the description of a plugin states no version.
    pub fn in_description(description: &str) -> Option<Self> {
        description.lines().find_map(|line| line.strip_prefix(LABEL)).and_then(Self::parse)
    }

    pub fn is_older_than_this_program(&self) -> bool {
        Self::parse(VERSION).is_some_and(|own| *self < own)
    }

    fn parse(text: &str) -> Option<Self> {
        let numbers: Result<Vec<u64>, _> = text.trim().split('.').map(str::parse).collect();
        numbers.ok().map(Self)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<String> = self.0.iter().map(u64::to_string).collect();
        f.write_str(&numbers.join("."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers_and_not_as_text() {
        let stated =
            |version| Version::in_description(&format!("A mod.\r\nVersion: {version}\r\nMore"));
        assert!(stated("0.9.0") < stated("0.10.0"));
        assert!(stated("0.1.0").unwrap().is_older_than_this_program());
        assert!(!stated("100.0.0").unwrap().is_older_than_this_program());
        assert_eq!(stated("new"), None);
    }
}
