//! The types of block that may follow `begin`, such as `GameMode`, from `blocks.tsv`.
//!
//! A type of block has a number, a name and parameters, so it is stored as a [`Command`].

use std::sync::LazyLock;

use super::commands::{Command, parse_table};

pub const GAME_MODE: u16 = 0;
pub const MENU_MODE: u16 = 1;
/// OBSE adds this type of block.
pub const FUNCTION: u16 = 7;
pub const EFFECT_START: u16 = 17;
pub const EFFECT_FINISH: u16 = 18;
pub const EFFECT_UPDATE: u16 = 19;

static BLOCKS: LazyLock<Vec<Command>> = LazyLock::new(|| parse_table(include_str!("blocks.tsv")));

pub fn names() -> impl Iterator<Item = &'static str> {
    BLOCKS.iter().flat_map(Command::names)
}

pub fn by_name(name: &str) -> Option<&'static Command> {
    BLOCKS.iter().find(|block| block.names().any(|known| known.eq_ignore_ascii_case(name)))
}

pub fn by_number(number: u16) -> Option<&'static Command> {
    BLOCKS.iter().find(|block| block.opcode == number)
}
