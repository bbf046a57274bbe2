//! The record that an uninstall works from. `install.rs` tests the two commands as a pair.

use crate::games::{LIST, PLUGIN};
use crate::sandbox::Sandbox;

const RECORD: &str = "game/rf-gen-install/record.json";

#[test]
fn a_record_of_format_1_uninstalls() {
    let sandbox = Sandbox::with_game();
    sandbox
        .write(RECORD, include_str!("../../fixtures/install-record-1.json"))
        .write(LIST, "RealisticFatigue.esp\n");
    sandbox
        .write(PLUGIN, "123456789")
        .write("game/data/Sound/a.wav", "")
        .write("game/rf-gen-install/replaced/RealisticFatigue.esp", "2009");
    sandbox.in_game("uninstall").ok().omits("keep");
    assert_eq!([sandbox.text(PLUGIN), sandbox.text(LIST)], ["2009", ""]);
    assert!(!sandbox.path("game/data/Sound").exists());
}

#[test]
fn a_record_that_is_damaged_newer_or_points_outside_data_is_refused() {
    let remedy = "move that folder away, and put back by hand what its `replaced` folder holds";
    for (old, new, message) in [
        ("{", "", &*format!("is damaged: trailing characters at line 2 column 11; {remedy}")),
        ("\"format\": 1", "\"format\": 2", "is from a later rf-gen; use that one"),
        ("Sound/a.wav", "../Oblivion.exe", &*format!("is damaged; {remedy}")),
    ] {
        let sandbox = Sandbox::with_game();
        let before = sandbox
            .write(RECORD, include_str!("../../fixtures/install-record-1.json"))
            .edit(RECORD, old, new)
            .tree("");
        sandbox.in_game("uninstall").fails_with(&format!("{RECORD} {message}"));
        assert_eq!(sandbox.tree(""), before);
    }
}
