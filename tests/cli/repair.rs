//! The repair of one save.

use crate::plugins::plugin;
use crate::repairs::{DISEASE, spell, with_max};
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

#[test]
fn a_drain_becomes_zero_and_no_other_byte_changes() {
    let sandbox = Sandbox::new();
    let drained = TestSave::drained(40.0).bytes();
    let time = sandbox.write("a.ess", &drained).date("a.ess", 1);
    sandbox.run("repair a.ess").ok().prints(&[
        "a.ess: Zo\u{EB}, level 7, Bruma",
        "  Changed the script modifier on the player's Fatigue from -40 to 0: a drain that a \
         script left behind.",
        "  Backup: a.ess.1.rfbak",
        "  Keep it until the save has loaded in the game. This puts it back:",
        "    rf-gen repair --undo a.ess",
    ]);
    assert_eq!(sandbox.read("a.ess"), TestSave::default().bytes());
    assert_eq!(sandbox.read("a.ess.1.rfbak"), drained);
    assert_eq!(sandbox.modified("a.ess"), time);
    assert_eq!(sandbox.names(""), ["a.ess", "a.ess.1.rfbak"]);
}

#[test]
fn a_backup_never_overwrites_an_earlier_one() {
    let sandbox = Sandbox::new();
    for amount in [1.0, 2.0] {
        sandbox.write("a.ess", TestSave::drained(amount).bytes()).run("repair a.ess").ok();
    }
    assert_eq!(sandbox.read("a.ess.1.rfbak"), TestSave::drained(1.0).bytes());
    assert_eq!(sandbox.read("a.ess.2.rfbak"), TestSave::drained(2.0).bytes());
}

#[test]
fn a_healthy_save_and_a_dry_run_write_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .write("healthy.ess", TestSave::default().bytes())
        .write("drained.ess", TestSave::drained(5.0).bytes());
    let before = sandbox.tree("");
    sandbox.run("repair healthy.ess").ok().prints(&[
        "healthy.ess: Zo\u{EB}, level 7, Bruma",
        "  Nothing to repair.",
        "  If the bar seems short, this says why:",
        "    rf-gen inspect healthy.ess",
    ]);
    sandbox.run("repair --dry-run drained.ess").ok().prints(&[
        "drained.ess: Zo\u{EB}, level 7, Bruma",
        "  Would change the script modifier on the player's Fatigue from -5 to 0: a drain that a \
         script left behind.",
    ]);
    sandbox.run("repair --dry-run drained.ess --output b.ess").ok();
    assert_eq!(sandbox.tree(""), before);
}

#[test]
fn output_writes_a_copy_with_its_co_save_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    let drained = TestSave::drained(40.0).bytes();
    sandbox.write("a.ess", &drained).write("a.OBSE", "OBSE data").write("a.pluggy", "more");
    sandbox.run("repair a.ess --output new/b.ess").ok().says("b.obse");
    assert_eq!(sandbox.read("a.ess"), drained);
    assert_eq!(sandbox.read("new/b.ess"), TestSave::default().bytes());
    assert_eq!([sandbox.text("new/b.obse"), sandbox.text("new/b.pluggy")], ["OBSE data", "more"]);
    sandbox
        .run("repair a.ess --output a.ess")
        .fails_with("a.ess exists, and is never overwritten; give --output a new name");
}

#[test]
fn a_foreign_or_damaged_file_is_named_and_left_alone() {
    let save = TestSave::drained(40.0).bytes();
    let version = |minor: u8| [&save[..13], &[minor], &save[14..]].concat();
    let remastered = "it is not an Oblivion save but an Oblivion Remastered save; rf-gen works \
        only with the original game of 2006";
    for (bytes, message) in [
        (
            b"TESV_SAVEGAME....".to_vec(),
            "it is not an Oblivion save but a Skyrim save; rf-gen works only with Oblivion",
        ),
        (
            b"CON ....".to_vec(),
            "it is not an Oblivion save but an Xbox 360 package; rf-gen works only with the PC game",
        ),
        (b"GVAS....".to_vec(), remastered),
        (version(127), remastered),
        (
            version(124),
            "its format is version 124, and rf-gen knows only 125, which the patched PC game \
             writes, and 126; load it there and save again",
        ),
        (
            b"TES4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0HEDR".to_vec(),
            "it is not an Oblivion save but an Oblivion plugin",
        ),
        (
            b"OBSE\x01\0\0\0".to_vec(),
            "it is not an Oblivion save but an OBSE co-save, which holds no fatigue; use the \
             .ess file of the same name",
        ),
        (Vec::new(), "it is not an Oblivion save but an empty file"),
        (
            save[..1000].to_vec(),
            "it is truncated or damaged: at byte 198 (0xc6), the list of change records is cut \
             short; go back to an earlier save or a copy of this one",
        ),
        (
            [&save[..], b"xy"].concat(),
            "it is truncated or damaged: at byte 2336 (0x920), the table of worlds has 2 bytes \
             left over; go back to an earlier save or a copy of this one",
        ),
        (
            TestSave::drained(40.0).with(|save| save.player_tail = vec![1]).bytes(),
            "it is truncated or damaged: at byte 2242 (0x8c2), the player's record is cut short; \
             go back to an earlier save or a copy of this one",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .write("a.ess", &bytes)
            .run("repair a.ess")
            .fails_with(&format!("a.ess was left alone: {message}"));
        assert_eq!(sandbox.tree(""), [("a.ess".to_owned(), bytes)].into());
    }
}

/// Repairs `a.ess` in the two ways that write another number than 0. Returns it before and after.
fn repair_to_other_numbers(sandbox: &Sandbox) -> (TestSave, TestSave) {
    let save = |max: f32, strength: f32| {
        let script = [strength, 2.0, 0.0, 2.0, 0.0, 0.0, -2.0];
        with_max(max, &[(DISEASE, 0, -5.0)]).with(|save| save.script[..7].copy_from_slice(&script))
    };
    let harmed = save(-30.0, -8.0);
    let repaired = save(-5.0, 2.0);
    sandbox.write("Data/Oblivion.esm", plugin(&[], &[spell(DISEASE, "Fever", 1, &["DRFA"])]));
    sandbox.write("a.ess", harmed.bytes()).date("a.ess", 1);
    sandbox.run("repair a.ess --data Data --fix-max --clear Strength").ok();
    assert!(sandbox.read("a.ess") == repaired.bytes());
    (harmed, repaired)
}

#[test]
fn undo_works_after_a_copy_gave_the_files_new_times() {
    let sandbox = Sandbox::new();
    let (harmed, _) = repair_to_other_numbers(&sandbox);
    let time = sandbox.date("a.ess", 5);
    sandbox.date("a.ess.1.rfbak", 9);
    sandbox.run("repair a.ess --undo").ok().says("Put back");
    assert!(sandbox.read("a.ess") == harmed.bytes());
    assert_eq!(sandbox.modified("a.ess"), time);
}

#[test]
fn undo_refuses_a_later_save_even_if_the_file_has_the_backups_time() {
    let changes: [fn(&mut TestSave); 3] =
        [|save| save.saved_at[12] = 1, |save| save.script[0] = 3.0, |save| save.max[0] = -6.0];
    for change in changes {
        let sandbox = Sandbox::new();
        let (_, repaired) = repair_to_other_numbers(&sandbox);
        sandbox.write("a.ess", repaired.with(change).bytes()).date("a.ess", 1);
        let before = sandbox.tree("");
        sandbox.run("repair a.ess --undo").exits(1).complains("was overwritten after its repair");
        assert_eq!(sandbox.tree(""), before);
    }
}
