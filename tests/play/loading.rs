//! What the mod does when a game is loaded: it reads the INI, warns if OBSE is missing, offers to
//! repair an old drain, and gives every actor its ability.

use rf_gen::internals::settings::{Preset, Settings};

use crate::game::*;

fn hard() -> Game {
    Game::unstarted(&settings(Preset::Hard, ""), actor(Species::Man, 40.0, 0.0))
}

#[track_caller]
fn assert_in_force(game: &mut Game, expected: &Settings) {
    for resolved in expected.iter() {
        let name = &resolved.setting.name;
        let tolerance = 1e-5 * resolved.value.abs() + 1e-9;
        assert!(
            (game.variable(name) - resolved.value).abs() <= tolerance,
            "{name} is {}",
            game.variable(name)
        );
        if let Some(value) = game.settings.get(name) {
            assert_near(value, resolved.value, tolerance);
        }
    }
}

#[test]
fn simple_mode_derives_in_the_game_what_derive_prints() {
    let unstarted = hard();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let mut edits = Vec::new();
        for setting in
            BUILT_IN.table.all().filter(|setting| !setting.is_derived() && setting.name != "mode")
        {
            let (least, most) = setting.range;
            let value = ((least + (most - least) * random.f64()) * 1000.0).round() / 1000.0;
            edits.push((&setting.name, if setting.accepts(value) { value } else { value.round() }));
        }
        // The derived lines stay as built, as when a player edits only the others.
        let lines: String =
            edits.iter().map(|(name, value)| format!("set aaRF.{name} to {value}\n")).collect();
        let changes: String =
            edits.iter().map(|(name, value)| format!("{name}={value} ")).collect();
        let mut game = unstarted.clone();
        // Without god mode, the option slowing would change the jump's settings at once.
        game.is_god_mode = true;
        game.add_to_ini(&lines);
        assert_in_force(game.play(1.0 / 60.0), &settings(Preset::Hard, &changes));
    }
}

#[test]
fn advanced_mode_takes_lines_as_written_and_works_out_the_missing() {
    let mut game = hard();
    game.set_ini(Some(
        b"set aaRF.mode to 0\nSET aarf.ffatiguerunbase TO 20 ; mine\nset aaRF.iniLoaded to 1"
            .to_vec(),
    ));
    assert_in_force(game.play(0.1), &settings(Preset::Hard, "fFatigueRunBase=20"));
    assert_eq!(game.settings.get("fFatigueRunMult"), Some(27.2_f32.into()));
    assert!(game.play(9.0).told().is_empty());
}

#[test]
fn without_a_whole_ini_the_built_in_values_apply_and_the_player_is_told_once() {
    let built = settings(Preset::Hard, "fFatigueWalkBase=3");
    let easy = ini_of(&settings(Preset::Easy, ""));
    let utf16 = easy.iter().flat_map(|byte| [*byte, 0]).collect();
    for file in [None, Some(easy[..easy.len() / 2].to_vec()), Some(utf16)] {
        let mut game = Game::unstarted(&built, actor(Species::Man, 40.0, 0.0));
        game.set_ini(file);
        assert_in_force(game.play(0.1), &built);
        game.play(20.0).session.scripts_told_of_load.clear();
        game.play(20.0).assert_told_once("could not read");
    }
}

#[test]
fn an_ini_that_obse_drops_at_first_is_read_on_a_later_try() {
    let mut game = hard();
    game.set_ini(None);
    game.play(1.5).set_ini(Some(ini_of(&settings(Preset::Easy, ""))));
    assert_in_force(game.play(9.0), &settings(Preset::Easy, ""));
    assert!(game.told().is_empty());
}

#[test]
fn a_value_out_of_range_falls_back_with_a_message() {
    for lines in ["set aaRF.runMult to 0", "set aaRF.mode to 0\nset aaRF.fFatigueMult to 9"] {
        let mut game = hard();
        game.add_to_ini(lines);
        game.play(9.0).assert_told_once("out of range");
        assert_eq!(
            (game.variable("runMult"), game.settings.get("fFatigueMult")),
            (4.0, Some(0.8_f32.into()))
        );
    }
}

#[test]
fn each_load_reads_the_ini_again_and_leaves_other_mods_their_settings() {
    let mut game = hard();
    game.settings.set("fJumpHeightMax", 200.0);
    game.play(1.0).reload("fatigueBurn=3 fJumpHeightMin=50").play(0.1);
    let found = ["fFatigueRunBase", "fJumpHeightMin", "fJumpHeightMax"]
        .map(|name| game.settings.get(name).unwrap());
    assert_eq!(found, [3.0, 50.0, 200.0]);
}

#[test]
fn the_watchdog_speaks_within_a_minute_and_only_when_obse_is_missing_or_old() {
    for version in [0, 19, 20, 22] {
        let mut game = hard();
        game.obse_version = version;
        for _ in 0..1200 {
            game.frame(0.05).unwrap();
        }
        let told = game.told();
        assert_eq!(
            told.iter().filter(|text| text.contains("OBSE is missing")).count(),
            usize::from(version < 20)
        );
        assert_eq!(told.len(), usize::from(version < 20));
    }
}

#[test]
fn an_actor_who_is_skipped_off_camera_keeps_its_limit() {
    let mut game = Game::new("", 0.0);
    let npc = game.meet(Actor { is_off_camera: true, ..actor(Species::Man, 40.0, 160.0) });
    game.wait_in_menu(3);
    assert_near(game.play(15.0)[npc].fatigue(), 120.0, 0.01);
}

#[test]
fn the_dead_and_the_disabled_get_no_ability() {
    let mut game = Game::new("", 0.0);
    let dead = game.meet(Actor { is_dead: true, ..actor(Species::Man, 40.0, 0.0) });
    let disabled = game.meet(Actor { is_disabled: true, ..actor(Species::Man, 40.0, 0.0) });
    assert!([dead, disabled].iter().all(|who| game.base_record(*who).abilities.is_empty()));
}

#[test]
fn the_repair_quest_clears_a_drain_refills_the_bar_and_spares_a_bonus() {
    for (script, left, words) in
        [(-40.0, 0.0, "removed a lasting drain"), (25.0, 25.0, "no lasting drain")]
    {
        let mut game = Game::new("", 0.0);
        game[PLAYER][AV::FATIGUE].script = script;
        game[PLAYER][AV::FATIGUE].damage = -90.0;
        game.console("startQuest aaRFRepair").unwrap();
        assert_eq!(game.play(0.02)[PLAYER].fatigue(), 160.0 + left);
        game.play(20.0).assert_told_once(words);
    }
}

#[test]
fn the_first_load_asks_before_it_repairs() {
    let drained = |changes: &str| {
        let mut game =
            Game::unstarted(&settings(Preset::Normal, changes), actor(Species::Man, 40.0, 0.0));
        game[PLAYER][AV::FATIGUE].script = -40.0;
        game
    };
    for (button, script) in [(0, 0.0), (1, -40.0)] {
        let mut game = drained("");
        game.play(1.0).assert_told_once("Remove it? [40.00]");
        game.button = Some(button);
        assert_eq!(game.play(1.0)[PLAYER][AV::FATIGUE].script, script);
        game.take_events();
        assert!(game.reload("").play(20.0).told().is_empty());
    }
    assert!(drained("offerRepair=0").play(9.0).told().is_empty());
}
