//! Identifies the magic effects that are active on the player, and the value that each changes.
//!
//! A save holds only an effect's magnitude and the spell or item that it comes from. The rest is in
//! that item's record.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::plugin_index::PluginIndex;
use crate::base::text::{from_game, printable};
use crate::base::{ActorValue, Failure, FormId};
use crate::plugin::{Field, MagicEffect, MagicItem};
use crate::save::{ActiveEffect, Player, Save};

/// These actor values are only on or off. How much an effect of a given magnitude adds to one of
/// them is not known.
pub(super) const ON_OFF_VALUES: [ActorValue; 3] =
    [ActorValue::PARALYSIS, ActorValue::SILENCE, ActorValue::STUNTED_MAGICKA];

/// An effect that is active on the player, with all that is known of it.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerEffect {
    /// The spell, enchantment or potion that it comes from.
    pub item: Option<FormId>,
    pub plugin: Option<String>,
    pub magnitude: f32,
    /// The name of the item, if the item was found.
    pub name: Option<String>,
    /// The four letters of the kind of effect, such as `DRFA`, if the item was found.
    #[serde(rename = "effect")]
    pub code: Option<String>,
    /// This is `None` for an effect that could not be identified.
    pub changes_max_fatigue: Option<bool>,
    /// The actor value whose max modifier (the sum of Fortify and Drain effects) this effect
    /// changes, if that is known.
    pub acts_on: Option<ActorValue>,
    /// Whether the item is an ability. On the player, an ability's effects change base values
    /// rather than modifiers.
    #[serde(skip)]
    is_from_ability: bool,
    /// Why the item could not be looked up in the plugins.
    #[serde(skip)]
    pub failure: Option<Failure>,
}

impl PlayerEffect {
    /// Tells whether the effect changes the max modifier on `value`, or might do so because too
    /// little is known about it.
    pub(super) fn may_act_on(&self, value: ActorValue) -> bool {
        if let Some(target) = self.acts_on {
            return target == value;
        }
        if self.is_from_ability {
            return false;
        }
        self.code.is_none() || !are_all_effects_listed_for(value)
    }

    /// Names the effect for a message: "Porphyric Hemophilia", or "0003DB3D in Oblivion.esm".
    pub fn label(&self) -> String {
        let label = match (&self.name, self.item, &self.plugin) {
            (Some(name), ..) if !name.is_empty() => name.clone(),
            (_, Some(id), Some(plugin)) => format!("{id} in {plugin}"),
            (_, Some(id), None) => format!("{id}, made in play"),
            (_, None, _) => "an effect of a removed plugin".to_owned(),
        };
        printable(&label)
    }

    /// Returns the effect with only the facts that the save itself holds.
    fn unidentified(save: &Save, active: &ActiveEffect) -> Self {
        let item = save.form_id(active.item);
        Self {
            item,
            plugin: item.and_then(|id| save.plugin_of(id)).map(str::to_owned),
            magnitude: active.magnitude,
            name: None,
            code: None,
            changes_max_fatigue: None,
            acts_on: None,
            is_from_ability: false,
            failure: None,
        }
    }

    /// Adds what the record of its item says. The effect is the one at `position` in that record.
    fn identify(&mut self, item: &MagicItem, position: usize) {
        let entry = item.effects.get(position);
        self.name = Some(item.name.clone());
        self.code = entry.map(|entry| from_game(&entry.code));
        self.is_from_ability = item.is_ability;
        if item.is_ability {
            self.changes_max_fatigue = Some(false);
        } else if let Some(entry) = entry {
            self.acts_on = target_of(entry);
            self.changes_max_fatigue = Some(self.acts_on == Some(ActorValue::FATIGUE));
        }
    }
}

/// Identifies each active effect. Without `plugins`, only items that were made in play are found.
pub fn on_player(save: &Save, player: &Player, plugins: Option<&PluginIndex>) -> Vec<PlayerEffect> {
    let made_in_play = items_made_in_play(save, player);
    let mut effects = Vec::new();
    for active in &player.effects {
        let mut effect = PlayerEffect::unidentified(save, active);
        let lookup = match (effect.item, plugins) {
            (Some(id), _) if id.is_created() => Ok(made_in_play.get(&id)),
            (Some(id), Some(plugins)) => plugins.magic_item(save, id),
            _ => Ok(None),
        };
        match lookup {
            Ok(Some(item)) => effect.identify(item, usize::from(active.position)),
            Ok(None) => {}
            Err(failure) => effect.failure = Some(failure),
        }
        effects.push(effect);
    }
    effects
}

/// Decodes the spells, potions and enchantments that the player made, and that are now active.
fn items_made_in_play(save: &Save, player: &Player) -> HashMap<FormId, MagicItem> {
    let active_items: HashSet<FormId> =
        player.effects.iter().filter_map(|effect| save.form_id(effect.item)).collect();
    let mut items = HashMap::new();
    for form in save.created() {
        if MagicItem::TAGS.contains(&form.tag)
            && active_items.contains(&form.id)
            && let Ok(fields) = Field::read_all(form.fields)
            && let Ok(item) = MagicItem::from_fields(&fields)
        {
            items.insert(form.id, item);
        }
    }
    items
}

/// Returns the value whose max modifier an effect changes for as long as it lasts.
fn target_of(effect: &MagicEffect) -> Option<ActorValue> {
    match &effect.code {
        // For these Fortify, Drain and Absorb effects, the record says which attribute or skill is
        // changed.
        b"FOAT" | b"DRAT" | b"ABAT" | b"FOSK" | b"DRSK" | b"ABSK" => {
            effect.actor_value.try_into().ok().map(ActorValue)
        }
        b"FOHE" | b"DRHE" => Some(ActorValue::HEALTH),
        b"FOSP" | b"DRSP" => Some(ActorValue::MAGICKA),
        b"FOFA" | b"DRFA" => Some(ActorValue::FATIGUE),
        b"FTHR" | b"BRDN" => Some(ActorValue::ENCUMBRANCE),
        b"PARA" => Some(ActorValue::PARALYSIS),
        b"SLNC" => Some(ActorValue::SILENCE),
        b"STMA" => Some(ActorValue::STUNTED_MAGICKA),
        _ => None,
    }
}

/// Tells whether [`target_of`] lists every effect that changes the max modifier on `value`. That is
/// true for [`ON_OFF_VALUES`], and for all values up to the last skill.
fn are_all_effects_listed_for(value: ActorValue) -> bool {
    value <= ActorValue::SPEECHCRAFT || ON_OFF_VALUES.contains(&value)
}
