//! Something that the player should know about their game, and what to do about it.

pub use super::finding_code::Code;
use crate::base::{Failure, Remedy};

/// The worst comes first, so that findings can be sorted by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The mod cannot work.
    Problem,
    /// The mod works, but not as the player meant.
    Warning,
    Note,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    /// One or more whole sentences.
    pub message: String,
    pub remedy: Option<Remedy>,
}

impl Finding {
    pub fn problem(code: Code, message: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        Self {
            code,
            severity: Severity::Problem,
            message: message.into(),
            remedy: Some(remedy.into()),
        }
    }

    pub fn warning(code: Code, message: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        Self {
            code,
            severity: Severity::Warning,
            message: message.into(),
            remedy: Some(remedy.into()),
        }
    }

    pub fn note(code: Code, message: impl Into<String>) -> Self {
        Self { code, severity: Severity::Note, message: message.into(), remedy: None }
    }

    /// Does as `because_of`, but keeps this finding's remedy, which fits better than the error's.
    pub fn with_cause(self, error: &anyhow::Error) -> Self {
        Self { message: format!("{}: {error:#}.", self.message), ..self }
    }

    /// Ends the message, which has no full stop yet, with the `error` that caused this finding. If
    /// the error has a remedy of its own, that replaces the finding's.
    pub fn because_of(self, error: &anyhow::Error) -> Self {
        let cause = Failure::of(error);
        Self {
            code: self.code,
            severity: self.severity,
            message: format!("{}: {}.", self.message, cause.message),
            remedy: cause.remedy.or(self.remedy),
        }
    }
}
