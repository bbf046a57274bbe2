//! Reads the list of magic effects that act on an actor in a save.

use super::fields::{FormIndex, Result};
use crate::base::cursor::Cursor;

/// One effect on an actor. What the effect does is not in the save, but in the record of its magic
/// item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActiveEffect {
    /// The spell, potion or other magic item that the effect comes from.
    pub item: FormIndex,
    /// Which of the item's effects this is, counted from 0.
    pub position: u8,
    /// The magnitude is negative for a drain.
    pub magnitude: f32,
    /// The duration is 0 if the effect is constant.
    pub duration: f32,
}

/// Reads a list of effects, and returns those that have been applied and not yet removed.
pub fn effects_in_force(data: &mut Cursor) -> Result<Vec<ActiveEffect>> {
    let count = data.u16()?;
    let mut effects = Vec::new();
    for _ in 0..count {
        let body_size = data.size16()?;
        let item = data.form()?;
        let position = data.u8()?;

        let mut body = data.take(body_size)?;
        let _seconds_elapsed = body.f32()?;
        let [applied, _terminated, _unused] = body.array()?;
        let magnitude = body.f32()?;
        let duration = body.f32()?;
        let _caster_target_and_worn_item = body.bytes(12)?;
        if applied == 0 {
            continue;
        }
        let is_removed = body.u8()? != 0;
        if !is_removed {
            effects.push(ActiveEffect { item, position, magnitude, duration });
        }
    }
    Ok(effects)
}

/// Skips a list of effects.
pub fn skip_effects(data: &mut Cursor) -> Result<()> {
    const ITEM_AND_POSITION_BYTES: usize = 5;
    let count = data.u16()?;
    for _ in 0..count {
        let body_size = data.size16()?;
        data.skip(ITEM_AND_POSITION_BYTES + body_size)?;
    }
    Ok(())
}
