//! Nothing is passed over in silence, and no text from a file drives the terminal.

use crate::sandbox::Sandbox;
use crate::saves::TestSave;

#[test]
fn a_modifier_that_is_not_a_number_is_not_called_healthy() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ess", TestSave::default().with(|save| save.fatigue_damage = f32::NAN).bytes());
    sandbox.run("repair a.ess").prints(&[
        "a.ess: Zo\u{EB}, level 7, Bruma",
        "  Nothing was changed, but the save may not be healthy.",
        "  The damage modifier on the player's Fatigue is not a number. To fix it: --restore",
    ]);
    sandbox.run("repair a.ess --restore").ok().says("from NaN to 0");
}

#[test]
fn text_from_a_file_is_spelled_out_wherever_it_is_printed() {
    let sandbox = Sandbox::with_game();
    let record = include_str!("../../fixtures/install-record-1.json")
        .replace("Sound/a.wav", "a\\u009b2J\\u202e");
    sandbox.write("game/rf-gen-install/record.json", record);
    sandbox.in_game("uninstall --dry-run").ok().says("Data/a\\u{9b}2J\\u{202e}");

    sandbox.write(
        "a.ess",
        TestSave::default().with(|save| save.name = b"\x1b[2J\x9d\0".to_vec()).bytes(),
    );
    let run = sandbox.run("inspect a.ess --format json");
    assert!(!run.stdout.contains(['\x1b', '\u{9d}']));
    assert_eq!(run.json()["character"], "\x1b[2J\u{9d}");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::games::LIST;

    #[test]
    fn a_named_pipe_is_named_and_never_opened() {
        let sandbox = Sandbox::new();
        sandbox.write("saves/a.ess", TestSave::drained(40.0).bytes());
        assert!(sandbox.command("mkfifo").arg("saves/x.ess").status().unwrap().success());
        let refusal = "saves/x.ess is a pipe or a device, and was left alone; name a plain file";
        sandbox
            .run("repair saves")
            .exits(1)
            .says("1 changed")
            .reports(&[&format!("error: {refusal}")]);
        for command in ["inspect", "derive --config", "simulate --save", "package --out"] {
            sandbox.run(&format!("{command} saves/x.ess")).fails_with(refusal);
        }
    }

    #[test]
    fn settings_can_still_be_piped_in() {
        let piped = "echo fatigueBurn = 3 | \"$0\" derive --format json --config /dev/stdin";
        let output = Sandbox::new()
            .command("sh")
            .args(["-c", piped, crate::sandbox::RF_GEN])
            .current_dir("/")
            .output();
        assert_eq!(crate::run::Run::from(output.unwrap()).json()["fatigueBurn"], 3.0);
    }

    #[test]
    fn inspect_says_the_same_of_a_piped_file() {
        let sandbox = Sandbox::new();
        // This save is larger than a pipe holds at once.
        let bulk = (0x900, 0, 0, vec![7; 60_000]);
        let save = TestSave::drained(40.0).with(|save| save.records = vec![bulk; 3]);
        sandbox.write("a.ess", save.bytes()).run("build").ok();
        let plugin = "dist/RealisticFatigue.esp";
        for (file, flags) in [("a.ess", ""), (plugin, ""), (plugin, "--script aaRFScript")] {
            let script = format!("cat {file} | \"$0\" inspect /dev/stdin --format json {flags}");
            let output =
                sandbox.command("sh").args(["-c", &script, crate::sandbox::RF_GEN]).output();
            let piped = crate::run::Run::from(output.unwrap()).json();
            let direct = sandbox.run(&format!("inspect {file} --format json {flags}")).json();
            assert_eq!(piped, direct, "{file} {flags}");
        }
    }

    #[test]
    fn a_file_that_cannot_be_read_is_not_taken_for_absent() {
        let sandbox = Sandbox::with_game();
        sandbox.write("saves/a.ess", TestSave::default().bytes());
        std::fs::remove_file(sandbox.path(LIST)).unwrap();
        for name in [LIST, "saves/b.ess"] {
            symlink(sandbox.path(name), sandbox.path(name)).unwrap();
        }
        sandbox.in_game("install").fails_with(&format!("cannot read {LIST}: <OS error>"));
        sandbox
            .run("repair --latest saves")
            .exits(1)
            .reports(&["error: cannot read saves/b.ess: <OS error>"]);
    }
}
