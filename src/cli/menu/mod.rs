//! The way in for players who never type a command. Each choice puts one together, and runs it.

mod ask;
mod saves;
mod settings;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use self::ask::Left;
use super::command_line::command_line;
use super::game_args::{GameArgs, place};
use super::output::{self, heading, say};
use crate::base::Failure;
use crate::base::files::shown;
use crate::install::{Choices, LocateError, Setup};

type Words = Vec<OsString>;
type Action = fn(&mut Menu) -> Result<()>;

const ACTIONS: [(&str, Action); 8] = [
    ("Install or update the mod", |menu| menu.install()),
    ("Change how it plays", |menu| menu.change()),
    ("Find out why it is not working", |menu| menu.check()),
    ("Look at a save, and repair it", |menu| menu.choose_save().and_then(|it| menu.look_at(&it))),
    ("Undo a repair", |menu| menu.undo()),
    ("Make a zip for a mod manager", |menu| menu.package()),
    ("Uninstall the mod", |menu| menu.uninstall()),
    ("Choose another game folder", |menu| menu.ask_for_game().map(drop)),
];

struct Menu<'o> {
    game: GameArgs,
    out: &'o mut dyn Write,
}

pub fn run(out: &mut dyn Write) -> ExitCode {
    in_own_window(out, |menu| {
        say!(menu.out, "{}\n{}", heading("Realistic Fatigue"), output::UNPLAYED)?;
        menu.or_tell(|menu| match menu.game.setup_to_change() {
            Ok(setup) => menu.name_game(&setup),
            Err(_) => menu.setup().map(drop),
        })?;
        loop {
            writeln!(menu.out)?;
            let titles =
                ACTIONS.iter().map(|(title, _)| (*title).to_owned()).chain(["Leave".to_owned()]);
            let Some((_, action)) =
                ACTIONS.get(ask::one("What would you like to do?", titles.collect(), 0)?)
            else {
                return Ok(());
            };
            menu.or_tell(action)?;
        }
    })
}

/// What a drop of saves on the program runs.
pub fn dropped(saves: &[PathBuf], out: &mut dyn Write) -> ExitCode {
    let mut has_failed = false;
    let status = in_own_window(out, |menu| {
        for save in saves {
            has_failed |= !menu.or_tell(|menu| menu.look_at(save))?;
            writeln!(menu.out)?;
        }
        Ok(())
    });
    if has_failed { ExitCode::FAILURE } else { status }
}

/// A window that Explorer opened closes with the program, so it waits to be read.
fn in_own_window(out: &mut dyn Write, work: impl FnOnce(&mut Menu) -> Result<()>) -> ExitCode {
    let result = work(&mut Menu { game: GameArgs::default(), out });
    let status = match result.as_ref().map_err(|error| (error, error.downcast_ref())) {
        Ok(()) | Err((_, Some(Left::Back))) => 0,
        Err((_, Some(Left::ForGood))) => return ExitCode::from(130),
        Err((error, _)) => super::failed(error),
    };
    ask::text("Press Enter to close.").ok();
    ExitCode::from(status)
}

/// The advice after a `;` names flags, which the menu has no place for.
fn without_advice(message: &str) -> &str {
    let is_list = message.contains('\n');
    message.rsplit_once("; ").filter(|_| !is_list).map_or(message, |(fact, _)| fact)
}

fn words(all: &[&str]) -> Words {
    all.iter().map(OsString::from).collect()
}

impl Menu<'_> {
    /// An error or Esc leads back to the menu. Returns whether there was no error.
    fn or_tell(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) -> Result<bool> {
        let Err(error) = action(self) else { return Ok(true) };
        match error.downcast_ref() {
            Some(Left::Back) => return Ok(true),
            Some(Left::ForGood | Left::NoTerminal(_)) => return Err(error),
            None => super::failed(&error),
        };
        Ok(false)
    }

    fn setup(&mut self) -> Result<Setup> {
        self.game.setup_to_change().or_else(|error| {
            say!(self.out, "{}.", Failure::from(error))?;
            self.ask_for_game()
        })
    }

    fn name_game(&mut self, setup: &Setup) -> Result<()> {
        let state = match Choices::installed(setup)? {
            Some(choices) => format!("installed ({})", choices.preset.name()),
            None => "not installed".to_owned(),
        };
        Ok(say!(self.out, "Your game is in {}. The mod is {state}.", place(setup))?)
    }

    fn ask_for_game(&mut self) -> Result<Setup> {
        loop {
            let folder = ask::folder("Paste the folder of Oblivion.exe, or of Mod Organizer 2:")?;
            let mut game = GameArgs::of_folder(folder)?;
            let mut found = game.setup_to_change();
            if matches!(found, Err(LocateError::NoUserFolder)) {
                let user = ask::folder("Paste your Windows user folder, such as C:\\Users\\Zoe:")?;
                game = game.with_user_dir(user);
                found = game.setup_to_change();
            }
            match found {
                Ok(setup) => {
                    self.game = game;
                    self.name_game(&setup)?;
                    return Ok(setup);
                }
                Err(error) => output::error(&error.into()),
            }
        }
    }

    fn install(&mut self) -> Result<()> {
        let setup = self.setup()?;
        match Choices::installed(&setup)? {
            Some(_) => self.plan_and_ask(words(&["install"])),
            None => self.change(),
        }
    }

    fn change(&mut self) -> Result<()> {
        let installed = Choices::installed(&self.setup()?)?;
        let flags = self.choose_settings(installed)?;
        self.plan_and_ask([words(&["install"]), flags].concat())
    }

    fn check(&mut self) -> Result<()> {
        self.setup()?;
        self.perform(&self.in_game(words(&["check"])))
    }

    fn uninstall(&mut self) -> Result<()> {
        self.setup()?;
        self.plan_and_ask(words(&["uninstall"]))
    }

    fn package(&mut self) -> Result<()> {
        let (flags, zip) =
            (self.choose_settings(None)?, std::path::absolute("RealisticFatigue.zip")?);
        say!(self.out, "Would write {}.", shown(&zip))?;
        self.ask_and_perform(
            &[words(&["package"]), flags, vec!["--out".into(), zip.into()]].concat(),
        )
    }

    fn in_game(&self, command: Words) -> Words {
        [command, self.game.flags()].concat()
    }

    fn plan_and_ask(&mut self, command: Words) -> Result<()> {
        let command = self.in_game(command);
        super::execute(&[command.clone(), words(&["--dry-run"])].concat(), self.out)?;
        self.ask_and_perform(&command)
    }

    fn ask_and_perform(&mut self, command: &Words) -> Result<()> {
        if ask::yes("Do this now?")? {
            self.perform(command)
        } else {
            Ok(say!(self.out, "Nothing was changed.")?)
        }
    }

    fn perform(&mut self, command: &Words) -> Result<()> {
        let result = super::execute(command, self.out);
        writeln!(
            self.out,
            "\nThere is nothing more to type. The menu ran this command:\n  {}",
            command_line(command)
        )?;
        result
    }
}
