//! What the game and its script extender, OBSE, keep only in memory. No save holds any of it.

use std::collections::{BTreeSet, HashMap};

use crate::base::FormId;

#[derive(Clone, Debug, Default)]
pub struct Session {
    /// The names of the scripts to which `GetGameLoaded` has returned 1 since the last load.
    pub scripts_told_of_load: BTreeSet<String>,
    /// The position that `Label` has saved under each number. All scripts share these numbers.
    pub labels: HashMap<i32, ScriptPosition>,
    /// The actors that `GetNextRef` has yet to return. This is `None` before `GetFirstRef` is
    /// called, and once `GetNextRef` has returned 0.
    pub actors_left: Option<Vec<usize>>,
    /// What `ModPCMovementSpeed` has added to the player's Speed.
    pub speed_bonus: f64,
    /// The weight of each item that a script has read or set.
    pub weights: HashMap<FormId, f64>,
    /// The names of the scripts that the game no longer runs, because one of their expressions
    /// failed.
    pub(super) switched_off_scripts: BTreeSet<String>,
}

/// The position of the interpreter in a script. `Label` saves this, and `Goto` restores it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScriptPosition {
    pub next_statement: usize,
    /// Each open `if` has one bit, which is set once one of its branches has run. The lowest bit
    /// belongs to the innermost `if`.
    branch_ran: u32,
}

impl ScriptPosition {
    pub(super) fn at(next_statement: usize) -> Self {
        Self { next_statement, branch_ran: 0 }
    }

    /// Returns the number of the statement that is running.
    pub(super) fn current_statement(self) -> usize {
        self.next_statement.saturating_sub(1)
    }

    #[inline]
    pub(super) fn enter_if(&mut self) {
        self.branch_ran <<= 1;
    }

    #[inline]
    pub(super) fn leave_if(&mut self) {
        self.branch_ran >>= 1;
    }

    /// Whether a branch of the innermost `if` has run.
    #[inline]
    pub(super) fn has_run_a_branch(self) -> bool {
        self.branch_ran & 1 != 0
    }

    /// Goes into a branch if `should_run`, and else jumps over its `length` statements.
    #[inline]
    pub(super) fn enter_or_skip_branch(&mut self, should_run: bool, length: usize) {
        if should_run {
            self.branch_ran |= 1;
        } else {
            self.next_statement += length;
        }
    }
}
