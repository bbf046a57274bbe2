//! Starts, runs and ends the game's own magic effects on an actor.

use super::actor::Actor;
use super::magic::{Magic, MagicSource};
use crate::base::ActorValue;
use crate::plugin::Tag;

impl Actor {
    /// Starts an effect that does not act on an attribute.
    pub fn receive(&mut self, source: MagicSource, effect: Tag, magnitude: f64, seconds: f64) {
        let magic = Magic { source, effect, attribute: None, magnitude, seconds, elapsed: 0.0 };
        self.start_magic(magic);
    }

    pub fn start_magic(&mut self, mut magic: Magic) {
        // Resistance to magic makes a weakness smaller.
        if magic.effect == Magic::WEAKNESS_TO_MAGIC {
            magic.magnitude *= (1.0 - self.current(ActorValue::RESIST_MAGIC) / 100.0).max(0.0);
        }
        // A drain cannot take an attribute below 0.
        if magic.effect == Magic::DRAIN_ATTRIBUTE
            && let Some(attribute) = magic.attribute
        {
            magic.magnitude = magic.magnitude.min(self.current(attribute).max(0.0));
        }
        // Casting a spell again ends the effect of its earlier cast.
        if matches!(magic.source, MagicSource::Copy(_)) {
            self.end_magic(|earlier| earlier.source == magic.source);
        }
        if let Some((value, amount)) = magic.max_modifier() {
            self[value].max_modifier += amount;
        }
        self.magic.push(magic);
        self.update_base_fatigue();
    }

    /// Lets each effect act for `seconds`, and ends those whose time is up.
    pub(super) fn run_magic(&mut self, seconds: f64) {
        if self.magic.is_empty() {
            return;
        }
        let mut gain = 0.0;
        for magic in &mut self.magic {
            gain += magic.fatigue_gain_in(seconds);
            magic.elapsed += seconds;
        }
        self.restore(ActorValue::FATIGUE, gain);
        self.end_magic(Magic::is_over);
    }

    pub(super) fn end_magic(&mut self, should_end: impl Fn(&Magic) -> bool) {
        let ended: Vec<Magic> = self.magic.extract_if(.., |magic| should_end(magic)).collect();
        for (value, amount) in ended.iter().filter_map(Magic::max_modifier) {
            self[value].max_modifier -= amount;
        }
        self.update_base_fatigue();
    }
}
