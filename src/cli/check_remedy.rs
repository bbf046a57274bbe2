//! Words the remedies of `check`, for a player at a command line or in the menu.

use std::ffi::OsString;
use std::path::Path;

use super::command_line::Arguments;
use super::game_args::GameArgs;
use super::remedy::{self, arguments_for, run};
use crate::base::files::shown;
use crate::base::{Flag, Remedy, Task};

// These name entries of the menu.
const CHOOSE_INSTALL: &str = "choose \"Install or update the mod\"";
const CHOOSE_REPAIR: &str = "choose \"Look at a save, and repair it\"";
const CHOOSE_FOLDER: &str = "choose \"Choose another game folder\"";

/// Where the player reads the remedies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    CommandLine,
    /// The menu has entries to choose, and takes no flags.
    Menu,
}

/// Returns `remedy` in whole sentences. Each command in it acts on `game`.
pub fn as_sentences(remedy: &Remedy, game: &GameArgs, place: Place) -> String {
    if let Remedy::Sentences(remedies) = remedy {
        let sentences: Vec<String> =
            remedies.iter().map(|remedy| as_sentences(remedy, game, place)).collect();
        return sentences.join(" ");
    }
    let words_of_menu = if place == Place::Menu { for_menu(remedy, game) } else { None };
    let words = words_of_menu.unwrap_or_else(|| for_command_line(remedy, game));
    remedy::as_sentence(&Remedy::Text(words))
}

fn for_command_line(remedy: &Remedy, game: &GameArgs) -> String {
    match remedy {
        // A zip is for no particular game.
        Remedy::Run(task @ Task::Package(_)) => run(arguments_for(task), &[]),
        Remedy::Run(task) => run(arguments_for(task), &game.flags()),
        Remedy::Give(Flag::InstanceInPlaceOfGame(folder)) => {
            let flags = flags_for_instance(game, folder);
            format!("if you play through it, {}", run(Arguments::of("check"), &flags))
        }
        other => remedy::worded(other),
    }
}

/// Returns `None` if the menu shows `remedy` as the command line does.
fn for_menu(remedy: &Remedy, game: &GameArgs) -> Option<String> {
    match remedy {
        Remedy::Run(Task::Install(build)) => {
            // The menu offers the plugin without scripts by itself, but takes no values.
            let has_values = build.preset.is_some()
                || build.ini.is_some()
                || !build.left_to_others.is_empty()
                || !build.turned_off.is_empty();
            if has_values { None } else { Some(CHOOSE_INSTALL.to_owned()) }
        }
        Remedy::Run(Task::Repair(_)) => Some(CHOOSE_REPAIR.to_owned()),
        Remedy::Give(flag) => flag_in_menu(flag, game),
        _ => None,
    }
}

fn flag_in_menu(flag: &Flag, game: &GameArgs) -> Option<String> {
    match flag {
        Flag::InstanceInPlaceOfGame(folder) => {
            Some(format!("if you play through it, {CHOOSE_FOLDER}, and paste {}", shown(folder)))
        }
        Flag::InstanceIfUsed => Some(format!(
            "if you play through Mod Organizer 2, {CHOOSE_FOLDER}, and paste its folder"
        )),
        Flag::InstanceWithSaves => {
            Some(format!("{CHOOSE_FOLDER}, and paste the folder of Mod Organizer 2"))
        }
        Flag::UserFolder => Some(format!("start the game once, or {CHOOSE_FOLDER}")),
        Flag::GameFolder
        | Flag::RightGameFolder
        | Flag::OneSetupOf(_)
        | Flag::RightUserFolder
        | Flag::Instance
        | Flag::RightInstance
        | Flag::AnotherInstance => Some(CHOOSE_FOLDER.to_owned()),
        Flag::CodePage => {
            let mut arguments = Arguments::of("check");
            arguments.option("--code-page", Some("1251"));
            Some(format!(
                "if that name has wrong letters, {} for a Russian game, or put 1250 there for a \
                 Polish one. If not, install what is missing, or take it off that list",
                run(arguments, &game.flags())
            ))
        }
        _ => None,
    }
}

/// Returns the flags that name the instance in `folder`, and the same user as `game` does.
fn flags_for_instance(game: &GameArgs, folder: &Path) -> Vec<OsString> {
    let mut flags = vec!["--mo2".into(), folder.into()];
    if let Some(user_folder) = game.user_dir() {
        flags.extend(["--user-dir".into(), user_folder.into()]);
    }
    flags
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Build;

    fn in_menu(remedy: impl Into<Remedy>) -> String {
        let game = GameArgs::of_folder("my-game".into()).unwrap();
        as_sentences(&remedy.into(), &game, Place::Menu)
    }

    #[test]
    fn the_menu_names_its_own_entries() {
        let install = Remedy::Run(Task::Install(Box::default()));
        assert_eq!(
            in_menu(install.followed_by(Flag::InstanceIfUsed)),
            "Choose \"Install or update the mod\". If you play through Mod Organizer 2, choose \
             \"Choose another game folder\", and paste its folder."
        );
        let repair = Remedy::Run(Task::Repair("a.ess".into()));
        assert_eq!(in_menu(repair), "Choose \"Look at a save, and repair it\".");
    }

    #[test]
    fn a_command_that_the_menu_lacks_is_shown_whole() {
        let build = Build { left_to_others: vec!["fJump".into()], ..Build::default() };
        assert_eq!(
            in_menu(Remedy::Run(Task::Install(Box::new(build)))),
            "Run `rf-gen install --set fJump=vanilla --game my-game`."
        );
        assert!(in_menu(Flag::CodePage).contains("`rf-gen check --code-page 1251 --game my-game`"));
    }
}
