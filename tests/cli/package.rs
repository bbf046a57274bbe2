//! The zip for mod managers.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use crate::sandbox::{Run, Sandbox};

const ZIP: &str = "RealisticFatigue.zip";

pub fn unzipped(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(sandbox.read(ZIP))).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        files.insert(file.name().unwrap().into_owned(), bytes);
    }
    files
}

fn text(files: &BTreeMap<String, Vec<u8>>, name: &str) -> String {
    String::from_utf8(files[name].clone()).unwrap()
}

#[test]
fn core_and_a_choice_are_what_build_writes_and_the_zip_is_reproducible() {
    let sandbox = Sandbox::new();
    sandbox.run("package").ok().prints_file("package.txt");
    let files = unzipped(&sandbox);
    for (flags, folders) in [
        ("--preset hard", &["00 Core/", "10 Hard/"][..]),
        ("--preset easy --settings-only", &["20 Easy (settings only)/"]),
    ] {
        let below = |(name, bytes): (&String, &Vec<u8>)| {
            Some((
                folders.iter().find_map(|folder| name.strip_prefix(folder))?.to_owned(),
                bytes.clone(),
            ))
        };
        let built = Sandbox::new();
        built.run(&format!("build {flags}")).ok();
        assert!(built.tree("dist") == files.iter().filter_map(below).collect());
    }
    sandbox.run("package --out again.zip").ok();
    assert!(sandbox.read(ZIP) == sandbox.read("again.zip"));
}

#[test]
fn every_installer_offers_every_folder_with_the_chosen_preset_as_default() {
    let sandbox = Sandbox::new();
    sandbox.run("package --preset hard").ok();
    let files = unzipped(&sandbox);
    let folders: Vec<&str> = files
        .keys()
        .filter(|name| name.ends_with(".esp"))
        .map(|name| name.split('/').next().unwrap())
        .collect();
    assert!(folders.len() >= 6);
    for (name, default) in [
        ("wizard.txt", "\"|Hard\""),
        ("omod conversion data/script.txt", "\"|Hard\""),
        (
            "fomod/ModuleConfig.xml",
            "\"10 Hard\"destination=\"\"/></files><typeDescriptor><typename=\"Recommended\"",
        ),
        ("Readme.txt", "Donovan Baarda"),
    ] {
        let installer = text(&files, name);
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        assert!(folders.iter().all(|folder| installer.contains(folder)), "{name}");
        assert!(squeezed(&installer).contains(&squeezed(default)), "{name}");
    }
    assert!(files["omod conversion data/config"].starts_with(b"\x04\x11Realistic Fatigue\0\0\0\0"));
}

#[test]
fn the_users_own_settings_are_a_choice_and_their_text_stays_text() {
    let name = if cfg!(windows) { "R&D; 100%.toml" } else { "<R&D>\" |x\\; 100%\nCancel.toml" };
    let sandbox = Sandbox::new();
    sandbox
        .write(name, "fatigueBurn = 6")
        .run_with(&["package", "--config", name])
        .ok()
        .says("Custom");
    let files = unzipped(&sandbox);
    assert!(text(&files, "10 Custom/RealisticFatigue.ini").contains("fatigueBurn to 6\r"));
    assert!(text(&files, "10 Normal/RealisticFatigue.ini").contains("fatigueBurn to 8\r"));
    let xml = text(&files, "fomod/ModuleConfig.xml");
    assert!(xml.contains("R&amp;D") && !xml.contains("<R"));
    let harmless =
        if cfg!(windows) { "R&D, 100_.toml. A" } else { "<R&D>' /x/, 100_/u{a}Cancel.toml. A" };
    for script in ["wizard.txt", "omod conversion data/script.txt"] {
        assert!(text(&files, script).contains(harmless), "{script}");
    }
}

#[test]
#[ignore = "needs RF_GEN_PYTHON, a Python with the packages of tests/cli/installers.txt"]
fn real_installers_give_what_build_writes_for_every_choice() {
    let sandbox = Sandbox::new();
    sandbox.run("package").ok();
    let files = unzipped(&sandbox);
    for (name, bytes) in &files {
        sandbox.write(&format!("zip/{name}"), bytes);
    }
    let mut python = sandbox.command(&std::env::var("RF_GEN_PYTHON").expect("set RF_GEN_PYTHON"));
    python.args(["-c", include_str!("installers.py"), "zip"]);
    let installed = Run::from(python.output().unwrap()).ok().json();

    let scripted = ["Easy", "Normal", "Hard", "Realism", "Original"].map(|preset| (preset, "", ""));
    let plain =
        ["Easy", "Normal", "Hard"].map(|preset| (preset, " (settings only)", "--settings-only"));
    for (preset, suffix, flag) in scripted.into_iter().chain(plain) {
        let built = Sandbox::new();
        built.run(&format!("build --preset {preset} {flag}")).ok();
        for installer in ["fomod", "wizard"] {
            assert_eq!(installed[installer].as_object().unwrap().len(), 8);
            let sources = installed[installer][format!("{preset}{suffix}")].as_object().unwrap();
            let data =
                sources.iter().map(|(to, at)| (to.clone(), files[at.as_str().unwrap()].clone()));
            assert!(built.tree("dist") == data.collect(), "{installer}: {preset}{suffix}");
        }
    }
}
