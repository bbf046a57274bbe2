//! Skips the "extra data" of an actor or an item in a save, such as its owner or its script.
//!
//! Extra data can hold an AI package, a combat package can hold items, and items have extra data.
//! So the readers of all three call each other. Their parameter `depth` is the number of items that
//! enclose the data being read.

use super::effects::skip_effects;
use super::fields::{FormIndex, Result};
use super::variables;
use crate::base::cursor::{Cursor, Problem};

// These tags of extra data need code of their own. `skip_plain_extra` lists the others.
const SCRIPT: u8 = 0x12;
const WORN: u8 = 0x1B;
const WORN_LEFT: u8 = 0x1C;
const PACKAGE: u8 = 0x1F;
const TRESPASS_PACKAGE: u8 = 0x20;
const NON_ACTOR_MAGIC_TARGET: u8 = 0x3A;
const LAST_FINISHED_SEQUENCE: u8 = 0x4A;
const SAVED_MOVEMENT_DATA: u8 = 0x4B;
const INFO_GENERAL_TOPIC: u8 = 0x59;

// These kinds of AI package have more data than the others.
const COMBAT: u8 = 12;
const ALARM: u8 = 15;
const FLEE: u8 = 16;
const TRESPASS: u8 = 17;
const DIALOGUE: u8 = 18;
const SPECTATOR: u8 = 19;

// These flags say which optional parts a package has.
const HAS_LOCATION: u8 = 0x1;
const HAS_TARGET: u8 = 0x2;
// A location or a target includes a form if the number of its type is at most this.
const LAST_LOCATION_TYPE_WITH_FORM: u8 = 5;
const LAST_TARGET_TYPE_WITH_FORM: u8 = 2;

/// Items may nest this deep. No real save was seen to go past 1.
const DEEPEST_ITEM: u8 = 8;

/// One kind of item in an inventory.
#[derive(Clone, Copy, Debug)]
pub struct InventoryEntry {
    pub item: FormIndex,
    /// How many more of the item the actor has than its base record lists.
    pub count: i32,
    pub is_worn: bool,
}

pub fn read_item(data: &mut Cursor, depth: u8) -> Result<InventoryEntry> {
    if depth == DEEPEST_ITEM {
        return Err(data.damage(Problem::Other("nests items past the limit of 8")));
    }
    let item = data.form()?;
    let count = data.i32()?;
    let mut is_worn = false;
    let extra_list_count = data.u32()?;
    for _ in 0..extra_list_count {
        let extra_count = data.u16()?;
        for _ in 0..extra_count {
            let tag = data.u8()?;
            is_worn |= tag == WORN || tag == WORN_LEFT;
            skip_extra(data, tag, depth + 1)?;
        }
    }
    Ok(InventoryEntry { item, count, is_worn })
}

/// Skips the extra data of an actor.
pub fn skip_extras(data: &mut Cursor) -> Result<()> {
    let count = data.u16()?;
    for _ in 0..count {
        let tag = data.u8()?;
        skip_extra(data, tag, 0)?;
    }
    Ok(())
}

/// Skips the data that follows `tag`.
fn skip_extra(data: &mut Cursor, tag: u8, depth: u8) -> Result<()> {
    match tag {
        SCRIPT => {
            let _script = data.form()?;
            variables::read(data, |_index, _value| {})?;
        }
        PACKAGE => {
            let package = data.form()?;
            data.unknown(10)?;
            if package.is_created() {
                let kind = data.u8()?;
                skip_package(data, kind, depth)?;
            }
        }
        TRESPASS_PACKAGE => {
            let package = data.form()?;
            if package.is_set() {
                skip_package(data, TRESPASS, depth)?;
            }
        }
        NON_ACTOR_MAGIC_TARGET => {
            data.form()?;
            skip_effects(data)?;
        }
        LAST_FINISHED_SEQUENCE => {
            data.text()?;
        }
        SAVED_MOVEMENT_DATA => {
            for _ in 0..3 {
                data.unknown_list(1)?;
            }
        }
        INFO_GENERAL_TOPIC => {
            data.text()?;
            data.unknown(15)?;
        }
        _ => skip_plain_extra(data, tag)?,
    }
    Ok(())
}

/// Skips extra data that has a fixed size or is one list. The comments give xOBSE's names for
/// the tags. The save states no size, so an unknown tag cannot be skipped, and is an error.
fn skip_plain_extra(data: &mut Cursor, tag: u8) -> Result<()> {
    match tag {
        WORN | WORN_LEFT => Ok(()),
        0x47 | 0x50 => Ok(()),              // CannotWear, BoundArmor
        0x25 | 0x35 => Ok(()),              // Ghost, LeveledCreature
        0x2C | 0x2F | 0x55 => data.skip(1), // Uses, Soul, QuickKey
        0x33 | 0x5A => data.skip(1),        // MapMarker, HasNoRumors
        0x2A => data.skip(2),               // Count
        0x11 | 0x22 | 0x53 => data.skip(4), // PersistentCell, ReferencePointer, StartingWorldOrCell
        0x27..=0x29 => data.skip(4),        // Ownership, Global, Rank
        0x41 | 0x4F => data.skip(4),        // ItemDropper, HeadingTarget
        0x2B | 0x2D | 0x2E | 0x37 | 0x48 => data.skip(4), // Health, TimeLeft, Charge, Scale, Poison
        0x3D | 0x52 | 0x5C => data.skip(4), // CrimeGold, InvestmentGold, HaggleAmount
        0x3C => data.unknown(4),
        0x36 => data.skip(5),       // LeveledItem
        0x31 => data.skip(6),       // Lock
        0x39 => data.skip(12),      // NonActorMagicCaster
        0x46 => data.skip(13),      // PersuasionPercent
        0x3E => data.skip(16),      // OblivionEntry
        0x1E => data.skip(20),      // PackageStartLocation
        0x32 => data.skip(28),      // Teleport
        0x23 => data.skip_list(4),  // Follower
        0x21 => data.skip_list(5),  // RunOncePacks
        0x4E => data.skip_list(10), // FriendHitList
        other => Err(data.damage(Problem::Unknown("kind of extra data", other.into()))),
    }
}

/// Skips an AI package, which tells an actor what to do.
pub fn skip_package(data: &mut Cursor, kind: u8, depth: u8) -> Result<()> {
    data.unknown(8)?;
    let parts = data.u8()?;
    if parts & HAS_LOCATION != 0 {
        skip_location_or_target(data, LAST_LOCATION_TYPE_WITH_FORM)?;
    }
    if parts & HAS_TARGET != 0 {
        skip_location_or_target(data, LAST_TARGET_TYPE_WITH_FORM)?;
    }
    data.unknown(4)?;
    match kind {
        COMBAT => skip_combat(data, depth),
        ALARM => data.unknown_list(3),
        FLEE => {
            data.unknown_list(4)?;
            data.unknown(29)
        }
        TRESPASS => data.unknown(28),
        DIALOGUE => {
            data.unknown(21)?;
            let size = data.size16()?;
            data.skip_if(size != 0, size + 4)
        }
        SPECTATOR => data.unknown(20),
        _ => Ok(()),
    }
}

fn skip_location_or_target(data: &mut Cursor, last_type_with_form: u8) -> Result<()> {
    let has_form = data.u8()? <= last_type_with_form;
    data.skip(if has_form { 8 } else { 4 })
}

/// Skips the part that only a combat package has.
fn skip_combat(data: &mut Cursor, depth: u8) -> Result<()> {
    data.unknown_list(17)?;
    data.unknown(132)?;
    for _ in 0..3 {
        skip_magic_list(data, depth)?;
    }
    data.unknown(20)?;
    for _ in 0..5 {
        let has_magic = data.u8()? != 0;
        if has_magic {
            skip_magic(data, depth)?;
        }
    }
    skip_magic_list(data, depth)
}

fn skip_magic_list(data: &mut Cursor, depth: u8) -> Result<()> {
    let count = data.u16()?;
    for _ in 0..count {
        skip_magic(data, depth)?;
    }
    Ok(())
}

/// Skips one piece of magic in a combat package: perhaps an item, and then a form.
fn skip_magic(data: &mut Cursor, depth: u8) -> Result<()> {
    let has_item = data.u8()? != 0;
    if has_item {
        read_item(data, depth)?;
    }
    data.form()?;
    Ok(())
}
