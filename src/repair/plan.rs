//! What a repair is asked to do, and the changes that it would make to one save.

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::effects::PlayerEffect;
use super::note::Note;
use super::plugin_index::PluginIndex;
use crate::base::{ActorValue, FormId};
use crate::save::{Modifier, ModifierKind, Save};

/// The repairs that the user asked for beyond the default, and the plugins to check them against.
#[derive(Default)]
pub struct Request {
    /// Whether to clear script drains on the Fatigue of other living actors too.
    pub all_actors: bool,
    /// Whether to refill the player's fatigue bar.
    pub restore: bool,
    /// The player's values on which to clear any harm that nothing explains.
    pub clear: Vec<ActorValue>,
    /// Whether to set the max modifier on Fatigue to the sum of the active effects.
    pub fix_max: bool,
    pub fix_animations: bool,
    pub plugins: Option<PluginIndex>,
}

/// A new number for one modifier. It overwrites four bytes, so no length in the file changes.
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

/// A new number of seconds for the animation timer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimerChange {
    pub offset: usize,
    pub old: f32,
    pub new: f32,
}

/// All that a repair would change in one save, and the notes to show the player.
#[derive(Clone, Debug, Default)]
pub struct SavePlan {
    pub character: String,
    pub level: u16,
    pub location: String,
    pub changes: Vec<ModifierChange>,
    pub timer: Option<TimerChange>,
    pub notes: Vec<Note>,
    /// The active effects that change the player's maximum Fatigue. The list is empty if the game's
    /// plugins are not available.
    pub bar_effects: Vec<PlayerEffect>,
    /// The save's plugins whose names show them to be some version of the mod.
    pub realistic_fatigue_plugins: Vec<String>,
    /// How many actors the save has, the player included.
    pub actors: usize,
    /// How many of those actors have a record that could not be decoded.
    pub undecoded: usize,
    /// Whether something could not be checked, so that the save must not be called healthy.
    pub is_in_doubt: bool,
}

impl SavePlan {
    /// Starts a plan that changes nothing, and that counts the player as the only actor.
    pub(super) fn for_save(save: &Save) -> Self {
        let own_plugins = save.plugins.iter().filter(|name| is_realistic_fatigue(name));
        Self {
            character: save.header.character.clone(),
            level: save.header.level,
            location: save.header.location.clone(),
            realistic_fatigue_plugins: own_plugins.cloned().collect(),
            actors: 1,
            ..Self::default()
        }
    }

    pub(super) fn change(
        &mut self,
        actor: FormId,
        modifier: Modifier,
        new: f32,
        reason: &'static str,
    ) {
        self.changes.push(ModifierChange {
            actor,
            actor_value: modifier.on,
            modifier: modifier.kind,
            offset: modifier.offset,
            old: modifier.value,
            new,
            reason,
        });
    }

    pub fn changes_anything(&self) -> bool {
        !self.changes.is_empty() || self.timer.is_some()
    }

    /// Makes the changes in the bytes of the save for which they were planned.
    pub fn apply(&self, bytes: &mut [u8]) -> Result<()> {
        for change in &self.changes {
            replace_number(bytes, change.offset, change.old, change.new)?;
        }
        if let Some(timer) = self.timer {
            replace_number(bytes, timer.offset, timer.old, timer.new)?;
        }
        Ok(())
    }
}

fn is_realistic_fatigue(plugin_name: &str) -> bool {
    let without_separators = plugin_name.to_lowercase().replace([' ', '_', '-'], "");
    without_separators.contains("realisticfatigue")
}

/// Writes `new` at `offset`, but only if `old` is still there.
fn replace_number(bytes: &mut [u8], offset: usize, old: f32, new: f32) -> Result<()> {
    let slot = bytes.get_mut(offset..).and_then(|rest| rest.first_chunk_mut());
    let slot = slot.context("a planned change lies outside the save")?;
    ensure!(*slot == old.to_le_bytes(), "two planned changes overlap");
    *slot = new.to_le_bytes();
    Ok(())
}
