//! Tells the user which game and which saves a search took, why, and how to take others.

use std::path::Path;

use super::command_line::quoted;
use super::{output, remedy};
use crate::base::SetupFolder;
use crate::base::files::shown;
use crate::install::{Candidate, Game, Located, Reason, Selection};

pub fn warn_of_remembered(located: &Located) {
    if let Some(failure) = &located.remembered_failure {
        output::warning(&format!("the remembered folders were not used: {failure}"));
    }
}

/// Says nothing if there was only one set-up, and it was not a remembered one.
pub fn say_which_setup(located: &Located) {
    let Some(Selection { taken, reason, others }) = &located.selection else { return };
    let Some(why) = reason_in_words(*reason) else { return };
    let using = format!("using {}, {why}", name(taken));
    if others.is_empty() {
        output::note(&format!("{using}; --game or --mo2 takes another"));
    } else {
        let folders: Vec<SetupFolder> = others.iter().map(Candidate::folder).collect();
        output::note(&format!(
            "{using}. To take another, give:{}",
            remedy::flags_for_each(&folders)
        ));
    }
}

/// Says nothing unless `save_folder` is in one of several folders of Documents that hold saves.
pub fn say_which_documents(game: &Game, save_folder: &Path) {
    let Some((taken, others)) = game.rival_documents() else { return };
    if !save_folder.starts_with(taken) {
        return;
    }
    let mut note =
        format!("using the saves in {}, which are the newest. To take others, give:", shown(taken));
    for other in others {
        note += &format!("\n  --user-dir {}", quoted(other));
    }
    output::note(&note);
}

pub fn name(candidate: &Candidate) -> String {
    match &candidate.instance {
        Some(instance) => format!("{} (Mod Organizer 2)", shown(instance)),
        None => shown(&candidate.game),
    }
}

/// Returns words that follow the set-up's name, or `None` if there was no choice to make.
pub fn reason_in_words(reason: Reason) -> Option<&'static str> {
    match reason {
        Reason::OnlyOne => None,
        Reason::HoldsProgram => Some("which rf-gen lies in"),
        Reason::HoldsCurrentFolder => Some("which rf-gen was started in"),
        Reason::ChosenInMenu => Some("which you chose in the menu"),
        Reason::PlayedLast => Some("which you played last"),
        Reason::HasInstall => Some("which has the mod installed"),
        Reason::OpenedLast => Some("which was opened last"),
    }
}
