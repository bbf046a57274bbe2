//! Splits source text into lines and words, as the game's editor (the Construction Set) does.

use super::diagnostic::{Diagnostic, DiagnosticKind, Result};
use crate::script::code::Operator;

/// These characters separate words, and have no other meaning.
const SEPARATORS: [char; 3] = [' ', '\t', ','];

/// A piece of the source, with its position.
#[derive(Clone, Copy, Debug)]
pub struct Word<'s> {
    /// The word itself, without the quotes that may surround it.
    pub text: &'s str,
    /// The offset of the text in the whole source, in bytes.
    pub start: usize,
}

impl<'s> Word<'s> {
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// Returns the two halves of `owner.member`, or `None` if the word has no dot.
    pub fn split_member(&self) -> Option<(Word<'s>, Word<'s>)> {
        let (owner, member) = self.text.split_once('.')?;
        let member = Word { text: member, start: self.start + owner.len() + 1 };
        let owner = Word { text: owner, start: self.start };
        Some((owner, member))
    }

    /// Makes a diagnostic that points at this word.
    pub fn diagnostic(&self, kind: DiagnosticKind, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(kind, self.start..self.start + self.text.len(), message)
    }

    pub fn syntax_error(&self, message: impl Into<String>) -> Diagnostic {
        self.diagnostic(DiagnosticKind::Syntax, message)
    }

    /// Reports code that the editor accepts, but that is not sure to work in the game.
    pub fn risky_code_error(&self, message: impl Into<String>) -> Diagnostic {
        self.diagnostic(DiagnosticKind::Risky, message)
    }

    pub fn limit_error(&self, message: impl Into<String>) -> Diagnostic {
        self.diagnostic(DiagnosticKind::Limit, message)
    }

    pub fn obse_language_error(&self) -> Diagnostic {
        let message = format!(
            "`{}` belongs to OBSE's expression language, which rf-gen does not compile",
            self.text
        );
        self.diagnostic(DiagnosticKind::Unsupported, message)
            .with_remedy("use `set`, `if`, and `Label` with `Goto`")
    }
}

/// Reads the words of one line, from left to right.
#[derive(Clone, Debug)]
pub struct Scanner<'s> {
    /// The part of the line that has not been read, without the comment.
    rest: &'s str,
    /// The offset of `rest` in the whole source.
    start: usize,
    /// The punctuation before the line's first word, which the editor ignores.
    pub ignored_prefix: Word<'s>,
    /// The `;` that began the line's comment, if it stood inside quotes.
    pub quoted_semicolon: Option<Word<'s>>,
}

/// Returns a scanner for each line of `source` that is not blank or only a comment.
pub fn lines(source: &str) -> impl Iterator<Item = Scanner<'_>> {
    let mut next_start = 0;
    let scanners = source.split(['\r', '\n']).map(move |line| {
        let scanner = Scanner::new(line, next_start);
        next_start += line.len() + 1;
        scanner
    });
    scanners.filter(|scanner| !scanner.rest.is_empty() || !scanner.ignored_prefix.text.is_empty())
}

/// Whether `text` opens a quote that it does not close.
pub fn has_open_quote(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

impl<'s> Scanner<'s> {
    fn new(line: &'s str, start: usize) -> Self {
        let mut code = line;
        let mut quoted_semicolon = None;
        if let Some((before_comment, _)) = line.split_once(';') {
            code = before_comment;
            if has_open_quote(code) {
                quoted_semicolon = Some(Word { text: ";", start: start + code.len() });
            }
        }
        let ignored_prefix = Word { text: "", start };
        let mut scanner = Self { rest: code.trim_end(), start, ignored_prefix, quoted_semicolon };
        scanner.take_while(|c| c == ' ' || c == '\t');
        scanner.ignored_prefix = scanner.take_while(|c| !c.is_ascii_alphanumeric() && c != '"');
        scanner
    }

    /// Skips separators, and returns the rest of the line without reading it.
    pub fn remainder(&mut self) -> Word<'s> {
        self.take_while(|c| SEPARATORS.contains(&c));
        Word { text: self.rest, start: self.start }
    }

    pub fn is_empty(&mut self) -> bool {
        self.remainder().text.is_empty()
    }

    /// Reads a name, a number or a quoted string.
    pub fn word(&mut self) -> Option<Word<'s>> {
        self.word_with("_.$[]-")
    }

    /// Reads a word, or fails with the message "expected {description}".
    pub fn expect_word(&mut self, description: &str) -> Result<Word<'s>> {
        self.word().ok_or_else(|| self.remainder().syntax_error(format!("expected {description}")))
    }

    /// Reads a word of an expression. Unlike in an argument, a `-` ends the word, so that
    /// `24-start` is a subtraction.
    pub fn operand(&mut self) -> Option<Word<'s>> {
        self.word_with("_.$[]")
    }

    /// Whether a `-` comes next, with no space before it.
    pub fn touches_minus(&self) -> bool {
        self.rest.starts_with('-')
    }

    /// Reads a quoted string, or a run of letters, digits and the characters of `punctuation`.
    fn word_with(&mut self, punctuation: &str) -> Option<Word<'s>> {
        if self.symbol("\"").is_some() {
            let quoted = self.take_while(|c| c != '"');
            self.symbol("\"");
            return Some(quoted);
        }
        let word = self.take_while(|c| c.is_ascii_alphanumeric() || punctuation.contains(c));
        if word.text.is_empty() { None } else { Some(word) }
    }

    pub fn operator(&mut self) -> Option<(Operator, Word<'s>)> {
        let operator = Operator::at_start_of(self.remainder().text.as_bytes())?;
        // Bytecode spells a minus sign as `~`, but source has no such operator.
        if operator == Operator::Negate {
            return None;
        }
        Some((operator, self.take(operator.symbol().len())))
    }

    /// Reads `symbol` if it comes next.
    pub fn symbol(&mut self, symbol: &str) -> Option<Word<'s>> {
        if self.remainder().text.starts_with(symbol) { Some(self.take(symbol.len())) } else { None }
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> Word<'s> {
        let length = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        self.take(length)
    }

    fn take(&mut self, length: usize) -> Word<'s> {
        let (text, rest) = self.rest.split_at_checked(length).unwrap_or((self.rest, ""));
        let word = Word { text, start: self.start };
        self.rest = rest;
        self.start += text.len();
        word
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<&str> {
        let mut scanner = lines(line).next().unwrap();
        std::iter::from_fn(|| scanner.word()).map(|word| word.text).collect()
    }

    #[test]
    fn commas_separate_words_and_quotes_join_them() {
        assert_eq!(words("\tMessage \"a b\",x, -1 ; note"), ["Message", "a b", "x", "-1"]);
    }

    #[test]
    fn a_semicolon_starts_a_comment_even_inside_quotes() {
        let line = "Message \"a;b\"";
        assert_eq!(words(line), ["Message", "a"]);
        assert_eq!(lines(line).next().unwrap().quoted_semicolon.unwrap().start, 10);
    }

    #[test]
    fn offsets_count_from_the_start_of_the_source_past_lines_without_code() {
        let mut scanners: Vec<Scanner> = lines("; note\r\n\r\n  == end").collect();
        assert_eq!(scanners.len(), 1);
        assert_eq!(scanners[0].ignored_prefix.text, "== ");
        assert_eq!(scanners[0].word().unwrap().start, 15);
    }
}
