//! Cuts source into lines and words, as the Construction Set does.

use std::fmt::Display;

use super::{Diagnostic, DiagnosticKind, Result};
use crate::script::code::Operator;

/// A piece of source that knows where it is.
#[derive(Clone, Copy, Debug)]
pub struct Word<'s> {
    /// Without its quotes, which are optional around any word.
    pub text: &'s str,
    pub start: usize,
}

impl<'s> Word<'s> {
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// The two halves of `owner.member`.
    pub fn split_member(&self) -> Option<(Word<'s>, Word<'s>)> {
        let (owner, member) = self.text.split_once('.')?;
        let member = Word { text: member, start: self.start + owner.len() + 1 };
        Some((Word { text: owner, start: self.start }, member))
    }

    pub fn diagnostic(&self, kind: DiagnosticKind, message: impl Display) -> Diagnostic {
        let span = self.start..self.start + self.text.len();
        Diagnostic { kind, span, message: message.to_string() }
    }

    pub fn fault(&self, message: impl Display) -> Diagnostic {
        self.diagnostic(DiagnosticKind::Syntax, message)
    }

    pub fn refuse_if(&self, is_so: bool, kind: DiagnosticKind, why: impl Display) -> Result<()> {
        if is_so { Err(self.diagnostic(kind, why)) } else { Ok(()) }
    }
}

/// What is left of one line.
#[derive(Clone, Debug)]
pub struct Scanner<'s> {
    rest: &'s str,
    start: usize,
    /// What came before the line's first word, and the editor ignores.
    pub ignored: Word<'s>,
    /// The `;` that began a comment, if it stood inside quotes.
    pub quoted_semicolon: Option<Word<'s>>,
}

const SEPARATORS: [char; 3] = [' ', '\t', ','];

/// The lines of `source` that hold anything but a comment.
pub fn lines(source: &str) -> impl Iterator<Item = Scanner<'_>> {
    let mut next_start = 0;
    source.split(['\r', '\n']).filter_map(move |line| {
        let start = next_start;
        next_start += line.len() + 1;
        let code = line.split(';').next().unwrap_or_default();
        let is_cut = code.len() < line.len() && code.matches('"').count() % 2 == 1;
        let quoted_semicolon = is_cut.then_some(Word { text: ";", start: start + code.len() });
        let ignored = Word { text: "", start };
        let mut scanner = Scanner { rest: code.trim_end(), start, ignored, quoted_semicolon };
        scanner.take_while(|c| c == ' ' || c == '\t');
        scanner.ignored = scanner.take_while(|c| !c.is_ascii_alphanumeric() && c != '"');
        (!scanner.rest.is_empty() || !scanner.ignored.text.is_empty()).then_some(scanner)
    })
}

impl<'s> Scanner<'s> {
    /// The rest of the line.
    pub fn here(&mut self) -> Word<'s> {
        self.take_while(|c| SEPARATORS.contains(&c));
        Word { text: self.rest, start: self.start }
    }

    pub fn is_empty(&mut self) -> bool {
        self.here().text.is_empty()
    }

    /// A quoted string, or a run of the characters of names and numbers.
    pub fn word(&mut self) -> Option<Word<'s>> {
        self.word_with("_.$[]-")
    }

    pub fn expect_word(&mut self, what: &str) -> Result<Word<'s>> {
        self.word().ok_or_else(|| self.here().fault(format!("expected {what}")))
    }

    /// A word in an expression, where `-` subtracts even without spaces: `24-start`.
    pub fn operand(&mut self) -> Option<Word<'s>> {
        self.word_with("_.$[]")
    }

    /// Whether a `-` comes next, with no space before it.
    pub fn touches_minus(&self) -> bool {
        self.rest.starts_with('-')
    }

    fn word_with(&mut self, punctuation: &str) -> Option<Word<'s>> {
        if self.symbol("\"").is_some() {
            let quoted = self.take_while(|c| c != '"');
            self.symbol("\"");
            return Some(quoted);
        }
        let word = self.take_while(|c| c.is_ascii_alphanumeric() || punctuation.contains(c));
        (!word.text.is_empty()).then_some(word)
    }

    pub fn operator(&mut self) -> Option<(Operator, Word<'s>)> {
        let operator = Operator::leading(self.here().text.as_bytes())?;
        // `~` is how bytecode spells a minus sign; source has no such operator.
        (operator != Operator::Negate).then_some(())?;
        Some((operator, self.symbol(operator.symbol())?))
    }

    pub fn symbol(&mut self, symbol: &str) -> Option<Word<'s>> {
        self.here().text.starts_with(symbol).then(|| self.take(symbol.len()))
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> Word<'s> {
        self.take(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()))
    }

    fn take(&mut self, length: usize) -> Word<'s> {
        let (text, rest) = self.rest.split_at_checked(length).unwrap_or((self.rest, ""));
        let word = Word { text, start: self.start };
        (self.rest, self.start) = (rest, self.start + text.len());
        word
    }
}
