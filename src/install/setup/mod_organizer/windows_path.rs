//! Turns a Windows path from ModOrganizer.ini into a path of the system that rf-gen runs on.

use std::path::{Path, PathBuf};

use anyhow::Result;

/// A relative `path` starts at the folder of the `instance`.
#[cfg(windows)]
pub fn resolve(path: &str, instance: &Path) -> Result<PathBuf> {
    Ok(instance.join(path))
}

/// A relative `path` starts at the folder of the `instance`. A drive letter is looked up in Wine's
/// drives.
#[cfg(not(windows))]
pub fn resolve(path: &str, instance: &Path) -> Result<PathBuf> {
    use crate::base::text::printable;
    use crate::base::{Failure, files};

    let Some((letter, rest)) = path.split_once(':').filter(|(letter, _)| letter.len() == 1) else {
        let start = if path.starts_with('/') { Path::new("/") } else { instance };
        return files::join_ignoring_case(start, path);
    };
    let Some(drive) = wine_drive(&letter.to_lowercase(), instance)? else {
        let message = format!(
            "{} names {}, but no Wine prefix with that drive was found",
            files::shown(instance),
            printable(path)
        );
        anyhow::bail!(Failure::new(message, "run rf-gen.exe in that prefix"));
    };
    files::join_ignoring_case(&drive, rest)
}

/// A Wine prefix is the folder that holds one simulated Windows system. Wine's `Z:` is the root
/// folder, and `C:` is the prefix's `drive_c`. Each other drive is a link in the prefix's
/// `dosdevices`.
#[cfg(not(windows))]
fn wine_drive(letter: &str, instance: &Path) -> Result<Option<PathBuf>> {
    use crate::base::files;
    use crate::install::setup::{shops, wine};

    if letter == "z" {
        return Ok(Some(PathBuf::from("/")));
    }
    let libraries = shops::steam_libraries();
    let mut nearby = vec![instance];
    nearby.extend(libraries.iter().map(PathBuf::as_path));
    for drive_c in wine::drives_near(&nearby)? {
        let drive = if letter == "c" {
            drive_c
        } else {
            drive_c.with_file_name(format!("dosdevices/{letter}:"))
        };
        if files::is_folder(&drive)? {
            return Ok(Some(drive));
        }
    }
    Ok(None)
}
