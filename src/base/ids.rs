//! The numbers by which scripts, plugins and saves all identify a record, or a value of an actor.

use std::fmt;

use serde::{Serialize, Serializer};

/// Identifies a record. The top byte indexes a list of plugins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FormId(pub u32);

impl FormId {
    /// The player as placed in the world.
    pub const PLAYER: Self = Self(0x14);
    /// The NPC record behind the player.
    pub const PLAYER_BASE: Self = Self(0x7);

    pub const fn new(plugin: u8, object: u32) -> Self {
        let [low, middle, high, _] = object.to_le_bytes();
        Self(u32::from_le_bytes([low, middle, high, plugin]))
    }

    /// Returns the index of the plugin that defines the record.
    pub fn plugin(self) -> u8 {
        let [.., top] = self.0.to_le_bytes();
        top
    }

    /// Returns the record's number within its plugin.
    pub fn object(self) -> u32 {
        self.0 & 0x00FF_FFFF
    }

    /// Tells whether the form was made during play, and so lives in the save.
    pub fn is_created(self) -> bool {
        self.plugin() == 0xFF
    }
}

impl fmt::Display for FormId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08X}", self.0)
    }
}

impl Serialize for FormId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// An attribute, skill or other statistic of an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActorValue(pub u8);

impl ActorValue {
    pub const STRENGTH: Self = Self(0);
    pub const INTELLIGENCE: Self = Self(1);
    pub const WILLPOWER: Self = Self(2);
    pub const AGILITY: Self = Self(3);
    pub const SPEED: Self = Self(4);
    pub const ENDURANCE: Self = Self(5);
    pub const PERSONALITY: Self = Self(6);
    pub const LUCK: Self = Self(7);
    pub const HEALTH: Self = Self(8);
    pub const MAGICKA: Self = Self(9);
    pub const FATIGUE: Self = Self(10);
    pub const ENCUMBRANCE: Self = Self(11);
    pub const ATHLETICS: Self = Self(13);
    pub const BLADE: Self = Self(14);
    pub const BLOCK: Self = Self(15);
    pub const HAND_TO_HAND: Self = Self(17);
    pub const HEAVY_ARMOR: Self = Self(18);
    pub const ACROBATICS: Self = Self(26);
    pub const LIGHT_ARMOR: Self = Self(27);
    pub const MARKSMAN: Self = Self(28);
    pub const SPEECHCRAFT: Self = Self(32);
    pub const AGGRESSION: Self = Self(33);
    pub const CONFIDENCE: Self = Self(34);
    pub const ENERGY: Self = Self(35);
    pub const RESPONSIBILITY: Self = Self(36);
    pub const BOUNTY: Self = Self(37);
    pub const FAME: Self = Self(38);
    pub const INFAMY: Self = Self(39);
    pub const CASTING_PENALTY: Self = Self(44);
    pub const BLINDNESS: Self = Self(45);
    pub const PARALYSIS: Self = Self(48);
    pub const SILENCE: Self = Self(49);
    pub const CONFUSION: Self = Self(50);
    pub const STUNTED_MAGICKA: Self = Self(57);
    pub const RESIST_MAGIC: Self = Self(64);
    pub const VAMPIRISM: Self = Self(69);
    pub const DARKNESS: Self = Self(70);

    /// The sum of these attributes is the base of a person's Fatigue.
    pub const FATIGUE_ATTRIBUTES: [Self; 4] =
        [Self::STRENGTH, Self::ENDURANCE, Self::AGILITY, Self::WILLPOWER];

    /// The names that scripts use, in the order of their numbers.
    #[rustfmt::skip]
    pub const NAMES: [&str; 72] = [
        "Strength", "Intelligence", "Willpower", "Agility", "Speed", "Endurance", "Personality",
        "Luck", "Health", "Magicka", "Fatigue", "Encumbrance", "Armorer", "Athletics", "Blade",
        "Block", "Blunt", "HandToHand", "HeavyArmor", "Alchemy", "Alteration", "Conjuration",
        "Destruction", "Illusion", "Mysticism", "Restoration", "Acrobatics", "LightArmor",
        "Marksman", "Mercantile", "Security", "Sneak", "Speechcraft", "Aggression", "Confidence",
        "Energy", "Responsibility", "Bounty", "Fame", "Infamy", "MagickaMultiplier",
        "NightEyeBonus", "AttackBonus", "DefendBonus", "CastingPenalty", "Blindness", "Chameleon",
        "Invisibility", "Paralysis", "Silence", "Confusion", "DetectItemRange",
        "SpellAbsorbChance", "SpellReflectChance", "SwimSpeedMultiplier", "WaterBreathing",
        "WaterWalking", "StuntedMagicka", "DetectLifeRange", "ReflectDamage", "Telekinesis",
        "ResistFire", "ResistFrost", "ResistDisease", "ResistMagic", "ResistNormalWeapons",
        "ResistParalysis", "ResistPoison", "ResistShock", "Vampirism", "Darkness",
        "ResistWaterDamage",
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map(Self).take(Self::NAMES.len())
    }

    /// Finds a value by its name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|value| value.name().eq_ignore_ascii_case(name.trim()))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES.get(usize::from(self.0)).copied().unwrap_or("an unknown value")
    }
}

impl Serialize for ActorValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
