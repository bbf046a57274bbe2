//! The entries of the main menu. One that could do nothing now is hidden.

use anyhow::Result;

use super::ask::Answer;
use super::session::Menu;
use super::{game, installing, saves};
use crate::base::files;
use crate::install::Choices;

pub type Action = fn(&mut Menu) -> Result<()>;

struct Entry {
    title: &'static str,
    action: Action,
    applies: fn(&State) -> bool,
}

/// The facts that decide which entries apply.
#[derive(Default)]
struct State {
    has_game: bool,
    /// A build of ours is in the game, from rf-gen or from a mod manager.
    has_mod: bool,
    /// `install` has put it there, so `uninstall` can take it out.
    has_record: bool,
    has_repair_to_undo: bool,
}

const ENTRIES: [Entry; 8] = [
    Entry {
        title: "Install or update the mod",
        action: installing::install,
        applies: |state| state.has_game,
    },
    Entry {
        title: "Change how it plays",
        action: installing::change,
        applies: |state| state.has_mod,
    },
    Entry {
        title: "Find out why it is not working",
        action: game::check,
        applies: |state| state.has_game,
    },
    Entry {
        title: "Look at a save, and repair it",
        action: saves::choose_and_repair,
        applies: |_| true,
    },
    Entry {
        title: "Undo a repair",
        action: saves::undo,
        applies: |state| state.has_repair_to_undo,
    },
    Entry { title: "Make a zip for a mod manager", action: installing::package, applies: |_| true },
    Entry {
        title: "Uninstall the mod",
        action: installing::uninstall,
        applies: |state| state.has_record,
    },
    Entry { title: "Choose another game folder", action: game::choose_another, applies: |_| true },
];

/// Returns the lines of the main menu. The last one leaves it, and has no action.
pub fn those_that_apply(menu: &Menu) -> Vec<Answer<Option<Action>>> {
    let state = state_of(menu);
    let mut answers = Vec::new();
    for entry in ENTRIES {
        if (entry.applies)(&state) {
            answers.push(Answer::new(entry.title, Some(entry.action)));
        }
    }
    answers.push(Answer::new("Leave", None));
    answers
}

fn state_of(menu: &Menu) -> State {
    let mut state =
        State { has_repair_to_undo: !saves::repaired_saves(menu).is_empty(), ..State::default() };
    if let Some(setup) = menu.setup() {
        state.has_game = true;
        // If a file cannot be read, the entry is shown, and reports that when it is chosen.
        state.has_mod = !matches!(Choices::installed(&setup), Ok(None));
        state.has_record = files::exists(&setup.record()).unwrap_or(true);
    }
    state
}
