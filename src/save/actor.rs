//! Reads the change record of an NPC or creature that is placed in the world (ACHR, ACRE).
//!
//! The parts of the record carry no sizes. So the modifiers near its end can be found only by
//! skipping every part before them, and are trusted only if decoding ends exactly at the end of the
//! record.

use super::extras::{InventoryEntry, read_item, skip_extras};
use super::fields::Result;
use super::modifier::{Modifier, ModifierKind};
use super::process::skip_process;
use super::record::{ChangeFlags, ChangeRecord, FORM_FLAGS, PLACED_CREATURE};
use crate::base::ActorValue;
use crate::base::cursor::{Cursor, Problem};

// Each of these change flags says that the record has the part of that name.
const CREATED: u32 = 0x2;
const MOVED: u32 = 0x4;
const PHYSICS: u32 = 0x8;
const SCALE: u32 = 0x10;
const LIFE_STATE: u32 = 0x40;
const DISPOSITIONS: u32 = 0x8000;
const SCRIPT_MODIFIERS: u32 = 0x20_0000;
const CELL_ONLY: u32 = 0x80_0000;
const INVENTORY: u32 = 0x800_0000;
const EQUIPMENT: u32 = 0x2000_0000;
const CHANGED_CELL: u32 = 0x8000_0000;

/// A dead actor has this life state.
const DEAD: u8 = 2;

/// What a repair needs to know of an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SavedActor {
    pub is_dead: bool,
    /// The script modifier on Fatigue, if the actor has one.
    pub fatigue_script: Option<Modifier>,
}

/// The record of a horse has one more part than that of other actors, for its rider.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Usual,
    Horse,
}

impl SavedActor {
    pub(super) fn decode(record: &ChangeRecord) -> Result<Self> {
        let mut data = record.data.clone();
        data.enter("an actor's record");
        skip_placement(&mut data, record.flags)?;
        read_object_part(&mut data, record.flags, |_item| {})?;

        let read_to_end = |layout: Layout| {
            let mut rest = data.clone();
            let actor = read_actor_part(&mut rest, record.flags, layout)?;
            rest.finish()?;
            Ok(actor)
        };
        let as_usual = read_to_end(Layout::Usual);
        if record.kind != PLACED_CREATURE {
            return as_usual;
        }
        // The save does not say whether a creature is a horse, so both layouts are tried.
        let Ok(as_horse) = read_to_end(Layout::Horse) else { return as_usual };
        if as_usual.is_ok() {
            return Err(data.damage(Problem::Other("fits two layouts")));
        }
        Ok(as_horse)
    }
}

/// Skips the first part of the record, which says where the actor is.
pub(super) fn skip_placement(data: &mut Cursor, flags: ChangeFlags) -> Result<()> {
    let has_moved = flags.any(MOVED | PHYSICS);
    let size = if flags.any(CREATED) {
        36
    } else if has_moved && flags.any(CHANGED_CELL) {
        44
    } else if has_moved {
        28
    } else if flags.any(CELL_ONLY) {
        4
    } else {
        0
    };
    data.skip(size)
}

/// Reads the middle of the record, up to the end of the AI state. It calls `on_item` for each entry
/// of the inventory.
pub(super) fn read_object_part(
    data: &mut Cursor,
    flags: ChangeFlags,
    mut on_item: impl FnMut(InventoryEntry),
) -> Result<()> {
    let process_level = data.u8()?;
    data.skip_if(flags.any(FORM_FLAGS), 4)?;
    if flags.any(INVENTORY) {
        let item_count = data.u16()?;
        for _ in 0..item_count {
            on_item(read_item(data, 0)?);
        }
    }
    skip_extras(data)?;
    data.list_if(flags.any(PHYSICS), 1)?;
    data.skip_if(flags.any(SCALE), 4)?;
    skip_process(data, flags, process_level)
}

/// Reads the part that follows the AI state. This is the last part of every actor's record except
/// the player's.
pub(super) fn read_actor_part(
    data: &mut Cursor,
    flags: ChangeFlags,
    layout: Layout,
) -> Result<SavedActor> {
    data.unknown(7)?;
    let mut is_dead = false;
    if flags.any(LIFE_STATE) {
        is_dead = data.u8()? == DEAD;
    }
    if layout == Layout::Horse {
        let has_rider = data.u8()? == 1;
        data.skip_if(has_rider, 4)?;
    }
    data.list_if(flags.any(DISPOSITIONS), 8)?;
    data.skip_if(flags.any(EQUIPMENT), 4)?;
    data.unknown_list(8)?;
    data.unknown(8)?;
    let script_modifiers = data.list_if(flags.any(SCRIPT_MODIFIERS), 5)?;
    let fatigue_script = find_fatigue(script_modifiers)?;
    data.unknown(29)?;
    Ok(SavedActor { is_dead, fatigue_script })
}

fn find_fatigue(mut script_modifiers: Cursor) -> Result<Option<Modifier>> {
    while !script_modifiers.is_empty() {
        let actor_value = ActorValue(script_modifiers.u8()?);
        let modifier = Modifier::read(&mut script_modifiers, ModifierKind::Script, actor_value)?;
        if actor_value == ActorValue::FATIGUE {
            return Ok(Some(modifier));
        }
    }
    Ok(None)
}
