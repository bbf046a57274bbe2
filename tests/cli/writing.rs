//! Whatever rf-gen writes over, and did not write itself, is kept.

use std::fs::File;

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
    let (sandbox, name) = (Sandbox::new(), "dist/RealisticFatigue.esp");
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
    let (sandbox, drained) = (Sandbox::new(), TestSave::drained(40.0).bytes());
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
