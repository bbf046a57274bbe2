//! The script commands that show or play something to the player. Each logs an event.

use super::invocation::{Handler, Invocation};
use super::queries::CREATURE_SOUND;
use crate::base::FormId;
use crate::engine::event::{Event, Fault, Text};
use crate::engine::halt::{Halt, Result};
use crate::script::code::Arguments;

/// `GetButtonPressed` returns this until the player has pressed a button.
const NO_BUTTON: f64 = -1.0;

pub fn handler(name: &str) -> Option<Handler> {
    Some(match name {
        "TriggerHitShader" => |call| {
            let strength = call.number(0)?;
            call.world().log(Event::Blur(strength));
            Ok(0.0)
        },
        "PlaySound" => |call| play_sound(call, None),
        "PlaySound3D" => |call| play_sound(call, Some(call.subject()?)),
        "Message" => |call| show_text(call, Event::Message),
        "MessageBox" => |call| show_text(call, Event::MessageBox),
        "PrintToConsole" | "DBG_echo" => |call| show_text(call, Event::Console),
        "GetButtonPressed" => |call| match call.world().button.take() {
            Some(button) => Ok(button.into()),
            None => Ok(NO_BUTTON),
        },
        _ => return None,
    })
}

/// `from` is the actor from whom a sound in 3D comes.
fn play_sound(call: &mut Invocation, from: Option<usize>) -> Result<f64> {
    let id = call.form(0)?;
    let name = match call.run.world.program.sounds.get(&id) {
        Some(sound) => sound.editor_id.clone(),
        None if id == CREATURE_SOUND => "CreatureCry".to_owned(),
        None if id == FormId(0) => return Err(Halt::Fault(Fault::EmptyReference)),
        None => return Err(call.unsupported_call()),
    };
    call.world().log(Event::Sound { name, from });
    Ok(0.0)
}

fn show_text(call: &mut Invocation, as_event: fn(Text) -> Event) -> Result<f64> {
    let mut values = Vec::new();
    let words = match &call.linked.call.arguments {
        Arguments::Message { text, variables, .. }
        | Arguments::MessageBox { text, variables, .. } => {
            for variable in variables {
                values.push(*call.run.variable(*variable)?);
            }
            text.as_str()
        }
        // OBSE's commands take the text and the values as a plain list of arguments.
        _ => {
            let text = call.text(0)?;
            for position in 1..call.arguments().len() {
                values.push(call.number(position)?);
            }
            text
        }
    };
    call.world().log(as_event(Text { words: words.to_owned(), values }));
    Ok(0.0)
}
