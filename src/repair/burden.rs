//! What the player carries. The game adds it up when asked, so no save holds the total.

use std::collections::BTreeMap;

use super::plugin_index::PluginIndex;
use crate::base::{ActorValue, FormId};
use crate::plugin::{Field, Item, ItemKind};
use crate::save::{ModifierKind, Player, Save};

/// An estimate, since a script can change what counts as a quest's item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burden {
    pub weight: f32,
    /// The weight of the one in hand.
    pub weapon: Option<f32>,
    /// How many kinds of item no plugin has, and so count as nothing.
    pub unknown_items: usize,
}

impl Burden {
    pub fn of(save: &Save, player: &Player, library: &PluginIndex) -> Result<Self, String> {
        // A save has only the difference from what the player started with.
        let mut counts: BTreeMap<FormId, (i64, bool)> = BTreeMap::new();
        let carried = player
            .inventory
            .iter()
            .filter_map(|it| Some((save.form_id(it.item)?, it.count, it.is_worn)));
        for (id, count, is_worn) in library
            .starting_items(save)?
            .into_iter()
            .map(|(id, count)| (id, count, false))
            .chain(carried)
        {
            let entry = counts.entry(id).or_default();
            *entry = (entry.0 + i64::from(count), entry.1 || is_worn);
        }
        let made = |form: crate::save::CreatedForm| {
            Some((
                form.id,
                Item::from_fields(form.tag, form.flags, &Field::read_all(form.fields).ok()?),
            ))
        };
        let created = BTreeMap::from_iter(
            save.created().filter(|it| counts.contains_key(&it.id)).filter_map(made),
        );

        let modifiers =
            ModifierKind::ALL.map(|kind| player.modifier(kind, ActorValue::ENCUMBRANCE).value);
        let mut burden = Self { weight: modifiers.iter().sum(), weapon: None, unknown_items: 0 };
        for (id, (count, is_worn)) in counts.into_iter().filter(|(_, (count, _))| *count > 0) {
            let item = if id.is_created() { created.get(&id) } else { library.thing(save, id)? };
            let Some(item) = item.filter(|it| it.weight.is_finite()) else {
                burden.unknown_items += 1;
                continue;
            };
            if is_worn && item.kind == ItemKind::Weapon {
                burden.weapon = Some(item.weight.clamp(0.0, 1000.0));
            }
            if !item.is_for_quest {
                let relief = if is_worn { 1.0 - share_when_worn(item.kind, player) } else { 0.0 };
                burden.weight +=
                    item.weight * (f32::from(u16::try_from(count).unwrap_or(u16::MAX)) - relief);
            }
        }
        match burden.weight.is_finite() {
            true => Ok(Self { weight: burden.weight.max(0.0), ..burden }),
            false => Err("the player's Encumbrance is not a number".to_owned()),
        }
    }
}

/// The game's perks for experts and masters of armour.
fn share_when_worn(kind: ItemKind, player: &Player) -> f32 {
    let skill = |value| player.base.get(value).unwrap_or(0);
    match (kind, skill(ActorValue::HEAVY_ARMOR), skill(ActorValue::LIGHT_ARMOR)) {
        (ItemKind::HeavyArmour, 100.., _) | (ItemKind::LightArmour, _, 75..) => 0.0,
        (ItemKind::HeavyArmour, 75.., _) => 0.5,
        _ => 1.0,
    }
}
