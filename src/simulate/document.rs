//! A scene or character file, kept as text so that an error can show the line that it is about.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use super::amount::Amount;
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::text::{self, printable, with_plain_spaces};

/// A TOML table with arbitrary keys, such as the names of settings. Each key and value carries its
/// position in the file.
pub type Entries = BTreeMap<Spanned<String>, Spanned<Value>>;

#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    /// The file's name, as error messages show it.
    pub name: String,
}

impl Document {
    pub fn new(text: &str, name: String) -> Self {
        Self { text: with_plain_spaces(text).into_owned(), name }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, files::TEXT_LIMIT_MB)?;
        Ok(Self::new(&text::from_user(&bytes), shown(path)))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text)
            .map_err(|error| self.error_at(error.span().unwrap_or_default(), error.message()))
    }

    /// Reads `value` as an amount, which must be within `limits`.
    pub fn read_amount(
        &self,
        value: &Spanned<Value>,
        limits: RangeInclusive<f64>,
    ) -> Result<Amount> {
        let amount = Amount::try_from(value.get_ref().clone())
            .map_err(|error| self.error_at(value.span(), error))?;
        self.amount_within(&Spanned::new(value.span(), amount), limits)
    }

    /// Returns `amount`, or fails if it is not within `limits`.
    pub fn amount_within(
        &self,
        amount: &Spanned<Amount>,
        limits: RangeInclusive<f64>,
    ) -> Result<Amount> {
        if amount.get_ref().is_within(&limits) {
            return Ok(*amount.get_ref());
        }
        let remedy = format!("it takes {} to {}", limits.start(), limits.end());
        Err(self.failure_at(amount.span(), Failure::new("this is out of range", remedy)))
    }

    /// Returns `number`, or fails if it is not within `limits`.
    pub fn number_within<T: Copy + Into<f64>>(
        &self,
        number: &Spanned<T>,
        limits: RangeInclusive<f64>,
    ) -> Result<f64> {
        let value = (*number.get_ref()).into();
        self.amount_within(&Spanned::new(number.span(), Amount::exactly(value)), limits)?;
        Ok(value)
    }

    /// Returns an error that shows `message`, and below it the file's line with `span` underlined.
    pub fn error_at(&self, span: Range<usize>, message: impl Display) -> anyhow::Error {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        let marked = AnnotationKind::Primary.span(start..end);
        let snippet = Snippet::source(&self.text).path(&self.name).annotation(marked);
        let title = Level::ERROR.no_name().primary_title(printable(&message.to_string()));
        anyhow!(Renderer::plain().render(&[title.element(snippet)]))
    }

    /// Works like `error_at`. The failure's remedy is appended to its message here, so that both
    /// are printed above the quoted line.
    pub fn failure_at(&self, span: Range<usize>, failure: Failure) -> anyhow::Error {
        self.error_at(span, failure.in_words())
    }

    /// Converts `part`, a byte range in the value of a TOML string, to a range in the file. If the
    /// string has escapes, its value differs from its text in the file, so the whole string's span
    /// is returned.
    pub fn span_in_string(&self, string: &Spanned<String>, part: Range<usize>) -> Range<usize> {
        let whole = string.span();
        let typed = self.text.get(whole.clone()).unwrap_or_default();
        let Some(quotes) = typed.find(string.get_ref()) else { return whole };
        let start = whole.start + quotes;
        start + part.start..start + part.end
    }
}

/// Returns the entries in the order in which the file lists them.
pub fn in_file_order<T>(entries: &BTreeMap<Spanned<String>, T>) -> Vec<(&Spanned<String>, &T)> {
    let mut ordered: Vec<_> = entries.iter().collect();
    ordered.sort_by_key(|(key, _)| key.span().start);
    ordered
}
