//! The four script modifiers that real saves hold with no mod of the rules, always all together.

use crate::base::ActorValue;
use crate::save::{ModifierKind, Player};

const GIFT: [(ActorValue, f32); 4] = [
    (ActorValue::STRENGTH, 2.0),
    (ActorValue::INTELLIGENCE, 2.0),
    (ActorValue::AGILITY, 2.0),
    (ActorValue::PERSONALITY, -2.0),
];

/// What the gift adds to this value, if it is one of the four.
pub fn share_of(value: ActorValue) -> Option<f32> {
    GIFT.iter().find(|(given, _)| *given == value).map(|(_, share)| *share)
}

/// Whether the player has the gift, perhaps beneath other changes to some of the four values.
///
/// A save holds only the sums, so this takes the reading that needs the fewest other changes. In a
/// tie the gift is kept. Clearing a value only adds weight to the same reading, so a second repair
/// agrees with the first.
pub fn is_held_by(player: &Player) -> bool {
    let amounts = GIFT.map(|(value, _)| player.modifier(ModifierKind::Script, value).value);
    let as_given = GIFT.iter().zip(amounts).filter(|((_, share), amount)| share == amount).count();
    let untouched = amounts.iter().filter(|amount| **amount == 0.0).count();

    // One drain on all attributes leaves the four equal only if there was no gift beneath it.
    let [first, ..] = amounts;
    let is_one_drain = as_given == 0 && amounts.iter().all(|amount| *amount == first);
    as_given >= untouched && !is_one_drain
}
