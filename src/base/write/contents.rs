//! The contents of a file in memory, and a short fingerprint by which contents are compared.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::files::{self, with_path_context};

/// The largest file that [`Contents::of`] reads. No file that the mod replaces comes near this
/// size.
pub(super) const FILE_LIMIT_MB: u64 = 64;

#[derive(Clone, Debug)]
pub struct Contents {
    pub bytes: Vec<u8>,
    /// With `None`, the file gets the current time as its modification time.
    pub modified: Option<SystemTime>,
    /// Whether the file may be renamed to its final name without first being flushed to disk.
    pub skips_flush: bool,
}

impl Contents {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, modified: None, skips_flush: false }
    }

    /// Reads the file at `path`, or returns `None` if there is none.
    pub fn of(path: &Path) -> Result<Option<Self>> {
        if files::exists(path)? { Ok(Some(Self::read(path, FILE_LIMIT_MB)?)) } else { Ok(None) }
    }

    pub fn read(path: &Path, limit_mb: u64) -> Result<Self> {
        let mut bytes = Vec::new();
        let metadata = files::read_into(&mut bytes, path, limit_mb)?;
        Ok(Self { modified: metadata.modified().ok(), ..Self::new(bytes) })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.bytes)
    }
}

/// A file's size and CRC-32, used to compare contents. The modification time would not do: it is
/// coarse, and copying a folder changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(usize, u32);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(bytes.len(), crc32fast::hash(bytes))
    }

    /// Reads the file at `path` piece by piece, or returns `None` if there is none.
    pub fn of_file(path: &Path) -> Result<Option<Self>> {
        let Some(file) = files::open_if_present(path)? else { return Ok(None) };
        let mut reader = BufReader::with_capacity(1 << 16, file);
        let mut hasher = crc32fast::Hasher::new();
        let mut size = 0;
        with_path_context("read", path, || {
            loop {
                let chunk = reader.fill_buf()?;
                if chunk.is_empty() {
                    return Ok(Some(Self(size, hasher.finalize())));
                }
                let count = chunk.len();
                hasher.update(chunk);
                size += count;
                reader.consume(count);
            }
        })
    }
}
