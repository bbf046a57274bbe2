//! The globals and game settings of the unmodded game: version 1.2.0416 with only Oblivion.esm.
//!
//! The values are those that the Construction Set wiki, openmw-oblivion and OpenOblivion record.
//! The FormIDs are from Wrye Bash's table of settings.

use std::sync::LazyLock;

use crate::base::FormId;

pub const MASTER: &str = "Oblivion.esm";

pub const GAME_HOUR: FormId = FormId(0x38);
pub const GAME_DAYS_PASSED: FormId = FormId(0x39);
pub const TIME_SCALE: FormId = FormId(0x3A);

/// The engine itself defines these global variables.
pub const GLOBALS: [(&str, FormId); 6] = [
    ("GameYear", FormId(0x35)),
    ("GameMonth", FormId(0x36)),
    ("GameDay", FormId(0x37)),
    ("GameHour", GAME_HOUR),
    ("GameDaysPassed", GAME_DAYS_PASSED),
    ("TimeScale", TIME_SCALE),
];

#[derive(Clone, Copy, Debug)]
pub struct VanillaSetting {
    pub name: &'static str,
    pub value: f64,
    /// The setting's record in Oblivion.esm. With `None`, the value comes from the executable.
    pub record: Option<FormId>,
}

/// Returns the game settings that affect fatigue and movement.
pub fn settings() -> impl Iterator<Item = VanillaSetting> {
    static SETTINGS: LazyLock<Vec<VanillaSetting>> =
        LazyLock::new(|| rows().filter_map(parse_row).collect());
    SETTINGS.iter().copied()
}

/// Finds a game setting by its name, in any letter case.
pub fn setting(name: &str) -> Option<VanillaSetting> {
    settings().find(|setting| setting.name.eq_ignore_ascii_case(name))
}

/// Returns the rows of the table, without its header line.
fn rows() -> impl Iterator<Item = &'static str> {
    include_str!("vanilla-settings.tsv").lines().skip(1)
}

fn parse_row(row: &'static str) -> Option<VanillaSetting> {
    let mut cells = row.split('\t');
    let name = cells.next()?;
    let value = cells.next()?.parse().ok()?;
    let record = u32::from_str_radix(cells.next()?, 16).ok().map(FormId);
    Some(VanillaSetting { name, value, record })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_row_of_the_table_is_dropped() {
        for row in rows() {
            assert!(parse_row(row).is_some(), "{row}");
        }
    }
}
