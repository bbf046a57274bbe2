//! Each of the player's values, and what explains each of its modifiers.

use std::collections::BTreeSet;

use serde::Serialize;

use super::effects::{self, PlayerEffect};
use super::gift;
use super::plugin_index::PluginIndex;
use crate::base::ActorValue as AV;
use crate::save::{Modifier, ModifierKind, Player, Save};

/// Effects that come and go leave rounding errors, far below this.
pub const TOLERANCE: f32 = 0.01;

/// All that the bar or the mod reads.
const WATCHED: [AV; 10] = [
    AV::FATIGUE,
    AV::STRENGTH,
    AV::ENDURANCE,
    AV::AGILITY,
    AV::WILLPOWER,
    AV::HEALTH,
    AV::ENCUMBRANCE,
    AV::SPEED,
    AV::ATHLETICS,
    AV::ACROBATICS,
];

pub struct Diagnosis {
    pub player: Player,
    pub effects: Vec<PlayerEffect>,
    /// The watched ones, and then all the others.
    pub values: Vec<JudgedValue>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct JudgedValue {
    pub name: AV,
    pub base: Option<f32>,
    pub max: JudgedModifier,
    pub script: JudgedModifier,
    pub damage: JudgedModifier,
    pub current: Option<f32>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct JudgedModifier {
    #[serde(skip)]
    pub modifier: Modifier,
    pub amount: f32,
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// What a modifier should be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "owner", content = "rightful", rename_all = "snake_case")]
pub enum Verdict {
    Effects(f32),
    Game(f32),
    /// It should be 0.
    Nobody,
    /// Some effects are not known, and some of those add up to it.
    PerhapsEffects,
    /// Some are not known, but none add up to it.
    Unknown,
}

impl Diagnosis {
    pub fn of(save: &Save, library: Option<&PluginIndex>) -> Result<Self, crate::save::SaveError> {
        let player = save.player()?;
        let effects = effects::on_player(save, &player, library);
        let names = WATCHED.into_iter().chain(AV::all().filter(|it| !WATCHED.contains(it)));
        let values = names.map(|name| JudgedValue::of(name, &player, &effects)).collect();
        Ok(Self { player, effects, values })
    }

    pub fn judge(&self, value: AV) -> JudgedValue {
        JudgedValue::of(value, &self.player, &self.effects)
    }

    /// The watched values, and any other that is harmed.
    pub fn of_interest(&self) -> impl Iterator<Item = &JudgedValue> {
        let is_harmed = |value: &JudgedValue| value.modifiers().iter().any(JudgedModifier::is_harm);
        self.values.iter().filter(move |it| WATCHED.contains(&it.name) || is_harmed(it))
    }
}

impl JudgedValue {
    fn of(name: AV, player: &Player, effects: &[PlayerEffect]) -> Self {
        let [max, script, damage] = ModifierKind::ALL.map(|kind| {
            let modifier = player.modifier(kind, name);
            let verdict = match kind {
                ModifierKind::Max => owner_of_max(modifier, effects),
                ModifierKind::Script => owner_of_script(modifier, player),
                // Rest, potions or an altar heal these, and nothing heals the others.
                ModifierKind::Damage if name <= AV::FATIGUE && modifier.value.is_finite() => {
                    Verdict::Game(modifier.value)
                }
                ModifierKind::Damage => Verdict::Nobody,
            };
            JudgedModifier { modifier, amount: modifier.value, verdict }
        });
        Self {
            name,
            base: player.base_of(name),
            max,
            script,
            damage,
            current: player.current(name),
        }
    }

    pub fn modifiers(&self) -> [JudgedModifier; 3] {
        [self.max, self.script, self.damage]
    }
}

impl JudgedModifier {
    pub fn rightful(&self) -> Option<f32> {
        match self.verdict {
            Verdict::Effects(amount) | Verdict::Game(amount) => Some(amount),
            Verdict::Nobody => Some(0.0),
            Verdict::PerhapsEffects | Verdict::Unknown => None,
        }
    }

    /// What nothing is known to explain.
    pub fn unexplained(&self) -> f32 {
        let excess = self.amount - self.rightful().unwrap_or(0.0);
        if self.verdict == Verdict::PerhapsEffects || excess.abs() <= TOLERANCE {
            0.0
        } else {
            excess
        }
    }

    pub fn is_harm(&self) -> bool {
        !self.amount.is_finite() || Harm::of(self.modifier.on).is_done_by(self.unexplained())
    }
}

/// The direction in which a change of a value hurts the player. The other direction is a bonus.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Harm {
    Less,
    More,
    /// The value only keeps count, or steers an NPC.
    Neither,
}

impl Harm {
    pub(super) fn of(value: AV) -> Self {
        match value {
            AV::ENCUMBRANCE
            | AV::CASTING_PENALTY
            | AV::BLINDNESS
            | AV::PARALYSIS
            | AV::SILENCE
            | AV::CONFUSION
            | AV::STUNTED_MAGICKA
            | AV::DARKNESS => Self::More,
            AV::AGGRESSION
            | AV::CONFIDENCE
            | AV::ENERGY
            | AV::RESPONSIBILITY
            | AV::BOUNTY
            | AV::FAME
            | AV::INFAMY
            | AV::VAMPIRISM => Self::Neither,
            _ => Self::Less,
        }
    }

    pub(super) fn is_done_by(self, change: f32) -> bool {
        match self {
            Self::Less => change < -TOLERANCE,
            Self::More => change > TOLERANCE,
            Self::Neither => false,
        }
    }
}

/// No magic, disease, birthsign or enchantment uses this modifier, and nothing heals it.
fn owner_of_script(Modifier { on, value, .. }: Modifier, player: &Player) -> Verdict {
    match gift::share_of(on) {
        Some(share) if gift::is_held_by(player) => Verdict::Game(share),
        _ if Harm::of(on) == Harm::Neither && value.is_finite() => Verdict::Game(value),
        _ => Verdict::Nobody,
    }
}

/// When a plugin is removed the game drops its effects without undoing them. But to zero a share
/// that an effect still owns would be worse: it would be undone a second time.
fn owner_of_max(Modifier { on, value, .. }: Modifier, effects: &[PlayerEffect]) -> Verdict {
    let candidates: Vec<&PlayerEffect> =
        effects.iter().filter(|cause| cause.may_act_on(on)).collect();
    let magnitudes = || candidates.iter().map(|cause| cause.magnitude);
    // Adding zero turns the -0 of an empty sum into 0.
    let sum = magnitudes().sum::<f32>() + 0.0;
    if !sum.is_finite() {
        return Verdict::Unknown;
    }

    let surely_acts = |cause: &&PlayerEffect| cause.acts_on == Some(on);
    // What an effect adds to one of these values for its magnitude is not known.
    let is_switch = [AV::PARALYSIS, AV::SILENCE, AV::STUNTED_MAGICKA].contains(&on);
    if is_switch && value.is_finite() && candidates.iter().any(surely_acts) {
        return Verdict::Effects(value);
    }
    if candidates.iter().all(surely_acts) {
        return Verdict::Effects(sum);
    }

    let is_harmful = Harm::of(on).is_done_by(value);
    if !is_harmful && value.is_finite() && on != AV::FATIGUE {
        return Verdict::PerhapsEffects;
    }
    if is_harmful && !is_switch && magnitudes().all(|magnitude| magnitude * value <= 0.0) {
        return Verdict::Nobody;
    }
    if some_add_up_to(value, magnitudes()) { Verdict::PerhapsEffects } else { Verdict::Unknown }
}

/// A save names neither what an effect does nor to which value, but each acts on only one.
fn some_add_up_to(total: f32, magnitudes: impl Iterator<Item = f32>) -> bool {
    /// With more sums than this, nearly any total is among them.
    const MOST_SUMS: usize = 1 << 12;
    // Sums that differ by rounding alone are kept as one.
    let key = |sum: f32| ((sum * 64.0).round() / 64.0 + 0.0).to_bits();
    let mut sums = BTreeSet::from([key(0.0)]);
    let is_reached =
        |sums: &BTreeSet<u32>| sums.iter().any(|it| (f32::from_bits(*it) - total).abs() <= 0.1);
    for magnitude in magnitudes.filter(|it| *it != 0.0).take(200) {
        if sums.len() > MOST_SUMS || is_reached(&sums) {
            return total.is_finite();
        }
        sums.extend(Vec::from_iter(sums.iter().map(|it| key(f32::from_bits(*it) + magnitude))));
    }
    is_reached(&sums)
}
