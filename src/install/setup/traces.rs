//! Works out from saves and logs when each set-up was last played.
//!
//! Set-ups share these files. Every copy of the game saves into one folder, and OBSE writes its log
//! beside Oblivion.exe, with or without Mod Organizer 2. So a shared file counts only for the
//! set-ups that can have written it.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// A player may go on for this long after the game or Mod Organizer 2 has written its log.
const LONGEST_SESSION: Duration = Duration::from_hours(24);

/// What playing has left in the folders of one set-up.
#[derive(Clone, Debug, Default)]
pub struct Traces {
    /// The folder of Oblivion.exe, with every link resolved.
    pub game: PathBuf,
    /// The folder of the saves, with every link resolved, if it is known.
    pub save_folder: Option<PathBuf>,
    /// The folder of the saves is only a guess, because no Wine prefix belongs to the set-up.
    pub has_borrowed_folder: bool,
    pub newest_save: Option<SystemTime>,
    pub newest_obse_log: Option<SystemTime>,
    /// When Mod Organizer 2 was last open with this instance. It is `None` for a game by itself.
    pub manager_opened: Option<SystemTime>,
}

impl Traces {
    /// `all` has the traces of every set-up, this one's too.
    pub fn last_played(&self, all: &[Self]) -> Option<SystemTime> {
        let with_same_game: Vec<&Self> =
            all.iter().filter(|other| other.game == self.game).collect();
        let log = self.newest_obse_log.filter(|time| self.can_have_written(*time, &with_same_game));
        let save = self.newest_save.filter(|time| self.can_have_saved(*time, all));
        log.max(save)
    }

    fn can_have_saved(&self, time: SystemTime, all: &[Self]) -> bool {
        let sharing: Vec<&Self> =
            all.iter().filter(|other| other.save_folder == self.save_folder).collect();
        if sharing.len() == 1 {
            return true;
        }
        // A log of the same session says more exactly than the save which game was running.
        let has_log = sharing.iter().any(|other| may_have_run_at(other.newest_obse_log, time));
        !has_log && self.can_have_written(time, &sharing)
    }

    /// Whether this set-up is among the likeliest of those `sharing` a file to have written it.
    fn can_have_written(&self, time: SystemTime, sharing: &[&Self]) -> bool {
        sharing.iter().all(|other| other.likelihood(time) <= self.likelihood(time))
    }

    fn likelihood(&self, time: SystemTime) -> Likelihood {
        match self.manager_opened {
            None if self.has_borrowed_folder => Likelihood::BorrowedFolder,
            None => Likelihood::NoManager,
            Some(_) if may_have_run_at(self.manager_opened, time) => Likelihood::ManagerInUse,
            Some(_) => Likelihood::ManagerLeftBefore,
        }
    }
}

/// How likely a set-up is to have written a shared file. The least likely comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    ManagerLeftBefore,
    BorrowedFolder,
    NoManager,
    ManagerInUse,
}

/// Whether a program that was last seen at `seen` can have been in use at `time`.
pub fn may_have_run_at(seen: Option<SystemTime>, time: SystemTime) -> bool {
    seen.is_some_and(|seen| time.duration_since(seen).unwrap_or_default() <= LONGEST_SESSION)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(number: u64) -> Option<SystemTime> {
        Some(SystemTime::UNIX_EPOCH + Duration::from_hours(24 * number))
    }

    /// A game by itself, whose shared folder has a save of day 50.
    fn game(folder: &str) -> Traces {
        let save_folder = Some("My Games".into());
        Traces { game: folder.into(), save_folder, newest_save: day(50), ..Traces::default() }
    }

    fn last_played<const N: usize>(all: [Traces; N]) -> [Option<SystemTime>; N] {
        all.each_ref().map(|traces| traces.last_played(&all))
    }

    #[test]
    fn a_shared_save_is_the_managers_only_if_that_was_still_in_use() {
        let instance = |opened| Traces { manager_opened: day(opened), ..game("steam") };
        assert_eq!(last_played([game("steam"), instance(49)]), [None, day(50)]);
        assert_eq!(last_played([game("steam"), instance(48)]), [day(50), None]);
        assert_eq!(last_played([instance(10), instance(60)]), [None, day(50)]);
    }

    #[test]
    fn a_log_tells_which_copy_made_a_shared_save() {
        let steam = Traces { newest_obse_log: day(49), ..game("steam") };
        let new_list = Traces { manager_opened: day(60), ..game("list") };
        assert_eq!(last_played([steam, game("gog"), new_list]), [day(49), None, None]);
    }

    #[test]
    fn a_profiles_own_saves_count_for_it_alone() {
        let own_saves = Some("profile".into());
        let instance = Traces {
            save_folder: own_saves,
            newest_save: day(70),
            manager_opened: day(10),
            ..game("steam")
        };
        assert_eq!(last_played([game("steam"), instance]), [day(50), day(70)]);
    }
}
