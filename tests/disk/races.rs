//! The game writes a save at each moment of a repair, or of an undo.

use std::fs;
use std::path::Path;

use crate::commands::{self, Job, SAVE};
use crate::saves::TestSave;
use crate::scene::{both_ways, disturbed};

fn keeps_what_the_game_writes(job: &Job, move_aside: fn(&Path)) {
    // It is as long as the others, so that only its bytes tell it apart.
    let newer = TestSave::default().with(|save| save.name[0] = b'J').bytes();
    for at in 0.. {
        let scene = job.scene();
        let save = scene.path(SAVE);
        let bytes = newer.clone();
        let game = move |number| {
            if number == at {
                move_aside(&save);
                fs::write(&save, &bytes)?;
            }
            Ok(())
        };
        let (result, operations) = disturbed(game, || (job.run)(&scene));
        if at >= operations {
            assert!(at > 15 && result.is_ok());
            break;
        }
        assert!(fs::read(scene.path(SAVE)).unwrap() == newer, "operation {at}: {result:?}");
    }
}

#[test]
fn what_the_game_writes_meanwhile_is_kept() {
    both_ways(|| {
        for job in [commands::repair(), commands::undo()] {
            keeps_what_the_game_writes(&job, |_| ());
            keeps_what_the_game_writes(&job, |save| {
                fs::rename(save, save.with_extension("bak")).ok();
            });
        }
    });
}
