//! Checks and compiles the `[[at]]` tables of a scene, which say what happens at which second.

use anyhow::Result;
use toml::Spanned;

use super::answers::Answer;
use super::effects::Effect;
use super::file::{EventFile, Text};
use super::limits::MOST_SECONDS;
use super::scope::Scope;
use crate::base::Failure;
use crate::engine::{Line, PLAYER};
use crate::generate::names::{MAIN_QUEST, SPRINT_KEY};
use crate::simulate::activity::Activity;
use crate::simulate::amount::Amount;
use crate::simulate::document::Document;
use crate::simulate::trial::lacks_sprinting;

/// The game's dialog for waiting and sleeping offers up to this many hours.
const MOST_HOURS_OF_REST: f64 = 24.0;

pub struct SceneEvent<'s> {
    pub second: Amount,
    pub repeat: Option<Repeat>,
    /// The event happens in this share of the runs.
    pub chance: f64,
    pub answers: Vec<Answer>,
    /// Each of these actors performs all the `acts`.
    pub actors: Vec<usize>,
    pub acts: Vec<Act<'s>>,
    pub interruptions: Vec<Interruption>,
}

/// Both times are in seconds.
#[derive(Clone, Copy)]
pub struct Repeat {
    pub every: f64,
    pub until: f64,
}

/// Something that one actor does, or that is done to it.
pub enum Act<'s> {
    Begin(Activity),
    StartJumping,
    StopJumping,
    SetSlope(Amount),
    EnterCombat,
    LeaveCombat,
    SetHealthShare(Amount),
    SetFatigueShare(Amount),
    StartEffect(Effect),
    Attack { foe: usize },
    RunConsoleLine { line: Line, text: &'s Text },
}

/// Something that interrupts play for everyone.
pub enum Interruption {
    Rest { hours: u8, is_asleep: bool },
    HoursPass(Amount),
    SaveAndLoad,
}

impl<'s> SceneEvent<'s> {
    /// The event applies to `main_actor`, unless its `who` selects other actors. `last_second` is
    /// the time at which the scene ends.
    pub fn compile(
        event: &'s Spanned<EventFile>,
        main_actor: usize,
        last_second: f64,
        scope: &Scope,
    ) -> Result<Self> {
        let document = scope.document;
        let file = event.get_ref();
        let actors = scope.actors(file.who.as_ref(), main_actor)?;
        let second = match &file.second {
            Some(second) => document.amount_within(second, 0.0..=last_second)?,
            None => Amount::exactly(0.0),
        };
        let repeat = compile_repeat(file, document)?;
        let chance = match &file.chance {
            Some(chance) => document.number_within(chance, 0.0..=1.0)?,
            None => 1.0,
        };
        let answers = Answer::compile_all(&file.answers, scope)?;
        let acts = compile_acts(file, &actors, scope)?;
        let interruptions = compile_interruptions(file, document)?;
        if answers.is_empty() && acts.is_empty() && interruptions.is_empty() {
            let failure =
                Failure::new("nothing happens here", "add a key such as `does` or `console`");
            return Err(document.failure_at(event.span(), failure));
        }
        Ok(Self { second, repeat, chance, answers, actors, acts, interruptions })
    }
}

fn compile_repeat(file: &EventFile, document: &Document) -> Result<Option<Repeat>> {
    let Some(every) = &file.every else {
        if let Some(until) = &file.until {
            return Err(document.error_at(until.span(), "`until` goes with `every`"));
        }
        return Ok(None);
    };
    // An event may repeat in every frame, and effects, rests and loads are too slow to simulate so
    // often.
    if file.effect.is_some() || file.rests_or_loads() {
        let failure =
            Failure::new("an effect, a rest or a load cannot repeat", "write an event for each");
        return Err(document.failure_at(every.span(), failure));
    }
    let every = document.number_within(every, 0.0..=MOST_SECONDS)?;
    let until = match &file.until {
        Some(until) => document.number_within(until, 0.0..=MOST_SECONDS)?,
        None => f64::INFINITY,
    };
    Ok(Some(Repeat { every, until }))
}

/// Returns the acts in the order that `docs/scenes.md` promises.
fn compile_acts<'s>(file: &'s EventFile, actors: &[usize], scope: &Scope) -> Result<Vec<Act<'s>>> {
    let document = scope.document;
    let mut acts = Vec::new();
    if let Some(activity) = &file.does {
        check_activity(*activity.get_ref(), actors, scope)
            .map_err(|failure| document.failure_at(activity.span(), failure))?;
        acts.push(Act::Begin(*activity.get_ref()));
    }
    if let Some(is_jumping) = file.jumping {
        acts.push(if is_jumping { Act::StartJumping } else { Act::StopJumping });
    }
    if let Some(slope) = &file.slope {
        acts.push(Act::SetSlope(document.amount_within(slope, -1.0..=1.0)?));
    }
    if let Some(is_in_combat) = file.in_combat {
        acts.push(if is_in_combat { Act::EnterCombat } else { Act::LeaveCombat });
    }
    if let Some(health) = &file.health {
        acts.push(Act::SetHealthShare(document.amount_within(health, 0.0..=1.0)?));
    }
    if let Some(fatigue) = &file.fatigue {
        acts.push(Act::SetFatigueShare(document.amount_within(fatigue, 0.0..=1.0)?));
    }
    if let Some(effect) = &file.effect {
        acts.push(Act::StartEffect(Effect::compile(effect.get_ref(), document)?));
    }
    if let Some(name) = &file.fights {
        let foe = scope.actor(name.get_ref(), name.span())?;
        if actors.contains(&foe) {
            let failure = Failure::new("nobody fights themselves", "add `who`");
            return Err(document.failure_at(name.span(), failure));
        }
        acts.push(Act::Attack { foe });
    }
    for text in &file.console {
        acts.push(Act::RunConsoleLine { line: scope.line(text)?, text });
    }
    Ok(acts)
}

/// Fails if `actors` cannot do `activity`.
fn check_activity(activity: Activity, actors: &[usize], scope: &Scope) -> Result<(), Failure> {
    let all_have_mounts = actors.iter().all(|rider| scope.cast.mount_of(*rider).is_some());
    match activity {
        Activity::Fight => {
            Err(Failure::new("a fight needs a foe", "write `fights = \"NAME\"` instead"))
        }
        Activity::Ride if !all_have_mounts => Err(Failure::new(
            "a rider needs a horse",
            "add `rides = \"NAME\"` to its part of the cast",
        )),
        Activity::Sprint if actors != [PLAYER] => {
            Err(Failure::without_remedy("only the player can sprint"))
        }
        Activity::Sprint if !scope.program.has_variable(MAIN_QUEST, SPRINT_KEY) => {
            Err(lacks_sprinting())
        }
        _ => Ok(()),
    }
}

fn compile_interruptions(file: &EventFile, document: &Document) -> Result<Vec<Interruption>> {
    let mut interruptions = Vec::new();
    if let Some(hours) = &file.wait {
        document.number_within(hours, 1.0..=MOST_HOURS_OF_REST)?;
        interruptions.push(Interruption::Rest { hours: *hours.get_ref(), is_asleep: false });
    }
    if let Some(hours) = &file.sleep {
        document.number_within(hours, 1.0..=MOST_HOURS_OF_REST)?;
        interruptions.push(Interruption::Rest { hours: *hours.get_ref(), is_asleep: true });
    }
    if let Some(hours) = &file.hours_pass {
        interruptions
            .push(Interruption::HoursPass(document.amount_within(hours, 0.0..=100_000.0)?));
    }
    if file.save_and_load {
        interruptions.push(Interruption::SaveAndLoad);
    }
    Ok(interruptions)
}
