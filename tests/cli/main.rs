//! rf-gen as a user runs it: files and arguments in; files, text and exit status out.
#![allow(clippy::restriction, clippy::disallowed_methods, reason = "a test may panic and write")]

mod architecture;
mod build;
#[path = "../support/bytes.rs"]
mod bytes;
mod character;
mod check;
mod check_needs;
mod choosing;
mod completions;
mod derive;
#[cfg(target_os = "linux")]
mod dropped;
mod earlier_installs;
mod earlier_releases;
mod finding_codes;
mod format_1;
#[path = "../support/games.rs"]
mod games;
mod inspect_plugin;
mod inspect_save;
mod install;
mod kept_copies;
mod languages;
mod last_run;
mod limits;
mod locating;
mod manual;
#[cfg(target_os = "linux")]
mod menu;
mod mod_organizer;
mod obse;
mod package;
#[path = "../support/plugins.rs"]
mod plugins;
#[cfg(unix)]
mod printed_commands;
mod real_files;
#[cfg(target_os = "linux")]
mod remedies;
mod repair;
mod repair_many;
mod repair_other_harm;
mod repair_rules;
mod repair_safety;
#[path = "../support/repairs.rs"]
mod repairs;
#[path = "../support/run.rs"]
mod run;
#[path = "../support/sandbox.rs"]
mod sandbox;
#[path = "../support/saves.rs"]
mod saves;
mod scene_errors;
mod scenes;
mod self_test;
mod settings_files;
mod settings_only;
mod setups;
mod shared_mod;
mod sharing;
mod simulate;
mod simulate_installed;
mod templates;
#[cfg(target_os = "linux")]
#[path = "../support/terminal.rs"]
mod terminal;
mod tune;
mod uninstall;
mod unreadable_files;
mod update;
mod vanilla;
mod windows_habits;
