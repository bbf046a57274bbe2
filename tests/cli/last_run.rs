//! What `check` learns from the newest save.

use serde_json::json;

use crate::games::{INI, SAVES};
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

pub const RAN: [(&str, f64); 4] = [
    ("fQuestDelayTime", 0.001),
    ("fatigueBurn", 6.5),
    ("encumbMult", 1.6_f32 as f64),
    ("runMult", 4.0),
];

pub type Variables<'v> = &'v [(&'v str, f64)];

/// A quest of the mod and its script, each given by the low byte of its FormID.
#[derive(Clone, Copy)]
pub struct Quest {
    id: u32,
    script: u32,
}

pub const MAIN: Quest = Quest { id: 0x00, script: 0x08 };
pub const CHOICES: Quest = Quest { id: 0x81, script: 0x82 };
const SELF_TEST: Quest = Quest { id: 0x85, script: 0x86 };

/// Looks up the index of a variable in the list that every release keeps to.
fn index(script: u32, variable: &str) -> u32 {
    let start = format!("017F00{script:02X} ");
    let end = format!(" {variable}");
    let mut lines = include_str!("../../fixtures/identities.txt").lines();
    lines.find_map(|line| line.strip_prefix(&start)?.strip_suffix(&end)).unwrap().parse().unwrap()
}

fn quest_data(script: u32, variables: Variables) -> Vec<u8> {
    let flags_and_one_stage = [1, 1, 10, 1, 1, 0, 0, 0, 0, 0];
    let count = [variables.len() as u8 + 1, 0];
    let reference = [9, 0, 0, 0xF0, 1, 0, 0, 0];
    let mut data = [&flags_and_one_stage[..], &count, &reference].concat();
    for (name, value) in variables {
        data.extend([&index(script, name).to_le_bytes()[..], &value.to_le_bytes()].concat());
    }
    [data, vec![0]].concat()
}

pub fn played(is_active: bool, variables: Variables) -> Sandbox {
    played_quests(is_active, &[(MAIN, variables)])
}

/// Returns a game whose save was made a day after the install, with OBSE running.
pub fn played_quests(is_active: bool, quests: &[(Quest, Variables)]) -> Sandbox {
    let sandbox = Sandbox::installed();
    sandbox.edit(INI, "fatigueBurn to 8", "fatigueBurn to 6.5");
    save_game(&sandbox, is_active, quests);
    sandbox
}

/// Makes the newest save, and dates it a day after the install.
pub fn save_game(sandbox: &Sandbox, is_active: bool, quests: &[(Quest, Variables)]) {
    let mut save = TestSave::default();
    save.plugins.push("Other.esp");
    if is_active {
        save.plugins.push("realisticfatigue.esp");
    }
    for (quest, variables) in quests {
        let data = quest_data(quest.script, variables);
        save.records.push((0x027F_0000 + quest.id, 59, 0x1800_0004, data));
    }
    sandbox.write(&format!("{SAVES}/quicksave.ess"), save.bytes()).write("game/obse.log", "");
    for (name, day) in
        [(INI, 1), ("game/rf-gen-install/record.json", 1), (&format!("{SAVES}/quicksave.ess"), 2)]
    {
        sandbox.date(name, day);
    }
}

pub fn ran_with(variable: (&str, f64)) -> Sandbox {
    played(true, &[&RAN[..], &[variable]].concat())
}

#[test]
fn a_save_proves_that_the_mod_ran_and_with_which_settings() {
    let sandbox = ran_with(("iniLoaded", 1.0));
    sandbox.in_game("check").ok().prints(&[
        "Checked game",
        "",
        "   note: The mod ran in quicksave.ess with fatigueBurn 6.5, encumbMult 1.6, runMult 4.",
        "",
        "Nothing is wrong.",
    ]);
    let report = sandbox.in_game("check --format json").ok().json();
    assert_eq!(
        report["last_run"]["settings"],
        json!({ "fatigueBurn": 6.5, "encumbMult": 1.6, "runMult": 4.0 })
    );
    assert_eq!([&report["can_work"], &report["last_run"]["read_ini"]], [true, true]);
    assert_eq!(report["findings"][0]["severity"], "note");

    sandbox
        .edit(INI, "to 6.5", "to 7")
        .in_game("check")
        .ok()
        .says("before your last change")
        .omits("warning");
    sandbox.date(INI, 1);
    sandbox
        .in_game("check")
        .ok()
        .says("gives fatigueBurn 7, but quicksave.ess is newer and has 6.5");
}

#[test]
fn each_way_of_not_running_is_told_apart() {
    played(false, &RAN).in_game("check").ok().says("was not active when quicksave.ess was saved");
    ran_with(("iniFailureTold", 1.0)).in_game("check").ok().says("the game could not read");
    ran_with(("iniTriesLeft", 2.0)).in_game("check").ok().says("Nothing is wrong");
    let sandbox = played(true, &[]);
    sandbox.in_game("check").ok().says("its scripts had not started");
    sandbox.date("game/rf-gen-install/record.json", 3);
    sandbox.in_game("check").ok().says("No save has been made since the install").omits("warning");
}

#[test]
fn the_self_tests_results_are_read_from_the_log() {
    let sandbox = ran_with(("iniLoaded", 1.0));
    let log = "Realistic Fatigue self-test: tripEnds 1\r\nRealistic Fatigue self-test: iniRan 1\r\n\
               Realistic Fatigue self-test: tripEnds 2\r\nRealistic Fatigue self-test: onNeighbour 0\r\n";
    let checked = sandbox.write("game/obse.log", log).in_game("check").ok();
    checked.says("The self-test tripEnds failed: you did not get up").says("1 of 2 passed");
}

#[test]
fn checks_that_magic_disturbed_are_named_and_not_counted() {
    let results = [("iniRan", 1.0), ("returnRate", 3.0), ("burnRate", 3.0)];
    let checked = played_quests(true, &[(MAIN, &RAN), (SELF_TEST, &results)]).in_game("check").ok();
    checked.says("1 of 1 passed").says("returnRate, burnRate").omits("failed");
}

#[test]
fn with_none_in_the_log_they_are_read_from_the_save() {
    let results = [("iniRan", 1.0), ("lineIsSaid", 2.0)];
    let checked = played_quests(true, &[(MAIN, &RAN), (SELF_TEST, &results)]).in_game("check").ok();
    checked.says("The self-test lineIsSaid failed").says("1 of 2 passed");
}

#[test]
fn a_choice_in_the_games_menu_is_not_taken_for_another_ini() {
    let main = [&RAN[..], &[("iniLoaded", 1.0)]].concat();
    let others = [("encumbMultInIni", 1.6), ("runMultInIni", 4.0)];
    for (in_ini, in_save) in [("3", &[("fatigueBurnInIni", 3.0)][..]), ("0", &[])] {
        let sandbox =
            played_quests(true, &[(MAIN, &main), (CHOICES, &[&others, in_save].concat())]);
        sandbox.edit(INI, "to 6.5", &format!("to {in_ini}")).date(INI, 1);
        sandbox.in_game("check").ok().says("with fatigueBurn 6.5").omits("is newer");
    }
}
