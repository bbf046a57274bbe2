//! Puts remedies into words. This is where a remedy gets the name of its flag.

use std::ffi::OsString;

use super::command_line::{Arguments, command_line, quoted};
use crate::base::{Build, Failure, Flag, Remedy, SetupFolder, Task};
use crate::install::Finding;

/// Returns an error with its remedy, as a command prints it.
pub fn explained(error: &anyhow::Error) -> String {
    joined(&Failure::of(error))
}

pub fn joined(failure: &Failure) -> String {
    match &failure.remedy {
        Some(remedy) => format!("{}; {}", failure.message, worded(remedy)),
        None => failure.message.clone(),
    }
}

pub fn worded(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Give(flag) => about_flag(flag),
        Remedy::Run(task) => run(arguments_for(task), &[]),
        Remedy::Sentences(remedies) => {
            let sentences: Vec<String> = remedies.iter().map(as_sentence).collect();
            sentences.join(" ")
        }
        Remedy::Text(_) | Remedy::DidYouMean(_) => remedy.in_words().unwrap_or_default(),
    }
}

/// Returns a remedy as a whole sentence, with a capital letter and a full stop.
pub fn as_sentence(remedy: &Remedy) -> String {
    let mut sentence = worded(remedy);
    if let Some(first_letter) = sentence.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    if !sentence.ends_with(['.', '?']) {
        sentence.push('.');
    }
    sentence
}

/// Returns a finding and its remedy as one paragraph.
pub fn with_remedy(finding: &Finding) -> String {
    match &finding.remedy {
        Some(remedy) => format!("{} {}", finding.message, as_sentence(remedy)),
        None => finding.message.clone(),
    }
}

/// Says to run a command. `game_flags` tell that command where the game is.
pub fn run(mut arguments: Arguments, game_flags: &[OsString]) -> String {
    arguments.extend(game_flags.iter().cloned());
    format!("run `{}`", command_line(&arguments.into_vec()))
}

/// Spells the command that does `task`, without the flags that say where the game is.
pub fn arguments_for(task: &Task) -> Arguments {
    match task {
        Task::Install(build) => arguments_to_build("install", build),
        Task::Package(build) => arguments_to_build("package", build),
        Task::Repair(save) => {
            let mut arguments = Arguments::of("repair");
            arguments.path(save);
            arguments
        }
    }
}

fn arguments_to_build(subcommand: &str, build: &Build) -> Arguments {
    let mut arguments = Arguments::of(subcommand);
    arguments.switch("--settings-only", build.is_settings_only);
    arguments.option("--preset", build.preset);
    arguments.option("--config", build.ini.as_ref());
    for name in &build.left_to_others {
        arguments.option("--set", Some(format!("{name}=vanilla")));
    }
    for name in &build.turned_off {
        arguments.option("--set", Some(format!("{name}=0")));
    }
    arguments
}

fn about_flag(flag: &Flag) -> String {
    match flag {
        Flag::GameFolder => "give --game the folder that holds Oblivion.exe".into(),
        Flag::OneSetupOf(folders) => format!("give one of these:{}", flags_for_each(folders)),
        Flag::RightGameFolder => "--game takes the one that holds Oblivion.exe and Data".into(),
        Flag::UserFolder => "start it once, or give --user-dir the Windows profile folder, which \
                             holds AppData and Documents"
            .into(),
        Flag::RightUserFolder => "--user-dir takes the one that holds AppData and Documents".into(),
        Flag::RightInstance => {
            "in Mod Organizer 2, \"Open Instance folder\" shows the one that --mo2 takes".into()
        }
        Flag::InstanceWithSaves => "give --mo2 its folder".into(),
        Flag::InstanceInPlaceOfGame(folder) => {
            let folder = quoted(folder);
            format!("if you play through it, give --mo2 {folder} in place of --game")
        }
        Flag::InstanceIfUsed => "if you play through Mod Organizer 2, give --mo2 its folder".into(),
        Flag::CodePage => {
            "if that name has wrong letters, give --code-page the number for your game, \
                           such as 1251 for Russian. If not, install what is missing, or take it \
                           off that list"
                .into()
        }
        Flag::SettingsOnly => "give --settings-only, for the plugin that needs no OBSE".into(),
        Flag::Instance => "give --mo2 the folder that holds ModOrganizer.ini".into(),
        Flag::AnotherInstance => "give --mo2 another instance".into(),
        Flag::OneProfileOf(names) => {
            let names: Vec<String> = names.iter().map(quoted).collect();
            format!("give --profile one of these: {}", names.join(", "))
        }
        Flag::DataFolder => "give --data the game's Data folder".into(),
        Flag::Preset => "give --preset to start again".into(),
        Flag::ParentOfFeature => "give `--templates` its parent, the folder that holds it".into(),
        Flag::NewOutput => "give --output a new name".into(),
        Flag::UndoOnTheSave => "`--undo` on its save puts it back".into(),
    }
}

/// Returns the flag that takes each set-up, each on a new line.
pub fn flags_for_each(folders: &[SetupFolder]) -> String {
    let mut lines = String::new();
    for folder in folders {
        lines += &match folder {
            SetupFolder::Game(game) => format!("\n  --game {}", quoted(game)),
            SetupFolder::Instance(instance) => format!("\n  --mo2 {}", quoted(instance)),
        };
    }
    lines
}
