//! Plays a fight between actors, in which each fighter pauses, swings, and pauses again.
//!
//! The chances and the damage come from the game's formulas. The timing is our own.

use super::actor::{Actor, Direction};
use super::combat_formulas::{
    chance_of_dodge, chance_of_power_attack, damage_of_blow, share_blocked,
};
use super::world::World;
use crate::base::ActorValue;

const SWING_SECONDS: f64 = 0.8;
/// The chance that a fighter blocks a blow which lands during its pause.
const BLOCK_CHANCE: f64 = 0.3;
/// A power attack does this many times the damage of a normal attack.
const POWER_ATTACK_DAMAGE_FACTOR: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    /// The fighter cannot act, has no living foe, or has not yet begun.
    Idle,
    Pause,
    Swing {
        is_power_attack: bool,
    },
}

#[derive(Clone, Debug)]
struct Fighter {
    /// The position of the fighter in `World::actors`.
    who: usize,
    foe: usize,
    current_move: Move,
    /// The time until the present move is finished.
    seconds_left: f64,
    /// Each fighter has its own generator, so that a script which draws random numbers does not
    /// change the course of the fight.
    random: fastrand::Rng,
}

#[derive(Clone, Debug)]
pub struct Fight {
    fighters: Vec<Fighter>,
    random: fastrand::Rng,
}

impl Fight {
    /// Makes a fight with nobody in it yet.
    pub fn new(seed: u64) -> Self {
        Self { fighters: Vec::new(), random: fastrand::Rng::with_seed(seed) }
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
        let random = self.random.fork();
        self.fighters.push(Fighter {
            who,
            foe,
            current_move: Move::Idle,
            seconds_left: 0.0,
            random,
        });
    }

    pub fn includes(&self, who: usize) -> bool {
        self.fighters.iter().any(|fighter| fighter.who == who)
    }

    /// Whether the fight has begun, and no living fighter has a living foe.
    pub fn is_over(&self, world: &World) -> bool {
        let is_fighting =
            |fighter: &Fighter| is_alive(&world[fighter.who]) && is_alive(&world[fighter.foe]);
        !self.fighters.is_empty() && !self.fighters.iter().any(is_fighting)
    }

    pub fn is_won_by(&self, world: &World, who: usize) -> bool {
        self.is_over(world) && self.includes(who) && is_alive(&world[who])
    }

    /// Plays what all fighters decide and do in one frame.
    pub fn step(&mut self, world: &mut World, seconds: f64) {
        for index in 0..self.fighters.len() {
            self.turn_to_living_foe(world, index);
            let Some(fighter) = self.fighters.get(index) else { continue };
            let foes_move = self.move_of(fighter.foe);
            if let Some(fighter) = self.fighters.get_mut(index) {
                fighter.act(world, foes_move, seconds);
            }
        }
    }

    fn move_of(&self, who: usize) -> Move {
        match self.fighters.iter().find(|fighter| fighter.who == who) {
            Some(fighter) => fighter.current_move,
            None => Move::Idle,
        }
    }

    /// A fighter whose foe is dead takes one of its living attackers as its new foe.
    fn turn_to_living_foe(&mut self, world: &mut World, index: usize) {
        let Some(&Fighter { who, foe, .. }) = self.fighters.get(index) else { return };
        if is_alive(&world[foe]) {
            return;
        }
        let Some(attacker) = self.living_attacker_of(world, who) else { return };
        world[who].enemy = Some(attacker);
        if let Some(fighter) = self.fighters.get_mut(index) {
            fighter.foe = attacker;
        }
    }

    fn living_attacker_of(&self, world: &World, who: usize) -> Option<usize> {
        let attackers = self.fighters.iter().filter(|fighter| fighter.foe == who);
        attackers.map(|fighter| fighter.who).find(|attacker| is_alive(&world[*attacker]))
    }
}

impl Fighter {
    fn act(&mut self, world: &mut World, foes_move: Move, seconds: f64) {
        self.seconds_left -= seconds;
        if !world[self.who].can_act() || !is_alive(&world[self.foe]) {
            self.current_move = Move::Idle;
        } else if self.current_move == Move::Idle || self.seconds_left <= 0.0 {
            self.begin_next_move(world, foes_move);
        }
        let is_swinging = matches!(self.current_move, Move::Swing { .. });
        world[self.who].swing_left = if is_swinging { SWING_SECONDS } else { 0.0 };
    }

    fn begin_next_move(&mut self, world: &mut World, foes_move: Move) {
        match self.current_move {
            Move::Idle => self.pause(world, foes_move),
            Move::Pause => self.swing(world),
            Move::Swing { is_power_attack } => {
                self.land_blow(world, foes_move, is_power_attack);
                self.pause(world, foes_move);
            }
        }
    }

    /// Begins a pause of 0.4 to 1 second, in which the fighter may dodge.
    fn pause(&mut self, world: &mut World, foes_move: Move) {
        use Direction::{Backward, Forward, Left, Right};
        let is_foe_swinging = matches!(foes_move, Move::Swing { .. });
        let chance = chance_of_dodge(&world[self.who], is_foe_swinging, &world.settings);
        let dodges = self.random.f64() < chance;
        // A direction is chosen even without a dodge, so that the later random numbers do not
        // depend on whether the fighter dodged.
        let direction = self.random.choice([Forward, Backward, Left, Right]);
        world[self.who].heading = if dodges { direction } else { None };
        world[self.who].is_running = dodges;
        self.current_move = Move::Pause;
        self.seconds_left = 0.4 + 0.6 * self.random.f64();
    }

    fn swing(&mut self, world: &mut World) {
        let chance = chance_of_power_attack(&world[self.who], &world.settings);
        let is_power_attack = self.random.f64() < chance;
        if is_power_attack {
            world.cry_out(self.who);
        }
        world[self.who].heading = None;
        self.current_move = Move::Swing { is_power_attack };
        self.seconds_left = SWING_SECONDS;
    }

    fn land_blow(&mut self, world: &mut World, foes_move: Move, is_power_attack: bool) {
        let settings = world.settings.clone();
        let weapon = world[self.who].gear.weapon;
        let damage = damage_of_blow(&world[self.who], &settings);
        if weapon.is_none() {
            // A blow with a fist also damages the foe's fatigue, even if it is blocked.
            let fatigue_lost = settings.fist_base + settings.fist_mult * damage;
            world[self.foe].restore(ActorValue::FATIGUE, -fatigue_lost);
        }

        let tries_to_block = self.random.f64() < BLOCK_CHANCE;
        let can_block = foes_move == Move::Pause && !world[self.foe].is_creature();
        let mut blocked = 0.0;
        if tries_to_block && can_block {
            blocked = share_blocked(&world[self.foe], &settings);
            world[self.foe].pay_for_block(blocked, &settings);
        }

        let power = if is_power_attack { POWER_ATTACK_DAMAGE_FACTOR } else { 1.0 };
        let wound = damage * power * (1.0 - blocked) * (1.0 - world[self.foe].gear.armour);
        world[self.foe].restore(ActorValue::HEALTH, -wound);
        world.cry_out(self.foe);
        world.update_fallen_state(self.foe);
        let weight = weapon.map_or(0.0, |weapon| weapon.weight);
        world[self.who].pay_for_blow(weight, is_power_attack, &settings);
    }
}

fn is_alive(actor: &Actor) -> bool {
    actor.current(ActorValue::HEALTH) > 0.0
}
