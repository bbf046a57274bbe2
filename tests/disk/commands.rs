//! What each subcommand that writes calls, with a mod of four files.

use std::io::ErrorKind;

use anyhow::Result;
use rf_gen::internals::generate::{ModFile, write_into};
use rf_gen::internals::install::{self, Plan, Whereabouts};
use rf_gen::internals::package;
use rf_gen::internals::repair::{self, Destination, Folders, Request, recovery};

use crate::saves::TestSave;
use crate::scene::{Scene, disturbed};

const GAME: &[(&str, &[u8])] = &[
    ("game/Oblivion.exe", b"MZ"),
    ("game/Data/RealisticFatigue.esp", b"the plugin of 2009"),
    ("game/Data/RealisticFatigue.ini", b"tuned over many evenings"),
    ("game/Data/Oblivion.esm", b""),
    ("me/AppData/Local/Oblivion/Plugins.txt", b"Oblivion.esm\r\nOther.esp\r\n"),
];

fn mod_files() -> Vec<ModFile> {
    let names = ["RealisticFatigue.esp", "RealisticFatigue.ini", "Sound/a/1.wav", "Sound/b/2.wav"];
    names.map(|path| ModFile { path: path.to_owned(), bytes: path.into() }).into()
}

fn in_game(scene: &Scene, is_install: bool) -> Result<()> {
    let (game, user) = (scene.path("game"), scene.path("me"));
    let whereabouts = Whereabouts { game: Some(game), user: Some(user), ..Whereabouts::default() };
    whereabouts.recover()?;
    let game = &whereabouts.setup()?;
    let make = || {
        if is_install {
            install::install(game, &mod_files(), &Default::default()).map(Some)
        } else {
            install::uninstall(game)
        }
    };
    Plan::carry_out(game, make).map(drop)
}

pub fn on_saves(scene: &Scene, is_undo: bool) -> Result<()> {
    let folders = &Folders::default();
    for (path, found) in recovery::saves_to_change(&[scene.path("saves")]).saves {
        found?;
        match is_undo {
            true => drop(repair::undo(&path, folders, false)?),
            false => drop(repair::repair(
                &path,
                &Request::default(),
                Destination::InPlace,
                folders,
                &mut Vec::new(),
            )?),
        }
    }
    Ok(())
}

/// `precious` must be somewhere on disk at every point, unless the work is done and meant it to go.
fn survives(prepare: impl Fn() -> Scene, precious: &[&[u8]], work: impl Fn(&Scene) -> Result<()>) {
    let (scene, mut random) = (prepare(), fastrand::Rng::with_seed(2009));
    let before = scene.tree();
    let (result, operations) = disturbed(|_| Ok(()), || work(&scene));
    let after = scene.tree();
    assert!(result.is_ok() && operations > 15 && after != before, "{result:?}");

    for (at, is_kill) in (0..operations).flat_map(|at| [(at, false), (at, true)]) {
        let kind = random
            .choice([ErrorKind::Other, ErrorKind::PermissionDenied, ErrorKind::StorageFull])
            .unwrap();
        let fail = move |from, is_kill| {
            move |number| {
                if number == from || (is_kill && number > from) { Err(kind.into()) } else { Ok(()) }
            }
        };
        let (scene, what) = (prepare(), format!("operation {at}, killed: {is_kill}"));
        let (result, _) = disturbed(fail(at, is_kill), || work(&scene));
        assert!(precious.iter().all(|bytes| scene.holds(bytes)), "{what}");
        if result.is_err() && !is_kill {
            let mut now = scene.tree();
            now.retain(|path, bytes| !(path.ends_with(".rf-gen.lock") && bytes.is_empty()));
            assert_eq!(now, before, "{what}: {result:?}");
        }
        // The run that clears up is killed too, at some point.
        let _ = disturbed(fail(random.usize(..operations), true), || work(&scene));
        assert!(precious.iter().all(|bytes| scene.holds(bytes)), "{what}");
        work(&scene).unwrap_or_else(|error| panic!("{what}: {error:#}"));
        assert_eq!(scene.tree(), after, "{what}");
    }
}

#[test]
fn install() {
    survives(|| Scene::of(GAME), &[GAME[1].1, GAME[2].1], |scene| in_game(scene, true));
}

#[test]
fn uninstall() {
    let scene = Scene::of(GAME);
    in_game(&scene, true).unwrap();
    std::fs::write(scene.path(GAME[2].0), "edited since").unwrap();
    // A copy for each round is much quicker than an install, above all under Wine.
    let tree = scene.tree();
    let files = Vec::from_iter(tree.iter().map(|(path, bytes)| (path.to_str().unwrap(), &**bytes)));
    let installed = || Scene::of(&files);
    survives(installed, &[GAME[1].1, GAME[2].1, b"edited since"], |scene| in_game(scene, false));
}

#[test]
fn build() {
    let work = |scene: &Scene| write_into(&scene.path("game/Data"), mod_files()).map(drop);
    survives(|| Scene::of(GAME), &[GAME[1].1, GAME[2].1], work);
}

#[test]
fn package() {
    let work = |scene: &Scene| package::write(&scene.path("a.ess"), b"a zip").map(drop);
    survives(|| Scene::of(&[("a.ess", b"a save")]), &[b"a save"], work);
}

#[test]
fn repair() {
    let drained = TestSave::drained(40.0).bytes();
    survives(
        || Scene::of(&[("saves/a.ess", &drained)]),
        &[&drained],
        |scene| on_saves(scene, false),
    );
}

#[test]
fn undo() {
    let (drained, healthy) = (TestSave::drained(40.0).bytes(), TestSave::default().bytes());
    let repaired = || Scene::of(&[("saves/a.ess", &healthy), ("saves/a.ess.1.rfbak", &drained)]);
    survives(repaired, &[&drained], |scene| on_saves(scene, true));
}
