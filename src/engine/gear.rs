//! What an actor fights with, and how it chooses its moves.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gear {
    /// With `None`, the actor fights with its fists.
    pub weapon: Option<Weapon>,
    /// The share of damage that the actor's armour stops.
    pub armour: f64,
    pub tactics: Tactics,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weapon {
    pub damage: f64,
    pub weight: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tactics {
    /// The actor chooses by the formulas of the game's combat AI.
    #[default]
    Ai,
    /// The actor imitates a human player. It dodges in half of the pauses between its swings. While
    /// over half of its fatigue is left, one swing in seven is a power attack. These figures are
    /// our own, not the game's.
    Player,
}
