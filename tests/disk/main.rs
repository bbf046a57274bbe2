//! The disk fails, rf-gen is killed, or the game or the player changes files. No earlier byte is
//! lost, and the next run works.
#![allow(clippy::restriction, clippy::disallowed_methods, reason = "a test may panic and write")]

mod commands;
mod faults;
mod many_saves;
mod meddling;
mod old_journals;
mod races;
#[path = "../support/saves.rs"]
#[expect(dead_code, reason = "other tests use the rest")]
mod saves;
mod scene;
