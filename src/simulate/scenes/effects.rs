//! The `effect` of a scene's event: a spell, potion, poison or disease that is put on an actor.

use anyhow::Result;

use super::file::{EffectFile, EffectSource};
use super::limits::MOST_SECONDS;
use crate::base::text::excerpt;
use crate::base::{ActorValue, Failure, Remedy};
use crate::engine::{Magic, MagicSource, World};
use crate::plugin::Tag;
use crate::simulate::amount::Amount;
use crate::simulate::document::Document;

/// The engine models these effects, so a scene can give them by name.
const PLAIN_EFFECTS: [(&str, Tag); 6] = [
    ("Fortify Fatigue", Magic::FORTIFY_FATIGUE),
    ("Drain Fatigue", Magic::DRAIN_FATIGUE),
    ("Damage Fatigue", Magic::DAMAGE_FATIGUE),
    ("Restore Fatigue", Magic::RESTORE_FATIGUE),
    ("Fortify Health", Magic::FORTIFY_HEALTH),
    ("Weakness to Magic", Magic::WEAKNESS_TO_MAGIC),
];
/// The engine models these too. Each name is followed by an attribute, as in "Drain Agility".
const ATTRIBUTE_EFFECTS: [(&str, Tag); 2] =
    [("Fortify", Magic::FORTIFY_ATTRIBUTE), ("Drain", Magic::DRAIN_ATTRIBUTE)];

#[derive(Clone, Copy, Debug, PartialEq)]
struct EffectKind {
    /// The game knows an effect by four letters, such as `FOFA`.
    code: Tag,
    attribute: Option<ActorValue>,
}

pub struct Effect {
    /// Each run picks one of these at random.
    kinds: Vec<EffectKind>,
    magnitude: Amount,
    /// With `None`, the effect never ends.
    seconds: Option<Amount>,
    source: MagicSource,
}

impl Effect {
    pub fn compile(file: &EffectFile, document: &Document) -> Result<Self> {
        let mut kinds = Vec::new();
        for name in &file.name.get_ref().names {
            let kind = kind_named(name)
                .map_err(|failure| document.failure_at(file.name.span(), failure))?;
            kinds.push(kind);
        }
        let magnitude = document.amount_within(&file.magnitude, 0.0..=100_000.0)?;
        let seconds = match &file.seconds {
            Some(seconds) => Some(document.amount_within(seconds, 0.0..=MOST_SECONDS)?),
            None => None,
        };
        let source = match file.source {
            EffectSource::Spell => MagicSource::Spell,
            EffectSource::Potion => MagicSource::Potion,
            EffectSource::Poison => MagicSource::Poison,
            EffectSource::Disease => MagicSource::Disease,
            EffectSource::Ability => MagicSource::Ability,
        };
        Ok(Self { kinds, magnitude, seconds, source })
    }

    pub fn start(&self, world: &mut World, who: usize, random: &mut fastrand::Rng) {
        let Some(kind) = random.choice(&self.kinds) else { return };
        // The game keeps magnitudes and durations as whole numbers.
        let magnitude = self.magnitude.draw(random).round();
        let seconds = match self.seconds {
            Some(seconds) => seconds.draw(random).round(),
            None => f64::INFINITY,
        };
        world[who].start_magic(Magic {
            source: self.source,
            effect: kind.code,
            attribute: kind.attribute,
            magnitude,
            seconds,
            elapsed: 0.0,
        });
    }
}

/// `name` is the name of a modelled effect, or the four-letter code of any effect.
fn kind_named(name: &str) -> Result<EffectKind, Failure> {
    let modelled = modelled_kinds();
    if let Some((_, kind)) = modelled.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok(*kind);
    }
    if let Ok(code) = Tag::try_from(name.as_bytes())
        && !code.iter().any(u8::is_ascii_lowercase)
    {
        return Ok(EffectKind { code, attribute: None });
    }
    let advice = "for one that only scripts need to see, write its code, such as \"DEMO\"";
    let known = modelled.iter().map(|(known, _)| known.as_str());
    let remedy = Remedy::nearest(name, known).unwrap_or_else(|| advice.into());
    Err(Failure::new(format!("the simulator has no effect called `{}`", excerpt(name)), remedy))
}

/// Returns each effect that the engine models, with its name.
fn modelled_kinds() -> Vec<(String, EffectKind)> {
    let mut kinds = Vec::new();
    for (name, code) in PLAIN_EFFECTS {
        kinds.push((name.to_owned(), EffectKind { code, attribute: None }));
    }
    for (verb, code) in ATTRIBUTE_EFFECTS {
        // The attributes are the first actor values, and Luck is the last of them.
        for attribute in ActorValue::all().take_while(|value| *value <= ActorValue::LUCK) {
            let name = format!("{verb} {}", attribute.name());
            kinds.push((name, EffectKind { code, attribute: Some(attribute) }));
        }
    }
    kinds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_effect_is_found_by_its_name_in_any_case_or_by_its_code_in_capitals() {
        let drain_luck = EffectKind { code: *b"DRAT", attribute: Some(ActorValue::LUCK) };
        assert_eq!(kind_named("drain luck"), Ok(drain_luck));
        assert_eq!(kind_named("DEMO"), Ok(EffectKind { code: *b"DEMO", attribute: None }));
        for unknown in ["Demo", "DEMON", "Drain Blade", ""] {
            assert!(kind_named(unknown).is_err(), "{unknown}");
        }
    }
}
