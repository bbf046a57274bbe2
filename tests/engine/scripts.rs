//! How scripts run and fail.

use crate::worlds::*;

#[test]
fn whole_numbers_truncate() {
    let mut world = after("set n to -2.9\nset x to n + 7.9 % 4");
    assert_eq!(variable(&world, "x"), 1.0);
    for (sum, result) in [("7 / 2", 3.0), ("7 / 2.0", 3.5), ("16777216.0 + 1", 16_777_216.0)] {
        world.console(&format!("set Q.x to {sum}")).unwrap();
        assert_eq!(variable(&world, "x"), result);
    }
}

#[test]
fn a_quest_runs_every_five_seconds() {
    let mut world = world("set n to n + 1\nset x to GetSecondsPassed", "");
    play_frames(&mut world, 42, 0.5);
    assert_eq!(["n", "x"].map(|name| variable(&world, name)), [4.0, 5.0]);
}

#[test]
fn a_guard_in_the_same_line_does_not_guard_and_one_actor_stops_the_script_for_all() {
    let mut world = world(
        "player.AddSpellNS Gift\nset who to GetFirstRef 69\nwho.AddSpellNS Gift",
        "set x to GetIsReference player\nif x && 1 / x\nModAV2 Luck -1\nendif",
    );
    play_frames(&mut world, 60, 0.1);
    assert_eq!(world.faults, [("A".to_owned(), Fault::DividedByZero)].into());
    assert_eq!(world[PLAYER][AV::LUCK].damage, -1.0);
}

#[test]
fn what_the_game_would_hide_is_reported() {
    for (body, fault) in [
        ("set n to who.GetDead", Fault::EmptyReference),
        ("set x to SquareRoot -1", Fault::NotFinite),
        ("set who to GetNextRef", Fault::PastLastActor),
    ] {
        assert_eq!(after(body).faults, [("T".to_owned(), fault)].into());
    }
}

#[test]
fn an_unknown_game_setting_is_reported_and_the_script_goes_on() {
    let world = after("set x to SetNumericGameSetting \"fFatigueWalkBase\" 1\nset n to 1");
    assert_eq!(
        faults(&world),
        ["T set `fFatigueWalkBase`, which is not a game setting that the simulator knows"]
    );
    assert_eq!(["x", "n"].map(|name| variable(&world, name)), [0.0, 1.0]);
    assert!(after("SetNumericGameSetting \"ffatiguerunbase\" 1").faults.is_empty());
}

#[test]
fn a_command_that_is_too_new_is_reported_and_ends_the_run() {
    for (version, reported, ran) in
        [(18, vec!["T called ModAVMod, which needs OBSE 19"], 0.0), (19, vec![], 1.0)]
    {
        let mut world = world("player.ModAVMod Luck \"damage\" 1\nset n to 1", "");
        world.obse_version = version;
        world.frame(5.0).unwrap();
        assert_eq!(faults(&world), reported);
        assert_eq!(variable(&world, "n"), ran);
    }
}

#[test]
fn a_batch_file_runs_only_from_its_own_path() {
    for (path, x) in [("data/MINE.ini", 7.0), ("Data/ini/Mine.ini", 0.0), ("Mine.ini", 0.0)] {
        let mut world = world("RunBatchScript \"Data\\Mine.ini\"", "");
        world.files.put(path, b"set Q.x to 7".to_vec());
        world.frame(5.0).unwrap();
        assert_eq!(variable(&world, "x"), x, "{path}");
    }
}

#[test]
fn an_unmodelled_command_or_an_endless_loop_is_an_error() {
    for (body, message) in [
        (
            "set x to player.GetGold",
            "the script T calls GetGold, which the simulator does not model",
        ),
        ("Label\nGoto", "the script T never ends, and would freeze the game"),
    ] {
        assert_eq!(world(body, "").frame(5.0).unwrap_err().to_string(), message);
    }
}

#[test]
fn operands_keep_their_sides_and_their_types_however_they_nest() {
    let mut world = after("set n to 4");
    for (sum, result) in [
        ("20 - (9 - (Q.n - 1))", 14.0),
        ("(1 + 8) / (5 - 3)", 4.0),
        ("(1 + 8) / (Q.n - 2)", 4.5),
        ("3 - -Q.n", 7.0),
        ("-(2 * 3) / -4", 1.0),
        ("(Q.n > 1) / 2", 0.0),
        ("(1 < Q.n - 2) + 2 * (Q.n * 2 < 7)", 1.0),
    ] {
        world.console(&format!("set Q.x to {sum}")).unwrap();
        assert_eq!(variable(&world, "x"), result, "{sum}");
    }
}

#[test]
fn a_console_line_that_is_compiled_once_acts_on_each_world_alone() {
    let mut first = after("set n to 4");
    let mut second = first.clone();
    for _ in 0..2 {
        first.console("set Q.n to Q.n * 2").unwrap();
    }
    second.console("set Q.n to Q.n * 2").unwrap();
    assert_eq!([variable(&first, "n"), variable(&second, "n")], [16.0, 8.0]);
}

#[test]
fn an_effect_keeps_its_variables_when_its_run_fails() {
    let mut world = world("player.AddSpellNS Gift", "set n to n + 1\nset x to who.GetDead");
    world.frame(5.0).unwrap();
    world.frame(0.1).unwrap();
    assert_eq!(world.effect_variable(PLAYER, "n"), Some(2.0));
}

#[test]
fn a_quest_variable_is_set_by_its_name_and_an_unknown_name_is_an_error() {
    let mut world = world("", "");
    world.set_quest_variable("Q", "x", 2.5).unwrap();
    world.set_quest_variable("q", "N", 2.5).unwrap();
    assert_eq!(variable(&world, "x"), 2.5);
    assert_eq!(variable(&world, "n"), 2.0);

    for (quest, name) in [("Q", "missing"), ("Missing", "x")] {
        let error = world.set_quest_variable(quest, name, 1.0).unwrap_err();
        assert_eq!(error.to_string(), format!("the plugin has no variable `{quest}.{name}`"));
    }
}
