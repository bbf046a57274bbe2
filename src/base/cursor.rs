//! Reads little-endian numbers from the bytes of a binary file, and never past their end. An error
//! gives the offset and the part of the file.

use byteorder::{ByteOrder, LittleEndian};

use super::text::counted;

/// Where a binary file stops making sense, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset} ({offset:#x}), {part} {problem}")]
pub struct Damage {
    pub offset: usize,
    /// What was being read, such as "the list of plugins".
    pub part: &'static str,
    pub problem: Problem,
}

/// What is wrong with a part of a file. Each message follows the name of that part, as in "the
/// header is cut short".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("is cut short")]
    CutShort,
    #[error("has {} left over", counted(*.0, "byte"))]
    LeftOver(usize),
    /// A number has a value that is not recognised. The string says what the number is, such as
    /// "type".
    #[error("has the unknown {0} {1:#x}")]
    Unknown(&'static str, u32),
    #[error("{0}")]
    Other(&'static str),
}

/// Reads forward through a slice. Offsets count from the start of the whole file.
#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    /// The offset in the file just past the last byte of `rest`.
    end: usize,
    part: &'static str,
}

impl<'a> Cursor<'a> {
    /// Starts to read `bytes`, which lie at `offset` in their file. `part` describes them in
    /// errors.
    pub fn new(bytes: &'a [u8], offset: usize, part: &'static str) -> Self {
        Self { rest: bytes, end: offset.saturating_add(bytes.len()), part }
    }

    /// Sets the description, for errors, of what is read from here on.
    pub fn enter(&mut self, part: &'static str) {
        self.part = part;
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Returns the error for `problem` at the current offset.
    #[cold]
    pub fn damage(&self, problem: Problem) -> Damage {
        Damage { offset: self.offset(), part: self.part, problem }
    }

    /// Fails unless everything has been read.
    pub fn finish(&self) -> Result<(), Damage> {
        match self.rest.len() {
            0 => Ok(()),
            left => Err(self.damage(Problem::LeftOver(left))),
        }
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Damage> {
        self.rest.split_off(..count).ok_or_else(|| self.damage(Problem::CutShort))
    }

    #[inline]
    pub fn skip(&mut self, count: usize) -> Result<(), Damage> {
        self.bytes(count).map(drop)
    }

    /// Splits off the next `count` bytes as a cursor of their own.
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<Self, Damage> {
        let rest = self.bytes(count)?;
        Ok(Self { rest, end: self.offset(), part: self.part })
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        let (head, rest) =
            self.rest.split_first_chunk().ok_or_else(|| self.damage(Problem::CutShort))?;
        self.rest = rest;
        Ok(*head)
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8, Damage> {
        self.array().map(|[byte]| byte)
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16, Damage> {
        self.bytes(2).map(LittleEndian::read_u16)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32, Damage> {
        self.bytes(4).map(LittleEndian::read_u32)
    }

    pub fn i32(&mut self) -> Result<i32, Damage> {
        self.bytes(4).map(LittleEndian::read_i32)
    }

    #[inline]
    pub fn f32(&mut self) -> Result<f32, Damage> {
        self.bytes(4).map(LittleEndian::read_f32)
    }

    pub fn f64(&mut self) -> Result<f64, Damage> {
        self.bytes(8).map(LittleEndian::read_f64)
    }

    /// Reads a 16-bit count or size.
    #[inline]
    pub fn size16(&mut self) -> Result<usize, Damage> {
        self.u16().map(usize::from)
    }

    /// Reads a 32-bit count or size.
    #[inline]
    pub fn size32(&mut self) -> Result<usize, Damage> {
        self.u32().map(|size| usize::try_from(size).unwrap_or(usize::MAX))
    }

    /// Reads a 16-bit size, and splits off that many bytes as a cursor of their own.
    #[inline]
    pub fn sized(&mut self) -> Result<Self, Damage> {
        let size = self.size16()?;
        self.take(size)
    }
}
