//! An actor, which is the player, an NPC or a creature: its values, its state and its intent.
//!
//! Other files add what actors do. `body.rs` has movement and the costs of effort.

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
    /// Fortify and Drain effects change this modifier.
    pub max: f32,
    /// `ModAV` changes this modifier, which never heals.
    pub script: f32,
    /// Costs and wounds change this modifier, which is never above 0.
    pub damage: f32,
}

/// What all actors of one kind share, such as every bandit or every bay horse.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BaseRecord {
    /// Positions in `Program::abilities`. Each starts on an actor whenever that actor is loaded.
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

/// Where a field names another actor, it gives that actor's position in `World::actors`.
#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub species: Species,
    /// There is one entry for each [`ActorValue`].
    pub values: Vec<ValueParts>,
    /// A position in `World::base_records`. Several actors may have the same.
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
    /// The sum of the four attributes behind fatigue, as it was when base fatigue was last
    /// updated. It is `None` for all but the player.
    pub last_attribute_sum: Option<f32>,

    pub posture: Posture,
    /// The direction in which the actor wants to move. With `None` it stands still.
    pub heading: Option<Direction>,
    pub is_running: bool,
    pub is_sneaking: bool,
    /// How far the ground ahead rises for each unit forward.
    pub slope: f64,
    pub is_in_combat: bool,
    pub enemy: Option<usize>,
    pub has_view_blocked: bool,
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
    /// The game has not yet given the actor an AI process, or has taken that away.
    pub lacks_process: bool,
    /// A creature may inherit its sounds from another, which may inherit them in turn. This is the
    /// number of such steps to the creature that has the sounds.
    pub sound_inheritance_depth: u8,
    pub is_guard: bool,
    pub is_essential: bool,
    /// The seconds for which an essential actor will still be knocked out.
    pub knockout_left: f64,
    /// The game updates an idle actor who is off camera only now and then.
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
    /// The game multiplies the stored fatigue of such an actor by its level.
    pub levels_with_player: bool,
    /// The actor has fallen, because its fatigue is below 0 or because it is knocked out.
    pub is_down: bool,
    /// The seconds until the actor has finished getting up.
    pub rising_left: f64,
    /// `PlayGroup Stagger` holds the actor still, until a script plays `Idle`.
    pub is_frozen: bool,

    /// X, Y and Z, in the game's units. Z points up.
    pub position: [f64; 3],
    /// The speed over the ground, in units per second.
    pub speed: f64,
    /// This is `None` while the actor is on the ground.
    pub airborne: Option<Airborne>,
    /// The seconds left of the blow that the actor is striking.
    pub swing_left: f64,
    /// The seconds left of the spell that the actor is casting. It counts on below 0.
    pub cast_left: f64,
    /// The seconds left of the actor's shot with a bow. It counts on below 0.
    pub shot_left: f64,
    /// The seconds left of the line that the actor is speaking.
    pub speech_left: f64,
    /// After a cry in combat, the game forgets to release the actor's voice.
    pub has_cried: bool,
}

/// The base fatigue of a horse does not follow from its attributes.
const HORSE_FATIGUE: f32 = 50.0;

impl Actor {
    /// Makes an unhurt actor who carries nothing. Unless `bases` says otherwise, it has attributes
    /// of 50, skills of 5, and 100 health and magicka.
    pub fn new(species: Species, bases: &[(ActorValue, f32)]) -> Self {
        let values = ActorValue::all().map(usual_value).collect();
        let mut actor = Self { species, values, ..Self::default() };
        for &(value, base) in bases {
            actor[value].base = base;
        }
        let is_fatigue_given = bases.iter().any(|(value, _)| *value == ActorValue::FATIGUE);
        if !is_fatigue_given {
            actor[ActorValue::FATIGUE].base = actor.usual_base_fatigue();
        }
        actor
    }

    fn usual_base_fatigue(&self) -> f32 {
        if self.species == Species::Horse {
            return HORSE_FATIGUE;
        }
        ActorValue::FATIGUE_ATTRIBUTES.iter().map(|attribute| self[*attribute].base).sum()
    }

    pub fn current(&self, value: ActorValue) -> f64 {
        let ValueParts { base, max, script, damage } = self[value];
        (base + max + script + damage).into()
    }

    /// Returns the base value with Fortify and Drain effects.
    pub fn maximum(&self, value: ActorValue) -> f64 {
        (self[value].base + self[value].max).into()
    }

    pub fn fatigue(&self) -> f64 {
        self.current(ActorValue::FATIGUE)
    }

    /// Heals a value, or damages it if `amount` is negative. It cannot heal more than the damage.
    pub fn restore(&mut self, value: ActorValue, amount: f64) {
        self[value].damage = (self[value].damage + single(amount)).min(0.0);
    }

    /// Damages or heals fatigue to this level, as far as healing can reach.
    pub fn set_fatigue(&mut self, fatigue: f64) {
        self.restore(ActorValue::FATIGUE, fatigue - self.fatigue());
    }

    /// The player's base fatigue follows changes to four attributes. Nobody else's does.
    pub(super) fn update_base_fatigue(&mut self) {
        let Some(before) = self.last_attribute_sum else { return };
        let now = self.attribute_sum();
        self[ActorValue::FATIGUE].base += now - before;
        self.last_attribute_sum = Some(now);
    }

    /// Returns the sum of the four attributes behind fatigue, with all of their modifiers.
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

    /// Returns the direction in which the actor is trying to move. The game reports that to
    /// scripts, even if the actor makes no headway.
    pub fn moving(&self) -> Option<Direction> {
        let direction = if self.is_fleeing { Direction::Forward } else { self.heading? };
        if self.can_act() { Some(direction) } else { None }
    }

    pub fn runs(&self) -> bool {
        self.is_running || self.is_fleeing
    }
}

fn usual_value(value: ActorValue) -> ValueParts {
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
