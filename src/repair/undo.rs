//! Puts the newest backup of a save back, unless the game has written the save since its repair.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::backup::Folders;
use super::gift;
use super::rules::FRESH_TIMER;
use crate::base::Failure;
use crate::base::files::{self, shown};
use crate::base::write::{Contents, Fingerprint, Transaction};
use crate::save::{self, ActiveEffect, Modifier, ModifierKind, Save};

/// The undoing of one repair, checked and ready to be applied.
pub struct Undo {
    /// The backup that becomes the save again.
    pub backup: PathBuf,
    save: PathBuf,
    save_as_read: Fingerprint,
    original: Contents,
}

impl Undo {
    /// Returns `None` if the save has no backup. Writes nothing.
    pub fn plan(save: &Path, folders: &Folders) -> Result<Option<Self>> {
        let save = files::behind_link(save)?;
        let Some(backup) = folders.newest_backup(&save)? else { return Ok(None) };
        let current = Contents::read(&save, save::LIMIT_MB)?;
        let mut original = Contents::read(&backup, save::LIMIT_MB)?;
        // The game orders saves by time, and copying may have changed the time of the backup.
        original.modified = current.modified;

        let is_repair_of_backup = is_repair_of(&current.bytes, &original.bytes)
            .with_context(|| format!("cannot use the backup {}", shown(&backup)))?;
        if !is_repair_of_backup {
            bail!(Failure::new(
                format!("{} was overwritten after its repair, and was left alone", shown(&save)),
                format!(
                    "to load the older save, copy {} to a new name that ends in .ess",
                    shown(&backup)
                )
            ));
        }
        Ok(Some(Self { backup, save, save_as_read: current.fingerprint(), original }))
    }

    /// Gives the save its old contents, and removes the backup.
    pub fn apply(self, folders: &Folders) -> Result<()> {
        let lock = folders.lock_for(&self.save)?;
        let backup_as_read = self.original.fingerprint();
        let mut transaction = Transaction::default();
        transaction.set(self.save, Some(self.save_as_read), Some(self.original));
        transaction.set(self.backup, Some(backup_as_read), None);
        transaction.run(&lock)
    }
}

/// Tells whether `current` differs from `original` only in ways that a repair could have caused.
///
/// The game stamps the time into each save that it writes, so this returns false for any later
/// save. That is why no record of the repair is needed.
fn is_repair_of(current: &[u8], original: &[u8]) -> Result<bool, Failure> {
    let save = Save::parse(original)?;
    let player = save.player()?;
    let of_others = save.other_actors().filter_map(|(_, actor)| actor.ok()?.fatigue_script);

    // Start from the original, and copy in each current number that a repair could have written. If
    // nothing else has changed, the result equals `current`.
    let mut expected = original.to_vec();
    for modifier in player.modifiers.iter().copied().chain(of_others) {
        if let Some(number) = number_at(current, modifier.offset)
            && can_repair_write(number, modifier, &player.effects)
        {
            put_number(&mut expected, modifier.offset, number);
        }
    }
    if let Some((offset, _)) = save.animation_timer
        && number_at(current, offset) == Some(FRESH_TIMER)
    {
        put_number(&mut expected, offset, FRESH_TIMER);
    }
    Ok(expected == current)
}

fn can_repair_write(number: f32, modifier: Modifier, effects: &[ActiveEffect]) -> bool {
    if number == 0.0 {
        return true;
    }
    match modifier.kind {
        ModifierKind::Damage => false,
        ModifierKind::Script => gift::share_of(modifier.on) == Some(number),
        // A repair sets a max modifier to the sum of the effects that the plugins say act on it.
        // The plugins may have changed since, so any number between the lowest and highest possible
        // sums is accepted.
        ModifierKind::Max => {
            let magnitudes = || effects.iter().map(|effect| effect.magnitude);
            let lowest: f32 = magnitudes().filter(|magnitude| *magnitude < 0.0).sum();
            let highest: f32 = magnitudes().filter(|magnitude| *magnitude > 0.0).sum();
            (lowest..=highest).contains(&number)
        }
    }
}

fn number_at(bytes: &[u8], offset: usize) -> Option<f32> {
    let four_bytes = bytes.get(offset..)?.first_chunk()?;
    Some(f32::from_le_bytes(*four_bytes))
}

fn put_number(bytes: &mut [u8], offset: usize, number: f32) {
    if let Some(slot) = bytes.get_mut(offset..).and_then(|rest| rest.first_chunk_mut()) {
        *slot = number.to_le_bytes();
    }
}
