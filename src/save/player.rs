//! Reads the player from a save.
//!
//! The player's change record is that of any actor, with a block of modifiers near its start and a
//! long player-only part at the end. The attributes and skills are in a second record, the base
//! record.

use super::actor::{Layout, read_actor_part, read_object_part, skip_placement};
use super::effects::{ActiveEffect, effects_in_force};
use super::extras::InventoryEntry;
use super::fields::Result;
use super::modifier::{Modifier, ModifierKind};
use super::process::ANIMATION;
use super::record::{ChangeRecord, FORM_FLAGS};
use crate::base::ActorValue;
use crate::base::cursor::Cursor;
use crate::base::number::single;

/// Each point of Endurance gives this much Health. It is the game's setting fPCBaseHealthMult.
const HEALTH_PER_ENDURANCE: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct Player {
    pub effects: Vec<ActiveEffect>,
    pub base: PlayerBase,
    pub inventory: Vec<InventoryEntry>,
    /// There is one modifier of each kind for every actor value. They are sorted by kind first.
    pub modifiers: Vec<Modifier>,
}

/// What the player's base record (the NPC with FormID 7) holds. The game saves only the parts that
/// have changed, so any may be missing.
#[derive(Clone, Debug, Default)]
pub struct PlayerBase {
    attributes: Option<[u8; 8]>,
    skills: Option<[u8; 21]>,
    /// The game adds this to the four attributes that make up Fatigue. It is 0 in every save seen.
    pub stored_fatigue: i16,
    /// The Health that the player has gained by rising in level.
    stored_health: i32,
}

impl Player {
    /// Decodes the player's two records. The last `extra_bytes` of `record` are left unread.
    pub(super) fn decode(
        record: &ChangeRecord,
        base_record: Option<&ChangeRecord>,
        extra_bytes: usize,
    ) -> Result<Self> {
        let known_size = record.data.rest().len().saturating_sub(extra_bytes);
        let data = &mut record.data.clone().take(known_size)?;
        data.enter("the player's record");
        skip_placement(data, record.flags)?;
        let modifiers = read_modifiers(data)?;
        let mut inventory = Vec::new();
        read_object_part(data, record.flags, |entry| inventory.push(entry))?;
        read_actor_part(data, record.flags, Layout::Usual)?;
        data.list_if(record.flags.any(ANIMATION), 1)?;
        let effects = read_player_part(data)?;
        data.finish()?;

        let base = match base_record {
            Some(base_record) => PlayerBase::decode(base_record)?,
            None => PlayerBase::default(),
        };
        Ok(Self { effects, base, inventory, modifiers })
    }

    /// Returns the modifier of one kind on an actor value. Its amount is 0 if `on` is not a valid
    /// actor value.
    pub fn modifier(&self, kind: ModifierKind, on: ActorValue) -> Modifier {
        match self.modifiers.get(position_of(kind, on)) {
            Some(modifier) if modifier.on == on => *modifier,
            _ => Modifier { kind, on, value: 0.0, offset: 0 },
        }
    }

    /// Returns an actor value without its modifiers. The result is `None` if the save holds neither
    /// the value nor the values from which the game computes it.
    pub fn base_of(&self, value: ActorValue) -> Option<f32> {
        match value {
            ActorValue::FATIGUE => {
                let mut from_attributes = 0.0;
                for attribute in ActorValue::FATIGUE_ATTRIBUTES {
                    from_attributes += self.current(attribute)?;
                }
                Some(from_attributes + f32::from(self.base.stored_fatigue))
            }
            ActorValue::HEALTH => {
                let endurance = self.current(ActorValue::ENDURANCE)?;
                let from_endurance = (HEALTH_PER_ENDURANCE * endurance).floor();
                Some(from_endurance + single(self.base.stored_health.into()))
            }
            _ => self.base.get(value).map(f32::from),
        }
    }

    /// Returns an actor value as the game shows it: its base plus its three modifiers.
    pub fn current(&self, value: ActorValue) -> Option<f32> {
        let modifiers = ModifierKind::ALL.map(|kind| self.modifier(kind, value).value);
        Some(self.base_of(value)? + modifiers.iter().sum::<f32>())
    }
}

fn read_modifiers(data: &mut Cursor) -> Result<Vec<Modifier>> {
    let mut modifiers = Vec::new();
    for kind in ModifierKind::ALL {
        for on in ActorValue::all() {
            modifiers.push(Modifier::read(data, kind, on)?);
        }
    }
    // The damage modifiers of these three values are stored after the three arrays. Their entries
    // in the damage array are unused, so they are overwritten here.
    for on in [ActorValue::HEALTH, ActorValue::MAGICKA, ActorValue::FATIGUE] {
        let damage = Modifier::read(data, ModifierKind::Damage, on)?;
        if let Some(unused) = modifiers.get_mut(position_of(ModifierKind::Damage, on)) {
            *unused = damage;
        }
    }
    Ok(modifiers)
}

/// Returns the index of a modifier in `Player::modifiers`.
fn position_of(kind: ModifierKind, on: ActorValue) -> usize {
    let arrays_before = match kind {
        ModifierKind::Max => 0,
        ModifierKind::Script => 1,
        ModifierKind::Damage => 2,
    };
    arrays_before * ActorValue::NAMES.len() + usize::from(on.0)
}

/// Reads the part that only the player's record has, and returns the effects in it. The AI state
/// has a list of effects too, but for the player the game uses this one.
fn read_player_part(data: &mut Cursor) -> Result<Vec<ActiveEffect>> {
    data.unknown(256)?;
    let count = usize::from(data.u8()?);
    data.unknown(4 * count + 79)?;
    data.unknown_list(4)?;
    data.unknown(4)?;
    data.unknown_list(5)?;
    data.unknown_list(4)?;
    let effects = effects_in_force(data)?;
    data.unknown(84)?;
    data.long_list(8)?;
    data.unknown(96)?;
    data.unknown_list(4)?;
    data.unknown_list(6)?;
    data.long_list(4)?;
    data.unknown(541)?;
    let _name = data.text()?;
    let _class = data.form()?;
    // Without a custom class, only the last four bytes are left.
    let has_custom_class = data.rest().len() > 4;
    if has_custom_class {
        data.unknown(52)?;
        let _class_name = data.text()?;
        let _class_icon = data.text()?;
    }
    data.unknown(4)?;
    Ok(effects)
}

impl PlayerBase {
    // Each of these change flags says that the record has the part of that name.
    const HEALTH: u32 = 0x4;
    const ATTRIBUTES: u32 = 0x8;
    const BASE_DATA: u32 = 0x10;
    const SPELLS: u32 = 0x20;
    const FACTIONS: u32 = 0x40;
    const NAME: u32 = 0x80;
    const AI_DATA: u32 = 0x100;
    const SKILLS: u32 = 0x200;
    const COMBAT_STYLE: u32 = 0x400;
    const OTHER_VALUES: u32 = 0x1000_0000;

    /// Among the actor values, the skills start at this number.
    const FIRST_SKILL: usize = 12;

    fn decode(record: &ChangeRecord) -> Result<Self> {
        let flags = record.flags;
        let mut data = record.data.clone();
        let mut base = Self::default();
        data.enter("the player's base record");
        data.skip_if(flags.any(FORM_FLAGS), 4)?;
        if flags.any(Self::ATTRIBUTES) {
            base.attributes = Some(data.array()?);
        }
        if flags.any(Self::BASE_DATA) {
            let _flags_and_magicka = data.bytes(6)?;
            base.stored_fatigue = data.u16()?.cast_signed();
            data.unknown(8)?;
        }
        data.list_if(flags.any(Self::FACTIONS), 5)?;
        data.list_if(flags.any(Self::SPELLS), 4)?;
        data.skip_if(flags.any(Self::AI_DATA), 4)?;
        if flags.any(Self::HEALTH) {
            base.stored_health = data.i32()?;
        }
        data.list_if(flags.any(Self::OTHER_VALUES), 5)?;
        if flags.any(Self::NAME) {
            data.text()?;
        }
        if flags.any(Self::SKILLS) {
            base.skills = Some(data.array()?);
        }
        data.skip_if(flags.any(Self::COMBAT_STYLE), 4)?;
        data.finish()?;
        Ok(base)
    }

    /// Returns an attribute or a skill. The result is `None` for other values, and for those that
    /// the save lacks.
    pub fn get(&self, value: ActorValue) -> Option<u8> {
        let index = usize::from(value.0);
        match index.checked_sub(Self::FIRST_SKILL) {
            Some(skill) => self.skills?.get(skill).copied(),
            None => self.attributes?.get(index).copied(),
        }
    }
}
