//! Puts the newest backup of a save back, unless that would lose play.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::backup::Folders;
use super::gift;
use super::rules::FRESH_TIMER;
use crate::base::files::{self, shown};
use crate::base::write::{Contents, Transaction};
use crate::save::{self, ActiveEffect, Modifier, ModifierKind, Save};

/// Returns the backup that was used up, or nothing if the save has none.
pub fn undo(path: &Path, folders: &Folders, is_dry_run: bool) -> Result<Option<PathBuf>> {
    let path = &files::behind_link(path)?;
    let Some(backup) = folders.newest_backup(path)? else { return Ok(None) };
    let current = Contents::read(path, save::LIMIT_MB)?;
    let mut original = Contents::read(&backup, save::LIMIT_MB)?;
    // The game orders saves by time, and a backup that was copied may have any.
    original.modified = current.modified;
    let is_its_repair = is_repair_of(&current.bytes, &original.bytes);
    ensure!(
        is_its_repair.with_context(|| format!("cannot use the backup {}", shown(&backup)))?,
        "{} was overwritten after its repair, and was left alone; to load the older save, copy {} \
         to a new name that ends in .ess",
        shown(path),
        shown(&backup)
    );
    if !is_dry_run {
        let (mut transaction, as_read) = (Transaction::default(), original.fingerprint());
        transaction.set(path.clone(), Some(current.fingerprint()), Some(original));
        transaction.set(backup.clone(), Some(as_read), None);
        transaction.run(&*folders.lock_for(path)?)?;
    }
    Ok(Some(backup))
}

/// Whether `current` differs from `original` only as a repair could have made it. The game stamps
/// the time into each save that it writes, so no record of the repair is needed to tell.
fn is_repair_of(current: &[u8], original: &[u8]) -> Result<bool, save::SaveError> {
    let save = Save::parse(original)?;
    let player = save.player()?;
    let others = save.other_actors().filter_map(|(_, actor)| actor.ok()?.fatigue_script);

    let mut expected = original.to_vec();
    for modifier in player.modifiers.iter().copied().chain(others) {
        let is_repaired = |value| can_repair_write(value, modifier, &player.effects);
        copy_number_if(is_repaired, modifier.offset, current, &mut expected);
    }
    if let Some((offset, _)) = save.animation_timer {
        copy_number_if(|seconds| seconds == FRESH_TIMER, offset, current, &mut expected);
    }
    Ok(expected == current)
}

fn can_repair_write(value: f32, modifier: Modifier, effects: &[ActiveEffect]) -> bool {
    if value == 0.0 {
        return true;
    }
    match modifier.kind {
        ModifierKind::Damage => false,
        ModifierKind::Script => gift::share_of(modifier.on) == Some(value),
        // The plugins said which effects to add up, and they may have changed since.
        ModifierKind::Max => {
            let magnitudes = || effects.iter().map(|effect| effect.magnitude);
            let lowest: f32 = magnitudes().filter(|magnitude| *magnitude < 0.0).sum();
            let highest: f32 = magnitudes().filter(|magnitude| *magnitude > 0.0).sum();
            (lowest..=highest).contains(&value)
        }
    }
}

fn copy_number_if(is_wanted: impl Fn(f32) -> bool, offset: usize, from: &[u8], to: &mut [u8]) {
    let source = from.get(offset..).and_then(<[u8]>::first_chunk);
    let target = to.get_mut(offset..).and_then(<[u8]>::first_chunk_mut);
    if let Some((source, target)) = source.zip(target)
        && is_wanted(f32::from_le_bytes(*source))
    {
        *target = *source;
    }
}
