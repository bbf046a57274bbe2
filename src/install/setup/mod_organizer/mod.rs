//! An instance of Mod Organizer 2. It keeps each mod in a folder of its own, and lays them over
//! `Data` only for the programs that it starts.

mod places;
mod qt;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::UTF_8;

use self::qt::QtSettings;
use super::game_folder::is_game;
use super::list::List;
use super::user_folders::UserFolders;
use crate::base::files::{self, shown};
use crate::base::text::printable;

pub const MOD_NAME: &str = "Realistic Fatigue";
const INI: &str = "ModOrganizer.ini";

#[derive(Clone, Debug)]
pub struct Instance {
    /// It holds ModOrganizer.ini.
    pub folder: PathBuf,
    pub profiles: PathBuf,
    pub profile: PathBuf,
    pub(super) has_own_saves: bool,
    pub(super) has_own_ini: bool,
    mods: PathBuf,
    overwrite: PathBuf,
}

impl Instance {
    pub(super) fn open(folder: &Path, profile: Option<&str>) -> Result<Self> {
        let path = files::find_existing(folder, INI)?.with_context(|| {
            format!(
                "{} has no {INI}; in Mod Organizer 2, \"Open Instance folder\" shows the one that \
                 --mo2 takes",
                shown(folder)
            )
        })?;
        let ini = QtSettings::read(&path)?;
        let game = ini.text("General", "gameName").unwrap_or_default();
        ensure!(
            is_our_game(&game),
            "{} manages `{}`, not Oblivion; give --mo2 another instance",
            shown(folder),
            printable(&game)
        );
        let base = match ini.text("Settings", "base_directory") {
            Some(named) => places::on_this_system(&named, folder)?,
            None => folder.to_owned(),
        };
        let directory = |key: &str, usual: &str| {
            let named = ini.text("Settings", key).unwrap_or(format!("%BASE_DIR%/{usual}"));
            match named.strip_prefix("%BASE_DIR%") {
                Some(below) => files::join_ignoring_case(&base, below),
                None => places::on_this_system(&named, folder),
            }
        };
        let profiles = directory("profiles_directory", "profiles")?;
        let name = profile.map(str::to_owned).or(ini.text("General", "selected_profile"));
        let profile = find_profile(&profiles, name.as_deref().unwrap_or("Default"))?;
        let own = QtSettings::read(&files::join_ignoring_case(&profile, "settings.ini")?)?;
        Ok(Self {
            folder: folder.to_owned(),
            has_own_saves: own.is_on("LocalSaves"),
            has_own_ini: own.is_on("LocalSettings") && files::contains(&profile, "Oblivion.ini")?,
            mods: directory("mod_directory", "mods")?,
            overwrite: directory("overwrite_directory", "overwrite")?,
            profiles,
            profile,
        })
    }

    /// The one in the usual places that manages Oblivion.
    pub(super) fn in_use(
        user: Option<&UserFolders>,
        game: Option<&Path>,
        profile: Option<&str>,
    ) -> Result<Option<Self>> {
        let mut found = with_games(places::usual(user, game)?);
        if let Some(current) = places::current_name()
            && found.iter().any(|(it, _)| files::lower_case_name(it) == current)
        {
            found.retain(|(it, _)| files::lower_case_name(it) == current);
        }
        match found.as_slice() {
            [] => Ok(None),
            [(only, _)] => Self::open(only, profile).map(Some),
            several => bail!(
                "Mod Organizer 2 has more than one instance for Oblivion; give --mo2 one of \
                 these, or give --game to use none:\n  {}",
                Vec::from_iter(several.iter().map(|(folder, _)| shown(folder))).join("\n  ")
            ),
        }
    }

    pub(super) fn managing(game: &Path, user: Option<&UserFolders>) -> Result<Vec<PathBuf>> {
        let (found, game) = (with_games(places::usual(user, Some(game))?), files::resolved(game)?);
        let is_same = |other: &Path| files::resolved(other).is_ok_and(|it| it == game);
        Ok(found.into_iter().filter(|(_, its_game)| is_same(its_game)).map(|it| it.0).collect())
    }

    pub(super) fn game(&self) -> Result<PathBuf> {
        game_of(&self.folder)
    }

    pub fn profile_name(&self) -> String {
        self.profile.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn mod_list(&self) -> Result<PathBuf> {
        files::join_ignoring_case(&self.profile, "modlist.txt")
    }

    /// All plugins, active or not, in their order.
    pub fn order_list(&self) -> Result<PathBuf> {
        files::join_ignoring_case(&self.profile, "loadorder.txt")
    }

    pub(super) fn our_mod(&self) -> Result<PathBuf> {
        files::join_ignoring_case(&self.mods, MOD_NAME)
    }

    /// The first wins: `overwrite`, and then the list from its top.
    pub(super) fn enabled_mods(&self) -> Result<Vec<PathBuf>> {
        let list = List::read(&self.mod_list()?)?;
        let enabled = |line: String| match line.strip_prefix('+') {
            None if line.starts_with(['-', '*']) => None,
            name => Some(files::join_ignoring_case(&self.mods, name.unwrap_or(&line).trim())),
        };
        [Ok(self.overwrite.clone())]
            .into_iter()
            .chain(list.names(UTF_8).filter_map(enabled))
            .collect()
    }
}

fn is_our_game(name: &str) -> bool {
    ["Oblivion", "Nehrim"].iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// Each instance for Oblivion with its game. These are only guesses, so a broken one is no error.
fn with_games(folders: Vec<PathBuf>) -> Vec<(PathBuf, PathBuf)> {
    let mut seen = std::collections::HashSet::new();
    let found = folders.into_iter().filter_map(|it| Some((it.clone(), game_of(&it).ok()?)));
    found.filter(|(folder, _)| seen.insert(files::resolved(folder).ok())).collect()
}

fn game_of(instance: &Path) -> Result<PathBuf> {
    let path = files::join_ignoring_case(instance, INI)?;
    let ini = QtSettings::read(&path)?;
    let remedy = "give --game the folder that holds Oblivion.exe";
    let is_ours = ini.text("General", "gameName").is_some_and(|it| is_our_game(&it));
    let named = ini.text("General", "gamePath").filter(|_| is_ours);
    let named = named.with_context(|| format!("{} names no game; {remedy}", shown(&path)))?;
    let game = places::on_this_system(&named, instance)?;
    ensure!(
        is_game(&game)?,
        "{} names {}, but the game is not there; {remedy}",
        shown(&path),
        shown(&game)
    );
    Ok(game)
}

fn find_profile(profiles: &Path, name: &str) -> Result<PathBuf> {
    let mut names = Vec::new();
    for folder in files::list_if_present(profiles)? {
        if files::is_folder(&folder)? {
            if files::lower_case_name(&folder) == name.to_lowercase() {
                return Ok(folder);
            }
            names.extend(folder.file_name().map(|it| shown(Path::new(it))));
        }
    }
    let remedy = match names.is_empty() {
        true => "start Mod Organizer 2 once".to_owned(),
        false => format!("give --profile one of these: {}", names.join(", ")),
    };
    bail!("{} has no profile `{}`; {remedy}", shown(profiles), printable(name))
}
