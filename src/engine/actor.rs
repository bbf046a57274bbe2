//! The player, an NPC or a creature: its values, and what it means to do.

use super::fight::Gear;
use super::magic::Magic;
use crate::base::ActorValue;
use crate::base::number::single;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Species {
    #[default]
    Man,
    Woman,
    Beast,
    Horse,
    #[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "only tests meet fish"))]
    Fish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Posture {
    #[default]
    Standing,
    Seated,
    Asleep,
    Mounted,
    Swimming,
    Diving,
}

/// An actor value is the sum of these.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    pub base: f32,
    pub max: f32,
    pub script: f32,
    pub damage: f32,
}

/// An ability at work on one actor.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub ability: usize,
    pub variables: Vec<f64>,
    pub has_started: bool,
    /// It was removed, but counts as running until the next frame.
    pub is_ending: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub species: Species,
    pub values: Vec<Value>,
    /// Its place among the world's base records, which others may share.
    pub base_record: usize,
    /// Whether the abilities of its base record have started since it was last loaded.
    pub has_entered: bool,
    pub effects: Vec<Effect>,
    pub magic: Vec<Magic>,
    /// The order of an actor's effects is not known, so scripts must work with both.
    pub has_magic_first: bool,
    /// The sum of attributes that the bar last followed. Only the player has one.
    pub attributes_in_bar: Option<f32>,

    pub posture: Posture,
    pub heading: Option<Direction>,
    pub is_running: bool,
    pub is_sneaking: bool,
    /// Rise over run of the ground ahead.
    pub slope: f64,
    pub is_in_combat: bool,
    pub enemy: Option<usize>,
    pub has_view_blocked: bool,
    /// It has nowhere to flee to.
    pub is_cornered: bool,
    /// It runs forward, whatever it meant to do.
    pub is_fleeing: bool,
    pub is_in_conversation: bool,
    pub has_weapon_out: bool,
    pub gear: Gear,
    /// Its horse or its rider.
    pub partner: Option<usize>,

    /// Such a creature loses no fatigue, whoever asks.
    pub lacks_ragdoll: bool,
    /// The engine has not yet given it an AI process, or has taken that away.
    pub lacks_process: bool,
    /// How many creatures lie between it and the one whose record holds its sounds.
    pub sound_lenders: u8,
    pub is_guard: bool,
    pub is_essential: bool,
    /// Seconds for which an essential actor stays down.
    pub knockout_left: f64,
    /// While it is idle too, the engine updates it only now and then.
    pub is_off_camera: bool,
    /// The seconds for which it has been skipped, and those after which it is updated.
    pub skipped: (f64, f64),
    pub is_dead: bool,
    pub is_unconscious: bool,
    pub is_disabled: bool,
    pub is_unloaded: bool,
    /// As a summoned creature is in the end. Variables still hold its number.
    pub is_deleted: bool,
    /// Its stored fatigue is multiplied by its level.
    pub levels_with_player: bool,
    /// Fallen for want of fatigue or, if it is essential, of health.
    pub is_down: bool,
    /// Seconds left of getting up.
    pub rising_left: f64,
    /// Held by `PlayGroup` until it plays `Idle`.
    pub is_frozen: bool,

    pub position: [f64; 3],
    pub speed: f64,
    /// While in the air: its height over the ground, and its speed upward.
    pub flight: Option<(f64, f64)>,
    /// Seconds left of the blow that it is striking.
    pub swing_left: f64,
    /// Seconds left of the spell that it is casting, and of the arrow that it is shooting.
    pub cast_left: f64,
    pub shot_left: f64,
    /// Seconds left of the line that it is speaking.
    pub speech_left: f64,
    /// It holds the voice handle of a cry, which the game does not clean up.
    pub has_cried: bool,
}

impl Actor {
    /// Unloaded and unhurt, with attributes of 50, skills of 5 and 100 health, but for `bases`.
    pub fn new(species: Species, bases: &[(ActorValue, f32)]) -> Self {
        let usual = |value: ActorValue| match value.0 {
            0..=7 => 50.0,
            8 | 9 => 100.0,
            12..=32 => 5.0,
            _ => 0.0,
        };
        let given = |value| bases.iter().rfind(|(which, _)| *which == value).map(|(_, base)| *base);
        let base = |value| given(value).unwrap_or_else(|| usual(value));
        let values = ActorValue::all().map(|value| Value { base: base(value), ..Value::default() });
        let mut actor = Self { species, values: values.collect(), ..Self::default() };
        let pool = if species == Species::Horse {
            50.0
        } else {
            ActorValue::FATIGUE_ATTRIBUTES.map(base).iter().sum()
        };
        actor[ActorValue::FATIGUE].base = given(ActorValue::FATIGUE).unwrap_or(pool);
        actor
    }

    pub fn current(&self, value: ActorValue) -> f64 {
        let Value { base, max, script, damage } = self[value];
        (base + max + script + damage).into()
    }

    /// With Fortify and Drain effects.
    pub fn maximum(&self, value: ActorValue) -> f64 {
        (self[value].base + self[value].max).into()
    }

    pub fn fatigue(&self) -> f64 {
        self.current(ActorValue::FATIGUE)
    }

    /// Adds to the damage modifier, which never passes 0.
    pub fn restore(&mut self, value: ActorValue, amount: f64) {
        self[value].damage = (self[value].damage + single(amount)).min(0.0);
    }

    /// Tires or rests it at a stroke.
    pub fn set_fatigue(&mut self, fatigue: f64) {
        self.restore(ActorValue::FATIGUE, fatigue - self.fatigue());
    }

    pub fn is_creature(&self) -> bool {
        !matches!(self.species, Species::Man | Species::Woman)
    }

    pub fn is_swimming(&self) -> bool {
        matches!(self.posture, Posture::Swimming | Posture::Diving)
    }

    pub fn lies(&self) -> bool {
        self.is_down
            || self.is_dead
            || self.is_unconscious
            || self.current(ActorValue::HEALTH) <= 0.0
    }

    pub fn can_act(&self) -> bool {
        !self.lies() && !self.is_frozen && self.rising_left <= 0.0
    }

    /// The direction flag that the engine holds. It tells of intent, even against a wall.
    pub fn moving(&self) -> Option<Direction> {
        self.is_fleeing.then_some(Direction::Forward).or(self.heading).filter(|_| self.can_act())
    }

    pub fn runs(&self) -> bool {
        self.is_running || self.is_fleeing
    }
}

#[expect(clippy::indexing_slicing, reason = "the interpreter refuses a number past the last value")]
impl std::ops::Index<ActorValue> for Actor {
    type Output = Value;

    fn index(&self, value: ActorValue) -> &Value {
        &self.values[usize::from(value.0)]
    }
}

#[expect(clippy::indexing_slicing, reason = "the interpreter refuses a number past the last value")]
impl std::ops::IndexMut<ActorValue> for Actor {
    fn index_mut(&mut self, value: ActorValue) -> &mut Value {
        &mut self.values[usize::from(value.0)]
    }
}
