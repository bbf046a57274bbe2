//! What a repair is asked to do, what it would do to a save, and what it would only mention.

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::effects::PlayerEffect;
use super::plugin_index::PluginIndex;
use crate::base::{ActorValue, FormId};
use crate::save::{Modifier, ModifierKind, Save};

/// What the user asked for beyond the default.
#[derive(Default)]
pub struct Request {
    pub all_actors: bool,
    pub restore: bool,
    pub clear: Vec<ActorValue>,
    pub fix_max: bool,
    pub fix_animations: bool,
    pub library: Option<PluginIndex>,
}

/// Four bytes to overwrite in place. No length in the file ever changes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ModifierChange {
    pub actor: FormId,
    pub actor_value: ActorValue,
    pub modifier: ModifierKind,
    pub offset: usize,
    pub old: f32,
    pub new: f32,
    pub reason: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimerChange {
    pub offset: usize,
    pub old: f32,
    pub new: f32,
}

/// Something that the player should know, and that this run leaves as it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Note {
    pub message: String,
    /// The flags that would act on it.
    pub flag: Option<String>,
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", self.message)?;
        self.flag.iter().try_for_each(|flag| write!(f, " To fix it: {flag}"))
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct SavePlan {
    pub character: String,
    pub level: u16,
    pub location: String,
    pub changes: Vec<ModifierChange>,
    #[serde(rename = "animation_timer")]
    pub timer: Option<TimerChange>,
    pub notes: Vec<Note>,
    /// The effects that rightly change the bar, if the plugins were at hand.
    pub causes: Vec<PlayerEffect>,
    pub realistic_fatigue_plugins: Vec<String>,
    /// How many actors the save has, the player included, and how many of them did not decode.
    pub actors: usize,
    pub undecoded: usize,
    /// Something could not be checked, so the save must not be called healthy.
    #[serde(skip)]
    pub is_in_doubt: bool,
}

impl SavePlan {
    pub(super) fn for_save(save: &Save) -> Self {
        let is_realistic_fatigue = |name: &&String| {
            name.to_lowercase().replace([' ', '_', '-'], "").contains("realisticfatigue")
        };
        let plugins = save.plugins.iter().filter(is_realistic_fatigue);
        Self {
            character: save.header.character.clone(),
            level: save.header.level,
            location: save.header.location.clone(),
            realistic_fatigue_plugins: plugins.cloned().collect(),
            actors: 1,
            ..Self::default()
        }
    }

    pub(super) fn change(&mut self, actor: FormId, it: Modifier, new: f32, reason: &'static str) {
        let Modifier { kind: modifier, on: actor_value, value: old, offset } = it;
        self.changes.push(ModifierChange {
            actor,
            actor_value,
            modifier,
            offset,
            old,
            new,
            reason,
        });
    }

    pub(super) fn note(&mut self, message: String, flag: Option<&str>) {
        self.notes.push(Note { message, flag: flag.map(str::to_owned) });
    }

    pub fn changes_anything(&self) -> bool {
        !self.changes.is_empty() || self.timer.is_some()
    }

    /// Makes the changes, each only if the bytes are still what the plan found.
    pub fn apply(&self, bytes: &mut [u8]) -> Result<()> {
        let timer = self.timer.map(|it| (it.offset, it.old, it.new));
        for (offset, old, new) in
            self.changes.iter().map(|it| (it.offset, it.old, it.new)).chain(timer)
        {
            let slot = bytes.get_mut(offset..).and_then(|rest| rest.first_chunk_mut());
            let slot = slot.context("a planned change lies outside the save")?;
            ensure!(*slot == old.to_le_bytes(), "two planned changes overlap");
            *slot = new.to_le_bytes();
        }
        Ok(())
    }
}
