//! Files that players stored with a release must open whole in every later one. A fixture is never
//! changed: a new format gets a new one.

use crate::sandbox::Sandbox;

const TOML: &[u8] = include_bytes!("../../fixtures/settings-1.toml");
const INI: &[u8] = include_bytes!("../../fixtures/RealisticFatigue-1.ini");

#[test]
fn every_value_of_a_first_release_settings_file_is_still_read() {
    for (name, bytes, start, separator) in
        [("a.toml", TOML, "", " = "), ("a.ini", INI, "set aaRF.", " to ")]
    {
        let run =
            Sandbox::new().write(name, bytes).run(&format!("derive --format json --config {name}"));
        assert_eq!(run.stderr, "");
        let values = run.json();
        let lines =
            str::from_utf8(bytes).unwrap().lines().filter(|line| !line.starts_with(['#', ';']));
        let stored: Vec<_> =
            lines.filter_map(|line| line.strip_prefix(start)?.split_once(separator)).collect();
        assert!(stored.len() > 80);
        for (setting, value) in stored.into_iter().filter(|(setting, _)| *setting != "iniLoaded") {
            let difference = values[setting].as_f64().unwrap() - value.parse::<f64>().unwrap();
            assert!(difference.abs() < 1e-4, "{setting} in {name}");
        }
    }
}

#[test]
fn a_first_release_ini_drives_todays_plugin_and_is_known_as_unedited() {
    let sandbox = Sandbox::new();
    sandbox.run("build").ok();
    sandbox.write("dist/RealisticFatigue.ini", INI);
    // It has a fatigueBurn of 5 and no trips.
    let run =
        sandbox.run("simulate --activity run --data dist").ok().says("Exhausted after 46.0 s");
    assert_eq!(run.stderr, "");
    sandbox.run("build").ok().omits("edited");
}

#[test]
fn a_scene_and_a_character_of_format_1_play() {
    let sandbox = Sandbox::new();
    sandbox.write("scene.toml", include_str!("../../fixtures/scene-1.toml"));
    sandbox.write("character.toml", include_str!("../../fixtures/character-1.toml"));
    sandbox.run("test scene.toml").ok().says("scene (4 goals met)");
    let played = sandbox.run("simulate --scene scene.toml --character character.toml");
    played.ok().says("Goals met: 4 of 4");
}

#[test]
fn each_subcommand_still_has_every_flag_that_was_released() {
    let sandbox = Sandbox::new();
    for line in include_str!("../../fixtures/flags.txt").lines() {
        let (subcommand, flags) = line.split_once(' ').unwrap();
        let help = sandbox.run(&format!("{subcommand} --help")).ok().stdout;
        let offered: Vec<&str> =
            help.lines().filter_map(|line| line.split_whitespace().next()).collect();
        for flag in flags.split(' ') {
            assert!(offered.contains(&flag), "{subcommand} lacks {flag}");
        }
    }
}
