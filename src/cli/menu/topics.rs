//! The things that "Change how it plays" can change, and the question for each.

use anyhow::{Context, Result};

use super::ask::{self, Answer};
use super::draft::{Change, Draft};
use super::effects::Effects;
use crate::cli::output;
use crate::cli::settings_args::Assignment;
use crate::generate::Language;
use crate::generate::names::{BLUR_GAIN, PANT_GAIN, STAGGER_GAIN, TRIP_GAIN};
use crate::settings::{Given, Preset, Setting};
use crate::simulate::{Character, Figures, TUNED_SETTINGS, Trial, Tuner};

/// The longest run that can be asked for, in seconds. The simulator measures none over 600.
const LONGEST_RUN: f64 = 590.0;

#[derive(Clone)]
pub enum Topic {
    Difficulty,
    RunTime,
    /// Something that can be off, weak or normal, such as the blur.
    Strength(Setting),
    /// An option, which is on or off.
    Switch(Setting),
    Language,
}

/// The topics that apply to `draft`. A user's templates may lack some of the settings.
pub fn topics_of(draft: &Draft) -> Vec<Topic> {
    // The other topics belong to the scripts.
    if draft.is_settings_only {
        return vec![Topic::Difficulty];
    }
    let table = &draft.templates.table;
    let mut topics = vec![Topic::Difficulty, Topic::RunTime];
    for name in [BLUR_GAIN, PANT_GAIN, TRIP_GAIN] {
        if let Some(setting) = table.named(name) {
            topics.push(Topic::Strength(setting.clone()));
        }
    }
    for group in table.groups.iter().filter(|group| group.is_options()) {
        for switch in group.settings.iter().filter(|setting| setting.is_switch()) {
            let mut switch = switch.clone();
            // Only what the game's own menu shows has a label. A group of one is named for its setting.
            if switch.label.is_none() && group.settings.len() == 1 {
                switch.label = Some(capitalised(group.title.trim_start_matches("Options: ")));
            }
            topics.push(Topic::Switch(switch));
        }
    }
    topics.push(Topic::Language);
    topics
}

impl Topic {
    /// Returns the topic with the present choice, as in "Blur: off". `effects` is `None` if the
    /// simulator cannot run the draft.
    pub fn line(&self, draft: &Draft, effects: Option<&Effects>) -> String {
        match self {
            Self::Difficulty => format!("Difficulty: {}", draft.settings.preset.name()),
            Self::RunTime => match effects {
                Some(effects) => format!("How long I can run: for {}", effects.run_time()),
                None => "How long I can run".to_owned(),
            },
            Self::Strength(setting) => {
                format!("{}: {}", label(setting), strength_in_words(setting, draft))
            }
            Self::Switch(setting) => {
                let state = if is_on(setting, draft) { "on" } else { "off" };
                format!("{}: {state}", label(setting))
            }
            Self::Language => format!("Language: {}", draft.language.own_name()),
        }
    }

    pub fn ask(&self, draft: &Draft, character: Character) -> Result<Change> {
        match self {
            Self::Difficulty => ask_difficulty(draft).map(Change::Preset),
            Self::RunTime => ask_run_time(draft, character),
            Self::Strength(setting) => ask_strength(setting, draft),
            Self::Switch(setting) => ask_switch(setting, draft),
            Self::Language => ask_language(draft).map(Change::Language),
        }
    }
}

/// A setting with no label is shown by its meaning, since its name would tell a player nothing.
fn label(setting: &Setting) -> String {
    setting.label.clone().unwrap_or_else(|| capitalised(&setting.meaning))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

fn is_on(setting: &Setting, draft: &Draft) -> bool {
    draft.settings.of(setting).value != 0.0
}

fn strength_in_words(setting: &Setting, draft: &Draft) -> &'static str {
    let value = draft.settings.of(setting).value;
    let usual = draft.usual_value(setting).unwrap_or(value);
    if value == 0.0 {
        "off"
    } else if value < usual {
        "weak"
    } else if value > usual {
        "strong"
    } else {
        "normal"
    }
}

pub fn ask_difficulty(draft: &Draft) -> Result<Preset> {
    let mut answers = Vec::new();
    for preset in Preset::ALL {
        answers.push(Answer::new(format!("{}: {}", preset.name(), preset.summary()), preset));
    }
    ask::one("Which difficulty?", answers, |preset| *preset == draft.settings.preset)
}

pub fn ask_language(draft: &Draft) -> Result<Language> {
    let answers = Language::ALL.map(|language| Answer::new(language.own_name(), language));
    let is_present = |language: &Language| *language == draft.language;
    ask::one("Which language is your game in?", answers.into(), is_present)
}

fn ask_switch(setting: &Setting, draft: &Draft) -> Result<Change> {
    let answers =
        vec![Answer::new(format!("On: {}", setting.meaning), true), Answer::new("Off", false)];
    let was_on = is_on(setting, draft);
    let turns_on = ask::one("On or off?", answers, |answer| *answer == was_on)?;
    if turns_on == was_on {
        return Ok(Change::Values(Vec::new()));
    }
    let value = if turns_on { "on" } else { "off" };
    Ok(Change::Values(vec![Assignment::new(&setting.name, value)]))
}

#[derive(Clone, Copy, PartialEq)]
enum Strength {
    Off,
    Weak,
    Normal,
}

fn ask_strength(setting: &Setting, draft: &Draft) -> Result<Change> {
    let answers = vec![
        Answer::new("Off", Strength::Off),
        Answer::new("Weak (half)", Strength::Weak),
        Answer::new("Normal", Strength::Normal),
    ];
    let present = if is_on(setting, draft) { Strength::Normal } else { Strength::Off };
    let strength = ask::one(&format!("{}?", label(setting)), answers, |answer| *answer == present)?;

    let mut settings = vec![setting];
    // To a player, a stagger is a kind of trip.
    if setting.name == TRIP_GAIN {
        settings.extend(draft.templates.table.named(STAGGER_GAIN));
    }
    let mut values = Vec::new();
    for setting in settings {
        let value = match strength {
            Strength::Off => Given::Number(0.0),
            Strength::Weak => Given::Number(draft.usual_value(setting)? / 2.0),
            Strength::Normal => Given::Default,
        };
        values.push(Assignment::new(&setting.name, value));
    }
    Ok(Change::Values(values))
}

enum RunTime {
    Seconds(f64),
    Typed,
    Usual,
}

fn ask_run_time(draft: &Draft, character: Character) -> Result<Change> {
    loop {
        let answers = vec![
            Answer::new("30 seconds", RunTime::Seconds(30.0)),
            Answer::new("1 minute", RunTime::Seconds(60.0)),
            Answer::new("2 minutes", RunTime::Seconds(120.0)),
            Answer::new("Another time", RunTime::Typed),
            Answer::new("As the difficulty gives", RunTime::Usual),
        ];
        let seconds = match ask::one("How long should a run last?", answers, |_| true)? {
            RunTime::Seconds(seconds) => Some(seconds),
            RunTime::Typed => ask::unless_back(ask_seconds())?,
            RunTime::Usual => return Ok(forget_tuning(draft)),
        };
        if let Some(seconds) = seconds {
            return tune_for_run(draft, character, seconds);
        }
    }
}

fn ask_seconds() -> Result<f64> {
    loop {
        let answer = ask::text("How many seconds?")?;
        let number = answer.trim().trim_end_matches("seconds").trim_end_matches('s').trim_end();
        match number.parse() {
            Ok(seconds) if (1.0..=LONGEST_RUN).contains(&seconds) => return Ok(seconds),
            _ => output::warning(&format!("type a number from 1 to {LONGEST_RUN}, such as 45")),
        }
    }
}

/// Finds the values with which the character runs for `seconds`, or comes nearest to that.
fn tune_for_run(draft: &Draft, character: Character, seconds: f64) -> Result<Change> {
    let tuner = Tuner {
        start: &draft.settings,
        templates: &draft.templates,
        trial: Trial::running(character),
        goals: Figures { runs_for: Some(seconds), ..Figures::default() },
    };
    let tuned = tuner.tune().context("the time of a run cannot be worked out")?;
    let mut values = Vec::new();
    for name in TUNED_SETTINGS.concat() {
        let value = tuned.value_of(name)?;
        if value != draft.settings.value_of(name)? {
            values.push(Assignment::new(name, value));
        }
    }
    Ok(Change::Values(values))
}

fn forget_tuning(draft: &Draft) -> Change {
    let tuned_names = TUNED_SETTINGS.concat();
    let mut values = Vec::new();
    for chosen in draft.chosen_values() {
        if tuned_names.contains(&chosen.name.as_str()) {
            values.push(Assignment::new(&chosen.name, Given::Default));
        }
    }
    Change::Values(values)
}
