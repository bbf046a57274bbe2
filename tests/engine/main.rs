//! Tests of the model of the game, with small scripts and no mod.
//!
//! The model must punish a script's mistakes as the game does, or the tests of the mod could not
//! fail.
#![allow(clippy::restriction, clippy::disallowed_methods, reason = "a test may panic and write")]

mod actors;
mod scripts;
mod worlds;
