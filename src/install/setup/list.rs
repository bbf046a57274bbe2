//! A file with a name on each line, such as Plugins.txt.
//!
//! One line is added, changed or removed, and every other byte stays. A load-order library would
//! write the whole file anew and restamp every plugin, which no uninstall could take back.

use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs::Encoding;

use crate::base::files::{self, shown};
use crate::base::write::Fingerprint;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Copy, Debug)]
pub enum InsertAt<'a> {
    /// Below the opening comments.
    Top,
    /// Or at the end, if there is no such line.
    Before(&'a [u8]),
    End,
}

#[derive(Clone, Debug)]
pub struct List {
    has_mark: bool,
    is_literal: bool,
    /// Each with its line end.
    lines: Vec<Vec<u8>>,
    /// Nothing if there is no such file yet.
    pub as_read: Option<Fingerprint>,
}

impl List {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read_if_present(path, files::LIST_LIMIT_MB)?;
        let whole = bytes.as_deref().unwrap_or_default();
        ensure!(
            !whole.starts_with(b"\xFF\xFE") && !whole.starts_with(b"\xFE\xFF"),
            "{} is saved as UTF-16 (\"Unicode\"), which the game cannot read; save it as ANSI",
            shown(path)
        );
        let text = whole.strip_prefix(BYTE_ORDER_MARK);
        let lines = text.unwrap_or(whole).split_inclusive(|byte| *byte == b'\n');
        Ok(Self {
            has_mark: text.is_some(),
            is_literal: false,
            lines: lines.map(<[u8]>::to_vec).collect(),
            as_read: bytes.as_deref().map(Fingerprint::of),
        })
    }

    /// To the game, a byte-order mark and spaces are part of a name.
    pub fn into_literal(mut self) -> Self {
        if let Some(first) = self.lines.first_mut().filter(|_| self.has_mark) {
            first.splice(..0, BYTE_ORDER_MARK.iter().copied());
        } else if self.has_mark {
            self.lines.push(BYTE_ORDER_MARK.to_vec());
        }
        Self { has_mark: false, is_literal: true, ..self }
    }

    pub fn names(&self, encoding: &'static Encoding) -> impl Iterator<Item = String> {
        let lines = self.lines.iter().map(|line| self.name_in(line));
        let names = lines.filter(|line| !line.is_empty() && !line.starts_with(b"#"));
        names.map(|name| encoding.decode_without_bom_handling(name).0.into_owned())
    }

    /// Our own names are ASCII, and so the same in every code page.
    pub fn contains(&self, name: &str) -> bool {
        self.position(name.as_bytes()).is_some()
    }

    pub fn insert(&mut self, name: &str, place: InsertAt) {
        let at = match place {
            InsertAt::Top => self.lines.iter().position(|line| !line.starts_with(b"#")),
            InsertAt::Before(other) => self.position(other),
            InsertAt::End => None,
        };
        let is_bare = |line: &Vec<u8>| line.ends_with(b"\n") && !line.ends_with(b"\r\n");
        let end: &[u8] = if self.lines.first().is_some_and(is_bare) { b"\n" } else { b"\r\n" };
        let (mut line, count) = (name.as_bytes().to_vec(), self.lines.len());
        // A file without a last line end stays so, and `remove` can then give back its bytes.
        match self.lines.last_mut().filter(|last| at.is_none() && !last.ends_with(b"\n")) {
            Some(last) => last.extend(end),
            None => line.extend(end),
        }
        self.lines.insert(at.unwrap_or(count), line);
    }

    pub fn remove(&mut self, name: &str) {
        while let Some(at) = self.position(name.as_bytes()) {
            let was_open = !self.lines.remove(at).ends_with(b"\n");
            if let Some(last) = self.lines.last_mut().filter(|_| was_open) {
                last.pop_if(|byte| *byte == b'\n');
                last.pop_if(|byte| *byte == b'\r');
            }
        }
    }

    /// Changes the sign with which a line starts, as from `-Name` to `+Name`.
    pub fn set_sign(&mut self, name: &str, sign: u8) {
        let line = self.position(name.as_bytes()).and_then(|at| self.lines.get_mut(at));
        if let Some(first) = line.and_then(|it| it.iter_mut().find(|it| !it.is_ascii_whitespace()))
        {
            *first = sign;
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        [if self.has_mark { BYTE_ORDER_MARK } else { b"" }, &self.lines.concat()].concat()
    }

    fn name_in<'l>(&self, line: &'l [u8]) -> &'l [u8] {
        let literal = line.strip_suffix(b"\n").unwrap_or(line);
        if self.is_literal {
            literal.strip_suffix(b"\r").unwrap_or(literal)
        } else {
            line.trim_ascii()
        }
    }

    fn position(&self, name: &[u8]) -> Option<usize> {
        self.lines.iter().position(|line| self.name_in(line).eq_ignore_ascii_case(name))
    }
}
