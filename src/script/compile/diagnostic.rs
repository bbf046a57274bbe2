//! The compiler's errors and warnings, each with its place in the source and its remedy.

use std::fmt::{self, Display};
use std::ops::Range;

use crate::base::{Failure, Remedy};

pub(super) type Result<T> = std::result::Result<T, Diagnostic>;

/// An error or warning. It displays as its message, then its remedy, then its note.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub kind: DiagnosticKind,
    /// The bytes of the source that the diagnostic is about.
    pub span: Range<usize>,
    pub failure: Failure,
    /// A further sentence of advice, from the caller's `Forms::remedy_for_unknown`.
    pub note: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagnosticKind {
    /// The text is not in the language, or it uses an unknown name.
    Syntax,
    /// The game's editor accepts the code, but it may not do what it seems to do.
    Risky,
    /// A part of the script is larger than the editor or the game has room for.
    Limit,
    /// The whole script is larger than the editor has room for.
    Overflow,
    /// The code is in OBSE's own language, which rf-gen does not compile.
    Unsupported,
    /// The script still compiles.
    Warning,
}

impl Diagnostic {
    pub fn new(kind: DiagnosticKind, span: Range<usize>, message: impl Into<String>) -> Self {
        Self { kind, span, failure: Failure::without_remedy(message), note: None }
    }

    pub(super) fn with_remedy(mut self, remedy: impl Into<Remedy>) -> Self {
        self.failure.remedy = Some(remedy.into());
        self
    }

    /// Adds "did you mean" as the remedy, if one of `known_names` is close to `name`.
    pub(super) fn with_nearest<'a>(
        mut self,
        name: &str,
        known_names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        self.failure.remedy = Remedy::nearest(name, known_names);
        self
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let message = &self.failure.message;
        let remedy = self.failure.remedy.as_ref().and_then(Remedy::in_words);
        match (remedy, self.note) {
            (None, None) => write!(f, "{message}"),
            (None, Some(note)) => write!(f, "{message}. {note}"),
            (Some(remedy), None) => write!(f, "{message}; {remedy}"),
            // The only remedy that comes with a note is "did you mean", which ends its sentence.
            (Some(remedy), Some(note)) => write!(f, "{message}; {remedy} {note}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_remedy_and_the_note_follow_the_message() {
        let plain = Diagnostic::new(DiagnosticKind::Syntax, 0..4, "`whom` is unknown");
        let hinted = plain.clone().with_nearest("whom", ["who", "gain"]);
        assert_eq!(plain.to_string(), "`whom` is unknown");
        assert_eq!(hinted.to_string(), "`whom` is unknown; did you mean `who`?");
        assert_eq!(hinted.failure.message, "`whom` is unknown");

        let note = Some("Declare it");
        assert_eq!(Diagnostic { note, ..plain }.to_string(), "`whom` is unknown. Declare it");
        assert_eq!(
            Diagnostic { note, ..hinted }.to_string(),
            "`whom` is unknown; did you mean `who`? Declare it"
        );
    }
}
