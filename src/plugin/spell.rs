//! The SPEL record, in the two forms that the mod uses: an `Ability` runs a script, and a `Spell`
//! has one of the game's own effects.

use super::field::{Field, Tag};
use super::record::{Record, RecordType};
use crate::base::cursor::Damage;
use crate::base::{ActorValue, FormId};

/// The effect with this code does nothing but run a script.
const SCRIPT_EFFECT: &Tag = b"SEFF";

// The field SPIT starts with one of these kinds.
const PLAIN_SPELL: u32 = 0;
const LESSER_POWER: u32 = 3;
pub(super) const ABILITY: u32 = 4;

// An effect has one of these ranges.
const BY_TOUCH: u32 = 1;
const AT_TARGET: u32 = 2;

/// These flags mean: manual cost, immune to silence, never absorbed or reflected, and "script effect
/// always applies". Without the last, magic resistance would stop the script.
const USUAL_FLAGS: u32 = 0x6B;
/// A lesser power has the same flags except "never absorbed", as it does in published mods.
const POWER_FLAGS: u32 = 0x4B;

/// An ability or a lesser power whose one effect is a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ability {
    pub editor_id: String,
    pub name: String,
    pub script: FormId,
    /// A lesser power runs when the player casts it. An ability runs for as long as an actor has it.
    pub is_power: bool,
}

impl RecordType for Ability {
    const TAG: Tag = *b"SPEL";

    fn to_fields(&self) -> Vec<Field> {
        let kind_and_flags = if self.is_power {
            kind_field(LESSER_POWER, POWER_FLAGS)
        } else {
            kind_field(ABILITY, USUAL_FLAGS)
        };
        let magnitude_area_duration_and_range = [0; 16];
        // The game's editor writes Health as the actor value of every script effect, so we do too.
        let actor_value = u32::from(ActorValue::HEALTH.0).to_le_bytes();
        vec![
            Field::text(b"EDID", &self.editor_id),
            Field::text(b"FULL", &self.name),
            kind_and_flags,
            Field::new(b"EFID", &[SCRIPT_EFFECT]),
            Field::new(b"EFIT", &[SCRIPT_EFFECT, &magnitude_area_duration_and_range, &actor_value]),
            Field::new(b"SCIT", &[&self.script.0.to_le_bytes(), &[0; 12]]),
            // This second name is that of the effect.
            Field::text(b"FULL", &self.name),
        ]
    }

    fn from_record(record: &Record) -> Result<Self, Damage> {
        let kind = record.field(b"SPIT").and_then(|field| field.cursor().u32().ok());
        Ok(Self {
            editor_id: record.editor_id(),
            name: record.text(b"FULL"),
            script: FormId(record.required(b"SCIT")?.u32()?),
            is_power: kind == Some(LESSER_POWER),
        })
    }
}

/// A spell that has one of the game's own effects, and costs no magicka.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spell {
    pub editor_id: String,
    pub name: String,
    pub effect: Tag,
    pub magnitude: u32,
    pub seconds: u32,
    /// A spell that is not cast by touch flies to its target as a missile.
    pub is_by_touch: bool,
    /// The number of the actor value that the effect changes.
    pub actor_value: u32,
}

impl RecordType for Spell {
    const TAG: Tag = *b"SPEL";

    fn to_fields(&self) -> Vec<Field> {
        let area = 0;
        let range = if self.is_by_touch { BY_TOUCH } else { AT_TARGET };
        let numbers = [self.magnitude, area, self.seconds, range, self.actor_value];
        vec![
            Field::text(b"EDID", &self.editor_id),
            Field::text(b"FULL", &self.name),
            kind_field(PLAIN_SPELL, USUAL_FLAGS),
            Field::new(b"EFID", &[&self.effect]),
            Field::new(b"EFIT", &[&self.effect, numbers.map(u32::to_le_bytes).as_flattened()]),
        ]
    }

    fn from_record(record: &Record) -> Result<Self, Damage> {
        let mut data = record.required(b"EFIT")?;
        let effect = data.array()?;
        let magnitude = data.u32()?;
        let _area = data.u32()?;
        let seconds = data.u32()?;
        let range = data.u32()?;
        let actor_value = data.u32()?;
        Ok(Self {
            editor_id: record.editor_id(),
            name: record.text(b"FULL"),
            effect,
            magnitude,
            seconds,
            is_by_touch: range == BY_TOUCH,
            actor_value,
        })
    }
}

fn kind_field(kind: u32, flags: u32) -> Field {
    let cost_and_level = [0; 8];
    Field::new(b"SPIT", &[&kind.to_le_bytes(), &cost_and_level, &flags.to_le_bytes()])
}
