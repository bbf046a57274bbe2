//! The codes by which programs tell the findings of `check` apart.

use std::collections::BTreeSet;

use rf_gen::internals::install::Code;

use crate::games::INI;
use crate::sandbox::Sandbox;

/// Only `install` and `uninstall` give these, and they print no codes.
const NEVER_FROM_CHECK: &[Code] = &[
    Code::Mo2Open,
    Code::Mo2OtherProfiles,
    Code::VortexManagesGame,
    Code::NeededAsMaster,
    Code::SettingsInBashedPatch,
    Code::ReplacedCopyMissing,
];

/// Returns the name of each code that `check` can print.
pub fn codes_of_check() -> BTreeSet<String> {
    let codes = Code::ALL.iter().filter(|code| !NEVER_FROM_CHECK.contains(code));
    codes.map(|code| serde_json::json!(code).as_str().unwrap().to_owned()).collect()
}

#[test]
fn no_code_changes_its_name() {
    // Add a new code to this file. Never change or remove a line of it.
    let pinned = include_str!("../../fixtures/finding-codes.txt");
    assert_eq!(codes_of_check(), pinned.lines().map(str::to_owned).collect());
}

#[test]
fn the_manual_lists_every_code() {
    let page = include_str!("../../docs/findings.md");
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `"));
    let listed = rows.map(|row| row.split('`').next().unwrap().to_owned());
    assert_eq!(codes_of_check(), listed.collect());
}

#[test]
fn each_finding_has_its_code_in_json() {
    let sandbox = Sandbox::installed();
    let report = sandbox.remove(&[INI]).in_game("check --format json").json();
    assert_eq!(report["findings"][0]["code"], "ini_missing");
    assert_eq!(report["findings"][1]["code"], "not_played_yet");
}
