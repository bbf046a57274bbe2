//! Each command that rf-gen prints with a user's name in it, run by a real shell.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::games::INI;
use crate::mod_organizer::add_instance;
use crate::sandbox::{RF_GEN, Run, Sandbox};
use crate::saves::TestSave;

/// This name holds every kind of trouble at once, for commands that are too slow to run often.
pub const WORST_NAME: &str = "-~ $HOME 'a' \"b\" `c` & ! %s Zo\u{EB}\n\\";

const AWKWARD_NAMES: [&str; 19] = [
    "two  spaces ",
    "$HOME",
    "Zoe's",
    "\"quoted\"",
    "`pwd`",
    "a&b;c|d>e",
    "wow!!",
    "%PATH%s",
    "-dash",
    "--undo",
    "~",
    "#hash",
    "*",
    "{a,b}",
    "backslash\\",
    "Zo\u{EB} \u{41C}\u{430}\u{433} \u{201C}",
    "line\nbreak",
    "tab\t1 escape\x1b",
    WORST_NAME,
];

/// Runs a line as a user would who has rf-gen on their `PATH`.
pub fn in_shell(sandbox: &Sandbox, line: &str) -> Run {
    let folder = Path::new(RF_GEN).parent().unwrap().display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    sandbox.command("sh").env("PATH", path).args(["-c", line]).output().unwrap().into()
}

/// Returns the command on the last line of the output.
#[track_caller]
fn last_command(run: &Run) -> &str {
    let line = run.stdout.lines().last().unwrap();
    let start = line.find("rf-gen ").unwrap_or_else(|| panic!("no command in:\n{}", run.stdout));
    &line[start..]
}

#[test]
fn the_undo_command_of_repair_puts_the_same_save_back() {
    let drained = TestSave::drained(40.0).bytes();
    for name in AWKWARD_NAMES {
        let sandbox = Sandbox::new();
        sandbox.write(name, &drained);
        let repaired = sandbox.run_with(&["repair", "--", name]).ok();
        assert!(sandbox.read(name) != drained, "{name}");
        in_shell(&sandbox, last_command(&repaired)).ok();
        assert!(sandbox.read(name) == drained, "{name}");
    }
}

#[test]
fn the_inspect_command_of_repair_reads_the_same_save() {
    for name in AWKWARD_NAMES {
        let sandbox = Sandbox::new();
        sandbox.write(name, TestSave::default().bytes());
        let healthy = sandbox.run_with(&["repair", "--", name]).ok();
        in_shell(&sandbox, last_command(&healthy)).ok().says("level 7, Bruma");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_unicode_keeps_its_bytes() {
    let sandbox = Sandbox::new();
    let name = OsStr::from_bytes(b"Caf\xE9.ess");
    let save = sandbox.path("").join(name);
    let drained = TestSave::drained(40.0).bytes();
    std::fs::write(&save, &drained).unwrap();
    let repaired: Run = sandbox.command(RF_GEN).arg("repair").arg(name).output().unwrap().into();
    in_shell(&sandbox, last_command(&repaired.ok())).ok().says("Put back");
    assert!(std::fs::read(&save).unwrap() == drained);
}

#[test]
fn a_name_that_ends_with_a_line_break_gives_no_command() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ess\n", TestSave::drained(40.0).bytes());
    let repaired = sandbox.run_with(&["repair", "a.ess\n"]).ok().omits("--undo");
    let line = repaired.stdout.lines().last().unwrap();
    assert!(line.contains("cannot be typed safely"), "{line}");
    let run = in_shell(&sandbox, line).ok();
    assert_eq!(run.stdout + &run.stderr, "");
}

#[test]
fn the_command_of_templates_builds_the_same_folder() {
    for name in ["my $hard mod", "~mod", WORST_NAME] {
        let sandbox = Sandbox::new();
        let written = sandbox.run_with(&["templates", &format!("--out={name}")]).ok();
        let feature = format!("{name}/core/feature.toml");
        sandbox.edit(&feature, "what effort costs", "my own words");
        in_shell(&sandbox, last_command(&written)).ok();
        assert!(sandbox.text("dist/RealisticFatigue.ini").contains("my own words"), "{name}");
    }
}

#[test]
fn the_command_of_tune_finds_the_same_templates_game_and_user() {
    let sandbox = Sandbox::with_game();
    sandbox.write("mine/heavy/feature.toml", "");
    sandbox.write("mine/heavy/burn.obscript", "set burn to burn + 1");
    let folders = [("--templates", "mine"), ("--game", "game"), ("--user-dir", "me")];
    let mut tune = sandbox.command(RF_GEN);
    tune.args(["tune", "--runs-for", "10"]);
    for (flag, folder) in folders {
        let name = format!("{WORST_NAME}{folder}\\");
        sandbox.rename(folder, &name);
        tune.arg(format!("{flag}={name}"));
    }
    let tuned = Run::from(tune.output().unwrap()).ok();
    in_shell(&sandbox, last_command(&tuned)).ok().says("Installed");

    sandbox.rename(&format!("{WORST_NAME}game\\"), "game");
    assert!(sandbox.path(INI).exists());
    let played = sandbox.run("simulate --data game/data --activity run --format json").ok().json();
    assert!((played["exhausted_after"].as_f64().unwrap() - 10.0).abs() < 0.3, "{played}");
}

#[test]
fn a_profile_that_an_error_offers_can_be_typed_as_it_is_shown() {
    for name in ["Zoe's $mage", "line\nbreak"] {
        let sandbox = Sandbox::with_game();
        add_instance(&sandbox, "mo2", "mo2", "");
        sandbox.rename("mo2/profiles/Default", &format!("mo2/profiles/{name}"));
        let command = "install --dry-run --mo2 mo2 --user-dir me --profile";
        let refused = sandbox.run(&format!("{command} Thief")).exits(1);
        let (_, offered) = refused.stderr.split_once("one of these: ").unwrap();
        in_shell(&sandbox, &format!("rf-gen {command} {offered}")).ok();
    }
}

#[test]
fn an_instance_that_a_warning_offers_can_be_typed_as_it_is_shown() {
    let sandbox = Sandbox::with_game();
    let instance = format!("me/AppData/Local/ModOrganizer/{WORST_NAME}");
    add_instance(&sandbox, &instance, &instance, "");
    let warned = sandbox.in_game("install --dry-run").ok();
    let text = warned.stdout + &warned.stderr;
    let (_, rest) = text.split_once("give --mo2 ").unwrap();
    let (offered, _) = rest.split_once(" in place of --game").unwrap();
    in_shell(&sandbox, &format!("rf-gen install --user-dir me --mo2 {offered}")).ok();
    assert!(sandbox.path(&format!("{instance}/mods/Realistic Fatigue")).exists());
}
