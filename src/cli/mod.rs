//! The command line: arguments, printing and exit status. Each subcommand has its own file.

mod build;
mod check;
mod check_remedy;
mod code_page;
mod command_line;
mod completions;
mod config_file;
mod derive;
mod exit;
mod found_game;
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
mod typed_path;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::exit::{Reported, Usage};
use crate::base::files;
use crate::generate::Language;

/// Builds the Realistic Fatigue mod for Oblivion, and repairs fatigue drains in saves
#[derive(Parser)]
#[command(name = "rf-gen", version, max_term_width = 100)]
#[command(after_help = "Start rf-gen with no command for a menu, or drop saves or a folder on it.")]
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

impl Command {
    /// Returns the language that the user asks for, for the subcommands that take one.
    fn language(&self) -> Option<Language> {
        let language = match self {
            Self::Build(args) => args.settings.new_language(&args.language),
            Self::Package(args) => args.settings.new_language(&args.language),
            Self::Install(args) => args.settings.new_language(&args.language),
            _ => return None,
        };
        // The subcommand itself reports a faulty settings file.
        language.ok().flatten()
    }

    fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        match self {
            Self::Derive(args) => derive::run(&args, out),
            Self::Simulate(args) => simulate::run(&args, out),
            Self::Test(args) => test::run(&args, out),
            Self::Tune(args) => tune::run(&args, out),
            Self::Build(args) => build::run(&args, out),
            Self::Package(args) => package::run(&args, out),
            Self::Install(args) => install::install(&args, out),
            Self::Uninstall(args) => install::uninstall(&args, out),
            Self::Check(args) => check::run(&args, out),
            Self::Repair(args) => repair::run(&args, out),
            Self::Inspect(args) => inspect::run(&args, out),
            Self::Templates(args) => templates::run(&args, out),
            Self::Completions { shell } => completions::run(shell, Cli::command(), out),
        }
    }
}

pub fn run() -> ExitCode {
    let out = &mut terminal::Stdout::default();
    let mut arguments = std::env::args_os();
    let program = arguments.next().unwrap_or_default();
    let mut arguments: Vec<OsString> = arguments.collect();

    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    if is_interactive && arguments.is_empty() {
        code_page::choose(None, None);
        return menu::run(out);
    }
    if is_interactive && let Some(paths) = as_dropped_paths(&arguments) {
        code_page::choose(None, None);
        return menu::dropped(&paths, out);
    }
    if let Err(usage) = typed_path::refuse_swallowed(&arguments) {
        return exit::report(&usage.into());
    }
    if arguments.first().is_some_and(|first| is_save(Path::new(first))) {
        arguments = as_dry_run_of_repair(arguments);
    }

    let cli = parse([program].into_iter().chain(arguments));
    code_page::choose(cli.code_page, cli.command.language());
    let result = cli.command.run(out);
    // What was printed before an error must come out before it.
    let flushed = out.flush().map_err(anyhow::Error::from);
    match result.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => exit::report(&error),
    }
}

/// Exits with the usage if the arguments are wrong.
fn parse(arguments: impl Iterator<Item = OsString>) -> Cli {
    let matches = typed_path::in_every_argument(Cli::command()).get_matches_from(arguments);
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// Returns the paths if the arguments are nothing else, as when files are dropped on the program.
fn as_dropped_paths(arguments: &[OsString]) -> Option<Vec<PathBuf>> {
    let first = arguments.first()?;
    // A folder may be named like a subcommand. Clap adds `help` to those only when it parses.
    if first == "help" || Cli::command().find_subcommand(first).is_some() {
        return None;
    }
    let paths: Vec<PathBuf> =
        arguments.iter().map(|path| typed_path::meant_by(Path::new(path))).collect();
    let is_path = |path: &PathBuf| is_save(path) || files::entry_exists(path).unwrap_or(true);
    paths.iter().all(is_path).then_some(paths)
}

fn is_save(path: &Path) -> bool {
    files::has_extension(path, "ess")
}

/// Turns `rf-gen a.ess` into `rf-gen repair --dry-run a.ess`. That is for saves which come with
/// flags, or with no terminal on which to ask.
fn as_dry_run_of_repair(arguments: Vec<OsString>) -> Vec<OsString> {
    let mut command = vec![OsString::from("repair")];
    if arguments.iter().all(|argument| argument != "--dry-run") {
        command.push("--dry-run".into());
    }
    command.extend(arguments);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parses a command, and spells it again from the parsed flags.
    fn spelled_again(words: &[&str]) -> Option<Vec<OsString>> {
        let cli = Cli::try_parse_from(["rf-gen"].iter().chain(words)).ok()?;
        match cli.command {
            Command::Install(args) => Some(args.to_args()),
            Command::Uninstall(args) => Some(args.to_uninstall_args()),
            Command::Package(args) => Some(args.to_args()),
            _ => None,
        }
    }

    #[test]
    fn each_command_that_the_menu_prints_has_the_flags_that_it_ran_with() {
        for typed in [
            "install --templates t --preset hard --config c.toml --fatigue-burn 6 --encumb-mult 1 \
             --run-mult 5 --set a=1 --set b=off --language de --dry-run --game g --user-dir u",
            "uninstall --dry-run --mo2 m --profile p",
            "package --preset easy --language ru --out a.zip",
        ] {
            let words: Vec<&str> = typed.split(' ').collect();
            let expected: Vec<OsString> = words.iter().map(OsString::from).collect();
            assert_eq!(spelled_again(&words), Some(expected));
        }
    }
}
