//! A save is always whole, and a repair can be taken back.

use std::process::Stdio;
use std::time::Duration;

use crate::sandbox::{RF_GEN, Run, Sandbox};
use crate::saves::{FATIGUE, TestSave};

#[test]
fn undo_takes_back_one_repair_at_a_time() {
    let sandbox = Sandbox::new();
    let drained = TestSave::drained(40.0).actor(0x500, false, false, -9.0).bytes();
    let time = sandbox.write("a.ess", &drained).date("a.ess", 1);
    sandbox.run("repair a.ess").ok();
    let once = sandbox.read("a.ess");
    sandbox.run("repair a.ess --all-actors --restore").ok();
    sandbox
        .run("repair a.ess --undo --dry-run")
        .ok()
        .prints(&["a.ess", "  Would put back a.ess.2.rfbak."]);
    for expected in [once, drained] {
        sandbox.run("repair a.ess --undo").ok().says("Put back");
        assert_eq!((sandbox.read("a.ess"), sandbox.modified("a.ess")), (expected, time));
    }
    sandbox
        .run("repair a.ess --undo")
        .ok()
        .prints(&["a.ess", "  Nothing to undo: it has no backup."]);
    assert_eq!(sandbox.names(""), ["a.ess"]);
}

#[test]
fn undo_refuses_a_save_that_was_overwritten() {
    let changes: [fn(&mut TestSave); 3] = [
        |save| save.name[0] = b'J',
        |save| save.fatigue_damage = -1.0,
        |save| save.max[FATIGUE] = 5.0,
    ];
    for change in changes {
        let sandbox = Sandbox::new();
        sandbox.write("a.ess", TestSave::drained(40.0).bytes()).date("a.ess", 1);
        sandbox.run("repair a.ess").ok();
        let before = sandbox.write("a.ess", TestSave::default().with(change).bytes()).tree("");
        sandbox.run("repair a.ess --undo").fails_with(
            "a.ess was overwritten after its repair, and was left alone; to load the older save, \
             copy a.ess.1.rfbak to a new name that ends in .ess",
        );
        assert_eq!(sandbox.tree(""), before);
    }
}

#[test]
fn killed_at_any_moment_it_leaves_the_old_save_or_the_new() {
    let bulky = |amount| {
        TestSave::drained(amount)
            .with(|save| save.records = vec![(0x900, 0, 0, vec![7; 60_000]); 100])
            .bytes()
    };
    let old = bulky(40.0);
    let new = bulky(-0.0);
    // Each run is killed a little later, until one gets as far as the new save.
    let mut delay = Duration::from_micros(300);
    loop {
        delay = delay.mul_f32(1.08);
        assert!(delay.as_secs() < 30);
        let sandbox = Sandbox::new();
        let mut child = sandbox
            .write("a.ess", &old)
            .command(RF_GEN)
            .args(["repair", "a.ess"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(delay);
        child.kill().and_then(|()| child.wait()).unwrap();
        // Windows cannot swap two files at once, so there the next run may have to name the save again.
        if cfg!(windows) && !sandbox.path("a.ess").exists() {
            sandbox.run("repair a.ess").ok();
        }
        if sandbox.read("a.ess") != old {
            assert!(sandbox.read("a.ess") == new && sandbox.read("a.ess.1.rfbak") == old);
            break;
        }
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("a.ess")).unwrap().set_len((512 << 20) + 1).unwrap();
    sandbox
        .run("repair a.ess")
        .fails_with("a.ess is over the limit of 512 MB; check that it is the right file");
}

/// Runs `attempt` on a drained save, and checks that it changes nothing.
#[track_caller]
fn changes_nothing(attempt: impl FnOnce(&Sandbox) -> Run) -> Run {
    let sandbox = Sandbox::new();
    let before = sandbox.write("saves/a.ess", TestSave::drained(40.0).bytes()).tree("saves");
    let run = attempt(&sandbox);
    assert_eq!(sandbox.tree("saves"), before);
    run
}

#[test]
fn a_save_marked_read_only_stays_as_it_is() {
    changes_nothing(|sandbox| {
        let mut permissions = std::fs::metadata(sandbox.path("saves/a.ess")).unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(sandbox.path("saves/a.ess"), permissions).unwrap();
        sandbox.run("repair saves/a.ess")
    })
    .fails_with("saves/a.ess is marked read-only; clear that mark to let it change");
}

#[cfg(windows)]
#[test]
fn a_save_that_the_game_holds_open_stays_as_it_is() {
    use std::os::windows::fs::OpenOptionsExt;
    for readers_allowed in [0, 1] {
        // The system decides which step fails and how, but each remedy is to close a program.
        changes_nothing(|sandbox| {
            let _held = std::fs::File::options()
                .read(true)
                .share_mode(readers_allowed)
                .open(sandbox.path("saves/a.ess"))
                .unwrap();
            sandbox.run("repair saves/a.ess")
        })
        .fails("close ");
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    use super::*;

    #[test]
    fn a_write_that_runs_out_of_room_changes_nothing() {
        changes_nothing(|sandbox| {
            let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" repair saves/a.ess";
            sandbox.command("sh").args(["-c", limited, RF_GEN]).output().unwrap().into()
        })
        .fails("; free some disk space, then try again");
    }

    #[test]
    fn a_read_only_folder_changes_nothing() {
        changes_nothing(|sandbox| {
            let set_mode = |name, mode| {
                fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap()
            };
            // Root may write anywhere, so root runs a copy of the program as nobody.
            let copied = sandbox.command("cp").args([RF_GEN, "rf-gen"]).status().unwrap();
            let mut command = sandbox.command("./rf-gen");
            if copied.success() && fs::metadata(sandbox.path("")).unwrap().uid() == 0 {
                command.uid(65534);
            }
            set_mode("", 0o755);
            set_mode("saves", 0o555);
            let output = command.args(["repair", "saves/a.ess"]).output().unwrap();
            set_mode("saves", 0o755);
            output.into()
        })
        .fails_with(
            "cannot write in saves: <OS error>; close any program that uses it, and \
            check that neither it nor its folder is protected",
        );
    }

    #[test]
    fn a_link_is_followed_and_permissions_are_kept() {
        let sandbox = Sandbox::new();
        sandbox.write("cloud/a.ess", TestSave::drained(40.0).bytes());
        fs::set_permissions(sandbox.path("cloud/a.ess"), Permissions::from_mode(0o640)).unwrap();
        symlink("cloud/a.ess", sandbox.path("link.ess")).unwrap();
        sandbox.run("repair link.ess").ok();
        assert!(sandbox.path("link.ess").is_symlink());
        assert_eq!(sandbox.read("cloud/a.ess"), TestSave::default().bytes());
        assert_eq!(fs::metadata(sandbox.path("cloud/a.ess")).unwrap().mode() & 0o777, 0o640);
        sandbox.run("repair link.ess --undo").ok().says("Put back");
    }
}
