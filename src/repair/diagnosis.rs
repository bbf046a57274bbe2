//! Lists the player's values in a save, each with its three modifiers and a verdict on what
//! explains each modifier.

use serde::Serialize;

use super::effects::{self, PlayerEffect};
use super::harm::{self, TOLERANCE};
use super::plugin_index::PluginIndex;
use super::verdict::Verdict;
use crate::base::ActorValue;
use crate::base::Failure;
use crate::save::{Modifier, ModifierKind, Player, Save};

/// The fatigue bar and the mod depend on these values.
const WATCHED: [ActorValue; 10] = [
    ActorValue::FATIGUE,
    ActorValue::STRENGTH,
    ActorValue::ENDURANCE,
    ActorValue::AGILITY,
    ActorValue::WILLPOWER,
    ActorValue::HEALTH,
    ActorValue::ENCUMBRANCE,
    ActorValue::SPEED,
    ActorValue::ATHLETICS,
    ActorValue::ACROBATICS,
];

pub struct Diagnosis {
    pub player: Player,
    pub effects: Vec<PlayerEffect>,
    /// Every actor value. Those on which the fatigue bar and the mod depend come first.
    pub values: Vec<JudgedValue>,
}

/// One of the player's values. The names of the fields are those of the JSON.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct JudgedValue {
    pub name: ActorValue,
    pub base: Option<f32>,
    pub max: JudgedModifier,
    pub script: JudgedModifier,
    pub damage: JudgedModifier,
    pub current: Option<f32>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct JudgedModifier {
    /// The modifier as the save holds it.
    #[serde(skip)]
    pub modifier: Modifier,
    pub amount: f32,
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Diagnosis {
    pub fn of(save: &Save, plugins: Option<&PluginIndex>) -> Result<Self, Failure> {
        let player = save.player()?;
        let effects = effects::on_player(save, &player, plugins);
        let others = ActorValue::all().filter(|name| !WATCHED.contains(name));
        let names = WATCHED.into_iter().chain(others);
        let values = names.map(|name| JudgedValue::of(name, &player, &effects)).collect();
        Ok(Self { player, effects, values })
    }

    pub fn judge(&self, value: ActorValue) -> JudgedValue {
        JudgedValue::of(value, &self.player, &self.effects)
    }

    /// Returns the values on which the fatigue bar and the mod depend, and any other that is
    /// harmed.
    pub fn of_interest(&self) -> impl Iterator<Item = &JudgedValue> {
        self.values.iter().filter(|value| WATCHED.contains(&value.name) || value.is_harmed())
    }
}

impl JudgedValue {
    fn of(name: ActorValue, player: &Player, effects: &[PlayerEffect]) -> Self {
        let judged = |kind: ModifierKind| {
            let modifier = player.modifier(kind, name);
            let verdict = Verdict::on(modifier, player, effects);
            JudgedModifier { modifier, amount: modifier.value, verdict }
        };
        Self {
            name,
            base: player.base_of(name),
            max: judged(ModifierKind::Max),
            script: judged(ModifierKind::Script),
            damage: judged(ModifierKind::Damage),
            current: player.current(name),
        }
    }

    pub fn modifiers(&self) -> [JudgedModifier; 3] {
        [self.max, self.script, self.damage]
    }

    fn is_harmed(&self) -> bool {
        self.modifiers().iter().any(JudgedModifier::is_harm)
    }
}

impl JudgedModifier {
    /// Returns the amount that the modifier should have, or `None` if that is not known.
    pub fn correct_amount(&self) -> Option<f32> {
        match self.verdict {
            Verdict::Effects(amount) | Verdict::Game(amount) => Some(amount),
            Verdict::Nobody => Some(0.0),
            Verdict::PerhapsEffects | Verdict::Unknown => None,
        }
    }

    /// Returns the share of the amount that nothing accounts for.
    pub fn unexplained(&self) -> f32 {
        if self.verdict == Verdict::PerhapsEffects {
            return 0.0;
        }
        let excess = self.amount - self.correct_amount().unwrap_or(0.0);
        if excess.abs() <= TOLERANCE { 0.0 } else { excess }
    }

    /// Tells whether the unexplained share hurts the player, or the amount is not a number.
    pub fn is_harm(&self) -> bool {
        !self.amount.is_finite() || harm::hurts(self.modifier.on, self.unexplained())
    }
}
