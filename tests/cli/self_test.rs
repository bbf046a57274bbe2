//! How `check` explains the results of the self-test.

use rf_gen::internals::generate::Templates;

use crate::sandbox::Sandbox;

const LOG: &str = "game/obse.log";

fn log_of(results: &[&str]) -> String {
    results.iter().map(|result| format!("Realistic Fatigue self-test: {result}\r\n")).collect()
}

fn installed_with(manifest_path: &str, manifest: &str) -> Sandbox {
    let sandbox = Sandbox::with_game();
    sandbox.write(manifest_path, manifest).in_game("install --templates mine").ok();
    sandbox
}

#[test]
fn the_features_declare_exactly_the_checks_that_the_script_logs() {
    let sandbox = Sandbox::new();
    sandbox.run("build").ok();
    let plugin = String::from_utf8_lossy(&sandbox.read("dist/RealisticFatigue.esp")).into_owned();
    let after_prefixes = plugin.split("DBG_echo \"Realistic Fatigue self-test: ").skip(1);
    let mut logged: Vec<&str> =
        after_prefixes.map(|rest| rest.split(' ').next().unwrap()).collect();
    logged.sort();

    let checks = Templates::built_in().unwrap().self_test_checks();
    let mut declared: Vec<&str> = checks.iter().map(|check| check.name.0.as_str()).collect();
    declared.sort();
    assert!(logged.contains(&"iniRan"));
    assert_eq!(declared, logged);
}

#[test]
fn a_failed_check_that_no_feature_declares_is_still_reported() {
    let sandbox = Sandbox::installed();
    let checked = sandbox.write(LOG, log_of(&["iniRan 1", "myCheck 2"])).in_game("check");
    checked.says("The self-test myCheck failed.").says("1 of 2 passed").omits("Nothing is wrong");
}

#[test]
fn a_users_check_is_explained_in_their_words() {
    let manifest = "[[check]]\nname = 'myCheck'\nmeaning = 'the rain is dry'";
    let sandbox = installed_with("mine/rain/feature.toml", manifest);
    let checked = sandbox.write(LOG, log_of(&["myCheck 2"])).in_game("check");
    checked.says("The self-test myCheck failed: the rain is dry.").says("0 of 1 passed");
}

#[test]
fn a_copy_of_a_feature_that_declares_no_checks_gets_the_built_in_meanings() {
    let sandbox = installed_with("mine/fright/feature.toml", "");
    let checked = sandbox.write(LOG, log_of(&["spellEnds 2"])).in_game("check");
    checked.says("spellEnds failed: the spell of fright");
}

#[test]
fn a_log_past_its_limit_is_named() {
    let sandbox = Sandbox::installed();
    sandbox.write(LOG, "");
    let log = std::fs::File::options().write(true).open(sandbox.path(LOG)).unwrap();
    log.set_len((64 << 20) + 1).unwrap();
    drop(log);
    sandbox.in_game("check").says("obse.log is past the limit of 64 MB").omits("Nothing is wrong");
}

#[test]
fn a_check_needs_a_plain_name_and_a_meaning_of_one_line() {
    for (keys, remedy) in [
        ("name = 'my check'\nmeaning = 'a'", "plain letters and digits"),
        ("name = 'myCheck'\nmeaning = \"a\\nb\"", "one line"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("mine/rain/feature.toml", format!("[[check]]\n{keys}"));
        sandbox.run("derive --templates mine").fails("mine/rain/feature.toml").complains(remedy);
    }
}
