//! A change record: the part of a save that says how one form (a game object) differs from its
//! definition in a plugin.
//!
//! This file reads only the record's header. What the data holds depends on the kind of form.

use super::fields::Result;
use crate::base::FormId;
use crate::base::cursor::Cursor;

// These are the kinds of change record that we read.
pub const NPC: u8 = 35;
pub const PLACED_NPC: u8 = 50;
pub const PLACED_CREATURE: u8 = 51;
pub const QUEST: u8 = 59;

/// In a record of any kind, this change flag says that the form's own flags are saved.
pub const FORM_FLAGS: u32 = 0x1;

/// The header holds the FormID, the kind, the change flags, and a version that we do not need.
const HEADER_BYTES: usize = 10;

/// The flags that say which parts a change record has. The parts are not in the order of the bits.
#[derive(Clone, Copy, Debug)]
pub struct ChangeFlags(pub u32);

impl ChangeFlags {
    /// Whether at least one of `bits` is set.
    pub fn any(self, bits: u32) -> bool {
        self.0 & bits != 0
    }
}

#[derive(Clone, Debug)]
pub struct ChangeRecord<'a> {
    pub id: FormId,
    pub kind: u8,
    pub flags: ChangeFlags,
    pub data: Cursor<'a>,
}

impl<'a> ChangeRecord<'a> {
    #[inline]
    pub fn read(file: &mut Cursor<'a>) -> Result<Self> {
        let mut header = file.take(HEADER_BYTES)?;
        let id = FormId(header.u32()?);
        let kind = header.u8()?;
        let flags = ChangeFlags(header.u32()?);
        let data = file.sized()?;
        Ok(Self { id, kind, flags, data })
    }
}
