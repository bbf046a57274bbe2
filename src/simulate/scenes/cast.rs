//! Reads the `[cast]` tables of a scene, and generates the actors of each run from them. Each table
//! describes a role, whose values may be ranges to pick from at random.

use anyhow::Result;
use toml::{Spanned, Value};

use super::file::Text;
use super::role::{Role, RoleKind};
use super::staging::Staging;
use super::written::Variant;
use crate::base::text::{excerpt, is_name};
use crate::base::{Failure, Remedy};
use crate::engine::{Actor, PLAYER, Posture, Tactics};
use crate::script::commands;
use crate::simulate::document::{Document, Entries, in_file_order};

const MOST_ACTORS: usize = 32;
/// A role has these keys besides those of a character.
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

#[derive(Clone, Debug)]
pub struct Cast {
    /// The player comes first, and the others follow as the file lists them. A role's position
    /// here is also the number of its actor in the world.
    roles: Vec<Role>,
}

impl Cast {
    pub fn of(variant: Variant) -> Result<Self> {
        let document = &variant.scene.document;
        let entries = variant.cast();
        let mut cast = Self { roles: vec![Role::named("player")] };
        // All names are added first, because a role may refer to one that is defined later.
        for (name, _) in &entries {
            cast.add_name(name, document)?;
        }
        for (name, keys) in entries {
            cast.read_keys(name, keys, document)?;
        }
        Ok(cast)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.roles.iter().position(|role| role.name.eq_ignore_ascii_case(name))
    }

    /// Returns the position of the role called `name`, or fails with a hint.
    pub fn find(&self, name: &str) -> Result<usize, Failure> {
        if let Some(position) = self.position(name) {
            return Ok(position);
        }
        let name = excerpt(name);
        let known = self.roles.iter().map(|role| role.name.as_str());
        let remedy =
            Remedy::nearest(&name, known).unwrap_or_else(|| format!("add [cast.{name}]").into());
        Err(Failure::new(format!("nobody in the cast is called `{name}`"), remedy))
    }

    pub fn mount_of(&self, rider: usize) -> Option<usize> {
        self.roles.get(rider)?.mount
    }

    /// Adds a role called `name`, unless the cast already has it.
    fn add_name(&mut self, name: &Text, document: &Document) -> Result<()> {
        let text = name.get_ref();
        if self.position(text).is_some() {
            return Ok(());
        }
        if !is_name(text) || commands::by_name(text).is_some() {
            let advice = "choose a name of letters and digits that no command has";
            return Err(document.error_at(name.span(), advice));
        }
        if self.roles.len() == MOST_ACTORS {
            let problem = format!("this is past the limit of {MOST_ACTORS} actors");
            return Err(document.error_at(name.span(), problem));
        }
        self.roles.push(Role::named(text));
        Ok(())
    }

    /// Applies `keys` to the role called `name`, which `add_name` has added.
    fn read_keys(&mut self, name: &Text, keys: &Entries, document: &Document) -> Result<()> {
        let position = self.find(name.get_ref())?;
        // The role is edited as a clone, because reading some keys borrows the whole cast.
        let mut role = self.roles.get(position).cloned().unwrap_or_default();
        for (key, value) in in_file_order(keys) {
            match key.get_ref().to_ascii_lowercase().as_str() {
                "kind" if position == PLAYER => {
                    return Err(document.error_at(value.span(), "the player is always a person"));
                }
                "kind" => role.kind = read_kind(value, document)?,
                "female" => role.is_female = read_bool(value, document)?,
                "off_camera" => role.is_off_camera = read_bool(value, document)?,
                "essential" => role.is_essential = read_bool(value, document)?,
                "rides" => role.mount = Some(self.other_role(position, value, document)?),
                "level" => role.level = Some(document.read_amount(value, 1.0..=100.0)?),
                "level_up_to" => {
                    role.level_up_to = Some(self.earlier_role(position, value, document)?)
                }
                "like" => role.copy_of = Some(self.earlier_role(position, value, document)?),
                "toughness" => role.toughness = Some(document.read_amount(value, 0.01..=100.0)?),
                "tactics" => role.tactics = read_tactics(value, document)?,
                _ => {
                    role.traits.add_entry(document, key, value, &ROLE_KEYS)?;
                }
            }
        }
        if let Some(stored) = self.roles.get_mut(position) {
            *stored = role;
        }
        Ok(())
    }

    /// Returns the position of the role whose name is `value`. Fails if that position is `own`.
    fn other_role(&self, own: usize, value: &Spanned<Value>, document: &Document) -> Result<usize> {
        let Some(name) = value.get_ref().as_str() else {
            return Err(document.error_at(value.span(), "write a name of the cast, in quotes"));
        };
        let position =
            self.find(name).map_err(|failure| document.failure_at(value.span(), failure))?;
        if position == own {
            return Err(document.error_at(value.span(), "name someone else"));
        }
        Ok(position)
    }

    /// Works like `other_role`, but the role must come before `own`. Roles are generated in order,
    /// so a role can use the values of earlier ones only.
    fn earlier_role(
        &self,
        own: usize,
        value: &Spanned<Value>,
        document: &Document,
    ) -> Result<usize> {
        let position = self.other_role(own, value, document)?;
        if position > own {
            return Err(document.error_at(value.span(), "name the player, or someone further up"));
        }
        Ok(position)
    }

    /// Generates the actors of one run. The first is the player.
    pub fn draw(&self, staging: &Staging, random: &mut fastrand::Rng) -> Vec<Actor> {
        let mut actors = Vec::new();
        let mut earlier = Vec::new();
        for (position, role) in self.roles.iter().enumerate() {
            let mut drawn = role.draw(&earlier, random);
            if position == PLAYER {
                drawn.character = staging.draw_player(drawn.character, random);
            }
            // A copy must stay equal to its original, which has had its random variation already.
            if role.copy_of.is_none() {
                drawn.character = staging.vary(drawn.character, random);
            }
            actors.push(role.actor(&drawn.character));
            earlier.push(drawn);
        }
        self.seat_riders(&mut actors);
        actors
    }

    fn seat_riders(&self, actors: &mut [Actor]) {
        for (position, role) in self.roles.iter().enumerate() {
            if let Some(mount) = role.mount
                && let Ok([rider, horse]) = actors.get_disjoint_mut([position, mount])
            {
                rider.posture = Posture::Mounted;
                rider.partner = Some(mount);
                horse.partner = Some(position);
            }
        }
    }
}

fn read_bool(value: &Spanned<Value>, document: &Document) -> Result<bool> {
    value
        .get_ref()
        .as_bool()
        .ok_or_else(|| document.error_at(value.span(), "write `true` or `false`"))
}

fn read_kind(value: &Spanned<Value>, document: &Document) -> Result<RoleKind> {
    let word = value.get_ref().as_str().unwrap_or_default();
    match word.to_ascii_lowercase().as_str() {
        "npc" => Ok(RoleKind::Person),
        "creature" => Ok(RoleKind::Creature),
        "horse" => Ok(RoleKind::Horse),
        _ => Err(document.error_at(value.span(), "write \"npc\", \"creature\" or \"horse\"")),
    }
}

fn read_tactics(value: &Spanned<Value>, document: &Document) -> Result<Tactics> {
    let word = value.get_ref().as_str().unwrap_or_default();
    match word.to_ascii_lowercase().as_str() {
        "npc" => Ok(Tactics::Ai),
        "player" => Ok(Tactics::Player),
        _ => Err(document.error_at(value.span(), "write \"npc\" or \"player\"")),
    }
}
