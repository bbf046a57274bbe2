//! Whatever rf-gen writes over, and did not write itself, is kept.

use std::fs::File;

use rf_gen::internals::base::faults::{CAN_EXCHANGE, INTERFERENCE};
use rf_gen::internals::base::write::{Contents, Fingerprint, Lock, Transaction};

use crate::games::{INI, PLUGIN};
use crate::sandbox::{RF_GEN, Sandbox};
use crate::saves::TestSave;

fn kept(name: &str) -> String {
    format!("{name} was edited, or is not from this rf-gen, and is kept as {name}.kept-1")
}

#[test]
fn anothers_file_is_kept_once_and_our_own_never() {
    for (command, name) in [
        ("package --out a.ess", "a.ess"),
        ("simulate --activity run --plot a.svg", "a.svg"),
        ("build --out out", "out/RealisticFatigue.esp"),
        ("build --out out", "out/Sound/fx/RealisticFatigue/choke-1.wav"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "mine").run(command).warns(&kept(name));
        let names = sandbox.names("");
        assert_eq!(sandbox.run(&format!("{command} --preset hard")).ok().stderr, "");
        assert_eq!(
            (sandbox.text(&format!("{name}.kept-1")), sandbox.names("")),
            ("mine".into(), names)
        );
    }
}

#[test]
fn our_plugin_is_kept_once_someone_has_edited_it() {
    let sandbox = Sandbox::new();
    let name = "dist/RealisticFatigue.esp";
    sandbox.run("build").ok();
    let mut edited = sandbox.read(name);
    *edited.last_mut().unwrap() = 50;
    sandbox.write(name, &edited).run("build").warns(&kept(name));
    assert!(sandbox.read(&format!("{name}.kept-1")) == edited);
}

#[test]
fn a_second_command_waits_for_the_first() {
    let sandbox = Sandbox::with_game();
    let lock = File::create(sandbox.path("game/.rf-gen.lock")).unwrap();
    lock.lock().unwrap();
    let arguments = ["install", "--game", "game", "--user-dir", "me"];
    let mut second = sandbox
        .command(RF_GEN)
        .args(arguments)
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert!(second.try_wait().unwrap().is_none() && !sandbox.path(PLUGIN).exists());
    drop(lock);
    assert!(second.wait().unwrap().success() && !sandbox.path("game/.rf-gen.lock").exists());
}

#[test]
fn a_backup_does_not_change_with_another_name_of_the_save() {
    let sandbox = Sandbox::new();
    let drained = TestSave::drained(40.0).bytes();
    std::fs::hard_link(sandbox.write("a.ess", &drained).path("a.ess"), sandbox.path("synced"))
        .unwrap();
    sandbox.run("repair a.ess").ok();
    assert!(sandbox.write("synced", "later").read("a.ess.1.rfbak") == drained);
}

#[test]
fn a_backups_number_never_overflows() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ess", TestSave::drained(40.0).bytes())
        .write(&format!("A.ess.{}.rfbak", u64::MAX), "");
    sandbox
        .run("repair a.ess")
        .fails_with("a backup of a.ess has the highest number there is; rename it");
}

#[test]
fn a_copy_gets_its_co_save_whatever_the_case_of_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ess", TestSave::drained(40.0).bytes()).write("A.OBSE", "OBSE");
    sandbox.run("repair a.ess --output new/b.ess").ok();
    assert_eq!(sandbox.names("new"), ["b.ess", "b.obse"]);
}

#[test]
fn uninstall_finishes_without_the_kept_copies_and_spares_what_was_put_back() {
    let sandbox = Sandbox::with_game();
    sandbox.write(PLUGIN, "2009").write(INI, "old").in_game("install").ok();
    std::fs::remove_dir_all(sandbox.path("game/rf-gen-install/replaced")).unwrap();
    let missing = |name| {
        format!(
            "warning: game/rf-gen-install/replaced/{name} is missing, so the earlier {name} cannot be put back. If you want it, install that mod again."
        )
    };
    let run = sandbox.write(INI, "old").in_game("uninstall").ok();
    run.reports(&[&missing("RealisticFatigue.esp"), &missing("RealisticFatigue.ini")]);
    assert_eq!(sandbox.names("game/data"), ["Oblivion.esm", "RealisticFatigue.ini"]);
}

#[test]
fn each_kind_of_our_files_is_kept_after_an_edit_anywhere_in_it() {
    for (command, name) in [
        ("build", "dist/RealisticFatigue.esp"),
        ("build", "dist/RealisticFatigue.cfg"),
        ("simulate --activity run --seconds 5 --plot a.svg", "a.svg"),
        ("package --out a.zip", "a.zip"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(command).ok();
        let built = sandbox.read(name);
        let mut near_start = built.clone();
        near_start[8] ^= 1;
        let appended = [&built[..], b"more"].concat();
        for (edited, number) in [(near_start, 1), (appended, 2)] {
            let copy = format!("{name}.kept-{number}");
            sandbox.write(name, &edited).run(command).ok().complains(&copy);
            assert!(sandbox.read(&copy) == edited && sandbox.read(name) == built, "{copy}");
        }
    }
}

#[test]
fn two_edited_files_of_one_name_are_both_kept() {
    for command in ["uninstall", "install"] {
        let sandbox = Sandbox::installed();
        let folder = "game/data/Sound/Voice/RealisticFatigue.esp/Nord";
        let names = sandbox.names(folder);
        let voices: Vec<&String> = names.iter().filter(|name| name.ends_with(".mp3")).collect();
        for voice in &voices {
            sandbox.write(&format!("{folder}/{voice}"), voice);
        }
        sandbox.in_game(command).ok();
        let copies = sandbox.tree("game/rf-gen-install");
        let is_kept = |voice: &&String| copies.values().any(|bytes| bytes == voice.as_bytes());
        assert!(voices.len() == 2 && voices.iter().all(is_kept), "{command}");
    }
}

#[test]
fn build_all_changes_every_preset_or_none() {
    let sandbox = Sandbox::new();
    let before = sandbox.write("dist/hard/RealisticFatigue.ini/in the way", "").tree("");
    let error = "cannot write dist/hard/RealisticFatigue.ini: it is a folder";
    sandbox.run("build --all").fails_with(error);
    assert_eq!(sandbox.tree(""), before);
}

#[test]
fn a_locked_folder_of_saves_is_reported_once_and_is_no_save() {
    let sandbox = Sandbox::new();
    for name in ["saves/a.ess", "saves/b.ess", "saves/c.ess"] {
        sandbox.write(name, TestSave::drained(40.0).bytes());
    }
    let lock = File::create(sandbox.path("saves/.rf-gen.lock")).unwrap();
    lock.lock().unwrap();
    let error = "error: another rf-gen is at work in saves; wait for it, then try again";
    sandbox
        .run("repair saves")
        .exits(1)
        .says("3 saves: 0 changed, 0 unchanged, 3 failed")
        .reports(&[error]);
}

/// Leaves the disk as a command does that is killed while `name` has no name.
fn kill_while_nameless(sandbox: &Sandbox, home: &str, name: &str) {
    let path = sandbox.path(name);
    let old = Fingerprint::of_file(&path).unwrap();
    let mut transaction = Transaction::default();
    transaction.set(path.clone(), old, Some(Contents::new(b"new".into())));
    let lock = Lock::take(&sandbox.path(home)).unwrap();
    CAN_EXCHANGE.set(false);
    INTERFERENCE.set(Some(Box::new(move |_| std::fs::metadata(&path).map(drop))));
    transaction.run(&lock).unwrap_err();
    INTERFERENCE.set(None);
    assert!(!sandbox.path(name).exists());
}

#[test]
fn an_update_reads_the_settings_only_once_a_killed_run_is_settled() {
    let sandbox = Sandbox::with_game();
    sandbox.in_game("install --fatigue-burn 6.5").ok();
    kill_while_nameless(&sandbox, "game", INI);
    let unsettled = sandbox.tree("");
    for command in ["check", "install --dry-run", "uninstall --dry-run"] {
        sandbox.in_game(command).complains("is at work in game, or was cut short there");
    }
    assert_eq!(sandbox.tree(""), unsettled);
    sandbox.in_game("install --run-mult 5").ok();
    assert!(sandbox.text(INI).contains("fatigueBurn to 6.5"));
}

#[test]
fn the_only_save_of_a_folder_gets_its_name_back_however_it_is_named() {
    for paths in ["all/mage/a.ess", "all/mage", "all/*/*.ess", "all --recursive"] {
        let sandbox = Sandbox::new();
        sandbox.write("old/mage/a.ess", TestSave::drained(40.0).bytes());
        kill_while_nameless(&sandbox, "old/mage", "old/mage/a.ess");
        sandbox.rename("old", "all").run(&format!("repair {paths}")).ok();
        assert_eq!(sandbox.names("all/mage"), ["a.ess", "a.ess.1.rfbak"], "{paths}");
    }
}

#[test]
fn paths_of_over_260_characters_work() {
    let sandbox = Sandbox::new();
    let folder = ["x".repeat(100), "y".repeat(100), "z".repeat(100)].join("/");
    let save = format!("{folder}/a.ess");
    let drained = TestSave::drained(40.0).bytes();
    sandbox.write(&save, &drained).run(&format!("repair {save}")).ok();
    assert!(sandbox.read(&save) == TestSave::default().bytes());
    sandbox.run(&format!("repair --undo {save}")).ok();
    assert!(sandbox.read(&save) == drained);
    for preset in ["easy", "hard"] {
        sandbox.run(&format!("build --preset {preset} --out {folder}")).ok();
    }
}
