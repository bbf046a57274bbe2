//! The script commands that ask about an actor, and change nothing.

use super::invocation::{Handler, Invocation, as_reference};
use crate::base::FormId;
use crate::base::number::single;
use crate::engine::actor::{Actor, Direction, Posture, Species};
use crate::engine::event::Fault;
use crate::engine::halt::{Halt, Result};

/// This made-up FormID stands for any of a creature's own sounds.
pub const CREATURE_SOUND: FormId = FormId(0x0020_0000);

/// This made-up FormID stands for a creature that has its own sounds. Each higher number stands for
/// a creature that inherits its sounds from the creature whose number is one lower.
const FIRST_CREATURE_RECORD: u32 = 0x0021_0000;

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "GetActorValue" => |call| {
            let value = call.actor_value(0)?;
            Ok(call.actor()?.current(value))
        },
        "GetMaxAV" => |call| {
            let value = call.actor_value(0)?;
            Ok(call.actor()?.maximum(value))
        },
        "GetBaseActorValue" => |call| {
            let value = call.actor_value(0)?;
            Ok(call.actor()?[value].base.trunc().into())
        },
        "GetAVMod" => |call| Ok(f64::from(*call.modifier()?)),

        "GetSelf" => |call| Ok(as_reference(Some(call.subject()?))),
        "GetIsReference" => |call| Ok((call.subject()? == call.other_actor(0)?).into()),
        "GetIsSex" => |call| {
            let species = if call.code(0)? == 0 { Species::Man } else { Species::Woman };
            call.ask(|actor| actor.species == species)
        },
        "IsCreature" | "GetCreatureSwims" => |call| call.ask(Actor::is_creature),
        "GetCreatureType" => |call| Ok(creature_type(call.actor()?)),
        "GetCreatureWalks" => |call| call.ask(is_walking_creature),
        "GetCreatureFlies" | "IsCreatureBiped" => |call| call.ask(|_| false),
        "GetCreatureSoundBase" => creature_sound_base,
        "GetCreatureSound" => creature_sound,
        // Every actor has the usual size. The command still fails if it has no actor.
        "GetScale" => |call| {
            call.subject()?;
            Ok(1.0)
        },
        "GetRider" => |call| {
            let actor = call.actor()?;
            Ok(if actor.is_creature() { as_reference(actor.partner) } else { 0.0 })
        },

        "IsFormValid" => |call| {
            let id = call.form(0)?;
            Ok(call.world().exists(id).into())
        },
        "IsPCLevelOffset" => |call| call.ask(|actor| actor.levels_with_player),
        "IsGuard" => |call| call.ask(|actor| actor.is_guard),
        "GetDead" => |call| call.ask(|actor| actor.is_dead),
        "GetDisabled" => |call| call.ask(|actor| actor.is_disabled),
        "GetUnconscious" => |call| call.ask(|actor| actor.is_unconscious),
        "GetKnockedState" => |call| call.ask(|actor| actor.is_down),
        "GetSleeping" => |call| Ok(sleeping_state(call.actor()?)),
        "GetSitting" => |call| Ok(sitting_state(call.actor()?)),

        "GetPos" => position_on_axis,
        "IsMovingForward" => {
            |call| call.ask(|actor| actor.intended_direction() == Some(Direction::Forward))
        }
        "IsMovingBackward" => {
            |call| call.ask(|actor| actor.intended_direction() == Some(Direction::Backward))
        }
        "IsMovingLeft" => {
            |call| call.ask(|actor| actor.intended_direction() == Some(Direction::Left))
        }
        "IsMovingRight" => {
            |call| call.ask(|actor| actor.intended_direction() == Some(Direction::Right))
        }
        "GetProcessLevel" => |call| Ok(if call.actor()?.lacks_process { -1.0 } else { 0.0 }),
        "IsRunning" => is_running,
        "IsOnGround" => |call| call.ask(|actor| actor.airborne.is_none() && !actor.is_swimming()),
        "IsSneaking" => |call| call.ask(|actor| actor.is_sneaking),
        "IsSwimming" => |call| call.ask(Actor::is_swimming),
        "IsUnderWater" => |call| call.ask(|actor| actor.posture == Posture::Diving),

        "IsInCombat" => |call| call.ask(|actor| actor.is_in_combat),
        "IsWeaponOut" => |call| call.ask(|actor| actor.has_weapon_out),
        "IsAttacking" => |call| call.ask(|actor| actor.swing_left > 0.0 || actor.shot_left > 0.0),
        "IsCasting" => |call| call.ask(|actor| actor.cast_left > 0.0),
        // In the model, no actor holds a block or goes indoors.
        "IsBlocking" | "IsInInterior" => |call| call.ask(|_| false),
        _ => return None,
    })
}

fn creature_type(actor: &Actor) -> f64 {
    const NOT_A_CREATURE: f64 = -1.0;
    const PLAIN_CREATURE: f64 = 0.0;
    const HORSE: f64 = 4.0;
    match actor.species {
        Species::Man | Species::Woman => NOT_A_CREATURE,
        Species::Horse => HORSE,
        _ => PLAIN_CREATURE,
    }
}

fn sleeping_state(actor: &Actor) -> f64 {
    const ASLEEP: f64 = 3.0;
    if actor.posture == Posture::Asleep { ASLEEP } else { 0.0 }
}

fn sitting_state(actor: &Actor) -> f64 {
    const SEATED: f64 = 3.0;
    const HORSE_WITHOUT_RIDER: f64 = 10.0;
    const RIDING_OR_RIDDEN: f64 = 13.0;
    if actor.is_unloaded {
        return 0.0;
    }
    if actor.species == Species::Horse {
        return if actor.partner.is_some() { RIDING_OR_RIDDEN } else { HORSE_WITHOUT_RIDER };
    }
    match actor.posture {
        Posture::Mounted => RIDING_OR_RIDDEN,
        Posture::Seated => SEATED,
        _ => 0.0,
    }
}

fn position_on_axis(call: &mut Invocation) -> Result<f64> {
    let letter = call.code(0)?;
    let [x, y, z] = call.actor()?.position;
    let coordinate = match u8::try_from(letter) {
        Ok(b'X') => x,
        Ok(b'Y') => y,
        Ok(b'Z') => z,
        _ => return Err(call.unsupported_call()),
    };
    Ok(single(coordinate).into())
}

fn is_running(call: &mut Invocation) -> Result<f64> {
    let actor = call.actor()?;
    if actor.lacks_process {
        return Err(Halt::Fault(Fault::RunningWithoutProcess));
    }
    Ok(actor.is_running_or_fleeing().into())
}

fn is_walking_creature(actor: &Actor) -> bool {
    matches!(actor.species, Species::Beast | Species::Horse)
}

/// Returns the creature from which this one inherits its sounds. A creature with sounds of its own
/// returns itself.
fn creature_sound_base(call: &mut Invocation) -> Result<f64> {
    match sound_inheritance_depth(call, 0)? {
        Some(depth) => Ok((FIRST_CREATURE_RECORD + depth.saturating_sub(1)).into()),
        None => Ok(0.0),
    }
}

fn creature_sound(call: &mut Invocation) -> Result<f64> {
    match sound_inheritance_depth(call, 1)? {
        None => Ok(0.0),
        Some(0) => Ok(CREATURE_SOUND.0.into()),
        Some(_) => Err(Halt::Fault(Fault::InheritedSound)),
    }
}

/// Returns the number of links from a creature to the one whose sounds it uses, or `None` if it has
/// no sounds. The creature is the argument at `position`, or else the actor on whom the command
/// acts.
fn sound_inheritance_depth(call: &mut Invocation, position: usize) -> Result<Option<u32>> {
    if call.has_argument(position) {
        let id = call.form(position)?;
        if id != FormId(0) {
            let depth = id.0.checked_sub(FIRST_CREATURE_RECORD);
            return Ok(Some(depth.ok_or_else(|| call.unsupported_call())?));
        }
    }
    // Only creatures that walk have sounds here, so that scripts are also tested on creatures
    // without sounds.
    let actor = call.actor()?;
    if is_walking_creature(actor) {
        Ok(Some(actor.sound_inheritance_depth.into()))
    } else {
        Ok(None)
    }
}
