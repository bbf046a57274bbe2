//! Commands that ask about an actor.

use super::{Handler, Invocation, as_reference};
use crate::base::FormId;
use crate::engine::actor::{Actor, Direction, Posture, Species};
use crate::engine::event::Fault;
use crate::engine::interpreter::{Halt, Result};

/// Stands for the sound that a creature's record names.
pub const CREATURE_CRY: FormId = FormId(0x0020_0000);

/// Made-up FormIDs of creatures: one that has sounds, one that inherits from it, and so on.
const CREATURE_RECORDS: u32 = 0x0021_0000;

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "GetActorValue" => {
            |call| call.actor_value().and_then(|value| Ok(call.actor()?.current(value)))
        }
        "GetMaxAV" => |call| call.actor_value().and_then(|value| Ok(call.actor()?.maximum(value))),
        "GetBaseActorValue" => {
            |call| call.actor_value().and_then(|value| Ok(call.actor()?[value].base.trunc().into()))
        }
        "GetAVMod" => |call| Ok((*call.modifier()?).into()),

        "GetSelf" => |call| Ok(as_reference(Some(call.subject()?))),
        "GetIsReference" => |call| Ok((call.subject()? == call.other_actor(0)?).into()),
        "GetIsSex" => |call| {
            let species = if call.code(0)? == 0 { Species::Man } else { Species::Woman };
            call.ask(|actor| actor.species == species)
        },
        "IsCreature" => |call| call.ask(|actor| actor.is_creature()),
        "GetCreatureType" => |call| {
            Ok(match call.actor()?.species {
                Species::Man | Species::Woman => -1.0,
                Species::Horse => 4.0,
                Species::Beast | Species::Fish => 0.0,
            })
        },
        "GetCreatureSwims" => |call| call.ask(|actor| actor.is_creature()),
        "GetCreatureWalks" => |call| call.ask(walks),
        "GetCreatureFlies" | "IsCreatureBiped" => |call| call.ask(|_| false),
        // Here only those that walk have sounds, so that scripts meet creatures with none.
        "GetCreatureSoundBase" => |call| {
            let next = lenders(call, 0)?.map(|it| CREATURE_RECORDS + it.saturating_sub(1));
            Ok(next.unwrap_or(0).into())
        },
        "GetCreatureSound" => |call| match lenders(call, 1)? {
            None => Ok(0.0),
            Some(0) => Ok(CREATURE_CRY.0.into()),
            Some(_) => Err(Halt::Fault(Fault::InheritedSound)),
        },
        "GetScale" => |call| call.subject().map(|_| 1.0),
        "GetRider" => |call| {
            call.actor().map(|actor| as_reference(actor.partner.filter(|_| actor.is_creature())))
        },

        "IsFormValid" => |call| call.form(0).map(|id| call.world().exists(id).into()),
        "IsPCLevelOffset" => |call| call.ask(|actor| actor.levels_with_player),
        "IsGuard" => |call| call.ask(|actor| actor.is_guard),
        "GetDead" => |call| call.ask(|actor| actor.is_dead),
        "GetDisabled" => |call| call.ask(|actor| actor.is_disabled),
        "GetUnconscious" => |call| call.ask(|actor| actor.is_unconscious),
        "GetKnockedState" => |call| call.ask(|actor| actor.is_down),
        "GetSleeping" => |call| Ok(3.0 * call.ask(|actor| actor.posture == Posture::Asleep)?),
        "GetSitting" => |call| {
            let actor = call.actor()?;
            Ok(match (actor.posture, actor.species) {
                _ if actor.is_unloaded => 0.0,
                (_, Species::Horse) if actor.partner.is_none() => 10.0,
                (_, Species::Horse) | (Posture::Mounted, _) => 13.0,
                (Posture::Seated, _) => 3.0,
                _ => 0.0,
            })
        },

        "GetPos" => |call| {
            let axis = usize::from(call.code(0)?.wrapping_sub(b'X'.into()));
            let position = call.actor()?.position.get(axis).copied();
            position.map(|it| crate::base::number::single(it).into()).ok_or_else(|| call.strange())
        },
        "IsMovingForward" => |call| call.ask(|actor| actor.moving() == Some(Direction::Forward)),
        "IsMovingBackward" => |call| call.ask(|actor| actor.moving() == Some(Direction::Backward)),
        "IsMovingLeft" => |call| call.ask(|actor| actor.moving() == Some(Direction::Left)),
        "IsMovingRight" => |call| call.ask(|actor| actor.moving() == Some(Direction::Right)),
        "GetProcessLevel" => |call| Ok(-call.ask(|actor| actor.lacks_process)?),
        "IsRunning" => |call| match call.actor()? {
            actor if actor.lacks_process => Err(Halt::Fault(Fault::RunningWithoutProcess)),
            actor => Ok(actor.runs().into()),
        },
        "IsOnGround" => |call| call.ask(|actor| actor.flight.is_none() && !actor.is_swimming()),
        "IsSneaking" => |call| call.ask(|actor| actor.is_sneaking),
        "IsSwimming" => |call| call.ask(|actor| actor.is_swimming()),
        "IsUnderWater" => |call| call.ask(|actor| actor.posture == Posture::Diving),

        "IsInCombat" => |call| call.ask(|actor| actor.is_in_combat),
        "IsWeaponOut" => |call| call.ask(|actor| actor.has_weapon_out),
        "IsAttacking" => |call| call.ask(|actor| actor.swing_left > 0.0 || actor.shot_left > 0.0),
        "IsCasting" => |call| call.ask(|actor| actor.cast_left > 0.0),
        // No actor here blocks or goes indoors.
        "IsBlocking" | "IsInInterior" => |call| call.ask(|_| false),
        _ => return None,
    })
}

fn walks(actor: &Actor) -> bool {
    matches!(actor.species, Species::Beast | Species::Horse)
}

/// How far the creature that an argument names, or else the caller, is from the owner of its sounds.
fn lenders(call: &mut Invocation, position: usize) -> Result<Option<u32>> {
    match (position < call.arguments().len()).then(|| call.form(position)).transpose()? {
        Some(FormId(0)) | None => {
            call.actor().map(|it| walks(it).then_some(it.sound_lenders.into()))
        }
        Some(id) => id.0.checked_sub(CREATURE_RECORDS).map(Some).ok_or_else(|| call.strange()),
    }
}
