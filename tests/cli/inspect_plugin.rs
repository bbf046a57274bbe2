//! What `inspect` says of a plugin.

use std::io::Write;

use serde_json::json;

use crate::plugins::{field, flagged_record, game_setting, group, named, plugin, record};
use crate::sandbox::Sandbox;

fn compressed(tag: &str, stated_size: u32, body: &[u8]) -> Vec<u8> {
    let mut zlib =
        flate2::write::ZlibEncoder::new(stated_size.to_le_bytes().to_vec(), Default::default());
    zlib.write_all(body).unwrap();
    flagged_record(tag, 0x900, 0x40000, &zlib.finish().unwrap())
}

#[test]
fn a_plugin_shows_its_masters_counts_and_settings_against_vanilla() {
    let setting = [named("EDID", "iLevel"), field("DATA", &[7, 0, 0, 0])].concat();
    let oversized = [field("XXXX", &70_000_u32.to_le_bytes()), field("DESC", b""), vec![1; 70_000]];
    let records = [
        game_setting(0x800, "fFatigueJumpBase", 12.5),
        compressed("GMST", setting.len() as u32, &setting),
        record("BOOK", 0x801, &oversized),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("a.esp", plugin(&["Oblivion.esm", "\x1b[2J.esm"], &records));
    sandbox.run("inspect a.esp").ok().prints(&[
        "a.esp: an Oblivion plugin, format 1.0",
        "Author:  ",
        "Masters: Oblivion.esm, \\u{1b}[2J.esm",
        "",
        "Records (3)",
        "  BOOK 1, GMST 2",
        "",
        "Game settings       value  vanilla",
        "  fFatigueJumpBase   12.5       30",
        "  iLevel                7        ?",
    ]);
    sandbox.write("a.esm", plugin(&[], &[])).run("inspect a.esm").ok().says("Masters: none");
    let summary = sandbox.run("inspect a.esp --format json").json();
    assert_eq!(summary["records"], json!({ "BOOK": 1, "GMST": 2 }));
    assert_eq!(
        summary["game_settings"][1],
        json!({ "name": "iLevel", "value": 7, "vanilla": null })
    );
}

#[test]
fn a_script_is_shown_beside_its_disassembly() {
    let sandbox = Sandbox::new();
    sandbox.run("build").ok();
    let inspect =
        |name: &str| sandbox.run(&format!("inspect dist/RealisticFatigue.esp --script {name}"));
    inspect("aarfwatchdogscript")
        .ok()
        .says("set misses to misses + 1 | ")
        .says(" set misses [misses 1 +]\n");
    inspect("aaRFScrip").fails_with(
        "cannot read dist/RealisticFatigue.esp: it has no script called `aaRFScrip`; \
            did you mean `aaRFScript`?",
    );
}

#[test]
fn damage_is_answered_with_its_offset_and_cause() {
    let empty = plugin(&[], &[]);
    let whole = plugin(&[], &[game_setting(0x800, "fA", 1.0)]);
    let nested = (0..17).fold(Vec::new(), |inner, _| group("CELL", &inner));
    for (bytes, message) in [
        (whole[..whole.len() - 1].to_vec(), "at byte 38 (0x26), a group is cut short"),
        (
            plugin(&[], &[flagged_record("BOOK", 1, 0, b"DESC\xFF\xFF")]),
            "at byte 84 (0x54), a record's field is cut short",
        ),
        (
            plugin(&[], &[compressed("NPC_", 99, b"short")]),
            "at byte 58 (0x3a), a record does not decompress to its stated size",
        ),
        (
            plugin(&[], &[compressed("NPC_", u32::MAX, b"")]),
            "at byte 58 (0x3a), a record is over the limit of 16 MB",
        ),
        (
            [empty.clone(), nested].concat(),
            "at byte 358 (0x166), a group nests past the limit of 16",
        ),
        ([empty, vec![0; 20]].concat(), "at byte 38 (0x26), a record has the unknown type 0x0"),
    ] {
        Sandbox::new().write("a.esp", bytes).run("inspect a.esp").fails_with(&format!(
            "cannot read a.esp: it is damaged: {message}; install or build it again"
        ));
    }
}

#[test]
fn a_plugin_of_another_game_is_refused() {
    Sandbox::new()
        .write("a.esp", [b"TES4", &[0; 20][..], b"HEDR"].concat())
        .run("inspect a.esp")
        .fails_with(
            "a.esp is not an Oblivion save or plugin but a Skyrim or Fallout plugin; \
            rf-gen works only with Oblivion",
        );
}

#[test]
fn a_file_that_is_cut_to_its_first_bytes_is_not_called_a_save() {
    Sandbox::new().write("a.esp", "TES4").run("inspect a.esp").fails_with(
        "a.esp is not an Oblivion save or plugin but only the first bytes of one; use another copy",
    );
}
