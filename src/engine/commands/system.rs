//! Commands that concern the game as a whole: time, flow, settings, quests, sound and text.

use super::queries::CREATURE_CRY;
use super::{Handler, Invocation, as_reference};
use crate::base::text::{from_game, printable};
use crate::engine::budget::WORK_OF_A_LINE;
use crate::engine::event::{Event, Fault, Text};
use crate::engine::interpreter::{Halt, Result};
use crate::engine::world::PLAYER;
use crate::script::code::Arguments;

/// What `GetFirstRef` calls actors.
const ACTORS: i32 = 69;

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "GetSecondsPassed" | "ScriptEffectElapsedSeconds" => |call| Ok(call.run.seconds),
        "GetOBSEVersion" => |call| Ok(call.world().obse_version.into()),
        "GetGodMode" => |call| Ok(call.world().is_god_mode.into()),
        "MenuMode" => |call| Ok(call.world().is_in_menu.into()),
        "IsRaining" => |call| Ok(call.world().is_raining.into()),
        "IsKeyPressed3" => {
            |call| call.integer(0).map(|key| call.world().keys_held.contains(&key).into())
        }
        "IsControl" => {
            |call| call.integer(0).map(|key| call.world().keys_in_use.contains(&key).into())
        }
        "IsModLoaded" => |call| {
            let name = call.text(0)?;
            Ok(call.world().other_plugins.iter().any(|it| it.eq_ignore_ascii_case(name)).into())
        },
        "GetGameLoaded" => |call| {
            let (told, name) =
                (&mut call.run.world.session.told_of_load, &call.run.code.script.name);
            Ok((!told.contains(name) && told.insert(name.clone())).into())
        },

        "Abs" => |call| call.number(0).map(f64::abs),
        "Floor" => |call| call.number(0).map(f64::floor),
        "Ceil" => |call| call.number(0).map(f64::ceil),
        "SquareRoot" => |call| call.number(0).map(f64::sqrt),
        "Pow" => |call| Ok(libm::pow(call.number(0)?, call.number(1)?)),
        "Rand" => |call| {
            let (least, most) = (call.number(0)?, call.number(1)?);
            Ok(least + (most - least) * call.world().random.f64())
        },

        "SaveIP" => |call| {
            let (slot, place) = (call.integer_or(0, 0)?, call.run.place);
            if call.world().session.labels.insert(slot, place).is_none() {
                call.world().budget.keep(4 * size_of_val(&place));
            }
            Ok(0.0)
        },
        "RestoreIP" => |call| {
            let slot = call.integer_or(0, 0)?;
            call.run.place =
                call.world().session.labels.get(&slot).copied().ok_or_else(|| call.strange())?;
            Ok(0.0)
        },
        "GetFirstRef" => |call| {
            if call.integer(0)? != ACTORS {
                return Err(call.strange());
            }
            let world = call.world();
            let near =
                (0..world.actors.len()).rev().filter(|it| *it != PLAYER && !world[*it].is_unloaded);
            world.session.actors_left = Some(near.collect());
            next_actor(call)
        },
        "GetNextRef" => next_actor,

        "GetGameSetting" => |call| {
            call.text(0)
                .and_then(|name| call.world().settings.get(name).ok_or_else(|| call.strange()))
        },
        "SetNumericGameSetting" => |call| {
            let (name, value) = (call.text(0)?, call.number(1)?);
            let is_known = call.world().settings.set(name, value);
            if !is_known {
                call.run.report(Fault::UnknownSetting(printable(name)));
            }
            Ok(is_known.into())
        },
        "GetPCMovementSpeedModifier" => |call| Ok(call.world().session.speed_bonus),
        "ModPCMovementSpeed" => |call| {
            // With a second argument it would stay in the co-save.
            if call.integer_or(1, 0)? != 0 {
                return Err(call.strange());
            }
            call.world().session.speed_bonus += call.number(0)?;
            Ok(0.0)
        },
        "GetWeight" => |call| weight(call, 0).map(|weight| *weight),
        "SetWeight" => |call| {
            *weight(call, 1)? = call.number(0)?.max(0.0);
            Ok(0.0)
        },
        "GetPCMiscStat" => |call| match call.integer(0)? {
            11 => Ok(call.world().things_eaten),
            20 => Ok(call.world().hours_slept),
            _ => Err(call.strange()),
        },
        "RunBatchScript" => run_batch_file,
        "StartQuest" => |call| set_running(call, true),
        "StopQuest" => |call| set_running(call, false),

        "TriggerHitShader" => {
            |call| call.number(0).map(|strength| log(call, Event::Blur(strength)))
        }
        "PlaySound" => |call| play(call, None),
        "PlaySound3D" => |call| play(call, Some(call.subject()?)),
        "Message" => |call| shown_text(call).map(|text| log(call, Event::Message(text))),
        "MessageBox" => |call| shown_text(call).map(|text| log(call, Event::MessageBox(text))),
        "PrintToConsole" | "DBG_echo" => {
            |call| shown_text(call).map(|text| log(call, Event::Console(text)))
        }
        "GetButtonPressed" => |call| Ok(call.world().button.take().map_or(-1.0, f64::from)),
        _ => return None,
    })
}

fn log(call: &mut Invocation, event: Event) -> f64 {
    call.world().log(event);
    0.0
}

fn next_actor(call: &mut Invocation) -> Result<f64> {
    let left = &mut call.world().session.actors_left;
    let next = left.as_mut().ok_or(Halt::Fault(Fault::PastLastActor))?.pop();
    if next.is_none() {
        *left = None;
    }
    Ok(as_reference(next))
}

fn weight<'c>(call: &'c mut Invocation, position: usize) -> Result<&'c mut f64> {
    let id = call.form(position)?;
    let in_plugin = call.run.world.program.tokens.get(&id).ok_or_else(|| call.strange())?.weight;
    Ok(call.world().session.weights.entry(id).or_insert(in_plugin.into()))
}

fn set_running(call: &mut Invocation, is_running: bool) -> Result<f64> {
    let quest = call.run.quest(call.reference(0)?)?;
    call.world().quests.get_mut(quest).into_iter().for_each(|quest| quest.is_running = is_running);
    Ok(0.0)
}

/// OBSE reads the file as C text: a line ends at a zero byte, and the file at 0x1A.
fn run_batch_file(call: &mut Invocation) -> Result<f64> {
    // Taken while it runs, so that a file that runs itself ends.
    let path = call.text(0)?;
    let Some(bytes) = call.world().files.take(path) else { return Ok(0.0) };
    call.world().budget.spend(bytes.len());
    let text = from_game(&bytes);
    let lines =
        text.split('\u{1A}').take(1).flat_map(str::lines).flat_map(|line| line.split('\0').take(1));
    // A byte-order mark stays part of line 1. The worst that this can do is to spoil the line.
    let failed = |error| Halt::Unmodelled(format!("runs a file, and {error}").into());
    let world = call.world();
    let result =
        lines.filter(|line| line.starts_with(|c: char| c.is_ascii())).try_for_each(|line| {
            world.budget.spend(if line.starts_with(';') { 1 } else { WORK_OF_A_LINE });
            world.budget.check()?;
            world.console(line).map_err(failed)
        });
    world.files.put(path, bytes);
    result.map(|()| 1.0)
}

fn play(call: &mut Invocation, from: Option<usize>) -> Result<f64> {
    let id = call.form(0)?;
    let name = match call.run.world.program.sounds.get(&id) {
        Some(sound) => sound.editor_id.clone(),
        None if id == CREATURE_CRY => "CreatureCry".to_owned(),
        None if id.0 == 0 => return Err(Halt::Fault(Fault::EmptyReference)),
        None => return Err(call.strange()),
    };
    Ok(log(call, Event::Sound { name, from }))
}

fn shown_text(call: &mut Invocation) -> Result<Text> {
    let (text, values): (&str, Result<Vec<f64>>) = match &call.linked.call.arguments {
        Arguments::Message { text, variables, .. }
        | Arguments::MessageBox { text, variables, .. } => {
            (text, variables.iter().map(|variable| call.run.variable(*variable).copied()).collect())
        }
        _ => (
            call.text(0)?,
            (1..call.arguments().len()).map(|position| call.number(position)).collect(),
        ),
    };
    Ok(Text { words: text.to_owned(), values: values? })
}
