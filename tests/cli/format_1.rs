//! Folders of templates that users made with the first release.

use std::io::Cursor;

use rf_gen::internals::plugin::{Reader, RecordType};
use rf_gen::internals::script::Script;

use crate::sandbox::Sandbox;

/// The first release had another default for this setting.
const BUILD: &str = "build --templates mine --set slowGain=1";
/// The name, size and CRC-32 of each script that the first release compiles, when it is given the
/// two files that have had a crash fixed, and today's defaults.
const BYTECODE: &str = include_str!("../../fixtures/format-1-bytecode.txt");

fn scripts(sandbox: &Sandbox) -> Vec<Script> {
    let plugin = Cursor::new(sandbox.read("dist/RealisticFatigue.esp"));
    let mut reader = Reader::open(plugin).unwrap().1.only(&[Script::TAG]);
    std::iter::from_fn(|| reader.advance().unwrap().map(|_| reader.parse().unwrap())).collect()
}

fn bytecode(sandbox: &Sandbox) -> String {
    let line = |Script { name, bytecode, .. }: &Script| {
        format!("{name} {} {:08X}\n", bytecode.len(), crc32fast::hash(bytecode))
    };
    scripts(sandbox).iter().map(line).collect()
}

fn warning(changed: &str) -> String {
    format!(
        "these templates are of format 1, so they build on a frozen copy of the first release's \
         scripts and get no new features. Files that differ from that copy: {changed}. To move on, \
         let `rf-gen templates` write a new folder, and make your changes there."
    )
}

fn whole_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine/main.obscript", include_str!("../../compat/format-1/main.obscript"));
    sandbox.run("templates --out mine").prints(&[
        "Kept your mine/main.obscript",
        "Wrote 38 files into mine.",
        "Next: rf-gen build --templates mine",
    ]);
    sandbox
}

#[test]
fn a_whole_folder_and_each_file_alone_give_the_first_releases_bytecode() {
    let whole = whole_folder();
    for (name, text) in whole.tree("mine") {
        let alone = Sandbox::new();
        let text = format!(
            "\u{FEFF}{}",
            String::from_utf8(text).unwrap().replace('\n', "\r\n").trim_end()
        );
        alone.write(&format!("mine/{name}"), text).run(BUILD).warns(&warning("none"));
        assert_eq!(bytecode(&alone), BYTECODE, "{name}");
    }
    whole.write("mine/backup/main.obscript", "{% if %}").run(BUILD).warns(&warning("none"));
    assert_eq!(bytecode(&whole), BYTECODE);
}

#[test]
fn a_file_as_it_was_released_gets_its_fix_and_new_settings_are_named() {
    let fixed = include_str!("../../compat/format-1/ability-measure.obscript");
    let released = fixed
        .replace("; IsRunning crashes the game on an actor with no process.\n", "")
        .replace(" || GetProcessLevel < 0", "");
    let sandbox = Sandbox::new();
    sandbox.write("mine/ability-measure.obscript", released);
    let too_new = "none. Settings that are too new to apply: npcRunRelief";
    sandbox
        .run(&format!("{BUILD} --set npcRunRelief=1 --set npcCombatReturn=5"))
        .warns(&warning(too_new));
    assert_eq!(bytecode(&sandbox), BYTECODE);
    assert!(!sandbox.text("dist/RealisticFatigue.ini").contains("npcRunRelief"));
}

#[test]
fn a_users_variable_keeps_the_index_that_it_had() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/Main-Stagger.obscript", "short mine\nref staggering\nset mine to 1");
    sandbox.run(BUILD).warns(&warning("main-stagger.obscript"));
    // The first release's main script has 143 variables.
    assert_eq!(scripts(&sandbox)[1].local("mine").unwrap().slot.index, 144);
}

#[test]
fn a_file_that_replaces_nothing_is_refused() {
    for (name, hint) in [
        ("mian.obscript", "did you mean `main.obscript`?"),
        ("main.obscript.txt", "did you mean `main.obscript`?"),
        ("zzzzzzzzzzzzzzzzzzzzzzzzz.obscript", "move it into a feature's subfolder, or out"),
    ] {
        let message =
            format!("mine/{name} would be ignored, because no template is called `{name}`; {hint}");
        Sandbox::new().write(&format!("mine/{name}"), "").run(BUILD).fails_with(&message);
    }
}
