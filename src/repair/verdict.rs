//! Decides what explains one of the player's modifiers, and so what its amount should be.
//!
//! The game adds three modifiers to the base of each value. The max modifier is for magic effects,
//! the script modifier for scripts, and the damage modifier for wounds and tiredness.

use std::collections::BTreeSet;

use serde::Serialize;

use super::effects::{ON_OFF_VALUES, PlayerEffect};
use super::{gift, harm};
use crate::base::ActorValue;
use crate::save::{Modifier, ModifierKind, Player};

/// What accounts for a modifier. A number is the amount that the modifier should have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "owner", content = "rightful", rename_all = "snake_case")]
pub enum Verdict {
    /// Every active effect that may act on the value is known, and together they give this amount.
    Effects(f32),
    /// The game itself gives this amount, or the amount is damage that can heal.
    Game(f32),
    /// Nothing accounts for the modifier, so it should be 0.
    Nobody,
    /// Some active effects are not known, and they may account for the modifier.
    PerhapsEffects,
    /// Some active effects are not known, but no sum of them gives the modifier.
    Unknown,
}

impl Verdict {
    pub(super) fn on(modifier: Modifier, player: &Player, effects: &[PlayerEffect]) -> Self {
        match modifier.kind {
            ModifierKind::Max => judge_max(modifier.on, modifier.value, effects),
            ModifierKind::Script => judge_script(modifier.on, modifier.value, player),
            ModifierKind::Damage => judge_damage(modifier.on, modifier.value),
        }
    }
}

/// Rest, potions or an altar heal the attributes, Health, Magicka and Fatigue, which come first
/// among the values. Nothing heals the others.
fn judge_damage(on: ActorValue, amount: f32) -> Verdict {
    let can_heal = on <= ActorValue::FATIGUE;
    if can_heal && amount.is_finite() { Verdict::Game(amount) } else { Verdict::Nobody }
}

/// No magic, disease, birthsign or enchantment uses the script modifier, and nothing heals it.
fn judge_script(on: ActorValue, amount: f32, player: &Player) -> Verdict {
    if let Some(share) = gift::share_of(on)
        && gift::is_held_by(player)
    {
        Verdict::Game(share)
    } else if harm::is_neutral(on) && amount.is_finite() {
        Verdict::Game(amount)
    } else {
        Verdict::Nobody
    }
}

/// When a plugin is removed, the game drops its effects and leaves their amounts in the max
/// modifier. An amount that may come from an active effect must stay, because the game subtracts it
/// when that effect ends.
fn judge_max(on: ActorValue, amount: f32, effects: &[PlayerEffect]) -> Verdict {
    let candidates: Vec<&PlayerEffect> =
        effects.iter().filter(|effect| effect.may_act_on(on)).collect();
    let magnitudes = || candidates.iter().map(|effect| effect.magnitude);
    // Adding zero turns the -0 of an empty sum into 0.
    let sum = magnitudes().sum::<f32>() + 0.0;
    if !sum.is_finite() {
        return Verdict::Unknown;
    }

    let surely_acts = |effect: &&PlayerEffect| effect.acts_on == Some(on);
    let is_on_off = ON_OFF_VALUES.contains(&on);
    // How much an effect adds to an on/off value is not known, so any amount is accepted.
    if is_on_off && amount.is_finite() && candidates.iter().any(surely_acts) {
        return Verdict::Effects(amount);
    }
    if candidates.iter().all(surely_acts) {
        return Verdict::Effects(sum);
    }

    // From here on, at least one candidate may or may not act on this value. A bonus is checked
    // further only if it is on Fatigue.
    let is_harmful = harm::hurts(on, amount);
    if !is_harmful && amount.is_finite() && on != ActorValue::FATIGUE {
        return Verdict::PerhapsEffects;
    }
    let is_sign_unexplained = magnitudes().all(|magnitude| magnitude * amount <= 0.0);
    if is_harmful && !is_on_off && is_sign_unexplained {
        return Verdict::Nobody;
    }
    if some_add_up_to(amount, magnitudes()) { Verdict::PerhapsEffects } else { Verdict::Unknown }
}

/// Tells whether some of `magnitudes`, each taken once at most, add up to `total`.
///
/// The search uses only the first `MOST_MAGNITUDES` nonzero magnitudes. Once it has more than
/// `MOST_SUMS` sums, it gives up and returns true for any finite total.
fn some_add_up_to(total: f32, magnitudes: impl Iterator<Item = f32>) -> bool {
    const MOST_SUMS: usize = 1 << 12;
    const MOST_MAGNITUDES: usize = 200;
    const CLOSE_ENOUGH: f32 = 0.1;

    let mut sums = BTreeSet::from([RoundedSum::of(0.0)]);
    let has_total = |sums: &BTreeSet<RoundedSum>| {
        sums.iter().any(|sum| (sum.value() - total).abs() <= CLOSE_ENOUGH)
    };
    for magnitude in magnitudes.filter(|magnitude| *magnitude != 0.0).take(MOST_MAGNITUDES) {
        if sums.len() > MOST_SUMS || has_total(&sums) {
            return total.is_finite();
        }
        let with_this_one: Vec<RoundedSum> =
            sums.iter().map(|sum| RoundedSum::of(sum.value() + magnitude)).collect();
        sums.extend(with_this_one);
    }
    has_total(&sums)
}

/// A sum to the nearest 1/64, so that sums which differ only by rounding errors count as one. It
/// holds the bits of the float, because a set cannot hold a float.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RoundedSum(u32);

impl RoundedSum {
    fn of(sum: f32) -> Self {
        // Adding zero turns -0 into 0.
        let rounded = (sum * 64.0).round() / 64.0 + 0.0;
        Self(rounded.to_bits())
    }

    fn value(self) -> f32 {
        f32::from_bits(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::some_add_up_to;

    #[test]
    fn each_magnitude_counts_once_or_not_at_all() {
        let magnitudes = [-5.0, -50.0, 20.0];
        let reachable = [0, -5, -50, 20, -55, 15, -30, -35];
        for total in -120_i8..=120 {
            let is_reached = some_add_up_to(total.into(), magnitudes.into_iter());
            assert_eq!(is_reached, reachable.contains(&total), "{total}");
        }
    }

    #[test]
    fn a_rounding_error_passes_and_a_real_difference_does_not() {
        assert!(some_add_up_to(1.0, [0.1; 10].into_iter()));
        assert!(!some_add_up_to(5.2, [5.0].into_iter()));
    }

    #[test]
    fn with_too_many_sums_any_number_passes() {
        // No sum of powers of two is negative. Twelve powers have 4,096 sums, and each further
        // power doubles that.
        let powers_of_two = |count: i32| (0..count).map(|power| 2_f32.powi(power));
        assert!(!some_add_up_to(-1.0, powers_of_two(12)));
        assert!(some_add_up_to(-1.0, powers_of_two(14)));
        assert!(!some_add_up_to(f32::NAN, powers_of_two(14)));
    }
}
