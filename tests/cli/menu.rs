//! The menu.

use crate::games::{INI, LIST, SAVES};
use crate::mod_organizer::add_instance;
use crate::printed_commands::in_shell;
use crate::sandbox::Sandbox;
use crate::saves::TestSave;
use crate::terminal::{ENTER, ESC, Terminal};

const FOLDER: &str = "Paste the folder of Oblivion.exe";
pub const MENU: &str = "Leave";
const TOPICS: &str = "Go back";
pub const SURE: &str = "Do this now? (y/N)";

pub fn with_game_chosen(sandbox: &Sandbox) -> Terminal {
    let mut terminal = Terminal::start(sandbox, &[]);
    terminal.answers(FOLDER, &["nowhere", ENTER]).sees("nowhere is not the game's folder");
    let pasted = format!(" \"{}\" ", sandbox.path("game/Oblivion.exe").display());
    terminal.answers(FOLDER, &[&pasted, ENTER]);
    terminal.answers("Windows user folder", &["'me'", ENTER]).sees("The mod is");
    terminal
}

/// Waits for a list that ends with `last_line`, and picks the entry that holds `text`.
pub fn pick<'t>(terminal: &'t mut Terminal, last_line: &str, text: &str) -> &'t mut Terminal {
    terminal.answers(last_line, &[text, ENTER])
}

pub fn agree(terminal: &mut Terminal) -> &mut Terminal {
    terminal.answers(SURE, &["y", ENTER]).sees("Done.")
}

pub fn leave(terminal: &mut Terminal) {
    pick(terminal, MENU, "Leave").exits(0);
}

fn has_value(sandbox: &Sandbox, name: &str, value: &str) -> bool {
    sandbox.text(INI).contains(&format!("set aaRF.{name} to {value}\r\n"))
}

#[test]
fn from_nothing_to_installed_checked_repaired_undone_and_uninstalled() {
    let sandbox = Sandbox::with_game();
    let save = format!("{SAVES}/a.ess");
    sandbox.write(&save, TestSave::drained(40.0).bytes());
    let game_before = sandbox.tree("game");
    let user_before = sandbox.tree("me");
    let terminal = &mut with_game_chosen(&sandbox);

    pick(terminal, MENU, "Install or").sees("your character in a.ess").sees("You can run for");
    pick(terminal, "original: The rules", "hard: Short");
    pick(terminal, "Polski", "Deutsch").sees("This is the plan");
    agree(terminal).sees("rf-gen install --preset hard --language de --game");
    assert!(sandbox.text(INI).contains("(hard)"));

    pick(terminal, MENU, "Find out").sees("Checked").sees("rf-gen check --game");
    pick(terminal, MENU, "Look at").sees("level 7 - HARMED");
    pick(terminal, "Another file", "HARMED").sees("Would change the script modifier");
    agree(terminal).sees("rf-gen repair");
    assert!(sandbox.read(&save) == TestSave::default().bytes());
    pick(terminal, MENU, "Undo");
    agree(pick(terminal, "Another file", "level")).sees("--undo");
    agree(pick(terminal, MENU, "Uninstall")).sees("rf-gen uninstall");
    leave(terminal);
    assert!(sandbox.tree("game") == game_before && sandbox.tree("me") == user_before);
}

#[test]
fn each_change_leaves_the_others_as_they_are_also_in_a_later_run() {
    let sandbox = Sandbox::installed();
    let terminal = &mut with_game_chosen(&sandbox);
    pick(terminal, MENU, "Change how").sees("How long I can run: for 19 seconds");
    pick(terminal, TOPICS, "How long");
    pick(terminal, "As the difficulty gives", "1 minute").sees("19 seconds 60 seconds");
    agree(terminal);
    pick(terminal, TOPICS, "Blur");
    agree(pick(terminal, "Normal", "Off").sees("no blur"));
    pick(terminal, TOPICS, "Trips");
    agree(pick(terminal, "Normal", "Off"));
    leave(pick(terminal, TOPICS, "Go back"));

    // The folders are not asked for again.
    let terminal = &mut Terminal::start(&sandbox, &[]);
    pick(terminal, MENU, "zip").sees("Blur: off").sees("The menu in the game: off");
    terminal.answers("make the zip", &[ESC]);
    pick(terminal, MENU, "Change how").sees("Blur: off");
    pick(terminal, TOPICS, "Difficulty");
    agree(pick(terminal, "original: The rules", "hard: Short"));
    terminal.sees("Difficulty: hard").sees("Blur: off").sees("Trips: off");
    assert!(sandbox.text(INI).contains("(hard, with changes)"));
    assert!(has_value(&sandbox, "blurGain", "0") && has_value(&sandbox, "staggerGain", "0"));

    pick(terminal, TOPICS, "Blur");
    agree(pick(terminal, "Normal", "Normal")).sees("Blur: normal");
    assert!(!has_value(&sandbox, "blurGain", "0") && has_value(&sandbox, "tripGain", "0"));
    leave(pick(terminal, TOPICS, "Go back"));
    terminal.never_showed(FOLDER);
}

#[test]
fn each_command_that_the_menu_prints_does_the_same_in_a_shell() {
    const GAME: &str = "-my $game's `folder` & \"more\"";
    let sandbox = Sandbox::with_game();
    let save = format!("{SAVES}/Save 1 - Zoe's $1.ess");
    let drained = TestSave::drained(40.0).bytes();
    sandbox.write(&save, &drained).rename("game", GAME);
    let ini = sandbox.path(&format!("{GAME}/data/RealisticFatigue.ini"));
    let terminal = &mut Terminal::start(&sandbox, &[]);
    terminal.answers(FOLDER, &[GAME, ENTER]).answers("Windows user folder", &["me", ENTER]);

    pick(terminal, MENU, "Install or");
    pick(terminal, "original: The rules", "hard: Short");
    let install = agree(pick(terminal, "Polski", "English")).line_starting("rf-gen install");
    let installed = std::fs::read(&ini).unwrap();
    let check = pick(terminal, MENU, "Find out").line_starting("rf-gen check");
    pick(terminal, MENU, "Look at");
    let repair = agree(pick(terminal, "Another file", "HARMED")).line_starting("rf-gen repair");
    pick(terminal, MENU, "Undo");
    let undo = agree(pick(terminal, "Another file", "level")).line_starting("rf-gen repair");
    let uninstall = agree(pick(terminal, MENU, "Uninstall")).line_starting("rf-gen uninstall");
    leave(terminal);

    // The commands must not depend on the remembered folders.
    sandbox.remove(&["home/.config/rf-gen/folders.json"]);
    in_shell(&sandbox, &install).ok();
    assert!(std::fs::read(&ini).unwrap() == installed);
    in_shell(&sandbox, &check).ok().says("a drain of 40");
    in_shell(&sandbox, &repair).ok();
    assert!(sandbox.read(&save) == TestSave::default().bytes());
    in_shell(&sandbox, &undo).ok();
    assert!(sandbox.read(&save) == drained);
    in_shell(&sandbox, &uninstall).ok();
    assert!(!ini.exists());
}

#[test]
fn commands_use_the_remembered_folders_and_say_so() {
    let sandbox = Sandbox::installed();
    leave(&mut with_game_chosen(&sandbox));
    sandbox.run("check").ok().complains("game, which you chose in the menu");
    assert_eq!(sandbox.in_game("check").ok().stderr, "");

    sandbox.rename("game", "moved");
    let run = sandbox.run("check").fails("the remembered folders were not used");
    run.complains("cannot find Oblivion");
}

#[test]
fn the_first_format_of_remembered_folders_is_read_and_a_damaged_file_is_named() {
    const STORED: &str = "home/.config/rf-gen/folders.json";
    let sandbox = Sandbox::installed();
    sandbox.write(STORED, include_str!("../../fixtures/folders-1.json"));
    sandbox.run("check").ok().says("Checked game");
    sandbox.write(STORED, "{").run("check").fails("folders.json is damaged");
}

#[test]
fn no_is_the_default_and_errors_esc_and_ctrl_c_change_nothing() {
    let sandbox = Sandbox::with_game();
    let terminal = &mut with_game_chosen(&sandbox);
    let before = sandbox.tree("");
    pick(terminal, MENU, "zip");
    pick(terminal, "make the zip", "Nothing more");
    terminal.sees("This will write").answers(SURE, &[ENTER]).sees("Nothing was changed.");
    pick(terminal, MENU, "Look at").answers("path of the save:", &["gone.ess", ENTER]);
    terminal.sees("there is no file gone.ess").answers("path of the save:", &[ESC]);

    // Each Esc goes back one question.
    pick(terminal, MENU, "Install or");
    pick(terminal, "original: The rules", "easy: Long");
    pick(terminal, "Polski", "English").answers(SURE, &[ESC]);
    terminal.answers("Polski", &[ESC]).answers("original: The rules", &[ESC]);
    terminal.answers(MENU, &["\x03"]).exits(130);
    assert!(sandbox.tree("") == before);
}

#[test]
fn a_zip_holds_the_changes_that_were_made_for_it() {
    let sandbox = Sandbox::with_game();
    let terminal = &mut with_game_chosen(&sandbox);
    pick(terminal, MENU, "zip");
    pick(terminal, "make the zip", "Sprinting");
    pick(terminal, "Off", "On:").sees("Sprinting: on");
    agree(pick(terminal, "make the zip", "Nothing more")).sees("choose \"Custom\"");
    leave(terminal.sees("--set sprinting=1"));
    sandbox.run("package --set sprinting=on --out same.zip").ok();
    assert!(sandbox.read("RealisticFatigue.zip") == sandbox.read("same.zip"));
}

#[test]
fn entries_that_do_not_apply_are_hidden_and_nothing_needless_is_asked() {
    let sandbox = Sandbox::with_game();
    let terminal = &mut with_game_chosen(&sandbox);
    leave(terminal);
    for text in ["Change how it plays", "Undo a repair", "Uninstall", "--game takes"] {
        terminal.never_showed(text);
    }

    sandbox.in_game("install").ok();
    let terminal = &mut Terminal::start(&sandbox, &[]);
    leave(pick(terminal, MENU, "Install or").sees("There is nothing to do"));
    terminal.never_showed(SURE);
}

#[test]
fn game_pass_gets_the_plugin_that_needs_no_obse() {
    let sandbox = Sandbox::with_game();
    sandbox.write("game/appxmanifest.xml", "");
    let terminal = &mut with_game_chosen(&sandbox);
    pick(terminal, MENU, "Install or").sees("the simple version");
    leave(agree(pick(terminal, "original: The rules", "easy: Long")).sees("--settings-only"));
    assert!(sandbox.read(LIST).ends_with(b"RFSettings-easy.esp\r\n"));
}

#[test]
fn a_feature_that_the_simulator_cannot_run_costs_only_the_figures() {
    let sandbox = Sandbox::with_game();
    sandbox.write("mine/rain/feature.toml", "");
    sandbox.write("mine/rain/burn.obscript", "set burn to burn + IsSnowing\n");
    sandbox.in_game("install --templates mine").ok();
    let terminal = &mut with_game_chosen(&sandbox);
    pick(terminal, MENU, "Change how").sees("No figures can be shown");
    pick(terminal, TOPICS, "Panting");
    agree(pick(terminal, "Normal", "Off"));
    assert!(has_value(&sandbox, "pantGain", "0"));
}

#[test]
fn the_list_of_saves_shows_the_date_in_each_header() {
    // These are the bytes of a real save: Sunday, 15 April 2018, at 21:47:59.163.
    let stamp = [2018_u16, 4, 0, 15, 21, 47, 59, 163].map(u16::to_le_bytes).concat();
    let save = TestSave { saved_at: stamp.try_into().unwrap(), ..TestSave::default() };
    let sandbox = Sandbox::with_game();
    sandbox.write(&format!("{SAVES}/good.ess"), save.bytes());
    sandbox.write(&format!("{SAVES}/bad.ess"), "TES4SAVEGAME").date(&format!("{SAVES}/bad.ess"), 1);
    let terminal = &mut with_game_chosen(&sandbox);
    pick(terminal, MENU, "Look at").sees("level 7, 2018-04-15 21:47 bad - cannot be read");
}

#[test]
fn the_player_picks_a_set_up_and_that_holds_until_another_is_played() {
    const INSTANCE: &str = "home/Games/mo2-lint/mo2";
    let sandbox = Sandbox::new();
    sandbox.game_at("game").write("game/Oblivion.ini", "[General]\nbUseMyGamesDirectory=0\n");
    add_instance(&sandbox, INSTANCE, INSTANCE, "");
    let terminal = &mut Terminal::start(&sandbox, &[]);
    terminal.sees("profile Default), which was opened last. \"Choose another game folder\" lists");
    pick(terminal, MENU, "Choose another").answers("Another folder", &["\x1b[B", ENTER]);
    leave(terminal.sees("game. The mod is not installed."));
    sandbox.run("uninstall").ok().complains("game, which you chose in the menu");

    sandbox.date("home/.config/rf-gen/folders.json", 1);
    sandbox.write("game/obse.log", "").date("game/obse.log", 5);
    sandbox.run("uninstall").ok().complains("(Mod Organizer 2), which you played last");
}

#[test]
fn off_a_terminal_or_with_a_mistyped_command_there_is_no_menu() {
    let sandbox = Sandbox::new();
    sandbox.run_with(&[]).exits(2).complains("Usage: rf-gen");
    Terminal::start(&sandbox, &["instal"]).sees("'install'").exits(2);
}
