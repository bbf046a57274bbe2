//! Which sounds the mod has, and what their files are called.
//!
//! The build script includes this file too, and synthesises each sound that it lists. So this
//! file may import nothing from the crate.

use std::ops::RangeInclusive;

/// The player has one voice, with this many takes (slightly different versions) of each sound.
pub const PLAYER_TAKES: u8 = 3;
/// NPCs of each sex have this many different voices.
pub const NPC_VOICES: u8 = 3;
pub const TAKES_PER_NPC_VOICE: u8 = 2;

/// The takes of one sound, among which a script chooses one to play.
pub struct SoundSet {
    /// Its name in templates, which is also a part of its records' editor IDs.
    pub name: &'static str,
    /// The start of its files' names.
    stem: &'static str,
    #[allow(dead_code, reason = "only the build script reads it")]
    pub kind: SoundKind,
    pub is_npc: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SoundKind {
    MalePant,
    FemalePant,
    Choke,
}

pub const SOUND_SETS: [SoundSet; 5] = [
    SoundSet { name: "PlayerMale", stem: "pant-male", kind: SoundKind::MalePant, is_npc: false },
    SoundSet {
        name: "PlayerFemale",
        stem: "pant-female",
        kind: SoundKind::FemalePant,
        is_npc: false,
    },
    SoundSet { name: "PlayerChoke", stem: "choke", kind: SoundKind::Choke, is_npc: false },
    SoundSet { name: "NpcMale", stem: "npc-male", kind: SoundKind::MalePant, is_npc: true },
    SoundSet { name: "NpcFemale", stem: "npc-female", kind: SoundKind::FemalePant, is_npc: true },
];

impl SoundSet {
    /// Returns the numbers of its takes. The takes of one NPC voice have neighbouring numbers.
    pub fn takes(&self) -> RangeInclusive<u8> {
        let count = if self.is_npc { NPC_VOICES * TAKES_PER_NPC_VOICE } else { PLAYER_TAKES };
        1..=count
    }

    pub fn file_name(&self, take: u8) -> String {
        format!("{}-{take}.wav", self.stem)
    }
}
