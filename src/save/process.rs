//! Skips an actor's AI state in a save, which the game calls its process.
//!
//! The game simulates an actor at one of four levels of detail, from low to high. The process of
//! each level has all the parts of the levels below it, and then one of its own.

use super::effects::skip_effects;
use super::extras::skip_package;
use super::fields::Result;
use super::record::ChangeFlags;
use crate::base::cursor::{Cursor, Problem};

// These change flags say which optional parts the process has.
const PACKAGE_KIND_ONLY: u32 = 0x1_0000;
const CREATED_PACKAGE: u32 = 0x2_0000;
const RUN_ONCE_PACKAGE: u32 = 0x8_0000;
const MAX_MODIFIERS: u32 = 0x10_0000;
const DAMAGE_MODIFIERS: u32 = 0x40_0000;
pub const ANIMATION: u32 = 0x200_0000;

// A higher level of detail has a lower number.
const HIGH: u8 = 0;
const MIDDLE_HIGH: u8 = 1;
const MIDDLE_LOW: u8 = 2;
const LOW: u8 = 3;
const NO_PROCESS: u8 = 255;

pub fn skip_process(data: &mut Cursor, flags: ChangeFlags, level: u8) -> Result<()> {
    if level == NO_PROCESS {
        return Ok(());
    }
    if level > LOW {
        return Err(data.damage(Problem::Unknown("level of processing", level.into())));
    }
    skip_low_part(data, flags)?;
    if level <= MIDDLE_LOW {
        skip_middle_low_part(data, flags)?;
    }
    if level <= MIDDLE_HIGH {
        skip_middle_high_part(data, flags)?;
    }
    if level == HIGH {
        skip_high_part(data, flags)?;
    }
    Ok(())
}

fn skip_low_part(data: &mut Cursor, flags: ChangeFlags) -> Result<()> {
    let package = data.form()?;
    if package.is_created() && flags.any(CREATED_PACKAGE) {
        let kind = data.u8()?;
        if !flags.any(PACKAGE_KIND_ONLY) {
            skip_package(data, kind, 0)?;
        }
    }
    data.skip_if(package.is_set(), 4)?;
    data.unknown(45)?;
    data.list_if(flags.any(DAMAGE_MODIFIERS), 5)?;
    data.unknown(5)
}

fn skip_middle_low_part(data: &mut Cursor, flags: ChangeFlags) -> Result<()> {
    data.unknown(4)?;
    data.list_if(flags.any(MAX_MODIFIERS), 5)?;
    Ok(())
}

fn skip_middle_high_part(data: &mut Cursor, flags: ChangeFlags) -> Result<()> {
    data.unknown(11)?;
    if flags.any(RUN_ONCE_PACKAGE) {
        let package = data.form()?;
        if package.is_set() {
            let kind = data.u8()?;
            skip_package(data, kind, 0)?;
            data.unknown(4)?;
        }
    }
    data.unknown(51)?;
    data.list_if(flags.any(ANIMATION), 1)?;
    data.unknown(8)?;
    skip_effects(data)?;
    data.unknown(11)?;
    data.unknown_list(4)?;
    data.unknown(5)
}

fn skip_high_part(data: &mut Cursor, flags: ChangeFlags) -> Result<()> {
    data.unknown(125)?;
    data.unknown_list(13)?;
    data.skip_if(flags.any(ANIMATION), 1)?;
    data.unknown_list(1)?;
    data.unknown(66)
}
