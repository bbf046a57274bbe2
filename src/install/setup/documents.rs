//! Finds a user's folders of Documents, below which the game keeps its saves and its INI.
//!
//! There may be several. OneDrive moves Documents below itself, may translate its name, and may
//! leave the old folder where it was.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::base::files;
use crate::repair::saves;

const MY_GAMES: &str = "My Games";
/// The game's folder below Documents.
pub const GAME_FOLDER: &str = "My Games/Oblivion";

/// When the game last used a folder of Documents. A save counts for more than the INI.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LastUse {
    pub save: Option<SystemTime>,
    ini: Option<SystemTime>,
    has_game_folder: bool,
    has_my_games: bool,
    exists: bool,
}

/// Returns every folder that may be the Documents of `user`. The usual one comes first.
pub fn candidates(user: &Path) -> Result<Vec<PathBuf>> {
    let mut candidates = vec![
        files::join_ignoring_case(user, "Documents")?,
        // Older Wine prefixes have the name of Windows XP.
        files::join_ignoring_case(user, "My Documents")?,
    ];
    for one_drive in files::list_if_present(user)?.iter().filter(|folder| is_one_drive(folder)) {
        // A folder that cannot be read is not the one that the game writes in.
        for folder in files::list_if_present(one_drive).unwrap_or_default() {
            if files::contains(&folder, GAME_FOLDER).unwrap_or(false) {
                candidates.push(folder);
            }
        }
    }
    Ok(candidates)
}

/// An account at work has a name such as `OneDrive - Company`.
pub fn is_one_drive(folder: &Path) -> bool {
    files::lower_case_name(folder).starts_with("onedrive")
}

/// Returns the Documents that `folder` is, or in whose `My Games` it lies.
pub fn around(folder: &Path) -> Result<Option<&Path>> {
    if files::contains(folder, MY_GAMES)? {
        return Ok(Some(folder));
    }
    let is_my_games = |above: &&Path| files::lower_case_name(above).eq_ignore_ascii_case(MY_GAMES);
    Ok(folder.ancestors().find(is_my_games).and_then(Path::parent))
}

/// What cannot be read counts as never used. Windows forbids listing its own link `My Documents`.
pub fn last_use(documents: &Path) -> LastUse {
    read_last_use(documents).unwrap_or_default()
}

fn read_last_use(documents: &Path) -> Result<LastUse> {
    let game_folder = files::join_ignoring_case(documents, GAME_FOLDER)?;
    let ini = files::find_existing(&game_folder, "Oblivion.ini")?;
    Ok(LastUse {
        save: newest_save(&files::join_ignoring_case(&game_folder, "Saves")?)?,
        ini: ini.as_deref().map(files::modified).transpose()?,
        has_game_folder: files::exists(&game_folder)?,
        has_my_games: files::contains(documents, MY_GAMES)?,
        exists: files::exists(documents)?,
    })
}

/// Wrye Bash keeps the saves of each of its profiles in a subfolder, so those count too.
fn newest_save(folder: &Path) -> Result<Option<SystemTime>> {
    let mut newest = None;
    for folder in files::list_if_present(folder)?.iter().map(PathBuf::as_path).chain([folder]) {
        let saves = saves::list(folder)?;
        newest = newest.max(saves.first().map(|save| save.modified));
    }
    Ok(newest)
}
