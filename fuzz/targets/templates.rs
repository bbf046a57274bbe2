//! Any text is built as a feature or refused, and what is built can be loaded.
//!
//! The input is a script. A line of `---` may follow it, and then more text for the feature.toml.
#![no_main]

use std::process::{self, ExitCode};

use rf_gen::internals::engine::Program;
use rf_gen::internals::generate::{File, Mod, Templates, isolate_user_templates};
use rf_gen::internals::settings::{Preset, Settings};

const QUEST: &str = "[[record]]\ntype = 'quest'\nid = 'myQuest'\nscript = 'main.obscript'\n";

libfuzzer_sys::fuzz_target!(init: start(), |text: &str| build(text));

/// As rf-gen does, the fuzzer starts itself again to fill in a template that has tags.
fn start() {
    if let Some(status) = isolate_user_templates() {
        process::exit(if status == ExitCode::SUCCESS { 0 } else { 1 });
    }
}

fn build(text: &str) {
    let (script, manifest) = text.split_once("\n---\n").unwrap_or((text, ""));
    // As the core, the feature is the whole mod, so no time goes on the built-in scripts.
    let files = [
        ("identities.toml", "forms = ['myQuest', 'myQuestScript', 'myThing']"),
        ("core/feature.toml", &format!("{manifest}\n{QUEST}")),
        ("core/main.obscript", script),
    ];
    let files = files.map(|(name, text)| (name.to_owned(), File::new(text, name.to_owned())));
    let Ok(templates) = Templates::with(files.into()) else { return };
    let Ok(settings) = Settings::resolve(&templates.table, Preset::Normal, &[]) else { return };
    let Ok(built) = Mod::without_sounds(&settings, &templates) else { return };
    Program::load(&built.plugin.bytes).unwrap();
}
