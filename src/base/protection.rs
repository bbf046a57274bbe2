//! Explains why the system has refused to work on a file, and what the player can do about it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The remedy for a file that another program holds open, or keeps changing.
pub const CLOSE_THE_GAME: &str = "close the game and your mod manager, then try again";
/// The remedy for a new file that is "not found" in a folder that exists. That is how Controlled
/// Folder Access refuses a program.
pub const ALLOW_THE_PROGRAM: &str = "the path is right, so a virus scanner may protect that folder. \
    In Windows Security, open \"Ransomware protection\", and allow rf-gen through Controlled Folder \
    Access";
const RUN_AS_ADMINISTRATOR: &str = "Windows protects Program Files. Right-click rf-gen.exe and \
    choose \"Run as administrator\", or move the game out of Program Files. If that does \
    not help, check that the file is not read-only";

/// Returns `None` for an error that has no usual cause.
pub fn advice_for(error: &io::Error, path: &Path) -> Option<&'static str> {
    // Windows gives one of these errors for a file that another program holds open.
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    if cfg!(windows) && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION)) {
        return Some(CLOSE_THE_GAME);
    }
    match error.kind() {
        ErrorKind::NotFound => Some("check the path"),
        ErrorKind::PermissionDenied if from_program_files(path).is_some() => {
            Some(RUN_AS_ADMINISTRATOR)
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Some(
            "close any program that uses it, and check that neither it nor its folder is protected",
        ),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            Some("free some disk space, then try again")
        }
        _ => None,
    }
}

/// Returns `path` from its folder `Program Files` on, or `None` if it lies in no such folder.
pub fn from_program_files(path: &Path) -> Option<PathBuf> {
    let whole_path = std::path::absolute(path).ok()?;
    let is_program_files = |name: &std::ffi::OsStr| {
        name.eq_ignore_ascii_case("Program Files")
            || name.eq_ignore_ascii_case("Program Files (x86)")
    };
    let start = whole_path.iter().position(is_program_files)?;
    Some(whole_path.iter().skip(start).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Failure, files};

    #[test]
    fn a_refusal_below_program_files_asks_for_an_administrator() {
        let refusal = io::Error::from(ErrorKind::PermissionDenied);
        let advice = |path: &str| advice_for(&refusal, Path::new(path)).unwrap();
        assert!(advice("PROGRAM FILES (X86)/Oblivion/Data").contains("administrator"));
        assert!(!advice("Games/Oblivion/Data").contains("administrator"));
    }

    #[test]
    fn a_new_file_that_is_not_found_in_a_folder_that_exists_was_refused() {
        let parent = tempfile::tempdir().unwrap();
        let remedy_in = |folder: &Path| {
            let refuse = || Err::<(), _>(io::Error::from(ErrorKind::NotFound));
            let error = files::with_context_of_making("write", Path::new("a"), folder, refuse);
            Failure::of(&error.unwrap_err()).in_words()
        };
        assert!(remedy_in(parent.path()).ends_with("Controlled Folder Access"));
        assert!(remedy_in(&parent.path().join("gone")).ends_with("check the path"));
    }
}
