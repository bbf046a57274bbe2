//! Several threads repair the saves of one folder, under one lock and with one journal, and the run
//! is killed at each point in turn.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rf_gen::internals::base::faults::{CAN_EXCHANGE, INTERFERENCE};
use rf_gen::internals::repair::{self, Destination, Folders, Request};

use crate::commands;
use crate::saves::TestSave;
use crate::scene::{Scene, both_ways};

const NAMES: [&str; 3] = ["a", "b", "c"];

/// Counts the operations of all threads together. From the one numbered `first_to_fail`, all fail.
#[derive(Clone)]
struct SharedKill {
    operations: Arc<AtomicUsize>,
    first_to_fail: usize,
    can_exchange: bool,
}

impl SharedKill {
    fn arm_this_thread(self) {
        CAN_EXCHANGE.set(self.can_exchange);
        INTERFERENCE.set(Some(Box::new(move |_| {
            let number = self.operations.fetch_add(1, Ordering::Relaxed);
            if number >= self.first_to_fail { Err(ErrorKind::Other.into()) } else { Ok(()) }
        })));
    }
}

/// Repairs each save on a thread of its own. Returns whether the run got as far as the kill.
fn is_killed_at(first_to_fail: usize, scene: &Scene) -> bool {
    let kill =
        SharedKill { operations: Arc::default(), first_to_fail, can_exchange: CAN_EXCHANGE.get() };
    let request = Request::default();
    let folders = Folders::default();
    std::thread::scope(|scope| {
        for name in NAMES {
            let save = scene.path(format!("saves/{name}.ess"));
            let kill = kill.clone();
            let request = &request;
            let folders = &folders;
            scope.spawn(move || {
                kill.arm_this_thread();
                repair::repair(&save, request, Destination::InPlace, folders, &mut Vec::new()).ok();
            });
        }
    });
    // A run that was killed cannot remove its journal either.
    kill.clone().arm_this_thread();
    drop(folders);
    INTERFERENCE.set(None);
    kill.operations.load(Ordering::Relaxed) > first_to_fail
}

#[test]
fn the_next_run_leaves_each_save_repaired_with_one_backup() {
    let mut before = Vec::new();
    let mut after = Vec::new();
    for (name, drain) in NAMES.into_iter().zip([10.0, 20.0, 30.0]) {
        let drained = TestSave::drained(drain).bytes();
        before.push((format!("saves/{name}.ess"), drained.clone()));
        after.push((format!("saves/{name}.ess"), TestSave::default().bytes()));
        after.push((format!("saves/{name}.ess.1.rfbak"), drained));
    }
    let expected = Scene::of(&after).tree();
    let next_run = commands::repair().run;

    both_ways(|| {
        for operation in 0.. {
            let scene = Scene::of(&before);
            let was_killed = is_killed_at(operation, &scene);
            next_run(&scene).unwrap_or_else(|error| panic!("operation {operation}: {error:#}"));
            assert!(scene.tree() == expected, "operation {operation}: {:?}", scene.tree().keys());
            if !was_killed {
                assert!(operation > 45, "the kill missed the threads");
                break;
            }
        }
    });
}
