//! `--config` reads settings files however people save them, and refuses what it could misread.

use crate::sandbox::{Run, Sandbox};

const TOML: &str = "# R\u{E9}glages\nfatigueBurn = 6.5\nrunMult = 5\n";
const INI: &str = "; R\u{E9}glages\nset aaRF.fatigueBurn to 6.5\nset aaRF.runMult to 5\nset aaRF.iniLoaded to 1\n";

fn derive_from(file_name: &str, contents: impl AsRef<[u8]>) -> Run {
    let command = format!("derive --format json --config {file_name}");
    Sandbox::new().write(file_name, contents).run(&command)
}

/// Returns `text` in each encoding and style that an editor or a habit may give it.
fn as_people_save(text: &str, comment_mark: &str) -> Vec<Vec<u8>> {
    let with_byte_order_mark = format!("\u{FEFF}{text}");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        with_byte_order_mark.encode_utf16().flat_map(to_bytes).collect()
    };
    let latin_1 = text.chars().map(|c| c as u8).collect();
    vec![
        text.into(),
        text.replace('\n', "\r\n").into(),
        with_byte_order_mark.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        latin_1,
        text.to_uppercase().into(),
        text.replace(' ', "\t").replace('\n', "\t\n\n  ").into(),
        text.replace('\n', &format!(" {comment_mark} a = 1, b\n")).into(),
        text.trim_end().into(),
    ]
}

#[test]
fn every_way_of_saving_gives_the_same_values() {
    let files = [("a.toml", TOML, "#"), ("a.ini", INI, ";"), ("ini.txt", INI, ";")];
    for (name, text, comment_mark) in files {
        for bytes in as_people_save(text, comment_mark) {
            let run = derive_from(name, &bytes);
            assert_eq!(run.stderr, "", "{}", bytes.escape_ascii());
            let values = run.json();
            assert_eq!(values["fatigueBurn"], 6.5);
            assert_eq!(values["fMoveRunMult"], 3.75);
        }
    }
}

/// The unit tests in `src/settings` hold the other mistakes that a line can have.
#[test]
fn a_faulty_line_is_refused_with_its_place_and_a_remedy() {
    derive_from("a.toml", "\n\nRunMul = 4")
        .fails_with("a.toml, line 3: no setting is called `RunMul`; did you mean `runMult`?");
    derive_from("a.ini", ";\nset aaRF.fatigueBurn to 6,5").fails_with(
        "a.ini, line 2: `6,5` for fatigueBurn has a comma, where a decimal point is needed; it \
         takes 0 to 50",
    );
    derive_from("a.ini", "fatigueBurn = 6").fails_with(
        "a.ini, line 1: cannot read `fatigueBurn = 6`; write `set aaRF.NAME to NUMBER`, and start \
         comments with `;`",
    );
}

#[test]
fn an_ini_means_what_it_means_in_the_game() {
    let walk_cost_in_mode = |mode: u8| {
        let lines = format!(
            "set aaRF.fFatigueWalkBase to 9\nset aaRF.fFatigueWalkBase to 1\nset aaRF.mode to {mode}"
        );
        let run = derive_from("a.ini", lines).warns(
            "a.ini lacks the last line `set aaRF.iniLoaded to 1`; its values are used here, but \
             the game would ignore the file",
        );
        run.json()["fFatigueWalkBase"].clone()
    };
    assert_eq!(walk_cost_in_mode(1), 2.0);
    assert_eq!(walk_cost_in_mode(0), 1.0);
}

#[test]
fn a_file_past_the_limits_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .write("big.toml", vec![b'\n'; (1 << 20) + 1])
        .run("derive --config big.toml")
        .fails_with("big.toml is over the limit of 1 MB; check that it is the right file");
    sandbox
        .write("deep.toml", format!("a = {}", "[".repeat(100_000)))
        .run("derive --config deep.toml")
        .fails_with(&format!(
            "deep.toml, line 1: cannot read `a = {}...` (cannot recurse further; max recursion \
             depth met); write `name = value`, and start comments with `#`",
            "[".repeat(53)
        ));
    sandbox
        .run("derive --config absent.toml")
        .fails_with("cannot read absent.toml: <OS error>; check the path");
}

#[test]
fn pasted_spaces_in_toml_and_foreign_comments_in_an_ini_change_nothing() {
    let pasted = TOML.replace(' ', "\u{A0}");
    assert_eq!(derive_from("a.toml", pasted).json()["fMoveRunMult"], 3.75);

    let commented = format!("# mine\n// set aaRF.runMult to 2\n{INI}");
    assert_eq!(derive_from("a.ini", commented).json()["fMoveRunMult"], 3.75);
}
