//! Tells the user which game and which saves a search took, why, and how to take others.

use std::path::Path;

use super::command_line::quoted;
use super::{output, remedy};
use crate::base::SetupFolder;
use crate::base::files::shown;
use crate::install::{
    self, Candidate, DocumentsOrigin, Game, Located, Reason, Selection, UserFolders,
};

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
        return output::note(&format!("{using}; --game or --mo2 takes another"));
    }
    let mut note = using;
    for other in others.iter().filter(|other| install::has_install(other)) {
        note += &format!(". The mod is installed in {}", name(other));
    }
    let folders: Vec<SetupFolder> = others.iter().map(Candidate::folder).collect();
    output::note(&format!("{note}. To take another, give:{}", remedy::flags_for_each(&folders)));
}

/// Says nothing unless other saves than those in `save_folder` may be meant.
pub fn say_which_saves(game: &Game, save_folder: &Path, is_profile_named: bool) {
    if let Some(user) = game.user_folders().filter(|user| save_folder.starts_with(&user.documents))
    {
        say_which_documents(user);
    }
    if !is_profile_named && let Some(profile) = game.profile_played_later(save_folder) {
        let flag = format!("--profile {}", quoted(&profile));
        output::note(&format!(
            "using the selected profile, but another has newer saves; {flag} takes that one"
        ));
    }
}

fn say_which_documents(user: &UserFolders) {
    let why = match user.origin {
        DocumentsOrigin::Newest if user.other_documents.is_empty() => return,
        DocumentsOrigin::Newest => "which are the newest",
        DocumentsOrigin::OwnButOlder => {
            "which are in the game's own Wine prefix, but are not the newest"
        }
        DocumentsOrigin::Borrowed => "which are in the Wine prefix that was played last",
    };
    let mut note = format!("using the saves in {}, {why}", shown(&user.documents));
    if user.other_documents.is_empty() {
        note += "; --user-dir takes another";
    } else {
        note += ". To take others, give:";
    }
    for other in &user.other_documents {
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
