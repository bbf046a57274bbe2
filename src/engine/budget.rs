//! Limits on the time and memory that a plugin may use, so that no plugin can hang the simulator.
//!
//! `docs/limits.md` states each figure.

use super::halt::{Halt, Result};

/// The most records that a plugin may have, of all types together.
pub const MOST_RECORDS: usize = 10_000;
/// The most quests and abilities with a script that a plugin may have.
pub const MOST_SCRIPT_OWNERS: usize = 128;
pub const MOST_COPIED_SPELLS: usize = 1000;
/// The units of work charged for one line of a batch file. The figure is high because the line must
/// be compiled.
pub const WORK_PER_BATCH_LINE: usize = 500;

/// Work that a frame does not use carries over, up to this amount. That allows a rare heavy frame
/// such as one that reads an INI.
const WORK_IN_RESERVE: usize = 5_000_000;
const WORK_PER_FRAME: usize = 20_000;
const WORK_PER_ACTOR: usize = 2000;
const MOST_KEPT_BYTES: usize = 128 << 20;

/// The work and memory that scripts may still use. A unit of work is one statement, or one operand
/// or operator in it.
#[derive(Clone, Debug)]
pub struct Budget {
    work_left: usize,
    kept_bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { work_left: WORK_IN_RESERVE, kept_bytes: 0 }
    }
}

impl Budget {
    pub fn start_frame(&mut self, actors: usize) {
        let earned = WORK_PER_FRAME + WORK_PER_ACTOR * actors;
        self.work_left = WORK_IN_RESERVE.min(self.work_left + earned);
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// Counts memory that stays in use until the simulation ends.
    pub fn keep(&mut self, bytes: usize) {
        self.kept_bytes = self.kept_bytes.saturating_add(bytes);
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.work_left == 0 {
            return Err(Halt::past_limit("on work in a frame"));
        }
        if self.kept_bytes > MOST_KEPT_BYTES {
            return Err(Halt::past_limit("of 128 MB of messages, sounds and labels"));
        }
        Ok(())
    }
}
