//! A TOML file that a user wrote, with errors that show its line.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use super::amount::Amount;
use crate::base::files::{self, shown};
use crate::base::text::{self, printable, with_plain_spaces};

/// Keys that are not fixed, such as the names of settings, each with its place in the file.
pub type Entries = BTreeMap<Spanned<String>, Spanned<Value>>;

#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    /// The file, as errors name it.
    pub place: String,
}

impl Document {
    pub fn new(text: &str, place: String) -> Self {
        Self { text: with_plain_spaces(text).into_owned(), place }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, files::TEXT_LIMIT_MB)?;
        Ok(Self::new(&text::from_user(&bytes), shown(path)))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text)
            .map_err(|error| self.fault(error.span().unwrap_or_default(), error.message()))
    }

    pub fn amount(&self, value: &Spanned<Value>, limits: &RangeInclusive<f64>) -> Result<Amount> {
        let amount = Amount::try_from(value.get_ref().clone());
        let amount = amount.map_err(|problem| self.fault(value.span(), problem))?;
        amount.within(limits).map_err(|problem| self.fault(value.span(), problem))
    }

    pub fn fault(&self, span: Range<usize>, message: impl Display) -> anyhow::Error {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        let marked = AnnotationKind::Primary.span(start..end);
        let snippet = Snippet::source(&self.text).path(&self.place).annotation(marked);
        let title = Level::ERROR.no_name().primary_title(printable(&message.to_string()));
        anyhow!(Renderer::plain().render(&[title.element(snippet)]))
    }

    /// Marks the bytes `part` of a string. One with escapes is marked whole, since its bytes then
    /// differ from the file's.
    pub fn fault_in(
        &self,
        string: &Spanned<String>,
        part: Range<usize>,
        message: impl Display,
    ) -> anyhow::Error {
        let whole = string.span();
        let typed = self.text.get(whole.clone()).unwrap_or_default();
        let span = match typed.find(string.get_ref()) {
            Some(offset) => whole.start + offset + part.start..whole.start + offset + part.end,
            None => whole,
        };
        self.fault(span, message)
    }
}

/// Returns the entries as the file lists them.
pub fn in_file_order<T>(entries: &BTreeMap<Spanned<String>, T>) -> Vec<(&Spanned<String>, &T)> {
    let mut ordered: Vec<_> = entries.iter().collect();
    ordered.sort_by_key(|(key, _)| key.span().start);
    ordered
}
