//! The options of `rf-gen repair`, which come from the command line or from rf-gen's interactive
//! menu.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::base::{ActorValue, Failure, Remedy};
use crate::cli::game_args::GameArgs;
use crate::cli::output::Format;
use crate::cli::remedy;
use crate::repair::Fix;

#[derive(Default, clap::Args)]
pub struct Args {
    /// Saves (.ess), folders of saves, or patterns such as *.ess
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    /// Only the newest save: of those named, or else in the game's save folder
    #[arg(long)]
    pub(super) latest: bool,
    /// Also go into the subfolders of a folder, such as Wrye Bash's profiles
    #[arg(long)]
    pub(super) recursive: bool,
    /// Show what would change, and write nothing; with no PATH, for all the game's saves
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Write to a new file, with a copy of the co-save, and leave the original alone
    #[arg(long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Put back the backup of the last repair
    #[arg(long, conflicts_with_all = ["output", "more"])]
    pub(super) undo: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) fixes: FixArgs,
    #[command(flatten)]
    pub(super) game: GameArgs,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
#[group(id = "more")]
#[command(next_help_heading = "More repairs, only if you ask")]
pub(super) struct FixArgs {
    /// Also clear script drains on the Fatigue of living NPCs and creatures
    #[arg(long)]
    pub all_actors: bool,
    /// Also refill the player's bar
    #[arg(long)]
    pub restore: bool,
    /// Also clear harm that nothing explains on these of the player's values, such as Speed,Strength
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = actor_value)]
    pub clear: Vec<ActorValue>,
    /// The game's Data folder, to name the active effects that change the bar [default: found]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Set the bar's max modifier to what those effects add up to
    #[arg(long)]
    pub fix_max: bool,
    /// Also reset the timer that freezes fires and doors in a long game
    #[arg(long)]
    pub fix_animations: bool,
}

fn actor_value(name: &str) -> Result<ActorValue> {
    ActorValue::named(name).ok_or_else(|| {
        let message = "no attribute, skill or other value has this name".to_owned();
        let failure = Failure { message, remedy: Remedy::nearest(name, ActorValue::NAMES) };
        // Clap prints only the error's `Display` text, so the remedy must be part of that.
        anyhow::anyhow!(remedy::joined(&failure))
    })
}

impl Args {
    /// Returns the options that repair one save, with `fixes` beyond the default repair.
    pub fn for_save(save: &Path, fixes: &[Fix], game: &GameArgs) -> Result<Self> {
        // The user may be shown this command to run again. A relative path such as `-a.ess` would
        // then be parsed as a flag, so the path is made absolute.
        let paths = vec![std::path::absolute(save)?];
        Ok(Self { paths, fixes: FixArgs::of(fixes), game: game.clone(), ..Self::default() })
    }

    /// Returns the options that undo the last repair of one save.
    pub fn for_undo(save: &Path, game: &GameArgs) -> Result<Self> {
        Ok(Self { undo: true, ..Self::for_save(save, &[], game)? })
    }

    /// Returns the options as command-line arguments, starting with `repair`.
    pub fn to_args(&self) -> Vec<OsString> {
        let mut args: Vec<OsString> = vec!["repair".into()];
        args.extend(self.paths.iter().map(OsString::from));
        for (flag, is_set) in [
            ("--latest", self.latest),
            ("--recursive", self.recursive),
            ("--dry-run", self.dry_run),
            ("--undo", self.undo),
        ] {
            if is_set {
                args.push(flag.into());
            }
        }
        if let Some(file) = &self.output {
            args.extend(["--output".into(), file.into()]);
        }
        if self.format == Format::Json {
            args.extend(["--format".into(), "json".into()]);
        }
        if let Some(folder) = &self.fixes.data {
            args.extend(["--data".into(), folder.into()]);
        }
        for fix in self.fixes.to_list() {
            args.extend(flag_for(fix).into_iter().map(OsString::from));
        }
        args.extend(self.game.flags());
        args
    }
}

impl FixArgs {
    fn of(fixes: &[Fix]) -> Self {
        let mut args = Self::default();
        for fix in fixes {
            match *fix {
                // `fixes` may have duplicates, because several findings in a save can suggest the
                // same fix.
                Fix::Clear(value) if args.clear.contains(&value) => {}
                Fix::Clear(value) => args.clear.push(value),
                Fix::Restore => args.restore = true,
                Fix::FixMax => args.fix_max = true,
                Fix::AllActors => args.all_actors = true,
                Fix::FixAnimations => args.fix_animations = true,
            }
        }
        args
    }

    fn to_list(&self) -> Vec<Fix> {
        let mut fixes: Vec<Fix> = self.clear.iter().copied().map(Fix::Clear).collect();
        for (fix, is_set) in [
            (Fix::Restore, self.restore),
            (Fix::FixMax, self.fix_max),
            (Fix::AllActors, self.all_actors),
            (Fix::FixAnimations, self.fix_animations),
        ] {
            if is_set {
                fixes.push(fix);
            }
        }
        fixes
    }
}

/// Returns the flag that asks for `fix`, followed by its value if it takes one.
pub(super) fn flag_for(fix: Fix) -> Vec<&'static str> {
    match fix {
        Fix::Clear(value) => vec!["--clear", value.name()],
        Fix::Restore => vec!["--restore"],
        Fix::FixMax => vec!["--fix-max"],
        Fix::AllActors => vec!["--all-actors"],
        Fix::FixAnimations => vec!["--fix-animations"],
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::{Cli, Command};

    fn parsed<T: Into<OsString>>(words: impl IntoIterator<Item = T>) -> Args {
        let mut arguments = vec![OsString::from("rf-gen")];
        arguments.extend(words.into_iter().map(Into::into));
        match Cli::try_parse_from(arguments).unwrap().command {
            Command::Repair(args) => args,
            _ => panic!("another subcommand was parsed"),
        }
    }

    #[test]
    fn each_fix_is_parsed_back_from_its_flag() {
        for fix in [
            Fix::Clear(ActorValue::SPEED),
            Fix::Restore,
            Fix::FixMax,
            Fix::AllActors,
            Fix::FixAnimations,
        ] {
            let args = Args::for_save(Path::new("-a.ess"), &[fix, fix], &GameArgs::default());
            let again = parsed(args.unwrap().to_args());
            assert_eq!(again.fixes.to_list(), [fix]);
            assert_eq!(again.paths, [std::env::current_dir().unwrap().join("-a.ess")]);
        }
    }

    #[test]
    fn an_undo_is_parsed_back_with_its_game() {
        let game = parsed(["repair", "--game", "my game"]).game;
        let again = parsed(Args::for_undo(Path::new("a.ess"), &game).unwrap().to_args());
        assert!(again.undo);
        assert_eq!(again.game.flags(), ["--game", "my game"]);
    }

    #[test]
    fn every_option_is_spelled_as_it_was_typed() {
        let typed = "repair a.ess b.ess --latest --recursive --dry-run --output c.ess \
            --format json --data Data --clear Luck --clear Speed --restore --fix-max --all-actors \
            --fix-animations --game here";
        let words: Vec<&str> = typed.split(' ').collect();
        assert_eq!(parsed(&words).to_args(), words);
    }
}
