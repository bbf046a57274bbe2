//! Commands that change an actor.

use super::{Handler, Invocation};
use crate::base::ActorValue;
use crate::base::number::single;
use crate::engine::event::Event;
use crate::engine::interpreter::{Home, Result};
use crate::script::animation_group;

/// Made-up points for one use of any skill, which is not 1 so that a script must ask.
const POINTS_PER_USE: f64 = 0.5;

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "ModAVMod" => |call| {
            call.number(2).and_then(|amount| change_modifier(call, |old| old + single(amount)))
        },
        "SetAVMod" => {
            |call| call.number(2).and_then(|value| change_modifier(call, |_| single(value)))
        }
        "ModActorValue2" => |call| {
            let (value, amount) = (call.actor_value()?, call.integer(1)?);
            call.actor().map(|actor| actor.restore(value, amount.into())).map(|()| 0.0)
        },
        "ModActorValue" => |call| {
            let amount = call.integer(1)?;
            modify_for_good(call, amount.into())
        },
        "ForceActorValue" => |call| {
            let value = call.actor_value()?;
            let wanted = f64::from(call.integer(1)?);
            let now = call.actor()?.current(value);
            modify_for_good(call, (wanted - now).trunc())
        },
        "SetUnconscious" => |call| {
            call.actor()?.is_unconscious = call.integer(0)? != 0;
            Ok(0.0)
        },
        "SetActorValue" => |call| {
            let (actor, value, base) = (call.subject()?, call.actor_value()?, call.integer(1)?);
            call.world().set_base_value(actor, value, single(base.into()));
            Ok(0.0)
        },
        "AddSpell" | "AddSpellNS" => add_ability,
        "RemoveSpell" | "RemoveSpellNS" => |call| {
            let (ability, actor) = (ability(call)?, call.subject()?);
            call.world().base_record(actor).abilities.retain(|listed| *listed != ability);
            let running = call.actor()?.effects.iter_mut().filter(|it| it.ability == ability);
            running.for_each(|it| it.is_ending = true);
            Ok(0.0)
        },
        "PlayGroup" => play_group,
        "IsAnimGroupPlaying" => |call| match animation_group(call.code(0)?) {
            Some("Stagger") => call.ask(|actor| actor.is_frozen),
            _ => Err(call.strange()),
        },

        "GetSkillGoverningAttributeC" => |call| {
            // By skill, from Armorer to Speechcraft.
            const ATTRIBUTES: [u8; 21] =
                [5, 4, 0, 5, 0, 0, 5, 1, 2, 1, 2, 6, 1, 2, 4, 4, 3, 6, 3, 3, 6];
            let attribute = ATTRIBUTES.get(usize::from(skill(call)? - 12));
            attribute.map(|it| f64::from(*it)).ok_or_else(|| call.strange())
        },
        "GetSkillUseIncrementC" => |call| skill(call).map(|_| POINTS_PER_USE),
        "IncrementPlayerSkillUseC" => |call| {
            let (skill, times) = (skill(call)?, call.number(2)?);
            let uses = if times == 0.0 { 1.0 } else { times };
            *call.world().experience.entry(skill).or_default() += uses * POINTS_PER_USE;
            Ok(0.0)
        },
        _ => return None,
    })
}

fn change_modifier(call: &mut Invocation, change: impl FnOnce(f32) -> f32) -> Result<f64> {
    let value = call.actor_value()?;
    let cannot_lose = value == ActorValue::FATIGUE && call.actor()?.lacks_ragdoll;
    let modifier = call.modifier()?;
    let changed = change(*modifier);
    *modifier = if cannot_lose { changed.max(*modifier) } else { changed };
    // Damage never passes 0.
    call.actor()?.restore(value, 0.0);
    Ok((*call.modifier()?).into())
}

/// In a script, `ModAV` and `ForceAV` change the modifier that never heals. In the console they
/// change the damage.
fn modify_for_good(call: &mut Invocation, amount: f64) -> Result<f64> {
    let value = call.actor_value()?;
    if matches!(call.run.home, Home::Console { .. }) {
        call.actor()?.restore(value, amount);
    } else {
        call.actor()?[value].script += single(amount);
    }
    Ok(0.0)
}

fn skill(call: &mut Invocation) -> Result<u8> {
    u8::try_from(call.integer(0)?)
        .ok()
        .filter(|code| (12..=32).contains(code))
        .ok_or_else(|| call.strange())
}

pub(super) fn ability(call: &mut Invocation) -> Result<usize> {
    let id = call.form(0)?;
    call.run.world.program.abilities.iter().position(|it| it.id == id).ok_or_else(|| call.strange())
}

fn add_ability(call: &mut Invocation) -> Result<f64> {
    let (ability, actor) = (ability(call)?, call.subject()?);
    let listed = &mut call.world().base_record(actor).abilities;
    if !listed.contains(&ability) {
        listed.push(ability);
    }
    call.world().start_ability(actor, ability);
    Ok(0.0)
}

/// The worst that is reported of it: the actor stays frozen until it plays `Idle`.
fn play_group(call: &mut Invocation) -> Result<f64> {
    let subject = call.subject()?;
    match animation_group(call.code(0)?) {
        Some("Idle") => call.actor()?.is_frozen = false,
        Some("Stagger") => {
            call.actor()?.is_frozen = true;
            call.world().log(Event::Staggered(subject));
        }
        _ => return Err(call.strange()),
    }
    Ok(0.0)
}
