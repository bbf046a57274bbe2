//! The script commands that change an actor: its values, abilities, animation and skills.

use std::ops::RangeInclusive;

use super::invocation::{Handler, Invocation};
use crate::base::ActorValue;
use crate::base::number::single;
use crate::engine::event::Event;
use crate::engine::halt::Result;
use crate::engine::run::Host;
use crate::script::animation_group;

/// The experience for one use of any skill. The figure is made up. It is not 1, so that a script
/// which assumes 1 instead of calling `GetSkillUseIncrementC` gets a wrong result.
const POINTS_PER_USE: f64 = 0.5;

/// The numbers of the actor values that are skills, from Armorer to Speechcraft.
const SKILLS: RangeInclusive<u8> = 12..=32;
/// The number of the attribute that governs each of [`SKILLS`].
const GOVERNING_ATTRIBUTES: [u8; 21] =
    [5, 4, 0, 5, 0, 0, 5, 1, 2, 1, 2, 6, 1, 2, 4, 4, 3, 6, 3, 3, 6];

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "ModAVMod" => |call| {
            let amount = single(call.number(2)?);
            change_modifier(call, |old| old + amount)
        },
        "SetAVMod" => |call| {
            let new = single(call.number(2)?);
            change_modifier(call, |_| new)
        },
        "ModActorValue2" => |call| {
            let value = call.actor_value(0)?;
            let amount = call.integer(1)?;
            call.actor()?.restore(value, amount.into());
            Ok(0.0)
        },
        "ModActorValue" => |call| {
            let amount = call.integer(1)?;
            add_to_actor_value(call, amount.into())
        },
        "ForceActorValue" => |call| {
            let value = call.actor_value(0)?;
            let wanted = f64::from(call.integer(1)?);
            let now = call.actor()?.current(value);
            add_to_actor_value(call, (wanted - now).trunc())
        },
        "SetActorValue" => |call| {
            let actor = call.subject()?;
            let value = call.actor_value(0)?;
            let base = call.integer(1)?;
            call.world().set_base_value(actor, value, single(base.into()));
            Ok(0.0)
        },
        "SetUnconscious" => |call| {
            let is_unconscious = call.integer(0)? != 0;
            call.actor()?.is_unconscious = is_unconscious;
            Ok(0.0)
        },

        "AddSpell" | "AddSpellNS" => add_ability,
        "RemoveSpell" | "RemoveSpellNS" => remove_ability,

        "PlayGroup" => play_group,
        "IsAnimGroupPlaying" => |call| match animation_group(call.code(0)?) {
            Some("Stagger") => call.ask(|actor| actor.is_frozen),
            _ => Err(call.unsupported_call()),
        },

        "GetSkillGoverningAttributeC" => governing_attribute,
        "GetSkillUseIncrementC" => |call| {
            skill_argument(call)?;
            Ok(POINTS_PER_USE)
        },
        "IncrementPlayerSkillUseC" => add_experience,
        _ => return None,
    })
}

/// Changes the modifier that the arguments name, and returns its new value.
fn change_modifier(call: &mut Invocation, change: impl FnOnce(f32) -> f32) -> Result<f64> {
    let value = call.actor_value(0)?;
    let is_decrease_ignored = value == ActorValue::FATIGUE && call.actor()?.lacks_ragdoll;
    let modifier = call.modifier()?;
    let changed = change(*modifier);
    *modifier = if is_decrease_ignored { changed.max(*modifier) } else { changed };
    // The damage modifier must not be positive, and `restore` clamps it.
    call.actor()?.restore(value, 0.0);
    Ok(f64::from(*call.modifier()?))
}

/// In a script, `ModAV` and `ForceAV` change the script modifier, which never heals. In the
/// console they change the damage modifier.
fn add_to_actor_value(call: &mut Invocation, amount: f64) -> Result<f64> {
    let value = call.actor_value(0)?;
    if matches!(call.run.host, Host::Console { .. }) {
        call.actor()?.restore(value, amount);
    } else {
        call.actor()?[value].script += single(amount);
    }
    Ok(0.0)
}

fn ability_argument(call: &mut Invocation) -> Result<usize> {
    call.find_ability(0)?.ok_or_else(|| call.unsupported_call())
}

fn add_ability(call: &mut Invocation) -> Result<f64> {
    let ability = ability_argument(call)?;
    let actor = call.subject()?;
    let listed = &mut call.world().base_record(actor).abilities;
    if !listed.contains(&ability) {
        listed.push(ability);
    }
    call.world().start_ability(actor, ability);
    Ok(0.0)
}

fn remove_ability(call: &mut Invocation) -> Result<f64> {
    let ability = ability_argument(call)?;
    let actor = call.subject()?;
    call.world().base_record(actor).abilities.retain(|listed| *listed != ability);
    for effect in &mut call.actor()?.effects {
        if effect.ability == ability {
            effect.is_ending = true;
        }
    }
    Ok(0.0)
}

/// Modders report that `PlayGroup` can freeze an actor until it plays `Idle`. The model assumes
/// that this always happens.
fn play_group(call: &mut Invocation) -> Result<f64> {
    let subject = call.subject()?;
    match animation_group(call.code(0)?) {
        Some("Idle") => call.actor()?.is_frozen = false,
        Some("Stagger") => {
            call.actor()?.is_frozen = true;
            call.world().log(Event::Staggered(subject));
        }
        _ => return Err(call.unsupported_call()),
    }
    Ok(0.0)
}

fn skill_argument(call: &mut Invocation) -> Result<u8> {
    match u8::try_from(call.integer(0)?) {
        Ok(skill) if SKILLS.contains(&skill) => Ok(skill),
        _ => Err(call.unsupported_call()),
    }
}

fn governing_attribute(call: &mut Invocation) -> Result<f64> {
    let position = usize::from(skill_argument(call)? - SKILLS.start());
    let attribute = GOVERNING_ATTRIBUTES.get(position).ok_or_else(|| call.unsupported_call())?;
    Ok(f64::from(*attribute))
}

fn add_experience(call: &mut Invocation) -> Result<f64> {
    let skill = skill_argument(call)?;
    let given_uses = call.number(2)?;
    // A count of 0 stands for one use.
    let uses = if given_uses == 0.0 { 1.0 } else { given_uses };
    *call.world().experience.entry(skill).or_default() += uses * POINTS_PER_USE;
    Ok(0.0)
}
