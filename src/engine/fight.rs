//! Actors fight. The chances and the harm follow the game's formulas; the timing is ours.

use super::actor::{Actor, Direction};
use super::world::World;
use crate::base::ActorValue;

const SWING_SECONDS: f64 = 0.8;
const BLOCK_CHANCE: f64 = 0.3;
const POWER_ATTACK_HARM: f64 = 2.5;
const MOST_BLOCKED: f64 = 0.75;

/// What an actor fights with, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gear {
    /// With `None`, the actor fights with its fists.
    pub weapon: Option<Weapon>,
    /// The share of harm that the actor's armour stops.
    pub armour: f64,
    pub tactics: Tactics,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tactics {
    /// The actor chooses by the formulas of the game's combat AI.
    #[default]
    Ai,
    /// The actor moves in half of its pauses. While over half of its bar is left, one swing in
    /// seven is a power attack. These figures are ours.
    Player,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weapon {
    pub damage: f64,
    pub weight: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    /// The fighter is down, staggered, or yet to begin.
    None,
    Pause,
    Swing {
        is_power_attack: bool,
    },
}

#[derive(Clone, Debug)]
struct Fighter {
    who: usize,
    foe: usize,
    doing: Move,
    seconds_left: f64,
    /// Each has luck of its own, so that it is the same whatever the scripts draw.
    luck: fastrand::Rng,
}

#[derive(Clone, Debug)]
pub struct Fight {
    fighters: Vec<Fighter>,
    luck: fastrand::Rng,
}

impl Fight {
    /// Nobody is in the fight yet.
    pub fn new(seed: u64) -> Self {
        Self { fighters: Vec::new(), luck: fastrand::Rng::with_seed(seed) }
    }

    /// `who` attacks `foe`, who fights back unless it already has a foe.
    pub fn attack(&mut self, world: &mut World, who: usize, foe: usize) {
        self.fighters.retain(|fighter| fighter.who != who);
        self.join(world, who, foe);
        if !self.includes(foe) {
            self.join(world, foe, who);
        }
    }

    fn join(&mut self, world: &mut World, who: usize, foe: usize) {
        let actor = &mut world[who];
        actor.is_in_combat = true;
        actor.has_weapon_out = true;
        actor.enemy = Some(foe);
        let luck = self.luck.fork();
        self.fighters.push(Fighter { who, foe, doing: Move::None, seconds_left: 0.0, luck });
    }

    pub fn includes(&self, who: usize) -> bool {
        self.fighters.iter().any(|fighter| fighter.who == who)
    }

    /// Whether the fight has begun, and no living fighter has a living foe.
    pub fn is_over(&self, world: &World) -> bool {
        let is_at_it = |fighter: &Fighter| lives(&world[fighter.who]) && lives(&world[fighter.foe]);
        !self.fighters.is_empty() && !self.fighters.iter().any(is_at_it)
    }

    pub fn is_won_by(&self, world: &World, who: usize) -> bool {
        self.is_over(world) && self.includes(who) && lives(&world[who])
    }

    /// Plays what all fighters decide and do in one frame.
    pub fn step(&mut self, world: &mut World, seconds: f64) {
        for index in 0..self.fighters.len() {
            self.turn_to_living_foe(world, index);
            let Some(foe) = self.fighters.get(index).map(|fighter| fighter.foe) else { continue };
            let foes_move = self.move_of(foe);
            if let Some(fighter) = self.fighters.get_mut(index) {
                fighter.act(world, foes_move, seconds);
            }
        }
    }

    fn move_of(&self, who: usize) -> Move {
        let fighter = self.fighters.iter().find(|fighter| fighter.who == who);
        fighter.map_or(Move::None, |fighter| fighter.doing)
    }

    /// One whose foe is dead turns to the next who attacks it.
    fn turn_to_living_foe(&mut self, world: &mut World, index: usize) {
        let Some(&Fighter { who, foe, .. }) = self.fighters.get(index) else { return };
        if lives(&world[foe]) {
            return;
        }
        let attacks = |other: &&Fighter| other.foe == who && lives(&world[other.who]);
        if let Some(next) = self.fighters.iter().find(attacks).map(|other| other.who)
            && let Some(fighter) = self.fighters.get_mut(index)
        {
            fighter.foe = next;
            world[who].enemy = Some(next);
        }
    }
}

impl Fighter {
    fn act(&mut self, world: &mut World, foes_move: Move, seconds: f64) {
        self.seconds_left -= seconds;
        let is_due = self.seconds_left <= 0.0;
        match self.doing {
            _ if !world[self.who].can_act() || !lives(&world[self.foe]) => self.doing = Move::None,
            Move::None => self.pause(world, foes_move),
            Move::Pause if is_due => self.swing(world),
            Move::Swing { is_power_attack } if is_due => {
                self.land_blow(world, foes_move, is_power_attack);
                self.pause(world, foes_move);
            }
            Move::Pause | Move::Swing { .. } => {}
        }
        let is_swinging = matches!(self.doing, Move::Swing { .. });
        world[self.who].swing_left = if is_swinging { SWING_SECONDS } else { 0.0 };
    }

    fn pause(&mut self, world: &mut World, foes_move: Move) {
        use Direction::{Backward, Forward, Left, Right};
        let dodges = self.luck.f64() < chance_of_dodge(world, self.who, foes_move);
        let direction = self.luck.choice([Forward, Backward, Left, Right]);
        world[self.who].heading = direction.filter(|_| dodges);
        world[self.who].is_running = dodges;
        self.doing = Move::Pause;
        self.seconds_left = 0.4 + 0.6 * self.luck.f64();
    }

    fn swing(&mut self, world: &mut World) {
        let is_power_attack = self.luck.f64() < chance_of_power_attack(world, self.who);
        if is_power_attack {
            world.cry_out(self.who);
        }
        world[self.who].heading = None;
        self.doing = Move::Swing { is_power_attack };
        self.seconds_left = SWING_SECONDS;
    }

    fn land_blow(&mut self, world: &mut World, foes_move: Move, is_power_attack: bool) {
        let settings = world.settings.clone();
        let weapon = world[self.who].gear.weapon;
        let harm = harm(&world[self.who], force(world, self.who));
        if weapon.is_none() {
            let winded = settings.fist_base + settings.fist_mult * harm;
            world[self.foe].restore(ActorValue::FATIGUE, -winded);
        }

        let is_lucky = self.luck.f64() < BLOCK_CHANCE;
        let mut blocked = 0.0;
        if is_lucky && foes_move == Move::Pause && !world[self.foe].is_creature() {
            let foe = &world[self.foe];
            let guard = if foe.gear.weapon.is_some() { 0.5 } else { 0.25 };
            let share = skill(foe, ActorValue::BLOCK) / 100.0 * force(world, self.foe) * guard;
            blocked = share.min(MOST_BLOCKED);
            world[self.foe].pay_for_block(blocked, &settings);
        }

        let power = if is_power_attack { POWER_ATTACK_HARM } else { 1.0 };
        let wound = harm * power * (1.0 - blocked) * (1.0 - world[self.foe].gear.armour);
        world[self.foe].restore(ActorValue::HEALTH, -wound);
        world.cry_out(self.foe);
        world.test_for_collapse(self.foe);
        let weight = weapon.map_or(0.0, |weapon| weapon.weight);
        world[self.who].pay_for_blow(weight, is_power_attack, &settings);
    }
}

fn chance_of_dodge(world: &World, who: usize, foes_move: Move) -> f64 {
    if world[who].gear.tactics == Tactics::Player {
        return 0.5;
    }
    let settings = &world.settings;
    let tired = tiredness(&world[who]);
    let percent = settings.dodge_chance + settings.dodge_base + settings.dodge_mult * tired;
    let threat = if matches!(foes_move, Move::Swing { .. }) { 1.0 } else { 0.75 };
    threat * percent / 100.0
}

fn chance_of_power_attack(world: &World, who: usize) -> f64 {
    let tired = tiredness(&world[who]);
    if world[who].gear.tactics == Tactics::Player {
        return if tired < 0.5 { 1.0 / 7.0 } else { 0.0 };
    }
    let settings = &world.settings;
    let when_rested = settings.power_attack_chance + settings.power_attack_base;
    (when_rested + settings.power_attack_mult * tired) / 100.0
}

/// Returns what a plain blow does, before a block and armour.
fn harm(attacker: &Actor, force: f64) -> f64 {
    let strength = attacker.current(ActorValue::STRENGTH);
    match attacker.gear.weapon {
        // A creature's record gives the damage of its blow.
        Some(weapon) if attacker.is_creature() => weapon.damage * force,
        Some(weapon) => {
            let from_strength = 0.75 + strength / 200.0;
            let from_skill = 0.2 + 0.015 * skill(attacker, ActorValue::BLADE);
            0.5 * weapon.damage * from_strength * from_skill * force
        }
        None => {
            let from_skill = skill(attacker, ActorValue::HAND_TO_HAND) / 100.0;
            1.0 + 14.0 * (0.75 * strength / 100.0 * from_skill * force).min(1.0)
        }
    }
}

/// Returns the game's fatigue factor, which scales blows and blocks.
fn force(world: &World, who: usize) -> f64 {
    let settings = &world.settings;
    (settings.force_base - settings.force_mult * tiredness(&world[who])).max(0.0)
}

fn tiredness(actor: &Actor) -> f64 {
    1.0 - actor.fatigue() / f64::from(actor[ActorValue::FATIGUE].base).max(1.0)
}

/// Luck moves every skill that a formula reads.
fn skill(actor: &Actor, skill: ActorValue) -> f64 {
    let from_luck = 0.4 * (actor.current(ActorValue::LUCK) - 50.0);
    (actor.current(skill) + from_luck).clamp(0.0, 100.0)
}

fn lives(actor: &Actor) -> bool {
    actor.current(ActorValue::HEALTH) > 0.0
}
