//! Reads and writes Oblivion's plugin files (`.esp` and `.esm`).
//!
//! A plugin is a header and then groups of records. A record describes one thing in the game, such
//! as a spell, and is a list of fields. `read.rs` and `write.rs` handle that structure. Most other
//! files here define the fields of one type of record.

mod budget;
mod caster;
mod field;
mod game_setting;
mod header;
mod item;
mod magic_item;
mod quest;
mod read;
mod record;
mod script;
mod sound;
mod spell;
mod token;
mod topic;
pub mod vanilla;
mod write;

pub use caster::caster;
pub use field::{Field, Tag};
pub use game_setting::{GameSetting, SettingValue};
pub use header::Header;
pub use item::{Item, ItemKind};
pub use magic_item::{MagicEffect, MagicItem};
pub use quest::Quest;
pub use read::Reader;
pub use record::{Record, RecordType};
pub use sound::Sound;
pub use spell::{Ability, Spell};
pub use token::Token;
pub use topic::Topic;
pub use write::{Entry, write};
