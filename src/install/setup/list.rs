//! A text file with one name on each line, such as Plugins.txt or the lists of Mod Organizer 2.
//!
//! An edit adds, changes or removes one line, and keeps every other byte. A load-order library
//! would rewrite the whole file and change the modification time of every plugin, which no
//! uninstall could undo.

use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8};

use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::write::Fingerprint;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Where in a list a new line goes.
#[derive(Clone, Copy, Debug)]
pub enum InsertAt<'a> {
    /// The line goes first, but below any comments at the start of the file.
    Top,
    /// The line goes before the one with this name, or last if there is no such line.
    Before(&'a [u8]),
    End,
}

#[derive(Clone, Debug)]
pub struct List {
    /// Whether a byte-order mark comes before `lines`.
    has_byte_order_mark: bool,
    /// Whether spaces around a name count as part of it.
    is_literal: bool,
    /// Each line includes its line end. The last one may have none.
    lines: Vec<Vec<u8>>,
    /// The fingerprint of the file when it was read, or `None` if there was no file.
    pub as_read: Option<Fingerprint>,
}

impl List {
    /// Reads the list at `path`. A file that does not exist is treated as empty.
    pub fn read(path: &Path) -> Result<Self> {
        let Some(bytes) = files::read_if_present(path, files::LIST_LIMIT_MB)? else {
            return Ok(Self { as_read: None, ..Self::parse(b"") });
        };
        if Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
            let problem = "is saved as UTF-16 (\"Unicode\"), which the game cannot read";
            bail!(Failure::new(format!("{} {problem}", shown(path)), "save it as ANSI"));
        }
        Ok(Self::parse(&bytes))
    }

    fn parse(bytes: &[u8]) -> Self {
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        Self {
            has_byte_order_mark: bytes.starts_with(BYTE_ORDER_MARK),
            is_literal: false,
            lines: text.split_inclusive(|byte| *byte == b'\n').map(<[u8]>::to_vec).collect(),
            as_read: Some(Fingerprint::of(bytes)),
        }
    }

    /// Returns the list as the game sees it: a byte-order mark and spaces are part of a name.
    pub fn into_literal(mut self) -> Self {
        if self.has_byte_order_mark {
            match self.lines.first_mut() {
                Some(first) => *first = [BYTE_ORDER_MARK, first].concat(),
                None => self.lines.push(BYTE_ORDER_MARK.to_vec()),
            }
        }
        Self { has_byte_order_mark: false, is_literal: true, ..self }
    }

    /// Returns the name on each line of the list, skipping empty lines and comments.
    pub fn names(&self, encoding: &'static Encoding) -> impl Iterator<Item = String> {
        self.lines
            .iter()
            .map(|line| self.name_in(line))
            .filter(|name| !name.is_empty() && !is_comment(name))
            .map(|name| encoding.decode_without_bom_handling(name).0.into_owned())
    }

    /// Whether a line holds `name`, in any letter case. The name must be ASCII, as all of ours are,
    /// so that it has the same bytes in every code page.
    pub fn contains(&self, name: &str) -> bool {
        self.position(name.as_bytes()).is_some()
    }

    /// Adds a line that holds `name`. It gets the same line end as the file's first line.
    pub fn insert(&mut self, name: &str, place: InsertAt) {
        let next_line = match place {
            InsertAt::Top => self.lines.iter().position(|line| !is_comment(line)),
            InsertAt::Before(other) => self.position(other),
            InsertAt::End => None,
        };
        let line_end = self.line_end();
        let name = name.as_bytes();
        if let Some(index) = next_line {
            self.lines.insert(index, [name, line_end].concat());
        } else if let Some(last) = self.lines.last_mut()
            && !last.ends_with(b"\n")
        {
            // The file had no final newline. It is kept that way, so that `remove` restores the
            // original bytes.
            last.extend(line_end);
            self.lines.push(name.to_vec());
        } else {
            self.lines.push([name, line_end].concat());
        }
    }

    /// Removes every line that holds `name`.
    pub fn remove(&mut self, name: &str) {
        while let Some(index) = self.position(name.as_bytes()) {
            let removed = self.lines.remove(index);
            // If the file had no final newline, it must not gain one.
            if !removed.ends_with(b"\n")
                && let Some(last) = self.lines.last_mut()
            {
                let length = without_line_end(last).len();
                last.truncate(length);
            }
        }
    }

    /// Replaces the sign at the start of the line that holds `name`, for example from `-Name` (a
    /// disabled mod in Mod Organizer 2) to `+Name` (an enabled one).
    pub fn set_sign(&mut self, name: &str, sign: u8) {
        if let Some(index) = self.position(name.as_bytes())
            && let Some(line) = self.lines.get_mut(index)
            && let Some(old_sign) = line.iter_mut().find(|byte| !byte.is_ascii_whitespace())
        {
            *old_sign = sign;
        }
    }

    /// Returns the whole file, with the edits.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        if self.has_byte_order_mark {
            bytes.extend(BYTE_ORDER_MARK);
        }
        bytes.extend(self.lines.concat());
        bytes
    }

    fn line_end(&self) -> &'static [u8] {
        match self.lines.first() {
            Some(first) if first.ends_with(b"\n") && !first.ends_with(b"\r\n") => b"\n",
            _ => b"\r\n",
        }
    }

    fn name_in<'l>(&self, line: &'l [u8]) -> &'l [u8] {
        if self.is_literal { without_line_end(line) } else { line.trim_ascii() }
    }

    fn position(&self, name: &[u8]) -> Option<usize> {
        self.lines.iter().position(|line| self.name_in(line).eq_ignore_ascii_case(name))
    }
}

fn is_comment(line: &[u8]) -> bool {
    line.starts_with(b"#")
}

fn without_line_end(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1251;

    use super::*;

    fn list_of(text: &str) -> List {
        List::parse(text.as_bytes())
    }

    fn text_of(list: &List) -> String {
        String::from_utf8(list.bytes()).unwrap()
    }

    #[track_caller]
    fn assert_inserts_and_restores(before: &str, place: InsertAt, expected: &str) {
        let mut list = list_of(before);
        list.insert("New", place);
        assert_eq!(text_of(&list), expected);
        list.remove("new");
        assert_eq!(text_of(&list), before);
    }

    #[test]
    fn a_new_line_takes_the_line_end_of_the_file() {
        assert_inserts_and_restores("", InsertAt::End, "New\r\n");
        assert_inserts_and_restores("A\r\n", InsertAt::End, "A\r\nNew\r\n");
        assert_inserts_and_restores("A\n", InsertAt::End, "A\nNew\n");
    }

    #[test]
    fn a_file_with_no_line_end_at_its_end_stays_so() {
        assert_inserts_and_restores("A\nB", InsertAt::End, "A\nB\nNew");
        assert_inserts_and_restores("# a", InsertAt::Top, "# a\r\nNew");
        assert_inserts_and_restores("A", InsertAt::Top, "New\r\nA");
    }

    #[test]
    fn the_top_is_below_the_byte_order_mark_and_the_comments() {
        assert_inserts_and_restores("\u{FEFF}A\n", InsertAt::Top, "\u{FEFF}New\nA\n");
        assert_inserts_and_restores("# a\n# b\nA\n", InsertAt::Top, "# a\n# b\nNew\nA\n");
    }

    #[test]
    fn a_line_goes_before_another_or_last_if_that_is_missing() {
        assert_inserts_and_restores("A\nB\n", InsertAt::Before(b"b"), "A\nNew\nB\n");
        assert_inserts_and_restores("A\nB\n", InsertAt::Before(b"C"), "A\nB\nNew\n");
    }

    #[test]
    fn every_line_with_the_name_is_removed() {
        let mut list = list_of("X\r\nA\r\n x \r\nX2\r\nx");
        list.remove("X");
        assert_eq!(text_of(&list), "A\r\nX2");
    }

    #[test]
    fn only_the_sign_of_a_line_changes() {
        let mut list = list_of("-A\r\n  -my mod \r\n-B");
        list.set_sign("-My Mod", b'+');
        list.set_sign("-Missing", b'+');
        assert_eq!(text_of(&list), "-A\r\n  +my mod \r\n-B");
    }

    #[test]
    fn the_game_takes_spaces_and_a_byte_order_mark_for_part_of_a_name() {
        for text in ["\u{FEFF}A\r\n", "A \r\n", " A"] {
            assert!(list_of(text).contains("a"), "{text:?}");
            let literal = list_of(text).into_literal();
            assert!(!literal.contains("a"), "{text:?}");
            assert_eq!(text_of(&literal), text);
        }
        assert_eq!(text_of(&list_of("\u{FEFF}").into_literal()), "\u{FEFF}");
    }

    #[test]
    fn names_are_decoded_and_leave_out_comments_and_empty_lines() {
        let list = List::parse(b"# comment\r\n\r\n\xCC\xEE\xE4.esp\r\nB.esp");
        assert_eq!(list.names(WINDOWS_1251).collect::<Vec<_>>(), ["Мод.esp", "B.esp"]);
    }
}
