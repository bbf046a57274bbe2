//! Commands about spells and the active effects.

use super::{Handler, Invocation};
use crate::base::FormId;
use crate::engine::budget::MOST_COPIED_SPELLS;
use crate::engine::event::Fault;
use crate::engine::interpreter::{Halt, Result};
use crate::engine::magic::{Magic, Source};
use crate::plugin::Spell;

/// Made-up FormIDs: these sources in turn, and after them the copied spells.
const SOURCES: [Source; 5] =
    [Source::Spell, Source::Disease, Source::Potion, Source::Poison, Source::Ability];
const FIRST_SOURCE: u32 = 0x0030_0000;

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "GetActiveEffectCount" => |call| Ok(call.actor()?.magic.iter().map(|_| 1.0).sum()),
        "GetNthActiveEffectMagicItem" => {
            |call| Ok(nth(call)?.map_or(0.0, |magic| id_of(magic.source).0.into()))
        }
        "GetNthActiveEffectTimeElapsed" => |call| Ok(nth(call)?.map_or(0.0, |it| it.elapsed)),
        "GetNthActiveEffectCode" => {
            |call| Ok(nth(call)?.map_or(0, |it| u32::from_le_bytes(it.effect)).into())
        }
        "GetNthActiveEffectMagnitude" => |call| Ok(nth(call)?.map_or(0.0, |it| it.magnitude)),
        // Only the answer for an effect on an attribute is modelled.
        "GetNthActiveEffectActorValue" => |call| {
            let attribute = nth(call)?.and_then(|magic| magic.attribute);
            attribute.map(|value| value.0.into()).ok_or_else(|| call.strange())
        },
        // An effect that never ends has a duration of 0.
        "GetNthActiveEffectDuration" => {
            |call| Ok(nth(call)?.map(|it| it.seconds).filter(|it| it.is_finite()).unwrap_or(0.0))
        }
        "GetTotalActiveEffectMagnitudeC" => |call| {
            let effect = call.integer(0)?.to_le_bytes();
            let matching = call.actor()?.magic.iter().filter(|magic| magic.effect == effect);
            Ok(matching.map(|magic| magic.magnitude).sum())
        },
        "GetMagicItemType" => |call| {
            Ok(if matches!(source(call, 0)?, Source::Potion | Source::Poison) { 3.0 } else { 1.0 })
        },
        "GetSpellType" => |call| {
            Ok(match source(call, 0)? {
                Source::Disease => 1.0,
                Source::Ability => 4.0,
                _ => 0.0,
            })
        },
        "IsPoison" => |call| Ok((source(call, 0)? == Source::Poison).into()),
        "GetNthEffectItemDuration" => |call| {
            let (potion, number) = (call.form(0)?, usize::try_from(call.integer_or(1, 0)?).ok());
            let seconds = call.run.world.potions.get(&potion).ok_or_else(|| call.strange())?;
            Ok(number.and_then(|it| seconds.get(it)).copied().unwrap_or(0.0))
        },
        "IsSpellTarget" => |call| {
            if let Ok(ability) = super::actions::ability(call) {
                return call.ask(|actor| actor.effects.iter().any(|it| it.ability == ability));
            }
            let source = source(call, 0)?;
            call.ask(|actor| actor.magic.iter().any(|magic| magic.source == source))
        },
        "Dispel" => |call| {
            let source = source(call, 0)?;
            call.actor()?.end_magic(|magic| magic.source == source);
            Ok(0.0)
        },

        "CloneForm" => |call| {
            let original = call.run.world.program.spells.get(&call.form(0)?);
            let copy = original.cloned().ok_or_else(|| call.strange())?;
            let copies = &mut call.world().copied_spells;
            if copies.len() == MOST_COPIED_SPELLS {
                let problem =
                    format!("is past the simulator's limit of {MOST_COPIED_SPELLS} copied spells");
                return Err(Halt::Unmodelled(problem.into()));
            }
            copies.push(copy);
            Ok(id_of(Source::Copy(copies.len() - 1)).0.into())
        },
        "SetNthEffectItemMagnitude" => |call| {
            let magnitude = call.integer(0)?.max(0).unsigned_abs();
            copied_spell(call, 1)?.1.magnitude = magnitude;
            Ok(0.0)
        },
        "SetNthEffectItemRange" => |call| {
            copied_spell(call, 1)?.1.is_by_touch = call.integer(0)? == 1;
            Ok(0.0)
        },
        "MoveToMarker" => |call| {
            let target = target_of_caster(call, 0)?;
            call.world().caster_beside = Some(target);
            Ok(0.0)
        },
        "Cast" => cast,
        _ => return None,
    })
}

/// Only a copy may be cast: the game never undoes a spell whose plugin has been removed.
fn cast(call: &mut Invocation) -> Result<f64> {
    let target = target_of_caster(call, 1)?;
    let (source, spell) = copied_spell(call, 0).map(|(source, spell)| (source, spell.clone()))?;
    if spell.effect != Magic::WEAKNESS_TO_MAGIC {
        return Err(call.strange());
    }
    let world = call.world();
    // A spell that is thrown is a real missile. Here it always misses one who moves.
    let lands = spell.is_by_touch || world[target].moving().is_none();
    if lands && world.caster_beside == Some(target) {
        world[target].receive(source, spell.effect, spell.magnitude.into(), spell.seconds.into());
    }
    Ok(0.0)
}

/// The actor that an argument names, in a call that is made on an object and not on an actor.
fn target_of_caster(call: &mut Invocation, position: usize) -> Result<usize> {
    if call.actor.is_some() {
        return Err(call.strange());
    }
    call.other_actor(position)
}

fn nth(call: &mut Invocation) -> Result<Option<Magic>> {
    let number = usize::try_from(call.integer(0)?).unwrap_or(usize::MAX);
    Ok(call.actor()?.magic.get(number).copied())
}

fn all_sources() -> impl Iterator<Item = (FormId, Source)> {
    let sources = SOURCES.into_iter().chain((0..MOST_COPIED_SPELLS).map(Source::Copy));
    (FIRST_SOURCE..).map(FormId).zip(sources)
}

fn id_of(source: Source) -> FormId {
    all_sources().find(|(_, known)| *known == source).map(|(id, _)| id).unwrap_or_default()
}

fn source(call: &mut Invocation, position: usize) -> Result<Source> {
    match call.form(position)? {
        FormId(0) => Err(Halt::Fault(Fault::EmptyReference)),
        id if call.run.world.potions.contains_key(&id) => Ok(Source::Potion),
        id => {
            let found = all_sources().find(|(known, _)| *known == id);
            found.map(|(_, source)| source).ok_or_else(|| call.strange())
        }
    }
}

fn copied_spell<'c>(call: &'c mut Invocation, position: usize) -> Result<(Source, &'c mut Spell)> {
    let (source, strange) = (source(call, position)?, call.strange());
    let Source::Copy(index) = source else { return Err(strange) };
    Ok((source, call.world().copied_spells.get_mut(index).ok_or(strange)?))
}
