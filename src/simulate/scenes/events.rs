//! What happens in a scene at a given second.

use anyhow::Result;
use toml::Spanned;

use super::answers::Answer;
use super::effects::Effect;
use super::file::{EventFile, Text};
use super::run::Run;
use super::scope::Names;
use super::written::MOST_SECONDS;
use crate::base::ActorValue;
use crate::base::number::{single, whole};
use crate::engine::{Line, PLAYER};
use crate::settings::ini::QUEST;
use crate::simulate::Activity;
use crate::simulate::amount::Amount;

/// The most hours that the game's own dialog offers.
const LONGEST_REST: f64 = 24.0;

pub struct Event<'s> {
    pub second: Amount,
    pub repeat: Option<Repeat>,
    /// The share of the runs in which the event happens.
    pub chance: f64,
    who: Vec<usize>,
    answers: Vec<Answer>,
    acts: Vec<Act<'s>>,
    breaks: Vec<Break>,
}

#[derive(Clone, Copy)]
pub struct Repeat {
    pub every: f64,
    pub until: f64,
}

/// What one actor does or suffers.
enum Act<'s> {
    Does(Activity),
    Jumping(bool),
    Slope(Amount),
    Combat(bool),
    Health(Amount),
    Fatigue(Amount),
    Effect(Effect),
    Fights(usize),
    Console(Line, &'s Text),
}

/// What interrupts play for everyone.
enum Break {
    Rest { hours: u8, is_asleep: bool },
    HoursPass(Amount),
    SaveAndLoad,
}

impl<'s> Event<'s> {
    /// `usual` is who acts unless the event says. `end` is the last second of the case.
    pub fn compile(
        event: &'s Spanned<EventFile>,
        usual: usize,
        end: f64,
        names: &Names,
    ) -> Result<Self> {
        let scene = names.scene;
        let file = event.get_ref();
        let second = file.second.as_ref().map(|second| scene.amount(second, 0.0..=end));
        let chance = file.chance.as_ref().map(|chance| scene.number(chance, 0.0..=1.0));
        let who = names.actors(file.who.as_ref(), usual)?;
        let compiled = Self {
            second: second.transpose()?.unwrap_or(Amount::exactly(0.0)),
            repeat: repeat(file, names)?,
            chance: chance.transpose()?.unwrap_or(1.0),
            answers: Answer::compile_all(&file.answers, names)?,
            acts: acts(file, &who, names)?,
            breaks: breaks(file, names)?,
            who,
        };
        if compiled.answers.is_empty() && compiled.acts.is_empty() && compiled.breaks.is_empty() {
            let remedy = "nothing happens here; add a key such as `does` or `console`";
            return Err(scene.document.fault(event.span(), remedy));
        }
        Ok(compiled)
    }

    pub fn happen(&self, run: &mut Run) -> Result<()> {
        for answer in &self.answers {
            answer.give(&mut run.world, &mut run.random);
        }
        for who in &self.who {
            for act in &self.acts {
                act.happen(*who, run)?;
            }
        }
        for interruption in &self.breaks {
            match interruption {
                Break::Rest { hours, is_asleep } => run.rest(*hours, *is_asleep)?,
                Break::HoursPass(hours) => run.world.pass_hours(hours.draw(&mut run.random)),
                Break::SaveAndLoad => run.save_and_load(),
            }
        }
        Ok(())
    }
}

fn repeat(file: &EventFile, names: &Names) -> Result<Option<Repeat>> {
    let scene = names.scene;
    let Some(every) = &file.every else {
        return match &file.until {
            Some(until) => Err(scene.document.fault(until.span(), "`until` goes with `every`")),
            None => Ok(None),
        };
    };
    let is_heavy =
        file.effect.is_some() || file.wait.is_some() || file.sleep.is_some() || file.save_and_load;
    if is_heavy {
        let remedy = "an effect, a rest or a load cannot repeat; write an event for each";
        return Err(scene.document.fault(every.span(), remedy));
    }
    let until = file.until.as_ref().map(|until| scene.number(until, 0.0..=MOST_SECONDS));
    Ok(Some(Repeat {
        every: scene.number(every, 0.0..=MOST_SECONDS)?,
        until: until.transpose()?.unwrap_or(f64::INFINITY),
    }))
}

fn acts<'s>(file: &'s EventFile, who: &[usize], names: &Names) -> Result<Vec<Act<'s>>> {
    let scene = names.scene;
    let mut acts = Vec::new();
    if let Some(activity) = &file.does {
        check_activity(activity, who, names)?;
        acts.push(Act::Does(*activity.get_ref()));
    }
    acts.extend(file.jumping.map(Act::Jumping));
    if let Some(slope) = &file.slope {
        acts.push(Act::Slope(scene.amount(slope, -1.0..=1.0)?));
    }
    acts.extend(file.in_combat.map(Act::Combat));
    if let Some(health) = &file.health {
        acts.push(Act::Health(scene.amount(health, 0.0..=1.0)?));
    }
    if let Some(fatigue) = &file.fatigue {
        acts.push(Act::Fatigue(scene.amount(fatigue, 0.0..=1.0)?));
    }
    if let Some(effect) = &file.effect {
        acts.push(Act::Effect(Effect::compile(effect.get_ref(), scene)?));
    }
    if let Some(name) = &file.fights {
        let foe = names.actor(name.get_ref(), name.span())?;
        if who.contains(&foe) {
            return Err(scene.document.fault(name.span(), "nobody fights themselves; add `who`"));
        }
        acts.push(Act::Fights(foe));
    }
    for text in &file.console {
        acts.push(Act::Console(names.line(text)?, text));
    }
    Ok(acts)
}

fn check_activity(activity: &Spanned<Activity>, who: &[usize], names: &Names) -> Result<()> {
    let problem = match activity.get_ref() {
        Activity::Fight => "a fight needs a foe; write `fights = \"NAME\"` instead",
        Activity::Ride if who.iter().any(|rider| names.cast.mount_of(*rider).is_none()) => {
            "a rider needs a horse; add `rides = \"NAME\"` to its part of the cast"
        }
        Activity::Sprint if who != [PLAYER] => "only the player can sprint",
        _ => return Ok(()),
    };
    Err(names.scene.document.fault(activity.span(), problem))
}

fn breaks(file: &EventFile, names: &Names) -> Result<Vec<Break>> {
    let mut breaks = Vec::new();
    for (hours, is_asleep) in [(&file.wait, false), (&file.sleep, true)] {
        if let Some(hours) = hours {
            names.scene.number(hours, 1.0..=LONGEST_REST)?;
            breaks.push(Break::Rest { hours: *hours.get_ref(), is_asleep });
        }
    }
    if let Some(hours) = &file.hours_pass {
        breaks.push(Break::HoursPass(names.scene.amount(hours, 0.0..=100_000.0)?));
    }
    if file.save_and_load {
        breaks.push(Break::SaveAndLoad);
    }
    Ok(breaks)
}

impl Act<'_> {
    fn happen(&self, who: usize, run: &mut Run) -> Result<()> {
        let actor = &mut run.world[who];
        match self {
            Self::Does(activity) => begin(*activity, who, run),
            // Neither of these two activities changes the gait once it has begun.
            Self::Jumping(true) => run.keep_doing(who, Activity::Jump),
            Self::Jumping(false) => run.keep_doing(who, Activity::Stand),
            Self::Slope(slope) => actor.slope = slope.draw(&mut run.random),
            Self::Combat(is_in_combat) => {
                actor.is_in_combat = *is_in_combat;
                actor.has_weapon_out = *is_in_combat;
                actor.enemy = (*is_in_combat && who != PLAYER).then_some(PLAYER);
            }
            Self::Health(share) => {
                let lost = 1.0 - share.draw(&mut run.random);
                actor[ActorValue::HEALTH].damage =
                    single(-lost * actor.maximum(ActorValue::HEALTH));
            }
            Self::Fatigue(share) => {
                let share = share.draw(&mut run.random);
                actor.set_fatigue(share * actor.maximum(ActorValue::FATIGUE));
            }
            Self::Effect(effect) => effect.start(&mut run.world, who, &mut run.random),
            Self::Fights(foe) => run.start_fight(who, *foe),
            Self::Console(line, text) => {
                run.world.run_line(line, who).map_err(|error| run.line_failed(text, error))?;
            }
        }
        Ok(())
    }
}

fn begin(activity: Activity, who: usize, run: &mut Run) {
    // A rider steers the horse, which does the moving.
    let mover = run.case().cast.mount_of(who).unwrap_or(who);
    activity.begin(&mut run.world[mover]);
    run.keep_doing(mover, activity);
    if who == PLAYER {
        let key = run.world.quest_variable(QUEST, "sprintKey").map(whole);
        run.world.keys_held = key.filter(|_| activity == Activity::Sprint).into_iter().collect();
    }
}
