//! Builds the Realistic Fatigue mod for The Elder Scrolls IV: Oblivion, and repairs fatigue
//! drains in saves.
//!
//! rf-gen's interface is its command line, so the library has one function: [`run`].

// Imports run one way: a module uses only those listed after it.
mod cli;

mod install;

mod package;

mod simulate;

mod generate;

mod engine;

mod repair;

mod settings;

mod save;

mod plugin;

mod script;

mod base;

/// Runs the `rf-gen` command with the arguments of this process.
///
/// Results go to standard output, and warnings and errors to standard error. The status is 0 when
/// the work is done, 1 when it failed, and 2 for wrong usage.
///
/// A user's templates are filled in by a second copy of this executable. So a program must call
/// `run` at the start of `main`, and exit with the returned status.
pub fn run() -> std::process::ExitCode {
    // This gives a status only in that second copy, once its work is done.
    if let Some(status) = generate::isolate_user_templates() {
        return status;
    }
    cli::run()
}

/// For this repository's tests, benchmarks and fuzzers. It changes without notice.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    open!(
        base, engine, generate, install, package, plugin, repair, save, script, settings, simulate
    );
}
