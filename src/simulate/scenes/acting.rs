//! Makes the events of a scene happen in one run, each at its second.

use anyhow::Result;

use super::events::{Act, Interruption, SceneEvent};
use super::run::Run;
use crate::base::ActorValue;
use crate::base::number::{single, whole};
use crate::engine::PLAYER;
use crate::generate::names::{MAIN_QUEST, SPRINT_KEY};
use crate::simulate::activity::Activity;

/// An event, with the second at which it next happens in this run.
pub struct Cue<'c> {
    event: &'c SceneEvent<'c>,
    /// This is infinite once the event has happened for the last time.
    second: f64,
}

impl<'c> Cue<'c> {
    /// Picks at random which of the case's events happen in this run, and when.
    pub fn draw_all(run: &mut Run<'c>) -> Vec<Self> {
        let mut cues = Vec::new();
        for event in &run.case.events {
            let second = event.second.draw(&mut run.random);
            if run.random.f64() < event.chance {
                cues.push(Self { event, second });
            }
        }
        cues
    }

    pub fn happen_if_due(&mut self, run: &mut Run) -> Result<()> {
        if run.has_reached(self.second) {
            happen(self.event, run)?;
            self.second = self.next_second(run.now());
        }
        Ok(())
    }

    fn next_second(&self, now: f64) -> f64 {
        let Some(repeat) = self.event.repeat else { return f64::INFINITY };
        let next = self.second + repeat.every;
        // `now` is tested too, because `next` lags behind it if the event repeats more than once a
        // frame.
        if next < repeat.until && now < repeat.until { next } else { f64::INFINITY }
    }
}

fn happen(event: &SceneEvent, run: &mut Run) -> Result<()> {
    for answer in &event.answers {
        answer.give(&mut run.world, &mut run.random);
    }
    for who in &event.actors {
        for act in &event.acts {
            perform(act, *who, run)?;
        }
    }
    for interruption in &event.interruptions {
        match interruption {
            Interruption::Rest { hours, is_asleep } => {
                run.world
                    .rest(*hours, *is_asleep)
                    .map_err(|error| run.case.build.explain(error))?;
            }
            Interruption::HoursPass(hours) => run.world.pass_hours(hours.draw(&mut run.random)),
            Interruption::SaveAndLoad => run.save_and_load(),
        }
    }
    Ok(())
}

fn perform(act: &Act, who: usize, run: &mut Run) -> Result<()> {
    let actor = &mut run.world[who];
    match act {
        Act::Begin(activity) => begin(*activity, who, run),
        // These two do not call `begin`, so an actor who walks or runs goes on doing so.
        Act::StartJumping => run.keep_doing(who, Activity::Jump),
        Act::StopJumping => run.keep_doing(who, Activity::Stand),
        Act::SetSlope(slope) => actor.slope = slope.draw(&mut run.random),
        Act::EnterCombat => {
            actor.is_in_combat = true;
            actor.has_weapon_out = true;
            actor.enemy = if who == PLAYER { None } else { Some(PLAYER) };
        }
        Act::LeaveCombat => {
            actor.is_in_combat = false;
            actor.has_weapon_out = false;
            actor.enemy = None;
        }
        Act::SetHealthShare(share) => {
            let share_lost = 1.0 - share.draw(&mut run.random);
            actor[ActorValue::HEALTH].damage =
                single(-share_lost * actor.maximum(ActorValue::HEALTH));
        }
        Act::SetFatigueShare(share) => {
            let share = share.draw(&mut run.random);
            actor.set_fatigue(share * actor.maximum(ActorValue::FATIGUE));
        }
        Act::StartEffect(effect) => effect.start(&mut run.world, who, &mut run.random),
        Act::Attack { foe } => run.start_fight(who, *foe),
        Act::RunConsoleLine { line, text } => {
            run.world.run_line(line, who).map_err(|error| run.error_of_line(text, error))?;
        }
    }
    Ok(())
}

fn begin(activity: Activity, who: usize, run: &mut Run) {
    // A rider steers the horse, which does the moving.
    let mover = run.case.cast.mount_of(who).unwrap_or(who);
    activity.begin(&mut run.world[mover]);
    run.keep_doing(mover, activity);
    if who == PLAYER {
        run.world.keys_held.clear();
    }
    // Compiling the event has checked that `who` is the player, and that the mod has a sprint key.
    if activity == Activity::Sprint
        && let Some(key) = run.world.quest_variable(MAIN_QUEST, SPRINT_KEY)
    {
        run.world.keys_held.push(whole(key));
    }
}
