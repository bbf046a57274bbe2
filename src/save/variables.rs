//! Reads the variables of a script from a save, where a quest or a placed object stores them.

use std::collections::BTreeMap;

use super::fields::Result;
use super::record::{ChangeRecord, FORM_FLAGS};
use crate::base::cursor::Cursor;

// Each of these change flags says that a quest's record has the part of that name.
const QUEST_FLAGS: u32 = 0x4;
const VARIABLES: u32 = 0x800_0000;
const STAGES: u32 = 0x1000_0000;

/// A variable's key, which is otherwise its index, has all these bits set if the variable holds a
/// form (a record) instead of a number.
const HOLDS_FORM: u32 = 0xF000_0000;

/// Returns the numbers in a quest's variables by their indexes. A save leaves out those that are 0.
pub fn of_quest(record: &ChangeRecord) -> Result<BTreeMap<u32, f64>> {
    let flags = record.flags;
    let mut data = record.data.clone();
    data.enter("the record of a quest");
    data.skip_if(flags.any(FORM_FLAGS), 4)?;
    data.skip_if(flags.any(QUEST_FLAGS), 1)?;
    if flags.any(STAGES) {
        skip_stages(&mut data)?;
    }
    let mut numbers = BTreeMap::new();
    if flags.any(VARIABLES) {
        read(&mut data, |index, number| {
            numbers.insert(index, number);
        })?;
    }
    data.finish()?;
    Ok(numbers)
}

fn skip_stages(data: &mut Cursor) -> Result<()> {
    let count = data.u8()?;
    for _ in 0..count {
        let _stage_and_flags = data.u16()?;
        let log_entries = data.u8()?;
        data.unknown(5 * usize::from(log_entries))?;
    }
    Ok(())
}

/// Reads a script's variables. It calls `on_number` with the index and the value of each one that
/// holds a number.
pub fn read(data: &mut Cursor, mut on_number: impl FnMut(u32, f64)) -> Result<()> {
    let count = data.u16()?;
    for _ in 0..count {
        let key = data.u32()?;
        if key & HOLDS_FORM == HOLDS_FORM {
            data.form()?;
        } else {
            on_number(key, data.f64()?);
        }
    }
    let has_effect_data = data.u8()? != 0;
    data.skip_if(has_effect_data, 8)
}
