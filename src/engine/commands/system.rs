//! The script commands about the game as a whole: time, keys, arithmetic, loops, settings, quests
//! and batch files.

use super::invocation::{Handler, Invocation, as_reference};
use crate::base::text::{from_game, printable};
use crate::engine::budget::WORK_PER_BATCH_LINE;
use crate::engine::event::Fault;
use crate::engine::halt::{Halt, Result};
use crate::engine::session::ScriptPosition;
use crate::engine::world::{PLAYER, QuestState, World};

/// With this type of form, `GetFirstRef` lists the actors near the player.
const ACTORS: i32 = 69;
/// The memory that one label is charged to the budget. The factor allows for the spare room in the
/// table of labels.
const BYTES_OF_A_LABEL: usize = 4 * size_of::<ScriptPosition>();

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "GetSecondsPassed" | "ScriptEffectElapsedSeconds" => |call| Ok(call.run.seconds),
        "GetOBSEVersion" => |call| Ok(call.world().obse_version.into()),
        "GetGodMode" => |call| Ok(call.world().is_god_mode.into()),
        "MenuMode" => |call| Ok(call.world().is_in_menu.into()),
        "IsRaining" => |call| Ok(call.world().is_raining.into()),
        "IsKeyPressed3" => |call| {
            let key = call.integer(0)?;
            Ok(call.world().keys_held.contains(&key).into())
        },
        "IsControl" => |call| {
            let key = call.integer(0)?;
            Ok(call.world().keys_in_use.contains(&key).into())
        },
        "IsModLoaded" => |call| {
            let name = call.text(0)?;
            let plugins = &call.world().other_plugins;
            Ok(plugins.iter().any(|plugin| plugin.eq_ignore_ascii_case(name)).into())
        },
        "GetGameLoaded" => was_game_loaded,
        "GetPCMiscStat" => player_statistic,

        "Abs" => |call| Ok(call.number(0)?.abs()),
        "Floor" => |call| Ok(call.number(0)?.floor()),
        "Ceil" => |call| Ok(call.number(0)?.ceil()),
        "SquareRoot" => |call| Ok(call.number(0)?.sqrt()),
        "Pow" => |call| Ok(libm::pow(call.number(0)?, call.number(1)?)),
        "Rand" => |call| {
            let least = call.number(0)?;
            let most = call.number(1)?;
            Ok(least + (most - least) * call.world().random.f64())
        },

        // Scripts write these two as `Label` and `Goto`.
        "SaveIP" => save_label,
        "RestoreIP" => go_to_label,
        "GetFirstRef" => first_actor,
        "GetNextRef" => next_actor,

        "GetGameSetting" => |call| {
            let name = call.text(0)?;
            call.world().settings.get(name).ok_or_else(|| call.unsupported_call())
        },
        "SetNumericGameSetting" => set_game_setting,
        "GetPCMovementSpeedModifier" => |call| Ok(call.world().session.speed_bonus),
        "ModPCMovementSpeed" => add_to_speed_bonus,
        "GetWeight" => |call| Ok(*weight_of_argument(call, 0)?),
        "SetWeight" => |call| {
            let weight = call.number(0)?.max(0.0);
            *weight_of_argument(call, 1)? = weight;
            Ok(0.0)
        },

        "StartQuest" => |call| {
            quest_argument(call)?.is_running = true;
            Ok(0.0)
        },
        "StopQuest" => |call| {
            quest_argument(call)?.is_running = false;
            Ok(0.0)
        },
        "RunBatchScript" => run_batch_file,
        _ => return None,
    })
}

/// Returns 1 the first time that a script calls it after a load, and 0 from then on.
fn was_game_loaded(call: &mut Invocation) -> Result<f64> {
    let script = &call.run.linked.script.name;
    let scripts_told_of_load = &mut call.run.world.session.scripts_told_of_load;
    if scripts_told_of_load.contains(script) {
        return Ok(0.0);
    }
    scripts_told_of_load.insert(script.clone());
    Ok(1.0)
}

fn player_statistic(call: &mut Invocation) -> Result<f64> {
    const THINGS_EATEN: i32 = 11;
    const HOURS_SLEPT: i32 = 20;
    match call.integer(0)? {
        THINGS_EATEN => Ok(call.world().things_eaten),
        HOURS_SLEPT => Ok(call.world().hours_slept),
        _ => Err(call.unsupported_call()),
    }
}

fn save_label(call: &mut Invocation) -> Result<f64> {
    let label = call.optional_integer(0)?;
    let position = call.run.position;
    let is_new = call.world().session.labels.insert(label, position).is_none();
    if is_new {
        call.world().budget.keep(BYTES_OF_A_LABEL);
    }
    Ok(0.0)
}

fn go_to_label(call: &mut Invocation) -> Result<f64> {
    let label = call.optional_integer(0)?;
    let position = call.world().session.labels.get(&label).copied();
    call.run.position = position.ok_or_else(|| call.unsupported_call())?;
    Ok(0.0)
}

/// Starts an iteration over the loaded actors other than the player, and returns the first.
fn first_actor(call: &mut Invocation) -> Result<f64> {
    if call.integer(0)? != ACTORS {
        return Err(call.unsupported_call());
    }
    let world = call.world();
    let is_listed = |actor: &usize| *actor != PLAYER && !world[*actor].is_unloaded;
    // The list is reversed, because actors are taken from its end.
    let actors = (0..world.actors.len()).rev().filter(is_listed).collect();
    world.session.actors_left = Some(actors);
    next_actor(call)
}

/// Returns the next actor of the iteration, or 0 after the last. A further call is a fault.
fn next_actor(call: &mut Invocation) -> Result<f64> {
    let session = &mut call.world().session;
    let Some(actors_left) = &mut session.actors_left else {
        return Err(Halt::Fault(Fault::PastLastActor));
    };
    let next = actors_left.pop();
    if next.is_none() {
        session.actors_left = None;
    }
    Ok(as_reference(next))
}

/// Returns 1 if the setting exists.
fn set_game_setting(call: &mut Invocation) -> Result<f64> {
    let name = call.text(0)?;
    let value = call.number(1)?;
    let is_known = call.world().settings.set(name, value);
    if !is_known {
        call.run.note_fault(Fault::UnknownSetting(printable(name)));
    }
    Ok(is_known.into())
}

fn add_to_speed_bonus(call: &mut Invocation) -> Result<f64> {
    // A second argument asks OBSE to keep the bonus with the save, which is not modelled.
    if call.optional_integer(1)? != 0 {
        return Err(call.unsupported_call());
    }
    let amount = call.number(0)?;
    call.world().session.speed_bonus += amount;
    Ok(0.0)
}

/// Returns the weight of an item of the plugin. It starts as the weight in the item's record.
fn weight_of_argument<'c>(call: &'c mut Invocation, position: usize) -> Result<&'c mut f64> {
    let id = call.form(position)?;
    let token = call.run.world.program.tokens.get(&id).ok_or_else(|| call.unsupported_call())?;
    Ok(call.world().session.weights.entry(id).or_insert(token.weight.into()))
}

fn quest_argument<'c>(call: &'c mut Invocation) -> Result<&'c mut QuestState> {
    let quest = call.run.quest(call.reference(0)?)?;
    call.world().quests.get_mut(quest).ok_or_else(Halt::malformed)
}

/// Runs each line of a file in the console. Returns 1 if the file exists, and 0 if it does not.
fn run_batch_file(call: &mut Invocation) -> Result<f64> {
    let path = call.text(0)?;
    let world = call.world();
    // The file is removed from the world while it runs, so that it cannot call itself endlessly.
    let Some(bytes) = world.files.take(path) else { return Ok(0.0) };
    world.budget.spend(bytes.len());
    let result = run_lines(world, &from_game(&bytes));
    world.files.put(path, bytes);
    result?;
    Ok(1.0)
}

fn run_lines(world: &mut World, text: &str) -> Result<()> {
    for line in batch_lines(text) {
        let is_comment = line.starts_with(';');
        world.budget.spend(if is_comment { 1 } else { WORK_PER_BATCH_LINE });
        world.budget.check()?;
        if let Err(error) = world.console(line) {
            return Err(Halt::Unmodelled(format!("runs a file, and {error}").into()));
        }
    }
    Ok(())
}

/// OBSE reads a batch file with C's text functions: the byte 0x1A ends the file, and a zero byte
/// ends a line.
fn batch_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text_before('\u{1A}', text).lines().map(|line| text_before('\0', line));
    // A byte-order mark stays in the first line. We assume that the line then fails, so it is
    // skipped.
    lines.filter(|line| line.starts_with(|c: char| c.is_ascii()))
}

/// Returns `text` up to the first `end`, or all of it if there is none.
fn text_before(end: char, text: &str) -> &str {
    text.split(end).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(bytes: &[u8]) -> Vec<String> {
        batch_lines(&from_game(bytes)).map(str::to_owned).collect()
    }

    #[test]
    fn a_zero_byte_ends_its_line_and_0x1a_ends_the_file() {
        assert_eq!(lines_of(b"one\0lost\r\n\r\ntwo\x1Alost\nlost"), ["one", "two"]);
    }

    #[test]
    fn a_byte_order_mark_spoils_only_the_first_line() {
        assert_eq!(lines_of(b"\xEF\xBB\xBFone\ntwo"), ["two"]);
    }
}
