//! The date and time at which a save was made, as the game writes them into its header.

use std::fmt;

use crate::base::cursor::Cursor;

/// Unlike the file's time, this survives copying.
#[derive(Clone, Copy, Debug)]
pub struct SavedAt {
    year: u16,
    month: u16,
    day: u16,
    hour: u16,
    minute: u16,
}

impl SavedAt {
    /// Reads on from the name of the place. Returns `None` if no valid date is there.
    pub(super) fn read_after_location(header: &mut Cursor) -> Option<Self> {
        let _days_and_time_played = header.bytes(8).ok()?;
        // These fields are the start of a SYSTEMTIME of Windows.
        let year = header.u16().ok()?;
        let month = header.u16().ok()?;
        let _day_of_week = header.u16().ok()?;
        let day = header.u16().ok()?;
        let hour = header.u16().ok()?;
        let minute = header.u16().ok()?;
        let is_date = (1..=12).contains(&month) && (1..=31).contains(&day);
        is_date.then_some(Self { year, month, day, hour, minute })
    }
}

impl fmt::Display for SavedAt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { year, month, day, hour, minute } = self;
        write!(f, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
    }
}
