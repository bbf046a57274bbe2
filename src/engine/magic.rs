//! The game's own magic effects on an actor, as far as scripts meet them.

use super::actor::Actor;
use crate::base::ActorValue;
use crate::base::number::single;
use crate::plugin::Tag;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Another actor's spell.
    Spell,
    Disease,
    Potion,
    Poison,
    /// An ability or a worn enchantment. It never ends, whatever duration its record gives.
    Ability,
    /// A spell that a script copied, by its place among the copies. The save holds it.
    Copy(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Magic {
    pub source: Source,
    pub effect: Tag,
    /// Only an effect on an attribute says which value it acts on.
    pub attribute: Option<ActorValue>,
    pub magnitude: f64,
    /// With 0, the effect acts once, with all of its magnitude.
    pub seconds: f64,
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

    /// Returns what the effect adds to a value's max modifier, and takes back at its end.
    fn while_in_force(&self) -> Option<(ActorValue, f32)> {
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

    /// Returns what the effect does to fatigue in the next `seconds`.
    fn fatigue_in(&self, seconds: f64) -> f64 {
        let per_second = match self.effect {
            Self::RESTORE_FATIGUE => self.magnitude,
            Self::DAMAGE_FATIGUE => -self.magnitude,
            _ => return 0.0,
        };
        match self.source {
            Source::Ability => per_second * seconds,
            _ if self.seconds == 0.0 => per_second,
            _ => per_second * seconds.min(self.seconds - self.elapsed),
        }
    }

    fn is_over(&self) -> bool {
        self.source != Source::Ability && self.elapsed >= self.seconds
    }
}

impl Actor {
    pub fn receive(&mut self, source: Source, effect: Tag, magnitude: f64, seconds: f64) {
        self.start_magic(Magic {
            source,
            effect,
            attribute: None,
            magnitude,
            seconds,
            elapsed: 0.0,
        });
    }

    pub fn start_magic(&mut self, mut magic: Magic) {
        // Resistance shrinks a weakness, and a drain stops at an attribute of 0.
        if magic.effect == Magic::WEAKNESS_TO_MAGIC {
            magic.magnitude *= (1.0 - self.current(ActorValue::RESIST_MAGIC) / 100.0).max(0.0);
        } else if let Some(attribute) = magic.attribute
            && magic.effect == Magic::DRAIN_ATTRIBUTE
        {
            magic.magnitude = magic.magnitude.min(self.current(attribute).max(0.0));
        }
        // A spell that is cast again replaces itself.
        if matches!(magic.source, Source::Copy(_)) {
            self.end_magic(|old| old.source == magic.source);
        }
        if let Some((value, amount)) = magic.while_in_force() {
            self[value].max += amount;
        }
        self.magic.push(magic);
        self.follow_attributes();
    }

    pub(super) fn run_magic(&mut self, seconds: f64) {
        if self.magic.is_empty() {
            return;
        }
        let mut gain = 0.0;
        for magic in &mut self.magic {
            gain += magic.fatigue_in(seconds);
            magic.elapsed += seconds;
        }
        self.restore(ActorValue::FATIGUE, gain);
        self.end_magic(Magic::is_over);
    }

    pub(super) fn end_magic(&mut self, is_over: impl Fn(&Magic) -> bool) {
        let ended: Vec<Magic> = self.magic.extract_if(.., |magic| is_over(magic)).collect();
        for (value, amount) in ended.iter().filter_map(Magic::while_in_force) {
            self[value].max -= amount;
        }
        self.follow_attributes();
    }

    /// The player's bar is the sum of four attributes as they are now. Nobody else's moves.
    pub(super) fn follow_attributes(&mut self) {
        let Some(before) = self.attributes_in_bar else { return };
        let now = self.sum_of_bar_attributes();
        self[ActorValue::FATIGUE].base += now - before;
        self.attributes_in_bar = Some(now);
    }

    pub(super) fn sum_of_bar_attributes(&self) -> f32 {
        single(ActorValue::FATIGUE_ATTRIBUTES.iter().map(|value| self.current(*value)).sum())
    }
}
