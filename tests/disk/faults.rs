//! Each operation fails in turn, or is the first after a kill. The next run then ends as an
//! undisturbed one does.

use std::io::ErrorKind;

use crate::commands::{self, Job};
use crate::scene::{Fault, both_ways, disturbed};

const KINDS: [ErrorKind; 3] =
    [ErrorKind::Other, ErrorKind::PermissionDenied, ErrorKind::StorageFull];

fn survives(job: &Job) {
    let mut random = fastrand::Rng::with_seed(2009);
    let scene = job.scene();
    let before = scene.tree();
    let (result, operations) = disturbed(|_| Ok(()), || (job.run)(&scene));
    let after = scene.tree();
    assert!(result.is_ok() && operations > 15 && after != before, "{result:?}");

    let scene = job.scene();
    let kills = scene.changing_operations(|| (job.run)(&scene)).into_iter().map(Fault::Kill);
    let failures: Vec<Fault> =
        (0..operations).map(|at| Fault::Once(at, random.choice(KINDS).unwrap())).collect();
    for fault in kills.chain(failures) {
        let scene = job.scene();
        let has_lost_nothing = || job.precious.iter().all(|bytes| scene.holds(bytes));
        let result = fault.during(|| (job.run)(&scene));
        let mut now = scene.tree();
        if now == before && result.is_err() {
            continue;
        }
        assert!(has_lost_nothing(), "{fault:?}");
        if result.is_err() && matches!(fault, Fault::Once(..)) {
            now.retain(|path, bytes| !(path.ends_with(".rf-gen.lock") && bytes.is_empty()));
            assert_eq!(now, before, "{fault:?}: {result:?}");
        }
        // The run that clears up is killed too, at some point.
        Fault::Kill(random.usize(..operations)).during(|| (job.run)(&scene)).ok();
        assert!(has_lost_nothing(), "{fault:?}");
        (job.run)(&scene).unwrap_or_else(|error| panic!("{fault:?}: {error:#}"));
        assert_eq!(scene.tree(), after, "{fault:?}");
    }
}

#[test]
fn install() {
    both_ways(|| survives(&commands::install()));
}

#[test]
fn update() {
    both_ways(|| survives(&commands::update()));
}

#[test]
fn uninstall() {
    both_ways(|| survives(&commands::uninstall()));
}

#[test]
fn build() {
    both_ways(|| survives(&commands::build()));
}

#[test]
fn build_all() {
    both_ways(|| survives(&commands::build_all()));
}

#[test]
fn package() {
    both_ways(|| survives(&commands::package()));
}

#[test]
fn repair() {
    both_ways(|| survives(&commands::repair()));
}

#[test]
fn undo() {
    both_ways(|| survives(&commands::undo()));
}
