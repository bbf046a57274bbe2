//! Reports the results of the self-test, which a player runs in the game with
//! `startQuest aaRFSelfTest`.
//!
//! The quest has a variable for each check, and writes each to OBSE's log when it ends. A result
//! is taken from the log, or else from the newest save.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use crate::base::files::{self, shown};
use crate::base::text::{self, is_name};
use crate::generate::{SelfTestCheck, Templates};
use crate::install::choices::Choices;
use crate::install::finding::{Code, Finding};
use crate::install::setup::Setup;

// These are the values of a check's variable. It is 0 if the check was not run.
const PASSED: f64 = 1.0;
const FAILED: f64 = 2.0;
/// Magic or healing acted on the player, so the check proves nothing.
const DISTURBED: f64 = 3.0;

/// In the log, a check's name and its value follow this.
const LOG_PREFIX: &str = "Realistic Fatigue self-test: ";
const LOG_LIMIT_MB: u64 = 64;
/// The most different checks in the log. One script has room for far fewer.
const MOST_LOGGED_CHECKS: usize = 1000;

struct CheckResult {
    name: String,
    value: f64,
    /// What a failure means. This is `None` if no feature declares the check.
    meaning: Option<String>,
}

enum Log {
    /// The name and the last value of each check.
    Values(Vec<(String, f64)>),
    /// The limit, in words, that kept the log from being read.
    PastLimit(String),
}

/// `in_save` gives the value of a variable of the quest in the newest save.
pub fn findings(setup: &Setup, in_save: impl Fn(&str) -> f64) -> Result<Vec<Finding>> {
    let mut results = Vec::new();
    for SelfTestCheck { name, meaning } in declared_checks(setup)? {
        let value = in_save(&name.0);
        results.push(CheckResult { name: name.0, value, meaning: Some(meaning.0) });
    }

    let mut findings = Vec::new();
    if let Some(path) = setup.root.find_existing("obse.log")? {
        match read_log(&path)? {
            Log::Values(logged) => merge(&mut results, logged),
            Log::PastLimit(limit) => findings.push(Finding::warning(
                Code::SelfTestLogTooLarge,
                format!("{} is past the limit of {limit}, so it was not read.", shown(&path)),
                "Delete that file, run the self-test again, and check again.",
            )),
        }
    }
    findings.extend(explain(&results));
    Ok(findings)
}

/// Returns the checks of the installed templates, and then any other built-in ones. A user's copy
/// of a feature may be older than `[[check]]`, and still run the built-in checks.
fn declared_checks(setup: &Setup) -> Result<Vec<SelfTestCheck>> {
    let mut candidates = Vec::new();
    // Other parts of `check` report a record or templates that cannot be read.
    if let Ok(Some(mut choices)) = Choices::installed(setup)
        && choices.templates_folder().is_some()
        && let Ok(installed) = choices.templates()
    {
        candidates = installed.self_test_checks();
    }
    candidates.extend(Templates::built_in()?.self_test_checks());

    let mut checks: Vec<SelfTestCheck> = Vec::new();
    for candidate in candidates {
        if !checks.iter().any(|check| check.name.0.eq_ignore_ascii_case(&candidate.name.0)) {
            checks.push(candidate);
        }
    }
    Ok(checks)
}

fn read_log(path: &Path) -> Result<Log> {
    let Some(metadata) = files::metadata(path)? else {
        return Ok(Log::Values(Vec::new()));
    };
    if metadata.len() > LOG_LIMIT_MB << 20 {
        return Ok(Log::PastLimit(format!("{LOG_LIMIT_MB} MB")));
    }
    let log = text::from_game(&files::read(path, LOG_LIMIT_MB)?);
    Ok(match logged_values(&log) {
        Some(values) => Log::Values(values),
        None => Log::PastLimit(format!("{MOST_LOGGED_CHECKS} different checks")),
    })
}

/// Returns each check's name and last value in `log`, or `None` if it has too many checks.
fn logged_values(log: &str) -> Option<Vec<(String, f64)>> {
    let mut values = Vec::new();
    let mut position_by_name = HashMap::new();
    for (name, value) in log.lines().filter_map(parse_line) {
        let position = *position_by_name.entry(name).or_insert(values.len());
        match values.get_mut(position) {
            Some((_, earlier_value)) => *earlier_value = value,
            None => values.push((name.to_owned(), value)),
        }
        if values.len() > MOST_LOGGED_CHECKS {
            return None;
        }
    }
    Some(values)
}

fn parse_line(line: &str) -> Option<(&str, f64)> {
    let (_, rest) = line.split_once(LOG_PREFIX)?;
    let mut words = rest.split_whitespace();
    let name = words.next().filter(|name| is_name(name))?;
    let value = words.next()?.parse().ok()?;
    Some((name, value))
}

/// Puts the log's values in the place of the save's, and adds the checks that only the log has.
fn merge(results: &mut Vec<CheckResult>, logged: Vec<(String, f64)>) {
    for (name, value) in logged {
        match results.iter_mut().find(|result| result.name.eq_ignore_ascii_case(&name)) {
            Some(declared) => declared.value = value,
            None => results.push(CheckResult { name, value, meaning: None }),
        }
    }
}

fn explain(results: &[CheckResult]) -> Vec<Finding> {
    let with_value = |value: f64| results.iter().filter(move |result| result.value == value);
    let mut findings: Vec<Finding> = with_value(FAILED).map(failure).collect();

    let passed = with_value(PASSED).count();
    let tried = passed + with_value(FAILED).count();
    if tried > 0 {
        findings.push(Finding::note(
            Code::SelfTestSummary,
            format!("In the last self-test, {passed} of {tried} passed."),
        ));
    }

    let disturbed: Vec<&str> = with_value(DISTURBED).map(|result| result.name.as_str()).collect();
    if !disturbed.is_empty() {
        findings.push(Finding::note(
            Code::SelfTestDisturbed,
            format!(
                "Left untried, because your fatigue was under a spell or your health changed: {}. \
             Run the self-test again once that has ended.",
                disturbed.join(", ")
            ),
        ));
    }
    findings
}

fn failure(result: &CheckResult) -> Finding {
    let name = &result.name;
    let message = match &result.meaning {
        Some(meaning) => format!("The self-test {name} failed: {meaning}."),
        None => format!("The self-test {name} failed. No feature says what that means."),
    };
    let remedy =
        "Run the self-test again with no other mod active. If it still fails, please report it.";
    Finding::warning(Code::SelfTestFailed, message, remedy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_whole_line_of_each_check_counts() {
        let lines = ["first 1", "second 2 more", "first 2", "second", "third x", "\u{1B}[2J 2"];
        let log = lines.map(|line| format!("12:00 {LOG_PREFIX}{line}\r\nother 1\r\n")).concat();
        let expected = [("first".to_owned(), 2.0), ("second".to_owned(), 2.0)];
        assert_eq!(logged_values(&log).unwrap(), expected);
    }

    #[test]
    fn a_log_may_have_a_thousand_different_checks() {
        let log = |count| (0..count).map(|n| format!("{LOG_PREFIX}my{n} 1\n")).collect::<String>();
        assert_eq!(logged_values(&log(1000).repeat(2)).unwrap().len(), 1000);
        assert_eq!(logged_values(&log(1001)), None);
    }
}
