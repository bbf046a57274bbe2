//! Between a fault and the next run, the player changes, renames or moves something.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rf_gen::internals::base::write::Lock;

use crate::commands::{self, Job};
use crate::scene::{Fault, Scene, Tree, both_ways, is_hidden};

const PLAYERS_TEXT: &[u8] = b"Written by the player.esp\r\n";

/// Returns one fault for each different state in which a fault can leave the disk.
fn faults_that_leave_a_journal(job: &Job) -> Vec<Fault> {
    let scene = job.scene();
    let mut seen = BTreeSet::new();
    let mut faults = Vec::new();
    for at in scene.changing_operations(|| (job.run)(&scene)) {
        for fault in [Fault::Kill(at), Fault::Once(at, ErrorKind::PermissionDenied)] {
            let scene = after(fault, job);
            let phase = last_phase(&scene, job);
            if phase.is_some() && seen.insert((phase, without_journal(scene.tree()))) {
                faults.push(fault);
            }
        }
    }
    assert!(faults.len() > 4, "{faults:?}");
    faults
}

fn after(fault: Fault, job: &Job) -> Scene {
    let scene = job.scene();
    fault.during(|| (job.run)(&scene)).ok();
    scene
}

fn last_phase(scene: &Scene, job: &Job) -> Option<&'static str> {
    let journal = fs::read_to_string(scene.path(job.home).join(".rf-gen.lock")).ok()?;
    let line = journal.lines().rfind(|line| line.contains("phase"))?;
    ["Staging", "Swapping", "Committed"].into_iter().find(|phase| line.contains(phase))
}

fn without_journal(mut tree: Tree) -> Tree {
    tree.retain(|path, _| !path.ends_with(".rf-gen.lock"));
    tree
}

fn visible(scene: &Scene) -> Tree {
    scene.tree().into_iter().filter(|(path, _)| !is_hidden(path)).collect()
}

fn overwrite(path: &Path) {
    fs::remove_file(path).unwrap();
    fs::write(path, PLAYERS_TEXT).unwrap();
}

fn edit_in_place(path: &Path) {
    fs::write(path, PLAYERS_TEXT).unwrap();
}

fn rename(path: &Path) {
    fs::rename(path, path.with_added_extension("mine")).unwrap();
}

/// No command touches the game's own files, and one sound stands for both.
fn is_meddled_with(name: &Path) -> bool {
    name.file_stem().unwrap() != "Oblivion" && !name.ends_with("2.wav")
}

fn loses_nothing(job: &Job) {
    for fault in faults_that_leave_a_journal(job) {
        let names: Vec<PathBuf> = visible(&after(fault, job)).into_keys().collect();
        for name in names.iter().filter(|name| is_meddled_with(name)) {
            for meddle in [overwrite, edit_in_place, rename] {
                let scene = after(fault, job);
                meddle(&scene.path(name));
                assert_recovers(&scene, job, &format!("{fault:?}, {name:?}"));
            }
        }
        // In a moved folder, the next run ends just as it would have in the old place.
        let unmoved = after(fault, job);
        Lock::recover(&unmoved.path(job.home)).unwrap();
        let moved = after(fault, job);
        moved.change_drive_letter();
        Lock::recover(&moved.path(job.home)).unwrap();
        assert_eq!(moved.tree(), unmoved.tree(), "{fault:?}");
    }
}

fn assert_recovers(scene: &Scene, job: &Job, case: &str) {
    let is_committed = last_phase(scene, job) == Some("Committed");
    let before = visible(scene);
    // After the commit, a hidden file is one that the player has asked to be rid of.
    let on_disk = if is_committed { before.clone() } else { scene.tree() };
    let mut precious = job.precious.clone();
    precious.push(PLAYERS_TEXT.to_vec());
    precious.retain(|bytes| on_disk.values().any(|held| held == bytes));

    Lock::recover(&scene.path(job.home)).unwrap_or_else(|error| panic!("{case}: {error:#}"));
    assert_eq!(scene.tree(), visible(scene), "{case}: hidden files stay");
    for bytes in precious {
        assert!(scene.holds(&bytes), "{case}: lost {:?}", bytes.escape_ascii().to_string());
    }
    if is_committed {
        let mut now = scene.tree();
        now.retain(|path, _| before.contains_key(path));
        assert_eq!(now, before, "{case}: finished work was touched");
    }
}

#[test]
fn install() {
    both_ways(|| loses_nothing(&commands::install()));
}

#[test]
fn update() {
    both_ways(|| loses_nothing(&commands::update()));
}

#[test]
fn uninstall() {
    both_ways(|| loses_nothing(&commands::uninstall()));
}

#[test]
fn build() {
    both_ways(|| loses_nothing(&commands::build()));
}

#[test]
fn repair() {
    both_ways(|| loses_nothing(&commands::repair()));
}

#[test]
fn repair_to_copy() {
    both_ways(|| loses_nothing(&commands::repair_to_copy()));
}

#[test]
fn undo() {
    both_ways(|| loses_nothing(&commands::undo()));
}

#[test]
fn an_install_works_again_after_the_player_has_edited_a_half_installed_ini() {
    let job = commands::install();
    both_ways(|| {
        for fault in faults_that_leave_a_journal(&job) {
            let scene = after(fault, &job);
            fs::write(scene.path(commands::INI), PLAYERS_TEXT).unwrap();
            (job.run)(&scene).unwrap_or_else(|error| panic!("{fault:?}: {error:#}"));
            (commands::uninstall().run)(&scene).unwrap();
            assert_eq!(fs::read(scene.path(commands::PLUGIN)).unwrap(), commands::OLD_PLUGIN);
            assert!(scene.holds(PLAYERS_TEXT), "{fault:?}");
        }
    });
}

#[test]
fn a_copy_of_the_game_leaves_the_list_of_plugins_to_the_original() {
    let job = commands::install();
    for fault in faults_that_leave_a_journal(&job) {
        let scene = after(fault, &job);
        let original = scene.tree();
        let copy = Scene::of(&original.clone().into_iter().collect::<Vec<_>>());
        Lock::recover(&copy.path("game")).unwrap();
        assert_eq!(scene.tree(), original, "{fault:?}");
        assert!(copy.holds(commands::OLD_PLUGIN), "{fault:?}");
    }
}
