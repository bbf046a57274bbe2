//! What each subcommand that writes calls, with a mod of four files.

use std::path::PathBuf;

use anyhow::Result;
use rf_gen::internals::generate::{ModFile, write_into};
use rf_gen::internals::install::{self, GameOptions, Payload};
use rf_gen::internals::package;
use rf_gen::internals::repair::find::{self, Search};
use rf_gen::internals::repair::{self, Destination, Folders, Request, Undo};

use crate::saves::TestSave;
use crate::scene::Scene;

pub const PLUGIN: &str = "game/Data/RealisticFatigue.esp";
pub const INI: &str = "game/Data/RealisticFatigue.ini";
pub const ACTIVE_LIST: &str = "me/AppData/Local/Oblivion/Plugins.txt";
pub const SAVE: &str = "saves/a.ess";

pub const OLD_PLUGIN: &[u8] = b"the plugin of 2009";
const OLD_INI: &[u8] = b"tuned over many evenings";
const GAME: &[(&str, &[u8])] = &[
    ("game/Oblivion.exe", b"MZ"),
    (PLUGIN, OLD_PLUGIN),
    (INI, OLD_INI),
    ("game/Data/Oblivion.esm", b""),
    (ACTIVE_LIST, b"Oblivion.esm\r\nOther.esp\r\n"),
];

/// A command, and the files that it meets.
pub struct Job {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// These bytes are the player's, and must be somewhere on disk at every point.
    pub precious: Vec<Vec<u8>>,
    /// The command locks this folder.
    pub home: &'static str,
    pub run: fn(&Scene) -> Result<()>,
}

impl Job {
    fn new(
        scene: &Scene,
        precious: &[&[u8]],
        home: &'static str,
        run: fn(&Scene) -> Result<()>,
    ) -> Self {
        let files = scene.tree().into_iter().collect();
        let precious = precious.iter().map(|bytes| bytes.to_vec()).collect();
        Self { files, precious, home, run }
    }

    pub fn scene(&self) -> Scene {
        Scene::of(&self.files)
    }
}

pub fn install() -> Job {
    Job::new(&Scene::of(GAME), &[OLD_PLUGIN, OLD_INI], "game", |scene| put_in(scene, mod_files()))
}

/// The new build has another plugin, and lacks the INI, whose 2009 version comes back.
pub fn update() -> Job {
    Job::new(&installed_and_edited(), &[OLD_PLUGIN, OLD_INI, b"edited since"], "game", |scene| {
        let plugin = ModFile { path: "RealisticFatigue.esp".to_owned(), bytes: b"newer".into() };
        put_in(scene, vec![plugin])
    })
}

pub fn uninstall() -> Job {
    Job::new(&installed_and_edited(), &[OLD_PLUGIN, OLD_INI, b"edited since"], "game", |scene| {
        let game = settled_game(scene)?;
        carry_out(&install::Job::Uninstall, &game)
    })
}

pub fn build() -> Job {
    Job::new(&Scene::of(GAME), &[OLD_PLUGIN, OLD_INI], "game/Data", |scene| {
        write_into(&scene.path("game/Data"), mod_files()).map(drop)
    })
}

/// As in `build --all`, each preset has a subfolder. One of them is new.
pub fn build_all() -> Job {
    let scene = Scene::of(&[("dist/hard/RealisticFatigue.ini", OLD_INI)]);
    Job::new(&scene, &[OLD_INI], "dist", |scene| {
        let paths = ["easy/RealisticFatigue.ini", "hard/RealisticFatigue.ini"];
        let files = paths.map(|path| ModFile { path: path.to_owned(), bytes: path.into() });
        write_into(&scene.path("dist"), Vec::from(files)).map(drop)
    })
}

pub fn package() -> Job {
    Job::new(&Scene::of(&[(SAVE, b"a save")]), &[b"a save"], "saves", |scene| {
        package::write(&scene.path(SAVE), b"a zip").map(drop)
    })
}

pub fn repair() -> Job {
    let drained = TestSave::drained(40.0).bytes();
    Job::new(&Scene::of(&[(SAVE, &drained)]), &[&drained], "saves", |scene| {
        let folders = Folders::default();
        for save in settled_saves(scene)? {
            let request = Request::default();
            repair::repair(&save, &request, Destination::InPlace, &folders, &mut Vec::new())?;
        }
        Ok(())
    })
}

pub fn undo() -> Job {
    let drained = TestSave::drained(40.0).bytes();
    let healthy = TestSave::default().bytes();
    let scene = Scene::of(&[(SAVE, &healthy), ("saves/a.ess.1.rfbak", &drained)]);
    Job::new(&scene, &[&drained], "saves", |scene| {
        let folders = Folders::default();
        for save in settled_saves(scene)? {
            if let Some(undo) = Undo::plan(&save, &folders)? {
                undo.apply(&folders)?;
            }
        }
        Ok(())
    })
}

/// The save is healthy, so that its copy has the same bytes.
pub fn repair_to_copy() -> Job {
    let healthy = TestSave::default().bytes();
    let scene = Scene::of(&[(SAVE, &*healthy), ("saves/a.obse", b"other mods' data")]);
    Job::new(&scene, &[&healthy, b"other mods' data"], "copies", |scene| {
        let copy = scene.path("copies/b.ess");
        let destination = Destination::Copy(&copy);
        let request = Request::default();
        let folders = Folders::default();
        repair::repair(&scene.path(SAVE), &request, destination, &folders, &mut Vec::new())
            .map(drop)
    })
}

fn mod_files() -> Vec<ModFile> {
    let names = ["RealisticFatigue.esp", "RealisticFatigue.ini", "Sound/a/1.wav", "Sound/b/2.wav"];
    names.map(|path| ModFile { path: path.to_owned(), bytes: path.into() }).into()
}

fn installed_and_edited() -> Scene {
    let scene = Scene::of(GAME);
    put_in(&scene, mod_files()).unwrap();
    std::fs::write(scene.path(INI), "edited since").unwrap();
    scene
}

fn put_in(scene: &Scene, mod_files: Vec<ModFile>) -> Result<()> {
    let game = settled_game(scene)?;
    let payload = Payload { files: mod_files, choices: Default::default() };
    carry_out(&install::Job::Install(payload), &game)
}

fn carry_out(job: &install::Job, game: &install::Setup) -> Result<()> {
    job.carry_out(game, job.plan(game)?).map(drop)
}

fn settled_game(scene: &Scene) -> Result<install::Setup> {
    let options = GameOptions {
        game: Some(scene.path("game")),
        user: Some(scene.path("me")),
        ..GameOptions::default()
    };
    let game = install::locate(&options)?.game;
    game.recover()?;
    Ok(game.setup(encoding_rs::WINDOWS_1252)?)
}

fn settled_saves(scene: &Scene) -> Result<Vec<PathBuf>> {
    let search = Search { paths: vec![scene.path("saves")], ..Search::default() };
    let mut saves = Vec::new();
    for candidate in find::select(&search).saves {
        if let Some(failure) = candidate.failure {
            return Err(failure.into());
        }
        saves.push(candidate.path);
    }
    Ok(saves)
}
