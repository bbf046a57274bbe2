//! What each script command does in the model.
//!
//! A command that is not here stops the simulation with an error. It never silently returns 0.

mod actions;
mod behaviour;
mod invocation;
mod magic;
mod output;
mod queries;
mod system;

use std::sync::LazyLock;

use self::invocation::Handler;
pub use self::invocation::Invocation;
use crate::script;

/// A command's opcode is its position in this list, so that a call needs no search.
static HANDLERS: LazyLock<Vec<Option<Handler>>> = LazyLock::new(|| {
    let mut handlers = Vec::new();
    // The commands are sorted by opcode, so the list only grows.
    for command in script::commands::all() {
        handlers.resize(command.opcode.into(), None);
        handlers.push(handler_named(command.name));
    }
    handlers
});

/// Returns `None` for a command that is not modelled.
#[inline]
pub fn handler(opcode: u16) -> Option<Handler> {
    *HANDLERS.get(usize::from(opcode))?
}

fn handler_named(name: &str) -> Option<Handler> {
    queries::handler(name)
        .or_else(|| actions::handler(name))
        .or_else(|| system::handler(name))
        .or_else(|| output::handler(name))
        .or_else(|| magic::handler(name))
        .or_else(|| behaviour::handler(name))
}
