//! What the player has, found out once: the edition, the manager, and where each file really is.

mod edition;
mod game_folder;
mod ini_file;
mod list;
mod mod_organizer;
mod shops;
mod user_folders;
mod user_game_files;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};

pub use self::edition::Edition;
pub use self::list::{List, Place};
pub use self::mod_organizer::{Instance, MOD_NAME};
use self::user_folders::UserFolders;
pub use self::user_game_files::Home;
use crate::base::files::{self, Layers};
use crate::base::write::{Kept, Lock};
use crate::repair::find;

/// Our own folder lies beside `Data`, where the game and mod managers do not look.
const OWN_FOLDER: &str = "rf-gen-install";

/// What the user says of where things are. What is missing is looked for.
#[derive(Clone, Debug, Default)]
pub struct Whereabouts {
    pub game: Option<PathBuf>,
    pub user: Option<PathBuf>,
    pub mod_organizer: Option<PathBuf>,
    pub profile: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Setup {
    /// The folder of Oblivion.exe.
    pub game: PathBuf,
    pub edition: Edition,
    /// The one through which the game is played.
    pub instance: Option<Instance>,
    pub home: Home,
    /// `Plugins.txt`, which may not exist yet.
    pub active_list: PathBuf,
    /// As the running game sees them: its own folder, and `Data`.
    pub root: Layers,
    pub data: Layers,
    /// Where an install puts its files.
    pub destination: PathBuf,
    /// Where it keeps its record and its copies.
    pub own_folder: PathBuf,
}

impl Whereabouts {
    pub fn setup(&self) -> Result<Setup> {
        let (instance, game) = self.locate()?;
        let (home, data) =
            (self.home(Some(&game), instance.as_ref())?, data_folders(&game, instance.as_ref())?);
        let mut root = Layers(vec![game.clone()]);
        let (active_list, destination, own_folder) = match &instance {
            None => (
                home.active_list()?,
                files::join_ignoring_case(&game, "Data")?,
                game.join(OWN_FOLDER),
            ),
            Some(instance) => {
                // Its plugin Root Builder puts these beside Oblivion.exe while the game runs.
                root.0.splice(..0, data.below("Root")?.0);
                let list = files::join_ignoring_case(&instance.profile, "plugins.txt")?;
                (list, instance.our_mod()?, instance.folder.join(format!("{OWN_FOLDER}-mo2")))
            }
        };
        let edition = Edition::of(&game)?;
        Ok(Setup {
            game,
            edition,
            instance,
            home,
            active_list,
            root,
            data,
            destination,
            own_folder,
        })
    }

    /// Settles the work of a killed install or uninstall. This comes before `setup`, which reads
    /// files that such a run may have left without their names.
    pub fn recover(&self) -> Result<Vec<Kept>> {
        let mut kept = Vec::new();
        // The game's folder is first, because its record decides whether MO2 is looked for.
        if self.mod_organizer.is_none()
            && let Ok(game) = game_folder::find(self.game.as_deref())
        {
            kept.extend(Lock::recover(&game)?);
        }
        // `setup` reports an instance that cannot be opened.
        if let Ok(Some(instance)) = self.instance() {
            kept.extend(Lock::recover(&instance.folder)?);
        }
        Ok(kept)
    }

    /// As the game sees it. This needs no folder of the user's.
    pub fn data(&self) -> Result<Layers> {
        let (instance, game) = self.locate()?;
        data_folders(&game, instance.as_ref())
    }

    fn locate(&self) -> Result<(Option<Instance>, PathBuf)> {
        let instance = self.instance()?;
        let game = match (&self.game, &instance) {
            (None, Some(instance)) => instance.game()?,
            (named, _) => game_folder::find(named.as_deref())?,
        };
        Ok((instance, game))
    }

    /// The user's own folder is enough to find it, even if the game is gone.
    pub fn save_folder(&self) -> Result<PathBuf> {
        let instance = self.instance()?;
        let game = match (&self.game, &instance) {
            (None, Some(instance)) => instance.game().ok(),
            (None, None) if self.user.is_some() => None,
            (None, None) if cfg!(windows) => game_folder::find(None).ok(),
            (named, _) => Some(game_folder::find(named.as_deref())?),
        };
        self.home(game.as_deref(), instance.as_ref())?.save_folder()
    }

    fn home(&self, game: Option<&Path>, instance: Option<&Instance>) -> Result<Home> {
        let clues = game.into_iter().chain(instance.map(|it| it.folder.as_path()));
        Home::find(game, self.user_folders(&Vec::from_iter(clues))?, instance)
    }

    fn user_folders(&self, clues: &[&Path]) -> Result<Option<UserFolders>> {
        match &self.user {
            Some(folder) => UserFolders::named(folder).map(Some),
            None => UserFolders::near(clues),
        }
    }

    /// `--game` means the game itself. So does an earlier install into it, which would else be
    /// left there, hidden behind a second one.
    fn instance(&self) -> Result<Option<Instance>> {
        let profile = self.profile.as_deref();
        if let Some(folder) = &self.mod_organizer {
            return Instance::open(folder, profile).map(Some);
        }
        let mut instance = None;
        if self.game.is_none() || profile.is_some() {
            let game = game_folder::find(self.game.as_deref()).ok();
            let record = format!("{OWN_FOLDER}/record.json");
            if profile.is_some()
                || !game.as_ref().map_or(Ok(false), |it| files::contains(it, &record))?
            {
                let user = self.user_folders(&Vec::from_iter(game.as_deref()))?;
                instance = Instance::in_use(user.as_ref(), game.as_deref(), profile)?;
            }
        }
        ensure!(
            profile.is_none() || instance.is_some(),
            "cannot find Mod Organizer 2; give --mo2 the folder that holds ModOrganizer.ini"
        );
        Ok(instance)
    }
}

fn data_folders(game: &Path, instance: Option<&Instance>) -> Result<Layers> {
    let mods = instance.map(Instance::enabled_mods).transpose()?.unwrap_or_default();
    Ok(Layers([mods, vec![files::join_ignoring_case(game, "Data")?]].concat()))
}

impl Setup {
    /// No two commands may change it at once.
    pub fn locked_folder(&self) -> &Path {
        files::folder_of(&self.own_folder)
    }

    /// With its time. Nothing if the saves cannot be found, which `check` says by itself.
    pub fn newest_save(&self) -> Result<Option<(SystemTime, PathBuf)>> {
        let Ok(folder) = self.home.save_folder() else { return Ok(None) };
        find::newest(files::list_if_present(&folder)?.into_iter().filter(|it| find::is_save(it)))
    }

    pub fn read_active_list(&self) -> Result<List> {
        let list = List::read(&self.active_list)?;
        Ok(if self.instance.is_some() { list } else { list.literal() })
    }

    /// The folders of Mod Organizer 2 that manage this game, though none was asked for.
    pub fn unused_instances(&self) -> Result<Vec<PathBuf>> {
        match self.instance {
            Some(_) => Ok(Vec::new()),
            None => Instance::managing(&self.game, self.home.user.as_ref()),
        }
    }
}
