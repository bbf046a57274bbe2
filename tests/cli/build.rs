//! What `rf-gen build` writes.

use crate::bytes::holds;
use crate::sandbox::Sandbox;

const PLUGIN: &str = "dist/RealisticFatigue.esp";
const INI: &str = "dist/RealisticFatigue.ini";

fn setting(name: &str, value: f32) -> Vec<u8> {
    [name.as_bytes(), b"\0DATA\x04\0", &value.to_le_bytes()].concat()
}

#[test]
fn the_plugin_and_the_ini_hold_the_preset() {
    let sandbox = Sandbox::new();
    sandbox.run("build --preset hard").ok().prints(&[
        "Built Realistic Fatigue (hard) in dist:",
        "  RealisticFatigue.esp",
        "  RealisticFatigue.ini",
        "  RealisticFatigue.cfg",
        "  Sound/Voice/RealisticFatigue.esp/ (52 files)",
        "  Sound/fx/RealisticFatigue/ (21 files)",
        "",
        "Next: copy the contents of this folder into Oblivion's Data folder, and activate \
         RealisticFatigue.esp (it needs OBSE 20 or later).",
        "The mod is tested in a simulator, but not yet played in the game.",
    ]);
    let (plugin, ini) = (sandbox.read(PLUGIN), sandbox.text(INI));
    assert!(holds(&plugin, &setting("fFatigueRunMult", 13.6)));
    assert!(holds(&plugin, b"Realistic Fatigue (hard)"));
    assert!(ini.starts_with(';') && ini.is_ascii() && !ini.replace("\r\n", "").contains('\n'));
    assert!(
        ini.contains("\r\nset aaRF.mode to 1\r\n")
            && ini.contains("set aaRF.fatigueBurn to 10\r\n")
    );
    assert!(ini.ends_with("set aaRF.iniLoaded to 1\r\n"));
}

#[test]
fn a_built_ini_reads_back_to_its_own_build() {
    let sandbox = Sandbox::new();
    sandbox.run("build --fatigue-burn 6.5 --set blurGain=0").ok();
    sandbox.run(&format!("build --config {INI} --out again")).ok();
    assert_eq!(sandbox.tree("again"), sandbox.tree("dist"));
}

#[test]
fn all_builds_what_each_preset_builds_alone() {
    let sandbox = Sandbox::new();
    sandbox.run("build --all").ok();
    for preset in ["easy", "normal", "hard"] {
        sandbox.run(&format!("build --preset {preset} --out {preset}")).ok();
        assert_eq!(sandbox.tree(&format!("dist/{preset}")), sandbox.tree(preset));
    }
    sandbox.run("build --all --preset hard").rejects(
        "the argument '--all' cannot be used with '--preset <PRESET>'\n\nUsage: rf-gen \
            build --all",
    );
}

#[test]
fn settings_only_has_no_scripts_and_leaves_vanilla_values_to_other_mods() {
    let sandbox = Sandbox::new();
    sandbox.run("build --settings-only --set fJumpHeightMin=80").ok();
    assert_eq!(sandbox.names("dist"), ["RFSettings-normal.esp"]);
    let plugin = sandbox.read("dist/RFSettings-normal.esp");
    assert!(
        holds(&plugin, &setting("fJumpHeightMin", 80.0))
            && holds(&plugin, &setting("fMoveRunMult", 3.0))
    );
    assert!(
        !holds(&plugin, b"fJumpHeightMax")
            && !holds(&plugin, b"SCPT")
            && !holds(&plugin, b"fFatigueWalkBase")
    );
}

#[test]
fn only_an_edited_ini_is_kept_and_never_over_an_earlier_copy() {
    let sandbox = Sandbox::new();
    sandbox.run("build --preset easy").ok();
    sandbox.run("build").ok().omits("edited");
    for number in 1..=2 {
        let edited =
            sandbox.edit(INI, "fatigueBurn to 8", &format!("fatigueBurn to {number}")).read(INI);
        let copy = format!("dist/RealisticFatigue.edited-{number}.ini");
        sandbox.run("build").ok().says(&format!("Your edited INI is kept as {copy};"));
        assert_eq!(sandbox.read(&copy), edited);
    }
    assert!(sandbox.text("dist/RealisticFatigue.edited-1.ini").contains("fatigueBurn to 1\r\n"));
}

#[test]
fn a_replaced_plugin_keeps_its_place_in_the_load_order() {
    let sandbox = Sandbox::new();
    let time = sandbox.write(PLUGIN, "old").date(PLUGIN, 3);
    sandbox.run("build").ok();
    assert!(sandbox.read(PLUGIN).starts_with(b"TES4"));
    assert_eq!(sandbox.modified(PLUGIN), time);
}

#[test]
fn a_failed_build_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write(PLUGIN, "old").write("dist/RealisticFatigue.ini/in the way", "");
    let before = sandbox.tree("");
    sandbox.run("build").fails_with("cannot write dist/RealisticFatigue.ini: it is a folder");
    assert_eq!(sandbox.tree(""), before);
}

#[test]
fn each_sound_is_a_different_mono_breath_that_the_plugin_names() {
    let sandbox = Sandbox::new();
    sandbox.run("build").ok();
    let (plugin, sounds) = (sandbox.read(PLUGIN), sandbox.tree("dist/Sound/fx"));
    assert_eq!(sounds.values().collect::<std::collections::HashSet<_>>().len(), 21);
    for (name, wav) in &sounds {
        assert!(holds(&plugin, name.replace('/', "\\").as_bytes()), "{name}");
        // Plain PCM, one channel, 22050 Hz, 16 bits.
        assert_eq!(
            &wav[8..40],
            b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x22\x56\0\0\x44\xAC\0\0\x02\0\x10\0data"
        );
        let samples: Vec<i16> =
            wav[44..].as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair)).collect();
        let peak = |part: &[i16]| part.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        assert!(
            (15_000..22_050).contains(&samples.len()) && (15_000..32_767).contains(&peak(&samples)),
            "{name}"
        );
        assert!(
            peak(&samples[..20]) < 300 && peak(&samples[samples.len() - 20..]) < 300,
            "{name} clicks"
        );
    }
}

#[test]
fn the_voice_files_that_the_game_looks_for_are_there_even_with_lip_sync_off() {
    let sandbox = Sandbox::new();
    sandbox
        .run("build --set lipSync=off")
        .ok()
        .says("Sound/Voice/RealisticFatigue.esp/ (52 files)");
    let plugin = sandbox.read(PLUGIN);
    let line = plugin.windows(4).position(|window| window == b"INFO").unwrap();
    let [low, middle, high] = plugin[line + 12..line + 15] else { unreachable!() };
    let stem = format!("aaRF_aaRFPant_00{high:02X}{middle:02X}{low:02X}_1");
    let names = sandbox.names("dist/Sound/Voice/RealisticFatigue.esp/High Elf");
    assert_eq!(
        names,
        [
            format!("F/{stem}.lip"),
            format!("F/{stem}.mp3"),
            format!("M/{stem}.lip"),
            format!("M/{stem}.mp3")
        ]
    );
    // Just before the line comes the header of a group of kind 7.
    assert_eq!((&plugin[line - 20..line - 16], plugin[line - 8]), (&b"GRUP"[..], 7));
}
