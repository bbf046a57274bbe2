//! Turns an error into its message and the exit status: 1 for a failure, and 2 for wrong usage.

use std::process::ExitCode;

use super::output;

const WRONG_USAGE: u8 = 2;

/// A failure that the subcommand has already explained.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
pub struct Reported;

/// Wrong usage that shows only once the files are known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Prints the error, unless that has been done, and returns the exit status for it.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if !error.is::<Reported>() {
        output::error(error);
    }
    if error.is::<Usage>() { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
}
