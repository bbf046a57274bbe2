//! An actor, which is the player, an NPC or a creature: its values, its state and its intent.
//!
//! Other files add methods to `Actor`. For example, `body.rs` has movement and the costs of effort.

use super::gear::Gear;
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
    /// For tests: a creature that swims and cannot walk.
    #[cfg(feature = "internals")]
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

/// The game keeps each actor value, such as Health, as a base and three modifiers. The current
/// value is the sum of the four.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ValueParts {
    pub base: f32,
    /// The sum of the Fortify and Drain effects. The game calls it the max modifier, because it
    /// shifts the level up to which the value can heal.
    pub max_modifier: f32,
    /// The script modifier, which the command `ModAV` changes. It never heals.
    pub script: f32,
    /// The damage modifier, which costs and wounds lower. It is never above 0.
    pub damage: f32,
}

/// What all actors of one kind share, such as every bandit or every bay horse.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BaseRecord {
    /// Positions in `Program::abilities`. Each ability starts on an actor whenever that actor is
    /// loaded.
    pub abilities: Vec<usize>,
}

/// The script of an ability, while it runs on one actor.
#[derive(Clone, Debug, Default)]
pub struct ScriptEffect {
    /// The position of the ability in `Program::abilities`.
    pub ability: usize,
    pub variables: Vec<f64>,
    pub has_started: bool,
    /// The ability was removed, but its script counts as running until the next frame.
    pub is_ending: bool,
}

/// The state of an actor who is jumping or falling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Airborne {
    /// The height over the ground.
    pub height: f64,
    pub upward_speed: f64,
}

/// A field that refers to another actor holds that actor's position in `World::actors`.
#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub species: Species,
    /// There is one entry for each [`ActorValue`].
    pub values: Vec<ValueParts>,
    /// A position in `World::base_records`. Several actors may share one record.
    pub base_record: usize,
    /// Whether the base record's abilities have started since the actor was last loaded.
    pub has_started_abilities: bool,
    /// The scripts that run on the actor.
    pub effects: Vec<ScriptEffect>,
    /// The game's own effects that act on the actor.
    pub magic: Vec<Magic>,
    /// Whether `magic` runs before `effects`. The game's order is not known, so scripts must work
    /// with both.
    pub has_magic_first: bool,
    /// The result of `attribute_sum` when base fatigue was last updated. It is `None` for every
    /// actor but the player.
    pub last_attribute_sum: Option<f32>,

    pub posture: Posture,
    /// The direction in which the actor wants to move. With `None` it stands still.
    pub heading: Option<Direction>,
    /// Whether the actor chooses to run when it moves. A fleeing actor runs even if this is false.
    pub is_running: bool,
    pub is_sneaking: bool,
    /// How far the ground ahead rises for each unit forward.
    pub slope: f64,
    pub is_in_combat: bool,
    pub enemy: Option<usize>,
    /// Whether an obstacle hides every other actor from this one, so that its `GetLineOfSight`
    /// returns 0.
    pub is_line_of_sight_blocked: bool,
    /// The actor has nowhere to flee to.
    pub is_cornered: bool,
    /// A fleeing actor runs forward, whatever its heading is.
    pub is_fleeing: bool,
    pub is_in_conversation: bool,
    pub has_weapon_out: bool,
    pub gear: Gear,
    /// The actor's horse, or its rider if it is a horse.
    pub partner: Option<usize>,

    /// A creature without a ragdoll cannot fall, so the game never lowers its fatigue.
    pub lacks_ragdoll: bool,
    /// Whether the actor lacks an AI process, which is the game's object for its current movement
    /// and behaviour. The game has either not created that object yet or has freed it.
    pub lacks_process: bool,
    /// The number of links from this creature to the one whose sounds it uses. A creature may
    /// inherit its sounds from another, which may inherit them in turn. With 0, it has its own.
    pub sound_inheritance_depth: u8,
    pub is_guard: bool,
    pub is_essential: bool,
    /// The seconds for which an essential actor will still be knocked out.
    pub knockout_left: f64,
    /// Whether the actor is out of the player's view. If it is also idle, the game skips it in most
    /// frames.
    pub is_off_camera: bool,
    pub seconds_since_update: f64,
    /// The seconds from one update to the next, while the actor is idle and off camera.
    pub idle_update_interval: f64,
    pub is_dead: bool,
    pub is_unconscious: bool,
    pub is_disabled: bool,
    /// The actor is too far from the player for the game to run it.
    pub is_unloaded: bool,
    /// The actor is gone, like an expired summon. Variables may still hold its FormID.
    pub is_deleted: bool,
    /// Whether the actor's level follows the player's. If so, the game multiplies the actor's
    /// stored fatigue by its level.
    pub levels_with_player: bool,
    /// The actor has fallen, because its fatigue is below 0 or because it is knocked out.
    pub is_down: bool,
    /// The seconds until the actor has finished getting up.
    pub rising_left: f64,
    /// Whether the command `PlayGroup Stagger` has left the actor unable to move. That lasts until
    /// a script plays the animation `Idle`.
    pub is_frozen: bool,

    /// X, Y and Z, in the game's units. Z points up.
    pub position: [f64; 3],
    /// The speed over the ground, in units per second.
    pub speed: f64,
    /// This is `None` while the actor is on the ground.
    pub airborne: Option<Airborne>,
    /// The seconds left of the blow that the actor is striking.
    pub swing_left: f64,
    /// The seconds until the actor finishes casting. The value then goes negative, to time the
    /// pause before the next cast or shot.
    pub cast_left: f64,
    /// The seconds until the actor finishes a bow shot. Like `cast_left`, it then goes negative.
    pub shot_left: f64,
    /// The seconds left of the line that the actor is speaking.
    pub speech_left: f64,
    /// Whether the command `IsTalking` is stuck at true. After a shout or grunt in combat, the game
    /// fails to mark the actor as silent again.
    pub is_talking_stuck: bool,
}

/// The base fatigue of a horse is fixed, and not the sum of its attributes.
const HORSE_FATIGUE: f32 = 50.0;

impl Actor {
    /// Makes an unhurt actor who carries nothing. Unless `bases` says otherwise, it has attributes
    /// of 50, skills of 5, and 100 health and magicka.
    pub fn new(species: Species, bases: &[(ActorValue, f32)]) -> Self {
        let values = ActorValue::all().map(default_value).collect();
        let mut actor = Self { species, values, ..Self::default() };
        for &(value, base) in bases {
            actor[value].base = base;
        }
        let is_fatigue_given = bases.iter().any(|(value, _)| *value == ActorValue::FATIGUE);
        if !is_fatigue_given {
            actor[ActorValue::FATIGUE].base = actor.default_base_fatigue();
        }
        actor
    }

    fn default_base_fatigue(&self) -> f32 {
        if self.species == Species::Horse {
            return HORSE_FATIGUE;
        }
        ActorValue::FATIGUE_ATTRIBUTES.iter().map(|attribute| self[*attribute].base).sum()
    }

    pub fn current(&self, value: ActorValue) -> f64 {
        let ValueParts { base, max_modifier, script, damage } = self[value];
        (base + max_modifier + script + damage).into()
    }

    /// Returns the base value with Fortify and Drain effects.
    pub fn maximum(&self, value: ActorValue) -> f64 {
        (self[value].base + self[value].max_modifier).into()
    }

    pub fn fatigue(&self) -> f64 {
        self.current(ActorValue::FATIGUE)
    }

    /// Heals a value, or damages it if `amount` is negative. Healing stops when the damage modifier
    /// reaches 0.
    pub fn restore(&mut self, value: ActorValue, amount: f64) {
        self[value].damage = (self[value].damage + single(amount)).min(0.0);
    }

    /// Damages or heals the actor until its fatigue is `fatigue`, or until no damage is left to
    /// heal.
    pub fn set_fatigue(&mut self, fatigue: f64) {
        self.restore(ActorValue::FATIGUE, fatigue - self.fatigue());
    }

    /// Adds any change in `attribute_sum` to base fatigue. The game does this only for the player.
    pub(super) fn update_base_fatigue(&mut self) {
        let Some(before) = self.last_attribute_sum else { return };
        let now = self.attribute_sum();
        self[ActorValue::FATIGUE].base += now - before;
        self.last_attribute_sum = Some(now);
    }

    /// Returns the sum of Strength, Endurance, Agility and Willpower, including their modifiers.
    pub(super) fn attribute_sum(&self) -> f32 {
        single(ActorValue::FATIGUE_ATTRIBUTES.iter().map(|value| self.current(*value)).sum())
    }

    pub fn is_creature(&self) -> bool {
        !matches!(self.species, Species::Man | Species::Woman)
    }

    pub fn is_swimming(&self) -> bool {
        matches!(self.posture, Posture::Swimming | Posture::Diving)
    }

    pub fn is_incapacitated(&self) -> bool {
        self.is_down
            || self.is_dead
            || self.is_unconscious
            || self.current(ActorValue::HEALTH) <= 0.0
    }

    pub fn can_act(&self) -> bool {
        !self.is_incapacitated() && !self.is_frozen && self.rising_left <= 0.0
    }

    /// Returns the direction in which the actor is trying to move, or `None` if it stands still or
    /// cannot act. The game reports this direction to scripts even if the actor makes no progress.
    pub fn intended_direction(&self) -> Option<Direction> {
        let direction = if self.is_fleeing { Direction::Forward } else { self.heading? };
        if self.can_act() { Some(direction) } else { None }
    }

    pub fn is_running_or_fleeing(&self) -> bool {
        self.is_running || self.is_fleeing
    }
}

fn default_value(value: ActorValue) -> ValueParts {
    let base = match value.0 {
        // These are the eight attributes.
        0..=7 => 50.0,
        // These are health and magicka.
        8 | 9 => 100.0,
        // These are the skills.
        12..=32 => 5.0,
        _ => 0.0,
    };
    ValueParts { base, ..ValueParts::default() }
}

#[expect(clippy::indexing_slicing, reason = "the interpreter refuses a number past the last value")]
impl std::ops::Index<ActorValue> for Actor {
    type Output = ValueParts;

    fn index(&self, value: ActorValue) -> &ValueParts {
        &self.values[usize::from(value.0)]
    }
}

#[expect(clippy::indexing_slicing, reason = "the interpreter refuses a number past the last value")]
impl std::ops::IndexMut<ActorValue> for Actor {
    fn index_mut(&mut self, value: ActorValue) -> &mut ValueParts {
        &mut self.values[usize::from(value.0)]
    }
}
