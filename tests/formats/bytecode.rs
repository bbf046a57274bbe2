//! The compiler writes the bytes that the Construction Set writes, with its quirks.
//!
//! The expected bytes are worked out from the editor's rules.

use rf_gen::internals::base::FormId;
use rf_gen::internals::script::{Reference, Script, ScriptKind, Strictness, declarations};

use crate::world::{around, compile};

fn compiled(source: &str) -> Script {
    compile(source, ScriptKind::Object, Strictness::Editor).unwrap()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

/// `expected` gives the bytes between `begin` and `end` in hex. What stands between `'` is text.
#[track_caller]
fn assert_body(body: &str, expected: &str) {
    let mut expected_hex = String::new();
    for (position, piece) in expected.split('\'').enumerate() {
        let is_text = position % 2 == 1;
        if is_text {
            expected_hex += &hex(piece.as_bytes());
        } else {
            expected_hex += &piece.replace(' ', "");
        }
    }
    let bytecode = compiled(&around(body)).bytecode;
    // `scn` and `begin` take 14 bytes, and `end` takes 4.
    assert_eq!(hex(&bytecode[14..bytecode.len() - 4]), expected_hex, "{body}");
}

#[track_caller]
fn assert_postfix(infix: &str, postfix: &str) {
    let size = postfix.len() + 1;
    assert_body(
        &format!("set n to {infix}"),
        &format!("1500 {:02X}00 730100 {size:02X}00 ' {postfix}'", size + 5),
    );
}

#[test]
fn blocks_hold_their_length_and_a_count_only_if_they_have_parameters() {
    let script = compiled(
        "ScriptName A\nBEGIN gamemode\nreturn\nend\nbegin MenuMode\nend\nbegin OnAlarm 3, player\nend",
    );
    let expected = "1D000000 10000600 0000 08000000 1E000000 11000000 10000800 0100 04000000 0000 11000000 \
                    10000D00 0D00 04000000 0200 0300 720100 11000000";
    assert_eq!(hex(&script.bytecode), expected.replace(' ', ""));
}

#[test]
fn variables_of_every_kind() {
    assert_body(
        "set MyQuest.gain to n + GameHour",
        "1500 1200 720200660400 0A00 20730100 20470300 ' +'",
    );
    assert_body("set who to player", "1500 0900 660300 0400 205A0200");
    assert_body("set GameHour to who", "1500 0900 470200 0400 20660300");
}

#[test]
fn arguments_of_every_kind() {
    assert_body("who.ModAV2 Fatigue -3", "1C00 0100 6814 0900 0200 0A00 6EFDFFFFFF");
    assert_body("SetPos z, 3", "0710 0C00 0200 5A 7A0000000000000840");
    assert_body("TriggerHitShader n", "4411 0500 0100 730100");
    assert_body("PlayGroup Stagger 1", "1310 0900 0200 1F00 6E01000000");
    assert_body("PlaySound \"Bell\"", "2610 0500 0100 720200");
    assert_body("PlaySound who", "2610 0500 0100 720100");
    assert_body("Label\nGetDead", "EA14 0200 0000 2E10 0000");
    assert_body(
        "if 1Guard.GetIsSex Female\nendif",
        "1600 1100 0000 0D00 20 720200 58 4610 0400 0100 0100 19000000",
    );
}

#[test]
fn messages_take_a_variable_for_each_percent_sign() {
    assert_body("Message \"%g%%\" n 5", "5910 1100 0100 0400 '%g%%' 0100 730100 05000000");
    assert_body(
        "MessageBox \"Go?\", \"Y\", N",
        "0010 1500 0100 0300 'Go?' 0000 0200 0100 0100 'Y' 0100 0100 'N'",
    );
    assert_body("PrintC \"%q\u{E9}%r%%r\"", "0614 0A00 0100 0600 22 E9 0A '%%r'");
}

#[test]
fn operators_bind_as_in_the_editor_and_numbers_keep_their_spelling() {
    assert_postfix("-1 * (.5 + 0.50)", "1 ~ .5 0.50 + *");
    assert_postfix("8 - 2 - 1 / 4 * 3", "8 2 - 1 4 / 3 * -");
    assert_postfix("1 && 2 || 3 >= 4 + 5", "1 2 3 4 5 + >= || &&");
    assert_postfix("(1) -2 - -3", "1 2 - 3 ~ -");
}

#[test]
fn a_minus_needs_no_spaces_after_a_number() {
    assert_body("set n to 24-x", "1500 0E00 730100 0900 ' 24' 20660200 ' -'");
}

#[test]
fn a_jump_counts_statements_and_also_ref_declarations() {
    let branches = "if 1\nif 2\nreturn\nendif\nelseif 3\nshort m\nelse\nref late\nendif";
    let expected = "1600 0600 0300 0200' 1' 1600 0600 0100 0200' 2' 1E000000 19000000 \
                    1800 0600 0000 0200' 3' 1700 0200 0100 19000000";
    assert_body(branches, expected);
}

#[test]
fn the_editor_drops_stray_text_and_keeps_a_surplus_endif() {
    assert_body(
        "if(1)\nelse if 2\n== endif x\n-----\nendif",
        "1600 0600 0000 0200' 1' 1700 0200 0000 19000000 19000000",
    );
    assert_body("PrintC \"a;b\"", "0614 0500 0100 0100 'a'");
}

#[test]
fn callers_are_listed_first_and_each_spelling_of_the_player_apart() {
    let script =
        compiled(&around("set x to playerRef.GetDead\nPlaySound Bell\nPLAYER.Kill\nplayer.Kill"));
    let form = |id| Reference::Form(FormId(id));
    assert_eq!(script.references, [form(0x14), Reference::Local(3), form(0x14), form(0x0100_0802)]);
}

#[test]
fn known_variables_keep_their_index_and_new_ones_follow_the_highest() {
    let locals =
        declarations("long new\nfloat OLD\nshort newer", &[("old".into(), 2), ("gone".into(), 7)]);
    let slots: Vec<_> =
        locals.iter().map(|local| (local.slot.index, local.slot.is_integer)).collect();
    assert_eq!(slots, [(8, true), (2, false), (9, true)]);
}
