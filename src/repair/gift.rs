//! Recognises four script modifiers (lasting changes that scripts make to the player's values) that
//! many healthy saves hold, so that a repair keeps them.
//!
//! The four always appear together, even in saves with no mod that changes the rules. So we assume
//! that the game itself adds them, and call them "the gift".

use crate::base::ActorValue;
use crate::save::{ModifierKind, Player};

/// Each value of the gift, with the amount that the gift adds to it.
const GIFT: [(ActorValue, f32); 4] = [
    (ActorValue::STRENGTH, 2.0),
    (ActorValue::INTELLIGENCE, 2.0),
    (ActorValue::AGILITY, 2.0),
    (ActorValue::PERSONALITY, -2.0),
];

/// Returns what the gift adds to `value`, or `None` if it is not one of the four.
pub fn share_of(value: ActorValue) -> Option<f32> {
    let (_, share) = GIFT.iter().find(|(given, _)| *given == value)?;
    Some(*share)
}

/// Tells whether the player has the gift, even if scripts have also changed some of the four
/// values.
pub fn is_held_by(player: &Player) -> bool {
    is_part_of(GIFT.map(|(value, _)| player.modifier(ModifierKind::Script, value).value))
}

/// Tells whether the gift is part of these script modifiers, which are in the order of [`GIFT`].
///
/// A save holds only the sum of all scripts' changes to each value. So this function chooses the
/// answer that needs the fewest other changes to explain the sums, and returns true in a tie.
/// Repairing a value only adds evidence for the same answer, so a second repair agrees with the
/// first.
fn is_part_of(amounts: [f32; 4]) -> bool {
    let shares = GIFT.map(|(_, share)| share);
    let at_share = amounts.iter().zip(shares).filter(|(amount, share)| *amount == share).count();
    let at_zero = amounts.iter().filter(|amount| **amount == 0.0).count();

    // Four equal amounts suggest one drain on all attributes and no gift, because the gift's own
    // amounts are not all equal.
    let [first, ..] = amounts;
    let is_one_drain = at_share == 0 && amounts.iter().all(|amount| *amount == first);
    at_share >= at_zero && !is_one_drain
}

#[cfg(test)]
mod tests {
    use super::is_part_of;

    #[test]
    fn the_gift_is_recognised_whichever_of_its_values_are_drained() {
        let gift = [2.0, 2.0, 2.0, -2.0];
        for drained in 0..16 {
            let drains = [1, 2, 4, 8].map(|bit| if drained & bit == 0 { 0.0 } else { -10.0 });
            let sums = std::array::from_fn(|place| gift[place] + drains[place]);
            assert!(is_part_of(sums), "{sums:?}");
            assert!(!is_part_of(drains), "{drains:?}");
        }
    }

    #[test]
    fn the_majority_decides_and_a_tie_keeps_the_gift() {
        assert!(is_part_of([0.0, 2.0, 2.0, -2.0]));
        assert!(is_part_of([0.0, 0.0, 2.0, -2.0]));
        assert!(!is_part_of([0.0, 0.0, 0.0, -2.0]));
    }
}
