//! A spell, potion, poison or disease that an event puts on someone.

use anyhow::Result;

use super::file::{EffectFile, EffectSource};
use super::written::{MOST_SECONDS, Written};
use crate::base::ActorValue;
use crate::base::text::{excerpt, suggestion};
use crate::engine::{Magic, Source, World};
use crate::plugin::Tag;
use crate::simulate::amount::Amount;

const MODELLED: [(&str, Tag); 6] = [
    ("Fortify Fatigue", Magic::FORTIFY_FATIGUE),
    ("Drain Fatigue", Magic::DRAIN_FATIGUE),
    ("Damage Fatigue", Magic::DAMAGE_FATIGUE),
    ("Restore Fatigue", Magic::RESTORE_FATIGUE),
    ("Fortify Health", Magic::FORTIFY_HEALTH),
    ("Weakness to Magic", Magic::WEAKNESS_TO_MAGIC),
];
const ON_ATTRIBUTES: [(&str, Tag); 2] =
    [("Fortify", Magic::FORTIFY_ATTRIBUTE), ("Drain", Magic::DRAIN_ATTRIBUTE)];

#[derive(Clone, Copy)]
struct Kind {
    code: Tag,
    attribute: Option<ActorValue>,
}

pub struct Effect {
    /// Each run draws one of these.
    choices: Vec<Kind>,
    magnitude: Amount,
    /// With `None`, the effect never ends.
    seconds: Option<Amount>,
    source: Source,
}

impl Effect {
    pub fn compile(file: &EffectFile, scene: &Written) -> Result<Self> {
        let choices = file.name.get_ref().0.iter().map(|name| kind_named(name));
        let choices: Result<_, String> = choices.collect();
        let seconds =
            file.seconds.as_ref().map(|seconds| scene.amount(seconds, 0.0..=MOST_SECONDS));
        Ok(Self {
            choices: choices.map_err(|problem| scene.document.fault(file.name.span(), problem))?,
            magnitude: scene.amount(&file.magnitude, 0.0..=100_000.0)?,
            seconds: seconds.transpose()?,
            source: match file.source {
                EffectSource::Spell => Source::Spell,
                EffectSource::Potion => Source::Potion,
                EffectSource::Poison => Source::Poison,
                EffectSource::Disease => Source::Disease,
                EffectSource::Ability => Source::Ability,
            },
        })
    }

    /// The game keeps magnitudes and durations as whole numbers.
    pub fn start(&self, world: &mut World, who: usize, random: &mut fastrand::Rng) {
        let Some(&Kind { code, attribute }) = random.choice(&self.choices) else { return };
        let magnitude = self.magnitude.draw(random).round();
        let seconds = self.seconds.map_or(f64::INFINITY, |seconds| seconds.draw(random).round());
        let source = self.source;
        world[who].start_magic(Magic {
            source,
            effect: code,
            attribute,
            magnitude,
            seconds,
            elapsed: 0.0,
        });
    }
}

fn kind_named(name: &str) -> Result<Kind, String> {
    let known = modelled();
    if let Some((_, kind)) = known.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
        return Ok(*kind);
    }
    let code = Tag::try_from(name.as_bytes()).ok();
    let code = code.filter(|code| !code.iter().any(u8::is_ascii_lowercase));
    code.map(|code| Kind { code, attribute: None }).ok_or_else(|| {
        let remedy = "; for one that only scripts need to see, write its code, such as \"DEMO\"";
        let hint = suggestion(name, known.iter().map(|(own, _)| own.as_str()), remedy);
        format!("the simulator has no effect called `{}`{hint}", excerpt(name))
    })
}

fn modelled() -> Vec<(String, Kind)> {
    let mut kinds = Vec::new();
    for (name, code) in MODELLED {
        kinds.push((name.to_owned(), Kind { code, attribute: None }));
    }
    for (verb, code) in ON_ATTRIBUTES {
        for attribute in ActorValue::all().take_while(|value| *value <= ActorValue::LUCK) {
            let name = format!("{verb} {}", attribute.name());
            kinds.push((name, Kind { code, attribute: Some(attribute) }));
        }
    }
    kinds
}
