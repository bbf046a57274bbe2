//! Feeds arbitrary text to the readers of settings files, which must read or refuse it without a
//! panic. The mod is also started in the simulator with that text as its INI.
#![no_main]

use std::sync::LazyLock;

use rf_gen::internals::base::text;
use rf_gen::internals::engine::{Actor, Program, Species};
use rf_gen::internals::generate::{Mod, Templates};
use rf_gen::internals::settings::{Layer, Preset, Settings};
use rf_gen::internals::simulate;

static BUILT: LazyLock<(Templates, Program)> = LazyLock::new(|| {
    let templates = Templates::built_in().unwrap();
    let settings = Settings::resolve(&templates.table, Preset::Normal, &[]).unwrap();
    let built = Mod::without_sounds(&settings, &templates).unwrap();
    (templates, Program::load(&built.plugin.bytes).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (templates, program) = &*BUILT;
    let text = text::from_user(bytes);
    for read in [Layer::from_ini, Layer::from_toml] {
        if let Ok(layer) = read(&templates.table, &text, "file") {
            let _ = Settings::resolve(&templates.table, Preset::Normal, &[layer]);
        }
    }
    let player = Actor::new(Species::Man, &[]);
    let mut world = simulate::start(program, Some(bytes), player, 0);
    let _ = world.frame(0.0);
});
