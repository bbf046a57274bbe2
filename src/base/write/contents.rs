//! What a file holds, or is to hold.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::files::{self, attempt};

/// Nothing that the mod replaces comes near this.
pub(super) const FILE_LIMIT_MB: u64 = 64;

#[derive(Clone, Debug)]
pub struct Contents {
    pub bytes: Vec<u8>,
    /// Nothing for the time of writing.
    pub modified: Option<SystemTime>,
}

impl Contents {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, modified: None }
    }

    pub fn of(path: &Path) -> Result<Option<Self>> {
        files::exists(path)?.then(|| Self::read(path, FILE_LIMIT_MB)).transpose()
    }

    pub fn read(path: &Path, limit_mb: u64) -> Result<Self> {
        let mut bytes = Vec::new();
        let modified = files::read_into(&mut bytes, path, limit_mb)?.modified().ok();
        Ok(Self { bytes, modified })
    }

    /// `bytes`, to go in the place of `old`. A plugin's time is its place in the load order.
    pub fn over(old: Option<&Self>, path: &Path, bytes: Vec<u8>) -> Self {
        let modified = old.and_then(|it| it.modified).filter(|_| files::has_extension(path, "esp"));
        Self { bytes, modified }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.bytes)
    }
}

/// Tells contents apart. A file's time cannot: it is coarse, and copying a folder changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(usize, u32);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(bytes.len(), crc32fast::hash(bytes))
    }

    /// Nothing if there is no such file.
    pub fn of_file(path: &Path) -> Result<Option<Self>> {
        let Some(file) = files::open_if_present(path)? else { return Ok(None) };
        let (mut reader, mut hasher, mut size) =
            (BufReader::with_capacity(1 << 16, file), crc32fast::Hasher::new(), 0);
        attempt("read", path, || {
            loop {
                let chunk = reader.fill_buf()?;
                hasher.update(chunk);
                match chunk.len() {
                    0 => return Ok(Some(Self(size, hasher.finalize()))),
                    count => {
                        size += count;
                        reader.consume(count);
                    }
                }
            }
        })
    }
}
