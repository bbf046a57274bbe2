//! The results of `startQuest aaRFSelfTest`, from OBSE's log or else from a save.

use anyhow::Result;

use crate::base::files;
use crate::base::text;
use crate::install::finding::Finding;
use crate::install::setup::Setup;

const PASSED: f64 = 1.0;
const FAILED: f64 = 2.0;
/// Magic or healing acted on the player, so the check proves nothing.
const DISTURBED: f64 = 3.0;
const LOG_LIMIT_MB: u64 = 64;

/// The variable of each check, and what its failure means.
const CHECKS: [(&str, &str); 16] = [
    ("iniRan", "the game did not run the INI to its end, so the plugin's own values apply"),
    ("settingsTake", "the mod cannot change the game's settings, or another mod changes them back"),
    ("speedAndWeight", "OBSE's speed modifier does not work, so keep slowing and sprinting off"),
    (
        "references",
        "the game does not compare references as the scripts expect, so staggers may not end",
    ),
    ("onPlayer", "the mod's ability does not run on you, so load and wounds do not tire you"),
    ("onNeighbour", "nobody near you has the mod's ability, so others do not tire"),
    ("limitHolds", "wounds did not hold your fatigue at its limit"),
    (
        "returnRate",
        "fatigue returned faster or slower than the settings say; a spell or another mod may act on it",
    ),
    ("burnRate", "a burn took fatigue too fast or too slowly"),
    ("tripFalls", "fatigue below 0 did not knock you down, so trips do nothing"),
    ("tripEnds", "you did not get up after a trip, so set tripGain to 0"),
    ("staggerEnds", "a stagger did not end, so set staggerGain to 0"),
    ("drinksLast", "ale and wine leave no effect that the mod can see, so keep needDrink off"),
    (
        "lineIsSaid",
        "a person near you did not say the silent line, or has no voice files, so lips will not move",
    ),
    ("spellLands", "the spell of fright missed you, or hit another, so set frightPenalty to 0"),
    ("spellEnds", "the spell of fright could not be ended early, so set frightPenalty to 0"),
];

/// `in_save` gives a variable of the quest.
pub fn findings(setup: &Setup, in_save: impl Fn(&str) -> f64) -> Result<Vec<Finding>> {
    let mut log = String::new();
    if let Some(path) = setup.root.find_existing("obse.log")?
        && files::metadata(&path)?.is_some_and(|it| it.len() <= LOG_LIMIT_MB << 20)
    {
        log = text::from_game(&files::read(&path, LOG_LIMIT_MB)?);
    }
    let in_log = |name: &str| {
        let (_, rest) = log.rsplit_once(&format!("Realistic Fatigue self-test: {name} "))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    let results = CHECKS
        .map(|(name, meaning)| (name, meaning, in_log(name).unwrap_or_else(|| in_save(name))));
    let count = |result| results.iter().filter(|it| it.2 == result).count();
    let failure = |(name, meaning, _): &(&str, &str, f64)| {
        Finding::warning(
            format!("The self-test {name} failed: {meaning}."),
            "Try it again with no other mod active. If it still fails, please report it.",
        )
    };
    let mut findings = Vec::from_iter(results.iter().filter(|it| it.2 == FAILED).map(failure));
    let (passed, tried) = (count(PASSED), count(PASSED) + count(FAILED));
    findings.extend(
        (tried > 0)
            .then(|| Finding::note(format!("In the last self-test, {passed} of {tried} passed."))),
    );
    let mut untried = Vec::new();
    for (name, _, result) in results {
        if result == DISTURBED {
            untried.push(name);
        }
    }
    if !untried.is_empty() {
        findings.push(Finding::note(format!(
            "Left untried, because your fatigue was under a spell or your health changed: {}. \
             Run the self-test again once that has ended.",
            untried.join(", ")
        )));
    }
    Ok(findings)
}
