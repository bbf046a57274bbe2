//! Puts remedies into words. This is where a remedy gets the name of its flag.

use std::path::PathBuf;

use crate::base::files::shown;
use crate::base::{Failure, Flag, Remedy};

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
        other => other.in_words().unwrap_or_default(),
    }
}

fn about_flag(flag: &Flag) -> String {
    match flag {
        Flag::GameFolder => "give --game the folder that holds Oblivion.exe".into(),
        Flag::OneGameOf(folders) => format!("give --game one of these:{}", listed(folders)),
        Flag::UserFolder => {
            "give --user-dir the Windows profile folder, which holds AppData and Documents".into()
        }
        Flag::Instance => "give --mo2 the folder that holds ModOrganizer.ini".into(),
        Flag::AnotherInstance => "give --mo2 another instance".into(),
        Flag::OneInstanceOf(folders) => {
            format!("give --mo2 one of these, or give --game to use none:{}", listed(folders))
        }
        Flag::OneProfileOf(names) => format!("give --profile one of these: {}", names.join(", ")),
        Flag::DataFolder => "give --data the game's Data folder".into(),
        Flag::Preset => "give --preset to start again".into(),
        Flag::ParentOfFeature => "give `--templates` its parent, the folder that holds it".into(),
        Flag::NewOutput => "give --output a new name".into(),
        Flag::UndoOnTheSave => "`--undo` on its save puts it back".into(),
    }
}

fn listed(folders: &[PathBuf]) -> String {
    folders.iter().map(|folder| format!("\n  {}", shown(folder))).collect()
}
