//! Commands about fighting, fleeing and speaking.

use super::{Handler, as_reference};
use crate::engine::actor::Actor;
use crate::engine::event::{Event, Fault};
use crate::engine::interpreter::Halt;

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "GetCombatTarget" => |call| Ok(as_reference(call.actor()?.enemy)),
        "GetDistance" => |call| {
            let (here, other) = (call.actor()?.position, call.other_actor(0)?);
            let gaps = call.world()[other].position.into_iter().zip(here).map(|(a, b)| a - b);
            Ok(gaps.map(|gap| gap * gap).sum::<f64>().sqrt())
        },
        // An actor in flight has its back to the enemy.
        "GetLineOfSight" => |call| {
            call.other_actor(0)?;
            call.ask(|actor| !actor.has_view_blocked && !actor.is_fleeing)
        },
        "GetCurrentAIPackage" => |call| {
            let actor = call.actor()?;
            Ok(match (actor.is_fleeing, actor.is_in_conversation) {
                (true, _) => 10.0,
                (false, true) => 6.0,
                (false, false) => 0.0,
            })
        },

        // Here a flight never ends by itself, so that a script must see to it.
        "ForceFlee" => |call| {
            let (subject, actor) = (call.subject()?, call.actor()?);
            actor.is_fleeing = actor.enemy.is_some() && !actor.is_cornered;
            call.world().log(Event::ToldToFlee(subject));
            Ok(0.0)
        },
        "StopCombat" => |call| {
            let actor = call.actor()?;
            (actor.is_in_combat, actor.is_fleeing, actor.enemy) = (false, false, None);
            Ok(0.0)
        },
        "StartCombat" => |call| {
            let (enemy, actor) = (call.other_actor(0)?, call.actor()?);
            (actor.is_in_combat, actor.enemy) = (true, Some(enemy));
            Ok(0.0)
        },

        "IsTalking" => |call| call.ask(Actor::is_talking),
        "Say" => |call| {
            let speaker = call.subject()?;
            let topic = call.form(0)?;
            let program = call.world().program;
            let text = program.topics.get(&topic).ok_or_else(|| call.strange())?;
            if call.actor()?.is_creature() {
                return Err(Halt::Fault(Fault::SpeakingCreature));
            }
            Ok(call.world().say(speaker, text))
        },
        _ => return None,
    })
}
