//! Two NPCs fight, with the mod and without it.

use anyhow::Result;

use super::stage::Goal::AtMost;
use super::stage::{Measure, OTHER, Results, Role, Stage, measure, percent_left};
use crate::base::ActorValue;
use crate::engine::{Fight, Gear, Weapon};
use crate::simulate::Game;

const FIGHTERS: [usize; 2] = [OTHER, OTHER + 1];

/// Of 24 fights, the mean of: the seconds, the falls, and the seconds that each spends nearly spent.
fn fights(stage: &mut Stage, role: Role, arms: Gear) -> Result<[f64; 3]> {
    let results = Results::of(0..24, |_| {
        let mut take = stage.take(&[role, role])?;
        let (mut fight, frame, mut spent) = (Fight::new(stage.random.u64(..)), take.frame, 0.0);
        for who in FIGHTERS {
            take[who].gear = arms;
            take[who][ActorValue::BLADE].base = 50.0;
            take[who][ActorValue::BLOCK].base = 50.0;
            take[who][ActorValue::HAND_TO_HAND].base = 25.0;
        }
        fight.attack(&mut take, OTHER, OTHER + 1);
        take.until(600.0, |world| {
            spent += FIGHTERS
                .map(|who| f64::from(percent_left(&world[who]) < 10.0) * frame / 2.0)
                .iter()
                .sum::<f64>();
            fight.step(world, frame);
            fight.is_over(world)
        })?;
        Ok([take.time, FIGHTERS.map(|who| take.falls(who)).iter().sum(), spent])
    });
    Ok(results?.mean())
}

/// The same casts in both.
fn with_and_without(stage: &mut Stage, role: Role, arms: Gear) -> Result<[[f64; 3]; 2]> {
    let unmodded =
        &mut Stage { game: &Game::default(), random: stage.random.clone(), spread: stage.spread };
    Ok([fights(stage, role, arms)?, fights(unmodded, role, arms)?])
}

pub fn duel(stage: &mut Stage) -> Result<Vec<Measure>> {
    let role = Role { health: 130.0, ..Role::all(50.0, 35.0, 120.0) };
    let [[seconds, _, spent], [plain, ..]] = with_and_without(
        stage,
        role,
        Gear { weapon: Some(Weapon { damage: 14.0, weight: 28.0 }), armour: 0.25 },
    )?;
    Ok(vec![
        measure("seconds", "seconds that it lasts", seconds, None),
        measure("times_as_long", "times as long as without the mod", seconds / plain, AtMost(1.6)),
        measure(
            "percent_spent",
            "percent of the time under a tenth of the bar",
            100.0 * spent / seconds,
            AtMost(25.0),
        ),
    ])
}

pub fn brawl(stage: &mut Stage) -> Result<Vec<Measure>> {
    let [[_, falls, _], [_, plain, _]] =
        with_and_without(stage, Role::all(50.0, 35.0, 40.0), Gear::default())?;
    Ok(vec![measure("more_falls", "more falls than without the mod", falls - plain, AtMost(2.0))])
}
