//! Saves that were made with an earlier release load into today's scripts, and play on.

use std::io::{Cursor, Read};

use flate2::read::GzDecoder;
use rf_gen::internals::engine::{Program, World};
use rf_gen::internals::generate::{Mod, Templates};
use rf_gen::internals::plugin::{Reader, RecordType};
use rf_gen::internals::script::Script;
use rf_gen::internals::settings::Preset;

use crate::game::*;
use crate::menu::press;

const NEAR: usize = 1;
const AWAY: usize = 2;

/// The plugin and the INI that a release builds for the normal preset.
struct Release {
    plugin: Vec<u8>,
    ini: &'static [u8],
}

/// A test of the command line pins the bytecode of these templates to that release's.
fn first_release() -> Release {
    let templates = Templates::format_1(Default::default()).unwrap();
    let built = Mod::without_sounds(&settings(Preset::Normal, ""), &templates).unwrap();
    let ini = include_bytes!("../../fixtures/RealisticFatigue-1.ini");
    Release { plugin: built.plugin.bytes, ini }
}

/// That release's `rf-gen build` wrote both files.
fn second_release() -> Release {
    let packed = include_bytes!("../../fixtures/release-2/RealisticFatigue.esp.gz");
    let mut plugin = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut plugin).unwrap();
    Release { plugin, ini: include_bytes!("../../fixtures/release-2/RealisticFatigue.ini") }
}

/// Everyone carries half a load, which leaves 120 of a bar of 160.
fn laden() -> Actor {
    actor(Species::Man, 40.0, 160.0)
}

impl Release {
    /// Returns a game with a hungry player, one NPC close by, and one who was met and left behind.
    fn played(&self) -> Game {
        let program = Box::leak(Box::new(Program::load(&self.plugin).unwrap()));
        let mut game = Game { world: World::new(program, laden(), 1), frames_per_second: 60.0 };
        game.set_ini(Some(self.ini.to_vec()));
        game.add_to_ini("set aaRF.needFood to 1\r\n");
        game.meet(laden());
        game.meet(laden());
        game.play(60.0)[AWAY].is_unloaded = true;
        game.play(1.0);
        game
    }

    /// Returns each variable of each quest, as the name of the quest and that of the variable.
    fn quest_variables(&self, game: &Game) -> Vec<(String, String)> {
        let mut reader = Reader::open(Cursor::new(&self.plugin)).unwrap().1.only(&[Script::TAG]);
        let mut variables = Vec::new();
        while reader.advance().unwrap().is_some() {
            let script: Script = reader.parse().unwrap();
            let quest = script.name.strip_suffix("Script").unwrap();
            for local in &script.locals {
                if game.quest_variable(quest, &local.name).is_some() {
                    variables.push((quest.to_owned(), local.name.clone()));
                }
            }
        }
        variables
    }
}

#[test]
fn each_variable_of_a_quest_keeps_its_value() {
    for release in [first_release(), second_release()] {
        let old = release.played();
        let new = old.saved_and_loaded();
        let mut kept = 0;
        for (quest, name) in release.quest_variables(&old) {
            // A variable may have fallen out of use.
            if let Some(value) = new.quest_variable(&quest, &name) {
                assert_eq!(Some(value), old.quest_variable(&quest, &name), "{quest}.{name}");
                kept += 1;
            }
        }
        assert!(kept > 180, "{kept}");
    }
}

#[test]
fn everyone_has_one_ability_and_plays_on_with_the_old_ini_or_a_new_one() {
    for release in [first_release(), second_release()] {
        let old = release.played();
        let hunger = old.quest_variable("aaRFNeeds", "hungerHours").unwrap();
        assert!(hunger > 0.5);
        for has_new_ini in [false, true] {
            let mut game = old.saved_and_loaded();
            if has_new_ini {
                game.reload("needFood=1");
            }
            game.play(2.0)[AWAY].is_unloaded = false;
            assert_near(game.quest_variable("aaRFNeeds", "hungerHours").unwrap(), hunger, 0.05);

            for who in [PLAYER, NEAR, AWAY] {
                game[who].set_fatigue(160.0);
            }
            game.play(40.0);
            for who in [PLAYER, NEAR, AWAY] {
                assert_eq!(game[who].effects.len(), 1, "{who}");
                assert_near(game[who].fatigue(), 120.0, 2.5);
            }
            assert_ne!(game[PLAYER].effects[0].ability, game[NEAR].effects[0].ability);
            assert_eq!(game.told(), [""; 0]);
        }
    }
}

#[test]
fn a_choice_in_the_second_releases_menu_stays_in_force() {
    let mut old = second_release().played();
    old.console("startQuest aaRFMenu").unwrap();
    // These buttons open the first setting, and raise it twice.
    assert_eq!(press(old.play(0.1), &[1, 0, 1, 1]), "Cost of effort: %.2f");
    old.play(2.0);
    for has_new_ini in [false, true] {
        let mut game = old.saved_and_loaded();
        if has_new_ini {
            game.reload("");
        }
        assert_eq!(game.play(5.0).settings.get("fFatigueRunBase"), Some(9.0));
        assert_eq!(game.saved_and_loaded().play(5.0).variable("fatigueBurn"), 9.0);
    }
}
