//! The script commands that read an actor's active magic, and that copy and cast spells.

use super::invocation::{Handler, Invocation};
use crate::base::FormId;
use crate::base::number::count_to_f64;
use crate::engine::budget::MOST_COPIED_SPELLS;
use crate::engine::event::Fault;
use crate::engine::halt::{Halt, Result};
use crate::engine::magic::{Magic, MagicSource};
use crate::plugin::Spell;

/// Scripts ask for the spell or potion behind an effect, so each source has a made-up FormID. These
/// sources get the numbers from [`FIRST_SOURCE_ID`] on, and the copied spells get those after them.
const FIXED_SOURCES: [MagicSource; 5] = [
    MagicSource::Spell,
    MagicSource::Disease,
    MagicSource::Potion,
    MagicSource::Poison,
    MagicSource::Ability,
];
const FIRST_SOURCE_ID: u32 = 0x0030_0000;

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "GetActiveEffectCount" => |call| Ok(count_to_f64(call.actor()?.magic.len())),
        "GetNthActiveEffectMagicItem" => |call| ask_nth(call, |magic| id_of(magic.source).0.into()),
        "GetNthActiveEffectTimeElapsed" => |call| ask_nth(call, |magic| magic.elapsed),
        "GetNthActiveEffectCode" => {
            |call| ask_nth(call, |magic| u32::from_le_bytes(magic.effect).into())
        }
        "GetNthActiveEffectMagnitude" => |call| ask_nth(call, |magic| magic.magnitude),
        "GetNthActiveEffectDuration" => |call| ask_nth(call, reported_duration),
        "GetNthActiveEffectActorValue" => attribute_of_nth,
        "GetTotalActiveEffectMagnitudeC" => total_magnitude,

        "GetMagicItemType" => |call| Ok(magic_item_type(source_argument(call, 0)?)),
        "GetSpellType" => |call| Ok(spell_type(source_argument(call, 0)?)),
        "IsPoison" => |call| Ok((source_argument(call, 0)? == MagicSource::Poison).into()),
        "GetNthEffectItemDuration" => duration_of_potion_effect,
        "IsSpellTarget" => is_spell_target,
        "Dispel" => |call| {
            let source = source_argument(call, 0)?;
            call.actor()?.end_magic(|magic| magic.source == source);
            Ok(0.0)
        },

        "CloneForm" => copy_spell,
        "SetNthEffectItemMagnitude" => |call| {
            let magnitude = call.integer(0)?.max(0).unsigned_abs();
            copied_spell_argument(call, 1)?.magnitude = magnitude;
            Ok(0.0)
        },
        "SetNthEffectItemRange" => |call| {
            const TOUCH: i32 = 1;
            let range = call.integer(0)?;
            copied_spell_argument(call, 1)?.is_by_touch = range == TOUCH;
            Ok(0.0)
        },
        "MoveToMarker" => |call| {
            let target = target_of_object(call, 0)?;
            call.world().actor_beside_caster = Some(target);
            Ok(0.0)
        },
        "Cast" => cast,
        _ => return None,
    })
}

/// Returns the actor's effect whose index is the first argument, or `None` if that is out of range.
fn nth_magic(call: &mut Invocation) -> Result<Option<Magic>> {
    let number = usize::try_from(call.integer(0)?).unwrap_or(usize::MAX);
    Ok(call.actor()?.magic.get(number).copied())
}

/// Returns `question` applied to the effect whose index is the first argument, or 0 if the index is
/// out of range.
fn ask_nth(call: &mut Invocation, question: impl FnOnce(Magic) -> f64) -> Result<f64> {
    match nth_magic(call)? {
        Some(magic) => Ok(question(magic)),
        None => Ok(0.0),
    }
}

/// The game reports 0 for an effect that never ends.
fn reported_duration(magic: Magic) -> f64 {
    if magic.seconds.is_finite() { magic.seconds } else { 0.0 }
}

/// Returns the attribute that an effect changes. The command is modelled only for effects on
/// attributes.
fn attribute_of_nth(call: &mut Invocation) -> Result<f64> {
    match nth_magic(call)? {
        Some(Magic { attribute: Some(attribute), .. }) => Ok(attribute.0.into()),
        _ => Err(call.unsupported_call()),
    }
}

fn total_magnitude(call: &mut Invocation) -> Result<f64> {
    // Scripts pass the four letters of an effect's code as one number.
    let effect = call.integer(0)?.to_le_bytes();
    let matching = call.actor()?.magic.iter().filter(|magic| magic.effect == effect);
    Ok(matching.map(|magic| magic.magnitude).sum())
}

fn magic_item_type(source: MagicSource) -> f64 {
    const SPELL: f64 = 1.0;
    const ALCHEMY_ITEM: f64 = 3.0;
    match source {
        MagicSource::Potion | MagicSource::Poison => ALCHEMY_ITEM,
        _ => SPELL,
    }
}

fn spell_type(source: MagicSource) -> f64 {
    const PLAIN_SPELL: f64 = 0.0;
    const DISEASE: f64 = 1.0;
    const ABILITY: f64 = 4.0;
    match source {
        MagicSource::Disease => DISEASE,
        MagicSource::Ability => ABILITY,
        _ => PLAIN_SPELL,
    }
}

fn duration_of_potion_effect(call: &mut Invocation) -> Result<f64> {
    let potion = call.form(0)?;
    let number = usize::try_from(call.optional_integer(1)?).unwrap_or(usize::MAX);
    let durations = call.run.world.potions.get(&potion).ok_or_else(|| call.unsupported_call())?;
    Ok(durations.get(number).copied().unwrap_or(0.0))
}

fn is_spell_target(call: &mut Invocation) -> Result<f64> {
    if let Some(ability) = call.find_ability(0)? {
        return call.ask(|actor| actor.effects.iter().any(|effect| effect.ability == ability));
    }
    let source = source_argument(call, 0)?;
    call.ask(|actor| actor.magic.iter().any(|magic| magic.source == source))
}

/// Returns the FormID of the copy.
fn copy_spell(call: &mut Invocation) -> Result<f64> {
    let id = call.form(0)?;
    let original = call.run.world.program.spells.get(&id).ok_or_else(|| call.unsupported_call())?;
    let copies = &mut call.world().copied_spells;
    if copies.len() == MOST_COPIED_SPELLS {
        return Err(Halt::past_limit(format_args!("of {MOST_COPIED_SPELLS} copied spells")));
    }
    copies.push(original.clone());
    Ok(id_of(MagicSource::Copy(copies.len() - 1)).0.into())
}

/// The model casts only copies of Weakness to Magic. Casting the plugin's original spell is an
/// error, because the game would never undo its effect if the plugin were removed.
fn cast(call: &mut Invocation) -> Result<f64> {
    let target = target_of_object(call, 1)?;
    let source = source_argument(call, 0)?;
    let spell = copied_spell_argument(call, 0)?.clone();
    if spell.effect != Magic::WEAKNESS_TO_MAGIC {
        return Err(call.unsupported_call());
    }
    let world = call.world();
    // A spell that is not cast by touch flies as a missile. Here it always misses a moving target.
    let hits = spell.is_by_touch || world[target].intended_direction().is_none();
    if hits && world.actor_beside_caster == Some(target) {
        world[target].receive(source, spell.effect, spell.magnitude.into(), spell.seconds.into());
    }
    Ok(0.0)
}

/// Returns the actor that the argument at `position` refers to. Fails if the command was called on
/// an actor, because it is modelled only for placed objects.
fn target_of_object(call: &mut Invocation, position: usize) -> Result<usize> {
    if call.subject.is_some() {
        return Err(call.unsupported_call());
    }
    call.other_actor(position)
}

fn source_argument(call: &mut Invocation, position: usize) -> Result<MagicSource> {
    let id = call.form(position)?;
    if id == FormId(0) {
        return Err(Halt::Fault(Fault::EmptyReference));
    }
    if call.run.world.potions.contains_key(&id) {
        return Ok(MagicSource::Potion);
    }
    match sources_with_ids().find(|(known_id, _)| *known_id == id) {
        Some((_, source)) => Ok(source),
        None => Err(call.unsupported_call()),
    }
}

fn copied_spell_argument<'c>(call: &'c mut Invocation, position: usize) -> Result<&'c mut Spell> {
    let source = source_argument(call, position)?;
    let unsupported = call.unsupported_call();
    let MagicSource::Copy(index) = source else { return Err(unsupported) };
    call.world().copied_spells.get_mut(index).ok_or(unsupported)
}

fn id_of(source: MagicSource) -> FormId {
    match sources_with_ids().find(|(_, known_source)| *known_source == source) {
        Some((id, _)) => id,
        None => FormId(0),
    }
}

fn sources_with_ids() -> impl Iterator<Item = (FormId, MagicSource)> {
    let copies = (0..MOST_COPIED_SPELLS).map(MagicSource::Copy);
    let sources = FIXED_SOURCES.into_iter().chain(copies);
    (FIRST_SOURCE_ID..).map(FormId).zip(sources)
}
