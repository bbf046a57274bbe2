//! The script commands about fighting, fleeing and speaking.

use super::invocation::{Handler, Invocation, as_reference};
use crate::engine::actor::Actor;
use crate::engine::event::{Event, Fault};
use crate::engine::halt::{Halt, Result};

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "GetCombatTarget" => |call| Ok(as_reference(call.actor()?.enemy)),
        "GetDistance" => distance,
        "GetLineOfSight" => has_line_of_sight,
        "GetCurrentAIPackage" => |call| Ok(package_type(call.actor()?)),
        "ForceFlee" => force_flee,
        "StartCombat" => start_combat,
        "StopCombat" => stop_combat,
        "IsTalking" => |call| call.ask(Actor::is_talking),
        "Say" => say,
        _ => return None,
    })
}

fn distance(call: &mut Invocation) -> Result<f64> {
    let here = call.actor()?.position;
    let other = call.other_actor(0)?;
    let there = call.world()[other].position;
    let mut sum_of_squares = 0.0;
    for (to, from) in there.into_iter().zip(here) {
        let gap = to - from;
        sum_of_squares += gap * gap;
    }
    Ok(sum_of_squares.sqrt())
}

fn has_line_of_sight(call: &mut Invocation) -> Result<f64> {
    // The other actor must exist, but where it stands makes no difference.
    call.other_actor(0)?;
    // An actor who flees has its back to the enemy, and so cannot see it.
    call.ask(|actor| !actor.is_line_of_sight_blocked && !actor.is_fleeing)
}

/// Returns the game's number for the type of AI package that the actor follows.
fn package_type(actor: &Actor) -> f64 {
    const DIALOGUE: f64 = 6.0;
    const FLEE: f64 = 10.0;
    if actor.is_fleeing {
        FLEE
    } else if actor.is_in_conversation {
        DIALOGUE
    } else {
        0.0
    }
}

/// In the model an actor never stops fleeing by itself, so a script has to stop it.
fn force_flee(call: &mut Invocation) -> Result<f64> {
    let subject = call.subject()?;
    let actor = call.actor()?;
    actor.is_fleeing = actor.enemy.is_some() && !actor.is_cornered;
    call.world().log(Event::ToldToFlee(subject));
    Ok(0.0)
}

fn start_combat(call: &mut Invocation) -> Result<f64> {
    let enemy = call.other_actor(0)?;
    let actor = call.actor()?;
    actor.is_in_combat = true;
    actor.enemy = Some(enemy);
    Ok(0.0)
}

fn stop_combat(call: &mut Invocation) -> Result<f64> {
    let actor = call.actor()?;
    actor.is_in_combat = false;
    actor.is_fleeing = false;
    actor.enemy = None;
    Ok(0.0)
}

/// Returns the duration of the spoken line in seconds.
fn say(call: &mut Invocation) -> Result<f64> {
    let speaker = call.subject()?;
    let topic = call.form(0)?;
    let program = call.world().program;
    let text = program.topics.get(&topic).ok_or_else(|| call.unsupported_call())?;
    if call.actor()?.is_creature() {
        return Err(Halt::Fault(Fault::SpeakingCreature));
    }
    Ok(call.world().say(speaker, text))
}
