//! One of the game's own magic effects, such as Fortify Fatigue, while it acts on an actor.
//!
//! The simulator applies only the effects whose codes are constants of `Magic`. Any other effect
//! changes nothing, but scripts can still detect it.

use crate::base::ActorValue;
use crate::base::number::single;
use crate::plugin::Tag;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MagicSource {
    /// Another actor's spell.
    Spell,
    Disease,
    Potion,
    Poison,
    /// An ability or a worn enchantment. It never ends, whatever duration its record gives.
    Ability,
    /// A spell that a script has copied, by its position in `World::copied_spells`.
    Copy(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Magic {
    pub source: MagicSource,
    /// The game's four-letter code for the effect.
    pub effect: Tag,
    /// The attribute that is fortified or drained. It is `None` for all other effects.
    pub attribute: Option<ActorValue>,
    pub magnitude: f64,
    /// The duration. If it is 0, the effect acts once, with all of its magnitude.
    pub seconds: f64,
    /// The seconds since the effect began.
    pub elapsed: f64,
}

impl Magic {
    pub const WEAKNESS_TO_MAGIC: Tag = *b"WKMA";
    pub const FORTIFY_FATIGUE: Tag = *b"FOFA";
    pub const DRAIN_FATIGUE: Tag = *b"DRFA";
    pub const RESTORE_FATIGUE: Tag = *b"REFA";
    pub const DAMAGE_FATIGUE: Tag = *b"DGFA";
    pub const FORTIFY_HEALTH: Tag = *b"FOHE";
    pub const FORTIFY_ATTRIBUTE: Tag = *b"FOAT";
    pub const DRAIN_ATTRIBUTE: Tag = *b"DRAT";

    /// Returns the actor value that the effect changes while it lasts, and the amount that it adds
    /// to that value's max modifier. Returns `None` for an effect that changes no max modifier.
    pub(super) fn max_modifier(&self) -> Option<(ActorValue, f32)> {
        let magnitude = single(self.magnitude);
        match self.effect {
            Self::WEAKNESS_TO_MAGIC => Some((ActorValue::RESIST_MAGIC, -magnitude)),
            Self::FORTIFY_FATIGUE => Some((ActorValue::FATIGUE, magnitude)),
            Self::DRAIN_FATIGUE => Some((ActorValue::FATIGUE, -magnitude)),
            Self::FORTIFY_HEALTH => Some((ActorValue::HEALTH, magnitude)),
            Self::FORTIFY_ATTRIBUTE => Some((self.attribute?, magnitude)),
            Self::DRAIN_ATTRIBUTE => Some((self.attribute?, -magnitude)),
            _ => None,
        }
    }

    /// Returns the fatigue that the effect restores in the next `seconds`. Damage is negative.
    pub(super) fn fatigue_gain_in(&self, seconds: f64) -> f64 {
        let per_second = match self.effect {
            Self::RESTORE_FATIGUE => self.magnitude,
            Self::DAMAGE_FATIGUE => -self.magnitude,
            _ => return 0.0,
        };
        if self.source == MagicSource::Ability {
            per_second * seconds
        } else if self.seconds == 0.0 {
            per_second
        } else {
            per_second * seconds.min(self.seconds - self.elapsed)
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.source != MagicSource::Ability && self.elapsed >= self.seconds
    }
}
