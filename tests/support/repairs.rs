//! Spells, saves and a Data folder for the tests of `repair` and `inspect`.

use crate::plugins::{field, named, plugin, record};
use crate::sandbox::{Run, Sandbox};
use crate::saves::{FATIGUE, TestSave};

/// In the Data folder of [`turns`], this spell drains Fatigue.
pub const DISEASE: u32 = 0x0003_DB3D;

pub fn effect(code: &str) -> Vec<u8> {
    field("EFIT", &[code.as_bytes(), &[0; 20]].concat())
}

pub fn spell(id: u32, name: &str, kind: u8, codes: &[&str]) -> Vec<u8> {
    let mut fields = vec![named("EDID", "x"), named("FULL", name), field("SPIT", &[kind, 0, 0, 0])];
    fields.extend(codes.iter().map(|code| effect(code)));
    record("SPEL", id, &fields)
}

/// Repairs `before` beside a Data folder, and checks that it becomes `after`.
#[track_caller]
pub fn turns(before: &TestSave, flags: &str, after: &TestSave) -> Run {
    let sandbox = Sandbox::new();
    let spells = [
        spell(DISEASE, "Porphyric Hemophilia", 1, &["DRFA"]),
        spell(0x900, "The Warrior", 4, &["FOFA"]),
        spell(0x901, "Old", 0, &["FTHR"]),
        spell(0x902, "Weak", 1, &["DRAT", "BRDN", "PARA", "WKFI"]),
    ];
    sandbox.write("Data/oblivion.ESM", plugin(&[], &spells));
    sandbox.write(
        "Data/Patch.esp",
        plugin(&["Oblivion.esm"], &[spell(0x901, "Vigour", 0, &["FTHR", "FOFA"])]),
    );
    sandbox.write("Data/Broken.esp", "TES4");
    let run = sandbox.write("a.ess", before.bytes()).run(&format!("repair a.ess {flags}")).ok();
    assert!(sandbox.read("a.ess") == after.bytes(), "{}", run.stdout);
    run
}

/// Returns a save with this max modifier on Fatigue. Each active effect is the FormID of its spell,
/// its position in that spell, and its magnitude.
pub fn with_max(max: f32, effects: &[(u32, u8, f32)]) -> TestSave {
    TestSave::default().with(|save| {
        save.max[FATIGUE] = max;
        save.effects = effects.to_vec();
    })
}
