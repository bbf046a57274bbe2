//! The mod in the languages of the game's other editions.

use crate::bytes::holds;
use crate::games::PLUGIN;
use crate::sandbox::Sandbox;

const BUILT: &str = "dist/RealisticFatigue.esp";
pub const LANGUAGES: [&str; 6] = ["de", "fr", "es", "it", "pl", "ru"];

/// Returns the `size` bytes that follow each `tag`.
fn fields(plugin: &[u8], tag: &[u8], size: usize) -> Vec<Vec<u8>> {
    plugin.windows(4 + size).filter_map(|window| Some(window.strip_prefix(tag)?.to_vec())).collect()
}

#[test]
fn each_language_has_every_line_and_the_same_numbers_for_saves() {
    let sandbox = Sandbox::new();
    sandbox.run("build").ok();
    let english = sandbox.read(BUILT);
    let source = String::from_utf8_lossy(&english).into_owned();
    let messages = source.lines().filter(|line| line.trim_start().starts_with("Message"));
    let lines: Vec<&str> = messages.flat_map(|line| line.split('"').skip(1).step_by(2)).collect();
    assert!(lines.len() > 100);
    for language in LANGUAGES {
        let file = std::fs::read_to_string(format!(
            "{}/templates/languages/{language}.toml",
            env!("CARGO_MANIFEST_DIR")
        ));
        let known: std::collections::BTreeMap<String, String> =
            toml::from_str(&file.unwrap()).unwrap();
        for line in &lines {
            assert!(
                known.contains_key(*line)
                    || line.split(": ").all(|part| known.contains_key(part) || part == "%.2f"),
                "{language}: {line}"
            );
        }
        assert_eq!(sandbox.run(&format!("build --language {language}")).ok().stderr, "");
        let built = sandbox.read(BUILT);
        assert!(!holds(&built, b"getting hungry") && !holds(&built, b"wounds tire you"));
        assert_eq!(fields(&built, b"SLSD", 6), fields(&english, b"SLSD", 6));
    }
}

#[test]
fn text_is_in_the_code_page_of_its_edition_and_an_update_keeps_the_language() {
    for (language, blur) in [
        ("ru", &b"\xD0\xE0\xE7\xEC\xFB\xF2\xE8\xE5"[..]),
        ("pl", b"G\xB3\xF3d"),
        ("de", b"Unsch\xE4rfe"),
    ] {
        let sandbox = Sandbox::with_game();
        sandbox.in_game(&format!("install --language {language}")).ok();
        sandbox.in_game("install --preset hard").ok();
        assert!(
            holds(&sandbox.read(PLUGIN), blur)
                && holds(&sandbox.read("game/data/RealisticFatigue.cfg"), blur)
        );
    }
}

#[test]
fn a_users_file_adds_lines_and_a_faulty_one_is_named() {
    let sandbox = Sandbox::new();
    let file = "mine/languages/de.toml";
    sandbox
        .write("mine/rain/feature.toml", "")
        .write("mine/rain/load.obscript", "Message \"Wet\"\nMessage \"Dry\"\n");
    sandbox.write(file, "Wet = \"Nass\"\n").run("build --templates mine --language de").ok();
    assert!(
        [&b"\"Nass\""[..], b"\"Dry\"", b"Ihr werdet hungrig."]
            .iter()
            .all(|text| holds(&sandbox.read(BUILT), text))
    );
    for (line, problem) in [
        ("Wet = \"Мокро\"", "the game cannot show `М`"),
        ("Wet = \"%.0f\"", "keep each"),
        ("Wet = \"a; b\"", "a script cannot hold"),
    ] {
        sandbox
            .write(file, format!("# Mine\n{line}\n"))
            .run("build --templates mine --language de")
            .fails(&format!("de.toml, line 2: {problem}"));
    }
}

#[test]
fn lips_have_folders_under_the_races_names_in_that_edition_too() {
    for (language, race) in [("de", "Dunkler Verführer"), ("fr", "Haut Elfe")] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("build --language {language}")).ok();
        let files = |race| sandbox.tree(&format!("dist/Sound/Voice/RealisticFatigue.esp/{race}"));
        assert!(files(race).len() == 4 && files(race) == files("High Elf"));
    }
}
