//! Adds up the weight that the player carries. A save holds no total, because the game computes it
//! on demand.

use std::collections::BTreeMap;

use super::plugin_index::PluginIndex;
use crate::base::{ActorValue, Failure, FormId};
use crate::plugin::{Field, Item, ItemKind};
use crate::save::{ModifierKind, Player, Save};

const EXPERT_SKILL: u8 = 75;
const MASTER_SKILL: u8 = 100;
const HEAVIEST_WEAPON: f32 = 1000.0;

/// What the player carries. It is an estimate, since a script can make an item a quest item, which
/// weighs nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burden {
    pub weight: f32,
    /// The weight of the weapon that is equipped.
    pub weapon: Option<f32>,
    /// How many kinds of item were found in no plugin. They count as weightless.
    pub unknown_items: usize,
}

/// How many items of one kind the player has.
#[derive(Default)]
struct Carried {
    count: i64,
    is_worn: bool,
}

impl Burden {
    pub fn of(save: &Save, player: &Player, plugins: &PluginIndex) -> Result<Self, Failure> {
        let inventory = inventory(save, player, plugins)?;
        let made_in_play = items_made_in_play(save, &inventory);

        // The modifiers on Encumbrance, such as Feather and Burden effects, add to the weight.
        let modifiers =
            ModifierKind::ALL.map(|kind| player.modifier(kind, ActorValue::ENCUMBRANCE).value);
        let mut burden = Self { weight: modifiers.iter().sum(), weapon: None, unknown_items: 0 };
        for (id, carried) in inventory {
            let item = if id.is_created() {
                made_in_play.get(&id)
            } else {
                plugins.inventory_item(save, id)?
            };
            match item {
                Some(item) if item.weight.is_finite() => burden.add(item, &carried, player),
                _ => burden.unknown_items += 1,
            }
        }
        if !burden.weight.is_finite() {
            return Err(Failure::without_remedy("the player's Encumbrance is not a number"));
        }
        burden.weight = burden.weight.max(0.0);
        Ok(burden)
    }

    fn add(&mut self, item: &Item, carried: &Carried, player: &Player) {
        if carried.is_worn && item.kind == ItemKind::Weapon {
            self.weapon = Some(item.weight.clamp(0.0, HEAVIEST_WEAPON));
        }
        if item.is_quest_item {
            return;
        }
        let mut pieces = f32::from(u16::try_from(carried.count).unwrap_or(u16::MAX));
        if carried.is_worn {
            pieces -= weight_saved_when_worn(item.kind, player);
        }
        self.weight += item.weight * pieces;
    }
}

/// Returns each kind of item of which the player has at least one.
fn inventory(
    save: &Save,
    player: &Player,
    plugins: &PluginIndex,
) -> Result<BTreeMap<FormId, Carried>, Failure> {
    let mut inventory: BTreeMap<FormId, Carried> = BTreeMap::new();
    // A save holds only the difference from what the player started with.
    for stack in plugins.starting_items(save)? {
        inventory.entry(stack.item).or_default().count += i64::from(stack.count);
    }
    for difference in &player.inventory {
        let Some(id) = save.form_id(difference.item) else { continue };
        let carried = inventory.entry(id).or_default();
        carried.count += i64::from(difference.count);
        carried.is_worn |= difference.is_worn;
    }
    inventory.retain(|_, carried| carried.count > 0);
    Ok(inventory)
}

/// Decodes the items of `inventory` that the save itself defines, such as the player's own potions.
fn items_made_in_play(
    save: &Save,
    inventory: &BTreeMap<FormId, Carried>,
) -> BTreeMap<FormId, Item> {
    let mut items = BTreeMap::new();
    for form in save.created() {
        if inventory.contains_key(&form.id)
            && let Ok(fields) = Field::read_all(form.fields)
        {
            items.insert(form.id, Item::from_fields(form.tag, form.flags, &fields));
        }
    }
    items
}

/// Returns the share of a worn piece's weight that the game's perks for armour take away.
fn weight_saved_when_worn(kind: ItemKind, player: &Player) -> f32 {
    let heavy_skill = player.base.get(ActorValue::HEAVY_ARMOR).unwrap_or(0);
    let light_skill = player.base.get(ActorValue::LIGHT_ARMOR).unwrap_or(0);
    match kind {
        ItemKind::HeavyArmour if heavy_skill >= MASTER_SKILL => 1.0,
        ItemKind::HeavyArmour if heavy_skill >= EXPERT_SKILL => 0.5,
        ItemKind::LightArmour if light_skill >= EXPERT_SKILL => 1.0,
        _ => 0.0,
    }
}
