//! A script's size is limited. These tests check that users have room for their own code and
//! settings, and that the mod still works when it is split into more scripts to make that room.

use std::io::Cursor;

use rf_gen::internals::generate::{File, Mod, Templates};
use rf_gen::internals::plugin::{Reader, RecordType};
use rf_gen::internals::script::Script;
use rf_gen::internals::settings::Preset;

use crate::game::*;
use crate::menu::press;

const MOST_BYTES: usize = 16_374;
const FREE_BYTES: usize = 3000;
const FREE_SETTINGS: usize = 100;

fn with_files(files: &[(&str, &str)]) -> Templates {
    let file = |(name, text): &(&str, &str)| {
        let path = format!("mine/{name}");
        (path.clone(), File::new(text, path))
    };
    Templates::with(files.iter().map(file).collect()).unwrap()
}

/// Whether settings have a label, which puts them into the menu in the game.
#[derive(Clone, Copy, PartialEq)]
enum Labels {
    With,
    Without,
}

/// Adds the settings `my0`, `my1` and so on. Each is 2.5, in a range from 0.5 to 20.5.
fn with_settings(count: usize, labels: Labels) -> Templates {
    let mut manifest = "[[group]]\ntitle = 'Mine'\n".to_owned();
    for number in 0..count {
        manifest += &format!("[[group.setting]]\nname = 'my{number}'\nmeaning = 'mine'\n");
        manifest += "default = 2.5\nrange = [0.5, 20.5]\n";
        if labels == Labels::With {
            manifest += &format!("label = 'A setting of my own, number {number}'\n");
        }
    }
    with_files(&[("feature.toml", &manifest)])
}

fn started(templates: &Templates) -> Game {
    let settings = settings_of(templates, Preset::Normal, "tripGain=0 staggerGain=0");
    let mut game = Game::built(&settings, templates, actor(Species::Man, 40.0, 0.0));
    game.play(5.0);
    game
}

fn load(game: &mut Game) {
    game.session.scripts_told_of_load.clear();
    // In a shuffled world, each quest in the chain may wait five seconds for its first run.
    game.play(40.0);
}

#[test]
fn each_ability_leaves_three_thousand_bytes_free() {
    let built = Mod::without_sounds(&settings(Preset::Normal, ""), &BUILT_IN).unwrap();
    let (_, mut reader) = Reader::open(Cursor::new(built.plugin.bytes)).unwrap();
    let mut abilities = 0;
    while let Some(head) = reader.advance().unwrap() {
        if head.tag != Script::TAG {
            continue;
        }
        let script = reader.parse::<Script>().unwrap();
        if script.local("burn").is_some() {
            let free = MOST_BYTES - script.bytecode.len();
            println!("{} leaves {free} bytes", script.name);
            assert!(free >= FREE_BYTES);
            abilities += 1;
        }
    }
    assert_eq!(abilities, 2);
}

#[test]
fn any_number_of_settings_up_to_a_hundred_builds() {
    // The main script is at its fullest with 150 settings in all.
    let fullest = 150_usize.saturating_sub(BUILT_IN.table.all().count()).max(1);
    for count in [fullest, fullest + 1, FREE_SETTINGS] {
        for labels in [Labels::Without, Labels::With] {
            let game = started(&with_settings(count, labels));
            assert_eq!(game.variable(&format!("my{}", count - 1)), 2.5);
        }
    }
}

#[test]
fn with_many_settings_a_value_out_of_range_still_falls_back() {
    let mut game = started(&with_settings(FREE_SETTINGS, Labels::Without));
    game.add_to_ini("set aaRF.my0 to 7\r\nset aaRF.my98 to 21\r\nset aaRF.my99 to 0\r\n");
    game.add_to_ini("set aaRF.runMult to 0\r\n");
    game.take_events();
    load(&mut game);
    game.assert_told_once("out of range");
    let names = ["my0", "my98", "my99", "runMult", "iniTriesLeft", "isIniFresh"];
    assert_eq!(names.map(|name| game.variable(name)), [7.0, 2.5, 2.5, 4.0, 0.0, 0.0]);
    assert_near(game.rate(PLAYER), 4.4, 0.01);
}

#[test]
fn with_many_labels_each_list_can_be_chosen_from_and_the_choices_last() {
    let templates = with_settings(FREE_SETTINGS, Labels::With);
    let labelled: Vec<_> =
        templates.table.all().filter(|setting| setting.label.is_some()).collect();
    for plugins in [vec![], vec!["LINK.esp".to_owned()]] {
        let mut game = started(&templates);
        game.other_plugins = plugins;
        game.console("startQuest aaRFMenu").unwrap();
        press(game.play(0.1), &[1]);
        let mut chosen = Vec::new();
        for list in labelled.chunks(8) {
            if list[0].name.starts_with("my") {
                let title = format!("{}: %.2f", list[0].label.as_ref().unwrap());
                assert_eq!(press(&mut game, &[0, 1]), title);
                press(&mut game, &[2]);
                chosen.push(&list[0].name);
            }
            assert_eq!(press(&mut game, &[list.len() as u8]), "Settings");
        }
        assert_eq!(press(&mut game, &[8, 8, 8, 8, 9]), "Fatigue settings");
        assert_eq!(press(&mut game, &[3]), "");
        assert!(chosen.len() >= 12);

        game.play(8.0).shuffle_quests(0.0);
        load(&mut game);
        assert!(chosen.iter().all(|name| game.variable(name) == 3.5));

        game.console("startQuest aaRFMenu").unwrap();
        game.take_events();
        game.until(6.0, |world| {
            world.events.iter().any(|(_, event)| matches!(event, Event::MessageBox(_)))
        });
        assert_eq!(press(&mut game, &[2]), "Fatigue settings");
        press(&mut game, &[3]);
        game.play(8.0);
        assert!(chosen.iter().all(|name| game.variable(name) == 2.5));
    }
}

#[test]
fn after_an_old_save_is_loaded_everyone_runs_one_ability() {
    let mut old = Game::first_release("", 0.0);
    let npc = old.meet(actor(Species::Man, 40.0, 160.0));
    let mut game = old.saved_and_loaded();
    game.play(3.0);
    for who in [PLAYER, npc] {
        assert_eq!(game.base_record(who).abilities.len(), 1);
        assert_eq!(game[who].effects.len(), 1);
    }
    assert_near(game[npc].fatigue(), 120.0, 2.0);
    let mut fresh = Game::new("", 0.0);
    assert_near(game.walk(PLAYER).rate(PLAYER), fresh.walk(PLAYER).rate(PLAYER), 0.01);
}

#[test]
fn hooks_that_run_in_one_ability_share_their_variables_with_those_that_run_in_both() {
    let mut game = started(&with_files(&[
        ("feature.toml", ""),
        ("burn.obscript", "set burn to burn + myFrame + myPant + isBeast + isHorse"),
        ("player-frame.obscript", "float myFrame\nset myFrame to 2 * isPlayer"),
        ("pant.obscript", "float myPant\nset myPant to 1"),
    ]));
    assert_near(game.rate(PLAYER), 2.4, 0.01);
}

#[test]
fn an_overflow_names_the_features_with_their_bytes() {
    // Each line is 4 bytes of header, 3 for the variable, and 4 for the expression.
    let burn = "set burn to 1\n".repeat(1000);
    let templates = with_files(&[("feature.toml", ""), ("burn.obscript", &burn)]);
    let settings = settings_of(&templates, Preset::Normal, "");
    let error = Mod::without_sounds(&settings, &templates).unwrap_err().to_string();
    assert!(error.contains("These fill it:\n   11000  mine/feature.toml\n"), "{error}");
    assert!(error.contains("  core/feature.toml (built in)\n"), "{error}");
}

#[test]
fn an_overflow_charges_settings_to_the_feature_that_declares_them() {
    let mut manifest = "[[group]]\ntitle = 'Mine'\n".to_owned();
    for number in 0..200 {
        manifest += &format!("[[group.setting]]\nname = 'my{number}'\nmeaning = 'mine'\n");
        manifest += "default = { formula = 'runMult / 9' }\n";
    }
    let templates = with_files(&[("feature.toml", &manifest)]);
    let settings = settings_of(&templates, Preset::Normal, "");
    let error = Mod::without_sounds(&settings, &templates).unwrap_err().to_string();
    let largest = error.split_once("These fill it:\n").unwrap().1.lines().next().unwrap();
    assert!(largest.ends_with("  mine/feature.toml"), "{error}");
}
