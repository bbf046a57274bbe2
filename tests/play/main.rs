//! The shipped bytecode, played in the simulator. Expected figures are worked out from the
//! formulas in docs/playing.md.
#![allow(clippy::restriction, clippy::disallowed_methods, reason = "a test may panic and write")]

mod burns;
mod drains;
mod fairness;
mod features;
mod figures;
mod fright;
mod game;
mod horses;
mod hostile;
mod loading;
mod menu;
mod movement_options;
mod needs;
mod others;
mod releases;
mod room;
mod scenes;
mod self_test;
mod senses;
mod speech;
mod sprinting;
mod travel;
mod trips;
mod vanilla;
