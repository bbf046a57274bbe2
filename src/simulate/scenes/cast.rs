//! Who is in a scene. Each run draws its own actors from these roles.

use anyhow::Result;
use toml::{Spanned, Value};

use super::Staging;
use super::case::Variant;
use super::file::Text;
use super::random_person::someone;
use crate::base::number::single;
use crate::base::text::{excerpt, is_name, suggestion};
use crate::engine::{Actor, PLAYER, Posture, Species, Tactics};
use crate::script::commands;
use crate::simulate::amount::Amount;
use crate::simulate::character::Character;
use crate::simulate::character_file::Traits;
use crate::simulate::document::{Document, Entries, in_file_order};

const MOST_ACTORS: usize = 32;
const ROLE_KEYS: [&str; 10] = [
    "kind",
    "female",
    "rides",
    "off_camera",
    "essential",
    "level",
    "level_up_to",
    "like",
    "toughness",
    "tactics",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Person,
    Creature,
    Horse,
}

#[derive(Clone, Debug, Default)]
struct Role {
    name: String,
    kind: Kind,
    is_female: bool,
    is_off_camera: bool,
    is_essential: bool,
    mount: Option<usize>,
    level: Option<Amount>,
    /// The role whose level this one's may not pass.
    level_limit: Option<usize>,
    /// The role of which this one is a copy.
    original: Option<usize>,
    /// What the full health is multiplied by.
    toughness: Option<Amount>,
    tactics: Tactics,
    traits: Traits,
}

/// A role as one run has drawn it.
#[derive(Clone, Copy)]
struct Drawn {
    character: Character,
    level: Option<f64>,
}

/// The player comes first, and the others follow as the file lists them.
#[derive(Clone, Debug)]
pub struct Cast(Vec<Role>);

impl Cast {
    pub fn of(variant: Variant) -> Result<Self> {
        let document = &variant.scene.document;
        let mut entries = in_file_order(&variant.scene.file.cast);
        entries.extend(variant.case.into_iter().flat_map(|case| in_file_order(&case.cast)));
        let mut cast = Self(vec![Role { name: "player".to_owned(), ..Role::default() }]);
        // All names come first, because a role may name one that stands further down.
        for (name, _) in &entries {
            cast.add_name(name, document)?;
        }
        for (name, keys) in entries {
            cast.describe(name, keys, document)?;
        }
        Ok(cast)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|role| role.name.eq_ignore_ascii_case(name))
    }

    /// Returns the place of `name`, or else what is wrong with it.
    pub fn find(&self, name: &str) -> Result<usize, String> {
        self.position(name).ok_or_else(|| {
            let names = self.0.iter().map(|role| role.name.as_str());
            let name = excerpt(name);
            let hint = suggestion(&name, names, &format!("; add [cast.{name}]"));
            format!("nobody in the cast is called `{name}`{hint}")
        })
    }

    pub fn mount_of(&self, rider: usize) -> Option<usize> {
        self.0.get(rider)?.mount
    }

    fn add_name(&mut self, name: &Text, document: &Document) -> Result<()> {
        let text = name.get_ref();
        if self.position(text).is_some() {
            return Ok(());
        }
        if !is_name(text) || commands::by_name(text).is_some() {
            let remedy = "choose a name of letters and digits that no command has";
            return Err(document.fault(name.span(), remedy));
        }
        if self.0.len() == MOST_ACTORS {
            let problem = format!("this is past the limit of {MOST_ACTORS} actors");
            return Err(document.fault(name.span(), problem));
        }
        self.0.push(Role { name: text.clone(), ..Role::default() });
        Ok(())
    }

    fn describe(&mut self, name: &Text, keys: &Entries, document: &Document) -> Result<()> {
        let place = self.position(name.get_ref()).unwrap_or(PLAYER);
        let mut role = self.0.get(place).cloned().unwrap_or_default();
        for (key, value) in in_file_order(keys) {
            let fault = |problem: &str| document.fault(value.span(), problem);
            let switch =
                || value.get_ref().as_bool().ok_or_else(|| fault("write `true` or `false`"));
            match key.get_ref().to_ascii_lowercase().as_str() {
                "kind" if place == PLAYER => return Err(fault("the player is always a person")),
                "kind" => role.kind = kind(value).map_err(fault)?,
                "female" => role.is_female = switch()?,
                "off_camera" => role.is_off_camera = switch()?,
                "essential" => role.is_essential = switch()?,
                "rides" => role.mount = Some(self.other(place, value, document)?),
                "level" => role.level = Some(document.amount(value, &(1.0..=100.0))?),
                "level_up_to" => role.level_limit = Some(self.earlier(place, value, document)?),
                "like" => role.original = Some(self.earlier(place, value, document)?),
                "toughness" => role.toughness = Some(document.amount(value, &(0.01..=100.0))?),
                "tactics" => role.tactics = tactics(value).map_err(fault)?,
                _ => drop(role.traits.add_entry(document, key, value, &ROLE_KEYS)?),
            }
        }
        if let Some(slot) = self.0.get_mut(place) {
            *slot = role;
        }
        Ok(())
    }

    /// Returns the place of the role that `value` names, which must not be `own`.
    fn other(&self, own: usize, value: &Spanned<Value>, document: &Document) -> Result<usize> {
        let fault = |problem: String| document.fault(value.span(), problem);
        let name = value.get_ref().as_str();
        let name = name.ok_or_else(|| fault("write a name of the cast, in quotes".to_owned()))?;
        let place = self.find(name).map_err(fault)?;
        if place == own {
            return Err(fault("name someone else".to_owned()));
        }
        Ok(place)
    }

    /// The same, for a role that must be drawn before `own`.
    fn earlier(&self, own: usize, value: &Spanned<Value>, document: &Document) -> Result<usize> {
        let place = self.other(own, value, document)?;
        if place > own {
            return Err(document.fault(value.span(), "name the player, or someone further up"));
        }
        Ok(place)
    }

    pub fn draw(&self, staging: &Staging, random: &mut fastrand::Rng) -> Vec<Actor> {
        let mut actors = Vec::new();
        let mut drawn = Vec::new();
        for (place, role) in self.0.iter().enumerate() {
            let Drawn { mut character, level } = role.draw(&drawn, random);
            if place == PLAYER {
                character = staging.player.unwrap_or(character);
                character = staging.player_traits.over(character, random);
            }
            if role.original.is_none() {
                character = strayed(character, staging.spread, random);
            }
            drawn.push(Drawn { character, level });
            let mut actor = character.actor_of(role.species());
            actor.gear.tactics = role.tactics;
            actor.is_off_camera = role.is_off_camera;
            actor.is_essential = role.is_essential;
            actors.push(actor);
        }
        for (rider, role) in self.0.iter().enumerate() {
            if let Some(mount) = role.mount
                && let Ok([in_saddle, horse]) = actors.get_disjoint_mut([rider, mount])
            {
                in_saddle.posture = Posture::Mounted;
                in_saddle.partner = Some(mount);
                horse.partner = Some(rider);
            }
        }
        actors
    }
}

impl Role {
    fn draw(&self, earlier: &[Drawn], random: &mut fastrand::Rng) -> Drawn {
        let limit = self.level_limit.and_then(|place| earlier.get(place)?.level);
        let level = self.level.map(|level| {
            let most = level.most.min(limit.unwrap_or(f64::INFINITY));
            // The half levels at the ends give each whole level the same chance.
            Amount { least: level.least.min(most) - 0.5, most: most + 0.5 }.draw(random).round()
        });
        let start = match (self.original.and_then(|place| earlier.get(place)), level) {
            (Some(original), _) => original.character,
            (None, Some(level)) => someone(level, random),
            (None, None) => self.kind.usual(),
        };
        let mut character = self.traits.over(start, random);
        if let Some(toughness) = self.toughness {
            character.max_health *= single(toughness.draw(random));
        }
        Drawn { character, level }
    }

    fn species(&self) -> Species {
        match self.kind {
            Kind::Person if self.is_female => Species::Woman,
            Kind::Person => Species::Man,
            Kind::Creature => Species::Beast,
            Kind::Horse => Species::Horse,
        }
    }
}

impl Kind {
    /// Returns the figures of a role that gives none.
    fn usual(self) -> Character {
        let unladen =
            Character { load: 0.0, weapon: Some(0.0), armour: 0.0, ..Character::BEGINNER };
        match self {
            Self::Person => Character::BEGINNER,
            Self::Creature | Self::Horse => unladen,
        }
    }
}

fn kind(value: &Spanned<Value>) -> Result<Kind, &'static str> {
    match value.get_ref().as_str().map(str::to_ascii_lowercase).as_deref() {
        Some("npc") => Ok(Kind::Person),
        Some("creature") => Ok(Kind::Creature),
        Some("horse") => Ok(Kind::Horse),
        _ => Err("write \"npc\", \"creature\" or \"horse\""),
    }
}

fn tactics(value: &Spanned<Value>) -> Result<Tactics, &'static str> {
    match value.get_ref().as_str().map(str::to_ascii_lowercase).as_deref() {
        Some("npc") => Ok(Tactics::Ai),
        Some("player") => Ok(Tactics::Player),
        _ => Err("write \"npc\" or \"player\""),
    }
}

pub fn strayed(mut character: Character, spread: f32, random: &mut fastrand::Rng) -> Character {
    if spread == 0.0 {
        return character;
    }
    for figure in [
        &mut character.strength,
        &mut character.endurance,
        &mut character.agility,
        &mut character.willpower,
        &mut character.speed,
        &mut character.luck,
        &mut character.athletics,
        &mut character.load,
        &mut character.max_health,
    ] {
        let factor = 1.0 + spread * (2.0 * random.f32() - 1.0);
        *figure = (*figure * factor).round();
    }
    character
}
