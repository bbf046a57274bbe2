//! The remedies for what the newest save and the self-test show.

use super::Step::{ByHand, Give, RunCommand};
use super::{Case, IN_GAME, follow_each, installed_and};
use std::fs::File;

use crate::games::SAVES;
use crate::last_run::{CHOICES, MAIN, RAN, played, played_quests, ran_with, save_game};
use crate::mod_organizer::{in_instance, with_instance};
use crate::plugins::plugin;
use crate::repairs::with_max;
use crate::sandbox::Sandbox;
use crate::saves::TestSave;

#[test]
fn each_remedy_ends_its_finding() {
    follow_each(CASES);
}

pub(super) const CASES: &[Case] = &[
    Case {
        code: "saves_not_found",
        flags: "--mo2 mo2",
        game: installed_in_instance,
        steps: &[Give("give --user-dir", "--user-dir me")],
    },
    Case {
        code: "save_unreadable",
        flags: IN_GAME,
        game: with_damaged_save,
        steps: &[ByHand("wait ten seconds, save", play_and_save)],
    },
    Case {
        code: "drain_in_save",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(&format!("{SAVES}/Zoe's $1.ess"), TestSave::drained(40.0).bytes());
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "drain_in_save",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                sandbox.write(&format!("{SAVES}/a.ess"), with_max(-30.0, &[]).bytes());
            })
        },
        steps: &[RunCommand],
    },
    Case {
        code: "inactive_in_save",
        flags: IN_GAME,
        game: || played(false, &RAN),
        steps: &[ByHand("wait ten seconds, save", play_and_save)],
    },
    Case {
        code: "scripts_not_started",
        flags: IN_GAME,
        game: || played(true, &[]),
        steps: &[ByHand("wait ten seconds, save", play_and_save)],
    },
    Case {
        code: "ini_not_read",
        flags: IN_GAME,
        game: || ran_with(("iniFailureTold", 1.0)),
        steps: &[ByHand("wait ten seconds, save", play_and_save)],
    },
    Case {
        code: "ini_differs_from_save",
        flags: IN_GAME,
        game: saved_with_other_values,
        steps: &[ByHand("wait ten seconds, save", play_and_save)],
    },
    Case {
        code: "needs_twice",
        flags: IN_GAME,
        game: with_hunger_from_the_games_menu,
        steps: &[ByHand("menu in the game, and save", play_and_save)],
    },
    Case {
        code: "self_test_failed",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                log_self_test(sandbox, "tripEnds 2");
            })
        },
        steps: &[ByHand("Run the self-test again", |sandbox| {
            log_self_test(sandbox, "tripEnds 1");
        })],
    },
    Case {
        code: "self_test_log_too_large",
        flags: IN_GAME,
        game: || {
            installed_and(|sandbox| {
                File::create(sandbox.path(LOG)).unwrap().set_len(65 << 20).unwrap();
            })
        },
        steps: &[ByHand("Delete that file", |sandbox| {
            sandbox.remove(&[LOG]);
        })],
    },
];

const LOG: &str = "game/obse.log";

/// Makes the save that the game would, with the mod running and its INI read.
fn play_and_save(sandbox: &Sandbox) {
    let variables = [&RAN[..], &[("iniLoaded", 1.0)]].concat();
    save_game(sandbox, true, &[(MAIN, &variables)]);
}

fn log_self_test(sandbox: &Sandbox, result: &str) {
    sandbox.write(LOG, format!("Realistic Fatigue self-test: {result}\r\n"));
}

fn installed_in_instance() -> Sandbox {
    let sandbox = with_instance();
    in_instance(&sandbox, "install").ok();
    sandbox
}

fn with_damaged_save() -> Sandbox {
    let sandbox = Sandbox::installed();
    let save = format!("{SAVES}/old.ess");
    sandbox.write(&save, "TES4").date(&save, 1);
    sandbox
}

fn saved_with_other_values() -> Sandbox {
    let variables = [("fQuestDelayTime", 0.001), ("iniLoaded", 1.0), ("fatigueBurn", 3.0)];
    played(true, &variables)
}

fn with_hunger_from_the_games_menu() -> Sandbox {
    let sandbox = played_quests(true, &[(MAIN, &RAN), (CHOICES, &[("needFoodInForce", 1.0)])]);
    sandbox.activate("RealHunger.esp", plugin(&[], &[]));
    sandbox
}
