//! What the active effects on the player are, and so what the max modifier should be.

use std::collections::HashMap;

use serde::Serialize;

use super::plugin_index::PluginIndex;
use crate::base::text::{from_game, printable};
use crate::base::{ActorValue, FormId};
use crate::plugin::{Field, MagicEffect, MagicItem};
use crate::save::{ActiveEffect, Player, Save};

/// An effect in force.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerEffect {
    pub item: Option<FormId>,
    pub plugin: Option<String>,
    pub magnitude: f32,
    /// These three are known only if the magic item was found.
    pub name: Option<String>,
    pub effect: Option<String>,
    pub changes_max_fatigue: Option<bool>,
    /// The value whose max modifier it changes, if that is known.
    pub acts_on: Option<ActorValue>,
    #[serde(skip)]
    is_in_base: bool,
    #[serde(skip)]
    pub failure: Option<String>,
}

impl PlayerEffect {
    pub(super) fn may_act_on(&self, value: ActorValue) -> bool {
        let is_in_table = value <= ActorValue::SPEECHCRAFT
            || [ActorValue::PARALYSIS, ActorValue::SILENCE, ActorValue::STUNTED_MAGICKA]
                .contains(&value);
        match self.acts_on {
            Some(own) => own == value,
            None => !self.is_in_base && (self.effect.is_none() || !is_in_table),
        }
    }

    /// "Porphyric Hemophilia", or "0003DB3D in Oblivion.esm".
    pub fn label(&self) -> String {
        printable(&match (&self.name, self.item, &self.plugin) {
            (Some(name), ..) if !name.is_empty() => name.clone(),
            (_, Some(id), Some(plugin)) => format!("{id} in {plugin}"),
            (_, Some(id), None) => format!("{id}, made in play"),
            (_, None, _) => "an effect of a removed plugin".to_owned(),
        })
    }
}

/// Without a library, only the items that the save itself holds are found.
pub fn causes(save: &Save, player: &Player, library: Option<&PluginIndex>) -> Vec<PlayerEffect> {
    let items = player.effects.iter().filter_map(|effect| save.form_id(effect.item));
    let mut created: HashMap<FormId, Option<MagicItem>> = items.map(|id| (id, None)).collect();
    for form in
        save.created().filter(|form| form.id.is_created() && MagicItem::TAGS.contains(&form.tag))
    {
        if let Some(item) = created.get_mut(&form.id) {
            *item = Field::read_all(form.fields)
                .and_then(|fields| MagicItem::from_fields(&fields))
                .ok();
        }
    }
    let cause = |active: &ActiveEffect| {
        let id = save.form_id(active.item);
        let found = match (id, library) {
            (Some(id), _) if id.is_created() => Ok(created.get(&id).and_then(Option::as_ref)),
            (Some(id), Some(library)) => library.item(save, id),
            _ => Ok(None),
        };
        let item = found.as_ref().ok().copied().flatten();
        let effect = item.and_then(|item| item.effects.get(usize::from(active.position)));
        // On the player, an ability's effects go into the base value instead.
        let is_in_base = item.is_some_and(|item| item.is_ability);
        let acts_on = effect.filter(|_| !is_in_base).and_then(target);
        PlayerEffect {
            item: id,
            plugin: id.and_then(|id| save.plugin_of(id)).map(str::to_owned),
            magnitude: active.magnitude,
            name: item.map(|item| item.name.clone()),
            effect: effect.map(|effect| from_game(&effect.code)),
            changes_max_fatigue: (is_in_base || effect.is_some())
                .then_some(acts_on == Some(ActorValue::FATIGUE)),
            acts_on,
            is_in_base,
            failure: found.err(),
        }
    };
    player.effects.iter().map(cause).collect()
}

/// Of the effects that are undone when they end. All such on the values up to the last skill are here.
fn target(effect: &MagicEffect) -> Option<ActorValue> {
    Some(match &effect.code {
        b"FOAT" | b"DRAT" | b"ABAT" | b"FOSK" | b"DRSK" | b"ABSK" => {
            ActorValue(effect.actor_value.try_into().ok()?)
        }
        b"FOHE" | b"DRHE" => ActorValue::HEALTH,
        b"FOSP" | b"DRSP" => ActorValue::MAGICKA,
        b"FOFA" | b"DRFA" => ActorValue::FATIGUE,
        b"FTHR" | b"BRDN" => ActorValue::ENCUMBRANCE,
        b"PARA" => ActorValue::PARALYSIS,
        b"SLNC" => ActorValue::SILENCE,
        b"STMA" => ActorValue::STUNTED_MAGICKA,
        _ => return None,
    })
}
