//! The command line: arguments, printing and exit status. Each subcommand has its own file.

mod build;
mod check;
mod code_page;
mod command_line;
mod derive;
mod game_args;
mod inspect;
mod install;
mod language_args;
mod menu;
mod output;
mod package;
mod remedy;
mod repair;
mod settings_args;
mod simulate;
mod templates;
mod terminal;
mod test;
mod tune;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::files;

/// Builds the Realistic Fatigue mod for Oblivion, and repairs fatigue drains in saves
#[derive(Parser)]
#[command(name = "rf-gen", version, max_term_width = 100)]
#[command(
    after_help = "Start rf-gen with no command for a menu, or drop saves on it to repair them."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The code page of your game's text, such as 1251 for Russian [default: your language's]
    #[arg(long, global = true, value_name = "N", value_parser = code_page::numbered, display_order = 900)]
    code_page: Option<&'static encoding_rs::Encoding>,
}

#[derive(Subcommand)]
enum Command {
    /// Print every setting that follows from a preset and your changes
    Derive(derive::Args),
    /// See how settings play, by running the mod's scripts in a model of the game
    Simulate(Box<simulate::Args>),
    /// Play scenes in the simulator, and fail if a goal is missed or a script goes wrong
    Test(test::Args),
    /// Find the settings for what you want, such as a run of 60 seconds
    Tune(Box<tune::Args>),
    /// Write the mod's files into a folder
    Build(build::Args),
    /// Write a zip for Mod Organizer 2, Vortex, Wrye Bash or OBMM
    Package(package::Args),
    /// Put the mod into the game and activate it, keeping what it replaces
    Install(install::InstallArgs),
    /// Take out what install put in, and put back what it replaced
    Uninstall(install::CommonArgs),
    /// Find out why the mod is not working
    Check(check::Args),
    /// Remove leftover fatigue drains from saves, keeping a backup
    Repair(repair::Args),
    /// Explain a save's fatigue bar, or show what a plugin holds
    Inspect(inspect::Args),
    /// Write out the mod's scripts, to change them and build with --templates
    Templates(templates::Args),
    /// Print a script that completes rf-gen's commands in your shell
    Completions {
        /// The shell that is to run it
        shell: clap_complete::Shell,
    },
}

/// A failure that the subcommand has already explained.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
struct Reported;

/// Wrong usage that shows only once the files are known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

pub fn run() -> ExitCode {
    let out = &mut terminal::Stdout::default();
    let mut arguments = Vec::from_iter(std::env::args_os().skip(1));
    let is_save = |it: &OsString| files::has_extension(Path::new(it), "ess");
    if io::stdin().is_terminal() && io::stdout().is_terminal() && arguments.iter().all(is_save) {
        code_page::choose(None, None);
        let saves = Vec::from_iter(arguments.iter().map(PathBuf::from));
        return if saves.is_empty() { menu::run(out) } else { menu::dropped(&saves, out) };
    } else if arguments.first().is_some_and(is_save) {
        let dry_run =
            ["--dry-run"].into_iter().filter(|flag| arguments.iter().all(|it| it != flag));
        arguments
            .splice(..0, Vec::from_iter(["repair"].into_iter().chain(dry_run).map(OsString::from)));
    }
    let cli = Cli::parse_from(with_name(&arguments));
    let language = match &cli.command {
        Command::Build(args) => args.language.language,
        Command::Package(args) => args.language.language,
        Command::Install(args) => args.language.language,
        _ => None,
    };
    code_page::choose(cli.code_page, language);
    ExitCode::from(dispatch(cli.command, out).map_or_else(|error| failed(&error), |()| 0))
}

/// Runs a command that the menu has put together.
fn execute(arguments: &[OsString], out: &mut dyn Write) -> anyhow::Result<()> {
    dispatch(Cli::try_parse_from(with_name(arguments))?.command, out)
}

fn with_name(arguments: &[OsString]) -> impl Iterator<Item = OsString> {
    [std::env::args_os().next().unwrap_or_default()].into_iter().chain(arguments.iter().cloned())
}

/// Explains it, and returns the exit status.
fn failed(error: &anyhow::Error) -> u8 {
    if !error.is::<Reported>() {
        output::error(error);
    }
    if error.is::<Usage>() { 2 } else { 1 }
}

fn dispatch(command: Command, out: &mut dyn Write) -> anyhow::Result<()> {
    let result = match command {
        Command::Tune(args) => tune::run(&args, out),
        Command::Test(args) => test::run(&args, out),
        Command::Derive(args) => derive::run(&args, out),
        Command::Simulate(args) => simulate::run(&args, out),
        Command::Build(args) => build::run(&args, out),
        Command::Package(args) => package::run(&args, out),
        Command::Install(args) => install::install(&args, out),
        Command::Uninstall(args) => install::uninstall(&args, out),
        Command::Check(args) => check::run(&args, out),
        Command::Completions { shell } => completions(shell, out),
        Command::Repair(args) => repair::run(&args, out),
        Command::Inspect(args) => inspect::run(&args, out),
        Command::Templates(args) => templates::run(&args, out),
    };
    let flushed: io::Result<()> = out.flush();
    result.and(flushed.map_err(Into::into))
}

fn completions(shell: clap_complete::Shell, out: &mut dyn Write) -> anyhow::Result<()> {
    // The generator panics if a write fails, and a write to memory cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "rf-gen", &mut script);
    Ok(out.write_all(&script)?)
}
