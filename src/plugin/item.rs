//! Reads the weight and the kind of an item from its record, to work out what a character carries.

use super::field::{Field, Tag};

/// This flag of a record marks a quest item.
const QUEST_ITEM: u32 = 0x400;
/// The offset of the flags byte in the field BMDT of an armour record.
const ARMOUR_FLAGS_OFFSET: usize = 2;
const HEAVY_ARMOUR: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub weight: f32,
    pub kind: ItemKind,
    /// The game does not count the weight of a quest item.
    pub is_quest_item: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Weapon,
    HeavyArmour,
    LightArmour,
    Other,
}

impl Item {
    /// These are the types of record that can be carried.
    #[rustfmt::skip]
    pub const TAGS: [Tag; 13] = [
        *b"ALCH", *b"INGR", *b"CLOT", *b"MISC", *b"KEYM", *b"SLGM", *b"APPA", *b"SGST", *b"BOOK",
        *b"ARMO", *b"AMMO", *b"WEAP", *b"LIGH",
    ];

    /// Reads an item from the `tag`, `flags` and `fields` of its record.
    pub fn from_fields(tag: Tag, flags: u32, fields: &[Field]) -> Self {
        let kind = match &tag {
            b"WEAP" => ItemKind::Weapon,
            b"ARMO" if is_heavy(fields) => ItemKind::HeavyArmour,
            b"ARMO" => ItemKind::LightArmour,
            _ => ItemKind::Other,
        };
        // A light that cannot be carried has no weight in its record.
        let weight = weight(tag, fields).unwrap_or(0.0);
        Self { weight, kind, is_quest_item: flags & QUEST_ITEM != 0 }
    }
}

fn weight(tag: Tag, fields: &[Field]) -> Option<f32> {
    let offset_in_data = match &tag {
        b"ALCH" | b"INGR" => 0,
        b"APPA" | b"SGST" => 5,
        b"BOOK" => 6,
        b"ARMO" => 10,
        b"AMMO" => 12,
        b"WEAP" => 24,
        b"LIGH" => 28,
        _ => 4,
    };
    let mut data = fields.iter().find(|field| &field.tag == b"DATA")?.cursor();
    data.skip(offset_in_data).ok()?;
    data.f32().ok()
}

fn is_heavy(fields: &[Field]) -> bool {
    let Some(field) = fields.iter().find(|field| &field.tag == b"BMDT") else { return false };
    field.data.get(ARMOUR_FLAGS_OFFSET).is_some_and(|flags| flags & HEAVY_ARMOUR != 0)
}
