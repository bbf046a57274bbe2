//! Any text is read as a scene or refused, and a short scene is played.
#![no_main]

use std::sync::LazyLock;

use rf_gen::internals::base::text;
use rf_gen::internals::generate::Templates;
use rf_gen::internals::settings::{Preset, Settings};
use rf_gen::internals::simulate::scenes::{Scene, Staging};
use rf_gen::internals::simulate::{Build, Document};

/// Longer scenes would only make the fuzzer slow.
const MOST_WORK: f64 = 50_000.0;

static BUILD: LazyLock<Build> = LazyLock::new(|| {
    let templates = Templates::built_in().unwrap();
    let settings = Settings::resolve(&templates.table, Preset::Normal, &[]).unwrap();
    Build::Templates(Box::new(templates), settings)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let document = Document::new(&text::from_user(bytes), "scene.toml".to_owned());
    let staging = Staging { frame_rate: Some(2.0), ..Staging::default() };
    if let Ok(scene) = Scene::parse("scene", document)
        && scene.work(&staging).is_some_and(|work| work < MOST_WORK)
    {
        let _ = scene.play(&BUILD, &staging);
    }
});
