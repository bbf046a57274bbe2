//! A spell, potion, poison or disease that an event puts on someone.

use anyhow::Result;

use super::file::{EffectFile, EffectSource};
use super::written::{MOST_SECONDS, Written};
use crate::base::text::{excerpt, suggestion};
use crate::engine::{Magic, Source, World};
use crate::plugin::Tag;
use crate::simulate::amount::Amount;

const MODELLED: [(&str, Tag); 5] = [
    ("Fortify Fatigue", Magic::FORTIFY_FATIGUE),
    ("Drain Fatigue", Magic::DRAIN_FATIGUE),
    ("Damage Fatigue", Magic::DAMAGE_FATIGUE),
    ("Restore Fatigue", Magic::RESTORE_FATIGUE),
    ("Weakness to Magic", Magic::WEAKNESS_TO_MAGIC),
];

pub struct Effect {
    /// Each run draws one of these.
    choices: Vec<Tag>,
    magnitude: Amount,
    /// With `None`, the effect never ends.
    seconds: Option<Amount>,
    source: Source,
}

impl Effect {
    pub fn compile(file: &EffectFile, scene: &Written) -> Result<Self> {
        let choices = file.name.get_ref().0.iter().map(|name| code_of(name));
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
            },
        })
    }

    /// The game keeps magnitudes and durations as whole numbers.
    pub fn start(&self, world: &mut World, who: usize, random: &mut fastrand::Rng) {
        let Some(effect) = random.choice(&self.choices) else { return };
        let magnitude = self.magnitude.draw(random).round();
        let seconds = self.seconds.map_or(f64::INFINITY, |seconds| seconds.draw(random).round());
        world[who].receive(self.source, *effect, magnitude, seconds);
    }
}

fn code_of(name: &str) -> Result<Tag, String> {
    if let Some((_, code)) = MODELLED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok(*code);
    }
    let code = Tag::try_from(name.as_bytes()).ok();
    code.filter(|code| !code.iter().any(u8::is_ascii_lowercase)).ok_or_else(|| {
        let remedy = "; for one that only scripts need to see, write its code, such as \"DEMO\"";
        let hint = suggestion(name, MODELLED.map(|(known, _)| known), remedy);
        format!("the simulator has no effect called `{}`{hint}", excerpt(name))
    })
}
