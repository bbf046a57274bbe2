//! Puts remedies into words. This is where a remedy gets the name of its flag.

use std::path::PathBuf;

use super::command_line::quoted;
use crate::base::{Failure, Flag, Remedy};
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
        other => other.in_words().unwrap_or_default(),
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

fn about_flag(flag: &Flag) -> String {
    match flag {
        Flag::GameFolder => "give --game the folder that holds Oblivion.exe".into(),
        Flag::OneGameOf(folders) => format!("give --game one of these:{}", listed(folders)),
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
            format!("if you play through it, give --mo2 {} in place of --game", quoted(folder))
        }
        Flag::InstanceOrInstall => {
            "run `rf-gen install`. If you play through Mod Organizer 2, give --mo2 its folder"
                .into()
        }
        Flag::CodePage => {
            "if that name has wrong letters, give --code-page the number for your game, \
                           such as 1251 for Russian. If not, install what is missing, or take it \
                           off that list"
                .into()
        }
        Flag::SettingsOnly => "use the plugin that needs no OBSE: run `rf-gen build \
                               --settings-only`, copy it into Data, and activate it in place of \
                               this one"
            .into(),
        Flag::Instance => "give --mo2 the folder that holds ModOrganizer.ini".into(),
        Flag::AnotherInstance => "give --mo2 another instance".into(),
        Flag::OneInstanceOf(folders) => {
            format!("give --mo2 one of these, or give --game to use none:{}", listed(folders))
        }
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

fn listed(folders: &[PathBuf]) -> String {
    folders.iter().map(|folder| format!("\n  {}", quoted(folder))).collect()
}
