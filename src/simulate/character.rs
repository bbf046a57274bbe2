//! A character to simulate: attributes, skills, load and gear. It becomes an actor in the engine.

use serde::Serialize;

use crate::base::ActorValue;
use crate::engine::{Actor, Gear, Species, Weapon};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Character {
    pub strength: f32,
    pub endurance: f32,
    pub agility: f32,
    pub willpower: f32,
    pub speed: f32,
    pub luck: f32,
    pub athletics: f32,
    /// This is the weight that is carried.
    pub load: f32,
    /// This is the share of health that is left, from 0 to 1.
    pub health: f32,
    /// Fortify and Drain effects add this to the fatigue bar.
    pub fatigue_bonus: f32,
    /// This is the weapon's weight, or `None` for bare hands.
    pub weapon: Option<f32>,
    pub weapon_damage: f32,
    /// Armour stops this share of all damage.
    pub armour: f32,
    pub acrobatics: f32,
    pub blade: f32,
    pub block: f32,
    pub hand_to_hand: f32,
    pub marksman: f32,
    pub max_health: f32,
    /// The size of the fatigue bar, for a creature, whose record states it. With `None` the size is
    /// computed from the attributes.
    #[serde(skip)]
    pub max_fatigue: Option<f32>,
}

impl Character {
    pub const BEGINNER: Self = Self {
        strength: 40.0,
        endurance: 40.0,
        agility: 40.0,
        willpower: 40.0,
        speed: 50.0,
        luck: 50.0,
        athletics: 5.0,
        load: 100.0,
        health: 1.0,
        fatigue_bonus: 0.0,
        weapon: Some(28.0),
        weapon_damage: 14.0,
        armour: 0.25,
        acrobatics: 5.0,
        blade: 50.0,
        block: 50.0,
        hand_to_hand: 25.0,
        marksman: 5.0,
        max_health: 100.0,
        max_fatigue: None,
    };

    pub fn actor(&self) -> Actor {
        self.actor_of(Species::Man)
    }

    pub fn actor_of(&self, species: Species) -> Actor {
        let mut bases = vec![
            (ActorValue::STRENGTH, self.strength),
            (ActorValue::ENDURANCE, self.endurance),
            (ActorValue::AGILITY, self.agility),
            (ActorValue::WILLPOWER, self.willpower),
            (ActorValue::SPEED, self.speed),
            (ActorValue::LUCK, self.luck),
            (ActorValue::ATHLETICS, self.athletics),
            (ActorValue::ACROBATICS, self.acrobatics),
            (ActorValue::BLADE, self.blade),
            (ActorValue::BLOCK, self.block),
            (ActorValue::HAND_TO_HAND, self.hand_to_hand),
            (ActorValue::MARKSMAN, self.marksman),
            (ActorValue::ENCUMBRANCE, self.load),
            (ActorValue::HEALTH, self.max_health),
        ];
        if let Some(max_fatigue) = self.max_fatigue {
            bases.push((ActorValue::FATIGUE, max_fatigue));
        }
        let mut actor = Actor::new(species, &bases);
        actor[ActorValue::HEALTH].damage = (self.health - 1.0) * self.max_health;
        actor[ActorValue::FATIGUE].max_modifier = self.fatigue_bonus;
        let damage = self.weapon_damage.into();
        let weapon = self.weapon.map(|weight| Weapon { damage, weight: weight.into() });
        actor.gear = Gear { weapon, armour: self.armour.into(), ..Gear::default() };
        actor
    }
}
