//! One case of a scene, compiled against the build of the mod that it plays on.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use toml::{Spanned, Value};

use super::answers::Answer;
use super::cast::Cast;
use super::events::Event;
use super::file::{CaseFile, EventFile, Text};
use super::measures::Measure;
use super::scope::Names;
use super::written::Written;
use super::{Staging, USUAL_FRAME_RATE};
use crate::base::text::excerpt;
use crate::engine::Expression;
use crate::settings::Layer;
use crate::settings::ini::QUEST;
use crate::simulate::amount;
use crate::simulate::build::Build;
use crate::simulate::document::{Entries, in_file_order};
use crate::simulate::games::Game;

/// A scene's file, with what one of its cases adds.
#[derive(Clone, Copy)]
pub struct Variant<'s> {
    pub scene: &'s Written,
    pub case: Option<&'s CaseFile>,
    /// Cases count from 1.
    pub number: usize,
}

pub struct Case<'s> {
    pub scene: &'s Written,
    /// This is `None` for a scene without cases.
    pub name: Option<String>,
    pub build: Build,
    pub game: Arc<Game>,
    pub seconds: f64,
    pub frame: f64,
    pub runs: u32,
    pub cast: Cast,
    /// Events and measures are about this actor, unless they name another.
    pub who: usize,
    pub answers: Vec<Answer>,
    pub events: Vec<Event<'s>>,
    pub measures: Vec<Measure<'s>>,
    pub traces: Vec<(String, Expression)>,
}

impl<'s> Variant<'s> {
    pub fn name(&self) -> Option<String> {
        Some(self.case?.name.clone().unwrap_or_else(|| self.number.to_string()))
    }

    pub fn seconds(&self) -> f64 {
        let own = self.case.and_then(|case| case.seconds.as_ref());
        *own.unwrap_or(&self.scene.file.seconds).get_ref()
    }

    pub fn runs(&self) -> u32 {
        let own = self.case.and_then(|case| case.runs.as_ref());
        own.or(self.scene.file.runs.as_ref()).map_or(1, |runs| *runs.get_ref())
    }

    pub fn frame_rate(&self, staging: &Staging) -> f64 {
        let own = self.case.and_then(|case| case.frames_per_second.as_ref());
        let written = own.or(self.scene.file.frames_per_second.as_ref());
        staging.frame_rate.or(written.map(|rate| *rate.get_ref())).unwrap_or(USUAL_FRAME_RATE)
    }

    /// This is an upper bound, since a case may only change those whom the scene has.
    pub fn cast_size(&self) -> usize {
        1 + self.scene.file.cast.len() + self.case.map_or(0, |case| case.cast.len())
    }

    pub fn events(&self) -> impl Iterator<Item = &'s Spanned<EventFile>> + use<'s> {
        self.scene.file.at.iter().chain(self.case.into_iter().flat_map(|case| &case.at))
    }

    fn who(&self) -> Option<&'s Text> {
        self.case.and_then(|case| case.who.as_ref()).or(self.scene.file.who.as_ref())
    }

    fn settings(&self) -> Vec<(&'s Text, &'s Spanned<Value>)> {
        let mut settings = in_file_order(&self.scene.file.settings);
        settings.extend(self.case.into_iter().flat_map(|case| in_file_order(&case.settings)));
        settings
    }

    fn answers(&self) -> impl Iterator<Item = &'s Entries> + use<'s> {
        [&self.scene.file.answers].into_iter().chain(self.case.map(|case| &case.answers))
    }
}

impl<'s> Case<'s> {
    pub fn compile_all(scene: &'s Written, build: &Build, staging: &Staging) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        let mut usual = None;
        for variant in scene.variants() {
            let has_own_settings = variant.case.is_some_and(|case| !case.settings.is_empty());
            let (build, game) = match &usual {
                _ if has_own_settings => with_settings(build, variant)?,
                Some(usual) => Clone::clone(usual),
                None => usual.insert(with_settings(build, variant)?).clone(),
            };
            cases.push(Self::compile(variant, build, game, staging)?);
        }
        Ok(cases)
    }

    fn compile(
        variant: Variant<'s>,
        build: Build,
        game: Arc<Game>,
        staging: &Staging,
    ) -> Result<Self> {
        let scene = variant.scene;
        let cast = Cast::of(variant)?;
        let names = Names::new(scene, &cast, &game.program, build.vanilla_forms())?;
        let who = variant.who().map(|name| names.actor(name.get_ref(), name.span())).transpose()?;
        let who = who.unwrap_or(crate::engine::PLAYER);

        let mut answers = Vec::new();
        for entries in variant.answers() {
            answers.extend(Answer::compile_all(entries, &names)?);
        }
        let events =
            variant.events().map(|event| Event::compile(event, who, variant.seconds(), &names));
        let events = events.collect::<Result<_>>()?;
        let measures = Measure::compile_all(variant, who, &names)?;
        let mut traces = Vec::new();
        for text in &staging.traces {
            let expression = Expression::compile(text, &names)
                .map_err(|fault| anyhow!("cannot trace `{}`: {fault}", excerpt(text)))?;
            traces.push((text.clone(), expression));
        }
        Ok(Self {
            scene,
            name: variant.name(),
            seconds: variant.seconds(),
            frame: 1.0 / variant.frame_rate(staging),
            runs: variant.runs(),
            build,
            game,
            cast,
            who,
            answers,
            events,
            measures,
            traces,
        })
    }
}

/// Returns the mod with the settings of this case on top of the command's.
fn with_settings(build: &Build, variant: Variant) -> Result<(Build, Arc<Game>)> {
    let Build::Templates(templates, settings) = build else {
        return Ok((build.clone(), Arc::new(with_lines_in_ini(build, variant)?)));
    };
    let document = &variant.scene.document;
    let mut layer = Layer::default();
    for (name, value) in variant.settings() {
        if let Err(problem) = templates.table.find(name.get_ref()) {
            if variant.scene.skips_unknown_settings {
                continue;
            }
            let remedy = "A setting of your own feature needs your folder of templates";
            let problem = problem.in_words();
            let problem = problem.trim_end_matches(['.', '?']);
            return Err(document.fault(name.span(), format!("{problem}. {remedy}")));
        }
        let number = setting_value(variant, value)?.to_string();
        layer
            .add(&templates.table, name.get_ref(), &number)
            .map_err(|error| document.fault(value.span(), error.in_words()))?;
    }
    let build = Build::Templates(templates.clone(), settings.with_layer(layer)?);
    let (game, _) = build.game()?;
    Ok((build, Arc::new(game)))
}

/// A mod that is already built can only be changed as a player would change it.
fn with_lines_in_ini(build: &Build, variant: Variant) -> Result<Game> {
    let (mut game, _) = build.game()?;
    for (name, value) in variant.settings() {
        if game.program.has_variable(QUEST, name.get_ref()) {
            game.add_to_ini(name.get_ref(), setting_value(variant, value)?);
        } else if !variant.scene.skips_unknown_settings {
            let problem = format!("the mod in {} has no such setting", game.name);
            return Err(variant.scene.document.fault(name.span(), problem));
        }
    }
    Ok(game)
}

fn setting_value(variant: Variant, value: &Spanned<Value>) -> Result<f64> {
    let number = value.get_ref().as_bool().map(f64::from).or(amount::number(value.get_ref()));
    let remedy = "write a number, or `true` or `false`";
    number.ok_or_else(|| variant.scene.document.fault(value.span(), remedy))
}
