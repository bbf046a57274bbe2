//! The menu's questions about how the mod should play: a preset, options and the language.

use anyhow::Result;

use super::ask::{self, Answer};
use super::session::Menu;
use crate::base::files::shown;
use crate::cli::language_args::LanguageArgs;
use crate::cli::output::say;
use crate::cli::settings_args::{Assignment, SettingsArgs};
use crate::cli::simulate::{described, load_note, stamina_table};
use crate::generate::{Language, Templates};
use crate::install::Choices;
use crate::settings::{Preset, Setting, Settings};
use crate::simulate::{self, Character, Game, Stamina, Trial};

/// The answers, as flags for `install` or `package`.
#[derive(Default)]
pub struct Chosen {
    pub settings: SettingsArgs,
    pub language: LanguageArgs,
}

/// A preset, or the player's present settings, to start from.
struct Start {
    /// This is `None` for the present settings.
    preset: Option<Preset>,
    settings: Settings,
    stamina: Stamina,
}

impl Start {
    fn name(&self) -> &'static str {
        self.preset.map_or("yours", Preset::name)
    }
}

pub fn choose_settings(menu: &mut Menu, installed: Option<Choices>) -> Result<Chosen> {
    let present_language = installed.as_ref().map(|choices| choices.language).unwrap_or_default();
    say!(menu.out, "Trying each preset in the simulator. Please wait a moment.")?;
    let trial = Trial::running(character(menu)?);
    let starts = measure_starts(&trial, installed)?;
    let rows = starts.iter().map(|start| (start.name(), &start.stamina));
    writeln!(menu.out, "\n{}\n", stamina_table(rows))?;

    let start = choose_start(starts)?;
    let mut chosen = Chosen::default();
    chosen.settings.preset = start.preset;
    chosen.settings.set = choose_options(&start.settings)?;
    let language = choose_language(present_language)?;
    if language != present_language {
        chosen.language.language = Some(language);
    }
    Ok(chosen)
}

fn measure_starts(trial: &Trial, installed: Option<Choices>) -> Result<Vec<Start>> {
    let mut starts = Vec::new();
    if let Some(mut choices) = installed {
        let templates = choices.templates()?;
        let changes = choices.changes(&templates)?;
        let settings = Settings::resolve(&templates.table, choices.preset, &[changes])?;
        let (game, _) = Game::built(&settings, &templates)?;
        let stamina = simulate::stamina(trial, &game)?;
        starts.push(Start { preset: None, settings, stamina });
    }
    for measured in simulate::compare_presets(trial, &Preset::ALL, &Templates::built_in()?, None)? {
        let preset = Some(measured.settings.preset);
        starts.push(Start { preset, settings: measured.settings, stamina: measured.stamina });
    }
    Ok(starts)
}

/// Returns the character in the newest save, or else a beginner.
fn character(menu: &mut Menu) -> Result<Character> {
    let mut character = Character::BEGINNER;
    let mut whose = "a beginner".to_owned();
    if let Ok(save) = menu.game.newest_save()
        && let Ok(saved) = Character::from_save(&save, menu.game.plugins(None)?.as_ref())
    {
        character = saved.character;
        whose = format!("your character in {} ({})", shown(&save), load_note(&saved));
    }
    say!(menu.out, "In the simulator, for {whose}: {}", described(&character))?;
    Ok(character)
}

fn choose_start(starts: Vec<Start>) -> Result<Start> {
    let mut answers = Vec::new();
    for start in starts {
        let summary = start.preset.map_or("Keep the settings that you have.", Preset::summary);
        answers.push(Answer::new(format!("{}: {summary}", start.name()), start));
    }
    let is_usual = |start: &Start| start.preset.unwrap_or_default() == Preset::default();
    ask::one("How should it play?", answers, is_usual)
}

fn choose_language(present: Language) -> Result<Language> {
    let answers = Language::ALL.map(|language| Answer::new(language.own_name(), language));
    ask::one("Which language is your game in?", answers.into(), |language| *language == present)
}

/// Returns a value for each option that the player turns on or off.
fn choose_options(settings: &Settings) -> Result<Vec<Assignment>> {
    let groups = settings.table.groups.iter().filter(|group| group.is_options());
    let all = groups.flat_map(|group| &group.settings);
    let options: Vec<&Setting> = all.filter(|setting| setting.is_switch()).collect();
    if options.is_empty() {
        return Ok(Vec::new());
    }
    let was_on = |option: &&Setting| settings.of(option).value != 0.0;
    let mut answers = Vec::new();
    for option in &options {
        answers.push(Answer::new(format!("{}: {}", option.name, option.meaning), *option));
    }
    let question = "Which options should be on? If you are not sure, press Enter.";
    let ticked = ask::several(question, answers, was_on)?;

    let mut changes = Vec::new();
    for option in options {
        let is_on = ticked.iter().any(|chosen| chosen.name == option.name);
        if is_on != was_on(&option) {
            let value = if is_on { "on" } else { "off" };
            changes.push(Assignment { name: option.name.clone(), value: value.to_owned() });
        }
    }
    Ok(changes)
}
