//! Adds methods to `Cursor` for the basic field types of a save: strings, references to forms (game
//! objects), and lists.
//!
//! The readers in this folder give a name to each field whose meaning is known, even if nothing
//! uses it. They skip the other fields with `unknown` and `unknown_list`.

use crate::base::FormId;
use crate::base::cursor::{Cursor, Damage};

pub type Result<T> = std::result::Result<T, Damage>;

/// A reference to a form, as a change record stores it. For a form that was made during play this
/// is its FormID. For any other it is an index into the save's table of forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormIndex(pub u32);

impl FormIndex {
    /// Whether this refers to a form. The index 0 means none.
    pub fn is_set(self) -> bool {
        self.0 != 0
    }

    /// Whether the form was made during play.
    pub fn is_created(self) -> bool {
        FormId(self.0).is_created()
    }
}

impl<'a> Cursor<'a> {
    /// Skips a field of which only the size is known.
    #[inline]
    pub(super) fn unknown(&mut self, size: usize) -> Result<()> {
        self.skip(size)
    }

    /// Skips a list of which only the size of an item is known.
    #[inline]
    pub(super) fn unknown_list(&mut self, item_size: usize) -> Result<()> {
        self.skip_list(item_size)
    }

    #[inline]
    pub(super) fn skip_list(&mut self, item_size: usize) -> Result<()> {
        self.list(item_size)?;
        Ok(())
    }

    #[inline]
    pub(super) fn skip_if(&mut self, is_present: bool, size: usize) -> Result<()> {
        if is_present { self.skip(size) } else { Ok(()) }
    }

    /// Reads a length of one byte, and that many bytes.
    pub(super) fn text(&mut self) -> Result<&'a [u8]> {
        let length = self.u8()?;
        self.bytes(length.into())
    }

    pub(super) fn form(&mut self) -> Result<FormIndex> {
        self.u32().map(FormIndex)
    }

    /// Reads a 16-bit count, and returns that many items as a cursor of their own.
    #[inline]
    pub(super) fn list(&mut self, item_size: usize) -> Result<Self> {
        let count = self.size16()?;
        self.take(count * item_size)
    }

    /// Reads a list if `is_present`, and otherwise returns an empty cursor.
    #[inline]
    pub(super) fn list_if(&mut self, is_present: bool, item_size: usize) -> Result<Self> {
        if is_present { self.list(item_size) } else { self.take(0) }
    }

    /// Reads a 32-bit count, and returns that many items as a cursor of their own.
    pub(super) fn long_list(&mut self, item_size: usize) -> Result<Self> {
        let count = self.size32()?;
        self.take(count.saturating_mul(item_size))
    }
}
