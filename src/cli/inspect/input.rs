//! The file that `inspect` looks at. It is opened only once, because it may be a pipe.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use anyhow::Result;

use crate::base::files::{self, with_path_context};
use crate::base::signature::FileKind;
use crate::save;

/// A plugin's input must be seekable, because the reader skips from record to record.
pub trait PluginSource: Read + Seek {}

impl<T: Read + Seek> PluginSource for T {}

pub struct Input<'a> {
    path: &'a Path,
    file: File,
    /// The bytes that have been read so far.
    start: Vec<u8>,
}

impl<'a> Input<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let file = files::open(path)?;
        let start = files::read_start_of(&file, path)?;
        Ok(Self { path, file, start })
    }

    pub fn kind(&self) -> FileKind {
        FileKind::of(&self.start)
    }

    /// Reads all of the file, up to the size limit for a save.
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut bytes = self.start;
        files::read_rest(&mut bytes, &self.file, self.path, save::LIMIT_MB)?;
        Ok(bytes)
    }

    /// Returns the file, rewound to its first byte. A pipe cannot be rewound, so it is read into
    /// memory.
    pub fn into_plugin_source(mut self) -> Result<Box<dyn PluginSource>> {
        let metadata = with_path_context("read", self.path, || self.file.metadata())?;
        if !metadata.is_file() {
            return Ok(Box::new(Cursor::new(self.into_bytes()?)));
        }
        with_path_context("read", self.path, || self.file.rewind())?;
        Ok(Box::new(self.file))
    }
}
