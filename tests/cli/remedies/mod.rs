//! Every remedy that `check` gives ends its finding.
//!
//! Each case makes a game with a fault, does what the remedy says, and checks again. A shell runs
//! the commands as they are printed. For what a player does in the game or in a mod manager, a case
//! writes the files that would result.

mod game;
mod ini;
mod managers;
mod plugins;
mod saves;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::finding_codes::codes_of_check;
use crate::games::LIST;
use crate::sandbox::{RF_GEN, Run, Sandbox};

const IN_GAME: &str = "--game game --user-dir me";
const IN_INSTANCE: &str = "--mo2 mo2 --user-dir me";

/// These notes only inform, and have no remedy.
const WITHOUT_REMEDY: [&str; 7] = [
    "plugin_merged",
    "ini_advanced_mode",
    "ini_edits_not_checked",
    "not_played_yet",
    "mod_ran",
    "self_test_summary",
    "self_test_disturbed",
];

struct Case {
    code: &'static str,
    /// The flags that tell `check` where the game is.
    flags: &'static str,
    /// Makes the game that has the fault.
    game: fn() -> Sandbox,
    steps: &'static [Step],
}

enum Step {
    /// Runs the command in the remedy.
    RunCommand,
    /// Runs the `check` in the remedy, in place of the first one.
    CheckAsPrinted,
    /// The remedy must have these words, and the function does what they say.
    ByHand(&'static str, fn(&Sandbox)),
    /// The remedy must have these words, and the next `check` also gets these flags.
    Give(&'static str, &'static str),
}

#[test]
fn every_code_with_a_remedy_has_a_case() {
    let tables = [game::CASES, ini::CASES, managers::CASES, plugins::CASES, saves::CASES];
    let with_case = tables.into_iter().flatten().map(|case| case.code);
    let covered: BTreeSet<String> = with_case.chain(WITHOUT_REMEDY).map(str::to_owned).collect();
    assert_eq!(covered, codes_of_check());
}

fn follow_each(cases: &[Case]) {
    let mut failed = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        if std::panic::catch_unwind(|| follow(case)).is_err() {
            failed.push(format!("case {index}, {}", case.code));
        }
    }
    assert!(failed.is_empty(), "{failed:#?}");
}

fn follow(case: &Case) {
    let sandbox = (case.game)();
    let mut check = format!("rf-gen check {}", case.flags);
    let before = findings(&sandbox, &check);
    let finding = before.iter().find(|finding| finding["code"] == case.code);
    let finding = finding.unwrap_or_else(|| panic!("no {} in {before:#?}", case.code));
    let remedy = finding["remedy"].as_str().unwrap();
    for step in case.steps {
        match step {
            Step::RunCommand => _ = in_shell(&sandbox, command_in(remedy)).ok(),
            Step::CheckAsPrinted => check = command_in(remedy).to_owned(),
            Step::ByHand(words, act) => {
                assert!(remedy.contains(words), "no {words:?} in {remedy:?}");
                act(&sandbox);
            }
            Step::Give(words, flags) => {
                assert!(remedy.contains(words), "no {words:?} in {remedy:?}");
                check = format!("{check} {flags}");
            }
        }
    }
    let after = findings(&sandbox, &check);
    let remains = after.iter().any(|finding| finding["code"] == case.code);
    assert!(!remains, "{remedy:?} left {after:#?}");
}

fn findings(sandbox: &Sandbox, check: &str) -> Vec<Value> {
    let run = in_shell(sandbox, &format!("{check} --format json"));
    let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let findings = report["findings"].as_array().unwrap().clone();
    for finding in &findings {
        let is_exempt = WITHOUT_REMEDY.iter().any(|code| finding["code"] == *code);
        assert!(!is_exempt || finding["remedy"].is_null(), "{finding} needs a case");
    }
    findings
}

fn command_in(remedy: &str) -> &str {
    let command = remedy.split('`').find(|part| part.starts_with("rf-gen "));
    command.unwrap_or_else(|| panic!("no command in {remedy:?}"))
}

fn in_shell(sandbox: &Sandbox, line: &str) -> Run {
    let folder = Path::new(RF_GEN).parent().unwrap();
    sandbox.command("/bin/sh").env("PATH", folder).args(["-c", line]).output().unwrap().into()
}

/// Returns a game with the mod installed, after `change`.
fn installed_and(change: impl FnOnce(&Sandbox)) -> Sandbox {
    let sandbox = Sandbox::installed();
    change(&sandbox);
    sandbox
}

/// Takes a plugin off the game's list of active plugins.
fn deactivate(sandbox: &Sandbox, name: &str) {
    let list = String::from_utf8_lossy(&sandbox.read(LIST)).into_owned();
    sandbox.write(LIST, list.replace(&format!("{name}\r\n"), ""));
}
