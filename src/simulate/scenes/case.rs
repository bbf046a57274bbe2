//! Compiles one case of a scene: builds the mod with the case's settings, and looks up every name.
//!
//! A scene is a scenario for the simulator, written in TOML. Each `[[case]]` is a variation of it.

use std::sync::Arc;

use anyhow::{Context, Result};
use toml::{Spanned, Value};

use super::answers::Answer;
use super::cast::Cast;
use super::events::SceneEvent;
use super::measures::Measure;
use super::scope::Scope;
use super::staging::Staging;
use super::written::{Variant, WrittenScene};
use crate::base::text::excerpt;
use crate::engine::{Expression, PLAYER};
use crate::generate::Templates;
use crate::generate::names::MAIN_QUEST;
use crate::settings::Layer;
use crate::simulate::amount;
use crate::simulate::build::Build;
use crate::simulate::document::Document;
use crate::simulate::games::Game;

/// A case that is ready to play.
pub struct Case<'s> {
    pub document: &'s Document,
    /// This is `None` for a scene without cases.
    pub name: Option<String>,
    pub build: Build,
    pub game: Arc<Game>,
    pub seconds: f64,
    pub frame_seconds: f64,
    pub runs: u32,
    pub cast: Cast,
    /// Traced expressions are evaluated on this actor. Events and measures apply to it too, unless
    /// their `who` selects another.
    pub main_actor: usize,
    pub answers: Vec<Answer>,
    pub events: Vec<SceneEvent<'s>>,
    pub measures: Vec<Measure<'s>>,
    pub traced: Vec<TracedExpression>,
}

/// An expression whose value is sampled throughout the first run.
pub struct TracedExpression {
    pub text: String,
    pub expression: Expression,
}

/// The mod with the settings of one case.
#[derive(Clone)]
struct ModOfCase {
    build: Build,
    game: Arc<Game>,
}

impl<'s> Case<'s> {
    pub fn compile_all(
        scene: &'s WrittenScene,
        build: &Build,
        staging: &Staging,
    ) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        // A build is slow, so the cases that have no settings of their own share one.
        let mut shared: Option<ModOfCase> = None;
        for variant in scene.variants() {
            let mod_of_case = if variant.has_own_settings() {
                ModOfCase::new(build, variant)?
            } else if let Some(shared) = &shared {
                shared.clone()
            } else {
                let built = ModOfCase::new(build, variant)?;
                shared = Some(built.clone());
                built
            };
            cases.push(Self::compile(variant, mod_of_case, staging)?);
        }
        Ok(cases)
    }

    fn compile(variant: Variant<'s>, mod_of_case: ModOfCase, staging: &Staging) -> Result<Self> {
        let ModOfCase { build, game } = mod_of_case;
        let cast = Cast::of(variant)?;
        let scope = Scope::new(variant.scene, &cast, &game.program, build.vanilla_forms())?;
        let main_actor = match variant.who() {
            Some(name) => scope.actor(name.get_ref(), name.span())?,
            None => PLAYER,
        };

        let mut answers = Vec::new();
        for entries in variant.answers() {
            answers.extend(Answer::compile_all(entries, &scope)?);
        }
        let mut events = Vec::new();
        for event in variant.events() {
            events.push(SceneEvent::compile(event, main_actor, variant.seconds(), &scope)?);
        }
        let measures = Measure::compile_all(variant, main_actor, &scope)?;
        let mut traced = Vec::new();
        for text in &staging.traces {
            let expression = scope.typed_expression(text).with_context(|| cannot_trace(text))?;
            traced.push(TracedExpression { text: text.clone(), expression });
        }
        Ok(Self {
            document: &variant.scene.document,
            name: variant.name(),
            seconds: variant.seconds(),
            frame_seconds: 1.0 / variant.frame_rate(staging),
            runs: variant.runs(),
            build,
            game,
            cast,
            main_actor,
            answers,
            events,
            measures,
            traced,
        })
    }
}

pub fn cannot_trace(expression: &str) -> String {
    format!("cannot trace `{}`", excerpt(expression))
}

impl ModOfCase {
    /// Puts the settings of `variant` on top of those of `build`.
    fn new(build: &Build, variant: Variant) -> Result<Self> {
        match build {
            Build::Templates(templates, settings) => {
                let settings = settings.with_layer(settings_layer(templates, variant)?)?;
                let build = Build::Templates(templates.clone(), settings);
                let (game, _warnings) = build.game()?;
                Ok(Self { build, game: Arc::new(game) })
            }
            Build::Folder(folder) => {
                let mut game = Game::installed(folder)?;
                add_settings_to_ini(&mut game, variant)?;
                Ok(Self { build: build.clone(), game: Arc::new(game) })
            }
        }
    }
}

fn settings_layer(templates: &Templates, variant: Variant) -> Result<Layer> {
    let document = &variant.scene.document;
    let mut layer = Layer::default();
    for (name, value) in variant.settings() {
        if let Err(unknown) = templates.table.find(name.get_ref()) {
            if variant.scene.skips_unknown_settings {
                continue;
            }
            let words = unknown.in_words();
            let first_sentence = words.trim_end_matches(['.', '?']);
            let note = "A setting of your own feature needs your folder of templates";
            return Err(document.error_at(name.span(), format!("{first_sentence}. {note}")));
        }
        let number = setting_value(document, value)?.to_string();
        layer
            .add(&templates.table, name.get_ref(), &number)
            .map_err(|failure| document.failure_at(value.span(), failure))?;
    }
    Ok(layer)
}

/// A mod that is already built can only be changed through its INI, as a player would change it.
fn add_settings_to_ini(game: &mut Game, variant: Variant) -> Result<()> {
    let document = &variant.scene.document;
    for (name, value) in variant.settings() {
        if game.program.has_variable(MAIN_QUEST, name.get_ref()) {
            game.add_to_ini(name.get_ref(), setting_value(document, value)?);
        } else if !variant.scene.skips_unknown_settings {
            let problem = format!("the mod in {} has no such setting", game.name);
            return Err(document.error_at(name.span(), problem));
        }
    }
    Ok(())
}

fn setting_value(document: &Document, value: &Spanned<Value>) -> Result<f64> {
    if let Value::Boolean(is_on) = value.get_ref() {
        return Ok(f64::from(*is_on));
    }
    amount::number(value.get_ref())
        .ok_or_else(|| document.error_at(value.span(), "write a number, or `true` or `false`"))
}
