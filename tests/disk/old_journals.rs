//! Version 0.1.0 marked no commit in its journal.

use std::ffi::OsString;
use std::fs;

use rf_gen::internals::base::write::Lock;
use serde_json::json;

use crate::scene::Scene;

fn hidden(extension: &str) -> String {
    format!(".rf-gen-{:08x}.{extension}", crc32fast::hash(b"a.ess"))
}

fn after_recovery(files: &[(&str, &str)]) -> Vec<(String, String)> {
    let scene = Scene::of(files);
    let path = |name| OsString::from(scene.path(name));
    let print = |text: &str| (text.len(), crc32fast::hash(text.as_bytes()));
    let work = json!({
        "home": OsString::from(fs::canonicalize(scene.path("")).unwrap()),
        "steps": [
            { "path": path("a.ess.1.rfbak"), "old": null, "new": print("old"), "copy_of": path("a.ess") },
            { "path": path("a.ess"), "old": print("old"), "new": print("new"), "copy_of": null },
        ],
        "new_folders": [],
        "is_staged": true,
    });
    fs::write(scene.path(".rf-gen.lock"), format!("\n{}\n", json!([0, work]))).unwrap();
    Lock::recover(&scene.path("")).unwrap();
    let tree = scene.tree().into_iter();
    tree.map(|(name, bytes)| (name.display().to_string(), String::from_utf8(bytes).unwrap()))
        .collect()
}

#[test]
fn a_save_without_its_name_gets_it_back() {
    let files = [("a.ess.1.rfbak", "old"), (&hidden("swap"), "old"), (&hidden("tmp"), "new")];
    assert_eq!(after_recovery(&files), [("a.ess".into(), "old".into())]);
}

#[test]
fn finished_work_stays_though_the_game_has_saved_since() {
    let files = [("a.ess.1.rfbak", "old"), ("a.ess", "later"), (&hidden("tmp"), "old")];
    let expected = [("a.ess".into(), "later".into()), ("a.ess.1.rfbak".into(), "old".into())];
    assert_eq!(after_recovery(&files), expected);
}
