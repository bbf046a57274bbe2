//! Reads a plugin one record at a time, so that even a file of 300 MB, such as the game's own,
//! takes little memory.
//!
//! `Reader::advance` moves to the next record and reads only its header. The caller then asks for
//! the whole record if it wants it.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use flate2::read::ZlibDecoder;

use super::budget::Budget;
use super::field::{Field, Tag};
use super::header::Header;
use super::record::{GROUP, HEADER_BYTES, Record, RecordType};
use crate::base::cursor::{Cursor, Damage, Problem};
use crate::base::signature::FileKind;
use crate::base::{Failure, FormId};

/// A record with this flag holds its unpacked size and then its fields, compressed with zlib.
const COMPRESSED: u32 = 0x40000;
/// The game's own groups nest at most 6 deep.
const DEEPEST_GROUP: usize = 16;
const LARGEST_RECORD: usize = 16 << 20;
const BUFFER_BYTES: usize = 1 << 16;

/// The header of a record or of a group, with its place in the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct RecordHeader {
    pub tag: Tag,
    pub id: FormId,
    offset: usize,
    /// A record's size leaves out this header, but a group's size includes it.
    size: usize,
    /// A record's flags. In a group's header these bytes are the label, which for a top-level group
    /// is the tag of its records.
    flags: u32,
}

pub struct Reader<R> {
    source: BufReader<R>,
    /// The current offset of `source` in the file.
    position: usize,
    file_size: usize,
    /// The offset at which each open group ends, outermost first.
    group_ends: Vec<usize>,
    current: RecordHeader,
    /// The offset of the next record or group.
    next: usize,
    /// With `None`, records of every type are wanted.
    wanted_tags: Option<&'static [Tag]>,
    budget: Budget,
}

impl<R: Read + Seek> Reader<R> {
    /// Reads the plugin's header. The reader's current record is then the TES4 record that holds
    /// it.
    pub fn open(mut source: R) -> Result<(Header, Self), Failure> {
        let kind = FileKind::read(&mut source).map_err(unreadable)?;
        if !matches!(kind, FileKind::Plugin | FileKind::CutSaveOrPlugin) {
            return Err(kind.refusal("it is not an Oblivion plugin but"));
        }
        let file_size = size_of_file(&mut source).map_err(unreadable)?;
        let budget = Budget::for_file(file_size)
            .map_err(|problem| damaged(Damage { offset: 0, part: "the file", problem }))?;
        let mut reader = Self {
            source: BufReader::with_capacity(BUFFER_BYTES, source),
            position: 0,
            file_size,
            group_ends: Vec::new(),
            current: RecordHeader::default(),
            next: 0,
            wanted_tags: None,
            budget,
        };
        reader.advance()?;
        let header = Header::from_record(&reader.record()?).map_err(damaged)?;
        Ok((header, reader))
    }

    /// Makes the reader skip the top-level groups of every type but these.
    pub fn only(self, tags: &'static [Tag]) -> Self {
        Self { wanted_tags: Some(tags), ..self }
    }

    /// Moves to the next record, in whatever group it lies. Returns `None` at the end of the file.
    pub fn advance(&mut self) -> Result<Option<RecordHeader>, Failure> {
        loop {
            while self.group_ends.last() == Some(&self.next) {
                self.group_ends.pop();
            }
            if self.next == self.file_size {
                return Ok(None);
            }
            let end_of_parent = self.group_ends.last().copied().unwrap_or(self.file_size);
            let room = end_of_parent - self.next;
            let bytes = self.read_at(self.next, HEADER_BYTES.min(room)).map_err(unreadable)?;
            let header = RecordHeader::parse(&bytes, self.next).map_err(damaged)?;
            self.budget.spend_header().map_err(|problem| header.damaged_record(problem))?;
            if header.tag == GROUP {
                self.enter_group(header, room)?;
            } else {
                self.stop_at_record(header, room)?;
                return Ok(Some(header));
            }
        }
    }

    /// Checks the headers of all the remaining records and groups. A plugin must pass this before
    /// the crate esplugin reads it, because that crate has no limits of its own.
    pub fn finish(mut self) -> Result<(), Failure> {
        while self.advance()?.is_some() {}
        Ok(())
    }

    /// Reads the record at which `advance` stopped. Each call is charged to `Budget`, which limits
    /// the work of reading one file.
    pub fn record(&mut self) -> Result<Record, Failure> {
        let header = self.current;
        header.check_size(header.size)?;
        let body_offset = header.offset + HEADER_BYTES;
        let bytes = self.read_at(body_offset, header.size).map_err(unreadable)?;
        let body = Cursor::new(&bytes, body_offset, "a record's field");
        let fields = if header.flags & COMPRESSED == 0 {
            self.plain_fields(body)?
        } else {
            self.compressed_fields(body)?
        };
        self.budget.spend_fields(fields.len()).map_err(|problem| header.damaged_record(problem))?;
        Ok(Record { tag: header.tag, id: header.id, flags: header.flags & !COMPRESSED, fields })
    }

    /// Reads the record at which `advance` stopped, as the type `T` that its tag names.
    pub fn parse<T: RecordType>(&mut self) -> Result<T, Failure> {
        let record = self.record()?;
        T::from_record(&record).map_err(|damage| self.current.damaged_inside(damage))
    }

    /// Moves into a group, or past it if it is not wanted. Its parent has `room` bytes left.
    fn enter_group(&mut self, group: RecordHeader, room: usize) -> Result<(), Failure> {
        let refuse = |problem| damaged(Damage { offset: group.offset, part: "a group", problem });
        if group.size > room {
            return Err(refuse(Problem::CutShort));
        }
        if group.size < HEADER_BYTES {
            return Err(refuse(Problem::Other("is smaller than its own header")));
        }
        if self.group_ends.len() == DEEPEST_GROUP {
            return Err(refuse(Problem::Other("nests past the limit of 16")));
        }
        let label = group.flags.to_le_bytes();
        let is_top_level = self.group_ends.is_empty();
        let is_wanted = self.wanted_tags.is_none_or(|tags| tags.contains(&label));
        if is_top_level && !is_wanted {
            self.next += group.size;
        } else {
            self.next += HEADER_BYTES;
            self.group_ends.push(group.offset + group.size);
        }
        Ok(())
    }

    /// Makes a record the current one. Its group has `room` bytes left.
    fn stop_at_record(&mut self, header: RecordHeader, room: usize) -> Result<(), Failure> {
        let fits_a_tag = |c: &u8| c.is_ascii_uppercase() || c.is_ascii_digit() || *c == b'_';
        if !header.tag.iter().all(fits_a_tag) {
            let problem = Problem::Unknown("type", u32::from_le_bytes(header.tag));
            return Err(header.damaged_record(problem));
        }
        if header.size > room - HEADER_BYTES {
            return Err(header.damaged_record(Problem::CutShort));
        }
        self.current = header;
        self.next += HEADER_BYTES + header.size;
        Ok(())
    }

    fn plain_fields(&mut self, body: Cursor) -> Result<Vec<Field>, Failure> {
        self.spend_on_body(self.current.size)?;
        Field::read_all(body).map_err(damaged)
    }

    fn compressed_fields(&mut self, mut body: Cursor) -> Result<Vec<Field>, Failure> {
        let stated_size = body.size32().map_err(damaged)?;
        self.current.check_size(stated_size)?;
        self.spend_on_body(stated_size)?;

        // One byte more than stated is enough to show that the data is too long.
        let most_bytes = u64::try_from(stated_size + 1).unwrap_or(0);
        let mut unpacked = Vec::new();
        let true_size = ZlibDecoder::new(body.rest()).take(most_bytes).read_to_end(&mut unpacked);
        if true_size.ok() != Some(stated_size) {
            let problem = Problem::Other("does not decompress to its stated size");
            return Err(self.current.damaged_record(problem));
        }
        let body = Cursor::new(&unpacked, 0, "a compressed record's field");
        Field::read_all(body).map_err(|damage| self.current.damaged_inside(damage))
    }

    fn spend_on_body(&mut self, unpacked_size: usize) -> Result<(), Failure> {
        let spent = self.budget.spend_record(&self.current.tag, unpacked_size);
        spent.map_err(|problem| self.current.damaged_record(problem))
    }

    fn read_at(&mut self, offset: usize, count: usize) -> io::Result<Vec<u8>> {
        // A relative seek keeps the buffer, and most seeks here are short.
        let distance = offset.checked_signed_diff(self.position);
        let distance = distance.and_then(|distance| i64::try_from(distance).ok());
        self.source.seek_relative(distance.ok_or(io::ErrorKind::FileTooLarge)?)?;
        let mut bytes = vec![0; count];
        self.source.read_exact(&mut bytes)?;
        self.position = offset + count;
        Ok(bytes)
    }
}

impl RecordHeader {
    fn parse(bytes: &[u8], offset: usize) -> Result<Self, Damage> {
        let mut data = Cursor::new(bytes, offset, "a record's header");
        let tag = data.array()?;
        let size = data.size32()?;
        let flags = data.u32()?;
        let id = FormId(data.u32()?);
        let _version_control = data.bytes(4)?;
        Ok(Self { tag, id, offset, size, flags })
    }

    /// Refuses the record if `size`, packed or unpacked, is over the limit.
    fn check_size(&self, size: usize) -> Result<(), Failure> {
        if size > LARGEST_RECORD {
            return Err(self.damaged_record(Problem::Other("is over the limit of 16 MB")));
        }
        Ok(())
    }

    fn damaged_record(&self, problem: Problem) -> Failure {
        damaged(Damage { offset: self.offset, part: "a record", problem })
    }

    /// Returns the error for `damage`, with the offset of this record in place of its own. Use it
    /// for damage found in a copy of the record's data, whose offsets are not those of the file.
    fn damaged_inside(&self, damage: Damage) -> Failure {
        damaged(Damage { offset: self.offset, ..damage })
    }
}

/// Measures `source`, and leaves it at its start.
fn size_of_file(source: &mut impl Seek) -> io::Result<usize> {
    let size = source.seek(SeekFrom::End(0))?;
    source.rewind()?;
    Ok(usize::try_from(size).unwrap_or(usize::MAX))
}

#[cold]
fn damaged(damage: Damage) -> Failure {
    Failure::new(format!("it is damaged: {damage}"), "install or build it again")
}

#[cold]
fn unreadable(error: io::Error) -> Failure {
    Failure::without_remedy(error.to_string())
}
