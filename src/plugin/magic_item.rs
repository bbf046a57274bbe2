//! Reads the name and the effects of a spell, enchantment, potion, ingredient or sigil stone.

use super::field::{Field, Tag};
use super::spell::ABILITY;
use crate::base::cursor::Damage;
use crate::base::text::game_name;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MagicItem {
    /// The name that the player sees. Most enchantments have none, and then this is the editor ID.
    pub name: String,
    pub is_ability: bool,
    pub effects: Vec<MagicEffect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MagicEffect {
    /// The four letters that name the kind of effect, such as FOFA for Fortify Fatigue.
    pub code: Tag,
    /// The attribute or skill that is changed. It matters only if `code` does not imply one, as
    /// with Drain Attribute.
    pub actor_value: i32,
}

impl MagicItem {
    pub const TAGS: [Tag; 5] = [*b"SPEL", *b"ENCH", *b"ALCH", *b"INGR", *b"SGST"];

    pub fn from_fields(fields: &[Field]) -> Result<Self, Damage> {
        let mut item = Self::default();
        for field in fields {
            let mut data = field.cursor();
            match &field.tag {
                // Only a name before the first effect is the item's. A later one belongs to a
                // script effect.
                b"EDID" | b"FULL" if item.effects.is_empty() => item.name = game_name(&field.data),
                b"SPIT" => item.is_ability = data.u32()? == ABILITY,
                b"EFIT" => {
                    let code = data.array()?;
                    let _magnitude_area_duration_and_range = data.bytes(16)?;
                    item.effects.push(MagicEffect { code, actor_value: data.i32()? });
                }
                _ => {}
            }
        }
        Ok(item)
    }
}
